"""Published articles for the feed and the sitemaps, with dates that a backfill does not move."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from audit_graph.published import PublishedArticle, Record
from news_resources.db.reading.pool import Pool
from news_resources.db.reading.published import BY_RANK


class Dates(Record):
    published: datetime
    revised: datetime


class Entry(Dates):
    first_id: str
    article: PublishedArticle


# A story's id can change, so an entry is named and dated after the one that it was first published under.
# A run's revision counts as of the article's own day at the latest; an editor's, as of when it was made.
DATED = """
    SELECT current.id, current.day, voices, outlets, reports, article, origin.id AS first_id,
           origin.published_at AS published,
           greatest(origin.published_at, (
               SELECT max((notice ->> 'at')::timestamptz) FROM notices WHERE story_id = current.id
           ), CASE
               WHEN (summary ->> 'revision')::integer > 1
               THEN least(revised_at, (current.day + time '23:59:59') AT TIME ZONE %(zone)s)
           END) AS revised
    FROM published_articles current, LATERAL (
        SELECT id, published_at FROM articles WHERE id = coalesce((
            SELECT article_id FROM story_members members
            JOIN publications ON article_id = coalesce(anchor, publications.story_id)
            WHERE members.story_id = current.id ORDER BY serial LIMIT 1
        ), current.id) OFFSET 0
    ) AS origin
"""


def latest_entries(pool: Pool, zone: ZoneInfo, days: int, most: int) -> list[Entry]:
    """The leading articles of the last few days on which anything is published."""
    rows = pool.rows(
        f"""
        SELECT * FROM ({DATED}) AS dated WHERE day > (SELECT max(day) FROM published_articles) - %(days)s
        ORDER BY {BY_RANK} LIMIT %(most)s
        """,
        {"zone": zone.key, "days": days, "most": most},
    )
    return [Entry(**row) for row in rows]


def revised_in_month(pool: Pool, month: date, zone: ZoneInfo) -> dict[str, datetime]:
    """When each article of the month that begins on this day was last revised."""
    rows = pool.rows(
        f"""
        SELECT id, revised FROM ({DATED}) AS dated
        WHERE day >= %(month)s AND day < (%(month)s + interval '1 month')::date ORDER BY day, id
        """,
        {"month": month, "zone": zone.key},
    )
    return {row["id"]: row["revised"] for row in rows}

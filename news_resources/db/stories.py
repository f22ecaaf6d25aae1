"""Links between articles, and the stories that they add up to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, NamedTuple

from psycopg.rows import class_row

from news_resources.db.connection import Db
from news_resources.db.detached import regrouping
from news_resources.db.story_summaries import stories_where, story_from


@dataclass(frozen=True, slots=True)
class Report:
    """An article, as far as grouping reads it."""

    id: str
    outlet: str
    title: str | None
    text: str
    published_at: datetime
    day: date
    language: str
    opinion: bool = False


class Link(NamedTuple):
    article_id: str
    parent_id: str | None = None
    reprint: bool = False


def reports_between(db: Db, first: date, last: date, language: str) -> list[Report]:
    """`language` is that of the articles that name none."""
    return (
        db.cursor(row_factory=class_row(Report))
        .execute(
            "SELECT id, outlet, title, text, published_at, day, coalesce(language, %s) AS language, opinion"
            " FROM articles WHERE day BETWEEN %s AND %s",
            [language, first, last],
        )
        .fetchall()
    )


def linked_days(db: Db, first: date, last: date) -> dict[date, str]:
    """Each linked day, in order, with the digest of the inputs that it was linked from."""
    rows = db.execute("SELECT * FROM linked_days WHERE day BETWEEN %s AND %s ORDER BY day", [first, last])
    return {row["day"]: row["digest"] for row in rows}


def days_traded_with(db: Db, day: date) -> set[date]:
    """The days that an article left for this one, or left this one for, when its date was corrected."""
    rows = db.execute(
        """
        SELECT link.day FROM story_links link JOIN articles ON id = article_id WHERE articles.day = %(day)s
        UNION
        SELECT articles.day FROM story_links link JOIN articles ON id = article_id WHERE link.day = %(day)s
        """,
        {"day": day},
    )
    return {row["day"] for row in rows} - {day}


def save_links(db: Db, day: date, digest: str, links: Sequence[Link]) -> set[str]:
    """Replace a day's links, and move each article that hangs from them to its story.

    Returns the articles that may have moved, and the ids that their stories had.
    """
    db.execute(
        "INSERT INTO linked_days VALUES (%s, %s) ON CONFLICT (day) DO UPDATE SET digest = excluded.digest",
        [day, digest],
    )
    old = db.execute(
        "DELETE FROM story_links WHERE day = %s OR article_id = ANY(%s) RETURNING article_id",
        [day, [link.article_id for link in links]],
    ).fetchall()
    if not (old or links):
        return set()
    left = db.execute(
        "DELETE FROM story_members WHERE article_id = ANY(%s) RETURNING article_id, story_id",
        [[row["article_id"] for row in old]],
    ).fetchall()
    with db.cursor().copy("COPY story_links (day, article_id, parent_id, reprint) FROM STDIN") as copy:
        for link in links:
            copy.write_row((day, *link))
    with regrouping(db) as moved:
        placed = _follow_links(db, day)
    return moved.union(placed, *(row.values() for row in left))


def _follow_links(db: Db, day: date) -> list[str]:
    # A parent whose own day is not linked yet stands in for the root until it is.
    rows = db.execute(
        """
        WITH RECURSIVE placed AS (
            SELECT link.article_id, link.day,
                coalesce(parent.story_id, link.parent_id, link.article_id) AS story_id,
                CASE WHEN reprint THEN coalesce(parent.voice, link.parent_id) ELSE link.article_id END
                    AS voice
            FROM story_links link LEFT JOIN story_members parent ON parent.article_id = link.parent_id
            WHERE link.day = %(day)s AND NOT EXISTS (
                SELECT FROM story_links above WHERE above.article_id = link.parent_id AND above.day = %(day)s
            )
            UNION ALL
            SELECT link.article_id, link.day, placed.story_id,
                CASE WHEN reprint THEN placed.voice ELSE link.article_id END
            FROM placed JOIN story_links link ON link.parent_id = placed.article_id
            WHERE link.day >= placed.day  -- a corrected date can leave a link pointing forward in time
        )
        INSERT INTO story_members (article_id, story_id, voice) SELECT article_id, story_id, voice FROM placed
        ON CONFLICT (article_id) DO UPDATE SET (story_id, voice) = (excluded.story_id, excluded.voice)
        RETURNING article_id
        """,
        {"day": day},
    )
    return [row["article_id"] for row in rows]


def first_day_of_stories(db: Db, day: date) -> date:
    """The earliest day that the stories of this day's articles are known to reach."""
    rows = db.execute(
        """
        SELECT least(min(root.day), %(day)s) AS day
        FROM articles member JOIN story_members ON article_id = member.id
        JOIN articles root ON root.id = coalesce(linked_to, story_id)
        WHERE member.day = %(day)s
        """,
        {"day": day},
    ).fetchall()
    first: date = rows[0]["day"]
    return first


def export_stories(db: Db) -> Iterator[dict[str, Any]]:
    """Every story, oldest first, under its earliest title. An article that is not linked yet is alone."""
    return map(story_from, db.cursor().stream(stories_where("true")))


def stories_of_day(db: Db, day: date) -> list[dict[str, Any]]:
    """The stories that have an article on this day, as they stood at its end."""
    touching = "SELECT story_id FROM story_members JOIN articles ON id = article_id WHERE day = %(day)s"
    rows = db.execute(stories_where(f"day <= %(day)s AND story_id IN ({touching})"), {"day": day})
    return [story_from(row) for row in rows]

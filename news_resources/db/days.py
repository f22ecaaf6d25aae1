"""Which days are done, which are due, and what they hold."""

from datetime import date

from psycopg.rows import DictRow

from news_resources.db.connection import Db

# Changes when a day, or the earlier part of one of its stories, gains an article, is edited or is regrouped.
FINGERPRINT = """(
    SELECT bit_xor(hashtextextended(concat(id, version, story_id, voice), 0)) FROM (
        SELECT id, version, story_id, voice FROM articles LEFT JOIN story_members ON article_id = id
        WHERE day = days.day
        UNION ALL
        SELECT id, version, story_id, voice FROM articles JOIN story_members ON article_id = id
        WHERE day < days.day AND story_id IN (
            SELECT story_id FROM articles JOIN story_members ON article_id = id WHERE day = days.day
        )
    ) AS members
)"""


def finish_day(db: Db, day: date, failed_stories: int) -> None:
    db.execute(
        f"""
        INSERT INTO finished_days (day, failed_stories, fingerprint)
        SELECT day, %s, {FINGERPRINT} FROM (VALUES (%s::date)) AS days (day)
        ON CONFLICT (day) DO UPDATE
        SET (failed_stories, fingerprint, finished_at)
            = (excluded.failed_stories, excluded.fingerprint, now())
        """,
        [failed_stories, day],
    )


def days_done(db: Db) -> dict[date, bool]:
    """Each day that has articles or was run, and whether it was finished with the stories it has now."""
    rows = db.execute(
        f"""
        SELECT day, false AS done FROM articles WHERE day NOT IN (SELECT day FROM finished_days)
        UNION
        SELECT day, failed_stories = 0 AND fingerprint IS NOT DISTINCT FROM {FINGERPRINT}
        FROM finished_days AS days ORDER BY day
        """
    )
    return {row["day"]: row["done"] for row in rows}


def later_days_due(db: Db, first: date, last: date) -> list[date]:
    """The finished days after a range that its stories go on into, and that they have since changed."""
    rows = db.execute(
        f"""
        SELECT day FROM finished_days AS days WHERE day > %(last)s AND day IN (
            SELECT day FROM articles JOIN story_members ON article_id = id WHERE story_id IN (
                SELECT story_id FROM articles JOIN story_members ON article_id = id
                WHERE day BETWEEN %(first)s AND %(last)s
            )
        ) AND fingerprint IS DISTINCT FROM {FINGERPRINT} ORDER BY day
        """,
        {"first": first, "last": last},
    )
    return [row["day"] for row in rows]


def count_period(db: Db, first: date, last: date) -> DictRow:
    """The `articles` of these days, their `stories`, and how many of those are `published`."""
    return db.execute(
        """
        SELECT count(*) AS articles, count(DISTINCT story_id) AS stories,
               count(DISTINCT published.id) AS published
        FROM articles LEFT JOIN story_members ON article_id = articles.id
        LEFT JOIN published_articles published ON published.id = story_id
        WHERE articles.day BETWEEN %s AND %s
        """,
        [first, last],
    ).fetchall()[0]

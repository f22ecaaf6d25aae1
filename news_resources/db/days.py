"""Which days are done, which are due, and what they hold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from psycopg.rows import DictRow

from news_resources.db.connection import Db, locked

_SPAN_PRINT = """(
    SELECT bit_xor(print) FROM day_prints spanned WHERE spanned.day <= days.day
    AND (subject = 'redatings' OR subject IN ('articles', 'story_members') AND spanned.day >= since)
)"""
_HELD = "day, story_id, concat(id, version, story_id, voice, extract(epoch FROM published_at)) AS held"


@dataclass(frozen=True)
class FinishedDay:
    finished_at: datetime
    method: str | None
    failures: int  # runs in a row that ended with a failed story
    is_changed: bool  # whether its stories are no longer the ones that it was finished with
    is_begun: bool  # whether a later run has begun and not finished


def days_with_news(db: Db, first: date, last: date) -> list[date]:
    """The days that hold articles, or results from when they did. The others need no work."""
    rows = db.execute(
        """
        SELECT day FROM (SELECT %s + generate_series(0, %s::integer)) AS days (day)
        WHERE EXISTS (SELECT FROM articles WHERE day = days.day)
           OR EXISTS (SELECT FROM story_links WHERE day = days.day)
           OR EXISTS (SELECT FROM audit_candidates WHERE day = days.day)
           OR EXISTS (SELECT FROM published_articles WHERE day = days.day)
        ORDER BY day
        """,
        [first, (last - first).days],
    )
    return [row["day"] for row in rows]


def fingerprints(db: Db, days: Sequence[date]) -> dict[date, int | None]:
    """Each changes when an article of its day, or of the earlier part of one of its stories, is added,
    edited, dated anew or regrouped. They are read only after a change in the days that those stories span."""
    rows = db.execute(
        f"""
        SELECT day, fingerprint FROM day_fingerprints AS days
        WHERE day = ANY(%s) AND prints IS NOT DISTINCT FROM {_SPAN_PRINT}
        """,
        [list(days)],
    )
    known = {row["day"]: row["fingerprint"] for row in rows}
    return {day: known[day] if day in known else _take_fingerprint(db, day) for day in days}


def _take_fingerprint(db: Db, day: date) -> int | None:
    # One statement, so that the prints are those of the very rows that it reads.
    rows = db.execute(
        f"""
        WITH own AS (
            SELECT {_HELD} FROM articles LEFT JOIN story_members ON article_id = id WHERE day = %(day)s
        ), earlier AS (
            SELECT {_HELD} FROM articles JOIN story_members ON article_id = id
            WHERE story_id = ANY(ARRAY(SELECT story_id FROM own)) AND day < %(day)s
        ), roots AS (  -- which are no members until their own days are linked
            SELECT day FROM articles WHERE id = ANY(ARRAY(SELECT story_id FROM own))
        ), days AS (
            SELECT %(day)s AS day, least(min(day), (SELECT min(day) FROM roots), %(day)s) AS since,
                   bit_xor(hashtextextended(held, 0)) AS fingerprint
            FROM (TABLE own UNION ALL TABLE earlier) AS members
        )
        INSERT INTO day_fingerprints SELECT day, fingerprint, since, {_SPAN_PRINT} FROM days
        ON CONFLICT (day) DO UPDATE
        SET (fingerprint, since, prints) = (excluded.fingerprint, excluded.since, excluded.prints)
        RETURNING fingerprint
        """,
        {"day": day},
    )
    fingerprint: int | None = rows.fetchall()[0]["fingerprint"]
    return fingerprint


def begin_days(db: Db, days: Sequence[date]) -> None:
    """Note what the audits will see, so that an article that arrives during them leaves its day due."""
    now = fingerprints(db, days)
    with locked(db, "finish days"):
        db.execute(
            """
            INSERT INTO begun_days SELECT * FROM unnest(%s::date[], %s::bigint[])
            ON CONFLICT (day) DO UPDATE SET fingerprint = excluded.fingerprint
            """,
            [list(now), list(now.values())],
        )


def mark_finished(db: Db, failed_stories: Mapping[date, int], method: str) -> None:
    """A day takes the fingerprint that it was begun with. If another run took that, it keeps its own."""
    with locked(db, "finish days"):
        db.execute(
            """
            WITH begun AS (DELETE FROM begun_days WHERE day = ANY(%(days)s) RETURNING *)
            INSERT INTO finished_days AS old (day, failed_stories, failures, method, fingerprint)
            SELECT day, failed, least(failed, 1), %(method)s,
                   CASE WHEN EXISTS (SELECT FROM articles WHERE day = days.day)
                   THEN coalesce(begun.fingerprint, before.fingerprint) END
            FROM unnest(%(days)s::date[], %(failed)s::integer[]) AS days (day, failed)
            LEFT JOIN begun USING (day) LEFT JOIN finished_days before USING (day)
            ON CONFLICT (day) DO UPDATE SET (failed_stories, method, fingerprint, finished_at, failures) = (
                excluded.failed_stories, excluded.method, excluded.fingerprint, now(),
                excluded.failures * (old.failures + 1)
            )
            """,
            {"days": list(failed_stories), "failed": list(failed_stories.values()), "method": method},
        )


def finished_days(db: Db) -> dict[date, FinishedDay]:
    rows = db.execute(
        """
        SELECT day, finished_at, method, failures, fingerprint,
               day IN (SELECT day FROM begun_days) AS is_begun
        FROM finished_days ORDER BY day
        """
    )
    days = {row.pop("day"): row for row in rows}
    now = fingerprints(db, list(days.keys() & article_prints(db)))
    return {
        day: FinishedDay(is_changed=row.pop("fingerprint") != now.get(day), **row)
        for day, row in days.items()
    }


def article_prints(db: Db, first: date = date.min, last: date = date.max) -> dict[date, int]:
    """For each day that has articles, a number that changes with all that grouping reads in them."""
    rows = db.execute(
        "SELECT * FROM day_prints WHERE subject = 'articles' AND day BETWEEN %s AND %s AND print <> 0",
        [first, last],
    )
    return {row["day"]: row["print"] for row in rows}


def later_days_due(db: Db, first: date, last: date) -> list[date]:
    """The finished days after a range that its stories go on into, and that they have since changed."""
    rows = db.execute(
        """
        SELECT day, fingerprint FROM finished_days WHERE day > %(last)s AND day IN (
            SELECT day FROM articles JOIN story_members ON article_id = id WHERE story_id = ANY(ARRAY(
                SELECT story_id FROM articles JOIN story_members ON article_id = id
                WHERE day BETWEEN %(first)s AND %(last)s
            ))
        ) ORDER BY day
        """,
        {"first": first, "last": last},
    )
    finished = {row["day"]: row["fingerprint"] for row in rows}
    return [day for day, now in fingerprints(db, list(finished)).items() if now != finished[day]]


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

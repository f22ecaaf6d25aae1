"""The days of the archive, and what became of each."""

from datetime import date

from audit_graph.published import Record
from news_resources.db.reading.pool import Pool


class Day(Record):
    day: date
    finished: bool
    failed_stories: int
    collected: bool
    # The nearest days on which something is published.
    before: date | None
    after: date | None


_DAY = """
    SELECT asked.day, finished_days.day IS NOT NULL AS finished,
           coalesce(failed_stories, 0) AS failed_stories,
           EXISTS (SELECT FROM articles WHERE day = asked.day) AS collected,
           (SELECT max(day) FROM published_articles WHERE day < asked.day) AS before,
           (SELECT min(day) FROM published_articles WHERE day > asked.day) AS after
    FROM (SELECT {}) AS asked (day) LEFT JOIN finished_days USING (day) WHERE asked.day IS NOT NULL
"""


def find_day(pool: Pool, day: date) -> Day:
    [row] = pool.rows(_DAY.format("%(day)s::date"), {"day": day})
    return Day(**row)


def latest_day(pool: Pool) -> Day | None:
    """The last on which something is published, or else that a run finished."""
    day = "coalesce((SELECT max(day) FROM published_articles), (SELECT max(day) FROM finished_days))"
    return next((Day(**row) for row in pool.rows(_DAY.format(day))), None)


def published_span(pool: Pool) -> tuple[date, date] | None:
    """The first and last days on which something is published."""
    [row] = pool.rows("SELECT min(day) AS first, max(day) AS last FROM published_articles")
    return (row["first"], row["last"]) if row["last"] else None


def published_months(pool: Pool) -> list[date]:
    """The first of each month with something published, the latest first. One index probe a month."""
    rows = pool.rows(
        """
        WITH RECURSIVE months (month) AS (
            SELECT date_trunc('month', max(day))::date FROM published_articles
            UNION ALL
            SELECT (SELECT date_trunc('month', max(day))::date FROM published_articles WHERE day < month)
            FROM months WHERE month IS NOT NULL
        )
        SELECT month FROM months WHERE month IS NOT NULL
        """
    )
    return [row["month"] for row in rows]


def stories_by_day(pool: Pool, first: date, last: date) -> dict[date, int]:
    rows = pool.rows(
        "SELECT day, count(*) FROM published_articles WHERE day BETWEEN %(first)s AND %(last)s GROUP BY day",
        {"first": first, "last": last},
    )
    return {row["day"]: row["count"] for row in rows}

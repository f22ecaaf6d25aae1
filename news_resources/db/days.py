"""Which days are done, and which are due."""

from datetime import date

from news_resources.db.connection import Db

# Changes when a day gains an article or one is edited.
FINGERPRINT = "bit_xor(hashtextextended(id || version, 0))"


def finish_day(db: Db, day: date, failed_stories: int) -> None:
    db.execute(
        f"""
        INSERT INTO finished_days (day, failed_stories, fingerprint)
        SELECT %(day)s, %(failed)s, {FINGERPRINT} FROM articles WHERE day = %(day)s
        ON CONFLICT (day) DO UPDATE
        SET (failed_stories, fingerprint, finished_at)
            = (excluded.failed_stories, excluded.fingerprint, now())
        """,
        {"day": day, "failed": failed_stories},
    )


def days_done(db: Db) -> dict[date, bool]:
    """Each day that has articles or was run, and whether it was finished with those it has now."""
    rows = db.execute(
        f"""
        SELECT day, failed_stories = 0 AND present IS NOT DISTINCT FROM fingerprint AS done
        FROM (SELECT day, {FINGERPRINT} AS present FROM articles GROUP BY day) AS days
        FULL JOIN finished_days USING (day) ORDER BY day
        """
    )
    return {row["day"]: bool(row["done"]) for row in rows}

"""How far the pipeline has got, so that neither an old edition nor a failure looks like a quiet day."""

from datetime import date, datetime

from pydantic import Field

from audit_graph.published import Record
from news_resources.db.reading.pool import Pool


class Freshness(Record):
    finished_day: date | None = Field(description="The newest day that a run has finished.")
    finished_at: datetime | None = Field(description="When that day was last run.")
    collected_day: date | None = Field(description="The newest day with articles, audited or not.")
    failed_stories: dict[date, int] = Field(description="By day, the stories whose audit failed.")


def freshness(pool: Pool) -> Freshness:
    [row] = pool.rows(
        """
        SELECT (SELECT max(day) FROM finished_days) AS finished_day,
               (SELECT finished_at FROM finished_days ORDER BY day DESC LIMIT 1) AS finished_at,
               (SELECT max(day) FROM articles) AS collected_day,
               (SELECT coalesce(json_object_agg(day, failed_stories ORDER BY day DESC), '{}')
                FROM finished_days WHERE failed_stories > 0) AS failed_stories
        """
    )
    return Freshness(**row)

"""What Dagster loads: the assets, the job that runs them all, and its schedule."""

from collections.abc import Iterator
from datetime import date, timedelta

import dagster as dg

from news_assets.audit import assets as audit
from news_assets.daily import EDITION
from news_assets.ingestion import assets as ingestion
from news_assets.publication import assets as publication
from news_assets.stories import assets as stories
from news_resources.newsroom import Newsroom

STAGES = [ingestion, stories, audit, publication]

news = dg.define_asset_job("news", description="From the outlets to published articles, for a range of days.")


def range_tags(first: date, last: date) -> dict[str, str]:
    """The tags that make one run cover several days."""
    return {"dagster/asset_partition_range_start": str(first), "dagster/asset_partition_range_end": str(last)}


@dg.schedule(
    job=news,
    cron_schedule="0 */3 * * *",
    execution_timezone=EDITION.time_zone.key,
    default_status=dg.DefaultScheduleStatus.RUNNING,
)
def every_three_hours(context: dg.ScheduleEvaluationContext) -> dg.RunRequest:
    """Runs today, and yesterday, whose last articles arrive after midnight."""
    today = EDITION.day_of(context.scheduled_execution_time)
    return dg.RunRequest(tags=range_tags(max(today - timedelta(days=1), EDITION.first_day), today))


@dg.resource(description="The edition, its database and the models.")
def room() -> Iterator[Newsroom]:
    with Newsroom(edition=EDITION) as newsroom:
        yield newsroom


defs = dg.Definitions(
    assets=dg.load_assets_from_modules(STAGES),
    asset_checks=dg.load_asset_checks_from_modules(STAGES),
    jobs=[news],
    schedules=[every_three_hours],
    resources={"room": room},
    # The default executor starts a process per step, and each would load the models again.
    executor=dg.in_process_executor,
)

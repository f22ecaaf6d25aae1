"""What all assets share: one partition per publication day, in the edition's time zone."""

import warnings
from collections.abc import Callable
from datetime import date
from typing import Any

import dagster as dg

from news_resources.editions.edition import load_edition
from news_resources.settings import Settings

# Backfill policies and partition windows are in beta, and would say so at every start.
warnings.filterwarnings("ignore", category=dg.BetaWarning)

EDITION = load_edition(Settings().edition)

# The offset makes today a partition before it has ended.
DAYS = dg.DailyPartitionsDefinition(
    start_date=EDITION.first_day.isoformat(), timezone=EDITION.time_zone.key, end_offset=1
)


def daily_asset(stage: str, **options: Any) -> Callable[[Callable[..., Any]], dg.AssetsDefinition]:
    # A backfill takes a month per run, and so loads the models once a month and not once a day.
    policy = dg.BackfillPolicy.multi_run(31)
    return dg.asset(group_name=stage, partitions_def=DAYS, backfill_policy=policy, **options)


def days_of(context: dg.AssetExecutionContext) -> list[date]:
    return [date.fromisoformat(key) for key in context.partition_keys]


def report(context: dg.AssetExecutionContext, day: date, rows: int, **metadata: Any) -> None:
    """Show a day's results on its partition."""
    context.add_asset_metadata({"dagster/partition_row_count": rows, **metadata}, partition_key=str(day))

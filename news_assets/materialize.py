"""Runs the assets in this process, recorded in Dagster like a run from its UI."""

import logging
from dataclasses import dataclass
from datetime import date

import dagster as dg
import psycopg

from news_assets.definitions import defs, range_tags
from news_assets.instance import prepare_dagster
from news_resources.db.connection import locked
from news_resources.errors import ContrasteError, first_line
from news_resources.newsroom import Newsroom
from news_resources.progress import say

# Capturing sends standard error to a file, and progress bars then find no terminal to draw on.
NO_CAPTURE = {"module": "dagster._core.storage.noop_compute_log_manager", "class": "NoOpComputeLogManager"}


@dataclass(frozen=True)
class Run:
    totals: dict[str, dict[str, int]]  # asset → count → its sum over the days
    failure: str | None


class _Warnings(logging.Handler):
    """Dagster's log is for its UI. The terminal gets the warnings, as plain sentences."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno == logging.WARNING:
            say(f"Warning: {getattr(record, 'dagster_meta', {}).get('orig_message', record.getMessage())}")


@dg.logger
def _terminal(_: dg.InitLoggerContext) -> logging.Logger:
    logger = logging.Logger("contraste")
    logger.addHandler(_Warnings())
    return logger


def materialize(room: Newsroom, first: date, last: date, *, crawl: bool, until: str | None) -> Run:
    selection: dg.AssetSelection = (
        dg.AssetSelection.assets(until, "search_index").upstream() if until else dg.AssetSelection.all()
    )
    if not crawl:
        selection -= dg.AssetSelection.assets("raw_pages")
    home = prepare_dagster(room)
    with locked(room.db, "dagster"):  # Dagster creates its tables on first use
        instance = dg.DagsterInstance.local_temp(str(home), overrides={"compute_logs": NO_CAPTURE})
    job = dg.define_asset_job("command", selection)
    definitions = dg.Definitions(
        defs.assets,
        asset_checks=defs.asset_checks,
        jobs=[job],
        resources={"room": room},
        loggers={"console": _terminal},
    )
    with instance:
        result = definitions.resolve_job_def(job.name).execute_in_process(
            run_config={"loggers": {"console": {}}},
            instance=instance,
            tags=range_tags(first, last),
            raise_on_error=False,
        )
    return Run(_totals(result), None if result.success else _failure(result))


def _totals(result: dg.ExecuteInProcessResult) -> dict[str, dict[str, int]]:
    totals: dict[str, dict[str, int]] = {}
    for event in result.get_asset_materialization_events():
        counts = totals.setdefault(event.materialization.asset_key.to_user_string(), {})
        for name, entry in event.materialization.metadata.items():
            if isinstance(entry.value, int):
                counts[name] = counts.get(name, 0) + entry.value
    return totals


def _failure(result: dg.ExecuteInProcessResult) -> str:
    for event in result.get_step_failure_events():
        if error := event.step_failure_data.error:
            cause = error.cause or error
            if cause.cls_name in ("KeyboardInterrupt", dg.DagsterExecutionInterruptedError.__name__):
                break
            message = cause.message.partition(": ")[2].strip()
            if cause.cls_name == ContrasteError.__name__:
                return message
            if cause.cls_name == psycopg.OperationalError.__name__:
                return f"The database was lost during {event.step_key} ({first_line(message)}): run again."
            return f"The step {event.step_key} failed:\n{cause.to_string().strip()}"
    return "The run was stopped before it finished: run again to go on from there."

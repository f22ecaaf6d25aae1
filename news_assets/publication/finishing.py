"""Closes days: the last step, so that a failed story fails the run only after the others are published."""

from collections.abc import Sequence
from datetime import date

from news_resources.db.audits import outcomes_of
from news_resources.db.connection import Db
from news_resources.db.days import finish_day
from news_resources.errors import ContrasteError


def finish_days(db: Db, days: Sequence[date]) -> None:
    faults = []
    for day in days:
        failed = [outcome for outcome in outcomes_of(db, day) if not outcome.audit]
        finish_day(db, day, len(failed))
        faults += [f"story {o.story_id} of {day} ({o.error or 'not audited'})" for o in failed]
    if faults:
        others = f" and {len(faults) - 1} more" if len(faults) > 1 else ""
        raise ContrasteError(f"The audit failed for {faults[0]}{others}: run the day again to retry.")

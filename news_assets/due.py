"""Where each day stands, and which days should be run without anyone asking."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Literal

from news_assets.audit.auditing import outdated_days
from news_assets.stories.days import stale_days, story_method
from news_resources.auditor import AuditDesk
from news_resources.day_ranges import consecutive, days_between
from news_resources.db.days import FinishedDay, article_prints, finished_days
from news_resources.digests import digest
from news_resources.editions.edition import Edition

RECENT_DAYS = 14
DAYS_PER_RUN = 7  # all that today's crawl may have to wait for
LEFTOVER_HOUR = 22  # after the day's last crawl, older days may have what it left of the budget
FIRST_RETRY, SLOWEST_RETRY = timedelta(minutes=15), timedelta(days=1)

# "new" was never run. "changed" has other articles or evidence than it was run with, or a run was cut short.
# "stale" was run with another prompt, model or threshold.
State = Literal["done", "new", "changed", "failed", "stale"]


@dataclass(frozen=True)
class Standing:
    state: State
    articles: int | None  # changes with them
    finished: FinishedDay | None = None
    is_paid: bool = False  # running it draws on the daily budget

    @property
    def retry_at(self) -> datetime | None:
        """Each failure in a row doubles the wait, so a story that fails for ever costs a run a day."""
        if not self.finished or not self.finished.failures or self.finished.is_changed:
            return None
        wait = FIRST_RETRY * 2 ** min(self.finished.failures - 1, 10)
        return self.finished.finished_at + min(wait, SLOWEST_RETRY)


def selection_method(edition: Edition) -> str:
    """The digest of all that decides which stories a day has, and which of them are audited."""
    return digest(story_method(edition), edition.candidates.model_dump(), edition.categories, edition.places)


def standings(desk: AuditDesk) -> dict[date, Standing]:
    """For each day that has articles or was run, in order. It loads no model."""
    room = desk.room
    prints, finished, method = article_prints(room.db), finished_days(room.db), selection_method(room.edition)
    old_audits, new_evidence = outdated_days(desk)
    regrouped, is_paid = set(stale_days(room)), bool(desk.roster.agents)

    def state(day: date, run: FinishedDay) -> State:
        is_old = day in prints and run.method != method  # which also makes it look regrouped
        if run.failures:
            return "failed"
        if run.is_changed or run.is_begun or day in new_evidence or (day in regrouped and not is_old):
            return "changed"
        return "stale" if is_old or day in old_audits else "done"

    days = {day: Standing("new", articles) for day, articles in prints.items()}
    days |= {day: Standing(state(day, run), prints.get(day), run, is_paid) for day, run in finished.items()}
    return dict(sorted(days.items()))


def is_taken_up(edition: Edition, day: date, standing: Standing, now: datetime) -> bool:
    """History that was never run, or is only stale, waits for someone to ask: it may cost days and money."""
    age = (edition.day_of(now) - day).days
    if age < 0 or day < edition.first_day:
        return False
    if standing.state == "failed":
        must_yield = standing.is_paid and age > 1 and now.astimezone(edition.time_zone).hour < LEFTOVER_HOUR
        return (standing.retry_at or now) <= now and not must_yield
    return standing.state == "changed" or (standing.state == "new" and age <= RECENT_DAYS)


def missed_days(crawled: Collection[date], today: date) -> list[date]:
    """The recent days before yesterday that downtime left uncrawled, and the day in which it began."""
    recent = days_between(today - timedelta(RECENT_DAYS), today - timedelta(2))
    began = next((day for day in recent if day in crawled and day + timedelta(1) not in crawled), None)
    return [day for day in recent if began and (day == began or (day > began and day not in crawled))]


def in_runs(days: Collection[date]) -> list[list[date]]:
    """Consecutive days, a week at most, the newest first."""
    weeks = [
        run[at : at + DAYS_PER_RUN] for run in consecutive(days) for at in range(0, len(run), DAYS_PER_RUN)
    ]
    return weeks[::-1]

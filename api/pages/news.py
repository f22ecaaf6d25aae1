"""The pages that list news: the front page, days, sections and search."""

from calendar import Calendar
from collections.abc import Callable, Mapping
from datetime import date, timedelta
from typing import Annotated, Literal

from fastapi import Query, Response

from api.errors import NotFound
from api.pages.findings import headlines
from api.pages.pages import Pages
from news_resources.db.reading.coverage import unread_sites
from news_resources.db.reading.days import Day, find_day, latest_day, published_months, stories_by_day
from news_resources.db.reading.filters import ArticleFilter, Cursor, SearchFilter, Text
from news_resources.db.reading.published import ArticleSummary
from news_resources.db.reading.surroundings import find_lead

# A day that has only begun does not fill the front page, so the day before follows it.
FULL_PAGE = 10
Asked = Annotated[str, Query(max_length=500, pattern=r"^[^\x00]*$")]


class NewsPages(Pages):
    def routes(self) -> Mapping[str, Callable[..., Response]]:
        return {
            "/": self.front,
            "/days": self.calendar,
            "/days/{day}": self.day,
            "/categories/{name:path}": self.category,
            "/search": self.search,
        }

    def front(self) -> Response:
        """The latest day that has news, by the articles' own dates: a backfill never reaches it."""
        pool, edition, state = self.archive.pool, self.archive.edition, self.archive.freshness()
        if not (day := latest_day(pool)):
            return self.render.page("front", "/", day=None, unread=self._unread_outlets())
        latest, stories = day.day, self._stories_of(day.day)
        goes_on = len(stories) < FULL_PAGE and day.before == latest - timedelta(1)
        first = latest - timedelta(1) if goes_on else latest
        # A later day that was run and published nothing may be an outage, so it is named.
        newest = max(latest, state.finished_day or latest)
        later = find_day(pool, newest) if newest > latest else None
        return self.render.page(
            "front",
            "/",
            day=day,
            why=why_empty(day),
            stories=stories,
            lead=self._lead_of(stories),
            earlier=self._stories_of(first) if goes_on else [],
            state=state,
            behind=(edition.today() - newest).days,
            failures={
                day: count for day, count in state.failed_stories.items() if day >= first or not stories
            },
            blank=later and (later.day, why_empty(later)),
            unread=self._unread_outlets(),
        )

    def day(self, day: date) -> Response:
        state, stories = find_day(self.archive.pool, day), self._stories_of(day)
        return self.render.page(
            "day",
            f"/days/{day}" if stories else None,
            200 if stories or state.finished or state.collected else 404,
            day=state,
            why=why_empty(state),
            stories=stories,
            lead=self._lead_of(stories),
        )

    def calendar(self, year: Annotated[int | None, Query(ge=1000, le=9000)] = None) -> Response:
        failures = self.archive.freshness().failed_stories
        months = {*published_months(self.archive.pool), *(day.replace(day=1) for day in failures)}
        years = sorted({month.year for month in months}, reverse=True)
        if year and year not in years:
            raise NotFound("year")
        shown = year or max(years, default=self.archive.edition.today().year)
        return self.render.page(
            "calendar",
            f"/days?year={year}" if year else "/days",
            years=years,
            year=shown,
            months={
                month: Calendar().monthdatescalendar(shown, month.month)
                for month in sorted(months, reverse=True)
                if month.year == shown
            },
            counts=stories_by_day(self.archive.pool, date(shown, 1, 1), date(shown, 12, 31)),
            failures=failures,
        )

    def category(self, name: Text, cursor: Cursor = None) -> Response:
        page = self.archive.articles(ArticleFilter(category=name, cursor=cursor))
        if not page.items and name not in self.archive.edition.categories:
            raise NotFound("category")
        path = None if cursor else self.render.category_path(name)
        return self.render.page("category", path, category=name, page=page)

    def search(
        self, q: Asked = "", kind: Literal["published", "article"] = "published", cursor: Cursor = None
    ) -> Response:
        q = q.strip()
        page = self.archive.search(SearchFilter(q=q, kind=kind, cursor=cursor, limit=20)) if q else None
        return self.render.page("search", None, q=q, kind=kind, page=page)

    def _unread_outlets(self) -> list[str]:
        unread = unread_sites(self.archive.pool)
        return [outlet.name for outlet in self.archive.edition.outlets if outlet.id in unread]

    def _stories_of(self, day: date, cursor: str | None = None) -> list[ArticleSummary]:
        page = self.archive.articles(ArticleFilter(day=day, limit=100, cursor=cursor))
        return page.items + (self._stories_of(day, page.next) if page.next else [])

    def _lead_of(self, stories: list[ArticleSummary]) -> dict[str, object] | None:
        """What the top story shows beyond its summary, unless it was withdrawn an instant ago."""
        if not (stories and (lead := find_lead(self.archive.pool, stories[0].id))):
            return None
        return {"headlines": headlines(lead.article), "has_cover": lead.has_cover}


def why_empty(day: Day) -> str:
    """A day is only called quiet if it was read and audited to the end."""
    if day.failed_stories:
        return "failed"
    if not day.finished:
        return "pending"
    return "quiet" if day.collected else "uncollected"

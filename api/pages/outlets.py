"""The outlets' pages: scores with their intervals, and agenda over time."""

from collections.abc import Callable, Mapping
from datetime import date, timedelta
from typing import Literal, get_args

from fastapi import Response
from psycopg.rows import DictRow

from api.pages.pages import Pages
from api.pages.plots import Timeline, axis_end
from api.scores import Leaning, Scores, scores_from
from news_resources.db.reading.agenda import Topics, stance_examples, stories_over_time
from news_resources.db.reading.days import published_span
from news_resources.db.reading.filters import ArticleFilter, ScoreFilter, Text
from news_resources.db.reading.outlets import Sums

Period = Literal["all", "year", "month"]
DAYS_IN: dict[Period, int] = {"year": 365, "month": 30}
SCORES = ("corroborated", "omitted", "loaded", "reprinted", "confirmed_false")
TOPICS_SHOWN = 10


class OutletPages(Pages):
    def routes(self) -> Mapping[str, Callable[..., Response]]:
        return {"/outlets": self.outlets, "/outlets/{id}": self.outlet}

    def outlets(self, period: Period = "all") -> Response:
        (span, wanted), names = self._period(period), self.archive.outlet_names()
        summed = self.archive.sums(wanted)
        scores = {name: scores_from(summed[name]) for name in sorted(summed)}
        return self.render.page(
            "outlets",
            "/outlets",
            period=period,
            span=span,
            outlets=[
                (id, name, summed[name]["stories"].n if name in summed else 0)
                for id, name in sorted(names.items())
            ],
            scores={score: {name: getattr(own, score) for name, own in scores.items()} for score in SCORES},
            axis_end=axis_end,
        )

    def outlet(self, id: Text, period: Period = "all") -> Response:
        span, wanted = self._period(period)
        named, summed = self.archive.find_outlet(id), self.archive.sums(wanted)
        [outlet] = self.archive.scored([named], wanted, summed)
        others = _as_one([sums for name, sums in summed.items() if name != outlet.name])
        timeline = Timeline.between(*span) if span else None
        return self.render.page(
            "outlet",
            f"/outlets/{outlet.id}",
            period=period,
            span=span,
            outlet=outlet,
            scores={score: (getattr(outlet.scores, score), getattr(others, score)) for score in SCORES},
            axis_end=axis_end,
            leanings=[(one, self._examples(outlet.name, one, wanted.from_day)) for one in outlet.agenda],
            timeline=timeline,
            agenda=self._agenda(outlet.name, timeline, span[0]) if timeline and span else {},
            recent=self.archive.articles(
                ArticleFilter(outlet=outlet.id, from_day=wanted.from_day, limit=6)
            ).items,
        )

    def _period(self, period: Period) -> tuple[tuple[date, date] | None, ScoreFilter]:
        """Its first and last days. It ends on the last day with news, so that an old edition has one too."""
        span = published_span(self.archive.pool)
        if span and period != "all" and (span[1] - span[0]).days >= DAYS_IN[period]:
            first = span[1] - timedelta(DAYS_IN[period] - 1)
            return (first, span[1]), ScoreFilter(from_day=first)
        return span, ScoreFilter()

    def _examples(self, outlet: str, leaning: Leaning, since: date | None) -> list[DictRow]:
        if leaning.kind == "covers":
            return []
        return stance_examples(self.archive.pool, outlet, leaning.subject, leaning.kind, since)

    def _agenda(self, outlet: str, timeline: Timeline, since: date) -> dict[str, dict[str, list[int]]]:
        series = {
            topics: stories_over_time(self.archive.pool, outlet, topics, since, timeline.unit, TOPICS_SHOWN)
            for topics in get_args(Topics)
        }
        return {topics: timeline.counts(found) for topics, found in series.items() if found}


def _as_one(outlets: list[dict[str, Sums]]) -> Scores:
    columns = {score: zip(*(sums[score] for sums in outlets), strict=True) for score in SCORES}
    return scores_from({score: Sums(*map(sum, columns[score])) for score in SCORES})

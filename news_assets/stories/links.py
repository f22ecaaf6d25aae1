"""A window's groups, written down as one link for each article of its last day."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import cached_property

import numpy as np

from news_assets.stories.embedding import opening
from news_assets.stories.grouping import group, members_by_label
from news_assets.stories.pairs import Chances, Cosines, Profiles, Scorer
from news_assets.stories.reprints import voice_labels
from news_assets.stories.weights import Weights
from news_resources.db.embeddings import NamedEncoder
from news_resources.db.stories import Link, Report
from news_resources.editions.stories import StorySettings


class Window:
    """A day's articles and those of the days just before it. Opinion pieces take no part."""

    def __init__(self, reports: Sequence[Report], day: date, encoder: NamedEncoder) -> None:
        self.day = day
        self.opinions = [report for report in reports if report.opinion and report.day == day]
        self.news = sorted((r for r in reports if not r.opinion), key=lambda r: (r.published_at, r.id))
        self.vectors = encoder.encode([opening(report.title, report.text) for report in self.news])
        self.first_of_day = sum(report.day < day for report in self.news)

    @cached_property
    def profiles(self) -> Profiles:
        return Profiles(self.news, self.vectors)

    def scorer(self, settings: StorySettings, weights: Weights) -> Scorer:
        return Chances(self.profiles, weights) if settings.recipe == "learned" else Cosines(self.vectors)


def link_window(window: Window, settings: StorySettings, weights: Weights) -> list[Link]:
    scorer = window.scorer(settings, weights)
    return link_groups(window, group(scorer, settings.threshold), scorer, settings)


def link_groups(
    window: Window, groups: Iterable[np.ndarray], scorer: Scorer, settings: StorySettings
) -> list[Link]:
    links = [Link(report.id) for report in window.opinions]
    for members in groups:
        if members[-1] >= window.first_of_day:
            links += _link_group(window, members, _anchor(window, members, scorer), settings.min_reprinted)
    return links


def _link_group(window: Window, members: np.ndarray, anchor: int, min_reprinted: float) -> Iterator[Link]:
    """A reprint hangs from the first copy of its text, and any other article from the anchor."""
    news = window.news
    for copies in members_by_label(members, voice_labels([news[m].text for m in members], min_reprinted)):
        for member in copies[copies >= window.first_of_day]:
            if member != copies[0]:
                yield Link(news[member].id, news[copies[0]].id, reprint=True)
            else:
                yield Link(news[member].id, None if member == anchor else news[anchor].id)


def _anchor(window: Window, members: np.ndarray, scorer: Scorer) -> int:
    """The member from an earlier day that is most like the day's own. In a new story, the first."""
    earlier, own = members[members < window.first_of_day], members[members >= window.first_of_day]
    if len(earlier) < 2:
        return int(members[0])
    return int(earlier[scorer.score(*np.ix_(earlier, own)).sum(axis=1).argmax()])

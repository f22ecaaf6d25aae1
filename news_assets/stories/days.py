"""Which days need linking, and in what order. A day is fresh while its window and settings are unchanged."""

from datetime import date, timedelta

from news_assets.stories.embedding import embed_day
from news_assets.stories.weights import load_weights
from news_resources.db import stories as stored
from news_resources.db.connection import locked
from news_resources.db.days import article_prints
from news_resources.digests import digest
from news_resources.editions.edition import Edition
from news_resources.editions.stories import StorySettings
from news_resources.editorial.projection import one_change, project
from news_resources.newsroom import Newsroom

# Raise it with any change to the code that would link the same window differently.
METHOD = 3


def link_day(room: Newsroom, day: date) -> list[date]:
    """Leave the stories that touch this day complete, whatever ran before. Returns the days it linked."""
    reach = _reach(room.edition.stories)
    with locked(room.db, "stories"):
        changed = sorted({day} | stored.days_traded_with(room.db, day))
        linked = _link_back_to_roots(room, day)
        for first in changed:
            for later in stale_days(room, first, first + reach):
                linked += _link_back_to_roots(room, later)
    return linked


def stale_days(room: Newsroom, first: date = date.min, last: date = date.max) -> list[date]:
    """The linked days that a late or edited article, or a change of settings, has put out of date."""
    linked = stored.linked_days(room.db, first, last)
    return [day for day, key in _digests(room, list(linked)).items() if key != linked[day]]


def _link_back_to_roots(room: Newsroom, day: date) -> list[date]:
    """Link the day, then each day before it for as long as one of its stories goes back."""
    linked, earlier = [], day
    while earlier == day or earlier >= stored.first_day_of_stories(room.db, day):
        if _link_if_due(room, earlier):
            linked.append(earlier)
        earlier -= timedelta(1)
    return linked


def _link_if_due(room: Newsroom, day: date) -> bool:
    # The digest is taken before the articles are read, so one that arrives in between leaves the day stale.
    key = _digests(room, [day])[day]
    if stored.linked_days(room.db, day, day).get(day) == key:
        return False
    has_articles = article_prints(room.db, day, day)
    links = _links(room, day) if has_articles else []
    with one_change(room.db):  # a story that joins a retracted one is withdrawn as it joins
        project(room.db, stored.save_links(room.db, day, key, links))
    return True


def _links(room: Newsroom, day: date) -> list[stored.Link]:
    from news_assets.stories.links import Window, link_window  # scipy, which a fresh day need not wait for

    settings = room.edition.stories
    days = window_days(day, settings)
    for each in days:
        embed_day(room, each)
    reports = stored.reports_between(room.db, days[0], day, room.edition.language)
    return link_window(Window(reports, day, room.encoder), settings, load_weights(settings))


def _digests(room: Newsroom, days: list[date]) -> dict[date, str]:
    if not days:
        return {}
    settings = room.edition.stories
    method = story_method(room.edition)
    prints = article_prints(room.db, min(days) - _reach(settings), max(days))
    return {
        day: digest(method, [prints.get(each) for each in window_days(day, settings)])
        if day in prints
        else "empty"
        for day in days
    }


def story_method(edition: Edition) -> str:
    """A digest of all but the articles that decides how a day is linked."""
    weights = load_weights(edition.stories).model_dump(exclude={"fitted_on"})
    return digest(METHOD, edition.stories.model_dump(exclude={"weights"}), weights, edition.language)


def window_days(day: date, settings: StorySettings) -> list[date]:
    return [day - timedelta(back) for back in reversed(range(settings.window_days))]


def _reach(settings: StorySettings) -> timedelta:
    return timedelta(settings.window_days - 1)

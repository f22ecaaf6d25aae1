"""Chooses the day's best-covered stories, and describes them."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date

from audit_graph.text.language import language
from audit_graph.text.sentences import split_sentences
from audit_graph.text.words import fold
from audit_graph.voices import count_voices
from news_resources.db.audits import Candidate, coverage_of_day, replace_candidates, sources_of
from news_resources.db.connection import locked
from news_resources.newsroom import Newsroom

# Characters from the top of an article: its dateline and lead.
OPENING = 400


def choose_candidates(room: Newsroom, day: date) -> list[Candidate]:
    settings = room.edition.candidates
    with locked(room.db, "audit", day):
        ranked = sorted(
            (-count_voices(articles), -outlets, -len(articles), story_id)
            for story_id, articles in coverage_of_day(room.db, day).items()
            if (outlets := len({outlet for outlet, _ in articles})) >= settings.min_outlets
        )
        candidates = [
            _describe(room, day, story_id, rank, -voices, -outlets)
            for rank, (voices, outlets, _, story_id) in enumerate(ranked[: settings.per_day], start=1)
        ]
        replace_candidates(room.db, day, candidates)
    return candidates


def _describe(room: Newsroom, day: date, story_id: str, rank: int, voices: int, outlets: int) -> Candidate:
    sources = sources_of(room.db, story_id, day)
    openings = [f"{source.title or ''}. {source.text[:OPENING]}" for source in sources]
    leads = split_sentences(sources[0].text, language(room.edition.language))
    summary = leads[0] if leads else ""
    title = next((source.title for source in sources if source.title), summary)
    place = _place(openings, room.edition.places)
    return Candidate(day, story_id, rank, voices, outlets, title, summary, _category(room, openings), place)


def _category(room: Newsroom, openings: list[str]) -> str | None:
    if not (categories := room.edition.categories):
        return None
    nearness = room.encoder.encode(list(categories.values())) @ room.encoder.encode(openings).mean(axis=0)
    return list(categories)[int(nearness.argmax())]


def _place(openings: list[str], places: Sequence[str]) -> str | None:
    text = fold(" ".join(openings))
    mentions = Counter({place: len(re.findall(rf"\b{re.escape(fold(place))}\b", text)) for place in places})
    return next((place for place, count in mentions.most_common(1) if count), None)

"""Chooses the day's best-covered stories, and describes them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from heapq import nlargest
from itertools import chain
from statistics import fmean

from audit_graph.engines.llm.describing import Described
from audit_graph.ports import ChatFailed, Encoder
from audit_graph.text.language import language
from audit_graph.text.sentences import split_article
from audit_graph.text.words import unaccented
from audit_graph.voices import count_voices
from news_assets.audit.auditing import kept_stronger
from news_resources.auditor import AuditDesk
from news_resources.db.audits import Candidate, candidates_of, coverage_of_day, replace_candidates, sources_of
from news_resources.db.connection import locked
from news_resources.newsroom import Newsroom

# Characters from the top of an article: its dateline and lead.
OPENING = 400
TOPICS = 3  # of a description, the nearest to the story that count


def choose_candidates(room: Newsroom, day: date) -> list[Candidate]:
    db, desk = room.db, AuditDesk(room)
    with locked(db, "audit", day):
        plain = [_describe(room, day, *ranked) for ranked in rank_stories(room, day)]
        before, kept = {c.story_id: c for c in candidates_of(db, day)}, kept_stronger(desk, day)

        def described(candidate: Candidate) -> Candidate:
            if not desk.roster.agents and candidate.story_id in kept:
                return _with(candidate, before[candidate.story_id])
            try:
                return _with(candidate, desk.describe(desk.dossier(day, candidate.story_id)))
            except ChatFailed:
                return candidate  # its audit asks again, and fails if it must

        candidates = desk.side_by_side(described, plain, f"Describing {day}")
        replace_candidates(db, day, candidates)
    return candidates


def rank_stories(room: Newsroom, day: date) -> list[tuple[str, int, int, int]]:
    """The id, rank, voices and outlets of each story that is to be audited."""
    settings = room.edition.candidates
    ranked = sorted(
        (-count_voices(articles), -outlets, -len(articles), story_id)
        for story_id, articles in coverage_of_day(room.db, day).items()
        if (outlets := len({outlet for outlet, _ in articles})) >= settings.min_outlets
    )
    return [
        (story_id, rank, -voices, -outlets)
        for rank, (voices, outlets, _, story_id) in enumerate(ranked[: settings.per_day], start=1)
    ]


def _with(candidate: Candidate, better: Described | Candidate) -> Candidate:
    return replace(
        candidate, **{name: value for name in Described._fields if (value := getattr(better, name))}
    )


def _describe(room: Newsroom, day: date, story_id: str, rank: int, voices: int, outlets: int) -> Candidate:
    sources = sources_of(room.db, story_id, day)
    openings = [f"{source.title or ''}. {source.text[:OPENING]}" for source in sources]
    tongue = language(room.edition.language)
    told = [split_article(source.title, source.text, tongue) for source in sources]
    summary = next(iter(told[0]), "")
    title = next((source.title for source in sources if source.title), summary)
    # A dateline is often only where the newsroom is, so it counts when the news names no place.
    news = [f"{s.title or ''}. {' '.join(text)[:OPENING]}" for s, text in zip(sources, told, strict=True)]
    place = place_of(news, room.edition.places) or place_of(openings, room.edition.places)
    category = category_of(openings, room.edition.categories, room.encoder)
    return Candidate(day, story_id, rank, voices, outlets, title, summary, category, place)


def category_of(openings: list[str], categories: Mapping[str, str], encoder: Encoder) -> str | None:
    """A description is read topic by topic: as a whole, the vaguest one is near to everything."""
    topics = {
        name: [part.strip(" .") for part in re.split("[,:]", description)]
        for name, description in categories.items()
    }
    if not topics:
        return None
    texts = [*chain(*topics.values())]
    nearness = dict(zip(texts, encoder.encode(texts) @ encoder.encode(openings).mean(axis=0), strict=True))
    return max(topics, key=lambda name: fmean(nlargest(TOPICS, map(nearness.__getitem__, topics[name]))))


def place_of(openings: list[str], places: Sequence[str]) -> str | None:
    """The one that is named most. Without its capital, "china" is no place."""
    text = unaccented(" ".join(openings))
    found = {place: re.findall(rf"(?i)\b{re.escape(unaccented(place))}\b", text) for place in places}
    mentions = Counter({place: sum(not name.islower() for name in found[place]) for place in places})
    return next((place for place, count in mentions.most_common(1) if count), None)

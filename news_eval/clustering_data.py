"""Labelled articles for the measures of grouping, read as `contraste import` would read them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import numpy as np
from pydantic import BaseModel

from news_assets.ingestion.records import Refused, build_article
from news_assets.stories.days import window_days
from news_assets.stories.links import Window
from news_eval.rows import file_in, read_placed
from news_resources.db.embeddings import NamedEncoder
from news_resources.db.stories import Report
from news_resources.editions.edition import Edition
from news_resources.errors import ContrasteError


@dataclass
class Corpus:
    """Articles under the ids that their labels use."""

    name: str
    reports: list[Report] = field(default_factory=list)
    events: dict[str, str] = field(default_factory=dict)
    sagas: dict[str, str] = field(default_factory=dict)


class _Labels(BaseModel, coerce_numbers_to_str=True):
    id: str | None = None
    event: str | None = None
    saga: str | None = None


class _Event(_Labels):
    id: str
    event: str


class _Article(_Labels):
    url: str
    text: str
    published_at: str = ""
    outlet: str | None = None
    title: str | None = None
    section: str | None = None
    language: str | None = None


def read_corpus(path: Path, edition: Edition, *, one_day: bool = False, skip: str | None = None) -> Corpus:
    """A folder with articles.jsonl and perhaps events.jsonl, or a file whose articles name an `event`."""
    corpus, labels = Corpus(path.resolve().stem), {}
    if (path / "events.jsonl").exists():
        labels = {row.id: row for row in read_placed(path / "events.jsonl", _Event, edition).values()}
    skipped, seen = _pattern(skip), set()
    for place, row in read_placed(file_in(path, "articles.jsonl"), _Article, edition).items():
        if one_day:
            row.published_at = str(edition.first_day)
        report = _report(place, row, edition)
        if report.id in seen:
            raise ContrasteError(f"{place} repeats the id {report.id}.")
        seen.add(report.id)
        if not (skipped and skipped.search(report.outlet)):
            corpus.reports.append(report)
            if (label := labels.get(report.id, row)).event is not None:
                corpus.events[report.id] = label.event
                corpus.sagas[report.id] = label.saga or label.event
    if not corpus.reports:
        raise ContrasteError(f"{path} holds no articles.")
    return corpus


def windows_of(corpus: Corpus, edition: Edition, encoder: NamedEncoder) -> list[Window]:
    """The window of each day that has articles, in order."""
    by_day: dict[date, list[Report]] = defaultdict(list)
    for report in corpus.reports:
        by_day[report.day].append(report)
    once = _Remembering(encoder)
    return [
        Window([r for each in window_days(day, edition.stories) for r in by_day.get(each, [])], day, once)
        for day in sorted(by_day)
    ]


class _Remembering:
    """Windows overlap, and a measure has no database to keep its vectors in."""

    def __init__(self, encoder: NamedEncoder) -> None:
        self.name, self._encoder = encoder.name, encoder
        self._vectors: dict[str, np.ndarray] = {}

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        new = sorted(set(texts) - self._vectors.keys())
        self._vectors.update(zip(new, self._encoder.encode(new), strict=True))
        return np.array([self._vectors[text] for text in texts])


def _report(place: str, row: _Article, edition: Edition) -> Report:
    try:
        article = build_article(
            edition, **row.model_dump(exclude=set(_Labels.model_fields), exclude_none=True)
        )
    except Refused as error:
        raise ContrasteError(f"{place} is refused: {error}.") from error
    return Report(
        id=row.id or article.id,
        outlet=article.outlet,
        title=article.title,
        text=article.text,
        published_at=article.published_at,
        day=article.day,
        language=article.language or edition.language,
        opinion=article.opinion,
    )


def _pattern(expression: str | None) -> re.Pattern[str] | None:
    try:
        return re.compile(expression) if expression else None
    except re.error as error:
        raise ContrasteError(f"{expression} is not a regular expression: {error}.") from error

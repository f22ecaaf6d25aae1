"""Labelled articles for the measures of grouping, read as `contraste import` would read them."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np

from news_assets.ingestion.records import Refused, build_article
from news_assets.stories.days import window_days
from news_assets.stories.links import Window
from news_resources.db.embeddings import NamedEncoder
from news_resources.db.stories import Report
from news_resources.editions.edition import Edition
from news_resources.errors import ContrasteError, first_line


@dataclass
class Corpus:
    """Articles under the ids that their labels use."""

    name: str
    reports: list[Report] = field(default_factory=list)
    events: dict[str, str] = field(default_factory=dict)
    sagas: dict[str, str] = field(default_factory=dict)


def read_rows(path: Path, *required: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each object of a JSON Lines file, with its place for error messages."""
    try:
        lines = path.read_text("utf-8-sig").split("\n")
    except (OSError, UnicodeError) as error:
        raise ContrasteError(f"{path} cannot be read: {first_line(error)}.") from error
    for number, line in enumerate(lines, 1):
        if line.strip():
            place = f"{path}:{number}"
            try:
                row = json.loads(line)
            except ValueError:
                row = None
            if not isinstance(row, dict):
                raise ContrasteError(f"{place} is not a JSON object.")
            if missing := [key for key in required if row.get(key) is None]:
                raise ContrasteError(f"{place} has no {missing[0]}.")
            yield place, row


def read_corpus(path: Path, edition: Edition, *, one_day: bool = False, skip: str | None = None) -> Corpus:
    """A folder with articles.jsonl and perhaps events.jsonl, or a file whose articles name an `event`."""
    corpus, labels = Corpus(path.resolve().stem), {}
    if path.is_dir() and (path / "events.jsonl").exists():
        labels = {str(row["id"]): row for _, row in read_rows(path / "events.jsonl", "id", "event")}
    skipped, seen = _pattern(skip), set()
    for place, row in read_rows(path / "articles.jsonl" if path.is_dir() else path, "url", "text"):
        report = _report(place, row | {"published_at": edition.first_day} if one_day else row, edition)
        if report.id in seen:
            raise ContrasteError(f"{place} repeats the id {report.id}.")
        seen.add(report.id)
        if not (skipped and skipped.search(report.outlet)):
            corpus.reports.append(report)
            if (label := labels.get(report.id, row)).get("event") is not None:
                corpus.events[report.id] = str(label["event"])
                corpus.sagas[report.id] = str(label.get("saga") or label["event"])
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


def _report(place: str, row: dict[str, Any], edition: Edition) -> Report:
    fields = ("url", "text", "outlet", "title", "section", "language")
    given: dict[str, Any] = {key: str(row[key]) for key in fields if row.get(key) is not None}
    try:
        article = build_article(edition, published_at=str(row.get("published_at")), **given)
    except Refused as error:
        raise ContrasteError(f"{place} is refused: {error}.") from error
    return Report(
        id=str(row.get("id", article.id)),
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

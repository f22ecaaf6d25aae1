"""How well bodies, titles and dates are extracted from saved pages, beside trafilatura."""

import gzip
import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from statistics import fmean

import trafilatura
from pydantic import BaseModel, ValidationError

from audit_graph.text.words import words
from news_resources.editions.edition import Edition
from news_resources.errors import ContrasteError, first_line
from news_resources.progress import track
from news_resources.urls import site_of
from news_resources.web.extract import NotAnArticle, extract

# The public sets were saved as UTF-8, whatever each page declares.
SAVED_AS = "text/html; charset=utf-8"


class Gold(BaseModel):
    id: str
    url: str
    text: str
    title: str | None = None
    published_at: datetime | None = None
    authors: list[str] | None = None

    @property
    def held_out(self) -> bool:
        """A quarter of all sites are kept out of fitting and tuning."""
        return hashlib.sha256(site_of(self.url).encode()).digest()[0] % 4 == 0


@dataclass(frozen=True)
class Answer:
    text: str = ""
    title: str = ""
    day: str = ""  # in the page's own offset
    authors: tuple[str, ...] = ()


Scores = dict[str, float | None]


def read_pages(folder: Path) -> list[tuple[Gold, bytes]]:
    try:
        with (folder / "gold.jsonl").open("rb") as lines:
            labels = [Gold.model_validate_json(line) for line in lines if line.strip()]
        return [
            (gold, gzip.decompress((folder / "pages" / f"{gold.id}.html.gz").read_bytes())) for gold in labels
        ]
    except (OSError, EOFError, ValidationError) as error:
        raise ContrasteError(
            f"{folder} must hold gold.jsonl (id, url, text) and pages/ID.html.gz: {first_line(error)}."
        ) from error


def by_contraste(page: bytes, url: str, edition: Edition) -> Answer:
    try:
        found = extract(page, url, edition, content_type=SAVED_AS)
    except NotAnArticle:
        return Answer()
    return Answer(found.text, found.title, _day(found.published_at), found.authors)


def by_trafilatura(page: bytes, url: str, edition: Edition, favor_precision: bool = False) -> Answer:
    found = trafilatura.bare_extraction(
        page, url, with_metadata=True, include_comments=False, favor_precision=favor_precision
    )
    if not isinstance(found, trafilatura.settings.Document):
        return Answer()
    authors = tuple(found.author.split("; ")) if found.author else ()
    return Answer(found.text or "", found.title or "", found.date or "", authors)


EXTRACTORS: dict[str, Callable[[bytes, str, Edition], Answer]] = {
    "contraste": by_contraste,
    "trafilatura": by_trafilatura,
    "trafilatura, favor_precision": lambda page, url, edition: by_trafilatura(page, url, edition, True),
}


def evaluate(folder: Path, edition: Edition) -> dict[str, dict[str, Scores]]:
    """Each extractor's scores on all the pages, and on those of held-out sites."""
    pages = read_pages(folder)
    report = {}
    for name, extractor in EXTRACTORS.items():
        pairs = [(gold, extractor(page, gold.url, edition)) for gold, page in track(pages, name)]
        report[name] = {"all": score(pairs), "held_out": score([pair for pair in pairs if pair[0].held_out])}
    return report


def score(pairs: list[tuple[Gold, Answer]]) -> Scores:
    """Precision and recall are means over pages, as in the Article Extraction Benchmark."""
    bodies = [(counted_shingles(gold.text), counted_shingles(answer.text)) for gold, answer in pairs]
    precision = _mean((true & found).total() / found.total() for true, found in bodies if found)
    recall = _mean((true & found).total() / true.total() for true, found in bodies if true)
    return {
        "pages": len(pairs),
        "f1": 2 * precision * recall / (precision + recall) if precision and recall else recall,
        "precision": precision,
        "recall": recall,
        "titles": _mean(words(gold.title) == words(answer.title) for gold, answer in pairs if gold.title),
        "days": _mean(_day(gold.published_at) == answer.day for gold, answer in pairs if gold.published_at),
        "authors": _mean(
            _names(gold.authors) == _names(answer.authors) for gold, answer in pairs if gold.authors
        ),
    }


def counted_shingles(text: str) -> Counter[tuple[str, ...]]:
    """Runs of four words, with their case and their repeats, as that benchmark counts them."""
    tokens = re.findall(r"\w+", text)
    return Counter(tuple(tokens[start : start + 4]) for start in range(max(1, len(tokens) - 3)) if tokens)


def _day(moment: datetime | None) -> str:
    return moment.date().isoformat() if moment else ""


def _names(authors: Iterable[str]) -> set[str]:
    return set(words(" ".join(authors)))


def _mean(values: Iterable[float]) -> float | None:
    return fmean(found) if (found := list(values)) else None

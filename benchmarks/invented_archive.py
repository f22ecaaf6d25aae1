"""Fills an empty database with a large invented archive, as runs of the pipeline would have left it.

    CONTRASTE_HOME=/tmp/large python -m benchmarks.invented_archive [--articles 100000]

A day has 600 articles from 11 outlets, and there is one published article for every ten. Words follow Zipf's
law. Vectors cluster by topic and story, with a spectrum like that of the default encoder on news.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cached_property
from itertools import islice, product

import numpy as np
from pgvector import Vector
from pgvector.psycopg import register_vector

from audit_graph.published import PublishedArticle
from audit_graph.text.language import language
from news_assets.stories.embedding import opening
from news_resources.db.connection import Db
from news_resources.db.search_index import index_day, index_vectors
from news_resources.digests import text_digest
from news_resources.editions.edition import Edition
from news_resources.newsroom import Newsroom
from news_resources.progress import track
from news_resources.urls import url_id

LAST_DAY = date(2026, 6, 30)
A_DAY, PUBLISHED_A_DAY, TOPICS, DIMENSIONS = 600, 60, 300, 384
SENTENCES, SENTENCE_WORDS = 12, 22
SYLLABLES = [consonant + vowel for consonant, vowel in product("bcdfglmnprstvz", "aeiou")]
OUTLETS = [f"Diario {first.title()}{second}" for first, second in zip(SYLLABLES[::6], SYLLABLES[7::6])]  # noqa: B905
VERDICTS = ("supported", "insufficient", "insufficient", "insufficient")


@dataclass
class Report:
    slug: str
    outlet: str
    title: str
    sentences: list[str]
    published_at: datetime
    vector: np.ndarray

    @property
    def url(self) -> str:
        return f"https://{self.outlet.split()[1].lower()}.example/{self.published_at:%Y/%m/%d}/{self.slug}"

    @cached_property
    def id(self) -> str:
        return url_id(self.url)

    @cached_property
    def text_hash(self) -> str:
        return text_digest(opening(self.title, " ".join(self.sentences)))

    def quote(self, sentence: int) -> dict[str, str]:
        return {"url": self.url, "quote": self.sentences[sentence]}


class Inventor:
    """The same words, people and topics every time."""

    def __init__(self, edition: Edition, seed: int = 0) -> None:
        self.edition, self.dice = edition, np.random.default_rng(seed)
        lengths = self.dice.integers(2, 5, 70_000)
        drawn = self.dice.integers(len(SYLLABLES), size=(len(lengths), 4)).tolist()
        spelt = ("".join(SYLLABLES[n] for n in row[:size]) for row, size in zip(drawn, lengths, strict=True))
        self.words = list(dict.fromkeys(spelt))  # the commonest first
        glue = sorted(sorted(language(edition.language).function_words), key=len)[:60]
        self._vocabulary = np.array(glue + self.words, dtype=object)
        self._zipf = np.cumsum(weights := 1 / np.arange(3, len(self._vocabulary) + 3)) / weights.sum()
        self.people = [
            f"{self.words[2000 + n % 300]} {self.words[3000 + n % 701]}".title() for n in range(5000)
        ]
        rank = np.arange(DIMENSIONS)
        spectrum = np.exp(-((rank / 250) ** 2)) / (rank + 4.5)
        self._spread = np.sqrt(0.77 * spectrum / spectrum.sum())
        self._axes = np.linalg.qr(self.dice.normal(size=(DIMENSIONS, DIMENSIONS)))[0]
        self._topics = self._noise(0.3, TOPICS) + 0.48 * np.eye(DIMENSIONS)[-1]

    def vectors(self, topic: int, count: int) -> np.ndarray:
        """Of the articles of one new story. One alone serves as a query."""
        rows = self._topics[topic] + self._noise(0.5, 1) + self._noise(0.2, count)
        rows = np.einsum("ij,jk", rows, self._axes)  # with @, threads would wait on each other
        return (rows / np.linalg.norm(rows, axis=1, keepdims=True)).astype(np.float32)

    def stories(self, day: date, articles: int) -> Iterator[list[Report]]:
        sizes = self.dice.integers(2, 7, articles * PUBLISHED_A_DAY // A_DAY).tolist()
        for number, size in enumerate(sizes + [1] * (articles - sum(sizes))):
            topic, person = (
                int(TOPICS * self.dice.random() ** 2),
                self.people[int(5000 * self.dice.random() ** 4)],
            )
            subject = 1000 + 40 * topic + self.dice.integers(40, size=6)
            start = datetime.combine(day, time(6), self.edition.time_zone) + timedelta(
                hours=16 * number / articles
            )
            outlets = self.dice.permutation(len(OUTLETS))
            yield [
                Report(
                    text_digest(f"{day} {number} {n}"),
                    OUTLETS[outlets[n]],
                    *self._text(person, subject),
                    start + timedelta(minutes=n),
                    vector,
                )
                for n, vector in enumerate(self.vectors(topic, size))
            ]

    def _text(self, person: str, subject: np.ndarray) -> tuple[str, list[str]]:
        drawn = self._zipf.searchsorted(self.dice.random((SENTENCES + 1, SENTENCE_WORDS)))
        drawn[:, 3:6] = subject[self.dice.integers(len(subject), size=(SENTENCES + 1, 3))]
        title, lead, *rest = self._vocabulary[drawn].tolist()
        sentences = [f"{person} {' '.join(lead)}.", *(f"{' '.join(words).capitalize()}." for words in rest)]
        return f"{person} {' '.join(title[:9])}", sentences

    def _noise(self, share: float, rows: int) -> np.ndarray:
        return self.dice.normal(size=(rows, DIMENSIONS)) * self._spread * share**0.5


def fill(room: Newsroom, articles: int, a_day: int = A_DAY) -> None:
    db, inventor = room.db, Inventor(room.edition)
    if db.execute("SELECT FROM articles LIMIT 1").rowcount:
        raise SystemExit("This database has articles: set CONTRASTE_HOME to a new folder.")
    register_vector(db)
    # The index of vectors is built many times faster if it fits in memory.
    db.execute(f"SET maintenance_work_mem = '{1024 + articles // 600}MB'; SET synchronous_commit = off")
    _copy(db, "outlet_spellings", (("".join(name.lower().split()), name) for name in OUTLETS))
    word_indexes = _drop_word_indexes(db)  # building them once is much quicker than adding to them
    sizes = {LAST_DAY - timedelta(n // a_day): min(a_day, articles - n) for n in range(0, articles, a_day)}
    for day in track(sorted(sizes), "Inventing days"):
        stories = list(inventor.stories(day, sizes[day]))
        save_articles(db, day, stories)
        index_day(db, day)
        save_vectors(db, room.edition.stories.encoder, stories)
        _publish(db, room.edition, day, [story for story in stories[:PUBLISHED_A_DAY] if len(story) > 1])
    for definition in word_indexes:
        db.execute(definition)
    index_vectors(db, LAST_DAY)
    db.execute("VACUUM ANALYZE")


def _drop_word_indexes(db: Db) -> list[str]:
    rows = db.execute(
        "SELECT indexname, indexdef FROM pg_indexes"
        " WHERE tablename IN ('article_words', 'published_articles') AND indexdef LIKE '% USING gin %'"
    ).fetchall()
    db.execute(f"DROP INDEX {', '.join(row['indexname'] for row in rows)}")
    return [row["indexdef"] for row in rows]


def _copy(db: Db, table: str, rows: Iterable[Sequence[object]]) -> None:
    with db.cursor().copy(f"COPY {table} FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)


def save_articles(db: Db, day: date, stories: list[list[Report]]) -> None:
    members = [(report, story[0].id) for story in stories for report in story]
    _copy(
        db,
        "articles (id, url, outlet, title, text, version, published_at, day)",
        (
            (r.id, r.url, r.outlet, r.title, " ".join(r.sentences), r.id, r.published_at, day)
            for r, _ in members
        ),
    )
    links = ((r.id, day, None if r.id == root else root, False) for r, root in members)
    _copy(db, "story_links (article_id, day, parent_id, reprint)", links)
    _copy(db, "story_members (article_id, story_id, voice)", ((r.id, root, r.id) for r, root in members))


def save_vectors(db: Db, model: str, stories: list[list[Report]]) -> None:
    reports = [report for story in stories for report in story]
    with db.cursor().copy("COPY embeddings (model, text_hash, vector) FROM STDIN (FORMAT binary)") as copy:
        copy.set_types(["text", "text", "vector"])
        for report in reports:
            copy.write_row((model, report.text_hash, Vector(report.vector)))
    _copy(
        db,
        "article_embeddings (article_id, version, model, text_hash)",
        ((r.id, r.id, model, r.text_hash) for r in reports),
    )
    db.execute(
        "INSERT INTO article_vectors SELECT article_id, model, text_hash, vector"
        " FROM article_embeddings JOIN embeddings USING (model, text_hash) WHERE article_id = ANY(%s)",
        [[report.id for report in reports]],
    )


def _publish(db: Db, edition: Edition, day: date, stories: list[list[Report]]) -> None:
    rows: dict[str, list[Sequence[object]]] = defaultdict(list)
    for number, story in enumerate(stories):
        article, person = _article(edition, day, story, number), " ".join(story[0].title.split()[:2])
        rows["published_articles (id, day, voices, outlets, article)"].append(
            (article.id, day, len(story), len(story), article.model_dump_json())
        )
        first = article.model_dump(mode="json", include={"revision", "day", "title", "body"})
        revision = first | {"at": story[-1].published_at.isoformat(), "withheld": 0, "notice": None}
        rows["revisions (story_id, revision, content)"].append((article.id, 1, json.dumps(revision)))
        for n, report in enumerate(story):
            stances = json.dumps([{"subject": person, "attacks": (number + n) % 7 == 0, "defends": False}])
            counts = 1, 0, SENTENCES, n % 2, 6, 4, n
            rows[
                "outlet_scores (story_id, outlet, day, category, voices, articles, reprinted, sentences,"
                " loaded, claims, corroborated, omitted, stances)"
            ].append((article.id, report.outlet, day, article.category, len(story), *counts, stances))
    rows["finished_days (day, failed_stories)"].append((day, 0))
    for table, its_rows in rows.items():
        _copy(db, table, its_rows)


def _article(edition: Edition, day: date, story: list[Report], number: int) -> PublishedArticle:
    def said(sentence: int) -> dict[str, object]:
        citations = [report.quote(sentence) for report in islice(story, 1 + sentence % 2)]
        return {"text": story[0].sentences[sentence], "citations": citations}

    def claim(sentence: int) -> dict[str, object]:
        verdict = "contradicted" if (number, sentence) == (0, 0) else VERDICTS[(number + sentence) % 4]
        stance = {"supported": "supports", "contradicted": "contradicts"}.get(verdict)
        proof = {
            "url": f"https://office.example/{day}/{number}",
            "source": "Oficina",
            "day": day,
            "stance": stance,
        }
        return said(sentence) | {
            "verdict": verdict,
            "contested": False,
            "ruling": "absolutely_false" if verdict == "contradicted" else "narrative_to_keep",
            "confirmed": False,
            "confidence": 0.9 if stance else 0,
            "voices": 1 + sentence % 2,
            "evidence": [proof | {"quote": story[1].sentences[-1]}] if stance else [],
        }

    categories, places = list(edition.categories) or [None], edition.places or (None,)
    return PublishedArticle.model_validate(
        {
            "id": story[0].id,
            "revision": 1,
            "day": day,
            "title": story[0].title,
            "title_citations": [{"url": story[0].url, "quote": story[0].title}],
            "language": edition.language,
            "category": categories[number % len(categories)],
            "place": places[number % len(places)],
            "confidence": 0.7,
            "engine": "local",
            "voices": len(story),
            "sources": [{"url": r.url, "outlet": r.outlet, "title": r.title, "voice": r.id} for r in story],
            "body": [said(sentence) | {"part": "report"} for sentence in range(8)],
            "claims": [claim(sentence) for sentence in range(10)],
            "conflicts": [{"sides": [report.quote(10) for report in story[:2]]}] * (number % 5 == 0),
            "framing": [{"url": story[1].url, "quote": story[1].title.split()[5], "kind": "loaded"}],
        }
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--articles", type=int, default=100_000)
    arguments = parser.parse_args()
    with Newsroom() as newsroom:
        fill(newsroom, arguments.articles)

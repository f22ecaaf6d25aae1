"""The trusted documents as a place to search for evidence, by words and by meaning together."""

import threading
from collections.abc import Sequence
from datetime import date
from functools import lru_cache, partial

import numpy as np

from audit_graph.records import Passage
from audit_graph.text.comparison import is_related
from audit_graph.text.language import language
from news_resources.db import library_index as stored
from news_resources.db.connection import Db
from news_resources.db.embeddings import NamedEncoder
from news_resources.db.library_changes import Changes
from news_resources.editions.edition import Edition
from news_resources.passages import CANDIDATES, Passages, best_of

RESULTS = 5
WORDS_WEIGHT = 0.25  # what the best match by words adds to a passage's cosine
QUERIES_KEPT = 256

Ranking = dict[Passage, float]  # the best first


class Library:
    def __init__(self, db: Db, edition: Edition, encoder: NamedEncoder) -> None:
        """The encoder must store its vectors in this database."""
        self.db, self.edition, self.encoder = db, edition, encoder
        self.language = language(edition.language)
        self._steps: stored.Steps = {}
        self._first_day: date | None = None
        self._opened: tuple[Passages, stored.Steps] | None = None
        self._opening = threading.Lock()
        self._changes = lru_cache(1)(partial(Changes, db, self.language))
        self._found = lru_cache(QUERIES_KEPT)(self._find)  # an audit's digest asks its queries again
        self._trust_in = lru_cache(QUERIES_KEPT * CANDIDATES)(edition.trust_in)

    def index(self) -> None:
        """Let searches see new and edited documents. Their vectors wait for the first search."""
        if (steps := stored.update_index(self.db, self.language)) != self._steps:
            self._steps, self._first_day, self._opened = steps, stored.first_day(self.db), None
            self._changes.cache_clear()
            self._found.cache_clear()

    def covers(self, day: date) -> bool:
        """As of the last `index`, so that the answer cannot change between an audit and its digest."""
        return self._first_day is not None and self._first_day <= day

    def version(self, until: date) -> int:
        """It rises when `index` finds that a document up to this day has come, gone or changed."""
        return max((step for day, step in self._steps.items() if day <= until), default=0)

    def search(self, query: str, until: date) -> list[Passage]:
        words, near = self.by_words(query, until), self._near(query, until)
        exact = self._cosines(query, met := [*near, *words])
        cosines = dict(zip(met, exact.tolist(), strict=True))
        found = list(dict.fromkeys([*words, *(near[at] for at in best_of(exact[: len(near)]))]))
        best = max(words.values(), default=1)
        # A passage that the words left out scores somewhere below their last.
        unranked = min(words.values()) / 2 if len(words) == CANDIDATES else 0
        found.sort(key=lambda p: cosines[p] + WORDS_WEIGHT * words.get(p, unranked) / best, reverse=True)
        return found[:RESULTS]

    def by_words(self, query: str, until: date) -> Ranking:
        """It needs no model."""
        return self._found(query, until)

    def by_meaning(self, query: str, until: date) -> Ranking:
        near = self._near(query, until)
        return {near[at]: cosine for at, cosine in best_of(self._cosines(query, near)).items()}

    def bearing_on(self, query: str, until: date) -> list[Passage]:
        """The passages that the query's words find, less those that are about something else."""
        return [one for one in self.by_words(query, until) if is_related(query, one.text, self.language)]

    def may_have_news(self, queries: Sequence[str], until: date, since: int) -> bool:
        """False if no passage that bears on these queries has come or gone since that version."""
        if not (days := tuple(day for day, step in self._steps.items() if step > since and day <= until)):
            return False
        changes = self._changes(days, since)
        return any(changes.may_alter(query, partial(self._match, until=until)) for query in queries)

    def _find(self, query: str, until: date) -> Ranking:
        scores = self._match(query, until)
        return dict(zip(self._read(list(scores)), scores.values(), strict=True))

    def _near(self, query: str, until: date) -> list[Passage]:
        return self._read(self._passages(with_vectors=True).near(self.encoder.encode([query])[0], until))

    def _match(self, query: str, until: date) -> dict[int, float]:
        return self._passages().by_words(stored.terms_of(self.db, query, self.language), until)

    def _cosines(self, query: str, passages: Sequence[Passage]) -> np.ndarray:
        """In double precision, so that their order does not hang on how a processor rounds."""
        vectors = self.encoder.encode([query, *(passage.text for passage in passages)])
        return np.asarray((vectors[1:] * vectors[0].astype(float)).sum(axis=1))

    def _read(self, ids: Sequence[int]) -> list[Passage]:
        return [
            Passage(trust=self._trust_in(row["url"]), **row) for row in stored.read_passages(self.db, ids)
        ]

    def _passages(self, with_vectors: bool = False) -> Passages:
        with self._opening:
            passages, steps = self._opened = self._opened or stored.open_passages(self.db)
            if with_vectors and passages.lacks_vectors:
                passages.take_vectors(stored.packed_vectors(self.db, self.encoder, passages, steps))
            return passages

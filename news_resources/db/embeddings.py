"""Vectors in pgvector, keyed by model and text, so that no text is embedded twice."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import islice
from typing import Protocol

import numpy as np
from pgvector.psycopg import register_vector
from psycopg.rows import DictRow

from news_resources.db.connection import Db
from news_resources.digests import text_digest

# Texts embedded between two commits: all that an interrupted run loses.
CHUNK = 256


class NamedEncoder(Protocol):
    name: str

    def encode(self, texts: Sequence[str]) -> np.ndarray: ...


class StoredEncoder:
    """An encoder that asks its model only about texts that it has not stored."""

    def __init__(self, db: Db, encoder: NamedEncoder) -> None:
        self.name = encoder.name
        self._db = db
        self._encoder = encoder
        register_vector(db)

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """One unit row per text."""
        if not texts:
            return np.empty((0, 0), np.float32)
        hashes = [text_digest(text) for text in texts]
        vectors = self._stored(hashes)
        missing = iter(
            {key: text for key, text in zip(hashes, texts, strict=True) if key not in vectors}.items()
        )
        while chunk := dict(islice(missing, CHUNK)):
            self._store(chunk)
            # Read back, so that two processes that met on a text go on with the same vector.
            vectors |= self._stored(chunk)
        return np.stack([vectors[key] for key in hashes])

    def _stored(self, hashes: Iterable[str]) -> dict[str, np.ndarray]:
        rows = self._db.execute(
            "SELECT text_hash, vector FROM embeddings WHERE model = %s AND text_hash = ANY(%b)",
            [self.name, list(hashes)],
            binary=True,
        )
        return {row["text_hash"]: row["vector"].to_numpy() for row in rows}

    def _store(self, texts: dict[str, str]) -> None:
        self._db.execute(
            "INSERT INTO embeddings SELECT %s, * FROM unnest(%b::text[], %b::vector[])"
            " ORDER BY 2 ON CONFLICT DO NOTHING",  # one order for all writers: no deadlock
            [self.name, list(texts), list(self._encoder.encode(list(texts.values())))],
        )


def unembedded_articles(db: Db, day: date, model: str) -> list[DictRow]:
    """The day's articles whose current version has no vector from this model."""
    return db.execute(
        """
        SELECT id, version, title, text FROM articles
        WHERE day = %s AND NOT EXISTS (
            SELECT FROM article_embeddings known
            WHERE article_id = id AND known.version = articles.version AND model = %s
        )
        ORDER BY id
        """,
        [day, model],
    ).fetchall()


def mark_embedded(db: Db, model: str, articles: Sequence[DictRow], texts: Sequence[str]) -> None:
    """Point each article at the stored vector of the text that stands for it."""
    db.execute(
        """
        INSERT INTO article_embeddings (model, article_id, version, text_hash)
        SELECT %s, * FROM unnest(%s::text[], %s::text[], %s::text[])
        ON CONFLICT (article_id) DO UPDATE
        SET (model, version, text_hash) = (excluded.model, excluded.version, excluded.text_hash)
        """,
        [
            model,
            [article["id"] for article in articles],
            [article["version"] for article in articles],
            [text_digest(text) for text in texts],
        ],
    )


def count_embedded(db: Db, day: date) -> int:
    query = "SELECT count(*) FROM article_embeddings JOIN articles ON id = article_id WHERE day = %s"
    return int(db.execute(query, [day]).fetchall()[0]["count"])

"""Cuts the trusted documents into passages, and keeps each day's packed, ready to be searched.

Each change to a day is a numbered step. The passages of an edited document stay, no longer current, so that
a search in progress keeps its texts and an audit can tell what has come and gone since it was made.
"""

from collections.abc import Iterator, Sequence
from datetime import date

import numpy as np
from psycopg.rows import DictRow

from audit_graph.text.language import Language
from audit_graph.text.sentences import split_passages
from audit_graph.text.words import fold
from news_resources.db.connection import Db, locked
from news_resources.db.embeddings import CHUNK, NamedEncoder
from news_resources.digests import text_digest
from news_resources.passages import PackedDay, Passages, pack_vectors
from news_resources.progress import track

Steps = dict[date, int]  # each day's last, in the order of the days


def update_index(db: Db, language: Language) -> Steps:
    """Take in the documents that are new, edited or dated anew, or were cut in another language."""
    with locked(db, "library"):
        changed = db.execute(
            """
            SELECT day, now.print FROM day_prints now LEFT JOIN library_days packed USING (day)
            WHERE subject = 'trusted_documents'
                AND (now.print, %s::text) IS DISTINCT FROM (packed.print, language)
            ORDER BY day
            """,
            [language.code],
        ).fetchall()
        steps = {row["day"]: row["step"] for row in db.execute("SELECT day, step FROM library_days")}
        for step, row in enumerate(changed, start=max(steps.values(), default=0) + 1):
            with db.transaction():
                _cut(db, row["day"], step, language)
                _pack(db, row["day"], step, row["print"], language)
            steps[row["day"]] = step
    return dict(sorted(steps.items()))


def _cut(db: Db, day: date, step: int, language: Language) -> None:
    db.execute(
        """
        UPDATE passages SET (is_current, step) = (false, %s) WHERE day = %s AND is_current AND NOT EXISTS (
            SELECT FROM trusted_documents now JOIN library_days USING (day)
            WHERE (now.id, now.version, now.day, language) = (document_id, passages.version, passages.day, %s)
        )
        """,
        [step, day, language.code],
    )
    with db.cursor("uncut") as documents:
        documents.execute(
            """
            SELECT id, version, text FROM trusted_documents now WHERE day = %(day)s AND NOT EXISTS (
                SELECT FROM passages WHERE day = %(day)s AND is_current AND document_id = now.id
            )
            """,
            {"day": day},
        )
        for document in documents:
            parts = split_passages(document.pop("text"), language)
            texts = {"parts": parts, "hashes": [*map(text_digest, parts)], "folded": [*map(fold, parts)]}
            db.execute(
                """
                INSERT INTO passages (document_id, version, day, step, position, text, text_hash, terms)
                SELECT %(id)s, %(version)s, %(day)s, %(step)s, position, text, hash,
                       tsvector_to_array(to_tsvector(%(config)s::regconfig, folded))
                FROM unnest(%(parts)b::text[], %(hashes)b::text[], %(folded)b::text[])
                    WITH ORDINALITY AS part (text, hash, folded, position)
                """,
                document | texts | {"day": day, "step": step, "config": language.search_config},
            )


def _pack(db: Db, day: date, step: int, print: int, language: Language) -> None:
    passages = db.execute(
        "SELECT id, terms FROM passages WHERE day = %s AND is_current ORDER BY document_id, position",
        [day],
        binary=True,
    ).fetchall()
    numbers = _number(db, sorted({term for row in passages for term in row["terms"]}))
    packed = PackedDay.of(day, {row["id"]: [numbers[term] for term in row["terms"]] for row in passages})
    db.execute("DELETE FROM library_days WHERE day = %s", [day])
    db.execute(
        "INSERT INTO library_days (day, ids, sizes, terms, print, language, step)"
        " VALUES (%s, %s, %s, %s, %s, %s, %s)",
        [*packed, print, language.code, step],
    )


def _number(db: Db, terms: list[str]) -> dict[str, int]:
    query = "SELECT term, number FROM library_terms WHERE term = ANY(%b::text[])"
    numbers = {row["term"]: row["number"] for row in db.execute(query, [terms], prepare=False)}
    query = "INSERT INTO library_terms (term) SELECT unnest(%b::text[]) RETURNING term, number"
    new = db.execute(query, [[term for term in terms if term not in numbers]])
    return numbers | {row["term"]: row["number"] for row in new}


def first_day(db: Db) -> date | None:
    day: date | None = db.execute("SELECT min(day) FROM library_days WHERE print <> 0").fetchall()[0]["min"]
    return day


def terms_of(db: Db, query: str, language: Language) -> list[int]:
    rows = db.execute(
        """
        SELECT number FROM library_terms
        WHERE term = ANY(tsvector_to_array(to_tsvector(%s::regconfig, %s))) ORDER BY term
        """,
        [language.search_config, fold(query)],
    )
    return [row["number"] for row in rows]


def open_passages(db: Db) -> tuple[Passages, Steps]:
    query = "SELECT step, day, ids, sizes, terms FROM library_days ORDER BY day"
    rows = list(db.cursor().stream(query, binary=True))
    steps = {row["day"]: row.pop("step") for row in rows}
    return Passages([PackedDay(**row) for row in rows]), steps


def read_passages(db: Db, ids: Sequence[int]) -> list[DictRow]:
    """The `url`, `source`, `day` and `text` of each, in the order given."""
    return db.execute(
        """
        SELECT url, outlet AS source, passages.day, passages.text
        FROM unnest(%b::integer[]) WITH ORDINALITY AS asked (id, place) JOIN passages USING (id)
        JOIN trusted_documents ON trusted_documents.id = document_id ORDER BY place
        """,
        [ids],
        binary=True,
    ).fetchall()


def packed_vectors(db: Db, encoder: NamedEncoder, passages: Passages, steps: Steps) -> Iterator[bytes]:
    """Those of each day as it was at its step. The first to ask for a day's makes them, and leaves them."""
    rows = db.execute("SELECT step FROM library_days WHERE model = %s", [encoder.name])
    made, ids = {row["step"] for row in rows}, passages.ids_by_day()
    _embed(db, encoder, [id for day, step in steps.items() if step not in made for id in ids[day].tolist()])
    for day, step in steps.items():
        query = "SELECT vectors FROM library_days WHERE day = %s AND step = %s AND model = %s"
        if row := db.execute(query, [day, step, encoder.name], binary=True).fetchone():
            yield row["vectors"]
        else:
            vectors = b"".join(
                pack_vectors(_encode(db, encoder, some)) for some in _chunks(ids[day].tolist())
            )
            query = "UPDATE library_days SET (model, vectors) = (%s, %s) WHERE day = %s AND step = %s"
            db.execute(query, [encoder.name, vectors, day, step])
            yield vectors


def _embed(db: Db, encoder: NamedEncoder, ids: list[int]) -> None:
    """All days together: like lengths then go together, and fill batches."""
    rows = db.execute(
        """
        SELECT id FROM unnest(%b::integer[]) AS id JOIN passages USING (id) WHERE NOT EXISTS (
            SELECT FROM embeddings WHERE model = %s AND text_hash = passages.text_hash
        ) ORDER BY length(text)
        """,
        [ids, encoder.name],
        prepare=False,
    )
    for some in track(_chunks([row["id"] for row in rows]), "Embedding the trusted documents"):
        _encode(db, encoder, some)


def _encode(db: Db, encoder: NamedEncoder, ids: list[int]) -> np.ndarray:
    return encoder.encode([row["text"] for row in read_passages(db, ids)])


def _chunks(ids: list[int]) -> list[list[int]]:
    return [ids[start : start + CHUNK] for start in range(0, len(ids), CHUNK)]

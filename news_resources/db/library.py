"""The trusted documents as a place to search for evidence."""

from datetime import date

from audit_graph.records import Passage
from audit_graph.text.language import language
from audit_graph.text.sentences import split_sentences
from audit_graph.text.words import fold, words
from news_resources.db.connection import Db, locked
from news_resources.editions.edition import Edition

RESULTS = 5
# Longer than this, it is a table or a list that lost its layout, and no evidence to quote.
LONGEST_PASSAGE = 1000
DOCUMENTS_AT_ONCE = 200


class Library:
    def __init__(self, db: Db, edition: Edition) -> None:
        self.db, self.edition, self.language = db, edition, language(edition.language)

    def covers(self, day: date) -> bool:
        return bool(
            self.db.execute("SELECT 1 FROM trusted_documents WHERE day <= %s LIMIT 1", [day]).fetchone()
        )

    def search(self, query: str, until: date) -> list[Passage]:
        rows = self.db.execute(
            """
            SELECT url, outlet, day, passages.text
            FROM passages JOIN trusted_documents ON id = document_id, to_tsquery(%s::regconfig, %s) AS query
            WHERE words @@ query AND day <= %s
            ORDER BY ts_rank(words, query) DESC, id, position LIMIT %s
            """,
            [self.language.search_config, " | ".join(words(query.replace("_", " "))), until, RESULTS],
        )
        return [
            Passage(r["url"], r["outlet"], r["day"], self.edition.trust_in(r["url"]), r["text"]) for r in rows
        ]

    def index(self) -> None:
        """Cut new and edited documents into passages."""
        with locked(self.db, "library"):
            while documents := self.db.execute(
                """
                SELECT id, version, text
                FROM trusted_documents LEFT JOIN indexed_documents USING (id, version)
                WHERE indexed_documents.id IS NULL LIMIT %s
                """,
                [DOCUMENTS_AT_ONCE],
            ).fetchall():
                with self.db.transaction():
                    for document in documents:
                        self._index(document["id"], document["version"], document["text"])

    def _index(self, id: str, version: str, text: str) -> None:
        passages = [part for part in split_sentences(text, self.language) if len(part) <= LONGEST_PASSAGE]
        self.db.execute("DELETE FROM indexed_documents WHERE id = %s", [id])
        self.db.execute("INSERT INTO indexed_documents VALUES (%s, %s)", [id, version])
        self.db.execute(
            """
            INSERT INTO passages SELECT %s, position, text, to_tsvector(%s::regconfig, folded)
            FROM unnest(%s::text[], %s::text[]) WITH ORDINALITY AS passage (text, folded, position)
            """,
            [id, self.language.search_config, passages, [fold(part) for part in passages]],
        )

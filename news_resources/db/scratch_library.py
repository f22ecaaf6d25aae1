"""Stand-ins for tables, for measures. Only one connection sees them, and only for a while."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import date

from news_resources.db.connection import Db


@contextmanager
def _hidden(db: Db, *tables: str) -> Iterator[None]:
    """Empty temporary tables hide the real ones."""
    for table in tables:
        db.execute(f"CREATE TEMPORARY TABLE {table} (LIKE {table} INCLUDING ALL)")
    db.execute("DISCARD PLANS")  # or a prepared statement would go on reading the real table
    try:
        yield
    finally:
        db.execute(f"DROP TABLE {', '.join(f'pg_temp.{table}' for table in tables)}")


@contextmanager
def scratch_library(db: Db, texts: Sequence[str]) -> Iterator[None]:
    """Each text's address is its place in the list."""
    with _hidden(db, "trusted_documents", "day_prints", "passages", "library_terms", "library_days"):
        db.execute("INSERT INTO day_prints VALUES ('trusted_documents', %s, 1)", [date.min])
        db.execute(
            """
            INSERT INTO trusted_documents (id, url, outlet, text, version, published_at, day)
            SELECT place - 1, place - 1, '', text, '', now(), %s
            FROM unnest(%s::text[]) WITH ORDINALITY AS given (text, place)
            """,
            [date.min, list(texts)],
        )
        yield


def scratch_replies(db: Db) -> AbstractContextManager[None]:
    """Language models are asked again, whatever they said before."""
    return _hidden(db, "llm_replies")

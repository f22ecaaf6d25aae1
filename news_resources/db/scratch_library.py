"""A library of given texts, for measuring search. Only one connection sees it, and only for a while."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date

from news_resources.db.connection import Db

TABLES = ("trusted_documents", "indexed_documents", "passages")


@contextmanager
def scratch_library(db: Db, texts: Sequence[str]) -> Iterator[None]:
    """Temporary tables hide the real ones. Each text's address is its place in the list."""
    for table in TABLES:
        db.execute(f"CREATE TEMPORARY TABLE {table} (LIKE {table} INCLUDING ALL)")
    try:
        db.execute(
            """
            INSERT INTO trusted_documents (id, url, outlet, text, version, published_at, day)
            SELECT place - 1, place - 1, '', text, '', now(), %s
            FROM unnest(%s::text[]) WITH ORDINALITY AS given (text, place)
            """,
            [date.min, list(texts)],
        )
        yield
    finally:
        db.execute(f"DROP TABLE {', '.join(f'pg_temp.{table}' for table in TABLES)}")

"""Connections, and the locks that live and die with them."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row

from news_resources.errors import ContrasteError, first_line

Db = psycopg.Connection[DictRow]

# Dagster's tables share the database, so ours have a schema of their own. It is not "contraste": a role of
# that name would have it on its search path, and Dagster would take our version table for its own.
SCHEMA = "contraste_data"


def connect(url: str) -> Db:
    """A connection on which each statement commits, unless it is inside `db.transaction()`."""
    try:
        if not url.startswith("postgresql://"):  # Dagster reads no other form
            raise psycopg.ProgrammingError
        options = {"connect_timeout": 10, **conninfo_to_dict(url)}
    except psycopg.ProgrammingError:
        # The parser's message quotes the URL, password and all.
        raise ContrasteError("DATABASE_URL must look like postgresql://user:password@host/name.") from None
    try:
        db = psycopg.connect(psycopg.conninfo.make_conninfo("", **options), row_factory=dict_row)
    except psycopg.Error as error:
        raise ContrasteError(
            f"The database cannot be reached ({first_line(error)}): check DATABASE_URL."
        ) from None
    configure(db)
    return db


def configure(db: Db) -> None:
    db.autocommit = True
    db.execute(
        "SELECT set_config('search_path', %s || ', ' || current_setting('search_path'), false),"
        " set_config('TimeZone', 'UTC', false)",
        [SCHEMA],
    )


@contextmanager
def locked(db: Db, *name: object) -> Iterator[None]:
    """Wait until no other process holds the lock of this name, and hold it."""
    key = [" ".join(map(str, (SCHEMA, *name)))]
    db.execute("SELECT pg_advisory_lock(hashtextextended(%s, 0))", key)
    try:
        yield
    finally:
        if not db.broken:
            db.execute("SELECT pg_advisory_unlock(hashtextextended(%s, 0))", key)

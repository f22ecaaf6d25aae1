"""Connections, and the locks that live and die with them."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus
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
        " set_config('TimeZone', 'UTC', false),"
        # With a disk's costs the planner reads a whole table to join one day's rows, and compiles the query.
        " set_config('random_page_cost', '1.1', false), set_config('jit', 'off', false),"
        # A machine that vanishes closes nothing. These end its session, and its locks, in about a minute.
        " set_config('tcp_keepalives_idle', '30', false), set_config('tcp_keepalives_interval', '10', false),"
        " set_config('tcp_keepalives_count', '3', false)",
        [SCHEMA],
    )


@contextmanager
def locked(db: Db, *name: object) -> Iterator[None]:
    """Wait until no other process holds the lock of this name, and hold it."""
    _call(db, "pg_advisory_lock", name)
    try:
        yield
    finally:
        unlock(db, *name)


def try_lock(db: Db, *name: object) -> bool:
    """Take the lock of this name, unless another process holds it."""
    return bool(_call(db, "pg_try_advisory_lock", name))


def unlock(db: Db, *name: object) -> None:
    # Ctrl-C can leave a query unanswered. The lock then ends with the connection.
    if db.info.transaction_status in (TransactionStatus.IDLE, TransactionStatus.INTRANS):
        _call(db, "pg_advisory_unlock", name)


def is_locked_elsewhere(db: Db, *name: object) -> bool:
    if is_free := try_lock(db, *name):
        unlock(db, *name)
    return not is_free


def _call(db: Db, function: str, name: tuple[object, ...]) -> object:
    key = " ".join(map(str, (SCHEMA, *name)))
    return db.execute(f"SELECT {function}(hashtextextended(%s, 0)) AS answer", [key]).fetchall()[0]["answer"]


def is_ours_alone(db: Db, since: datetime) -> bool:
    """Whether the server was started after this moment, and has no other client."""
    query = """
        SELECT FROM (SELECT) AS one WHERE pg_postmaster_start_time() >= %s AND NOT EXISTS (
            SELECT FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()
        )
    """
    return bool(db.execute(query, [since]).rowcount)

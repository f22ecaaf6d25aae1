"""Brings a database up to date, and keeps it to one edition."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg
from psycopg.rows import dict_row, tuple_row

from news_resources.db.connection import SCHEMA, Db, connect, locked
from news_resources.editions.edition import Edition
from news_resources.errors import ContrasteError, first_line

MIGRATIONS = Path(__file__).parent / "migrations"
OLDEST_POSTGRES = 16
SCHEMA_LOCK = "migrate"


def open_database(url: str, edition: Edition) -> Db:
    db = connect(url)
    with ExitStack() as on_failure:
        on_failure.callback(db.close)
        try:
            migrate(db, url)
            claim(db, edition)
        except psycopg.errors.InsufficientPrivilege as error:
            raise ContrasteError(f"The user in DATABASE_URL lacks a right: {first_line(error)}.") from error
        on_failure.pop_all()
    return db


def require_room_for_dagster(db: Db) -> None:
    """Dagster makes its tables in the default schema, and reads any Alembic version there as its own."""
    row = db.execute(
        """
        SELECT to_regclass(quote_ident(name) || '.runs') IS NOT NULL AS has_its_tables,
               to_regclass(quote_ident(name) || '.alembic_version') IS NOT NULL AS has_a_version,
               has_schema_privilege(name, 'CREATE') AS may_create
        FROM (SELECT (current_schemas(false))[2] AS name) AS default_schema
        """
    ).fetchall()[0]
    if not row["has_its_tables"] and (row["has_a_version"] or not row["may_create"]):
        raise ContrasteError(
            "Dagster cannot make its tables at DATABASE_URL: "
            "give a database that this user owns and no other application uses."
        )


def migrate(db: Db, url: str) -> None:
    if format_of(db) == known_formats()[-1]:
        return  # the usual case, which need not wait for Alembic to load
    with changing_schema(url) as (_, upgrade):
        upgrade("head")


def known_formats() -> list[str]:
    """The revisions of this release's migrations, oldest first."""
    return sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def refuse_newer(what: str, format: str) -> None:
    if format not in known_formats():
        raise ContrasteError(
            f"{what} is from a newer Contraste (format {format}; this one reads up to "
            f"{known_formats()[-1]}): upgrade Contraste to open it."
        )


def format_of(db: Db) -> str | None:
    """The database's revision, if Contraste has set it up. One from a newer release is refused."""
    versions = f"{SCHEMA}.alembic_version"
    if db.execute("SELECT WHERE to_regclass(%s) IS NOT NULL", [versions]).rowcount:
        for row in db.execute(f"SELECT version_num FROM {versions}"):
            refuse_newer("This database", row["version_num"])
            return str(row["version_num"])
    return None


@contextmanager
def changing_schema(url: str) -> Iterator[tuple[Db, Callable[[str], None]]]:
    """A connection, and a function that migrates it up to a revision. All of it commits, or none."""
    from alembic import command
    from alembic.config import Config
    from sqlalchemy import create_engine
    from sqlalchemy.exc import DBAPIError

    def upgrade(revision: str) -> None:
        _make_schema(db)
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        try:
            with _rows_as_tuples(db):
                command.upgrade(config, revision)
        except DBAPIError as error:
            raise ContrasteError(
                f"The database is left as it was, as migrating failed: {first_line(error.orig or error)}."
            ) from error

    with connect(url) as db:
        if db.info.parameter_status("server_encoding") != "UTF8":
            raise ContrasteError("The database at DATABASE_URL is not in UTF-8: create one that is.")
        if (version := db.info.server_version // 10_000) < OLDEST_POSTGRES:
            raise ContrasteError(
                f"DATABASE_URL names Postgres {version}: Contraste needs {OLDEST_POSTGRES} or later."
            )
        db.execute("SET statement_timeout = 0")
        with locked(db, SCHEMA_LOCK):
            with _rows_as_tuples(db):
                connection = create_engine("postgresql+psycopg://", creator=lambda: db).connect()
            with connection, connection.begin(), db.transaction():
                format_of(db)  # a newer release may have had the lock before us
                yield db, upgrade


@contextmanager
def _rows_as_tuples(db: Db) -> Iterator[None]:
    """As SQLAlchemy expects them."""
    db.row_factory = tuple_row  # type: ignore[assignment]
    try:
        yield
    finally:
        db.row_factory = dict_row


def _make_schema(db: Db) -> None:
    try:
        db.execute("CREATE EXTENSION IF NOT EXISTS vector")
        db.execute(f"CREATE SCHEMA IF NOT EXISTS {SCHEMA}")
    except psycopg.Error as error:
        raise ContrasteError(
            f"The database at DATABASE_URL cannot be set up ({first_line(error)}): "
            "it needs pgvector, and a user who may create a schema."
        ) from error


def claim(db: Db, edition: Edition) -> None:
    """The first edition to open a database owns it. Its zone is fixed too, since days are stored."""
    ours = {"id": edition.id, "time_zone": edition.time_zone.key}
    while not (owner := db.execute("SELECT id, time_zone FROM edition").fetchone()):
        db.execute("INSERT INTO edition VALUES (%(id)s, %(time_zone)s) ON CONFLICT DO NOTHING", ours)
    if owner != ours:
        raise ContrasteError(
            f"This database belongs to the edition {owner['id']} ({owner['time_zone']}), not {edition.id} "
            f"({edition.time_zone.key}): set CONTRASTE_HOME or DATABASE_URL to a place of its own."
        )

"""Brings a database up to date, and keeps it to one edition."""

from contextlib import ExitStack
from pathlib import Path

import psycopg

from news_resources.db.connection import SCHEMA, Db, connect, locked
from news_resources.editions.edition import Edition
from news_resources.errors import ContrasteError, first_line

MIGRATIONS = Path(__file__).parent / "migrations"


def open_database(url: str, edition: Edition) -> Db:
    db = connect(url)
    with ExitStack() as on_failure:
        on_failure.callback(db.close)
        if db.info.parameter_status("server_encoding") != "UTF8":
            raise ContrasteError("The database at DATABASE_URL is not in UTF-8: create one that is.")
        try:
            migrate(db, url)
            _claim(db, edition)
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
    known = sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))
    version = _version(db)
    if version == known[-1]:
        return  # the usual case, which need not wait for Alembic to load
    if version is not None and version not in known:
        raise ContrasteError(
            f"This database (format {version}) is from a newer Contraste: upgrade to open it."
        )
    with locked(db, "migrate"):
        try:
            db.execute("CREATE EXTENSION IF NOT EXISTS vector")
            db.execute(f"CREATE SCHEMA IF NOT EXISTS {SCHEMA}")
        except psycopg.Error as error:
            raise ContrasteError(
                f"The database at DATABASE_URL cannot be set up ({first_line(error)}): "
                "it needs pgvector, and a user who may create a schema."
            ) from error
        _upgrade(url)


def _version(db: Db) -> str | None:
    try:
        row = db.execute(f"SELECT version_num FROM {SCHEMA}.alembic_version").fetchone()
    except psycopg.errors.UndefinedTable:
        return None
    return row["version_num"] if row else None


def _upgrade(url: str) -> None:
    import sqlalchemy
    from alembic import command
    from alembic.config import Config
    from psycopg.rows import tuple_row

    with connect(url) as db:
        db.autocommit, db.row_factory = False, tuple_row  # type: ignore[assignment]
        engine = sqlalchemy.create_engine("postgresql+psycopg://", creator=lambda: db)
        with engine.begin() as connection:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, "head")


def _claim(db: Db, edition: Edition) -> None:
    """The first edition to open a database owns it. Its zone is fixed too, since days are stored."""
    ours = {"id": edition.id, "time_zone": edition.time_zone.key}
    while not (owner := db.execute("SELECT id, time_zone FROM edition").fetchone()):
        db.execute("INSERT INTO edition VALUES (%(id)s, %(time_zone)s) ON CONFLICT DO NOTHING", ours)
    if owner != ours:
        raise ContrasteError(
            f"This database belongs to the edition {owner['id']} ({owner['time_zone']}), not {edition.id} "
            f"({edition.time_zone.key}): set CONTRASTE_HOME or DATABASE_URL to a place of its own."
        )

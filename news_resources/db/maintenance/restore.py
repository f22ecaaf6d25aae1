"""Puts a backup in a database's place, in one transaction, so that any fault leaves it as it was."""

import lzma
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import psycopg
from psycopg import sql

from news_resources.db.connection import SCHEMA, Db
from news_resources.db.maintenance.backup import BLOCK, MANIFEST, Manifest, Stamp, copy_statement, rows_file
from news_resources.db.schema import changing_schema, claim, refuse_newer
from news_resources.db.search_index import index_vectors
from news_resources.db.tables import columns_by_table, lock_tables, table
from news_resources.editions.edition import Edition
from news_resources.errors import ContrasteError, first_line
from news_resources.progress import say, track

# What zipfile and the manifest's parsers raise on bytes that are not what they should be.
DAMAGE = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, KeyError, ValueError, RuntimeError)

SENT_AT_ONCE = 1 << 16  # it fits in the socket, so Postgres parses one block while the next is unpacked

# Rows load faster without these, and in any order. Each is then made again, and so checked, in bulk.
_SET_ASIDE = """
    WITH ours AS (SELECT oid FROM pg_class WHERE relnamespace = to_regnamespace(%s) AND relkind = 'r')
    SELECT format('ALTER TABLE %%s DROP CONSTRAINT %%I', conrelid::regclass, conname) AS undo,
           format('ALTER TABLE %%s ADD CONSTRAINT %%I %%s', conrelid::regclass, conname,
                  pg_get_constraintdef(oid)) AS redo
    FROM pg_constraint WHERE contype = 'f' AND conrelid IN (TABLE ours)
    UNION ALL
    SELECT format('DROP INDEX %%s', indexrelid::regclass), pg_get_indexdef(indexrelid)
    FROM pg_index WHERE NOT (indisunique OR indisexclusion) AND indrelid IN (TABLE ours)
    UNION ALL
    SELECT format('ALTER TABLE %%s DISABLE TRIGGER USER', oid::regclass),
           format('ALTER TABLE %%s ENABLE TRIGGER USER', oid::regclass)
    FROM ours
"""


def restore(url: str, edition: Edition, path: Path, replace: bool = False) -> Manifest:
    """Load a backup, and bring it up to this release's format. Only `replace` lets data be lost."""
    with path.open("rb") as file:
        try:
            with ZipFile(file) as archive:
                manifest = _manifest(archive, edition, path)
                with changing_schema(url) as (db, upgrade):
                    _clear(db, edition, replace)
                    upgrade(manifest.format)
                    _load(db, archive, manifest)
                    upgrade("head")
                    claim(db, edition)
                    _index_vectors(db)
        except DAMAGE as error:
            raise ContrasteError(f"Nothing was restored: {path} is cut, damaged or not a backup.") from error
        except psycopg.Error as error:
            raise ContrasteError(f"Nothing was restored from {path}: {first_line(error)}.") from error
    return manifest


def _manifest(archive: ZipFile, edition: Edition, path: Path) -> Manifest:
    with archive.open(MANIFEST) as member:
        text = member.read(BLOCK)
    refuse_newer(str(path), Stamp.model_validate_json(text).format)
    manifest = Manifest.model_validate_json(text)
    if manifest.edition != edition.id:
        raise ContrasteError(
            f"{path} is a backup of the edition {manifest.edition}, not {edition.id}: set CONTRASTE_EDITION."
        )
    return manifest


def _clear(db: Db, edition: Edition, replace: bool) -> None:
    if not (names := list(columns_by_table(db))):
        return
    _refuse_if_busy(db)
    lock_tables(db, names, "ACCESS EXCLUSIVE")
    claim(db, edition)
    if not replace and any(_has_rows(db, name) for name in names if name not in ("edition", "last_writes")):
        raise ContrasteError(
            "This database already holds data: restore into a new one, or add --replace to destroy that data."
        )
    db.execute(f"DROP SCHEMA {SCHEMA} CASCADE")


def _refuse_if_busy(db: Db) -> None:
    """A run would go on writing, into the restored data, what it had worked out from the old."""
    if db.execute(
        """
        SELECT FROM pg_locks JOIN pg_database ON database = pg_database.oid
        WHERE locktype = 'advisory' AND granted AND datname = current_database() AND pid <> pg_backend_pid()
        """
    ).rowcount:
        raise ContrasteError("Contraste is at work in this database: stop its runs and schedule first.")


def _has_rows(db: Db, name: str) -> bool:
    return bool(db.execute(sql.SQL("SELECT FROM {} LIMIT 1").format(table(name))).rowcount)


def _load(db: Db, archive: ZipFile, manifest: Manifest) -> None:
    names = list(columns_by_table(db))
    # An index that fits in memory is built many times faster. Workers would claim it all at once, shared.
    db.execute("SET LOCAL maintenance_work_mem = '1GB'; SET LOCAL max_parallel_maintenance_workers = 0")
    with _bare_tables(db):
        for name in track(names, "Restoring"):
            db.execute(sql.SQL("TRUNCATE {}").format(table(name)))  # a migration may have put rows in it
            statement = copy_statement(name, manifest.tables[name], "FROM STDIN")
            with archive.open(rows_file(name)) as member, db.cursor().copy(statement) as rows:
                shutil.copyfileobj(member, rows, SENT_AT_ONCE)
    for name, value in manifest.sequences.items():
        db.execute("SELECT setval(to_regclass(%s), %s)", [table(name).as_string(db), value])
    db.execute(sql.SQL("ANALYZE {}").format(sql.SQL(", ").join(map(table, names))))
    for name in sorted(manifest.tables.keys() - names):
        say(f"The table {name} is not Contraste's, so it is left in the backup, as {rows_file(name)}.")


@contextmanager
def _bare_tables(db: Db) -> Iterator[None]:
    steps = db.execute(_SET_ASIDE, [SCHEMA]).fetchall()
    for step in steps:
        db.execute(step["undo"])
    yield
    for step in steps:
        db.execute(step["redo"])


def _index_vectors(db: Db) -> None:
    """The one kind of index that no migration makes, since it depends on the model."""
    query = (
        "SELECT max(day) FROM article_vectors JOIN articles ON id = article_id GROUP BY vector_dims(vector)"
    )
    for row in db.execute(query):
        index_vectors(db, row["max"])

"""Texts that are saved under their address and keep their past: articles and trusted documents."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from datetime import date
from operator import attrgetter
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from news_resources.db.connection import SCHEMA, Db
from news_resources.db.edits import MOVES_WITHIN, SHORTEST_BODY, Changes, Saved, Stored, Text

T = TypeVar("T", bound=Text)

_BATCH_ROWS = 1000
_BATCH_CHARACTERS = 8_000_000
_TYPES = {
    "published_at": "timestamptz",
    "seen_at": "timestamptz",
    "day": "date",
    "opinion": "bool",
    "authors": "text[]",
}
# An edit does not move a text to another address, outlet or day.
_FIRST_STAYS = ("id", "url", "outlet", "published_at", "published_as", "day", "seen_at")
# A table in mid-import has no statistics, and the planner would scan it whole for each batch.
_BEGIN = """SELECT pg_advisory_xact_lock(hashtextextended(%s, 0)),
    set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true)"""


@dataclass(frozen=True)
class Shelf:
    """The three tables of one kind of text."""

    kind: type[Text]
    table: str
    versions: str
    aliases: str

    def save(self, db: Db, batches: Iterable[Sequence[Text]], redate: bool) -> Saved:
        saved = Saved()
        for batch in batches:
            with db.transaction():
                db.execute(_BEGIN, [f"{SCHEMA} {self.table}"])
                changes = Changes(*self._known(db, batch), saved, redate)
                for text in batch:
                    changes.add(text)
                self._insert(db, changes.new)
                self._change(db, changes)
        return saved

    def count(self, db: Db, day: date) -> int:
        [row] = db.execute(f"SELECT count(*) FROM {self.table} WHERE day = %s", [day])
        return int(row["count"])

    def export(self, db: Db) -> Iterator[dict[str, Any]]:
        [edition] = db.execute("SELECT time_zone FROM edition")
        zone = ZoneInfo(edition["time_zone"])
        with db.transaction(), db.cursor(f"export_{self.table}") as rows:
            rows.execute(
                f"SELECT id, url, outlet, title, text, published_at, day FROM {self.table}"
                " ORDER BY published_at, id"
            )
            for row in rows:
                yield row | {
                    "published_at": row["published_at"].astimezone(zone).isoformat(),
                    "day": str(row["day"]),
                }

    def _known(self, db: Db, batch: Sequence[Text]) -> tuple[list[Stored], dict[str, str]]:
        """The stored texts that these may be, and the aliases among their addresses."""
        ids = [text.id for text in batch]
        found = db.execute(f"SELECT alias, id FROM {self.aliases} WHERE alias = ANY(%b)", [ids])
        aliases = {row["alias"]: row["id"] for row in found}
        long = [text for text in batch if len(text.text) >= SHORTEST_BODY]
        found = db.execute(
            f"""
            SELECT id, version, outlet, body_key, published_at, seen_at,
                   ARRAY(SELECT version FROM {self.versions} past WHERE past.id = held.id) AS past
            FROM {self.table} held WHERE id = ANY(%(ids)b::text[] || ARRAY(
                SELECT unnest(ARRAY(
                    SELECT id FROM {self.table} WHERE body_key = met.key AND outlet = met.outlet
                    AND published_at BETWEEN met.at - %(gap)s AND met.at + %(gap)s
                )) FROM unnest(%(keys)b::text[], %(outlets)b::text[], %(times)b::timestamptz[])
                    AS met (key, outlet, at)
            )) ORDER BY id
            """,
            {
                "ids": [*ids, *aliases.values()],
                "keys": [text.body_key for text in long],
                "outlets": [text.outlet for text in long],
                "times": [text.published_at for text in long],
                "gap": MOVES_WITHIN,
            },
        )
        return [Stored(**row) for row in found], aliases

    def _insert(self, db: Db, new: list[Text]) -> None:
        if not new:
            return
        columns = [field.name for field in fields(self.kind)]
        values = attrgetter(*columns)
        with db.cursor().copy(f"COPY {self.table} ({', '.join(columns)}) FROM STDIN BINARY") as copy:
            copy.set_types([_TYPES.get(column, "text") for column in columns])
            for text in new:
                copy.write_row(values(text))

    def _change(self, db: Db, changes: Changes) -> None:
        edited = [field.name for field in fields(self.kind) if field.name not in _FIRST_STAYS]
        keep = f"INSERT INTO {self.versions} (id, version, title, text)"
        statements = [
            (f"INSERT INTO {self.aliases} VALUES (%(alias)s, %(id)s, %(url)s)", changes.aliases),
            (
                f"{keep} VALUES (%(id)s, %(version)s, %(title)s, %(text)s) ON CONFLICT DO NOTHING",
                changes.outdated,
            ),
            (
                f"""
                WITH kept AS (
                    {keep} SELECT id, version, title, text FROM {self.table} WHERE id = %(id)s
                    ON CONFLICT DO NOTHING
                )
                UPDATE {self.table} SET {_set(edited)} WHERE id = %(id)s
                """,
                changes.edits,
            ),
            (f"UPDATE {self.table} SET {_set(['seen_at'])} WHERE id = %(id)s", changes.sightings),
            (
                f"UPDATE {self.table} SET {_set(['published_at', 'published_as', 'day'])} WHERE id = %(id)s",
                changes.dates,
            ),
        ]
        for statement, rows in statements:
            if rows:
                db.cursor().executemany(statement, rows)


def batches(texts: Iterable[T]) -> Iterator[list[T]]:
    """Lists of bounded size. Each is one transaction, so an interrupted import keeps what it had saved."""
    batch: list[T] = []
    size = 0
    for text in texts:
        batch.append(text)
        size += len(text.text)
        if len(batch) == _BATCH_ROWS or size > _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _set(columns: list[str]) -> str:
    return ", ".join(f"{column} = %({column})s" for column in columns)

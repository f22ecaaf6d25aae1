"""Read-only connections for a server that outlives Postgres's restarts."""

from collections.abc import Mapping
from typing import Any, Self

import psycopg
from psycopg.rows import DictRow, dict_row
from psycopg_pool import ConnectionPool, PoolTimeout

from news_resources.db.connection import Db, configure
from news_resources.errors import ContrasteError

Values = Mapping[str, Any]
CONNECT_SECONDS, STATEMENT_SECONDS = 5, 15
# One value of these is in most rows and the next in none, so no plan that Postgres might keep suits both.
SKEWED = ("q", "outlet", "category", "place", "verdict", "ruling", "min_outlets")


class Unavailable(ContrasteError):
    def __init__(self) -> None:
        super().__init__("The database is not answering: try again in a moment.")


class Pool:
    def __init__(self, url: str) -> None:
        self._url, self._was_down = url, False
        self._connections: ConnectionPool[Db] = ConnectionPool(
            url,
            kwargs={"row_factory": dict_row, "connect_timeout": CONNECT_SECONDS},
            configure=_read_only,
            min_size=1,
            max_size=16,
            timeout=3,
            # Left to itself the pool waits ever longer between attempts. This way each request starts one.
            reconnect_timeout=0,
            open=False,
        )

    def rows(self, query: str, values: Values | None = None) -> list[DictRow]:
        try:
            if self._was_down:
                self._probe()
            try:
                return self._fetch(query, values)
            except (PoolTimeout, psycopg.errors.QueryCanceled):
                raise
            except psycopg.OperationalError:
                # A restart breaks every idle connection at once.
                self._probe()
                self._connections.check()
                return self._fetch(query, values)
        except psycopg.OperationalError as error:
            raise Unavailable from error

    def version(self) -> str:
        """While it stays the same, so does every table that answers are made from."""
        # A restore brings old marks back, but in a new table.
        [row] = self.rows("SELECT array_agg(tableoid || ' ' || mark ORDER BY mark) AS marks FROM last_writes")
        return str(row["marks"])

    def _probe(self) -> None:
        """Fails at once while the server is down, where the pool would make each request wait."""
        self._was_down = True
        psycopg.connect(self._url, connect_timeout=CONNECT_SECONDS).close()
        self._was_down = False

    def _fetch(self, query: str, values: Values | None) -> list[DictRow]:
        prepare = False if values and any(map(values.get, SKEWED)) else None
        with self._connections.connection() as db:
            return db.execute(query, values, prepare=prepare, binary=True).fetchall()

    def __enter__(self) -> Self:
        self._connections.open()
        return self

    def __exit__(self, *_: object) -> None:
        self._connections.close()


def _read_only(db: Db) -> None:
    configure(db)
    db.execute(
        f"""
        SET default_transaction_read_only = on; SET statement_timeout = '{STATEMENT_SECONDS}s';
        SET max_parallel_workers_per_gather = 0; SET DateStyle = ISO;
        SET work_mem = '32MB';  -- with less, the index of words forgets rows, and whole pages are read again
        SET hnsw.ef_search = 200; SET hnsw.iterative_scan = relaxed_order
        """
    )

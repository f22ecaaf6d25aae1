"""Keyset paging: a cursor holds the last row's sort key, so new rows never shift a page."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

import psycopg
from psycopg.rows import DictRow
from pydantic import BaseModel, Field, TypeAdapter
from pydantic_core import to_json

from news_resources.db.reading.filters import Paging
from news_resources.db.reading.pool import Pool, Values
from news_resources.errors import ContrasteError

T = TypeVar("T")
_KEY = TypeAdapter(list[str])


class Page(BaseModel, Generic[T]):
    items: list[T]
    next: str | None = Field(description="The `cursor` of the next page, or null on the last.")


class BadCursor(ContrasteError):
    def __init__(self) -> None:
        super().__init__("The cursor is not one of this list's: pass the `next` of the page before.")


def encode_cursor(key: Sequence[object]) -> str:
    return urlsafe_b64encode(_KEY.dump_json([str(part) for part in key])).decode().rstrip("=")


def decode_cursor(cursor: str, parts: int) -> list[str]:
    try:
        key = _KEY.validate_json(urlsafe_b64decode(cursor + "=="))
    except ValueError as error:
        raise BadCursor from error
    if len(key) != parts:
        raise BadCursor
    return key


def page_from(items: Iterable[T], key: Callable[[T], str], paging: Paging) -> Page[T]:
    """A page of a short list that is in ascending order of `key`."""
    [after] = decode_cursor(paging.cursor, 1) if paging.cursor else [""]
    rest = [item for item in items if key(item) > after]
    shown = rest[: paging.limit]
    return Page(items=shown, next=encode_cursor([key(shown[-1])]) if len(rest) > len(shown) else None)


def page_of(
    pool: Pool, query: str | list[str], values: Values, key: Sequence[str], paging: Paging
) -> tuple[list[DictRow], str | None]:
    """A page of the query's rows, in descending order of the columns in `key`, and the next cursor.

    Several queries are paged as their union, and each stops at a page of its own.
    """
    queries = [query] if isinstance(query, str) else query
    outer = f"SELECT * FROM ({{}}) AS page ORDER BY {_descending(key)}"
    rows = _after_cursor(pool, outer, queries, values, key, paging)
    shown = rows[: paging.limit]
    return shown, encode_cursor([shown[-1][column] for column in key]) if len(rows) > len(shown) else None


def json_page_of(pool: Pool, query: str, values: Values, key: Sequence[str], paging: Paging) -> bytes:
    """The same as JSON, of the query's column `listed`. Joined in Postgres, a page costs Python one row."""
    joined = f"""
        SELECT convert_to(string_agg(listed, ',') FILTER (WHERE place <= {paging.limit}), 'UTF8') AS items,
               min(ARRAY[{", ".join(f"{column}::text" for column in key)}])
                   FILTER (WHERE place = {paging.limit}) AS last,
               count(*) > {paging.limit} AS has_more
        FROM (SELECT *, row_number() OVER () AS place FROM ({{}}) AS page) AS numbered
    """
    [page] = _after_cursor(pool, joined, [query], values, key, paging)
    cursor = encode_cursor(page["last"]) if page["has_more"] else None
    return b'{"items":[%b],"next":%b}' % (page["items"] or b"", to_json(cursor))


def _after_cursor(
    pool: Pool, outer: str, queries: list[str], values: Values, key: Sequence[str], paging: Paging
) -> list[DictRow]:
    """Runs `outer` over a page of each query's rows and one more, which tells whether there is a next."""
    after = dict(zip(key, decode_cursor(paging.cursor, len(key)), strict=True)) if paging.cursor else {}
    # The second test follows from the first. An index can use it when the last column is computed.
    start = f"{_compare(key, '<')} AND {_compare(key[:-1] or key, '<=')}" if after else "true"
    first = f"WHERE {start} ORDER BY {_descending(key)} LIMIT {paging.limit + 1}"
    page = " UNION ALL ".join(f"(SELECT * FROM ({query}) AS found {first})" for query in queries)
    try:
        return pool.rows(
            outer.format(page), {**values, **{f"after_{column}": value for column, value in after.items()}}
        )
    except psycopg.DataError as error:
        if after:  # Postgres is the one that parses a cursor's parts
            raise BadCursor from error
        raise


def _descending(columns: Sequence[str]) -> str:
    return ", ".join(f"{column} DESC" for column in columns)


def _compare(columns: Sequence[str], operator: str) -> str:
    return f"({', '.join(columns)}) {operator} ({', '.join(f'%(after_{column})s' for column in columns)})"

"""Keyset paging: a cursor holds the last row's sort key, so new rows never shift a page."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from typing import Generic, TypeVar

import psycopg
from psycopg.rows import DictRow
from pydantic import BaseModel, Field, TypeAdapter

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


def page_of(
    pool: Pool, query: str, values: Values, key: Sequence[str], paging: Paging
) -> tuple[list[DictRow], str | None]:
    """A page of the query's rows, in descending order of the columns in `key`, and the next cursor."""
    after = dict(zip(key, decode_cursor(paging.cursor, len(key)), strict=True)) if paging.cursor else {}
    # The second test follows from the first. An index can use it when the last column is computed.
    start = f"{_compare(key, '<')} AND {_compare(key[:-1], '<=')}" if after else "true"
    order = ", ".join(f"{column} DESC" for column in key)
    try:
        rows = pool.rows(
            f"SELECT * FROM ({query}) AS listed WHERE {start} ORDER BY {order} LIMIT {paging.limit + 1}",
            {**values, **{f"after_{column}": value for column, value in after.items()}},
        )
    except psycopg.DataError as error:
        if after:  # Postgres is the one that parses a cursor's parts
            raise BadCursor from error
        raise
    shown = rows[: paging.limit]
    return shown, encode_cursor([shown[-1][column] for column in key]) if len(rows) > len(shown) else None


def _compare(columns: Sequence[str], operator: str) -> str:
    return f"({', '.join(columns)}) {operator} ({', '.join(f'%(after_{column})s' for column in columns)})"

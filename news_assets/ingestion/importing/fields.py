"""Turns a file's own column names and values into the fields of a record."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

from news_assets.ingestion.lexicon import label_key, lexicons
from news_assets.ingestion.records import Refused
from news_resources.urls import is_web_url, site_of

# Each record's place in its file, with its values by field or the reason that it could not be read.
Rows = Iterator[tuple[int | str, dict[str, Any] | Refused]]


class Layout(NamedTuple):
    """The columns of one kind of file."""

    section: str  # of the lexicons, with each field's names
    required: tuple[str, ...]


ARTICLES = Layout("columns", ("url", "text", "published_at"))

# How programs write an empty cell.
_NOTHING = {"", "null", "NULL", "None", "NaN", "nan", "NA", "N/A", "n/a", "#N/A", "\\N", "-"}
_SPREADSHEET_DAY = re.compile(r"[3-5]\d{4}(?:[.,]\d+)?")
_SPREADSHEET_TIME = re.compile(r"0[.,]\d+")
_DAY_BEFORE_TIME = re.compile(r"\d{4}-\d\d-\d\dT")  # as a cell that shows only its time may hold
_CLOCK = re.compile(r"\d\d?(?:[:.h]\d\d| ?[ap]\.? ?m)", re.IGNORECASE)
_SPREADSHEET_START = datetime.fromisoformat("1899-12-30")


@lru_cache(256)
def find_columns(header: tuple[str, ...], layout: Layout) -> dict[str, int]:
    """Where each field is. Its best name wins, so `text` is read rather than `content`."""
    keys = [label_key(name) for name in header]
    columns: dict[str, int] = {}
    for lexicon in lexicons().values():
        for field, names in lexicon[layout.section].items():
            if found := [key for key in map(label_key, names) if key in keys]:
                columns.setdefault(field, keys.index(found[0]))
    return columns


def read_fields(values: dict[str, Any]) -> dict[str, Any]:
    """The arguments of `build_article`."""
    authors = values.pop("author", None)
    fields: dict[str, Any] = {name: _text(name, value) for name, value in values.items()}
    if missing := [name for name in ARTICLES.required if not fields.get(name)]:
        raise Refused(f"it has no {' and no '.join(missing)}")
    fields["published_at"] = _moment(fields["published_at"], fields.pop("time", None))
    fields["url"] = with_scheme(fields["url"])
    if is_web_url(fields.get("outlet") or ""):
        fields["outlet"] = site_of(fields["outlet"])
    if authors:
        names = authors if isinstance(authors, list) else [authors]
        fields["authors"] = [author for name in names if (author := _text("author", name))]
    return fields


def with_scheme(url: str) -> str:
    return f"https://{url}" if url.startswith("www.") else url


def _text(name: str, value: object) -> str | None:
    if isinstance(value, str):
        return None if len(value) < 9 and value.strip() in _NOTHING else value
    if isinstance(value, date | time):
        return value.isoformat()
    if name in ("outlet", "author", "section") and isinstance(value, dict | list):
        return _text(name, value.get("name") if isinstance(value, dict) else next(iter(value), None))
    if value is None or value != value:
        return None
    if type(value) in (int, float) and name != "text":
        return str(value)
    if name in ("title", *ARTICLES.required):
        raise Refused(f"its {name} is not text")
    return None


def _moment(written: str, clock: str | None) -> str:
    written = _from_serial(written) if _SPREADSHEET_DAY.fullmatch(written) else written
    day = written.removesuffix("T00:00:00")
    if not clock or ":" in day:
        return written
    clock = _from_serial(clock) if _SPREADSHEET_TIME.fullmatch(clock) else clock
    clock = clock.strip().rpartition("T")[2] if _DAY_BEFORE_TIME.match(clock) else clock.strip()
    return f"{day} {clock}" if _CLOCK.match(clock) else written


def _from_serial(days: str) -> str:
    seconds = round(float(days.replace(",", ".")) * 86400)
    return (_SPREADSHEET_START + timedelta(seconds=seconds)).isoformat()

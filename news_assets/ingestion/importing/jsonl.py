"""JSON Lines: one object a line."""

import json
from collections.abc import Iterator
from typing import Any

from news_assets.ingestion.importing.fields import Layout, Rows, find_columns
from news_assets.ingestion.importing.lines import LONGEST_LINE, Line
from news_assets.ingestion.records import Refused

# Not strict, to let through a tab that was typed into a string.
_decode = json.JSONDecoder(strict=False).decode


def read_array(lines: Iterator[Line], layout: Layout) -> Rows:
    """A file that opens with a bracket. Unlike lines, an array has to be held whole."""
    taken, size = [], 0
    for line in lines:
        taken.append(line)
        size += LONGEST_LINE if isinstance(line[1], Refused) else len(line[1])
        if size >= LONGEST_LINE:
            raise Refused("it is too large for a JSON array: make it JSON Lines with jq -c '.[]'")
    records = _parsed("".join(str(line) for _, line in taken))
    if isinstance(records, list):
        yield from ((f"[{number}]", _values(record, layout)) for number, record in enumerate(records, 1))
    elif isinstance(records, Refused) and not any(
        isinstance(row, dict) for _, row in read_jsonl(iter(taken), layout)
    ):
        raise records
    else:
        yield from read_jsonl(iter(taken), layout)


def read_jsonl(lines: Iterator[Line], layout: Layout) -> Rows:
    for number, line in lines:
        if isinstance(line, Refused):
            yield number, line
        elif line.strip("\x1a \t\n\xa0"):
            yield number, _values(_parsed(line), layout)


def _parsed(text: str) -> object:
    try:
        return _decode(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}" if "\n" in text.strip() else f"column {error.pos + 1}"
        return Refused(f"it is not JSON ({error.msg.removesuffix(' at')} at {place})")
    except (RecursionError, ValueError):
        return Refused("it is nested too deeply, or holds too long a number")


def _values(record: object, layout: Layout) -> dict[str, Any] | Refused:
    if isinstance(record, Refused):
        return record
    if not isinstance(record, dict):
        return Refused("it is not a JSON object")
    values = list(record.values())
    return {field: values[place] for field, place in find_columns(tuple(record), layout).items()}

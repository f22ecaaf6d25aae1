"""JSON Lines: one object a line."""

import json
from collections.abc import Iterable
from typing import Any

from news_assets.ingestion.importing.fields import Rows, find_columns
from news_assets.ingestion.records import Refused

# Not strict, to let through a tab that was typed into a string.
_decode = json.JSONDecoder(strict=False).decode


def read_jsonl(lines: Iterable[tuple[int, str | Refused]]) -> Rows:
    for number, line in lines:
        if isinstance(line, Refused):
            yield number, line
        elif line.strip("\x1a \t\n\xa0"):
            yield number, _record(line)


def _record(line: str) -> dict[str, Any] | Refused:
    try:
        record = _decode(line)
    except json.JSONDecodeError as error:
        return Refused(f"it is not JSON ({error.msg.removesuffix(' at')} at column {error.pos + 1})")
    except (RecursionError, ValueError):
        return Refused("it is nested too deeply, or holds too long a number")
    if not isinstance(record, dict):
        return Refused("it is not a JSON object")
    values = list(record.values())
    return {field: values[place] for field, place in find_columns(tuple(record)).items()}

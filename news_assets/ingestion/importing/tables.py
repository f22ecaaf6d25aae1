"""A header, wherever it stands, and the rows under it."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from news_assets.ingestion.importing.fields import Layout, Rows, find_columns
from news_assets.ingestion.importing.lines import Line
from news_assets.ingestion.records import LONGEST_DOCUMENT, Refused
from news_resources.errors import first_line

_DELIMITERS = ",;\t|"
HEADER_WITHIN = 50


class Table:
    def __init__(self, header: Sequence[Any], layout: Layout) -> None:
        self.header = _tidy(header)
        self.columns = find_columns(tuple(str(name or "") for name in self.header), layout)
        self.missing = [field for field in layout.required if field not in self.columns]

    def record(self, row: Sequence[Any]) -> dict[str, Any] | None:
        """None for a row that is empty or repeats the header."""
        cells = _tidy(row)
        if cells == self.header or not any(cells):
            return None
        return {field: cells[place] for field, place in self.columns.items() if place < len(cells)}


def read_csv(lines: Iterator[Line], layout: Layout) -> Rows:
    tried = []
    for _, line in islice(lines, HEADER_WITHIN):
        for delimiter in _DELIMITERS:
            names = next(csv.reader([str(line)[:10_000]], delimiter=delimiter, skipinitialspace=True))
            if not (table := Table(names, layout)).missing:
                yield from _csv_records(table, _split(lines, delimiter))
                return
            tried.append(table)
    if tried:
        raise no_header(tried, layout)


def _csv_records(table: Table, rows: Iterable[tuple[int, list[str] | Refused]]) -> Rows:
    width = len(table.header)
    for number, row in rows:
        if isinstance(row, Refused):
            yield number, row
        elif any(cell.strip() for cell in row[width:]):
            yield (
                number,
                Refused(f"it has {len(row)} cells under {width} columns, as if a text lacked its quotes"),
            )
        elif record := table.record(row):
            yield number, record


def _split(lines: Iterator[Line], delimiter: str) -> Iterator[tuple[int, list[str] | Refused]]:
    """Each row with its first line. The lines that an unclosed quote swallowed are read again."""
    csv.field_size_limit(2 * LONGEST_DOCUMENT)
    again: deque[Line] = deque()
    taken: list[Line] = []

    def take() -> str | None:
        if not (line := again.popleft() if again else next(lines, None)):
            return None
        taken.append(line)
        if isinstance(line[1], Refused):
            raise line[1]
        return line[1]

    while True:
        taken.clear()
        try:
            row = next(csv.reader(iter(take, None), delimiter=delimiter, strict=True, skipinitialspace=True))
        except StopIteration:
            return
        except (csv.Error, Refused) as error:
            again.extendleft(reversed(taken[1:]))
            yield taken[0][0], Refused(f"it is not a row of CSV ({first_line(error)})")
        else:
            yield taken[0][0], row


def _tidy(cells: Sequence[Any]) -> list[Any]:
    return [cell.strip() if isinstance(cell, str) else cell for cell in cells]


def no_header(tried: list[Table], layout: Layout) -> Refused:
    nearest = min(tried, key=lambda table: len(table.missing))
    if len(nearest.missing) == len(layout.required):
        return Refused(f"it is neither JSON Lines nor a table with the columns {', '.join(layout.required)}")
    names = ", ".join(repr(str(name)[:40]) for name in nearest.header[:20] if name)
    return Refused(
        f"it has no column named {' or '.join(nearest.missing)}: give that name to the one that holds it, "
        f"of {names}"
    )

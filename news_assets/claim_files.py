"""Claims from outside the pipeline: read from JSON Lines, and checked in batches."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from audit_graph.ports import SearchFailed, ServiceFailed
from audit_graph.together import together
from news_assets.ingestion.importing.lines import read_lines
from news_assets.ingestion.records import Refused
from news_resources.auditor import AuditDesk
from news_resources.checks import CheckRequest, CheckResult, check
from news_resources.editions.edition import Edition
from news_resources.errors import ContrasteError, first_line, reason_of

Row = TypeVar("Row", bound=BaseModel)

BATCH = 48  # claims whose evidence the model reads together


def read_rows(path: Path, kind: type[Row], edition: Edition) -> Iterator[tuple[int, Row | Refused]]:
    """Each line's number, with its record or why it has none."""
    try:
        for number, line in read_lines(path, edition.encodings):
            if isinstance(line, Refused):
                yield number, line
            elif line.strip():
                try:
                    yield number, kind.model_validate_json(line.rstrip(), context=edition)
                except ValidationError as error:
                    yield number, refusal(error)
    except (OSError, EOFError, UnicodeError) as error:
        raise ContrasteError(f"{path} cannot be read: {first_line(error)}.") from error


def refusal(error: ValidationError) -> Refused:
    fault = error.errors()[0]
    if not fault["loc"]:
        where = (
            f" ({fault['ctx']['error'].replace('line 1 ', '')})" if fault["type"] == "json_invalid" else ""
        )
        return Refused(f"it is not a JSON object on a line of its own{where}")
    place = ".".join(str(part + 1) if isinstance(part, int) else part for part in fault["loc"])
    return Refused(f"{place}: {reason_of(fault)}")


def check_rows(
    desk: AuditDesk, rows: Iterable[tuple[int, CheckRequest | Refused]]
) -> Iterator[tuple[int, CheckResult | Refused]]:
    """In the order given. A row that is malformed, or whose search or model fails, stops no other."""
    rows = iter(rows)
    while batch := dict(islice(rows, BATCH)):
        requests = {number: row for number, row in batch.items() if isinstance(row, CheckRequest)}
        if any(request.evidence is None for request in requests.values()):
            desk.library.index()
        results = dict(zip(requests, _check_all(desk, list(requests.values())), strict=True))
        for number, row in batch.items():
            yield number, row if isinstance(row, Refused) else results[number]


def _check_all(desk: AuditDesk, requests: list[CheckRequest]) -> list[CheckResult | Refused]:
    try:
        return list(check(desk.fact_checker, desk.room.edition, requests))
    except ServiceFailed as error:
        if len(requests) == 1:
            return [
                Refused(f"the search failed ({error})" if isinstance(error, SearchFailed) else str(error))
            ]
    return together(lambda request: _check_all(desk, [request])[0], requests, desk.stories_at_once)

"""Labelled data, whole or not at all: a score on part of a file would mislead."""

from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from news_assets.claim_files import Row, read_rows
from news_assets.ingestion.records import Refused
from news_resources.editions.edition import Edition
from news_resources.errors import ContrasteError

T = TypeVar("T")


def file_in(path: Path, usual: str) -> Path:
    """--data names a file, or a folder that holds it under its usual name."""
    return path / usual if path.is_dir() else path


def accepted(file: Path | str, rows: Iterable[tuple[int | str, T | Refused]]) -> dict[str, T]:
    """Each row under its place, for error messages. One refused row stops the measure."""
    placed = {}
    for number, row in rows:
        if isinstance(row, Refused):
            raise ContrasteError(f"{file}:{number}: {row}.")
        placed[f"{file}:{number}"] = row
    return placed


def read_placed(file: Path, kind: type[Row], edition: Edition) -> dict[str, Row]:
    return accepted(file, read_rows(file, kind, edition))


def read_all(file: Path, kind: type[Row], edition: Edition) -> list[Row]:
    if not (rows := read_placed(file, kind, edition)):
        raise ContrasteError(f"{file} is empty.")
    return list(rows.values())

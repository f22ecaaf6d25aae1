"""Imports one file, keeping its good records and reporting the others."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from news_assets.ingestion.importing.fields import Rows, read_fields
from news_assets.ingestion.importing.jsonl import read_jsonl
from news_assets.ingestion.importing.lines import read_lines
from news_assets.ingestion.records import Refused, build_article, build_document
from news_resources.db.articles import save_articles
from news_resources.db.documents import Document, save_documents
from news_resources.db.edits import Saved
from news_resources.editions.edition import Edition
from news_resources.newsroom import Newsroom

T = TypeVar("T")


def import_file(
    room: Newsroom, path: Path, refuse: Callable[[str], None], *, trusted: bool = False, redate: bool = False
) -> Saved:
    rows = read_jsonl(read_lines(path, room.edition.encodings))
    if trusted:
        return save_documents(room.db, _built(room.edition, path, rows, _document, refuse), redate=redate)
    return save_articles(room.db, _built(room.edition, path, rows, build_article, refuse), redate=redate)


def _built(
    edition: Edition, path: Path, rows: Rows, build: Callable[..., T], refuse: Callable[[str], None]
) -> Iterator[T]:
    try:
        for place, values in rows:
            try:
                if isinstance(values, Refused):
                    raise values
                yield build(edition, **read_fields(values))
            except Refused as reason:
                refuse(f"{path}:{place}: refused, {reason}.")
    except OSError as error:
        refuse(f"{path}: cannot be read ({error.strerror}).")


def _document(
    edition: Edition, authors: object, section: object = None, language: object = None, **fields: Any
) -> Document:
    return build_document(edition, **fields)

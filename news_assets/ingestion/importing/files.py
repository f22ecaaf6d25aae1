"""Imports one file, keeping its good records and reporting the others."""

import shutil
import tempfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from news_assets.ingestion.importing.fields import read_fields
from news_assets.ingestion.importing.formats import is_warc, read_rows
from news_assets.ingestion.importing.warc import read_warc
from news_assets.ingestion.reading import read_pages
from news_assets.ingestion.records import Refused, build_article, build_document
from news_resources.dates import fitting_orders
from news_resources.db.articles import save_articles
from news_resources.db.connection import Db
from news_resources.db.documents import Document, save_documents
from news_resources.db.edits import Saved, Text
from news_resources.db.pages import Page, save_pages
from news_resources.editions.edition import Edition
from news_resources.errors import first_line
from news_resources.progress import track

T = TypeVar("T", bound=Text)

_UNREADABLE = (Refused, OSError, EOFError, UnicodeError, zlib.error)


@dataclass
class FileImport:
    edition: Edition
    path: Path
    report: Callable[[str], None]
    trusted: bool = False
    redate: bool = False
    refused: int = 0
    days: set[date] = field(default_factory=set)  # of the records that were kept

    def run(self, db: Db) -> None:
        with self._reading(), _rereadable(self.path) as self._file:
            saved = self._save_archive(db) if is_warc(self._file) else self._save_records(db)
            counts = f"{saved.new} new, {saved.edited} edited, {saved.unchanged} unchanged"
            self.report(f"{self.path}: {counts}, {self.refused} refused.")

    def _save_records(self, db: Db) -> Saved:
        if self.trusted:
            saved = save_documents(db, self._records(_document), redate=self.redate)
        else:
            saved = save_articles(db, self._records(build_article), redate=self.redate)
        if saved.other_date:
            outcome = "it is now the file's" if self.redate else "it stays, unless you add --redate"
            self.report(f"{self.path}: {saved.other_date} already held with another date; {outcome}.")
        return saved

    def _records(self, build: Callable[..., T]) -> Iterator[T]:
        with self._reading():
            for place, values in track(read_rows(self._file, self.edition.encodings), self.path.name):
                try:
                    if isinstance(values, Refused):
                        raise values
                    fields = read_fields(values)
                    self._check_order(fields["published_at"])
                    record = build(self.edition, **fields)
                    self.days.add(record.day)
                    yield record
                except Refused as reason:
                    self._refuse(f"{self.path}:{place}", reason)

    def _check_order(self, written: str) -> None:
        if fitting_orders(written) and self._other_order:
            raise Refused(
                f"its date, {written[:80]!r}, is in a file whose dates fit {self._other_order} order and not "
                f"{self.edition.date_order}: import it with --date-order {self._other_order}"
            )

    @cached_property
    def _other_order(self) -> str | None:
        """Where 10/25/2017 is a date, 10/03/2017 must not pass for the tenth of March."""
        votes: Counter[str] = Counter()
        with suppress(*_UNREADABLE):
            for _, values in read_rows(self._file, self.edition.encodings):
                if isinstance(values, dict):
                    votes.update(fitting_orders(str(values.get("published_at"))))
        ours = self.edition.date_order
        return next((order for order in votes if ours != "YMD" and votes[order] > votes[ours]), None)

    def _save_archive(self, db: Db) -> Saved:
        save_pages(db, self._pages())
        reading = read_pages(db, self.edition, trusted=self.trusted)
        self.refused += reading.set_aside["refused"]
        if reading.warning:
            self.report(reading.warning)
        return reading.saved

    def _pages(self) -> Iterator[Page]:
        with self._reading():
            pages = read_warc(self._file, self.trusted, self.edition.crawl.max_megabytes)
            for place, page in track(pages, self.path.name):
                if isinstance(page, Refused):
                    self._refuse(f"{self.path}:{place}", page)
                else:
                    yield page

    @contextmanager
    def _reading(self) -> Iterator[None]:
        """A file that breaks off ends there, and what came before is kept."""
        try:
            yield
        except Refused as reason:
            self._refuse(self.path, reason)
        except _UNREADABLE as error:
            self._refuse(
                self.path, f"it cannot be read ({getattr(error, 'strerror', None) or first_line(error)})"
            )

    def _refuse(self, place: object, reason: object) -> None:
        self.refused += 1
        self.report(f"{place}: refused, {reason}.")


@contextmanager
def _rereadable(path: Path) -> Iterator[Path]:
    """A pipe can be read only once, so it is copied."""
    if path.is_file():
        yield path
        return
    with path.open("rb") as pipe, tempfile.NamedTemporaryFile() as copy:
        shutil.copyfileobj(pipe, copy)
        copy.flush()
        yield Path(copy.name)


def _document(
    edition: Edition, authors: object = None, section: object = None, language: object = None, **fields: Any
) -> Document:
    return build_document(edition, **fields)

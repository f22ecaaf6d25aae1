"""Evidence from the trusted sources."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from news_resources.db.connection import Db
from news_resources.db.edits import Saved, Text
from news_resources.db.versioned import Shelf, batches


class Document(Text):
    """Its `outlet` is the name of the source."""


_DOCUMENTS = Shelf(Document, "trusted_documents", "document_versions", "document_aliases")


def save_documents(db: Db, documents: Iterable[Document], *, redate: bool = False) -> Saved:
    return _DOCUMENTS.save(db, batches(documents), redate)


def count_documents(db: Db, day: date) -> int:
    return _DOCUMENTS.count(db, day)


def export_documents(db: Db) -> Iterator[dict[str, Any]]:
    return _DOCUMENTS.export(db)

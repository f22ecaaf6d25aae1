from datetime import date

import pytest

from news_assets.ingestion.records import build_document
from news_resources.auditor import AuditDesk
from news_resources.checks import CheckRequest, check
from news_resources.db.documents import save_documents
from news_resources.db.embeddings import StoredEncoder
from news_resources.db.inferences import StoredEntailment
from news_resources.editions.sources import TrustedSource

DAY = date(2025, 6, 10)


@pytest.fixture
def edition(edition):
    trusted = TrustedSource(name="Oficina de Estadística", domain="datos.example", trust="high")
    return edition.model_copy(update={"trusted": (trusted,)})


@pytest.fixture
def open_desk(room, encoder, entailment):
    """A function that gives a desk with the shared models, and the room's settings with these changes."""
    room.encoder = StoredEncoder(room.db, encoder)
    settings = room.settings

    def open(**changes):
        room.settings = settings.model_copy(update=changes)
        desk = AuditDesk(room)
        desk.entailment = StoredEntailment(room.db, entailment)
        return desk

    return open


@pytest.fixture
def shelve(room):
    def save(slug, text, day="2025-06-01"):
        url = f"https://datos.example/{slug}"
        save_documents(room.db, [build_document(room.edition, url=url, text=text, published_at=day)])

    return save


@pytest.fixture
def ask():
    def run(desk, claim, **fields):
        desk.library.index()
        request = CheckRequest(claim=claim, **{"date": DAY} | fields)
        return check(desk.fact_checker, desk.room.edition, [request])[0]

    return run

"""Assembles an auditor from the settings, and names the work that it would do."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import audit_graph
from audit_graph.agents.fact_checker import FactChecker
from audit_graph.engines.engine import Engine
from audit_graph.engines.local.engine import LocalEngine
from audit_graph.ports import Search
from audit_graph.records import Audit, Dossier, Passage
from audit_graph.text.comparison import is_related
from news_resources.db.inferences import NamedEntailment, StoredEntailment
from news_resources.db.library import Library
from news_resources.digests import digest
from news_resources.models.entailment import LocalEntailment
from news_resources.newsroom import Newsroom
from news_resources.web.search.services import configured_service
from news_resources.web.search.trusted import WebSearch

if TYPE_CHECKING:
    from audit_graph.graph import Auditor

ENGINE = "local"


@dataclass(frozen=True)
class Everywhere:
    """Several places to look, as one."""

    places: Sequence[Search]

    def covers(self, day: date) -> bool:
        return any(place.covers(day) for place in self.places)

    def search(self, query: str, until: date) -> list[Passage]:
        return [found for place in self.places if place.covers(until) for found in place.search(query, until)]


class AuditDesk:
    """The graph and its models load only when a story needs auditing, so work that is done costs nothing."""

    def __init__(self, room: Newsroom) -> None:
        self.room = room
        self.library = Library(room.db, room.edition, room.encoder)
        service = configured_service(room.settings)
        self.web = WebSearch(room.db, room.edition, service) if service and room.edition.trusted else None
        self.search = Everywhere([self.library, self.web] if self.web else [self.library])
        self.entailment: NamedEntailment = StoredEntailment(room.db, LocalEntailment())

    @property
    def means(self) -> list[str]:
        """What this desk has that takes a key or a server. A desk without it would do weaker work."""
        return ["web search"] if self.web else []

    @cached_property
    def engine(self) -> Engine:
        return LocalEngine(self.room.encoder, self.entailment, ENGINE)

    @cached_property
    def fact_checker(self) -> FactChecker:
        return FactChecker(self.engine, self.search, self.room.edition.audit)

    def audit(self, dossier: Dossier) -> Audit:
        return self._auditor.audit(dossier)

    def inputs_digest(self, dossier: Dossier) -> str:
        sources = [source.model_dump() for source in dossier.sources]
        return digest(self._method, dossier.day, dossier.category, dossier.place, sources)

    def evidence_digest(self, day: date, queries: list[str]) -> str:
        """What the library has on an audit's queries. Only a document that bears on them changes it."""
        found = {
            astuple(passage)
            for query in queries
            for passage in self.library.by_words(query, day)
            if is_related(query, passage.text, self.library.language)
        }
        # An audit without queries had nowhere to look.
        return digest(bool(queries) or self.library.covers(day), sorted(found))

    @cached_property
    def _method(self) -> str:
        folder = Path(audit_graph.__file__).parent
        files = sorted(path for path in folder.rglob("*") if path.suffix in (".py", ".toml", ".json"))
        rules = [path.read_text("utf-8") for path in files]
        edition = self.room.edition
        models = self.room.encoder.name, self.entailment.name
        sources = sorted((source.domain, source.trust) for source in edition.trusted)
        return digest(
            rules, ENGINE, models, self.means, sources, edition.language, edition.audit.model_dump()
        )

    @cached_property
    def _auditor(self) -> "Auditor":
        from audit_graph.graph import Auditor

        return Auditor(self.engine, self.room.encoder, self.entailment, self.search, self.room.edition.audit)

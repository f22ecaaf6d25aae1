"""Assembles an auditor from the settings, and names the work that it would do."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import audit_graph
from audit_graph.records import Audit, Dossier
from news_resources.db.library import Library
from news_resources.digests import digest
from news_resources.models.entailment import LocalEntailment
from news_resources.newsroom import Newsroom

if TYPE_CHECKING:
    from audit_graph.graph import Auditor

ENGINE = "local"


class AuditDesk:
    """The graph and its models load only when a story needs auditing, so work that is done costs nothing."""

    def __init__(self, room: Newsroom) -> None:
        self.room = room
        self.library = Library(room.db, room.edition)
        self.entailment = LocalEntailment()

    def audit(self, dossier: Dossier) -> Audit:
        return self._auditor.audit(dossier)

    def inputs_digest(self, dossier: Dossier) -> str:
        sources = [source.model_dump() for source in dossier.sources]
        return digest(self._method, dossier.day, dossier.category, dossier.place, sources)

    def evidence_digest(self, dossier: Dossier, queries: list[str]) -> str:
        """What an audit's queries find now. It changes when a document that bears on them arrives."""
        found = [self.library.search(query, dossier.day) for query in queries]
        return digest(self.library.covers(dossier.day), found)

    @cached_property
    def _method(self) -> str:
        files = sorted(
            path for path in Path(audit_graph.__file__).parent.rglob("*") if path.suffix in (".py", ".toml")
        )
        rules = [path.read_text("utf-8") for path in files]
        edition = self.room.edition
        models = self.room.encoder.name, self.entailment.name
        return digest(rules, ENGINE, models, edition.language, edition.audit.model_dump())

    @cached_property
    def _auditor(self) -> "Auditor":
        from audit_graph.engines.local.engine import LocalEngine
        from audit_graph.graph import Auditor

        engine = LocalEngine(self.room.encoder, self.entailment, ENGINE)
        return Auditor(engine, self.room.encoder, self.entailment, self.library, self.room.edition.audit)

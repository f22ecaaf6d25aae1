"""Audits a day's candidates, committing story by story."""

import logging
from datetime import date

import psycopg

from audit_graph.records import Dossier
from audit_graph.text.language import language
from news_resources.auditor import AuditDesk
from news_resources.db.audits import (
    Candidate,
    audit_keys,
    candidates_of,
    save_audit,
    save_failure,
    sources_of,
)
from news_resources.db.connection import locked
from news_resources.errors import ContrasteError, first_line
from news_resources.progress import track

log = logging.getLogger(__name__)


def audit_day(desk: AuditDesk, day: date) -> int:
    """Audit each candidate whose texts, evidence or method changed, and return how many those were."""
    db = desk.room.db
    with locked(db, "audit", day):
        if candidates := candidates_of(db, day):
            desk.library.index()
        due = [(c, dossier) for c in candidates if _is_due(desk, c, dossier := _dossier(desk, c))]
        for candidate, dossier in track(due, f"Auditing {day}"):
            try:
                audit = desk.audit(dossier)
            except (ContrasteError, psycopg.OperationalError):
                raise  # no model or no database: the next story would fare no better
            except Exception as error:
                log.debug("Story %s failed", candidate.story_id, exc_info=True)
                save_failure(db, candidate, f"{type(error).__name__}: {first_line(error)}")
            else:
                evidence = desk.evidence_digest(dossier, audit.queries)
                save_audit(db, candidate, audit, desk.inputs_digest(dossier), evidence)
    return len(due)


def _dossier(desk: AuditDesk, candidate: Candidate) -> Dossier:
    sources = sources_of(desk.room.db, candidate.story_id, candidate.day)
    return Dossier(
        candidate.day, language(desk.room.edition.language), sources, candidate.category, candidate.place
    )


def _is_due(desk: AuditDesk, candidate: Candidate, dossier: Dossier) -> bool:
    stored = audit_keys(desk.room.db, candidate)
    return (
        not stored
        or stored["inputs"] != desk.inputs_digest(dossier)
        or stored["evidence"] != desk.evidence_digest(dossier, stored["queries"])
    )

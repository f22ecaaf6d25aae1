"""Audits a day's candidates, committing story by story."""

import logging
from datetime import date

import psycopg

from audit_graph.ports import SearchFailed
from audit_graph.records import Dossier
from audit_graph.text.language import language
from news_resources.auditor import AuditDesk
from news_resources.db.audits import (
    AuditKeys,
    Candidate,
    audit_keys,
    audited_days,
    candidates_of,
    save_audit,
    save_failure,
    save_library,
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
        library, stored, kept = desk.library.fingerprint(day), audit_keys(db, day), kept_stronger(desk, day)
        dossiers = ((c, _dossier(desk, c)) for c in candidates if c.story_id not in kept)
        due = []
        for candidate, dossier in dossiers:
            keys = stored.get(candidate.story_id)
            if not keys or keys.inputs != desk.inputs_digest(dossier) or _has_news(desk, day, keys, library):
                due.append((candidate, dossier))
            elif keys.library != library:
                save_library(db, candidate, library)
        for candidate, dossier in track(due, f"Auditing {day}"):
            _audit(desk, candidate, dossier, library)
    return len(due)


def kept_stronger(desk: AuditDesk, day: date) -> set[str]:
    """The stories that this desk leaves alone, because their audits had means that it lacks."""
    if desk.room.settings.allow_weaker:
        return set()
    stored = audit_keys(desk.room.db, day)
    return {story for story, keys in stored.items() if not set(keys.means) <= set(desk.means)}


def days_with_new_evidence(desk: AuditDesk) -> list[date]:
    """The days with a story that documents stored since its audit bear on. It loads no model."""
    desk.library.index()

    def has_news(day: date) -> bool:
        library = desk.library.fingerprint(day)
        return any(_has_news(desk, day, keys, library) for keys in audit_keys(desk.room.db, day).values())

    return list(filter(has_news, audited_days(desk.room.db)))


def _has_news(desk: AuditDesk, day: date, keys: AuditKeys, library: str) -> bool:
    return keys.library != library and keys.evidence != desk.evidence_digest(day, keys.queries)


def _audit(desk: AuditDesk, candidate: Candidate, dossier: Dossier, library: str) -> None:
    db = desk.room.db
    try:
        audit = desk.audit(dossier)
    except (ContrasteError, psycopg.OperationalError):
        raise  # no model or no database: the next story would fare no better
    except SearchFailed as error:
        save_failure(db, candidate, f"the search failed: {error}")
    except Exception as error:
        log.debug("Story %s failed", candidate.story_id, exc_info=True)
        save_failure(db, candidate, f"{type(error).__name__}: {first_line(error)}")
    else:
        evidence = desk.evidence_digest(dossier.day, audit.queries)
        keys = AuditKeys(desk.inputs_digest(dossier), evidence, library, desk.means, audit.queries)
        save_audit(db, candidate, audit, keys)


def _dossier(desk: AuditDesk, candidate: Candidate) -> Dossier:
    sources = sources_of(desk.room.db, candidate.story_id, candidate.day)
    return Dossier(
        candidate.day, language(desk.room.edition.language), sources, candidate.category, candidate.place
    )

"""Audits a day's candidates, committing story by story."""

import logging
from dataclasses import replace
from datetime import date
from itertools import takewhile

import psycopg

from audit_graph.ports import ChatFailed, SearchFailed
from audit_graph.records import Dossier
from news_assets.audit.costs import affordable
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
)
from news_resources.db.connection import locked
from news_resources.errors import ContrasteError, first_line

log = logging.getLogger(__name__)

Due = tuple[Candidate, Dossier]


def audit_day(desk: AuditDesk, day: date) -> int:
    """Audit each candidate whose texts, evidence or method changed, and return how many those were."""
    db = desk.room.db
    with locked(db, "audit", day):
        if candidates := candidates_of(db, day):
            desk.library.index()
        library, stored, kept = desk.library.version(day), audit_keys(db, day), kept_stronger(desk, day)
        due: list[Due] = []
        for candidate in (c for c in candidates if c.story_id not in kept):
            keys, dossier = stored.get(candidate.story_id), dossier_of(desk, candidate)
            if is_due(desk, dossier, keys):
                due.append((candidate, dossier))
            elif keys:
                save_library(db, day, {candidate.story_id: keys}, library)
        waiting = due
        while waiting:
            # Begun all together, they would run out of budget together, and none would be finished.
            count = affordable(desk, [dossier for _, dossier in waiting])
            desk.side_by_side(lambda story: _audit(desk, *story, library), waiting[:count], f"Auditing {day}")
            waiting = waiting[count:]
    return len(due)


def dossier_of(desk: AuditDesk, candidate: Candidate) -> Dossier:
    dossier = desk.dossier(candidate.day, candidate.story_id)
    return replace(dossier, category=candidate.category, place=candidate.place)


def is_due(desk: AuditDesk, dossier: Dossier, keys: AuditKeys | None) -> bool:
    """The library must have been indexed."""
    return not keys or keys.inputs != desk.inputs_digest(dossier) or _has_news(desk, dossier.day, keys)


def kept_stronger(desk: AuditDesk, day: date) -> set[str]:
    """The stories that this desk leaves alone, because their audits had means that it lacks."""
    return {story for story, keys in audit_keys(desk.room.db, day).items() if _is_stronger(desk, keys)}


def _is_stronger(desk: AuditDesk, keys: AuditKeys) -> bool:
    return not desk.room.settings.allow_weaker and not set(keys.means) <= set(desk.means)


def outdated_days(desk: AuditDesk) -> tuple[set[date], set[date]]:
    """The days audited by another method, and those that newer documents bear on. It loads no model."""
    days = audited_days(desk.room.db, desk.method, None if desk.room.settings.allow_weaker else desk.means)
    desk.library.index()
    behind = (row["day"] for row in days if row["library"] != desk.library.version(row["day"]))
    return {row["day"] for row in days if row["is_old"]}, {day for day in behind if _day_has_news(desk, day)}


def _day_has_news(desk: AuditDesk, day: date) -> bool:
    stored = audit_keys(desk.room.db, day)
    audits = {id: keys for id, keys in stored.items() if keys.inputs and not _is_stronger(desk, keys)}
    untouched = dict(takewhile(lambda audit: not _has_news(desk, day, audit[1]), audits.items()))
    save_library(desk.room.db, day, untouched, desk.library.version(day))  # or each look would ask again
    return len(untouched) < len(audits)


def _has_news(desk: AuditDesk, day: date, keys: AuditKeys) -> bool:
    if keys.queries and not desk.library.may_have_news(keys.queries, day, keys.library or 0):
        return False
    return keys.evidence != desk.evidence_digest(day, keys.queries)


def _audit(desk: AuditDesk, candidate: Candidate, dossier: Dossier, library: int) -> None:
    db = desk.room.db
    try:
        audit = desk.audit(dossier)
    except (ContrasteError, psycopg.OperationalError):
        raise  # no model, a wrong key or no database: the next story would fare no better
    except SearchFailed as error:
        save_failure(db, candidate, f"the search failed: {error}")
    except ChatFailed as error:
        save_failure(db, candidate, str(error))
    except Exception as error:
        log.debug("Story %s failed", candidate.story_id, exc_info=True)
        save_failure(db, candidate, f"{type(error).__name__}: {first_line(error)}")
    else:
        inputs, evidence = desk.inputs_digest(dossier), desk.evidence_digest(dossier.day, audit.queries)
        save_audit(
            db, candidate, audit, AuditKeys(inputs, evidence, library, desk.means, audit.queries, desk.method)
        )

"""The fact-checker: search, read, stop. The verdict follows the evidence; trust only moves confidence."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Literal, NamedTuple

from audit_graph.engines.engine import Engine
from audit_graph.ports import Search
from audit_graph.published import Evidence, Verdict
from audit_graph.records import Claim, Dossier, Finding, Passage, Trust
from audit_graph.text.facts import opposes, same_subject
from audit_graph.text.language import Language
from audit_graph.text.numbers import figures
from audit_graph.text.words import containment, shingles
from audit_graph.thresholds import Thresholds

TRUST_WEIGHTS: dict[Trust, float] = {"high": 1.0, "unknown": 0.75, "low": 0.5}
# A passage with this share of its wording in the story is where the story came from.
REPRINTED = 0.8


class Reading(NamedTuple):
    stance: Literal["supports", "contradicts"]
    strength: float


def check_claims(
    dossier: Dossier, claims: Sequence[Claim], engine: Engine, search: Search, limits: Thresholds
) -> list[Finding]:
    if not search.covers(dossier.day):
        return [Finding("unchecked") for _ in claims]
    story = {shingle for source in dossier.sources for shingle in shingles(source.text)}
    return [_check(c.text, dossier.day, story, dossier.language, engine, search, limits) for c in claims]


def _check(
    claim: str,
    day: date,
    story: set[tuple[str, ...]],
    language: Language,
    engine: Engine,
    search: Search,
    limits: Thresholds,
) -> Finding:
    finding = Finding("insufficient", search_more=True)
    found: list[Passage] = []
    for query in engine.queries(claim, language):
        found += search.search(query, day)
        origins = {
            passage.url for passage in found if containment(shingles(passage.text), story) >= REPRINTED
        }
        passages = [passage for passage in dict.fromkeys(found) if passage.url not in origins]
        readings = _read(claim, sorted({passage.text for passage in passages}), language, engine, limits)
        finding = replace(_conclude(passages, readings, limits), queries=(*finding.queries, query))
        if not finding.search_more:
            break
    return finding


def _read(
    claim: str, texts: list[str], language: Language, engine: Engine, limits: Thresholds
) -> dict[str, Reading]:
    """What bare texts say of the claim. Nothing here knows who wrote them."""
    texts = [text for text in texts if same_subject(claim, text, language)]
    claimed = figures(claim, language)
    readings = {}
    for text, inference in zip(texts, engine.read(claim, texts), strict=True):
        given = figures(text, language)
        has_the_figures = all(any(figure.agrees_with(other) for other in given) for figure in claimed)
        if inference.entails >= limits.entailment and has_the_figures:
            readings[text] = Reading("supports", inference.entails)
        elif inference.contradicts >= limits.contradiction and opposes(claim, text, language):
            readings[text] = Reading("contradicts", inference.contradicts)
    return readings


def _conclude(passages: list[Passage], readings: dict[str, Reading], limits: Thresholds) -> Finding:
    bearing = [(passage, readings[passage.text]) for passage in passages if passage.text in readings]
    evidence = tuple(
        Evidence(
            url=passage.url, quote=passage.text, source=passage.source, day=passage.day, stance=reading.stance
        )
        for passage, reading in bearing
    )
    stances = {reading.stance for _, reading in bearing}
    if len(stances) != 1:
        return Finding("insufficient", contested=bool(stances), search_more=True, evidence=evidence)
    verdict: Verdict = "supported" if stances == {"supports"} else "contradicted"
    confidence = round(
        max(reading.strength * TRUST_WEIGHTS[passage.trust] for passage, reading in bearing), 2
    )
    return Finding(verdict, False, confidence, confidence < limits.enough_confidence, evidence=evidence)

"""The synthesizer: a draft from the rulings, closing with what outlets and trusted sources dispute."""

from collections.abc import Sequence
from dataclasses import replace

from audit_graph.engines.engine import Engine, Stopped
from audit_graph.gate import Passed
from audit_graph.published import Quote
from audit_graph.records import (
    Case,
    Claim,
    Disagreement,
    Dossier,
    Draft,
    Judgement,
    Line,
    Proposal,
    Sentence,
    Side,
    Statement,
)
from audit_graph.results import Omission
from audit_graph.text.details import clause_around
from audit_graph.text.language import Language
from audit_graph.text.numbers import values
from audit_graph.text.standalone import tidy
from audit_graph.text.words import has_run
from audit_graph.thresholds import Thresholds

# A headline with this share of its content words in a contradicted claim may be that claim.
RESTATES = 0.6


def write_draft(
    dossier: Dossier, judgements: Sequence[Judgement], disagreements: Sequence[Disagreement], engine: Engine
) -> Draft:
    contradicted = [j for j in judgements if j.finding.verdict == "contradicted"]
    answered = {j.claim.sentences[0] for j in judgements if j.is_answered}
    told: dict[str, Claim] = {}
    for claim in (j.claim.whole or j.claim for j in judgements):
        told.setdefault(claim.text, claim)
    kept = [claim for claim in told.values() if claim.sentences[0] not in answered]
    if not kept:
        return Draft()
    headlines = [
        Line("plain", (statement,))
        for proposal in engine.headlines(dossier, kept)
        if (statement := _statement(dossier, proposal))
        and not _takes_a_side(proposal.text, dossier, contradicted, disagreements)
    ]
    proposals = engine.body(dossier, kept)
    used = [proposal for proposal in proposals if not proposal.left_out]
    told_of = {sentence for proposal in used for sentence in dossier.cited(proposal.sentences)}
    disputes = [
        *_differences(disagreements, told_of, dossier.language),
        *dict.fromkeys(_otherwise(j) for j in judgements if j.is_answered),
    ]
    body = (*_report(dossier, used, judgements, disagreements), *disputes)
    return Draft(tuple(headlines), body, _left_out(kept, proposals, told_of))


def repair_draft(case: Case, passed: Passed, engine: Engine, limits: Thresholds) -> Draft | None:
    """The draft with other words for what the gate stopped, if the engine has any and they are needed."""
    draft, language = case.draft, case.dossier.language
    if not passed.held and len(passed.body) >= limits.max_sentences:
        return None
    stopped = {
        line: Stopped(line.statements[0].text, reason, " ".join(q.quote for q in _on_one_source(line)))
        for line in (*(() if passed.headline else draft.headlines), *draft.body)
        if not line.only_quotes and (reason := passed.faults.get(line.statements[0]))
    }
    if not (stopped and (repairs := engine.repairs(list(stopped.values())))):
        return None

    def mended(line: Line) -> Line:
        if line not in stopped or not (text := repairs.get(stopped[line])):
            return line
        statement = Statement(tidy(text, language), _on_one_source(line), line.statements[0].by)
        return replace(line, statements=(statement,))

    contradicted = [j for j in case.judgements if j.finding.verdict == "contradicted"]
    headlines = tuple(
        line
        for line in map(mended, draft.headlines)
        if not _takes_a_side(line.statements[0].text, case.dossier, contradicted, case.disagreements)
    )
    first_tries = (Omission(text=s.text, reason=s.reason) for s in repairs)
    return Draft(headlines, tuple(map(mended, draft.body)), (*draft.omissions, *first_tries))


def _on_one_source(line: Line) -> tuple[Quote, ...]:
    """Other outlets were cited for the old words."""
    return tuple(quote for quote in line.citations if quote.url == line.citations[0].url)


def _left_out(claims: list[Claim], proposals: list[Proposal], told_of: set[Sentence]) -> tuple[Omission, ...]:
    reasons = {proposal.text: proposal.left_out for proposal in proposals}
    return tuple(
        Omission(text=claim.text, reason=reasons.get(claim.text) or "the engine did not use it")
        for claim in claims
        if reasons.get(claim.text) or told_of.isdisjoint(claim.sentences)
    )


def _report(
    dossier: Dossier,
    proposals: list[Proposal],
    judgements: Sequence[Judgement],
    disagreements: Sequence[Disagreement],
) -> list[Line]:
    """What is in dispute is given as its outlet's. The gate attributes the rest, when it knows what stays."""
    disputed = {side.sentence for sides in disagreements for side in sides}
    doubted = (j.claim for j in judgements if j.finding.is_doubted or j.finding.verdict == "contradicted")
    disputed |= {sentence for claim in doubted for sentence in claim.sentences}
    # Evidence for one of a sentence's claims is none for its others.
    proven = {j.claim for j in judgements if j.finding.verdict == "supported" and not j.claim.whole}
    lone = {j.claim.sentences[0] for j in judgements if j.claim not in proven and j.claim.voices == 1}
    disputed |= lone & {sentence for claim in proven for sentence in claim.sentences}
    return [
        Line(
            "plain" if disputed.isdisjoint(dossier.cited(proposal.sentences)) else "attributed", (statement,)
        )
        for proposal in proposals
        if (statement := _statement(dossier, proposal))
    ]


def _statement(dossier: Dossier, proposal: Proposal) -> Statement | None:
    cited = dossier.cited(proposal.sentences)
    return Claim(proposal.text, cited).statement if cited else None


def _takes_a_side(
    headline: str, dossier: Dossier, contradicted: Sequence[Judgement], disagreements: Sequence[Disagreement]
) -> bool:
    language = dossier.language
    claims = [judgement.claim.text for judgement in contradicted]
    doubtful = [*claims, *(side.detail for sides in disagreements for side in sides)]
    stems = language.stems(headline)
    if any(has_run(headline, side.detail) for sides in disagreements for side in sides):
        return True
    return any(values(text, language) & values(headline, language) for text in doubtful) or any(
        len(stems & language.stems(claim)) >= RESTATES * len(stems) for claim in claims
    )


def _differences(
    disagreements: Sequence[Disagreement], told_of: set[Sentence], language: Language
) -> list[Line]:
    """A line for each disputed sentence that the report tells of, with all its rivals."""
    rivals: dict[Side, list[Side]] = {}
    for sides in disagreements:
        ours, theirs = sorted(sides, key=lambda side: side.sentence not in told_of)
        if ours.sentence in told_of:
            rivals.setdefault(ours, []).append(theirs)
    return [
        Line("differ", tuple(_in_context(side, language) for side in (ours, *others)))
        for ours, others in rivals.items()
    ]


def _in_context(side: Side, language: Language) -> Statement:
    sentence = side.sentence
    return Statement(
        clause_around(side.detail, sentence.text, language), (sentence.quote,), sentence.source.outlet
    )


def _otherwise(judgement: Judgement) -> Line:
    """Both sides in their own words. Until an editor agrees, we call nothing false."""
    said, evidence = judgement.claim.sentences[0], judgement.finding.evidence[0]
    answer = Statement(evidence.quote, (Quote(url=evidence.url, quote=evidence.quote),), evidence.source)
    return Line("otherwise", (Statement(said.text, (said.quote,), said.source.outlet), answer))

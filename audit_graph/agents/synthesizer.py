"""The synthesizer: a draft from the rulings, closing with what outlets and trusted sources dispute."""

from collections.abc import Sequence

from audit_graph.engines.engine import Engine
from audit_graph.published import Quote
from audit_graph.records import (
    Claim,
    Disagreement,
    Dossier,
    Draft,
    Judgement,
    Line,
    Omission,
    Proposal,
    Sentence,
    Side,
    Statement,
)
from audit_graph.text.details import clause_around
from audit_graph.text.language import Language
from audit_graph.text.numbers import figures
from audit_graph.text.words import has_run

# A headline with this share of its content words in a contradicted claim may be that claim.
RESTATES = 0.6


def write_draft(
    dossier: Dossier, judgements: Sequence[Judgement], disagreements: Sequence[Disagreement], engine: Engine
) -> Draft:
    contradicted = [j for j in judgements if j.finding.verdict == "contradicted"]
    answered = {j.claim.sentences[0] for j in judgements if j.is_answered}
    wholes = {j.claim.sentences[0]: j.claim.whole for j in judgements if j.claim.whole}
    told = (wholes.get(j.claim.sentences[0], j.claim) for j in judgements)
    kept = [claim for claim in dict.fromkeys(told) if claim.sentences[0] not in answered]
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
        *(_otherwise(j) for j in judgements if j.is_answered),
    ]
    body = (*_report(dossier, used, judgements, disagreements), *disputes)
    return Draft(tuple(headlines), body, _left_out(kept, proposals, told_of))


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
    doubted = (j.claim for j in judgements if j.finding.contested or j.finding.verdict == "contradicted")
    disputed |= {sentence for claim in doubted for sentence in claim.sentences}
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
    values = {figure.value for text in doubtful for figure in figures(text, language)}
    stems = language.stems(headline)
    if any(has_run(headline, side.detail) for sides in disagreements for side in sides):
        return True
    return any(figure.value in values for figure in figures(headline, language)) or any(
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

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
    Proposal,
    Statement,
    voices_of,
)
from audit_graph.text.numbers import figures
from audit_graph.text.rhetoric import is_attributed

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
    report = _report(dossier, engine.body(dossier, kept), judgements, disagreements)
    disputes = [*map(_differ, disagreements), *(_otherwise(j) for j in judgements if j.is_answered)]
    return Draft(tuple(headlines), (*report, *disputes))


def _report(
    dossier: Dossier,
    proposals: list[Proposal],
    judgements: Sequence[Judgement],
    disagreements: Sequence[Disagreement],
) -> list[Line]:
    """What only one voice says is attributed to it: at each change of voice, and always when in dispute."""
    proven = (j.claim for j in judgements if j.finding.verdict == "supported" and not j.claim.whole)
    supported = {sentence for claim in proven for sentence in claim.sentences}
    disputed = {side.sentence for sides in disagreements for side in sides}
    doubted = (j.claim for j in judgements if j.finding.contested or j.finding.verdict == "contradicted")
    disputed |= {sentence for claim in doubted for sentence in claim.sentences}
    lines, speaking = [], None
    for proposal in proposals:
        if not (statement := _statement(dossier, proposal)):
            continue
        cited = dossier.cited(proposal.sentences)
        is_alone = voices_of(s.source for s in cited) == 1 and not supported.intersection(cited)
        is_bare = (
            is_alone
            and speaking != cited[0].source.voice
            and not is_attributed(statement.text, dossier.language)
        )
        if is_bare or disputed.intersection(cited):
            lines.append(Line("attributed", (statement,)))
            speaking = cited[0].source.voice
        else:
            lines.append(Line("plain", (statement,)))
    return lines


def _statement(dossier: Dossier, proposal: Proposal) -> Statement | None:
    cited = dossier.cited(proposal.sentences)
    return Claim(proposal.text, cited).statement if cited else None


def _takes_a_side(
    headline: str, dossier: Dossier, contradicted: Sequence[Judgement], disagreements: Sequence[Disagreement]
) -> bool:
    language = dossier.language
    claims = [judgement.claim.text for judgement in contradicted]
    doubtful = [*claims, *(side.figure for sides in disagreements for side in sides)]
    values = {figure.value for text in doubtful for figure in figures(text, language)}
    stems = language.stems(headline)
    return any(figure.value in values for figure in figures(headline, language)) or any(
        len(stems & language.stems(claim)) >= RESTATES * len(stems) for claim in claims
    )


def _differ(sides: Disagreement) -> Line:
    return Line(
        "differ", tuple(Statement(s.figure, (s.sentence.quote,), s.sentence.source.outlet) for s in sides)
    )


def _otherwise(judgement: Judgement) -> Line:
    """Both sides in their own words. Until an editor agrees, we call nothing false."""
    said, evidence = judgement.claim.sentences[0], judgement.finding.evidence[0]
    answer = Statement(evidence.quote, (Quote(url=evidence.url, quote=evidence.quote),), evidence.source)
    return Line("otherwise", (Statement(said.text, (said.quote,), said.source.outlet), answer))

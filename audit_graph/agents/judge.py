"""The judge: what may be kept, what is unverified, and the rare claim that is false."""

from audit_graph.published import Ruling
from audit_graph.records import Case, Claim, Finding, Judgement
from audit_graph.text.language import Language
from audit_graph.text.names import name_words, named
from audit_graph.thresholds import Thresholds


def judge_claims(case: Case, limits: Thresholds) -> list[Judgement]:
    disputed = {side.sentence for sides in case.disagreements for side in sides}
    judgements = []
    for claim, finding in zip(case.claims, case.findings, strict=True):
        ruling = rule(claim, finding, not disputed.isdisjoint(claim.sentences), case.dossier.language, limits)
        judgements.append(Judgement(claim, finding, ruling))
    return judgements


def rule(claim: Claim, finding: Finding, is_disputed: bool, language: Language, limits: Thresholds) -> Ruling:
    if finding.verdict == "contradicted":
        is_sure = finding.confidence >= limits.enough_confidence
        refuted = is_sure and _has_outside_refuter(claim.text, finding, language)
        return "absolutely_false" if refuted else "not_verifiable"
    if finding.verdict == "supported":
        return "narrative_to_keep"
    is_corroborated = claim.voices > 1 and not is_disputed and not finding.contested
    return "narrative_to_keep" if is_corroborated else "not_verifiable"


def _has_outside_refuter(claim: str, finding: Finding, language: Language) -> bool:
    """A source that the claim names is a party to it, and its denial is only a denial."""
    parties = named(claim, language)
    sources = (name_words(evidence.source, language) for evidence in finding.evidence)
    return any(2 * len(source & parties) < len(source) for source in sources)

"""The judge: what may be kept, what is unverified, and the rare claim that is false."""

from audit_graph.published import Ruling
from audit_graph.records import Case, Finding, Judgement
from audit_graph.thresholds import Thresholds


def judge_claims(case: Case, limits: Thresholds) -> list[Judgement]:
    disputed = {side.sentence for sides in case.disagreements for side in sides}
    judgements = []
    for claim, finding in zip(case.claims, case.findings, strict=True):
        ruling = rule(finding, limits, claim.voices > 1 and disputed.isdisjoint(claim.sentences))
        is_answered = finding.verdict == "contradicted" and finding.confidence >= limits.least_confidence
        judgements.append(Judgement(claim, _as_shown(finding, limits), ruling, is_answered))
    return judgements


def rule(finding: Finding, limits: Thresholds, is_corroborated: bool = False) -> Ruling:
    if finding.verdict == "contradicted":
        is_false = finding.is_refuted and finding.confidence >= limits.enough_confidence
        return "absolutely_false" if is_false else "not_verifiable"
    is_proven = finding.verdict == "supported" and finding.confidence >= limits.least_confidence
    return (
        "narrative_to_keep" if is_proven or (is_corroborated and not finding.contested) else "not_verifiable"
    )


def _as_shown(finding: Finding, limits: Thresholds) -> Finding:
    """An article shows no verdict that the evidence, however trusted, leaves unsure."""
    if finding.verdict in ("supported", "contradicted") and finding.chance < limits.least_confidence:
        return finding.withheld
    return finding

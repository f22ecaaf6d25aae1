"""Fits the local engine's weights to labelled claims, and cross-validates them."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from audit_graph.agents.fact_checker import FactChecker, worth_reading
from audit_graph.engines.local.engine import LocalEngine
from audit_graph.engines.local.reading import Weights, look_at, signals_of
from news_eval.verdicts import VERDICTS, Labelled, LabelledClaim
from news_resources.auditor import AuditDesk
from news_resources.checks import CheckResult, check
from news_resources.digests import text_digest
from news_resources.errors import ContrasteError

LOOSENESS = 0.15  # scikit-learn's C
# What an `insufficient` claim counts for. It is the commonest label, and at 1 it swallows close calls.
UNDECIDED = 0.8


def fit(desk: AuditDesk, data: Sequence[Labelled]) -> Weights:
    claims = [claim for labelled in data for claim in labelled.claims]
    if {claim.verdict for claim in claims} != set(VERDICTS) or any(c.evidence is None for c in claims):
        raise ContrasteError(f"Fitting needs claims with evidence, and of each label: {', '.join(VERDICTS)}.")
    inquiries = [claim.inquiry(desk.room.edition) for claim in claims]
    cases = [worth_reading(map(inquiry.compare, inquiry.given or ())) for inquiry in inquiries]
    signals = [signals_of(looks) for looks in look_at(cases, desk.room.encoder, desk.entailment)]
    # A large file counts for more than a small one, but not in proportion.
    shares = np.array([len(labelled.claims) ** -0.5 for labelled in data for _ in labelled.claims])
    shares[[claim.verdict == "insufficient" for claim in claims]] *= UNDECIDED
    model = LogisticRegression(C=LOOSENESS, fit_intercept=False, max_iter=1000).fit(
        [list(row.values()) for row in signals], [claim.verdict for claim in claims], shares / shares.mean()
    )
    rows = dict(zip(model.classes_, model.coef_, strict=True))
    supported, contradicted = (
        dict(zip(signals[0], (rows[verdict] - rows["insufficient"]).round(3).tolist(), strict=True))
        for verdict in ("supported", "contradicted")
    )
    names = ", ".join(labelled.name for labelled in data)
    return Weights(fitted_on=names, supported=supported, contradicted=contradicted)


def cross_validate(desk: AuditDesk, data: Sequence[Labelled], folds: int) -> list[list[CheckResult]]:
    """Each claim is checked with weights fitted on none of the rows that make the same claim."""
    edition = desk.room.edition
    results: dict[int, CheckResult] = {}
    for fold in range(folds):
        rest = [Labelled(name, [c for c in claims if _fold(c, folds) != fold]) for name, claims in data]
        engine = LocalEngine(desk.room.encoder, desk.entailment, weights=fit(desk, rest))
        held = [claim for labelled in data for claim in labelled.claims if _fold(claim, folds) == fold]
        checked = check(FactChecker(engine, desk.search, edition.audit), edition, held)
        results |= dict(zip(map(id, held), checked, strict=True))
    return [[results[id(claim)] for claim in labelled.claims] for labelled in data]


def _fold(claim: LabelledClaim, folds: int) -> int:
    return int(text_digest(claim.claim), 16) % folds

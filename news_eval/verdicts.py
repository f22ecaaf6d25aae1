"""Scores the fact-checker on labelled claims, as `contraste check` would answer them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics import confusion_matrix, f1_score

from news_assets.claim_files import check_rows
from news_eval.rows import accepted, file_in, read_all
from news_resources.auditor import AuditDesk
from news_resources.checks import CheckRequest, CheckResult, GivenEvidence
from news_resources.editions.edition import Edition
from news_resources.progress import track

VERDICTS = ("supported", "contradicted", "insufficient")
BINS = 10

Label = Literal["supported", "contradicted", "insufficient", "conflicting"]


class LabelledEvidence(GivenEvidence):
    trust: Literal["high", "low", "unknown"] | None = "high"
    label: Label | None = None


class VerbatimClaim(CheckRequest):
    """Checked as written. A label is of those very words, and might not fit them less their "I doubt"."""

    evidence: Sequence[LabelledEvidence] | None = None

    def proposition(self, edition: Edition) -> str:
        return self.claim


class LabelledClaim(VerbatimClaim):
    label: Label

    @property
    def verdict(self) -> str:
        """The right one. Evidence on both sides is `insufficient`."""
        return "insufficient" if self.label == "conflicting" else self.label


class Labelled(NamedTuple):
    name: str
    claims: list[LabelledClaim]


def read_labelled(path: Path, edition: Edition) -> Labelled:
    file = file_in(path, "claims.jsonl")
    name = file.resolve().parent.name if file.stem == "claims" else file.stem
    return Labelled(name, read_all(file, LabelledClaim, edition))


def check_labelled(desk: AuditDesk, name: str, claims: Sequence[CheckRequest]) -> list[CheckResult]:
    checked = check_rows(desk, enumerate(claims, start=1))
    return list(accepted(name, track(checked, f"Checking {name}", len(claims))).values())


def score(name: str, claims: Sequence[LabelledClaim], results: Sequence[CheckResult]) -> dict[str, Any]:
    truth = np.array([claim.verdict for claim in claims])
    given = np.array(["insufficient" if r.verdict == "unchecked" else r.verdict for r in results])
    ruled_false = np.array([result.ruling == "absolutely_false" for result in results])
    bins = reliability(np.array([result.confidence for result in results]), truth == given)
    return {
        "data": name,
        "claims": len(claims),
        "macro_f1": round(float(f1_score(truth, given, average="macro")), 3),
        "accuracy": round(float((truth == given).mean()), 3),
        "calibration_error": round(
            sum(b["claims"] * abs(b["right"] - b["confidence"]) for b in bins) / len(claims), 3
        ),
        "confusion": confusion(truth, given, VERDICTS),
        "ruled_false": {verdict: int(ruled_false[truth == verdict].sum()) for verdict in VERDICTS},
        "reliability": bins,
    }


def confusion(truth: ArrayLike, given: ArrayLike, names: Sequence[str]) -> dict[str, dict[str, int]]:
    """For each label, how often each answer was given."""
    rows = confusion_matrix(truth, given, labels=names).tolist()
    return {name: dict(zip(names, row, strict=True)) for name, row in zip(names, rows, strict=True)}


def reliability(confidence: np.ndarray, is_right: np.ndarray) -> list[dict[str, float]]:
    """For each tenth of confidence that has claims: their mean confidence, and the share that were right."""
    tenths = np.minimum((confidence * BINS).astype(int), BINS - 1)
    return [
        {
            "confidence": round(float(confidence[chosen].mean()), 4),
            "right": round(float(is_right[chosen].mean()), 4),
            "claims": int(chosen.sum()),
        }
        for chosen in (tenths == tenth for tenth in np.unique(tenths))
    ]

"""Scores the fact-checker on labelled claims, as `contraste check` would answer them."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from sklearn.metrics import confusion_matrix, f1_score

from news_assets.audit.requests import Row, check_rows, read_rows
from news_assets.ingestion.records import Refused
from news_resources.auditor import AuditDesk
from news_resources.checks import CheckRequest, CheckResult, GivenEvidence
from news_resources.editions.edition import Edition
from news_resources.errors import ContrasteError
from news_resources.progress import track

VERDICTS = ("supported", "contradicted", "insufficient")
BINS = 10

Label = Literal["supported", "contradicted", "insufficient", "conflicting"]


class LabelledEvidence(GivenEvidence):
    trust: Literal["high", "low", "unknown"] | None = "high"
    label: Label | None = None


class LabelledClaim(CheckRequest):
    label: Label
    evidence: Sequence[LabelledEvidence] | None = None

    @property
    def verdict(self) -> str:
        """The right one. Evidence on both sides is `insufficient`."""
        return "insufficient" if self.label == "conflicting" else self.label


class Labelled(NamedTuple):
    name: str
    claims: list[LabelledClaim]


def read_labelled(path: Path, edition: Edition) -> Labelled:
    file = path / "claims.jsonl" if path.is_dir() else path
    name = file.resolve().parent.name if file.stem == "claims" else file.stem
    return Labelled(name, read_all(file, LabelledClaim, edition))


def read_all(file: Path, kind: type[Row], edition: Edition) -> list[Row]:
    if not (rows := _accepted(file, read_rows(file, kind, edition))):
        raise ContrasteError(f"{file} is empty.")
    return rows


def check_labelled(desk: AuditDesk, data: Labelled) -> list[CheckResult]:
    checked = check_rows(desk, enumerate(data.claims, start=1))
    return _accepted(data.name, track(checked, f"Checking {data.name}", len(data.claims)))


def _accepted(place: Path | str, rows: Iterable[tuple[int, Row | Refused]]) -> list[Row]:
    """A score on part of a file would mislead, so one refused row stops it."""
    accepted = []
    for number, row in rows:
        if isinstance(row, Refused):
            raise ContrasteError(f"{place}:{number}: {row}.")
        accepted.append(row)
    return accepted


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
        "confusion": {
            verdict: dict(zip(VERDICTS, row, strict=True))
            for verdict, row in zip(
                VERDICTS, confusion_matrix(truth, given, labels=VERDICTS).tolist(), strict=True
            )
        },
        "ruled_false": {verdict: int(ruled_false[truth == verdict].sum()) for verdict in VERDICTS},
        "reliability": bins,
    }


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

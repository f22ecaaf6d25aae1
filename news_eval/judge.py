"""Scores rulings against a person's labels: of the edition's published claims, or of any others."""

from collections.abc import Iterator
from datetime import date
from functools import cache
from pathlib import Path
from typing import Annotated, Any, get_args

from pydantic import BeforeValidator, ValidationError
from sklearn.metrics import cohen_kappa_score, f1_score

from audit_graph.published import Ruling
from audit_graph.text.printable import printable
from news_assets.claim_files import refusal
from news_assets.ingestion.importing.fields import Layout
from news_assets.ingestion.importing.formats import read_rows
from news_assets.ingestion.lexicon import label_key, lexicons
from news_assets.ingestion.records import Refused
from news_eval.rows import accepted, file_in
from news_eval.sample import SAMPLE_ID, published_claims
from news_eval.verdicts import VerbatimClaim, check_labelled, confusion
from news_resources.auditor import AuditDesk
from news_resources.editions.edition import Edition
from news_resources.errors import ContrasteError, first_line

RULINGS = get_args(Ruling)
LABELLED = Layout("labelled_columns", ("claim", "label"))


@cache
def _labels() -> dict[str, str]:
    listed = (item for lexicon in lexicons().values() for item in lexicon["labels"].items())
    return {label_key(word): ruling for ruling, words in listed for word in words}


def _ruling(label: object) -> str:
    """A spreadsheet turns a typed "true" into a boolean, which prints as the same word."""
    if (key := label_key(str(label))) not in _labels():
        raise ValueError(f"“{printable(str(label))[:40]}” is none of true, false and unverifiable")
    return _labels()[key]


class JudgedClaim(VerbatimClaim):
    label: Annotated[Ruling, BeforeValidator(_ruling)]


def read_judged(path: Path, edition: Edition, published: set[str]) -> tuple[list[JudgedClaim], int]:
    """The labelled rows, and how many are still blank."""
    file, blank = file_in(path, "claims.jsonl"), []

    def rows() -> Iterator[tuple[int | str, JudgedClaim | Refused]]:
        for place, row in read_rows(file, edition.encodings, LABELLED):
            if isinstance(row, Refused):
                yield place, row
            elif row.get("label") in (None, ""):
                blank.append(place)
            else:
                yield place, _judged(row, edition, published)

    try:
        claims = list(accepted(file, rows()).values())
    except (Refused, OSError, EOFError, UnicodeError) as error:
        raise ContrasteError(f"{file} cannot be read: {first_line(error)}.") from error
    if not claims:
        raise ContrasteError(f"No claim in {file} has a label.")
    return claims, len(blank)


def _judged(row: dict[str, Any], edition: Edition, published: set[str]) -> JudgedClaim | Refused:
    cells = {name: str(v) if isinstance(v, date) else v for name, v in row.items() if v not in (None, "")}
    if str(cells.get("id")) in published:
        cells.pop("date", None)  # not needed, and a spreadsheet may have made it ambiguous
    elif SAMPLE_ID.fullmatch(str(cells.get("id"))):
        return Refused("its claim is no longer published: delete the row, or its id to have it checked anew")
    try:
        return JudgedClaim.model_validate(cells, context=edition)
    except ValidationError as error:
        return refusal(error)


def evaluate_judge(desk: AuditDesk, path: Path) -> dict[str, Any]:
    """A claim that is published has its ruling looked up. Any other is checked now."""
    published: dict[Any, str] = {row.id: row.claim.ruling for row in published_claims(desk.room.db)}
    claims, blank = read_judged(path, desk.room.edition, set(published))
    others = [claim for claim in claims if claim.id not in published]
    checked = iter(check_labelled(desk, str(path), others))
    given = [published.get(claim.id) or next(checked).ruling for claim in claims]
    truth = [claim.label for claim in claims]
    return {
        "claims": len(claims),
        "published": len(claims) - len(others),
        "checked_now": len(others),
        "unlabelled": blank,
        "agreement": round(sum(map(str.__eq__, truth, given)) / len(claims), 3),
        "macro_f1": round(float(f1_score(truth, given, average="macro")), 3),
        "kappa": round(float(cohen_kappa_score(truth, given)), 3) if len({*truth, *given}) > 1 else None,
        "confusion": confusion(truth, given, RULINGS),
    }

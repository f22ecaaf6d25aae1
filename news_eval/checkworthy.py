"""Measures how well sentences are ranked by their need for checking."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel
from sklearn.metrics import average_precision_score

from audit_graph.text.language import language
from audit_graph.text.worth import worth_checking
from news_eval.rows import file_in, read_all
from news_resources.editions.edition import Edition


class LabelledSentence(BaseModel):
    text: str
    checkworthy: bool


def evaluate_checkworthy(path: Path, edition: Edition) -> dict[str, Any]:
    rows = read_all(file_in(path, "sentences.jsonl"), LabelledSentence, edition)
    labels = [row.checkworthy for row in rows]
    scores = [worth_checking(row.text, language(edition.language)) for row in rows]
    return {
        "sentences": len(rows),
        "average_precision": round(float(average_precision_score(labels, scores)), 3),
        "by_chance": round(sum(labels) / len(labels), 3),
    }

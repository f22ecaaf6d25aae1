"""Measures the rhetoric reviewer on labelled sentences and spans, and fits the local engine's weights."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, precision_recall_fscore_support
from sklearn.model_selection import KFold

from audit_graph.agents.rhetoric import review_rhetoric
from audit_graph.engines.engine import Engine
from audit_graph.engines.local.engine import LocalEngine
from audit_graph.engines.local.slant import SlantWeights, cues
from audit_graph.ports import Encoder
from audit_graph.records import Dossier, Source
from audit_graph.text.language import language, likeliest_language
from news_eval.labelled_news import LabelledSpan, read_events
from news_eval.rows import file_in, read_all
from news_resources.editions.edition import Edition
from news_resources.errors import ContrasteError
from news_resources.progress import track


class LabelledSentence(BaseModel):
    text: str
    biased: bool


class SlantedSpan(LabelledSpan):
    type: str
    quoted: bool


class Sentences:
    """Labelled sentences, each read as a headline so that it stays whole."""

    def __init__(self, path: Path, edition: Edition) -> None:
        self.rows = read_all(file_in(path, "sentences.jsonl"), LabelledSentence, edition)
        self.labels = np.array([row.biased for row in self.rows])
        self.language = language(likeliest_language(" ".join(r.text for r in self.rows), edition.language))
        self.day = edition.first_day

    def flagged(self, engine: Engine, rows: Sequence[int]) -> list[bool]:
        """Whether each has a span for which its writer answers."""
        blank = Source(url="", outlet="", title=None, text="", voice="", day=self.day)
        sources = (blank.model_copy(update={"url": str(n), "title": self.rows[n].text}) for n in rows)
        spans = review_rhetoric(Dossier(self.day, self.language, tuple(sources)), engine)
        slanted = {span.sentence.source.url for span in spans if not span.quoted}
        return [str(n) in slanted for n in rows]

    def fit(self, encoder: Encoder, rows: Sequence[int] | None = None) -> SlantWeights:
        chosen = list(range(len(self.rows)) if rows is None else rows)
        if len(set(self.labels[chosen])) < 2:
            raise ContrasteError("Fitting takes both biased and unbiased sentences.")
        table = cues([self.rows[n].text for n in chosen], self.language, encoder)
        model = LogisticRegression(max_iter=1000).fit([[*row.values()] for row in table], self.labels[chosen])
        weights = dict(zip(table[0], model.coef_[0].round(2), strict=True))
        return SlantWeights(intercept=round(model.intercept_[0], 2), weights=weights)


def evaluate_sentences(data: Sentences, engine: Engine, folds: int | None) -> dict[str, Any]:
    if not folds:
        flagged = np.array(data.flagged(engine, range(len(data.rows))))
    elif not isinstance(engine, LocalEngine) or folds > len(data.rows):
        raise ContrasteError("--folds takes the local engine, and at least as many sentences as folds.")
    else:
        flagged = np.zeros(len(data.rows), bool)
        for train, test in KFold(folds, shuffle=True, random_state=0).split(flagged):
            flagged[test] = data.flagged(replace(engine, slant=data.fit(engine.encoder, train)), test)
    macro_f1 = round(float(f1_score(data.labels, flagged, average="macro")), 3)
    return {"sentences": len(flagged), "macro_f1": macro_f1, **_scores(data.labels, flagged)}


def evaluate_spans(folder: Path, edition: Edition, engine: Engine) -> dict[str, Any]:
    """A span is right if it overlaps a labelled one. Headlines are left out."""
    labels = read_all(folder / "spans.jsonl", SlantedSpan, edition)
    found: set[int] = set()
    right, same_speaker, truth, flagged = [], [], [], []
    for event in track(read_events(folder, edition), "Reviewing rhetoric"):
        ids = {source.url for source in event.sources}
        own = {number: label for number, label in enumerate(labels) if label.id in ids}
        spans = [span for span in review_rhetoric(event, engine) if span.sentence.position]
        for span in spans:
            hits = {n: label for n, label in own.items() if label.overlaps(span.sentence, span.text)}
            found.update(hits)
            right.append(bool(hits))
            same_speaker += [label.quoted == span.quoted for label in hits.values()]
        for sentence in (sentence for sentence in event.sentences if sentence.position):
            truth.append(any(label.overlaps(sentence) for label in own.values()))
            flagged.append(any(span.sentence is sentence for span in spans))
    recalls = {
        f"{kind}_recall": _mean([n in found for n, label in enumerate(labels) if label.type == kind])
        for kind in sorted({label.type for label in labels})
    }
    return {
        "labelled_spans": len(labels),
        "spans": len(right),
        "span_precision": _mean(right),
        **recalls,
        "quoted_or_own_right": _mean(same_speaker),
        **{f"sentence_{name}": value for name, value in _scores(truth, flagged).items()},
    }


def _scores(truth: Any, flagged: Any) -> dict[str, float]:
    scores = precision_recall_fscore_support(truth, flagged, average="binary", zero_division=0)
    return {name: round(float(s), 3) for name, s in zip(("precision", "recall", "f1"), scores, strict=False)}


def _mean(values: Sequence[bool]) -> float | None:
    return round(sum(values) / len(values), 3) if values else None

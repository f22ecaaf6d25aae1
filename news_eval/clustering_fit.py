"""Fits the weights of the learned recipe to labelled events."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from sklearn.linear_model import LogisticRegression

from news_assets.stories.weights import Features, Weights
from news_eval.clustering_data import Corpus, windows_of
from news_resources.db.embeddings import NamedEncoder
from news_resources.digests import text_digest
from news_resources.editions.edition import Edition
from news_resources.errors import ContrasteError

FEATURES = list(Features.model_fields)
# Where an event ends and its follow-up begins is the least certain label, so those pairs count for less.
FOLLOW_UP_WEIGHT = 0.25
INVERSE_PENALTY = 10
# Pairs whose most telling words give less of a cosine than this are unrelated, and teach nothing.
TELLING_WORDS = 32
MIN_SHARED = 0.08


class Labelled:
    """A corpus with its events, laid out in the windows that the pipeline would see."""

    def __init__(self, corpus: Corpus, edition: Edition, encoder: NamedEncoder) -> None:
        if not corpus.events:
            raise ContrasteError(
                f"{corpus.name} has no labels: give it an events.jsonl, or each article an `event`."
            )
        self.corpus = corpus
        self.windows = windows_of(corpus, edition, encoder)

    @cached_property
    def pairs(self) -> tuple[np.ndarray, np.ndarray]:
        """The features, and the two ids, of each labelled pair that has something in common."""
        features, ids = [np.empty((0, len(FEATURES)))], [np.empty((0, 2), str)]
        for window in self.windows:
            if len(window.news) > 1:
                names = np.array([report.id for report in window.news])
                known = np.array([name in self.corpus.events for name in names])
                a, b = window.profiles.sharing(TELLING_WORDS, MIN_SHARED)
                kept = known[a] & known[b] & (b >= window.first_of_day)
                values = dict(window.profiles.features(a[kept], b[kept]))
                features.append(np.column_stack([values[name] for name in FEATURES]))
                ids.append(np.column_stack([names[a[kept]], names[b[kept]]]))
        return np.concatenate(features), np.concatenate(ids)

    def fold(self, number: int, folds: int) -> set[str]:
        """The articles of a share of the sagas. No event, nor any of its follow-ups, spans two folds."""
        return {id for id, saga in self.corpus.sagas.items() if int(text_digest(saga), 16) % folds == number}


def fit(sets: Sequence[Labelled], held_out: Sequence[set[str]] | None = None) -> Weights:
    """Each set counts alike, whatever its size. No pair with a held-out article is seen."""
    mean_size = np.mean([len(each.corpus.events) for each in sets])
    rows, same_event, weights = [], [], []
    for each, hidden in zip(sets, held_out or [set()] * len(sets), strict=True):
        events, sagas = each.corpus.events, each.corpus.sagas
        for row, (a, b) in zip(*each.pairs, strict=True):
            if a not in hidden and b not in hidden:
                follow_up = sagas[a] == sagas[b] and events[a] != events[b]
                rows.append(row)
                same_event.append(events[a] == events[b])
                weights.append(mean_size / len(events) * (FOLLOW_UP_WEIGHT if follow_up else 1))
    if len(set(same_event)) < 2:
        raise ContrasteError(
            "Fitting needs more labels: pairs on one event, and like pairs on different ones."
        )
    model = LogisticRegression(C=INVERSE_PENALTY, solver="newton-cholesky").fit(rows, same_event, weights)
    return Weights(
        fitted_on=", ".join(f"{each.corpus.name} ({len(each.corpus.events)} articles)" for each in sets),
        bias=round(model.intercept_[0], 2),
        features=Features(**dict(zip(FEATURES, model.coef_[0].round(2), strict=True))),
    )

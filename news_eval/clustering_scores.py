"""Pairwise and BCubed scores, from counts kept per article so that cross-validation can mix its folds."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping

import numpy as np

from news_eval.clustering_data import Corpus


def overlaps(corpus: Corpus, stories: Mapping[str, Hashable]) -> np.ndarray:
    """For each labelled article, how many share its story, its event, both, and its story and saga."""
    found, events = [stories[id] for id in corpus.events], list(corpus.events.values())
    keys = (found, events, zip(found, events, strict=True), zip(found, corpus.sagas.values(), strict=True))
    return np.array([_sizes(each) for each in keys])


def scores(counts: np.ndarray) -> dict[str, float]:
    story, event, both, _ = counts
    found, true, right, same_saga = (counts - 1).sum(axis=1)
    return {
        **precision_recall(right, found, true),
        "f1_without_follow_ups": precision_recall(right, found - (same_saga - right), true)["f1"],
        "bcubed_f1": _harmonic((both / story).mean(), (both / event).mean()),
    }


def precision_recall(right: float, found: float, true: float) -> dict[str, float]:
    precision, recall = float(right / found) if found else 1.0, float(right / true) if true else 1.0
    return {"precision": precision, "recall": recall, "f1": _harmonic(precision, recall)}


def _harmonic(a: float, b: float) -> float:
    return float(2 * a * b / (a + b)) if a + b else 0.0


def _sizes(keys: Iterable[Hashable]) -> list[int]:
    listed = list(keys)
    sizes = Counter(listed)
    return [sizes[key] for key in listed]

"""How alike two articles of a window are, by each recipe.

Scores take two arrays of positions: flat ones for a list of pairs, or `np.ix_` ones for a whole block.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from news_assets.stories.neighbours import Matrix, Pairs, neighbours, strongest_terms
from news_assets.stories.terms import Mentions, Terms
from news_assets.stories.weights import Weights
from news_resources.db.stories import Report

# Articles are compared in full only if their most telling words give this much of a cosine.
# In the labelled sets, every pair that reaches the default threshold has 0.23 or more.
TELLING_WORDS = 48
MIN_SHARED = 0.15


class Profiles:
    """All that is compared about a window's articles."""

    def __init__(self, reports: Sequence[Report], vectors: np.ndarray) -> None:
        self.vectors = vectors
        self.terms = Terms(reports)
        self.days = np.array([report.day.toordinal() for report in reports], np.float32)
        self.outlets = np.unique([report.outlet for report in reports], return_inverse=True)[1]

    def features(self, a: np.ndarray, b: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
        terms = self.terms
        yield "meaning", products(self.vectors, self.vectors, a, b)
        # Square roots, because the first words that two texts share say more than the last.
        yield "words", np.sqrt(products(terms.words, terms.words, a, b))
        yield "names", np.sqrt(products(terms.names, terms.names, a, b))
        yield "numbers", np.sqrt(products(terms.numbers, terms.numbers, a, b))
        yield "headline", np.add(*_shares(terms.headline, a, b)) / 2
        # What tells today's forecast, or closing price, from yesterday's in the same words.
        yield "other_figures", _disagreement(terms.figures, a, b)
        days_apart = np.abs(self.days[a] - self.days[b])
        # A story that goes on names a new weekday too, so across days that says less.
        yield "other_weekday", _disagreement(terms.weekday, a, b) / (1 + days_apart)
        yield "days_apart", days_apart
        yield "same_outlet", (self.outlets[a] == self.outlets[b]).astype(np.float32)

    def sharing(self, telling_words: int, least: float) -> Pairs:
        return neighbours(strongest_terms(self.terms.words, telling_words), least)


@dataclass(frozen=True)
class Chances:
    """The learned recipe: the chance that two articles report the same event."""

    profiles: Profiles
    weights: Weights

    def __len__(self) -> int:
        return len(self.profiles.vectors)

    def score(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return np.asarray(expit(self.log_odds(a, b)))

    def log_odds(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        terms = (getattr(self.weights.features, name) * value for name, value in self.profiles.features(a, b))
        return np.asarray(sum(terms) + self.weights.bias)

    def candidates(self) -> Pairs:
        return self.profiles.sharing(TELLING_WORDS, MIN_SHARED)


@dataclass(frozen=True)
class Cosines:
    """The plain recipe: the cosine of two embeddings."""

    vectors: np.ndarray

    def __len__(self) -> int:
        return len(self.vectors)

    def score(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return products(self.vectors, self.vectors, a, b)

    def candidates(self) -> Pairs:
        return neighbours(self.vectors, 0)


Scorer = Chances | Cosines


def products(left: Matrix, right: Matrix, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    if a.ndim == 1:
        return np.asarray((left[a] * right[b]).sum(axis=1))
    block = left[a.ravel()] @ right[b.ravel()].T
    return block if isinstance(block, np.ndarray) else np.asarray(block.toarray())


def _shares(mentions: Mentions, a: np.ndarray, b: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return products(mentions.lead, mentions.anywhere, a, b), products(mentions.anywhere, mentions.lead, a, b)


def _disagreement(mentions: Mentions, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """1 where each leads with something that the other never mentions. Silence is no disagreement."""
    both_say = mentions.any_in_lead[a] & mentions.any_in_lead[b]
    return np.asarray(both_say * (1 - np.maximum(*_shares(mentions, a, b))))

"""A window's articles as sparse rows of terms, weighed by their place and by their rarity in the window."""

import re
from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from scipy.sparse import csr_array

from audit_graph.text.language import language, language_codes
from audit_graph.text.words import words
from news_resources.db.stories import Report

READ = 2500  # characters of a text; what follows is background
STEM = 4  # letters kept of a word, so that inflections match
# News tells the event first and its saga after, so the 15th content word counts half and the 45th a quarter.
HALF_WEIGHT_AT = 15
UNTITLED_HEADLINE = 8  # first content words, which stand in for a missing title
# Rarity is counted as if the window also held this many unrelated articles. Without them, the words of a
# small window's biggest story would look common, and that story would fall apart.
UNRELATED = 300
RARITY_POWER = 1.5

_WORD_IN_SENTENCE = re.compile(r"(?<=[\w,;] )[^\W\d_a-z]\w+")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


@dataclass(frozen=True)
class Terms:
    """One row per article. The product of two rows is a cosine, or for `headline` by `present` a share."""

    words: csr_array
    present: csr_array
    headline: csr_array
    names: csr_array
    numbers: csr_array


class Rows:
    """A sparse matrix in the making. Rows that share `columns` can be multiplied."""

    def __init__(self, columns: defaultdict[Hashable, int] | None = None) -> None:
        self.columns = defaultdict(count().__next__) if columns is None else columns
        self._indices, self._weights, self._ends = array("i"), array("f"), array("i", [0])

    def add(self, terms: Iterable[Hashable], weights: Sequence[float] | None = None) -> None:
        self._indices.extend(map(self.columns.__getitem__, terms))
        added = len(self._indices) - self._ends[-1]
        self._weights.extend([1.0] * added if weights is None else weights[:added])
        self._ends.append(len(self._indices))

    def matrix(self) -> csr_array:
        shape = (len(self._ends) - 1, len(self.columns))
        matrix = csr_array((self._weights, self._indices, self._ends), shape)
        matrix.sum_duplicates()
        return matrix


def read_terms(reports: Sequence[Report]) -> Terms:
    stems, names, numbers = Rows(), Rows(), Rows()
    headlines = Rows(stems.columns)
    fading = [HALF_WEIGHT_AT / (HALF_WEIGHT_AT + place) for place in range(READ)]
    function_words = {code: language(code).function_words for code in language_codes()}
    for report in reports:
        skipped = function_words.get(report.language, frozenset())
        text = report.text[:READ]
        title, body = _stems(report.title or "", skipped), _stems(text, skipped)[:READ]
        stems.add(title + body, [1.0] * len(title) + fading[: len(body)])
        headlines.add(dict.fromkeys(title or body[:UNTITLED_HEADLINE]))
        capitalised = " ".join(word for word in _WORD_IN_SENTENCE.findall(text) if word[0].isupper())
        names.add(word for word in words(capitalised) if word not in skipped)
        numbers.add(_NUMBER.findall(f"{report.title or ''} {text}"))
    counts = stems.matrix()
    headline = headlines.matrix() * _rarity(counts)
    return Terms(
        words=_tf_idf(counts),
        present=counts.sign(),
        headline=_divide_rows(headline, headline.sum(axis=1)),
        names=_tf_idf(names.matrix(), unshared=1),
        numbers=_tf_idf(numbers.matrix(), unshared=1),
    )


def _stems(text: str, skipped: frozenset[str]) -> list[str]:
    return [word[:STEM] for word in words(text) if word not in skipped]


def _rarity(counts: csr_array) -> np.ndarray:
    return _rarity_of(np.bincount(counts.indices, minlength=counts.shape[1]), counts.shape[0])


def _rarity_of(holders: np.ndarray, articles: int) -> np.ndarray:
    return (np.log((articles + UNRELATED) / (holders + 1)) ** RARITY_POWER).astype(np.float32)


def _tf_idf(counts: csr_array, unshared: int = 0) -> csr_array:
    """Unit rows. `unshared` imaginary terms keep two texts with one name each from being a perfect match."""
    rows = counts.log1p()
    rows.data *= _rarity(counts)[rows.indices]
    lone_term = np.log(2) * _rarity_of(np.array(1), counts.shape[0])
    return _divide_rows(rows, np.sqrt(rows.power(2).sum(axis=1) + unshared * lone_term**2))


def _divide_rows(matrix: csr_array, divisors: np.ndarray) -> csr_array:
    rows = csr_array(matrix)
    rows.data /= np.repeat(divisors, np.diff(rows.indptr))
    return rows

"""A library's passages in memory, without their texts, to rank them exactly: by BM25, or by cosine.

A day's audits search some 700 times, each among the documents up to its day. No index answers that exactly,
and Postgres would read every passage each time.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple, Self

import numpy as np
import simsimd

CANDIDATES = 30  # from each of the two rankings
ROUNDING = 1e-4  # more than a cosine in single precision can be out by
LONGEST = 1.3  # more than a unit vector of 4,096 dimensions can measure once it is rounded
NUMBER, SCALE = np.dtype("<i4"), np.dtype("<f4")


class PackedDay(NamedTuple):
    """A day's passages as arrays of NUMBER: their ids, how many terms each has, and those terms."""

    day: date
    ids: bytes
    sizes: bytes
    terms: bytes

    @classmethod
    def of(cls, day: date, terms_by_id: dict[int, list[int]]) -> Self:
        lists = terms_by_id.values()
        columns = terms_by_id, map(len, lists), (term for terms in lists for term in terms)
        return cls(day, *(np.fromiter(column, NUMBER).tobytes() for column in columns))


def pack_vectors(vectors: np.ndarray) -> bytes:
    """Each row in a quarter of its size: a SCALE, and then a byte for each dimension."""
    scales, digits = _rounded(vectors)
    return np.hstack([scales.view(np.int8), digits]).tobytes()


def _rounded(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    scales = (np.abs(vectors).max(axis=-1, keepdims=True) / 127).astype(SCALE)
    return scales, np.rint(vectors / scales).astype(np.int8)


class Passages:
    """The days must be in order. Of two passages that score alike, the earlier comes first."""

    def __init__(self, days: Sequence[PackedDay]) -> None:
        from scipy.sparse import csr_array

        self._days = [packed.day for packed in days]
        self._ends = np.cumsum([0, *(len(packed.ids) // NUMBER.itemsize for packed in days)])
        self._ids, self._sizes, terms = (
            np.frombuffer(b"".join(getattr(packed, column) for packed in days), NUMBER)
            for column in ("ids", "sizes", "terms")
        )
        self._terms_before = np.insert(self._sizes.cumsum(dtype=NUMBER), 0, 0)
        shape = len(self._ids), terms.max(initial=0) + 1
        holders = csr_array((np.ones(len(terms), bool), terms, self._terms_before), shape).tocsc()
        self._holders, self._starts = holders.indices, holders.indptr
        self._digits, self._scales = np.empty((0, 0), np.int8), np.empty(0, SCALE)

    def by_words(self, terms: Iterable[int], until: date) -> dict[int, float]:
        """Each term counts once. Only passages up to the day weigh it, so later ones change nothing."""
        if not (total := self._count(until)):
            return {}
        usual, scores = self._terms_before[total] / total, np.zeros(total)
        for term in (term for term in terms if term + 1 < len(self._starts)):
            holders = self._holders[self._starts[term] : self._starts[term + 1]]
            holders = holders[: holders.searchsorted(NUMBER.type(total))]
            rarity = np.log(1 + (total - len(holders) + 0.5) / (len(holders) + 0.5))
            scores[holders] += rarity / (1 + 0.9 * (0.6 + 0.4 * self._sizes[holders] / usual))
        hits = np.flatnonzero(scores > 0)
        return {int(self._ids[hits[at]]): score for at, score in best_of(scores[hits].round(6)).items()}

    def near(self, query: np.ndarray, until: date) -> list[int]:
        """The ids of all that may be among the best by cosine, whatever packing has rounded away."""
        if not (total := self._count(until)):
            return []
        scales, (scale, digits) = self._scales[:total], _rounded(query)
        doubt = np.abs(query).sum() / 2  # for each unit of a row's scale
        # Bytes times bytes is five times as quick, so most rows are ruled out with the query rounded too.
        rough = np.asarray(simsimd.dot(self._digits[:total], digits), np.float32) * scales * scale
        error = doubt * scales.max() + LONGEST * np.linalg.norm(query - scale * digits)
        rows = np.flatnonzero(rough >= _least_of_best(rough) - 2 * error - ROUNDING)
        # Not as a product of matrices, whose threads would go on spinning while the models want the cores.
        finer, scales = np.einsum("ij,j->i", self._digits[rows], query), scales[rows]
        least = _least_of_best((finer - doubt) * scales) - ROUNDING
        return [*map(int, self._ids[rows[(finer + doubt) * scales >= least]])]

    @property
    def lacks_vectors(self) -> bool:
        return len(self._scales) < len(self._ids)

    def ids_by_day(self) -> dict[date, np.ndarray]:
        return dict(zip(self._days, np.split(self._ids, self._ends[1:]), strict=False))

    def take_vectors(self, packed: Iterable[bytes]) -> None:
        """Those of every passage, in order."""
        rows = bytearray()
        for some in packed:
            rows += some
        table = np.frombuffer(rows, np.int8).reshape(len(self._ids), -1)
        self._digits = table[:, SCALE.itemsize :]
        self._scales = table[:, : SCALE.itemsize].copy().view(SCALE).ravel()

    def _count(self, until: date) -> int:
        return int(self._ends[bisect_right(self._days, until)])


def best_of(scores: np.ndarray) -> dict[int, float]:
    """The places of the best, and their scores, from the highest down."""
    top = np.flatnonzero(scores >= _least_of_best(scores))
    ranked = top[np.argsort(-scores[top], kind="stable")][:CANDIDATES]
    return dict(zip(ranked.tolist(), scores[ranked].tolist(), strict=True))


def _least_of_best(scores: np.ndarray) -> float:
    return float(np.partition(scores, -CANDIDATES)[-CANDIDATES]) if len(scores) > CANDIDATES else -np.inf

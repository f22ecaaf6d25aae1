"""Sparse matrices with a row for each text and a column for each term."""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count

import numpy as np
from scipy.sparse import csr_array


class Rows:
    """A matrix in the making. Two that share their `columns` can be multiplied."""

    def __init__(self, columns: defaultdict[Hashable, int] | None = None) -> None:
        self.columns = defaultdict(count().__next__) if columns is None else columns
        self._indices, self._weights, self._ends = array("i"), array("f"), array("i", [0])

    def add(self, terms: Iterable[Hashable], weights: list[float] | None = None) -> None:
        """Add a row. A repeated term gets the sum of its weights, which are 1 unless given."""
        self._indices.extend(map(self.columns.__getitem__, terms))
        self._weights.extend(weights or [1.0] * (len(self._indices) - self._ends[-1]))
        self._ends.append(len(self._indices))

    def matrix(self) -> csr_array:
        shape = (len(self._ends) - 1, len(self.columns))
        matrix = csr_array((self._weights, self._indices, self._ends), shape, copy=True)
        matrix.sum_duplicates()
        return matrix


def divide_rows(matrix: csr_array, divisors: np.ndarray) -> csr_array:
    """Divides in place."""
    matrix.data /= np.repeat(divisors, np.diff(matrix.indptr))
    return matrix

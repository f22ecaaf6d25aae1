"""Each row's nearest rows, from products taken a block at a time, so that memory follows the rows."""

from typing import TypeAlias

import numpy as np
from scipy.sparse import coo_array, csr_array

Matrix: TypeAlias = np.ndarray | csr_array
Pairs = tuple[np.ndarray, np.ndarray]

NEAREST = 32
BLOCK = 256


def neighbours(rows: Matrix, floor: float) -> Pairs:
    """The pairs (a, b), a < b, in which one is among the other's nearest, with a product above `floor`."""
    size = rows.shape[0]
    columns = rows.T if isinstance(rows, np.ndarray) else rows.T.tocsr()
    found = []
    for start in range(0, size, BLOCK):
        near = _top(_above(rows[start : start + BLOCK] @ columns, floor), NEAREST + 1)  # itself included
        a, b = near.row.astype(np.int64) + start, near.col
        found.append((np.minimum(a, b) * size + np.maximum(a, b))[a != b])
    first, second = np.divmod(np.unique(np.concatenate(found)), size)
    return first, second


def strongest_terms(rows: csr_array, count: int) -> csr_array:
    """Only the `count` heaviest terms of each row. Common terms go, and most of a product's cost."""
    return _top(rows.tocoo(), count).tocsr()


def _above(block: Matrix, floor: float) -> coo_array:
    if isinstance(block, np.ndarray):
        cut = max(0, block.shape[1] - NEAREST - 1)
        return coo_array(block * ((block > floor) & (block >= np.partition(block, cut)[:, [cut]])))
    block.data[block.data <= floor] = 0
    block.eliminate_zeros()
    return block.tocoo()


def _top(entries: coo_array, count: int) -> coo_array:
    # By row, then by falling value. Values are at most 1, so one key does, and sorts faster than two.
    order = np.argsort(2.0 * entries.row - entries.data, kind="stable")
    rows = entries.row[order]
    kept = order[np.arange(len(order)) - np.searchsorted(rows, rows) < count]
    return coo_array((entries.data[kept], (entries.row[kept], entries.col[kept])), entries.shape)

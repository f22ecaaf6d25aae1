"""Average linkage without a matrix over the whole window.

Two groups can average the threshold only if one of their pairs reaches it. So no group crosses a connected
component of such pairs, and linkage inside each component gives what linkage over all pairs would.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from news_assets.stories.pairs import Scorer

BATCH = 256  # small components are scored together, up to about this many articles
LARGEST = 6000  # a component's distances then take 300 MB
PAIRS_AT_ONCE = 20_000


def group(scorer: Scorer, threshold: float) -> list[np.ndarray]:
    """The window's positions, in groups whose members are in ascending order."""
    everyone = np.arange(len(scorer))
    if len(scorer) <= BATCH:
        return link_on_average(scorer, everyone, threshold)
    batches = _batches(_components(_strong_pairs(scorer, threshold), everyone))
    return [members for batch in batches for members in link_on_average(scorer, batch, threshold)]


def link_on_average(scorer: Scorer, members: np.ndarray, threshold: float) -> list[np.ndarray]:
    if len(members) < 2:
        return members_by_label(members, members)
    tree = linkage(distances(scorer, members), "average")
    return members_by_label(members, fcluster(tree, 1 - threshold, "distance"))


def distances(scorer: Scorer, members: np.ndarray) -> np.ndarray:
    """One minus the score of every pair, in scipy's condensed form."""
    condensed, end = np.empty(len(members) * (len(members) - 1) // 2), 0
    for start in range(0, len(members), BATCH):
        block = scorer.score(*np.ix_(members[start : start + BATCH], members[start:]))
        upper = block[np.triu(np.ones(block.shape, bool), 1)]
        condensed[end : end + len(upper)] = np.maximum(1 - upper, 0)
        end += len(upper)
    return condensed


def members_by_label(members: np.ndarray, labels: np.ndarray) -> list[np.ndarray]:
    groups = defaultdict(list)
    for member, label in zip(members.tolist(), labels.tolist(), strict=True):
        groups[label].append(member)
    return list(map(np.array, groups.values()))


def _strong_pairs(scorer: Scorer, threshold: float) -> csr_array:
    a, b = scorer.candidates()
    scores = np.empty(len(a))
    for start in range(0, len(a), PAIRS_AT_ONCE):
        some = slice(start, start + PAIRS_AT_ONCE)
        scores[some] = scorer.score(a[some], b[some])
    strong = scores >= threshold
    return csr_array((scores[strong], (a[strong], b[strong])), (len(scorer), len(scorer)))


def _components(edges: csr_array, members: np.ndarray) -> Iterator[np.ndarray]:
    """Connected components. One that would not fit in memory is cut at its weakest pairs until it does."""
    for inside in members_by_label(np.arange(len(members)), connected_components(edges, directed=False)[1]):
        if len(inside) <= LARGEST:
            yield members[inside]
            continue
        stronger = edges[inside][:, inside]
        stronger.data[stronger.data <= np.quantile(stronger.data, 0.1)] = 0
        stronger.eliminate_zeros()
        yield from _components(stronger, members[inside])


def _batches(components: Iterator[np.ndarray]) -> Iterator[np.ndarray]:
    batch: list[int] = []
    for members in components:
        if len(members) == 1:
            yield members
            continue
        batch.extend(members)
        if len(batch) >= BATCH:
            yield np.sort(batch)
            batch = []
    yield np.sort(batch)

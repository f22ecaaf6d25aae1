"""Which articles of a story are one text, however trimmed, retitled or uncredited."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, vstack
from scipy.sparse.csgraph import connected_components

from audit_graph.text.quotations import own_words
from audit_graph.text.words import shingles
from news_assets.stories.rows import Rows

BLOCK = 256


def voice_labels(texts: Sequence[str], min_reprinted: float) -> np.ndarray:
    """A label for each text. Two share it if most of one's own words are in the other, or in its reprints."""
    if len(texts) == 1:
        return np.zeros(1, int)
    own = Rows()
    whole = Rows(own.columns)
    for text in texts:
        runs = shingles(text)
        whole.add(runs)
        # Reporters who heard the same speech quote the same words, so only the words around them count.
        own.add(runs & shingles(own_words(text)) or runs)
    own_runs, holders = own.matrix(), whole.matrix().T.tocsr()
    blocks = (own_runs[start : start + BLOCK] for start in range(0, len(texts), BLOCK))
    copied = [
        csr_array((block @ holders).toarray() >= min_reprinted * block.sum(axis=1)[:, None])
        for block in blocks
    ]
    return np.asarray(connected_components(vstack(copied), directed=False)[1])

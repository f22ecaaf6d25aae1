"""Texts to unit vectors, with a sentence-transformers model on this machine."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from news_resources.models.download import model_folder


class LocalEncoder:
    def __init__(self, name: str) -> None:
        self.name = name

    @cached_property
    def _model(self) -> Any:
        from sentence_transformers import SentenceTransformer

        return SentenceTransformer(model_folder(self.name))

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """One unit row per text."""
        if not texts:
            return np.empty((0, 0), np.float32)
        return np.asarray(self._model.encode(list(texts), normalize_embeddings=True, show_progress_bar=False))

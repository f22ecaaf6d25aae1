"""Texts to unit vectors, with a sentence-transformers model on this machine."""

import copy
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np

from news_resources.models.cores import MODEL_THREAD, across_cores
from news_resources.models.loading import load_model

CHUNK = 1024  # texts tokenised at once
BATCH_TOKENS = {"cpu": 512, "gpu": 16_384}  # on a processor, what stays in one core's cache
FAITHFUL = 0.99  # the least cosine to fp32 at which 8-bit integers are used
PROBE = "On Monday 3 May, Mayor Oda Quill said that the Varn bridge would cost 4.2 million and open in 2031."


class LocalEncoder:
    """A text's vector does not depend on its batch-mates: a batch holds texts of one length, unpadded."""

    def __init__(self, name: str) -> None:
        self.name = name

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """One unit row per text."""

        def embed(start: int) -> np.ndarray:
            return _embed(_model(self.name), texts[start : start + CHUNK])

        chunks = [MODEL_THREAD.submit(embed, start).result() for start in range(0, len(texts), CHUNK)]
        return np.concatenate(chunks) if chunks else np.empty((0, 0), np.float32)


@cache
def _model(name: str) -> Any:
    from sentence_transformers import SentenceTransformer

    from news_resources.models.int8 import Int8Linear
    from news_resources.models.layers import has_onednn, replace_linear

    model = load_model(SentenceTransformer, name).eval()  # on a GPU, if there is one
    if model.device.type == "cpu" and has_onednn():
        exact = _embed(model, [PROBE])[0]
        # The copy shares the tokenizer, and the floats, which are dropped as it replaces its layers.
        quick = copy.deepcopy(model, {id(part): part for part in (model.tokenizer, *model.parameters())})
        replace_linear(quick, Int8Linear)
        if _embed(quick, [PROBE])[0] @ exact >= FAITHFUL:
            return quick
    return model


def _embed(model: Any, texts: Sequence[str]) -> np.ndarray:
    import torch

    inputs = model.preprocess(list(texts))
    used = inputs["attention_mask"].bool()

    def run(rows: list[int]) -> Any:
        batch = {
            key: value[rows][:, used[rows[0]]].to(model.device) if torch.is_tensor(value) else value
            for key, value in inputs.items()
        }
        with torch.inference_mode():
            return torch.nn.functional.normalize(model(batch)["sentence_embedding"].float()).cpu()

    on_cpu = model.device.type == "cpu"
    batches = list(_batches(used.sum(1).tolist(), BATCH_TOKENS["cpu" if on_cpu else "gpu"]))
    vectors = torch.cat(across_cores(run, batches, on_cpu)).numpy()
    return np.asarray(vectors[np.argsort(np.concatenate(batches))])


def _batches(lengths: list[int], tokens: int) -> Iterator[list[int]]:
    by_length = defaultdict(list)
    for row, length in enumerate(lengths):
        by_length[length].append(row)
    for length, rows in by_length.items():
        size = max(1, tokens // length)
        yield from (rows[start : start + size] for start in range(0, len(rows), size))

"""A natural language inference model on this machine."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from audit_graph.ports import Inference
from news_resources.models.download import model_folder

MODEL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
BATCH = 4  # on a processor, larger batches lose more to padding than they gain


class LocalEntailment:
    name = MODEL

    def __init__(self) -> None:
        self._known: dict[tuple[str, str], Inference] = {}

    @cached_property
    def _model(self) -> Any:
        import torch
        from sentence_transformers import CrossEncoder

        # The weights are stored in half precision, which most processors compute very slowly.
        return CrossEncoder(model_folder(MODEL), max_length=512, model_kwargs={"dtype": torch.float32})

    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference]:
        if new := [pair for pair in dict.fromkeys(pairs) if pair not in self._known]:
            rows = self._model.predict(new, batch_size=BATCH, apply_softmax=True, show_progress_bar=False)
            column = self._model.config.label2id
            for pair, row in zip(new, rows, strict=True):
                # Rounded, because the last digits depend on a pair's batch-mates.
                self._known[pair] = Inference(
                    *(round(float(row[column[c]]), 3) for c in ("entailment", "contradiction"))
                )
        return [self._known[pair] for pair in pairs]

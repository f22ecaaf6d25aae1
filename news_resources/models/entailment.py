"""A natural language inference model on this machine."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from audit_graph.ports import Inference
from news_resources.models.loading import load_model

MODEL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
# A batch costs as much as 85 more tokens, for the model's table of positions. Padding costs like any token.
BATCH_COST, LARGEST_BATCH = 85, 16


class LocalEntailment:
    name = MODEL

    def __init__(self) -> None:
        self._known: dict[tuple[str, str], Inference] = {}

    @cached_property
    def _model(self) -> Any:
        import torch
        from sentence_transformers import CrossEncoder

        # The weights are stored in half precision, which most processors compute very slowly.
        return load_model(CrossEncoder, MODEL, max_length=512, model_kwargs={"dtype": torch.float32})

    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference]:
        if new := [pair for pair in dict.fromkeys(pairs) if pair not in self._known]:
            column = self._model.config.label2id
            for batch in self._batches(new):
                rows = self._model.predict(
                    batch, batch_size=len(batch), apply_softmax=True, show_progress_bar=False
                )
                for pair, row in zip(batch, rows, strict=True):
                    # Rounded, because the last digits depend on a pair's batch-mates.
                    self._known[pair] = Inference(
                        *(round(float(row[column[c]]), 3) for c in ("entailment", "contradiction"))
                    )
        return [self._known[pair] for pair in pairs]

    def _batches(self, pairs: list[tuple[str, str]]) -> list[list[tuple[str, str]]]:
        """Pairs of like length. A batch ends where padding it would cost more than starting another."""
        tokens = {pair: len(self._model.tokenizer(*pair, truncation=True)["input_ids"]) for pair in pairs}
        batches: list[list[tuple[str, str]]] = [[]]
        for pair in sorted(pairs, key=tokens.__getitem__):
            padding = sum(tokens[pair] - tokens[shorter] for shorter in batches[-1])
            if padding > BATCH_COST or len(batches[-1]) == LARGEST_BATCH:
                batches.append([])
            batches[-1].append(pair)
        return batches

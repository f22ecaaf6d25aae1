"""A natural language inference model on this machine."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from audit_graph.ports import Inference
from news_resources.models.cores import MODEL_THREAD, across_cores
from news_resources.models.loading import load_model

MODEL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
GPU_BATCH = 16  # a processor reads each pair alone: that is as fast, and no result hangs on a batch-mate

Pair = tuple[str, str]


class LocalEntailment:
    name = MODEL

    def infer(self, pairs: Sequence[Pair]) -> list[Inference]:
        # The longest first, so that batches need little padding and the cores finish together.
        ordered = sorted(dict.fromkeys(pairs), key=lambda pair: -len(pair[0]) - len(pair[1]))
        known = dict(zip(ordered, _predict(ordered) if ordered else [], strict=True))
        return [known[pair] for pair in pairs]


@cache
def _model() -> Any:
    import torch
    from sentence_transformers import CrossEncoder

    from news_resources.models import deberta

    model = load_model(CrossEncoder, MODEL, max_length=512, model_kwargs={"dtype": torch.float16}).eval()
    deberta.prepare(model.model)
    return model


def _predict(pairs: list[Pair]) -> list[Inference]:
    import torch

    model = MODEL_THREAD.submit(_model).result()
    columns = [model.config.label2id[label] for label in ("entailment", "contradiction")]
    on_cpu = model.device.type == "cpu"
    size = 1 if on_cpu else GPU_BATCH

    def tokenise(start: int) -> Any:
        return model.tokenizer(
            pairs[start : start + size], padding=True, truncation=True, return_tensors="pt"
        )

    def run(inputs: Any) -> Any:
        with torch.inference_mode():
            return model.model(**inputs.to(model.device)).logits.softmax(dim=1)[:, columns].cpu()

    rows = across_cores(run, list(MODEL_THREAD.map(tokenise, range(0, len(pairs), size))), on_cpu)
    # Rounded, because the last digits differ between machines.
    return [Inference(round(pro, 3), round(con, 3)) for pro, con in torch.cat(rows).tolist()]

"""A `contraste` command, with its time split into start-up, model arithmetic and all the rest.

    python -m benchmarks.suite.metered REPORT.json real|stand-ins COMMAND...

Start-up is importing the libraries and loading the models. The stand-ins compare words in place of the
models, so that large runs can time everything else, and count what the models would have been asked.
"""

import importlib
import json
import sys
import time
import zlib
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np

from audit_graph.ports import Inference
from audit_graph.text.language import language
from news_cli.main import main
from news_resources.models import encoder, entailment
from news_resources.newsroom import Newsroom

LOADED_WHEN_NEEDED = (
    "audit_graph.graph",
    "news_assets.ingestion.crawling",
    "news_assets.ingestion.filing",
    "news_assets.runtime.materialize",
    "news_assets.stories.links",
)
spent: Counter[str] = Counter()
calls: list[tuple[float, float]] = []


@cache
def _direction(stem):
    return np.random.default_rng(zlib.crc32(stem.encode())).normal(size=384).astype(np.float32)


def encode_by_words(_, texts):
    rows = np.array([sum(map(_direction, ["", *sorted(language("en").stems(text))])) for text in texts])
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def infer_by_words(_, pairs):
    stems = ([*map(language("en").stems, pair)] for pair in pairs)
    return [Inference(0.98 if len(said & known) >= 0.7 * len(said) else 0.02, 0.01) for known, said in stems]


def metered(work, unit):
    def run(model, items):
        began = time.perf_counter()
        result = work(model, items)
        calls.append((began, time.perf_counter()))
        spent[unit] += len(items)
        return result

    return run


def seconds_in_models():
    """Calls from two threads overlap, and count once."""
    total = last = 0
    for began, ended in sorted(calls):
        total, last = total + max(0, ended - max(began, last)), max(last, ended)
    return total


def start_up(models):
    for module in LOADED_WHEN_NEEDED:
        importlib.import_module(module)
    encode, infer = encode_by_words, infer_by_words
    if models == "real":
        encode, infer = encoder.LocalEncoder.encode, entailment.LocalEntailment.infer
        encode(encoder.LocalEncoder(Newsroom().edition.stories.encoder), [encoder.PROBE])
        infer(entailment.LocalEntailment(), [(encoder.PROBE, encoder.PROBE)])
    encoder.LocalEncoder.encode = metered(encode, "texts")
    entailment.LocalEntailment.infer = metered(infer, "pairs")


if __name__ == "__main__":
    report, models, *sys.argv[1:] = sys.argv[1:]
    start_up(models)
    started = time.perf_counter()
    try:
        main()
    finally:
        spent["models"] = seconds_in_models()
        spent["rest"] = time.perf_counter() - started - spent["models"]
        Path(report).write_text(json.dumps(spent))

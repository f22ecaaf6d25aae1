"""Times checking against plain fp32 entailment on every retrieved pair, and compares their verdicts.

    python -m benchmarks.checking --data FOLDER [--claims 30]

The folder's labelled evidence becomes a library, and a seeded sample of its claims is checked against it.
Both sides start with their models loaded and no pair stored. Ours is timed whole, searches included.
The plain side is timed on the model alone. Its readings then go through the same rules and weights.
"""

import argparse
import random
import time
from pathlib import Path
from unittest.mock import patch

import torch
from sentence_transformers import CrossEncoder

from audit_graph.agents.fact_checker import FactChecker, Inquiry
from audit_graph.engines.local.engine import LocalEngine
from audit_graph.ports import Entailment, Inference
from news_eval.verdicts import read_labelled
from news_resources.db.library import Library
from news_resources.db.scratch_library import scratch_library
from news_resources.models.download import model_folder
from news_resources.models.entailment import MODEL, LocalEntailment, Pair
from news_resources.newsroom import Newsroom
from tests.remembered import Remembered


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--claims", type=int, default=30)
    arguments = parser.parse_args()
    with Newsroom() as room:
        rows = read_labelled(arguments.data, room.edition).claims
        texts = list(dict.fromkeys(evidence.text for row in rows for evidence in row.evidence))
        asked = {row.claim: row.model_copy(update={"evidence": None}).inquiry(room.edition) for row in rows}
        inquiries = random.Random(0).sample(list(asked.values()), min(arguments.claims, len(asked)))
        edition = room.edition.model_copy(update={"language": inquiries[0].language.code})
        with scratch_library(room.db, texts):
            library = Library(room.db, edition, room.encoder)
            library.index()
            compare(room, library, inquiries)


def compare(room: Newsroom, library: Library, inquiries: list[Inquiry]) -> None:
    def check(entailment: Entailment) -> list:
        checker = FactChecker(LocalEngine(room.encoder, entailment), library, room.edition.audit)
        return checker.check(inquiries)

    ours, warm_up = Remembered(LocalEntailment().infer), [("It rains.", "It is wet.")]
    plain = CrossEncoder(model_folder(MODEL), max_length=512, model_kwargs={"dtype": torch.float32})
    library.search(f"A query that loads the encoder, at {time.time()}", inquiries[0].day)
    LocalEntailment().infer(warm_up)
    plain.predict(warm_up)

    def read_plainly(pairs: list[Pair]) -> list[Inference]:
        rows, column = plain.predict(pairs, apply_softmax=True).tolist(), plain.config.label2id
        return [Inference(row[column["entailment"]], row[column["contradiction"]]) for row in rows]

    started = time.perf_counter()
    findings = check(ours)
    our_seconds = time.perf_counter() - started

    retrieved, theirs = zip(inquiries, findings, strict=True), Remembered(read_plainly)
    pairs = list(dict.fromkeys((" ".join(p.text.split()), i.claim) for i, f in retrieved for p in f.found))
    started = time.perf_counter()
    theirs.infer(pairs)
    plain_seconds = time.perf_counter() - started

    def same_verdicts() -> int:
        return sum(a.verdict == b.verdict for a, b in zip(findings, check(theirs), strict=True))

    print(f"{len(inquiries)} claims, {len(pairs)} pairs retrieved, {len(ours.known)} read")
    print(f"plain {plain_seconds:.1f} s, ours {our_seconds:.1f} s, ratio {plain_seconds / our_seconds:.2f}")
    print(f"same verdict from the plain readings: {same_verdicts()}")
    with patch("audit_graph.text.comparison.FOUND", 0):
        print(f"same verdict if passages with few of the claim's words may decide too: {same_verdicts()}")


if __name__ == "__main__":
    main()

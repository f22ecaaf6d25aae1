import json
from pathlib import Path

import pytest

from audit_graph.engines.local.engine import LocalEngine
from news_eval.disagreements import evaluate_disagreements
from news_eval.gate import evaluate_gate, evaluate_summaries
from news_eval.rhetoric import Sentences, evaluate_sentences, evaluate_spans
from news_resources.editions.edition import load_edition

EDITION = load_edition("us")
TEXT = "Ona Pell said that a crash in Port Averly has left {} passengers “badly shaken”. What a disgrace."


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture
def folder(tmp_path):
    fields = {"published_at": "2026-03-10", "event": "crash"}
    articles = [
        {"id": id, "url": f"https://{id}.example/crash", "text": TEXT.format(count), **fields}
        for id, count in {"a": 12, "b": 17, "c": "twelve"}.items()
    ]
    write(tmp_path / "articles.jsonl", articles)
    return tmp_path


def test_conflicts_and_look_alikes_are_counted_apart(folder, encoder):
    a, b, c = ({"id": id, "start": 0, "end": 20} for id in "abc")
    write(
        folder / "conflicts.jsonl",
        [{"kind": "number", "a": a, "b": b}, {"kind": "not_a_conflict", "a": a, "b": c}],
    )
    assert list(evaluate_disagreements(folder, EDITION, encoder).values()) == [1, 1, 1, 0, 0]


def test_each_corruption_is_stopped(folder, entailment):
    results = {result["change"]: result for result in evaluate_gate(folder, EDITION, entailment, 2, 0)}
    for change in ("number", "name", "quotation", "speaker"):
        assert results[change]["stopped"] == results[change]["sentences"] == 2


def test_spans_are_scored_by_overlap(folder, encoder, entailment):
    start = TEXT.format(12).index("disgrace")
    write(
        folder / "spans.jsonl",
        [{"id": "a", "start": start, "end": start + 8, "type": "lexical", "quoted": False}],
    )
    result = evaluate_spans(folder, EDITION, LocalEngine(encoder, entailment))
    assert (result["lexical_recall"], result["sentence_precision"]) == (1, 0.333)


def test_sentences_are_cross_validated(tmp_path, encoder, entailment):
    rows = [{"text": f"The shameless clowns ruined plan {n}.", "biased": True} for n in range(6)]
    rows += [{"text": f"The council published plan {n} on Monday.", "biased": False} for n in range(6)]
    data = Sentences(write(tmp_path / "sentences.jsonl", rows), EDITION)
    assert evaluate_sentences(data, LocalEngine(encoder, entailment), folds=2)["macro_f1"] == 1


@pytest.mark.slow
def test_paraphrases_pass(entailment):
    result = evaluate_summaries(Path(__file__).with_name("paraphrases.jsonl"), EDITION, entailment, None, 0)
    assert result["faithful_passed"] >= 0.95 * result["faithful"]

"""Measures the gate's test of faithfulness on seeded changes to real sentences and on labelled summaries."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from pydantic import BaseModel

from audit_graph.faithfulness import misreported
from audit_graph.ports import Entailment
from audit_graph.records import Dossier, Sentence
from audit_graph.text.comparison import coverage
from audit_graph.text.language import language, likeliest_language
from audit_graph.text.sentences import split_sentences
from audit_graph.text.standalone import stands_alone, tidy
from news_eval.corruptions import CORRUPTIONS, REWORDINGS, Change, Changer, Grammar
from news_eval.labelled_news import read_events
from news_eval.rows import file_in, read_all
from news_resources.editions.edition import Edition
from news_resources.progress import track

GRAMMARS = tomllib.loads((Path(__file__).parent / "grammar.toml").read_text("utf-8"))
CITED = 3  # the source sentences that a summary's sentence is taken to cite


def evaluate_gate(
    folder: Path, edition: Edition, entailment: Entailment, sample: int, seed: int
) -> Iterator[dict[str, Any]]:
    """For each kind of change, how many of the changed sentences are stopped."""
    sentences = [
        (event, sentence)
        for event in read_events(folder, edition)
        for sentence in event.sentences
        if stands_alone(tidy(sentence.text, event.language), True, event.known_names, event.language)
    ]
    for change in track([*CORRUPTIONS, *REWORDINGS], "Changing sentences"):
        random, stopped = Random(seed), list[bool]()
        for event, sentence in random.sample(sentences, len(sentences)):
            if len(stopped) < sample and (text := _changed(change, event, sentence, random)):
                fault = misreported(
                    text, [sentence.text], event.language, entailment, edition.audit.entailment
                )
                stopped.append(bool(fault))
        yield {
            "change": change.__name__,
            "faithful": change in REWORDINGS,
            "sentences": len(stopped),
            "stopped": sum(stopped),
        }


def _changed(change: Change, event: Dossier, sentence: Sentence, random: Random) -> str | None:
    article = [other.text for other in event.sentences if other.source is sentence.source and other.position]
    grammar = Grammar(**GRAMMARS[event.language.code])
    return change(Changer(event.language, grammar, article, random), tidy(sentence.text, event.language))


class LabelledSummary(BaseModel):
    source: str
    summary: str
    faithful: bool


def evaluate_summaries(
    path: Path, edition: Edition, entailment: Entailment, sample: int | None, seed: int
) -> dict[str, Any]:
    """A summary passes if all its sentences do."""
    rows = read_all(file_in(path, "summaries.jsonl"), LabelledSummary, edition)
    passes: dict[bool, list[list[bool]]] = {True: [], False: []}
    for row in track(Random(seed).sample(rows, min(sample or len(rows), len(rows))), "Reading summaries"):
        passes[row.faithful].append(list(_passes(row, edition, entailment)))
    passed = {label: sum(map(all, summaries)) for label, summaries in passes.items()}
    right = [passed[True] / len(passes[True])] if passes[True] else []
    right += [1 - passed[False] / len(passes[False])] if passes[False] else []
    return {
        "faithful": len(passes[True]),
        "faithful_passed": passed[True],
        "unfaithful": len(passes[False]),
        "unfaithful_passed": passed[False],
        "balanced_accuracy": round(sum(right) / len(right), 3),
        "faithful_sentences": sum(map(len, passes[True])),
        "faithful_sentences_passed": sum(map(sum, passes[True])),
    }


def _passes(row: LabelledSummary, edition: Edition, entailment: Entailment) -> Iterator[bool]:
    tongue = language(likeliest_language(row.source, edition.language))
    source = split_sentences(row.source, tongue) or [row.source]
    for text in split_sentences(row.summary, tongue):
        cited = sorted(source, key=lambda sentence: -coverage(text, sentence, tongue))[:CITED]
        yield not misreported(text, cited, tongue, entailment, edition.audit.entailment)

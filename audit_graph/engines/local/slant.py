"""How the local engine finds slant: word lists, and a small model of whether a sentence reads as comment."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from audit_graph.engines.engine import ProposedSpan
from audit_graph.ports import Encoder
from audit_graph.records import Sentence
from audit_graph.text.language import Language
from audit_graph.text.lexicon import lexicon
from audit_graph.text.quotations import is_balanced, own_words
from audit_graph.text.rhetoric import common_words, is_attributed, slanted_phrases

FOLDER = Path(__file__).parent
ANCHORS = tomllib.loads((FOLDER / "slant_anchors.toml").read_text("utf-8"))
# Chances that a sentence is comment
WORD_COUNTS = 0.5  # from here, its coloured words are spans
ALL_COUNTS = 0.62  # from here, a sentence that has none is a span itself
FEWEST_WORDS = 8  # the vector of a shorter sentence says little of its tone


class SlantWeights(BaseModel):
    """A logistic regression on `cues`."""

    intercept: float
    weights: dict[str, float]

    def chances(self, rows: Sequence[dict[str, float]]) -> NDArray[np.float64]:
        scores = np.array([sum(self.weights[cue] * row[cue] for cue in row) for row in rows])
        return 1 / (1 + np.exp(-self.intercept - scores))


@cache
def bundled_slant_weights() -> SlantWeights:
    return SlantWeights.model_validate_json((FOLDER / "slant_weights.json").read_text("utf-8"))


def cues(texts: Sequence[str], language: Language, encoder: Encoder) -> list[dict[str, float]]:
    """What tells comment from report, in each text."""
    if not texts:
        return []
    comment, report = (encoder.encode(ANCHORS[kind]).mean(axis=0) for kind in ("comment", "report"))
    leanings = encoder.encode(texts) @ (comment - report)
    lists = lexicon(language)
    return [
        {
            "slanted": min(len(slanted_phrases(own, language)), 2),
            "coloured": min(len(common_words(lists.coloured, own)), 3),
            "emphasis": min(len(lists.emphasis.findall(own)), 3),
            "first_person": bool(language.first_person.search(own)),
            "speech": bool(language.speech.search(own)),
            "attribution": bool(language.attribution.search(own)),
            "weekday": any(day in own for day in lists.week),
            "digit": bool(re.search(r"\d", own)),
            "leaning": round(10 * float(leaning), 2),
        }
        for own, leaning in zip(map(own_words, texts), leanings, strict=True)
    ]


def find_spans(
    sentences: Sequence[Sentence], language: Language, encoder: Encoder, weights: SlantWeights
) -> list[ProposedSpan]:
    chances = weights.chances(cues([sentence.text for sentence in sentences], language, encoder))
    spans = []
    for sentence, chance in zip(sentences, chances, strict=True):
        text = sentence.text
        found = [(phrase[0], kind) for phrase, kind in slanted_phrases(text, language)]
        if chance >= WORD_COUNTS:
            found += [(word[0], "loaded") for word in common_words(lexicon(language).coloured, text)]
        is_own = own_words(text) == text and is_balanced(text) and not is_attributed(text, language)
        if not found and is_own and chance >= ALL_COUNTS and len(text.split()) >= FEWEST_WORDS:
            found.append((text, "framing"))
        spans += [ProposedSpan(sentence.number, *span) for span in found]
    return spans

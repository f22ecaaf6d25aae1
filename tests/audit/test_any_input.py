"""Whatever the outlets print, the audit ends, and quotes only what they printed."""

import re
import zlib
from datetime import timedelta

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from audit_graph.agents import disagreements
from audit_graph.agents.fact_checker import FactChecker
from audit_graph.engines.local.engine import LocalEngine
from audit_graph.graph import Auditor
from audit_graph.ports import Inference
from audit_graph.records import Dossier, Source
from audit_graph.text.language import language
from audit_graph.text.words import words
from audit_graph.thresholds import Thresholds
from tests.audit.conftest import DAY, Shelf

NEWS = {
    "en": [
        "TARNSIDE (AP) — Tarnside Council approved the budget on Tuesday, which adds 40 teachers.",
        "The mayor, Ona Pell, said that the budget costs about $3.5 million, or 12 percent more.",
        "“The budget is a disgrace for Tarnside”, said the treasurer, Ivo Marsh, 31, yesterday.",
        "However, Tulio Brea stole twenty-five ledgers at 7:15 on May 3, according to police.",
        "A girl, Lia Montero, 12, born in 2014, died as a result of a fall, and two others were hurt.",
    ],
    "es": [
        "VILLA SERENA.- El Concejo de Villa Serena aprobó este martes el presupuesto, que suma 40 maestros.",
        "La alcaldesa, Ana Luz, dijo ayer que el presupuesto cuesta unos RD$3,5 millones, un 12 % más.",
        "«El presupuesto es una farsa para Villa Serena», dijo el tesorero, Ivo Mora, de 31 años.",
        "Según la Policía, Tulio Brea robó veinticinco libros a las 7:15 del 3 de mayo.",
        "La niña Lía Montero, nacida en 2014, murió a causa de una caída, y otros dos resultaron heridos.",
    ],
}
ODDITIES = [*'“”«»"(),.;:?_-%$²İß\n\t\u00a0\u0301\u2028', "", " ", "{0}", "\\1", "65", "9" * 400, "٣"]


class Counting:
    """Both models, as counts of shared words. What is tested here must hold for any answers."""

    def encode(self, texts):
        vectors = np.full((len(texts), 64), 0.01, np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            vector[[zlib.crc32(word.encode()) % 64 for word in words(text)]] = 1
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def infer(self, pairs):
        nearness = (float(np.dot(*self.encode(pair))) for pair in pairs)
        return [Inference(0.95, 0.02) if near > 0.8 else Inference(0.02, 0.95 * near) for near in nearness]


def audited(dossier, evidence=()):
    models, shelf = Counting(), Shelf([(text, "Audit Office", "high") for text in evidence])
    return Auditor(FactChecker(LocalEngine(models, models), shelf, Thresholds()), models, models).audit(
        dossier
    )


@st.composite
def mangled(draw, code):
    """A sentence of news with a few of its words or marks replaced."""
    tokens = re.findall(r"\w+|\W", draw(st.sampled_from(NEWS[code])))
    others = st.sampled_from(ODDITIES) | st.sampled_from(" ".join(NEWS[code]).split()) | st.text(max_size=3)
    for place in draw(st.lists(st.integers(0, len(tokens) - 1), max_size=3)):
        tokens[place] = draw(others)
    return "".join(tokens)


@st.composite
def stories(draw):
    code = draw(st.sampled_from(list(NEWS)))
    texts = st.lists(mangled(code), max_size=5).map(" ".join)
    sources = tuple(
        Source(
            url=f"https://outlet.example/{number}",
            outlet=draw(st.sampled_from("ABC")),
            title=draw(st.none() | mangled(code)),
            text=draw(texts),
            voice=draw(st.sampled_from("abc")),
            day=DAY - timedelta(days=draw(st.integers(0, 1))),
        )
        for number in range(draw(st.integers(1, 3)))
    )
    return Dossier(DAY, language(code), sources), draw(st.lists(texts, max_size=2))


def quotes_in(record):
    if isinstance(record, dict) and "quote" in record:
        yield record["url"], record["quote"]
    elif isinstance(record, dict | list):
        for part in record.values() if isinstance(record, dict) else record:
            yield from quotes_in(part)


@settings(max_examples=60)
@given(stories())
def test_any_story_is_held_or_quoted_verbatim(case):
    dossier, evidence = case
    result = audited(dossier, evidence)
    assert bool(result.held) != bool(result.article)
    printed = {source.url: (source.title or "", source.text) for source in dossier.sources}
    printed |= {f"https://official.example/{number}": (text,) for number, text in enumerate(evidence)}
    for url, quote in quotes_in(result.article and result.article.model_dump()):
        assert quote and any(quote in text for text in printed[url])


def test_a_table_costs_no_more_than_its_length(story, monkeypatch):
    """Pairs of figures are counted, since a clock would measure the machine's load."""
    pairs = []
    monkeypatch.setattr(disagreements._Rivals, "differs", lambda pair: pairs.append(None))
    table = ", ".join(f"{number} votes" for number in range(2000))
    audited(story(f"Votes\n{table}", f"Count\n{table}"))
    assert 0 < len(pairs) < 5000

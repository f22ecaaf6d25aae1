"""Whatever a model answers in the right shape, the audit ends, and prints no figure of its own."""

import json
import re
from random import Random

import pytest
from pydantic import ValidationError

from audit_graph.agents.fact_checker import FactChecker
from audit_graph.engines.llm.briefing import Prompts
from audit_graph.engines.llm.engine import BOTH, LlmEngine
from audit_graph.engines.llm.replies import Mended
from audit_graph.graph import Auditor
from audit_graph.ports import Inference
from audit_graph.thresholds import Thresholds
from tests.audit.conftest import Shelf, story  # noqa: F401
from tests.llm.news import CLINIC, FEWER_NURSES, LATE_CLINIC, SAME_COST
from tests.llm.scripted import PROMPTS, Request, honest

ODD = [
    "",
    " ",
    ".",
    "?",
    '"',
    "“",
    "\0",
    "(",
    "\\",
    "{0}",
    "[1] ",
    "777",
    "not",
    "said",
    "a" * 500,
    "😀",
    "-",
]
AGENTS = [BOTH, "extractor", "rhetoric", "fact_checker", "debate", "judge", "analyzer", "synthesizer"]


class Credulous:
    """The entailment model at its worst, so that only the rules stand."""

    def infer(self, pairs):
        return [Inference(1, 0)] * len(pairs)


class Erratic:
    """The scripted server's honest reply, with some of its parts spoilt."""

    def __init__(self, seed):
        self.name, self.seed = "erratic", seed

    def ask(self, instructions, material, shape):
        random = Random(f"{self.seed}{instructions}{material}")
        body = {"messages": [{"content": instructions}, {"content": material}]}
        reply = honest(Request("", json.dumps(body).encode()))
        while True:
            try:
                return shape.model_validate(self._spoilt(reply, random), context=material)
            except ValidationError:
                pass  # the server would be asked again

    def _spoilt(self, part, random):
        if isinstance(part, dict):
            return {key: self._spoilt(value, random) for key, value in part.items()}
        is_hit = random.random() < 0.2
        if isinstance(part, list):
            items = random.choices(part, k=random.randrange(20)) if is_hit and part else part
            return [self._spoilt(item, random) for item in items]
        if not is_hit:
            return part
        if not isinstance(part, str):
            return random.choice([-1, 0, 1, 2, 3, 10**30])
        start, end = sorted(random.choices(range(len(part) + 1), k=2))
        odd = random.choice(ODD)
        return random.choice([odd, part[start:end], part[:start] + odd + part[end:], f"{odd} {part}"])


@pytest.mark.parametrize("seed", range(8))
def test_any_reply_in_the_right_shape(story, encoder, seed):  # noqa: F811
    dossier, limits, entailment = story(*CLINIC.values(), LATE_CLINIC), Thresholds(), Credulous()
    chats = {agent: Erratic(f"{seed}{agent}") for agent in AGENTS}
    engine = LlmEngine("erratic", chats, Prompts(PROMPTS), encoder, entailment, limits, 12_000)
    shelf = Shelf([(text, "Audit Office", "high") for text in (FEWER_NURSES, SAME_COST)])
    audit = Auditor(FactChecker(engine, shelf, limits, engine.readers), encoder, entailment).audit(dossier)
    assert bool(audit.article) != bool(audit.held)
    texts = " ".join([*CLINIC.values(), LATE_CLINIC, FEWER_NURSES, SAME_COST])
    for sentence in audit.article.body if audit.article else ():
        quoted = " ".join(citation.quote for citation in sentence.citations)
        assert sentence.citations and all(citation.quote in texts for citation in sentence.citations)
        said = re.sub(r"Outlet \d", "", sentence.text)
        assert set(re.findall(r"\d+", said)) <= set(re.findall(r"\d+", quoted)), sentence


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ("- **Pell** resigned.", "Pell resigned."),
        ("[2] (2026-05-12) Pell resigned", "Pell resigned."),
        ("-3 degrees were recorded.", "-3 degrees were recorded."),
    ],
)
def test_markup_is_no_part_of_a_sentence(sent, kept):
    assert Mended(number=1, text=sent).text == kept

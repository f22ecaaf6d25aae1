"""The local engine's answers to each agent."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from audit_graph.engines.engine import ProposedSpan, Reading
from audit_graph.engines.local.claims import select_claims
from audit_graph.engines.local.reading import Weights, bundled_weights, look_at
from audit_graph.engines.local.writing import choose_body, choose_headlines
from audit_graph.ports import Encoder, Entailment
from audit_graph.records import Claim, Dossier, Proposal
from audit_graph.text.comparison import Comparison
from audit_graph.text.language import Language
from audit_graph.text.rhetoric import slanted_phrases

# Any number but a year, or the end of a name such as CO2.
_FIGURE = re.compile(r"(?<![\w.,-])(?!(?:1[89]|20)\d\d\b)\d+(?:[.,]\d+)*(?!\w)")


@dataclass
class LocalEngine:
    encoder: Encoder
    entailment: Entailment
    name: str = "local"
    weights: Weights = field(default_factory=bundled_weights)

    def claims(self, dossier: Dossier, limit: int) -> list[Proposal]:
        return select_claims(dossier, self.encoder, limit)

    def queries(self, claim: str, language: Language) -> list[list[str]]:
        # Without its figures, a query finds the passage that gives other ones as readily.
        neutral = " ".join(_FIGURE.sub(" ", claim).split())
        return [[neutral], [f"{claim} {language.query_for}", f"{neutral} {language.query_against}"]]

    def read(self, cases: Sequence[Sequence[Comparison]]) -> list[Reading]:
        return [self.weights.read(looks) for looks in look_at(cases, self.encoder, self.entailment)]

    def spans(self, dossier: Dossier) -> list[ProposedSpan]:
        return [
            ProposedSpan(sentence.number, phrase[0], kind)
            for sentence in dossier.sentences
            for phrase, kind in slanted_phrases(sentence.text, dossier.language)
        ]

    def headlines(self, dossier: Dossier, claims: Sequence[Claim]) -> list[Proposal]:
        return choose_headlines(dossier, claims, self.encoder)

    def body(self, dossier: Dossier, claims: Sequence[Claim]) -> list[Proposal]:
        return choose_body(dossier, claims, self.encoder)

"""The local engine's answers to each agent."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from audit_graph.agents.rhetoric import place_spans
from audit_graph.engines.engine import ProposedSpan, Reading
from audit_graph.engines.local.claims import select_claims
from audit_graph.engines.local.reading import Weights, bundled_weights, look_at
from audit_graph.engines.local.slant import SlantWeights, bundled_slant_weights, find_spans
from audit_graph.engines.local.writing import choose_body, choose_headlines
from audit_graph.ports import Encoder, Entailment
from audit_graph.records import Claim, Dossier, Proposal
from audit_graph.text.comparison import Comparison
from audit_graph.text.language import Language

# Any number but a year, or the end of a name such as CO2.
_FIGURE = re.compile(r"(?<![\w.,-])(?!(?:1[89]|20)\d\d\b)\d+(?:[.,]\d+)*(?!\w)")


@dataclass
class LocalEngine:
    encoder: Encoder
    entailment: Entailment
    name: str = "local"
    weights: Weights = field(default_factory=bundled_weights)
    slant: SlantWeights = field(default_factory=bundled_slant_weights)
    # Found while picking claims, so the reviewer needs no model while the fact-checker has it.
    _spans: WeakKeyDictionary[Dossier, list[ProposedSpan]] = field(
        init=False, default_factory=WeakKeyDictionary
    )

    def claims(self, dossier: Dossier, limit: int) -> list[Proposal]:
        own = place_spans(dossier, self._found_spans(dossier))
        return select_claims(dossier, self.encoder, {span.sentence for span in own if not span.quoted}, limit)

    def queries(self, claim: str, language: Language) -> list[list[str]]:
        # Without its figures, a query finds the passage that gives other ones as readily.
        neutral = " ".join(_FIGURE.sub(" ", claim).split())
        return [[neutral], [f"{claim} {language.query_for}", f"{neutral} {language.query_against}"]]

    def read(self, cases: Sequence[Sequence[Comparison]]) -> list[Reading]:
        return [self.weights.read(looks) for looks in look_at(cases, self.encoder, self.entailment)]

    def spans(self, dossier: Dossier) -> list[ProposedSpan]:
        return self._found_spans(dossier)

    def _found_spans(self, dossier: Dossier) -> list[ProposedSpan]:
        if dossier not in self._spans:
            self._spans[dossier] = find_spans(dossier.sentences, dossier.language, self.encoder, self.slant)
        return self._spans[dossier]

    def headlines(self, dossier: Dossier, claims: Sequence[Claim]) -> list[Proposal]:
        return choose_headlines(dossier, claims, self.encoder)

    def body(self, dossier: Dossier, claims: Sequence[Claim]) -> list[Proposal]:
        return choose_body(dossier, claims, self.encoder)

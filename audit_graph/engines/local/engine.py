"""The local engine's answers to each agent."""

from collections.abc import Sequence
from dataclasses import dataclass

from audit_graph.engines.engine import ProposedSpan
from audit_graph.engines.local.claims import select_claims
from audit_graph.engines.local.writing import choose_body, choose_headlines
from audit_graph.ports import Encoder, Entailment, Inference
from audit_graph.records import Claim, Dossier, Proposal
from audit_graph.text.language import Language
from audit_graph.text.rhetoric import slanted_phrases
from audit_graph.text.words import words


@dataclass
class LocalEngine:
    encoder: Encoder
    entailment: Entailment
    name: str = "local"

    def claims(self, dossier: Dossier, limit: int) -> list[Proposal]:
        return select_claims(dossier, self.encoder, limit)

    def queries(self, claim: str, language: Language) -> list[str]:
        # Without its figures, a query finds the passage that gives other ones as readily.
        return [
            " ".join(word for word in words(claim) if word.isalpha() and word not in language.function_words)
        ]

    def read(self, claim: str, passages: Sequence[str]) -> list[Inference]:
        return self.entailment.infer([(passage, claim) for passage in passages])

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

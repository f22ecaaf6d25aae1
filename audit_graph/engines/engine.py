"""What an engine proposes. The agents check all of it, so an engine may be wrong."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from audit_graph.ports import Inference
from audit_graph.published import FramingKind
from audit_graph.records import Claim, Dossier, Proposal
from audit_graph.text.language import Language


class ProposedSpan(NamedTuple):
    sentence: int
    text: str
    kind: FramingKind


class Engine(Protocol):
    name: str

    def claims(self, dossier: Dossier, limit: int) -> list[Proposal]:
        """The story's claims, the main one first."""

    def queries(self, claim: str, language: Language) -> list[str]:
        """Searches that may find evidence for or against the claim, the most promising first."""

    def read(self, claim: str, passages: Sequence[str]) -> list[Inference]:
        """What each passage says of the claim. Passages come as bare text, so trust cannot sway a reading."""

    def spans(self, dossier: Dossier) -> list[ProposedSpan]:
        """Loaded wording, framing and fallacies."""

    def headlines(self, dossier: Dossier, claims: Sequence[Claim]) -> list[Proposal]:
        """Headlines for an article of these claims, the best first."""

    def body(self, dossier: Dossier, claims: Sequence[Claim]) -> list[Proposal]:
        """The sentences of an article of these claims, in order."""

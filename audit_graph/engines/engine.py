"""What an engine proposes. The agents check all of it, so an engine may be wrong."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from audit_graph.ports import Inference
from audit_graph.published import FramingKind
from audit_graph.records import Claim, Dossier, Proposal
from audit_graph.text.comparison import Comparison
from audit_graph.text.language import Language


class ProposedSpan(NamedTuple):
    sentence: int
    text: str
    kind: FramingKind


class Reading(NamedTuple):
    """The chances that a claim's passages, taken together, support it and contradict it; then each alone."""

    supported: float
    contradicted: float
    passages: Sequence[Inference]


class Engine(Protocol):
    name: str

    def claims(self, dossier: Dossier, limit: int) -> list[Proposal]:
        """The story's claims, the main one first."""

    def queries(self, claim: str, language: Language) -> list[list[str]]:
        """Rounds of searches. Each round is made whole, and must look for and against the claim alike."""

    def read(self, cases: Sequence[Sequence[Comparison]]) -> list[Reading]:
        """A reading of each case: one claim's passages. They are bare text, so trust cannot sway it."""

    def spans(self, dossier: Dossier) -> list[ProposedSpan]:
        """Loaded wording, framing and fallacies."""

    def headlines(self, dossier: Dossier, claims: Sequence[Claim]) -> list[Proposal]:
        """Headlines for an article of these claims, the best first."""

    def body(self, dossier: Dossier, claims: Sequence[Claim]) -> list[Proposal]:
        """The sentences of an article of these claims, in order; and any claim left out, with why."""

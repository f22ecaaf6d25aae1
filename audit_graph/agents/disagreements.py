"""Where outlets give different figures for one fact. It needs no evidence, and calls no one wrong."""

from collections.abc import Sequence

from audit_graph.ports import Encoder
from audit_graph.records import Claim, Disagreement, Dossier, Sentence, Side
from audit_graph.text.facts import rival_figures, same_subject
from audit_graph.text.numbers import figures

SAME_FACT = 0.7  # cosine similarity


def find_disagreements(dossier: Dossier, claims: Sequence[Claim], encoder: Encoder) -> list[Disagreement]:
    """At most one per claim."""
    language = dossier.language
    given = {sentence: figures(sentence.text, language) for sentence in dossier.sentences}
    values: dict[str, set[float]] = {source.outlet: set() for source in dossier.sources}
    for sentence, found in given.items():
        values[sentence.source.outlet].update(figure.value for figure in found)

    def rivals(ours: Sentence) -> list[Disagreement]:
        return [
            (Side(ours, figure.text), Side(theirs, rival.text))
            for theirs in dossier.sentences
            # A figure from a later day is an update.
            if theirs.position and theirs.source.day == ours.source.day
            for figure, rival in rival_figures(given[ours], given[theirs])
            # An outlet that gives both figures is counting two things.
            if figure.value not in values[theirs.source.outlet]
            and rival.value not in values[ours.source.outlet]
            and same_subject(ours.text, theirs.text, language)
            and not dossier.protected_names.appear_in(theirs.text)
        ]

    disagreements: dict[frozenset[str], Disagreement] = {}
    for claim in claims:
        for ours, theirs in rivals(claim.sentences[0]):
            vectors = encoder.encode([ours.sentence.text, theirs.sentence.text])
            if vectors[0] @ vectors[1] >= SAME_FACT:
                disagreements.setdefault(frozenset((ours.figure, theirs.figure)), (ours, theirs))
                break
    return list(disagreements.values())

"""Whether two sentences speak of one fact. The entailment model takes "about something else" for "no"."""

from collections.abc import Sequence

from audit_graph.text.language import Language
from audit_graph.text.names import name_words, names
from audit_graph.text.numbers import Figure, figures

SHARED_WORDS = 0.5


def same_subject(one: str, other: str, language: Language) -> bool:
    """Whether they share most content words, and do not name different places, people or years."""
    ours, theirs = language.stems(one), language.stems(other)
    our_names, their_names = _particulars(one, language), _particulars(other, language)
    our_years, their_years = _years(one, language), _years(other, language)
    return (
        len(ours & theirs) >= max(2, SHARED_WORDS * min(len(ours), len(theirs)))
        and (our_names <= their_names or their_names <= our_names)
        and not (our_years and their_years and our_years != their_years)
    )


def rival_figures(ours: Sequence[Figure], theirs: Sequence[Figure]) -> list[tuple[Figure, Figure]]:
    """Pairs that count the same thing and cannot both be right. A bound such as "at least" rivals nothing."""
    return [
        (figure, rival)
        for figure in ours
        for rival in theirs
        if figure.unit
        and figure.unit == rival.unit
        and not (figure.is_year or rival.is_year or figure.approximate or rival.approximate)
        and not any(figure.agrees_with(other) for other in theirs)
        and not any(rival.agrees_with(other) for other in ours)
    ]


def _particulars(text: str, language: Language) -> set[str]:
    # A lone first word is capitalised whether or not it is a name.
    runs = (name[0] for name in names(text, language) if name.start() or " " in name[0])
    return {word for run in runs for word in name_words(run, language)}


def _years(text: str, language: Language) -> set[float]:
    return {figure.value for figure in figures(text, language) if figure.is_year}

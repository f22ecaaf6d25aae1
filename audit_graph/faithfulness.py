"""Does one text say what another says? Code checks the particulars, and the entailment model the rest."""

from collections.abc import Sequence

from audit_graph.ports import Entailment
from audit_graph.text.language import Language
from audit_graph.text.names import named
from audit_graph.text.numbers import figures
from audit_graph.text.quotations import quotations
from audit_graph.text.standalone import tidy
from audit_graph.text.words import words


def missing_particular(text: str, source: str, language: Language) -> str | None:
    """A number, name or quotation of the text that its source does not hold."""
    values = {figure.value for figure in figures(source, language)}
    for figure in figures(text, language):
        if figure.value not in values:
            return f"the number in “{figure.text}”"
    if unknown := named(text, language) - set(words(source)):
        return f"the name “{min(unknown)}”"
    source_words = f" {' '.join(words(source))} "
    for quotation in quotations(text):
        if f" {' '.join(words(quotation))} " not in source_words:
            return f"the quotation “{quotation}”"
    return None


def unfaithful(
    pairs: Sequence[tuple[str, str]], language: Language, entailment: Entailment, threshold: float
) -> list[str | None]:
    """For each (source, text), why the source does not bear the text out; None if it does."""
    reasons: list[str | None] = []
    unsure = []
    for index, (source, text) in enumerate(pairs):
        # Only the whole of a sentence is safe without the model: a part could leave out "It is false that".
        is_copy = words(tidy(text, language)) == words(tidy(source, language))
        missing = missing_particular(text, source, language)
        reasons.append(f"{missing} is not in what it cites" if missing else None)
        if not missing and not is_copy:
            unsure.append(index)
    for index, inference in zip(unsure, entailment.infer([pairs[index] for index in unsure]), strict=True):
        if inference.entails < threshold:
            reasons[index] = "what it cites does not entail it"
    return reasons

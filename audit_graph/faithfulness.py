"""Does one text say what another says? Code checks the particulars, and the entailment model the rest."""

from collections.abc import Sequence
from string import digits

from audit_graph.ports import Entailment
from audit_graph.text.distortions import distortion, only_drops_asides
from audit_graph.text.language import Language
from audit_graph.text.names import name_words, proper_names
from audit_graph.text.numbers import figures, values
from audit_graph.text.quotations import quotations
from audit_graph.text.standalone import tidy
from audit_graph.text.words import has_run, words
from audit_graph.wording import lost_caveat, unfit_wording


def missing_particular(text: str, source: str, language: Language) -> str | None:
    """A number, name or quotation of the text that its source does not hold."""
    given = values(source, language)
    for figure in figures(text, language):
        if figure.value not in given:
            return f"the number in “{figure.text}”"
    named = {word for name in proper_names(text, language) for word in name_words(name[0], language)}
    # "GEO600" holds the name "GEO".
    if unknown := named - {word.rstrip(digits) for word in words(source)}:
        return f"the name “{min(unknown)}”"
    for quotation in quotations(text):
        if not has_run(source, quotation):
            return f"the quotation “{quotation}”"
    return None


def unfaithful(
    pairs: Sequence[tuple[str, str]], language: Language, entailment: Entailment, threshold: float
) -> list[str | None]:
    """For each (source, text), why the source does not bear the text out; None if it does."""
    reasons: list[str | None] = []
    unsure = []
    for index, (source, text) in enumerate(pairs):
        if missing := missing_particular(text, source, language):
            reasons.append(f"{missing} is not in what it cites")
        elif _is_copy(text, source, language):
            reasons.append(None)
        else:
            reasons.append(distortion(text, source, language))
            unsure += [] if reasons[-1] else [index]
    for index, inference in zip(unsure, entailment.infer([pairs[index] for index in unsure]), strict=True):
        if inference.entails < threshold:
            reasons[index] = "what it cites does not entail it"
    return reasons


def _is_copy(text: str, source: str, language: Language) -> bool:
    """Only asides can go without the model: another cut could leave out "It is false that"."""
    ours, theirs = (tidy(sentence, language) for sentence in (text, source))
    is_whole = words(ours) == words(theirs) and quotations(ours) == quotations(theirs)
    return is_whole or only_drops_asides(ours, theirs, language)


def unsupported(
    text: str, cited: Sequence[str], language: Language, entailment: Entailment, threshold: float
) -> str | None:
    """Why its citations do not bear a text out. The first is mostly enough, but it may join several."""
    for premise in dict.fromkeys([cited[0], " ".join(cited)]):
        [fault] = unfaithful([(premise, text)], language, entailment, threshold)
        if not fault:
            break
    return fault or unfit_wording(text, " ".join(cited), language)


def misreported(
    text: str, cited: Sequence[str], language: Language, entailment: Entailment, threshold: float
) -> str | None:
    """The gate's test of a sentence in our voice: borne out, and with its source's caveats."""
    return unsupported(text, cited, language, entailment, threshold) or lost_caveat(text, cited[0], language)

"""Which claims most need checking."""

from audit_graph.text.language import Language
from audit_graph.text.names import named
from audit_graph.text.numbers import figures


def worth_checking(text: str, language: Language) -> float:
    """From 0 to 1: most for figures and comparisons about named things, least for wishes and opinions."""
    counted = [figure for figure in figures(text, language) if figure.unit and not figure.is_year]
    points = (
        2 * min(len(counted), 2)
        + 2 * any(figure.unit == "%" or figure.value >= 1000 for figure in counted)
        + min(len(language.comparisons.findall(text)), 2)
        + bool(language.past_tense.search(text))
        + 0.5 * bool(named(text[1:], language))
        + 0.5 * (not language.wishes.search(text))
    )
    return points / 10

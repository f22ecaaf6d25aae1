"""Names of people, places and bodies, as far as capitals tell."""

import re

from audit_graph.text.language import Language
from audit_graph.text.lexicon import lexicon
from audit_graph.text.numbers import figures
from audit_graph.text.words import words

_CAPITALISED = r"[A-ZÀ-ÖØ-Þ][^\W\d_]*(?:['’][A-Z][^\W\d_]+)?"
_RUN = re.compile(rf"(?<!\w){_CAPITALISED}(?:[^\S\n]+{_CAPITALISED})*")


def names(text: str, language: Language) -> list[re.Match[str]]:
    """Each run of capitalised words that is more than function words. A first word counts too."""
    return [run for run in _RUN.finditer(text) if name_words(run[0], language)]


def name_words(name: str, language: Language) -> set[str]:
    return set(words(name)) - language.function_words


def without_title(name: str, language: Language) -> str:
    """ "Health Minister Ona Pell" is "Ona Pell". A full name must remain: "General Motors" stays whole."""
    rests = (name[title.end() :].split() for title in lexicon(language).titles.finditer(name))
    candidates = [name.split(), *(rest for rest in rests if len(rest) > 1)]
    return " ".join(candidates[-1])


def named(text: str, language: Language) -> set[str]:
    """The folded words of all the names in a text."""
    return {word for name in names(text, language) for word in name_words(name[0], language)}


def in_mid_sentence(text: str, language: Language) -> str:
    """The text with a small first letter, if its first word is an ordinary one."""
    first = text.partition(" ")[0]
    lists = lexicon(language).common_subjects, language.openers
    is_number = first.isalpha() and figures(first, language)
    is_common = language.is_function_word(first) or is_number or any(kind.fullmatch(first) for kind in lists)
    return first.lower() + text[len(first) :] if is_common else text


def proper_names(text: str, language: Language) -> list[re.Match[str]]:
    """Its names, less an ordinary first word, which has its capital for another reason."""
    return names(in_mid_sentence(text, language), language)

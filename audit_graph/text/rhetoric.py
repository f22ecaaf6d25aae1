"""Slanted wording and allegations, and whose words they are."""

import re
from typing import get_args

from audit_graph.published import FramingKind
from audit_graph.text.language import Language
from audit_graph.text.quotations import own_words


def slanted_phrases(text: str, language: Language) -> list[tuple[re.Match[str], FramingKind]]:
    kinds: tuple[FramingKind, ...] = get_args(FramingKind)
    return [(phrase, kind) for kind in kinds for phrase in getattr(language, kind).finditer(text)]


def is_reported(text: str, offset: int, language: Language) -> bool:
    """Whether the words at this offset are in a quotation, or follow a verb of speech."""
    own = own_words(text)
    return own[offset] != text[offset] or bool(language.speech.search(own, 0, offset))


def own_slant(text: str, language: Language) -> list[str]:
    """The slanted phrases that are the writer's own."""
    phrases = (phrase for phrase, _ in slanted_phrases(text, language))
    return [phrase[0] for phrase in phrases if not is_reported(text, phrase.start(), language)]


def accuses(text: str, language: Language) -> bool:
    """Whether the text speaks of wrongdoing before it has said that this is anyone's claim."""
    wrongdoing = language.wrongdoing.search(own_words(text))
    if not wrongdoing or is_reported(text, wrongdoing.start(), language):
        return False
    return not language.attribution.search(text, 0, wrongdoing.start())


def is_attributed(text: str, language: Language) -> bool:
    own = own_words(text)
    return bool(language.speech.search(own) or language.attribution.search(own))

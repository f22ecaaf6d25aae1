"""Slanted wording and allegations, and whose words they are."""

import re
from functools import lru_cache
from typing import get_args

from audit_graph.published import FramingKind
from audit_graph.text.clauses import split_report
from audit_graph.text.language import Language
from audit_graph.text.lexicon import lexicon
from audit_graph.text.quotations import own_words


def common_words(phrases: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """The matches that are no part of a name, as "Savage" is. A headline in title case hides which are."""
    is_title_case = not re.search(r"\b[a-zß-ÿ]{5}", text)
    opening = len(text) - len(text.lstrip('“«"‘¿¡'))
    found = phrases.finditer(text)
    return [match for match in found if is_title_case or match.start() == opening or not match[0].istitle()]


@lru_cache(maxsize=4096)
def slanted_phrases(text: str, language: Language) -> list[tuple[re.Match[str], FramingKind]]:
    """The phrases that are slanted wherever they stand."""
    kinds: tuple[FramingKind, ...] = get_args(FramingKind)
    lists = lexicon(language)
    return [(phrase, kind) for kind in kinds for phrase in common_words(getattr(lists, kind), text)]


def is_reported(text: str, offset: int, language: Language) -> bool:
    """Whether the words at this offset are in a quotation, follow a verb of speech, or are what X said."""
    own = own_words(text)
    verbs = language.speech, lexicon(language).judges
    follows_a_verb = any(verb.search(own, 0, offset) for verb in verbs)
    return own[offset] != text[offset] or follows_a_verb or _is_said(text, offset, language)


def _is_said(text: str, offset: int, language: Language) -> bool:
    if not (report := split_report(text, language)):
        return False
    said = report.said[1:-1]  # its capital and its full stop may be new
    return said in text and -1 <= offset - text.index(said) < len(said)


def own_slant(text: str, language: Language) -> list[str]:
    """The slanted phrases that are the writer's own."""
    phrases = (phrase for phrase, _ in slanted_phrases(text, language))
    return [phrase[0] for phrase in phrases if not is_reported(text, phrase.start(), language)]


def accusations(text: str, language: Language) -> list[str]:
    """The words of wrongdoing that the text does not give as anyone's claim."""
    own = own_words(text)
    lists = language.speech, language.attribution, lexicon(language).judges
    markers = [marker for phrases in lists for marker in phrases.finditer(own)]

    def governs(marker: re.Match[str], offset: int) -> bool:
        # Past a comma, only "said that" and "according to" still hold.
        clause, comma, _ = own[marker.end() : offset].partition(", ")
        holds = not comma or language.that.search(clause) or language.according_to.fullmatch(marker[0])
        return marker.start() <= offset and bool(holds)

    return [
        word[0]
        for word in common_words(language.wrongdoing, own)
        if not any(governs(marker, word.start()) for marker in markers)
        and not _is_said(text, word.start(), language)
    ]


def accuses(text: str, language: Language) -> bool:
    return bool(accusations(text, language))


def is_view(headline: str, language: Language) -> bool:
    """Whether it tells how things are, and not what happened, in no one's name."""
    own, lists = own_words(headline), lexicon(language)
    states = (verb for verb in lists.states.finditer(own) if not lists.participles.match(own, verb.end() + 1))
    return any(states) and not (is_attributed(own, language) or ":" in own)


def praises(phrase: str, language: Language) -> bool:
    return bool(lexicon(language).praise.fullmatch(phrase))


def is_attributed(text: str, language: Language) -> bool:
    own = own_words(text)
    return bool(language.speech.search(own) or language.attribution.search(own))

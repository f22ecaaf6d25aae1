"""Cutting a text into sentences, each a verbatim part of it."""

import re
from itertools import dropwhile, pairwise

from sentencex import get_sentence_boundaries

from audit_graph.text.language import Language
from audit_graph.text.words import words

# Longer than this, it is a table or a list that lost its layout.
LONGEST_PASSAGE = 1000
PLACE_WORDS = 5
AROUND = 20  # characters on each side of a full stop that tell whether it ends a sentence

_CAPITALS = "A-ZÀ-ÖØ-Þ"
# "Lima, (EFE).- ", "CLEVELAND (AP) – ", "WASHINGTON — ", and any byline before them.
_DASHED_DATELINE = re.compile(
    rf"([^\n“”\"«»]{{2,90}}?)(?:\.\s*[-–—]+|\)\s*[-–—]+|(?<=[{_CAPITALS}]{{3}})\s*(?:[–—―]|--|-\s))\s*"
)
# "SANTO DOMINGO. ", "ARLINGTON, Texas, EE.UU. "
_CAPITAL_DATELINE = re.compile(
    rf"[{_CAPITALS}]{{3}}[{_CAPITALS} /]*(?:,\s*[{_CAPITALS}]\w*(?:[ .][{_CAPITALS}]\w*)*)*\.\s+"
)
# The rules read a sentence once for each name or figure in it, so a run-on text is cut at its spaces.
_PIECE = re.compile(rf".{{{LONGEST_PASSAGE},}}?\s(?=.{{{LONGEST_PASSAGE}}})|.+")
_LAST_WORD = re.compile(r"(\w+)\.\s*$")


def split_sentences(text: str, language: Language) -> list[str]:
    """The sentences of a text, less its dateline."""
    sentences = _whole_sentences(text, language)
    return [piece for sentence in sentences for piece in map(str.strip, _PIECE.findall(sentence)) if piece]


def _whole_sentences(text: str, language: Language) -> list[str]:
    lines = text.strip()[_dateline_end(text.strip()) :].splitlines()
    return [sentence for line in lines for sentence in _split_line(line, language) if sentence]


def split_article(title: str | None, text: str, language: Language) -> list[str]:
    """Its sentences from the lead on: less a repeated headline, and a dateline that is a bare place."""
    first_line, _, rest = text.strip().partition("\n")
    sentences = split_sentences(rest if words(first_line) == words(title or "") else text, language)
    return list(dropwhile(lambda sentence: _is_a_place(sentence, language), sentences))


def _is_a_place(sentence: str, language: Language) -> bool:
    tokens = sentence.split()
    return len(tokens) <= PLACE_WORDS and all(t[0].isupper() or language.is_function_word(t) for t in tokens)


def split_passages(text: str, language: Language) -> list[str]:
    """The sentences of a document that can be quoted as evidence."""
    return [part for part in _whole_sentences(text, language) if len(part) <= LONGEST_PASSAGE]


def _dateline_end(text: str) -> int:
    dashed = _DASHED_DATELINE.match(text)
    if dashed and not any(len(word) > 3 and word.islower() for word in re.findall(r"\w+", dashed[1])):
        return dashed.end()
    capitals = _CAPITAL_DATELINE.match(text)
    return capitals.end() if capitals else 0


def _split_line(line: str, language: Language) -> list[str]:
    ends = [boundary["end_index"] for boundary in get_sentence_boundaries(language.code, line)]
    stops = [end for end in ends[:-1] if not _is_false_stop(line, end, language)]
    return [line[start:end].strip() for start, end in pairwise([0, *stops, len(line)])]


def _is_false_stop(line: str, end: int, language: Language) -> bool:
    last = _LAST_WORD.search(line[max(0, end - AROUND) : end])
    is_initial = last and len(last[1]) == 1 and last[1].isupper()
    is_abbreviation = last and last[1].istitle() and language.abbreviations.fullmatch(last[1])
    following = line[end : end + AROUND].lstrip()[:1]
    return bool(is_initial or is_abbreviation) or following.islower() or following in (",", ")", ";")

"""Cutting a text into sentences, each a verbatim part of it."""

import re

from sentencex import get_sentence_boundaries

from audit_graph.text.language import Language

# Longer than this, it is a table or a list that lost its layout.
LONGEST_PASSAGE = 1000

_CAPITALS = "A-ZÀ-ÖØ-Þ"
# "Lima, (EFE).- ", "CLEVELAND (AP) – ", "WASHINGTON — ", and any byline before them.
_DASHED_DATELINE = re.compile(
    rf"\s*([^\n“”\"«»]{{2,90}}?)(?:\.\s*[-–—]+|\)\s*[-–—]+|(?<=[{_CAPITALS}]{{3}})\s*(?:[–—]|--|-\s))\s*"
)
# "SANTO DOMINGO. ", "ARLINGTON, Texas, EE.UU. "
_CAPITAL_DATELINE = re.compile(
    rf"\s*[{_CAPITALS}]{{3}}[{_CAPITALS} /]*(?:,\s*[{_CAPITALS}]\w*(?:[ .][{_CAPITALS}]\w*)*)*\.\s+"
)
_LAST_WORD = re.compile(r"(\w+)\.\s*$")


def split_sentences(text: str, language: Language) -> list[str]:
    """The sentences of an article, less its dateline."""
    lines = text[_dateline_end(text) :].splitlines()
    return [sentence for line in lines for sentence in _split_line(line, language)]


def split_passages(text: str, language: Language) -> list[str]:
    """The sentences of a document that can be quoted as evidence."""
    return [part for part in split_sentences(text, language) if len(part) <= LONGEST_PASSAGE]


def _dateline_end(text: str) -> int:
    dashed = _DASHED_DATELINE.match(text)
    if dashed and not any(len(word) > 3 and word.islower() for word in re.findall(r"\w+", dashed[1])):
        return dashed.end()
    capitals = _CAPITAL_DATELINE.match(text)
    return capitals.end() if capitals else 0


def _split_line(line: str, language: Language) -> list[str]:
    sentences, start = [], 0
    ends = [boundary["end_index"] for boundary in get_sentence_boundaries(language.code, line)]
    for end in [*ends[:-1], len(line)]:
        if end == len(line) or not _is_false_stop(line[start:end], line[end:], language):
            sentences.append(line[start:end].strip())
            start = end
    return [sentence for sentence in sentences if sentence]


def _is_false_stop(before: str, after: str, language: Language) -> bool:
    last = _LAST_WORD.search(before[-20:])
    is_initial = last and len(last[1]) == 1 and last[1].isupper()
    is_abbreviation = last and last[1].istitle() and language.abbreviations.fullmatch(last[1])
    following = after.lstrip()[:1]
    return bool(is_initial or is_abbreviation) or following.islower() or following in (",", ")", ";")

"""Tells opinion from news. In doubt it is news, since opinion is left out of every audit."""

import re
from functools import cache, lru_cache

from news_assets.ingestion.lexicon import label_key, lexicons
from news_resources.urls import folders_of

_SECTIONS = {label_key(name) for words in lexicons().values() for name in words["genre"]["opinion_sections"]}
_LEVELS = re.compile(r"[/>|,;:]| - ")
# "Opinion: ...", "[Editorial] ..." and "... | Opinion"
_HEADLINE_PARTS = re.compile(r"[:|\[\]()–—]|-(?= )")
_DATELINE = re.compile(r".{0,60}?(?:\.\s?[-–—]|\s[—–]\s)|[A-ZÀ-Þ ]{4,30}[.,]")
_QUOTATION = re.compile(r'“[^“”]*”|«[^«»]*»|"[^"]*"')
_INTERVIEW = re.compile(r'.*: *[“«"‘]|[“«"‘](?:\S+ ){4}')
_WORD = re.compile(r"\w+|[?!]")
_LEAD, _MOST_READ = 1500, 12_000

# A news headline is a sentence and a column's is a phrase, so the shorter it is, the fewer marks are asked:
# by its words, the fewest marks of a personal voice and their least share of the text. Under a longer
# headline, that voice is as often an interview's or a feature's.
_TIERS = dict.fromkeys((1, 2, 3, 4), (2, 0.0075)) | dict.fromkeys((5, 6, 7), (4, 0.012))


def is_labelled_opinion(url: str, section: str | None, title: str | None) -> bool:
    """Whether the outlet itself says so, in the section, a folder of the address, or the headline."""
    labels = folders_of(url)
    if section:
        labels += _LEVELS.split(section)
    if title and len(parts := _HEADLINE_PARTS.split(title.strip("[]()"))) > 1:
        labels += parts[0], parts[-1]
    return any(map(_names_opinion, labels))


def reads_as_opinion(title: str, text: str, language: str) -> bool:
    """Whether the text speaks in a personal voice and reports no one's words."""
    asked = _TIERS.get(len(title.split()))
    if not asked or language not in lexicons() or _INTERVIEW.match(title) or _DATELINE.match(text):
        return False
    reporting, recency, personal = _vocabulary(language)
    if not reporting.isdisjoint(text[:_LEAD].split()):
        return False
    fewest, share = asked
    words = _WORD.findall(_QUOTATION.sub(" ", text[:_MOST_READ]).lower())
    marks = sum(map(personal.__contains__, words))
    marks -= 3 * sum(map(reporting.__contains__, words)) + sum(map(recency.__contains__, words))
    return marks >= max(fewest, share * len(words))


@lru_cache(4096)
def _names_opinion(label: str) -> bool:
    return label_key(label) in _SECTIONS


@cache
def _vocabulary(language: str) -> tuple[set[str], set[str], set[str]]:
    lists = lexicons()[language]["genre"]
    personal = f"{lists['first_person']} {lists['judging']} ? !"
    return set(lists["reporting"].split()), set(lists["recency"].split()), set(personal.split())

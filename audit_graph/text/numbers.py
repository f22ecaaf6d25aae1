"""Figures, whether in digits or words, with what they count."""

import re
from dataclasses import dataclass
from functools import lru_cache

from text_to_num import text2num

from audit_graph.text.language import STEM_LENGTH, Language
from audit_graph.text.words import fold

_TOKEN = re.compile(r"\d+(?:[.,:]\d+)*|%|[^\W\d_]+(?:-[^\W\d_]+)*|\S")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([.,])\d{3})(?:\1\d{3})*")
_NO_COUNT = re.compile(r"(?<=[^\W\d_])-?\d+\b|\b\d+(?:st|nd|rd|th|º|ª)\b")
LONGEST_IN_WORDS = 12


@dataclass(frozen=True)
class Figure:
    value: float
    step: float  # the place of its last significant digit: 100 for 6,900
    unit: str  # "%", or the stem of the word that follows, or ""
    approximate: bool
    text: str  # verbatim, with its unit
    number: str  # verbatim, without it

    @property
    def is_year(self) -> bool:
        return self.text[:4].isdigit() and self.value == int(self.text[:4]) and 1800 <= self.value <= 2200

    def agrees_with(self, other: "Figure") -> bool:
        """Whether one could be a rounding of the other."""
        gap, larger = abs(self.value - other.value), max(self.value, other.value)
        if self.is_year or other.is_year:
            return gap == 0
        if self.approximate or other.approximate:
            return gap <= 0.25 * larger
        return gap < max(self.step, other.step) and gap <= 0.1 * larger


def figures(text: str, language: Language) -> list[Figure]:
    tokens = list(_TOKEN.finditer(text))
    found, index = [], 0
    while index < len(tokens):
        value, length = _read([token[0] for token in tokens[index : index + LONGEST_IN_WORDS]], language)
        if length:
            found.append(
                _figure(text, value, tokens[index].start(), tokens[index + length - 1].end(), language)
            )
            if percent := language.percent.match(text, tokens[index + length - 1].end() + 1):
                length += len(percent[0].split())  # "por ciento" holds no second number
        index += length or 1
    return found


@lru_cache(maxsize=4096)
def values(text: str, language: Language, years: bool = True) -> frozenset[float]:
    return frozenset(figure.value for figure in figures(text, language) if years or not figure.is_year)


def quantities(text: str, language: Language) -> list[Figure]:
    """The figures, less dates, ordinals and the digits in names such as CO2 and COVID-19."""
    months = "|".join(language.months)
    day = rf"(?i)\b\d\d?(?= (?:\w\w )?(?:{months})\b)|\b(?:{months}) \d\d?\b(?![.,]\d|%)"
    counted = figures(re.sub(day, "", _NO_COUNT.sub("", text)), language)
    return [figure for figure in counted if not figure.is_year]


def _read(tokens: list[str], language: Language) -> tuple[float, int]:
    """The number that these tokens start with, and how many of them it takes."""
    if tokens[0][0].isdecimal():
        value, length = _in_digits(tokens[0]), 1
        while length < len(tokens) and (scale := language.scales.get(fold(tokens[length]))):
            value, length = value * scale, length + 1
            if scale == 1000 and length < len(tokens) and re.fullmatch(r"\d{3}", tokens[length]):
                value, length = value + int(tokens[length]), length + 1  # "814 mil 821 millones"
        return round(value, 6), length
    if _in_words(tokens[0], language.code) is None:
        return 0, 0
    for length in range(len(tokens), 0, -1):
        if (
            _in_words(tokens[length - 1], language.code) is None
            and fold(tokens[length - 1]) not in language.scales
        ):
            continue
        # Alone, "one" is more often an article or a pronoun than a count.
        if (spelt := _in_words(" ".join(tokens[:length]), language.code)) not in (None, 1):
            return float(spelt or 0), length
    return 0, 0


def _in_digits(digits: str) -> float:
    """Outlets of one country disagree on the decimal mark, so groups of three decide."""
    if _GROUPED.fullmatch(digits):
        return float(re.sub("[.,]", "", digits))
    *whole, last = re.split("[.,:]", digits)
    return float(f"{''.join(whole)}.{last}" if whole else last)


@lru_cache(maxsize=65_536)
def _in_words(phrase: str, code: str) -> int | None:
    try:
        return int(text2num(phrase.lower(), code))
    except ValueError:
        return None


def _figure(text: str, value: float, start: int, end: int, language: Language) -> Figure:
    unit, number, rest = "", text[start:end], text[end:]
    if percent := language.percent.match(rest.lstrip()):
        unit, end = "%", len(text) - len(rest.lstrip()) + percent.end()
    elif counted := re.match(r"\s+([^\W\d_]+)(?:\s+([^\W\d_]+))?", rest):
        # "3 millones de pesos" counts pesos; "3 de octubre" counts nothing.
        group = 2 if language.is_function_word(counted[1]) and value >= 1e6 and counted[2] else 1
        if not language.is_function_word(counted[group]):
            unit, end = fold(counted[group])[:STEM_LENGTH], end + counted.end(group)
    before = text[max(0, start - 30) : start].rstrip("$€£").rstrip()
    approximate = any(word.end() == len(before) for word in language.approximations.finditer(before))
    return Figure(value, _step(value), unit, approximate, text[start:end], number)


def _step(value: float) -> float:
    whole, _, decimals = f"{value:.6f}".rstrip("0").partition(".")
    return 10.0 ** (-len(decimals) if decimals else min(15, len(whole) - len(whole.rstrip("0"))))

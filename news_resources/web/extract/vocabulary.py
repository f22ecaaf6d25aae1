"""The names that markup gives to the parts of a page, and the phrases that sites say. Both are data."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Any

from audit_graph.text.quotations import own_words
from audit_graph.text.words import fold

_NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_LONGEST_NOTICE = 1000


def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text("utf-8"))


_ROLES = {role: re.compile(rf"\b(?:{'|'.join(names)})\b") for role, names in read_data("markup.toml").items()}
_LANGUAGES = read_data("phrases.toml").values()


def _phrases(kind: str, frame: str = r"\b(?:{})") -> re.Pattern[str]:
    return re.compile(frame.format("|".join(phrase for language in _LANGUAGES for phrase in language[kind])))


_ASIDE = _phrases("label", r"\W*(?:{})\W*$"), _phrases("pointer", r"\W*(?:{})")
PLEA, UPDATED, BY = _phrases("plea"), _phrases("updated"), _phrases("by", r"(?i)^(?:{})\b:?\s+")
CONSENT, PAYWALL, BLOCKED, ERROR = map(_phrases, ("consent", "paywall", "blocked", "error"))


@lru_cache(maxsize=5_000)
def roles_of(names: str) -> frozenset[str]:
    """What an element's tag, classes and id say of it."""
    return frozenset().union(*map(_roles_of_one, names.split()))


@lru_cache(maxsize=20_000)
def _roles_of_one(name: str) -> frozenset[str]:
    words = " ".join(_NAME_WORD.findall(name[:100])).lower()
    roles = frozenset(role for role, pattern in _ROLES.items() if pattern.search(words))
    return frozenset() if "modifier" in roles or ":" in name else roles


def says(phrases: re.Pattern[str], text: str) -> bool:
    """Whether the text says one of the phrases itself. To quote one is not to say it."""
    return bool(phrases.search(fold(own_words(text[:_LONGEST_NOTICE]))))


def is_aside(line: str) -> bool:
    """Whether the line is a label, such as an advertisement's, or a pointer to another article."""
    return len(line) < 300 and any(pattern.match(fold(line[:120])) for pattern in _ASIDE)

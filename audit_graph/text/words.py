"""Words, compared without case or accents."""

import re
import unicodedata

_WORD = re.compile(r"\w+")
_ACCENTS = re.compile("[\u0300-\u036f]")


def unaccented(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text))


def fold(text: str) -> str:
    return unaccented(text.casefold())


def words(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def shingles(text: str, size: int = 5) -> set[tuple[str, ...]]:
    """Every run of `size` words. A shorter text is one run."""
    tokens = words(text)
    return {tuple(tokens[start : start + size]) for start in range(max(1, len(tokens) - size + 1))}


def containment(part: set[tuple[str, ...]], whole: set[tuple[str, ...]]) -> float:
    """The share of `part` that `whole` also holds."""
    return len(part & whole) / len(part) if part else 0.0


def has_run(text: str, run: str) -> bool:
    """Whether the text has these words, in this order and next to each other."""
    return f" {' '.join(words(run))} " in f" {' '.join(words(text))} "

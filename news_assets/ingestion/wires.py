"""Finds the news agency that signs an article. One that is only quoted, or took the photograph, does not."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path

_LEXICON = tomllib.loads((Path(__file__).parent / "lexicon" / "wires.toml").read_text("utf-8"))
_AGENCY = {signature: agency for agency, signatures in _LEXICON.items() for signature in signatures}
_NAME = re.compile("|".join(map(re.escape, sorted(_AGENCY, key=len, reverse=True))))

_HEAD, _TAIL = 200, 40


def _forms(*pairs: tuple[str, str]) -> list[tuple[re.Pattern[str], re.Pattern[str]]]:
    """What stands before the name, and what after."""
    return [(re.compile(f"(?:{before})$"), re.compile(after)) for before, after in pairs]


_DATELINES = _forms(
    (r"\(\s?", r"\s?\)\s*[-–—_.:]|\s?\)\s+[A-ZÀ-Þ“\"]"),  # LIMA (EFE).- The
    (r"^|\W", r"\s?\.\s?[-–—]"),  # Lima/EFE.- The
    (r"(?:^|[\n.,)–—-])\s*", r"\s?[-–—]+(?![a-z\d])|\s?[.:]\s*[A-ZÀ-Þ“\"]"),  # LIMA. AFP. The
    (r"(?:^|\n)\s*", r"\s*\n|\s[|/•]\s"),  # on a line of its own
)
# The last word, after the full stop, perhaps with the editors' initials.
_SIGNATURES = _forms((r"[\n.!?”\"»]\s*[(©]?\s*", r"[).\s]*(?:[a-z]{2,4}(?:/[a-z]{2,4})+\s*)?$"))
_BYLINES = _forms((r"(?:^|[/|,(–—-])\s*", r"\s*(?:$|[/|,)–—-])"))


def credited_wire(text: str, authors: Sequence[str]) -> str | None:
    for author in authors:
        if agency := _signed(author, _BYLINES):
            return agency
    return _signed(text[:_HEAD], _DATELINES) or _signed(text[-_TAIL:], _SIGNATURES)


def _signed(text: str, forms: list[tuple[re.Pattern[str], re.Pattern[str]]]) -> str | None:
    for name in _NAME.finditer(text):
        for before, after in forms:
            if after.match(text, name.end()) and before.search(text, max(0, name.start() - 8), name.start()):
                return _AGENCY[name[0]]
    return None

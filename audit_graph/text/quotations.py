"""What stands between quotation marks."""

import re

_QUOTATION = re.compile(r'“([^“”]*)”|«([^«»]*)»|"([^"]*)"')
# As headlines quote. An apostrophe is the same mark, so these count only where doubt excuses an outlet.
_SINGLE = re.compile(r"(?<!\w)['‘]\w(?:[^'‘’]|(?<=\w)['’](?=\w))*['’](?!\w)")
_MARK = re.compile(r'[“”«»"]')


def quotations(text: str) -> list[str]:
    return [match[match.lastindex or 0] for match in _QUOTATION.finditer(text)]


def own_words(text: str) -> str:
    """The text with its quotations blanked out, so that offsets still hold."""
    return _QUOTATION.sub(lambda match: "_" * len(match[0]), text)


def in_single_quotes(text: str, offset: int) -> bool:
    return any(quoted.start() < offset < quoted.end() for quoted in _SINGLE.finditer(text))


def is_balanced(text: str) -> bool:
    """Whether every quotation and bracket that opens also closes."""
    return not _MARK.search(own_words(text)) and text.count("(") == text.count(")")


def leaves_open(text: str, was_open: bool) -> bool:
    """Whether a quotation is open after this text."""
    for mark in _MARK.findall(text):
        was_open = not was_open if mark == '"' else mark in "“«"
    return was_open

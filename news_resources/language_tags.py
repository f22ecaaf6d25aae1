"""The language that a page, a feed or a record names."""

import re


def language_in(tag: str | None) -> str | None:
    """Such as "es" for "es-DO" or "ES_es". None for what is no language tag."""
    code = re.match(r"[a-z]{2,3}(?![a-z])", tag.lower()) if tag else None
    return code[0] if code else None

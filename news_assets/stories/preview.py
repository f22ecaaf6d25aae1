"""A day's best-covered stories as a Markdown table."""

import re
import string
from typing import Any

ROWS = 30
_MARKUP = re.compile(f"[{re.escape(string.punctuation)}]")


def preview(stories: list[dict[str, Any]]) -> str:
    best = sorted(stories, key=lambda story: (-story["voices"], -len(story["articles"])))[:ROWS]
    return "\n".join(["| Story | Voices | Articles | Outlets |", "|---|--:|--:|---|", *map(_row, best)])


def _row(story: dict[str, Any]) -> str:
    title = escape_markdown(story["title"] or "(untitled)")
    outlets = escape_markdown(", ".join(sorted({article["outlet"] for article in story["articles"]})))
    return f"| {title} | {story['voices']} | {len(story['articles'])} | {outlets} |"


def escape_markdown(text: str) -> str:
    """Outside text on one line, with nothing that Markdown would act on."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))

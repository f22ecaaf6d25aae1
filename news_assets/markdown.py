"""Tables for the Dagster UI, in which news text stays text."""

import re
import string
from collections.abc import Iterable, Sequence

import dagster as dg

_MARKUP = re.compile(f"[{re.escape(string.punctuation)}]")


def table(header: Sequence[str], rows: Iterable[Iterable[object]]) -> dg.MarkdownMetadataValue:
    cells = ([_escape("" if cell is None else str(cell)) for cell in row] for row in rows)
    lines = [header, ["---"] * len(header), *cells]
    return dg.MetadataValue.md("\n".join(f"| {' | '.join(line)} |" for line in lines))


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))

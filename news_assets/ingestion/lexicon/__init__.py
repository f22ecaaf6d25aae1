"""The words that ingestion looks for, one file per language."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from audit_graph.text.words import words


@cache
def lexicons() -> dict[str, dict[str, Any]]:
    paths = sorted(Path(__file__).parent.glob("??.toml"))
    return {path.stem: tomllib.loads(path.read_text("utf-8")) for path in paths}


def label_key(label: str) -> str:
    """The same for "Published At", "published_at" and "publishedAt"."""
    return "".join(words(label)).replace("_", "")

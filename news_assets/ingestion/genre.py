"""Tells opinion from news."""

from urllib.parse import urlsplit

from news_assets.ingestion.lexicon import label_key, lexicons

_SECTIONS = {label_key(name) for words in lexicons().values() for name in words["genre"]["opinion_sections"]}


def is_opinion(
    url: str, section: str | None, title: str | None, text: str, language: str, wire: str | None
) -> bool:
    labels = [section or "", *urlsplit(url).path.strip("/").split("/")[:-1]]
    return any(label_key(label) in _SECTIONS for label in labels)

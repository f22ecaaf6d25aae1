"""From a page's bytes to its article."""

from collections.abc import Sequence
from datetime import datetime

import trafilatura
from w3lib.encoding import html_to_unicode

from news_resources.editions.edition import Edition
from news_resources.web.extract.records import Extracted, NotAnArticle

__all__ = ["Extracted", "NotAnArticle", "extract"]


def extract(
    body: bytes,
    url: str | None,
    edition: Edition,
    *,
    content_type: str | None = None,
    fetched_at: datetime | None = None,
    body_selector: str | None = None,
    junk_selectors: Sequence[str] = (),
) -> Extracted:
    tree = trafilatura.load_html(html_to_unicode(content_type, body, url=url)[1])
    if tree is None:
        raise NotAnArticle("empty", "The page has no text.")
    for selector in junk_selectors:
        for junk in tree.cssselect(selector):
            junk.drop_tree()
    dates = {"original_date": True, "outputformat": "%Y-%m-%dT%H:%M:%S%z", "max_date": "2100-01-01"}
    found = trafilatura.extract_metadata(tree, url, dates)
    text = trafilatura.extract(tree, include_comments=False)
    if not text:
        raise NotAnArticle("empty", "The page has no text.")
    moment = datetime.fromisoformat(found.date) if found.date else None
    return Extracted(
        title=found.title or "",
        text="\n\n".join(text.splitlines()),
        published_at=moment and moment.replace(tzinfo=moment.tzinfo or edition.time_zone),
        authors=tuple(found.author.split("; ")) if found.author else (),
    )

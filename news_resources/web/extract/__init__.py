"""From the bytes of a web page or a PDF to its article."""

from collections.abc import Sequence
from datetime import datetime

from news_resources.editions.edition import Edition
from news_resources.web.extract import metadata
from news_resources.web.extract.body import declared_paragraphs, shown_paragraphs
from news_resources.web.extract.page import Page, read_page
from news_resources.web.extract.pdf import extract_pdf
from news_resources.web.extract.published import find_dating, without_date_line
from news_resources.web.extract.records import Extracted, NotAnArticle
from news_resources.web.extract.refusals import check_article, ends_in_wall, is_paywalled, without_wall_text

__all__ = ["LARGEST", "Extracted", "NotAnArticle", "extract"]

LARGEST = 50 * 2**20  # bytes
_LARGEST_HTML = 10 * 2**20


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
    """The article in a page. Raises NotAnArticle if there is none."""
    is_pdf = body[:1024].lstrip().startswith(b"%PDF-")
    if len(body) > (limit := LARGEST if is_pdf else _LARGEST_HTML):
        raise NotAnArticle("error", f"The file is larger than {limit // 2**20} MB.")
    if is_pdf:
        return extract_pdf(body, edition, fetched_at)
    page = read_page(body, url, content_type, body_selector, junk_selectors)
    return _article(page, url, edition, fetched_at)


def _article(page: Page, url: str | None, edition: Edition, fetched_at: datetime | None) -> Extracted:
    declared, paragraphs = page.declared, _paragraphs(page)
    stated = [declared.tree.get("lang", ""), *declared.article("inLanguage"), *declared.meta("og:locale")]
    language = metadata.find_language("\n\n".join(paragraphs), stated, edition) if paragraphs else None
    dating = find_dating(page, edition, language, fetched_at)
    if dating:
        paragraphs = without_date_line(paragraphs, dating, edition, language)
    check_article(page, paragraphs, is_dated=dating is not None)
    return Extracted(
        title=metadata.find_title(page, url),
        text="\n\n".join(paragraphs),
        dating=dating,
        authors=metadata.find_authors(page),
        section=metadata.find_section(declared),
        language=language,
        canonical=metadata.find_canonical(declared, url),
        opinion=metadata.is_opinion(declared),
        partial=ends_in_wall(page, paragraphs),
    )


def _paragraphs(page: Page) -> list[str]:
    """What the page shows, or what it declares if scripts, and not a paywall, keep most of it back."""
    shown = without_wall_text(shown_paragraphs(page))
    is_missing = 2 * sum(map(len, shown)) < sum(map(len, page.declared.paragraphs))
    return declared_paragraphs(page) if is_missing and not is_paywalled(page, shown) else shown

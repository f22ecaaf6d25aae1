"""One stored page: what it says, which article it is, and saving that."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, time
from typing import Any

from audit_graph.text.words import containment, shingles, words
from news_assets.ingestion.records import Refused, build_article, build_document
from news_resources.dates import parse_moment
from news_resources.db.articles import save_articles
from news_resources.db.connection import Db
from news_resources.db.documents import save_documents
from news_resources.db.edits import Saved
from news_resources.db.pages import (
    Page,
    StoredPage,
    drop_page,
    earlier_reading,
    find_record,
    is_first_page,
    mark_read,
)
from news_resources.db.visits import addresses_leading_to
from news_resources.digests import digest
from news_resources.editions.edition import Edition
from news_resources.editions.sources import Site
from news_resources.errors import first_line
from news_resources.urls import url_id
from news_resources.web.extract import Extracted, NotAnArticle, extract
from news_resources.web.extract.records import Dating
from news_resources.web.replies import BLOCKING
from news_resources.web.shapes import is_named_for, looks_like_article

SAME_ARTICLE = 0.5  # of the shorter text's runs of words


class SetAside(Exception):
    def __init__(self, kind: str, reason: str) -> None:
        super().__init__(reason)
        self.kind = kind


def file_page(db: Db, edition: Edition, page: StoredPage) -> Saved:
    """Save the page's article or document, or raise SetAside."""
    earlier = earlier_reading(db, page)
    # A feed's copy stands in for a page never read, but is no edit of one that was.
    found = read_page(page, edition, use_feed_text=not earlier or page.record_id is not None)
    version = digest(found.title, found.text)
    if earlier and earlier["version"] == version and page.site and page.record_id is None:
        drop_page(db, page)  # only its advertisements had changed
        return Saved(unchanged=1)
    url = earlier["url"] if earlier else _address(db, page, found)
    if (
        found.partial
        and (held := find_record(db, page.trusted, url))
        and _is_cut_from(held["text"], found.text)
    ):
        raise SetAside("paywall", "A paywall now hides part of what was read before.")
    with db.transaction():
        try:
            saved = _save(db, edition, page, found, url)
        except Refused as refusal:
            raise SetAside("refused", str(refusal)) from refusal
        if record := find_record(db, page.trusted, url):
            mark_read(db, page, record["id"], version, record["day"])
    return saved


def read_page(page: Page, edition: Edition, use_feed_text: bool = True) -> Extracted:
    """What the page says, with its gaps filled from its feed or sitemap. Raises SetAside."""
    if page.status != 200:
        raise SetAside("blocked" if page.status in BLOCKING else "error", f"It answered HTTP {page.status}.")
    listed, site = page.listed, _site_of(page, edition)
    try:
        found = _extract(page, edition, site)
    except SetAside as refusal:
        if refusal.kind in ("empty", "consent") and use_feed_text and "html" in listed:
            body = f"<html><body><article>{listed['html']}</article></body></html>".encode()
            copy = replace(page, body=body, headers={"content-type": "text/html; charset=utf-8"})
            found = replace(_extract(copy, edition, None), title="", dating=None)
        elif refusal.kind == "empty" and listed.get("summary_only"):
            raise SetAside("summary", "The page has no text, and its feed only a summary.") from None
        else:
            raise
    if not (dating := _dating(found.dating, listed, edition)):
        raise SetAside("undated", "Neither the page nor its feed says when it was published.")
    is_untitled = not found.title or (site and words(found.title) == words(site.name))
    return replace(
        found,
        dating=dating,
        title=listed.get("title", "") if is_untitled else found.title,
        authors=found.authors or tuple(listed.get("authors", ())),
    )


def _extract(page: Page, edition: Edition, site: Site | None) -> Extracted:
    try:
        return extract(
            page.body,
            page.url,
            edition,
            content_type=page.headers.get("content-type"),
            fetched_at=page.fetched_at,
            body_selector=site.body if site else None,
            junk_selectors=site.junk if site else (),
        )
    except NotAnArticle as refusal:
        raise SetAside(refusal.kind, str(refusal)) from refusal
    except Exception as error:  # else one odd page would stop all reading, at every run
        raise SetAside("unreadable", f"It could not be read: {first_line(error)}.") from error


def _site_of(page: Page, edition: Edition) -> Site | None:
    sites: tuple[Site, ...] = edition.trusted if page.trusted else edition.outlets
    crawled = [site for site in sites if site.key == page.site]
    return next(iter(crawled or [site for site in sites if site.holds(page.url)]), None)


def _dating(on_page: Dating | None, listed: Mapping[str, Any], edition: Edition) -> Dating | None:
    """The page's own time, unless it gives only the day and its list gives the hour."""
    if "published_at" not in listed:
        return on_page
    if on_page and on_page.origin == "pdf":
        on_page = None  # when the file was made, not when it was published
    if on_page and on_page.has_time:
        return on_page
    moment = datetime.fromisoformat(listed["published_at"])
    if on_page and on_page.moment.date() not in (moment.date(), edition.day_of(moment)):
        return on_page
    return Dating(moment, listed["written_date"], "list", has_time=moment.time() != time())


def _address(db: Db, page: StoredPage, found: Extracted) -> str:
    """The address that names the article: one that it already has, its canonical one, or where it is."""
    canonical = found.canonical if found.canonical and looks_like_article(found.canonical) else None
    for address in filter(None, (*addresses_leading_to(db, page), canonical)):
        if record := find_record(db, page.trusted, address):
            if _alike(record["text"], found.text):
                return str(record["url"])
            if address == canonical:
                canonical = None  # a template that names one address on every page
    # A wrong one would be the address of an article yet to be read, which would then replace this one.
    same = url_id(canonical if canonical and is_named_for(canonical, found.title) else page.url)
    return next(url for url in (page.found_url, page.url, canonical) if url and url_id(url) == same)


def _alike(one: str, other: str) -> bool:
    return containment(*sorted([shingles(one), shingles(other)], key=len)) >= SAME_ARTICLE


def _is_cut_from(whole: str, part: str) -> bool:
    return part != whole and whole.startswith(part.rstrip(".…[] "))


def _save(db: Db, edition: Edition, page: StoredPage, found: Extracted, url: str) -> Saved:
    site = _site_of(page, edition)
    # As it was written, wherever that can be read back to the same moment.
    written = found.dating.written if found.dating else ""
    exact = parse_moment(written, edition, found.language) == found.published_at
    common: dict[str, Any] = {
        "url": url,
        "text": found.text,
        "published_at": written if exact else found.published_at,
        "outlet": site.name if site else None,
        "title": found.title,
        "seen_at": page.fetched_at,
    }
    # Read again, the page that dated a record may correct its time. An edit's page never does.
    redate = is_first_page(db, page)
    if page.trusted:
        return save_documents(db, [build_document(edition, **common)], redate=redate)
    details = {name: getattr(found, name) for name in ("authors", "section", "language", "opinion")}
    return save_articles(db, [build_article(edition, **common, **details)], redate=redate)

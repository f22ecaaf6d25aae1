"""The links in a feed, a sitemap or a front page."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from html import unescape
from typing import Any, Literal
from urllib.parse import urljoin

import feedparser
import lxml.html
from feedparser.encodings import convert_to_utf8
from lxml import etree
from w3lib.encoding import html_to_unicode

from news_resources.dates import is_in_future, parse_moment
from news_resources.editions.edition import Edition
from news_resources.language_tags import language_in
from news_resources.urls import is_web_url
from news_resources.web.replies import FetchError, Reply, inflate

_SITEMAP = re.compile(rb"<(?:\w+:)?(urlset|sitemapindex)[\s>/]")
_FEED = re.compile(rb"<(?:\w+:)?(rss|feed|RDF)[\s>]")
_FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/rdf+xml")
# Feeds do not say whether an item is the whole article. Summaries are shorter than this, or trail off.
_WHOLE_WORDS = 120
_TRAILS_OFF = re.compile(r"…|\.\.\.")


@dataclass(frozen=True)
class Link:
    url: str
    published_at: datetime | None = None
    modified_at: datetime | None = None
    title: str | None = None
    authors: tuple[str, ...] = ()
    html: str | None = None  # the whole article, where a feed carries it
    summary_only: bool = False
    written_date: str | None = None


@dataclass(frozen=True)
class Listing:
    kind: Literal["feed", "sitemap", "index", "page"]
    links: list[Link]
    next_page: str | None = None
    feeds: list[str] = field(default_factory=list)  # those that a page advertises


def parse_listing(reply: Reply, edition: Edition) -> Listing:
    """Tell feeds from sitemaps by their content, since servers label them anyhow."""
    body = reply.body
    if body.startswith(b"\x1f\x8b"):
        body = inflate(body, int(edition.crawl.max_megabytes * 1e6))
    if root := _SITEMAP.search(body[:4096]):
        links = list(_sitemap_links(body.lstrip(), reply.url, edition))
        return Listing("sitemap" if root[1] == b"urlset" else "index", links)
    return _parse_feed(body, reply, edition)


def _sitemap_links(body: bytes, base: str, edition: Edition) -> Iterator[Link]:
    entries = etree.iterparse(
        io.BytesIO(body), tag=("{*}url", "{*}sitemap"), recover=True, resolve_entities=False
    )
    try:
        for _, entry in entries:
            if url := _absolute(base, entry.findtext("{*}loc")):
                written = _clean(entry.findtext("{*}news/{*}publication_date"))
                modified = _moment(_clean(entry.findtext("{*}lastmod")), edition)
                title = _plain(entry.findtext("{*}news/{*}title"))
                yield Link(url, _moment(written, edition), modified, title, written_date=written)
            entry.clear()
    except etree.XMLSyntaxError:
        raise FetchError("the sitemap is not XML") from None


def _parse_feed(body: bytes, reply: Reply, edition: Edition) -> Listing:
    text = convert_to_utf8({"content-type": reply.headers.get("content-type", "application/xml")}, body, {})
    # From the root on: entities declared before it could swell a small feed to gigabytes.
    root = _FEED.search(text)
    try:
        # Given bytes, feedparser would try them as a file name.
        feed = root and feedparser.parse(io.BytesIO(text[root.start() :]), sanitize_html=False)
    except (ValueError, OverflowError, AssertionError):  # its lenient parser trips on some broken markup
        feed = None
    if not feed:
        raise FetchError("the answer is neither a feed nor a sitemap")
    language = language_in(feed.feed.get("language"))
    links = [link for entry in feed.entries if (link := _feed_link(entry, reply.url, edition, language))]
    older = [link.get("href") for link in feed.feed.get("links", ()) if link.rel in ("next", "prev-archive")]
    return Listing("feed", links, next_page=_absolute(reply.url, older[0]) if older else None)


def _feed_link(entry: Any, base: str, edition: Edition, language: str | None) -> Link | None:
    """An item is known by its link alone: feeds reuse GUIDs."""
    guid = entry.get("id", "") if entry.get("id", "").startswith(("http://", "https://")) else None
    link = next((one.get("href") for one in entry.get("links", ()) if one.rel == "alternate"), None)
    url = _absolute(base, entry.get("feedburner_origlink") or link or guid)
    if not url:
        return None
    updated = _clean(dict(entry).get("updated"))
    written = _clean(entry.get("published")) or updated
    bodies = [*(part.get("value") for part in entry.get("content", ())), entry.get("summary")]
    html = max((_clean(body) or "" for body in bodies), key=len)
    text = (_plain(html) or "").split()
    whole = len(text) >= _WHOLE_WORDS and not _TRAILS_OFF.search(" ".join(text[-25:]))
    return Link(
        url,
        published_at=_moment(written, edition, language),
        modified_at=_moment(updated, edition, language),
        title=_plain(entry.get("title")),
        authors=tuple(name for author in entry.get("authors", ()) if (name := _plain(author.get("name")))),
        html=html if whole else None,
        summary_only=bool(text) and not whole,
        written_date=written,
    )


def parse_front_page(reply: Reply) -> tuple[Listing, str | None]:
    """The page's links, and the name that the site gives itself."""
    text = html_to_unicode(reply.headers.get("content-type"), reply.body)[1]
    try:
        page = lxml.html.fromstring(text.encode(), parser=lxml.html.HTMLParser(encoding="utf-8"))
    except etree.ParserError:
        raise FetchError("the page is empty") from None
    base = _absolute(reply.url, page.xpath("string(//base/@href)")) or reply.url
    urls = dict.fromkeys(_absolute(base, href) for href in page.xpath("//a/@href"))
    advertised = [link.get("href") for link in page.iter("link") if link.get("type") in _FEED_TYPES]
    feeds = [url for href in dict.fromkeys(advertised) if (url := _absolute(base, href))]
    name = page.xpath("string(//meta[@property='og:site_name']/@content)") or page.findtext(".//title")
    return Listing("page", [Link(url) for url in urls if url], feeds=feeds), _plain(name)


def _absolute(base: str, href: str | None) -> str | None:
    if not (href := _clean(href)):
        return None
    try:
        url = urljoin(base, href).partition("#")[0]
    except ValueError:
        return None
    return url if is_web_url(url) else None


def _moment(text: str | None, edition: Edition, language: str | None = None) -> datetime | None:
    moment = parse_moment(text, edition, language) if text else None
    return moment if moment and not is_in_future(moment) else None


def _clean(text: str | None) -> str | None:
    """Empty is absent. What is left can be stored."""
    return (text or "").replace("\0", "").encode(errors="replace").decode().strip() or None


def _plain(markup: str | None) -> str | None:
    # Some sites escape their titles twice.
    text = re.sub(r"</?[a-zA-Z][^<>]*>", " ", unescape(unescape(markup or "")))
    return _clean(" ".join(text.split()))

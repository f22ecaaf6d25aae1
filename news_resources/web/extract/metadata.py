"""An article's title, authors, section, language and address."""

import re
from urllib.parse import urljoin, urlsplit

import py3langid

from news_resources.editions.edition import Edition
from news_resources.language_tags import language_in
from news_resources.urls import is_script, is_web_url, site_of
from news_resources.web.extract.blocks import SEPARATOR, ends_sentence, squeeze, tidy
from news_resources.web.extract.declared import Declared
from news_resources.web.extract.page import Page
from news_resources.web.extract.vocabulary import BY

_TITLE_TAIL = re.compile(rf"(?:{SEPARATOR.pattern})(?:(?!{SEPARATOR.pattern}).)*$")
_NOT_A_NAME = re.compile(r"://|@|\d\d|^\W*$")


def find_title(page: Page, url: str | None) -> str:
    stated, shared, window = (_without_site(title, page, url) for title in page.declared.titles)
    # A stated headline that only repeats the window's title was written for search engines.
    if stated == window and shared and not shared.endswith(("…", "...")):
        return shared
    return stated or shared or page.headline or window


def _without_site(title: str, page: Page, url: str | None) -> str:
    """Cut the names of the site and the section from a title, which may leave nothing."""
    declared = page.declared
    names = [
        *declared.meta("og:site_name", "application-name"),
        *declared.article("publisher"),
        *declared.article("articleSection"),
    ]
    if url and is_web_url(url):
        names += [site_of(url), site_of(url).partition(".")[0]]
    keys, headline = set(map(squeeze, names)), squeeze(page.headline or "")
    whole = title
    while squeeze(title) != headline and (tail := _TITLE_TAIL.search(title)):
        title = title[: tail.start()]
        is_label = "|" in tail[0] and len(tail[0]) < len(title)  # but in "VIDEO | ..." the tail is the title
        if squeeze(tail[0]) in keys or is_label or squeeze(title) == headline:
            whole = title
    return "" if squeeze(whole) in keys else whole


def find_authors(page: Page) -> tuple[str, ...]:
    """The byline's names, agencies among them."""
    declared = page.declared
    for credits in (
        declared.article("author"),
        declared.meta("author", "article:author", "articleauthors", "parsely-author", "dc.creator", "byl"),
        _bylines(page),
    ):
        names = [tidy(name) for credit in credits for name in re.split(r"[,;]| [&/|] ", BY.sub("", credit))]
        if names := [name for name in names if len(name) < 60 and not _NOT_A_NAME.search(name)]:
            return tuple(dict.fromkeys(names))
    return ()


def _bylines(page: Page) -> list[str]:
    for block in page.masthead:
        if links := block.holder.element.xpath("descendant-or-self::a[contains(@rel, 'author')]"):
            return [link.text_content() for link in links]
        name = BY.sub("", block.text)
        is_byline = "author" in block.holder.roles | block.box.roles or (
            name != block.text and not ends_sentence(name)
        )
        if is_byline and name[:1].isupper() and not BY.match(f"{name} "):
            return [SEPARATOR.split(name)[0]]
    return []


def find_section(declared: Declared) -> str | None:
    names = declared.article("articleSection") + declared.meta(
        "article:section", "section", "parsely-section"
    )
    return next(filter(None, (name.strip("* ") for name in names)), None)


def is_opinion(declared: Declared) -> bool:
    flags = [flag.lower() for flag in declared.meta("article:opinion")]
    return bool(declared.of_type("OpinionNewsArticle", "ReviewNewsArticle")) or "true" in flags


def find_language(text: str, stated: list[str], edition: Edition) -> str:
    """Templates often leave `lang` at their maker's language, so the text has a say against a foreign one."""
    codes = list(filter(None, map(language_in, stated)))
    if codes and codes[0] == edition.language:
        return edition.language
    detected: str = py3langid.classify(text[:1000])[0]
    return codes[0] if codes and detected != edition.language else detected


def find_canonical(declared: Declared, url: str | None) -> str | None:
    """The address that the page prefers, unless it is another site's, or that of a page above this one."""
    for link in declared.tree.xpath("//link[@rel='canonical']/@href") + declared.meta("og:url"):
        try:
            address = urljoin(url or "", link.strip())
        except ValueError:
            continue
        if is_web_url(address) and _could_be(address, url):
            return str(address)
    return None


def _could_be(address: str, url: str | None) -> bool:
    parts = urlsplit(address)
    path = parts.path.strip("/")
    if not url or not is_web_url(url):
        return bool(path or parts.query)
    own = urlsplit(url).path.strip("/").removesuffix("/amp")
    is_above = not parts.query and (
        not path or own.startswith(f"{path}/") or (is_script(path) and "?" in url)
    )
    return site_of(address) == site_of(url) and not is_above

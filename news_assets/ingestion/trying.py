"""Looking at a site without keeping anything: what it offers, and what would be read from it."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import Any
from urllib.parse import urljoin

from news_assets.ingestion.filing import SetAside, read_page
from news_assets.ingestion.visiting import finish, page_of
from news_resources.editions.edition import Edition
from news_resources.editions.sources import Outlet, Site
from news_resources.errors import ContrasteError
from news_resources.urls import is_web_url, site_of
from news_resources.web.browser import Browser
from news_resources.web.discovery import Discovery
from news_resources.web.extract import Extracted
from news_resources.web.fetch import Fetcher
from news_resources.web.findings import DAY, Findings
from news_resources.web.listings import Link, Listing
from news_resources.web.replies import FetchError

USUAL_FEEDS = ("/feed", "/rss", "/rss.xml", "/feed.xml", "/atom.xml")
USUAL_SITEMAPS = ("/news-sitemap.xml", "/sitemap.xml", "/sitemap_index.xml")


@dataclass
class Trial:
    found: Findings
    pages: list[tuple[str, Extracted | Exception]]


def find_site(edition: Edition, name: str) -> Site:
    for site in (*edition.outlets, *edition.trusted):
        if name.casefold() in (site.key, site.name.casefold()) and site.addresses:
            return site
    known = ", ".join(outlet.id for outlet in edition.outlets) or "none"
    raise ContrasteError(f"The edition crawls no outlet or trusted source called {name} (outlets: {known}).")


async def try_site(edition: Edition, site: Site, pages: int) -> Trial:
    """Read the site's newest pages."""
    async with Fetcher(edition) as web, Browser(web) as browser:
        found = await _discover(browser, site, edition.today())
        if not found.dated and found.newest:
            found = await _discover(browser, site, found.newest)
        links = sorted(
            found.dated.values(), key=lambda link: found.day_of(link) or edition.today(), reverse=True
        )
        chosen = [*links, *found.undated.values()][:pages]
        return Trial(found, [(link.url, await _read(link, found, browser)) for link in chosen])


async def _discover(browser: Browser, site: Site, day: date) -> Findings:
    discovery = Discovery(browser, site, [day - DAY, day])
    await discovery.run()
    return discovery.found


async def _read(link: Link, found: Findings, browser: Browser) -> Extracted | Exception:
    try:
        reply = await finish(await browser.web.get(link.url), found, browser)
        return read_page(page_of(link, reply, found), found.edition)
    except (FetchError, SetAside) as error:
        return error


async def survey(edition: Edition, address: str) -> dict[str, Any]:
    """The `[[outlets]]` entry of the site at this address."""
    async with Fetcher(edition) as web, Browser(web) as browser:
        outlet = await _bare_outlet(web, address)
        discovery = Discovery(browser, outlet, [edition.today()])
        try:
            page, name = await discovery.front_page(outlet.home)
            fault = "its front page links to no articles"
        except FetchError as error:
            page, name, fault = Listing("page", []), None, str(error)
        feeds = await _working(discovery, page.feeds[:1]) or await _working(discovery, USUAL_FEEDS, most=1)
        sitemaps = await _working(discovery, [*await discovery.usual_sitemaps(), *USUAL_SITEMAPS])
        if not (feeds or sitemaps or any(discovery.found.is_article(link, page) for link in page.links)):
            raise ContrasteError(f"No feed, sitemap or article was found at {outlet.home}: {fault}.")
        entry = {
            "id": outlet.id,
            "name": re.split(r" [|–—·-] ", name)[0] if name else outlet.name,
            "home": outlet.home,
            "feeds": list(feeds),
            "sitemaps": [url for url, listing in sitemaps.items() if not _is_archive(listing, sitemaps)],
            "archives": [url for url, listing in sitemaps.items() if _is_archive(listing, sitemaps)],
            "browser": await _needs_browser(browser, outlet, [*feeds.values(), *sitemaps.values(), page]),
        }
    return {key: value for key, value in entry.items() if value}


async def _bare_outlet(web: Fetcher, address: str) -> Outlet:
    home = address if "://" in address else f"https://{address}"
    if not is_web_url(home):
        raise ContrasteError(f"{address} is not an http or https address.")
    with suppress(FetchError):  # a site that has moved is declared where it is now
        if site_of((moved := await web.get(home)).url) != site_of(home):
            home = urljoin(moved.url, "/")
    return Outlet(id=re.sub(r"[^a-z0-9.]+", "-", site_of(home)).strip("-."), name=site_of(home), home=home)


async def _working(discovery: Discovery, urls: Iterable[str], most: int = 10) -> dict[str, Listing]:
    """Those of the addresses that serve a list with links, each list once."""
    working: dict[str, Listing] = {}
    for url in dict.fromkeys(map(discovery.site.resolve, urls)):
        with suppress(FetchError):
            if (listing := await discovery.listing(url)).links and listing not in working.values():
                working[url] = listing
        if len(working) == most:
            break
    return working


def _is_archive(listing: Listing, sitemaps: dict[str, Listing]) -> bool:
    """Beside a news sitemap, the others are needed only for past days."""
    return not _is_news(listing) and any(map(_is_news, sitemaps.values()))


def _is_news(listing: Listing) -> bool:
    return any(link.published_at for link in listing.links)


async def _needs_browser(browser: Browser, outlet: Outlet, listings: list[Listing]) -> bool:
    """Whether some pages have text only once their scripts have run."""
    edition = browser.web.edition
    plain = Findings(outlet, edition, [])
    links = [
        link for one in listings if one.kind != "index" for link in one.links if plain.is_article(link, one)
    ]
    sample = [replace(link, html=None, summary_only=False) for link in links[:3]]
    outcomes = [await _read(link, plain, browser) for link in sample]
    if not outcomes or not all(isinstance(one, SetAside) and one.kind == "empty" for one in outcomes):
        return False
    scripted = Findings(outlet.model_copy(update={"browser": True}), edition, [])
    return isinstance(await _read(sample[0], scripted, browser), Extracted)

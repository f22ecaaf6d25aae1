"""Finds a site's articles of some days: each kind of list takes over where the one before falls short."""

import asyncio
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from urllib.parse import urljoin

from news_resources.editions.sources import Outlet, Site
from news_resources.web.browser import Browser
from news_resources.web.findings import DAY, Findings, reach
from news_resources.web.listings import Link, Listing, parse_front_page, parse_listing
from news_resources.web.replies import FetchError
from news_resources.web.shapes import period_in

SILENT_AFTER = timedelta(days=3)
FILES_PER_DAY = 50  # sitemaps of an index, or pages of a feed
INDEX_DEPTH = 3
FAILURES_PER_INDEX = 3
DEEPEST_PAGE = 2**14


class Discovery:
    def __init__(self, browser: Browser, site: Site, days: Sequence[date]) -> None:
        self.web, self.browser, self.site, self.edition = browser.web, browser, site, browser.web.edition
        self.found = Findings(site, self.edition, days)
        self.first, self.last = min(days), max(days)
        self._most_files = FILES_PER_DAY * len(days)
        self._files_left = self._most_files
        self._asked: set[str] = set()
        self._feeds: dict[str, Listing] = {}

    async def run(self) -> None:
        site, found = self.site, self.found
        await self._read_all(map(site.resolve, (*site.feeds, *site.sitemaps)), declared=True)
        if found.open_days or self.first < found.yesterday:
            await self._read_all(map(site.resolve, site.archives), declared=True)
        await self._page_back_feeds()
        if found.open_days and (isinstance(site, Outlet) or not found.listed):
            await self._read_all(await self.usual_sitemaps(), declared=False)
        if site.home and found.needs_front_page:
            await self._read_front_page(site.home)

    async def usual_sitemaps(self) -> list[str]:
        home = self.site.addresses[0]
        try:
            named = [urljoin(home, url) for url in (await self.web.robots(home)).sitemaps]
        except (FetchError, ValueError):
            return []
        return named[:20] or [urljoin(home, "/sitemap.xml")]

    async def listing(self, url: str) -> Listing:
        reply = await self.web.get_kept(url)
        reply.raise_for_status()
        return await asyncio.to_thread(parse_listing, reply, self.edition)

    async def front_page(self, home: str) -> tuple[Listing, str | None]:
        """Its links and the site's name. The browser is started only if scripts must supply the links."""
        reply = await self.web.get_kept(home)
        reply.raise_for_status()
        page, name = await asyncio.to_thread(parse_front_page, reply)
        has_articles = any(self.found.is_article(link, page) for link in page.links)
        scripted = not has_articles and not page.feeds and b"<script" in reply.body.lower()
        if self.site.browser or scripted:
            return await asyncio.to_thread(parse_front_page, await self.browser.render(reply))
        return page, name

    async def _read_all(self, urls: Iterable[str], declared: bool) -> None:
        await asyncio.gather(*(self._read(url, declared) for url in urls))

    async def _read(self, url: str, declared: bool, depth: int = 0) -> bool:
        """Take in one list, and return whether it answered."""
        if url in self._asked:
            return True
        self._asked.add(url)
        try:
            listing = await self.listing(url)
        except FetchError as error:
            if declared:
                self.found.failures[url] = error.bare()
            return False
        if listing.kind == "index":
            self.found.answered = True
            return depth < INDEX_DEPTH and await self._read_index(listing, declared, depth)
        self.found.add(listing, period_in(url) if depth else None)
        if listing.kind == "feed":
            self._feeds[url] = listing
        if declared and not depth and isinstance(self.site, Outlet):
            self._note_silence(url, listing)
        return True

    def _note_silence(self, url: str, listing: Listing) -> None:
        newest = max(self.found.days_of(listing), default=None)
        if self.last >= self.found.yesterday and newest and newest < self.edition.today() - SILENT_AFTER:
            self.found.silent[url] = newest

    async def _read_index(self, index: Listing, declared: bool, depth: int) -> bool:
        ranked = [(rank, link.url) for link in reversed(index.links) if (rank := self._rank(link))]
        failures = 0
        for _, url in sorted(ranked, key=lambda pair: pair[0]):
            if failures == FAILURES_PER_INDEX or not self._files_left:
                break
            self._files_left -= 1
            failures += not await self._read(url, declared, depth + 1)
        return not failures

    def _rank(self, sitemap: Link) -> tuple[int, date] | None:
        """Those named for our days come first, then those last changed soonest after them."""
        if self.found.is_skipped(sitemap.url):
            return None
        if period := period_in(sitemap.url):
            # A site may cut its archives at midnight of another zone.
            return (0, period[0]) if period[0] - DAY <= self.last and self.first <= period[1] + DAY else None
        if sitemap.modified_at:
            changed = self.edition.day_of(sitemap.modified_at)
            return (1, changed) if changed >= self.first - DAY else None
        return (2, self.first)

    async def _page_back_feeds(self) -> None:
        for url, feed in list(self._feeds.items()):
            if self.found.open_days and not self._ends_before(feed, self.first):
                await (self._follow_pages(feed) if feed.next_page else self._count_pages(url, feed))

    def _ends_before(self, feed: Listing | None, day: date) -> bool:
        days = self.found.days_of(feed) if feed else []
        return not days or reach(days)[0] < day

    async def _older_page(self, url: str, newer: Listing) -> Listing | None:
        """None past the last page, where servers fail or repeat themselves."""
        try:
            page = await self.listing(url)
        except FetchError:
            return None
        if {link.url for link in page.links} <= {link.url for link in newer.links}:
            return None
        self.found.add(page)
        return page

    async def _follow_pages(self, feed: Listing) -> None:
        """RFC 5005: each page names the next."""
        for _ in range(self._most_files):
            if not (url := feed.next_page) or url in self._asked or self._ends_before(feed, self.first):
                return
            self._asked.add(url)
            feed = await self._older_page(url, feed) or Listing("feed", [])

    async def _count_pages(self, url: str, feed: Listing) -> None:
        """WordPress numbers its pages, so a day long past is found by doubling and halving."""
        pages: dict[int, Listing | None] = {1: feed}

        async def ends_before(number: int, day: date) -> bool:
            if number not in pages:
                pages[number] = await self._older_page(
                    f"{url}{'&' if '?' in url else '?'}paged={number}", feed
                )
            return self._ends_before(pages[number], day)

        newer, start = 0, 1
        while start < DEEPEST_PAGE and not await ends_before(start, self.last + DAY):
            newer, start = start, start * 2
        while start - newer > 1:
            middle = (newer + start) // 2
            newer, start = (newer, middle) if await ends_before(middle, self.last + DAY) else (middle, start)
        for number in range(start, start + self._most_files):
            if await ends_before(number, self.first):
                return

    async def _read_front_page(self, home: str) -> None:
        try:
            page, _ = await self.front_page(home)
        except FetchError as error:
            self.found.failures[home] = error.bare()
            return
        # The first feed is the site's own; those after it hold comments or sections.
        await self._read_all(page.feeds[:1], declared=False)
        await self._page_back_feeds()
        if self.found.needs_front_page:
            self.found.add(page)

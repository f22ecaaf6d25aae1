import asyncio

import pytest

from news_assets.ingestion.crawling import crawl
from news_assets.ingestion.reading import read_pages
from news_resources.editions.sources import CrawlSettings, Outlet, TrustedSource
from news_resources.web.fetch import Fetcher
from tests.crawling.sites import DAY, Site


class Web:
    """Loopback sites, and an edition that lists them."""

    def __init__(self, base):
        self.base, self.sites, self.allowed, self.outlets, self.trusted = base, [], [], {}, []
        self.settings = {"delay_seconds": 0, "timeout_seconds": 10}

    def site(self, allowed=True, **options):
        self.sites.append(site := Site(**options))
        self.allowed += [site.key] * allowed
        return site

    def outlet(self, id="faro", site=None, **keys):
        site = site or self.site()
        self.outlets[id] = Outlet(id=id, name=f"El {id.title()}", home=site.url, **keys)
        return site

    def source(self, **keys):
        site = self.site()
        self.trusted.append(
            TrustedSource(name="Gaceta", domain="127.0.0.1", trust="high", home=site.url, **keys)
        )
        return site

    @property
    def edition(self):
        sites = {"outlets": tuple(self.outlets.values()), "trusted": tuple(self.trusted)}
        limits = {"allow_private": tuple(self.allowed), "crawl": CrawlSettings(**self.settings)}
        return self.base.model_copy(update=sites | limits)

    def get(self, *urls, db=None):
        async def fetch():
            async with Fetcher(self.edition, db) as fetcher:
                return await asyncio.gather(*map(fetcher.get, urls))

        replies = asyncio.run(fetch())
        return replies if urls[1:] else replies[0]


class Desk:
    """Crawls and reads as the assets do."""

    def __init__(self, web, db):
        self.web, self.db = web, db

    def run(self, *days):
        for site in self.web.sites:
            site.hits.clear()
        reports = crawl(self.db, self.web.edition, days or [DAY])
        self.reading = read_pages(self.db, self.web.edition)
        read_pages(self.db, self.web.edition, trusted=True)
        return reports

    def rows(self, table="articles"):
        return self.db.execute(f"SELECT * FROM {table} ORDER BY 1").fetchall()

    def slugs(self):
        return sorted(row["url"].split("/", 3)[3] for row in self.rows())

    def age(self, interval):
        """As if all so far had happened that long ago."""
        self.db.execute(
            "UPDATE visits SET first_at = first_at - %(ago)s::interval,"
            " checked_at = checked_at - %(ago)s::interval",
            {"ago": interval},
        )
        self.db.execute("UPDATE kept_replies SET fetched_at = fetched_at - %s::interval", [interval])


@pytest.fixture
def web(edition):
    yield (web := Web(edition))
    for site in web.sites:
        site.close()


@pytest.fixture
def desk(web, room):
    return Desk(web, room.db)

"""Crawl speed against crawl4ai's browser crawler, and what bad outlets cost, on loopback sites.

python -m benchmarks.crawling speed [--outlets 10] [--pages 200] [--browser-pages 100]
python -m benchmarks.crawling faults
python -m benchmarks.crawling feeds FOLDER
"""

import asyncio
import resource
import sys
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from news_assets.ingestion.crawling import crawl
from news_assets.ingestion.reading import read_pages
from news_resources.db.articles import count_articles
from news_resources.db.server import EmbeddedServer
from news_resources.editions.edition import load_edition
from news_resources.editions.sources import Outlet
from news_resources.newsroom import Newsroom
from news_resources.settings import Settings
from news_resources.web.browser import chromium_crawler
from news_resources.web.listings import parse_listing
from news_resources.web.replies import Reply
from tests.crawling.sites import DAY, Site, answer, at, endless, hang, item, page, paragraphs, redirect, rss

app = typer.Typer(add_completion=False)
LOOPBACK_ONLY = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
]
MENU = "<nav>" + "".join(f'<li><a href="/seccion/{n}/">Sección {n}</a></li>' for n in range(300)) + "</nav>"


def outlet(pages: int) -> Site:
    site = Site(latency=0.1)
    for n in range(pages):
        site[f"/nota-{n}"] = page(f"Nota {n}", at(), paragraphs(f"{site.key} {n}", 12), extra=MENU)
    site["/robots.txt"] = "User-agent: *\nAllow: /"
    site["/feed"] = rss(*(item(f"/nota-{n}", at()) for n in range(pages)))
    return site


@contextmanager
def newsroom(sites: dict[str, Site]) -> Iterator[Newsroom]:
    """A fresh database, and an edition of these sites with the default limits."""
    outlets = tuple(Outlet(id=id, name=id, home=site.url, feeds=("/feed",)) for id, site in sites.items())
    changes = {"outlets": outlets, "trusted": (), "allow_private": [site.key for site in sites.values()]}
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder).resolve()
        try:
            edition = load_edition("do").model_copy(update=changes)
            with Newsroom(Settings(home=home, DATABASE_URL=None), edition) as room:
                room.db.execute("SELECT")
                yield room
        finally:
            EmbeddedServer(home).stop()


def ingest(room: Newsroom) -> tuple[float, float]:
    """Seconds to fetch, and to fetch and extract."""
    began = time.perf_counter()
    reports = crawl(room.db, room.edition, [DAY])
    fetched = time.perf_counter() - began
    read_pages(room.db, room.edition)
    for report in reports:
        for warning in report.warnings:
            print(f"  {warning}")
    return fetched, time.perf_counter() - began


async def page_by_page(urls: list[str]) -> float:
    """Seconds a page, not counting the browser's start. Hosts take turns, so no delay holds it up."""
    strategy = await asyncio.to_thread(chromium_crawler, "Contraste benchmark", LOOPBACK_ONLY)
    from crawl4ai import AsyncWebCrawler, CrawlerRunConfig

    config = CrawlerRunConfig(verbose=False)
    async with AsyncWebCrawler(crawler_strategy=strategy, config=strategy.browser_config) as crawler:
        await crawler.arun(urls[0], config)
        began = time.perf_counter()
        for url in urls:
            assert "millones de pesos" in (await crawler.arun(url, config)).markdown
        return (time.perf_counter() - began) / len(urls)


@app.command()
def speed(outlets: int = 10, pages: int = 200, browser_pages: int = 100) -> None:
    sites = {f"outlet-{n}": outlet(pages) for n in range(outlets)}
    with newsroom(sites) as room:
        fetched, total = ingest(room)
        ours = count_articles(room.db, DAY) / total
        print(f"First crawl: {count_articles(room.db, DAY)} articles, {total:.1f} s ({fetched:.1f} fetching)")
        print(f"  {ours:.1f} pages/s, {max(site.most_busy for site in sites.values())} at once per host")
        for site in sites.values():
            site.hits.clear()
        _, total = ingest(room)
        statuses = [hit.status for site in sites.values() for hit in site.hits]
        print(f"Second crawl: {len(statuses)} requests, {statuses.count(200)} bodies, {total:.1f} s")
    urls = [f"{site.url}/nota-{n}" for n in range(pages) for site in sites.values()][:browser_pages]
    theirs = 1 / asyncio.run(page_by_page(urls))
    print(f"crawl4ai, page by page: {theirs:.2f} pages/s over {len(urls)} pages\nRatio: {ours / theirs:.1f}")


@app.command()
def faults() -> None:
    packer = zlib.compressobj(wbits=31)
    bomb = b"".join(packer.compress(bytes(10**6)) for _ in range(2000)) + packer.flush()
    sites = {"good": outlet(200)}
    for name, fault in {
        "hangs": hang,
        "drips": endless(b"x", pause=1),
        "loops": lambda request: redirect(request.path + "x")(request),
        "answers-429": answer(429, retry_after="30"),
        "endless": endless(b"x" * 65536),
        "gzip-of-2-gb": answer(200, bomb, content_encoding="gzip"),
    }.items():
        site = sites[name] = outlet(200)
        site.routes = {path: route for path, route in site.routes.items() if not path.startswith("/nota")}
        site.otherwise = fault
    with newsroom(sites) as room:
        _, total = ingest(room)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        print(
            f"{count_articles(room.db, DAY)} of the good outlet's 200 articles, {total:.0f} s, {peak:.0f} MB"
        )


@app.command()
def feeds(folder: Path) -> None:
    for path in sorted(folder.glob("*.xml")):
        links = parse_listing(
            Reply("https://saved.test/", 200, {}, path.read_bytes()), load_edition("do")
        ).links
        dated = sum(bool(link.published_at or link.modified_at) for link in links)
        print(f"{path.name}: {len(links)} links, {dated} with a date")


if __name__ == "__main__":
    app()

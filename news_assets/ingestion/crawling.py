"""Crawls an edition's sites side by side, and says how each one went."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

import psycopg

from news_assets.ingestion.visiting import Visitor
from news_resources.day_ranges import day_ranges
from news_resources.db.connection import Db
from news_resources.db.health import State, crawled_sites, record_crawl
from news_resources.db.pages import count_pages
from news_resources.editions.edition import Edition
from news_resources.editions.sources import Site
from news_resources.errors import ContrasteError, first_line
from news_resources.progress import track
from news_resources.web.browser import Browser
from news_resources.web.discovery import Discovery
from news_resources.web.fetch import Fetcher
from news_resources.web.findings import Findings
from news_resources.web.replies import Blocked, FetchError

SITES_AT_ONCE = 24


@dataclass
class SiteReport:
    site: Site
    state: State = "ok"
    new_pages: int = 0
    problems: list[str] = field(default_factory=list)  # clauses, the gravest first
    missing_days: list[date] = field(default_factory=list)

    @property
    def failed(self) -> bool:
        return self.state in ("failing", "blocked")

    @property
    def warnings(self) -> list[str]:
        name = self.site.name
        opening = {"failing": f"{name} could not be crawled", "blocked": f"{name} turns the crawler away"}
        sentences = [f"{opening.get(self.state, name)}: {'; '.join(self.problems)}."] if self.problems else []
        if self.missing_days:
            sentences.append(f"{name} has no archive for {day_ranges(self.missing_days)}.")
        return sentences


def crawl(db: Db, edition: Edition, days: Sequence[date]) -> list[SiteReport]:
    """Fetch the days' pages into `raw_pages`. A site that fails is a report, not an exception."""
    sites = crawled_sites(edition)
    reports = asyncio.run(_crawl_sites(db, edition, sites, days))
    return sorted(reports, key=lambda report: sites.index(report.site))


def refuse_total_failure(reports: list[SiteReport], edition: Edition) -> None:
    main = [report for report in reports if report.site in (edition.outlets or edition.trusted)]
    if main and all(report.failed for report in main):
        reason = f"{main[0].site.name}: {main[0].problems[0]}"
        raise ContrasteError(f"No outlet could be crawled ({reason}): check the network, or use --no-crawl.")


async def _crawl_sites(db: Db, edition: Edition, sites: list[Site], days: Sequence[date]) -> list[SiteReport]:
    room_for_more = asyncio.Semaphore(SITES_AT_ONCE)

    async def one(site: Site) -> SiteReport:
        async with room_for_more:
            try:
                report = await _crawl_site(db, browser, site, days)
            except psycopg.OperationalError:
                raise
            except Exception as error:  # whatever one site serves, the others go on
                cause = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
                report = SiteReport(
                    site, "failing", problems=[f"{type(cause).__name__}: {first_line(cause)}"]
                )
        record_crawl(db, site.key, report.state, "; ".join(report.problems) or None)
        return report

    async with Fetcher(edition, db) as web, Browser(web) as browser:
        finishing = asyncio.as_completed([one(site) for site in sites])
        return [await report for report in track(finishing, "Crawling", len(sites))]


async def _crawl_site(db: Db, browser: Browser, site: Site, days: Sequence[date]) -> SiteReport:
    seconds = browser.web.edition.crawl.minutes_per_day * 60 * len(days)
    deadline = asyncio.get_running_loop().time() + seconds
    discovery = Discovery(browser, site, days)
    try:
        await asyncio.wait_for(discovery.run(), seconds / 2)
    except TimeoutError:
        discovery.found.failures["its lists"] = FetchError("reading them took too long")
    visitor = Visitor(db, browser, discovery.found)
    visitor.plan()
    with suppress(TimeoutError):  # what is left in the queue is reported
        async with asyncio.timeout_at(deadline):
            await visitor.run()
    report = _judge(discovery.found, visitor)
    if not report.failed:
        report.missing_days = _missing_days(db, discovery.found)
    return report


def _judge(found: Findings, visitor: Visitor) -> SiteReport:
    report = SiteReport(found.site, new_pages=visitor.new)
    lists = list(found.failures.items())
    problems = [_failed(visitor.failures, "pages"), _failed(lists, "lists")]
    problems += [f"{url} lists nothing since {day}" for url, day in found.silent.items()]
    if left := len(visitor.queue) + visitor.postponed:
        problems.append(f"{left} pages are left for the next crawl")
    no_pages = visitor.gave_up or (not visitor.good and bool(visitor.failures or left))
    if no_pages or (not found.listed and (lists or not found.answered)):
        errors = [error for _, error in visitor.failures or lists]
        report.state = "blocked" if any(isinstance(error, Blocked) for error in errors) else "failing"
        problems.append(None if any(problems) else "it has no feed, no sitemap and no links to articles")
        problems.append("the edition marks its addresses as unverified" if found.site.unverified else None)
    elif found.site in found.edition.outlets and not visitor.good and _is_silent(found):
        report.state = "silent"
        problems.append("it lists no recent article")
    report.problems = [problem for problem in problems if problem]
    return report


def _is_silent(found: Findings) -> bool:
    return max(found.days) >= found.yesterday and max(found.days) in found.unseen_days


def _failed(failures: list[tuple[str, FetchError]], what: str) -> str | None:
    if not failures:
        return None
    url, error = failures[0]
    return (
        f"{len(failures)} {what} failed, such as {url} ({error})"
        if failures[1:]
        else f"{url} failed ({error})"
    )


def _missing_days(db: Db, found: Findings) -> list[date]:
    """Past days that no list reaches, and of which no earlier crawl kept anything."""
    past = sorted(day for day in found.unseen_days if day <= found.yesterday)
    if found.undated and found.answered:
        return []  # only reading the pages will tell their days
    kept = count_pages(db, past, found.site.key)
    return [day for day in past if not kept[day]]

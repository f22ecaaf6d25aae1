"""Crawling is the only step that uses the network; the other two read what it stored."""

from collections.abc import Callable
from datetime import date

import dagster as dg

from news_assets.daily import daily_asset, days_of, report
from news_assets.ingestion.reading import read_pages
from news_assets.markdown import table
from news_assets.stories.days import window_days
from news_resources.db.articles import count_articles
from news_resources.db.connection import Db
from news_resources.db.documents import count_documents
from news_resources.db.health import outlet_health
from news_resources.db.pages import count_pages
from news_resources.newsroom import Newsroom

HEALTHY = dg.AssetCheckSpec(
    "sites_are_healthy", asset="raw_pages", description="Each site answers, with news."
)
ARCHIVED = dg.AssetCheckSpec("days_are_archived", asset="raw_pages", description="Its lists reach each day.")
READABLE = dg.AssetCheckSpec(
    "pages_are_readable", asset="articles", description="Each outlet's pages give text."
)


@daily_asset("ingestion", kinds={"httpx", "postgres"}, check_specs=[HEALTHY, ARCHIVED])
def raw_pages(context: dg.AssetExecutionContext, room: dg.ResourceParam[Newsroom]) -> dg.MaterializeResult:  # type: ignore[type-arg]  # Dagster refuses a subscript here
    """Pages of the outlets and trusted sources, kept as fetched so that reading can be redone offline."""
    # Here, so that a run with no crawl does not load the crawler.
    from news_assets.ingestion.crawling import crawl, refuse_total_failure

    days = days_of(context)
    # The first day's stories reach back into its window, which nobody may have crawled yet.
    window = [day for day in window_days(days[0], room.edition.stories)[:-1] if day >= room.edition.first_day]
    stored = count_pages(room.db, window)
    reports = crawl(room.db, room.edition, [day for day in window if not stored[day]] + days)
    refuse_total_failure(reports, room.edition)
    for site in reports:
        site.missing_days = [day for day in site.missing_days if day in days]
        for warning in site.warnings:
            context.log.warning(warning)
    pages = count_pages(room.db, days)
    for day in days:
        report(context, day, pages[day])
    header = ["Site", "State", "Last success", "Articles a day", "Last failure", "Set aside"]
    health = [
        (one.name, one.state, one.last_success, f"{one.articles_a_day:.1f}", one.last_failure, one.set_aside)
        for one in outlet_health(room.db, room.edition)
    ]
    unwell = [site.warnings[0] for site in reports if site.state != "ok"]
    unarchived = [site.warnings[-1] for site in reports if site.missing_days]
    return dg.MaterializeResult(
        metadata={"new pages this run": {site.site.name: site.new_pages for site in reports}},
        check_results=[
            _check(HEALTHY, unwell, health=table(header, health)),
            _check(ARCHIVED, unarchived),
        ],
    )


@daily_asset("ingestion", kinds={"postgres"}, deps=[raw_pages], check_specs=[READABLE])
def articles(context: dg.AssetExecutionContext, room: dg.ResourceParam[Newsroom]) -> dg.MaterializeResult:  # type: ignore[type-arg]
    """The outlets' articles, read from pages or imported. An edit is a new version."""
    _read(context, room, count_articles, trusted=False)
    unreadable = [
        f"The newest pages of {outlet.name} gave no article: see why with `contraste outlet test`."
        for outlet in outlet_health(room.db, room.edition)
        if outlet.state == "unreadable" and not outlet.trusted
    ]
    for warning in unreadable:
        context.log.warning(warning)
    return dg.MaterializeResult(check_results=[_check(READABLE, unreadable)])


@daily_asset("ingestion", kinds={"postgres"}, deps=[raw_pages])
def trusted_documents(context: dg.AssetExecutionContext, room: dg.ResourceParam[Newsroom]) -> None:
    """Evidence from the trusted sources, read from pages and PDFs or imported."""
    _read(context, room, count_documents, trusted=True)


def _read(
    context: dg.AssetExecutionContext, room: Newsroom, count: Callable[[Db, date], int], trusted: bool
) -> None:
    reading = read_pages(room.db, room.edition, trusted)
    if reading.warning:
        context.log.warning(reading.warning)
    context.add_asset_metadata({"this run": vars(reading.saved) | {"set aside": dict(reading.set_aside)}})
    for day in days_of(context):
        report(context, day, count(room.db, day))


def _check(
    spec: dg.AssetCheckSpec, faults: list[str], **metadata: dg.MarkdownMetadataValue
) -> dg.AssetCheckResult:
    return dg.AssetCheckResult(
        check_name=spec.name,
        passed=not faults,
        severity=dg.AssetCheckSeverity.WARN,
        metadata={"faults": "\n".join(faults), **metadata},
    )

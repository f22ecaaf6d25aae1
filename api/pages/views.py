"""What the pages may say about an article, decided outside the templates."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from audit_graph.published import PublishedClaim, PublishedSource
from news_resources.db.reading.paging import Page
from news_resources.db.reading.published import ArticleSummary

FINDINGS = ("debunked", "contradicted", "contested", "supported", "insufficient", "unchecked")


def finding(claim: PublishedClaim) -> str:
    """Only an editor's confirmation lets a page call a claim false."""
    if claim.ruling == "absolutely_false" and claim.confirmed:
        return "debunked"
    return "contested" if claim.contested else claim.verdict


def claims_by_finding(claims: list[PublishedClaim]) -> dict[str, list[PublishedClaim]]:
    groups = {name: [claim for claim in claims if finding(claim) == name] for name in FINDINGS}
    return {name: group for name, group in groups.items() if group}


def reprinted_voices(sources: Iterable[PublishedSource]) -> dict[str, list[str]]:
    """For each text that several outlets ran, those outlets."""
    outlets: dict[str, set[str]] = defaultdict(set)
    for source in sources:
        outlets[source.voice].add(source.outlet)
    return {voice: sorted(names) for voice, names in outlets.items() if len(names) > 1}


def failures_among(failed: dict[date, int], page: Page[ArticleSummary], first_page: bool) -> dict[date, int]:
    """The failures of the days that this page spans, even of a day on which nothing was published."""
    newest = page.items[0].day if page.items and not first_page else date.max
    oldest = page.items[-1].day if page.next else date.min
    return {day: stories for day, stories in failed.items() if oldest <= day <= newest}

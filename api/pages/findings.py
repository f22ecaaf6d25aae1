"""What the pages may say about an article, decided outside the templates."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from api.pages.marks import Run, Runs, with_slant
from audit_graph.published import FramingKind, PublishedArticle, PublishedClaim, PublishedSource
from news_resources.db.reading.published import ArticleSummary

FINDINGS = ("debunked", "contradicted", "contested", "supported", "insufficient", "unchecked")

Headline = tuple[PublishedSource, Runs]


def finding(claim: PublishedClaim) -> str:
    """Only an editor's confirmation lets a page call a claim false."""
    if claim.ruling == "absolutely_false" and claim.confirmed:
        return "debunked"
    return "contested" if claim.contested else claim.verdict


def claims_by_finding(claims: list[PublishedClaim]) -> dict[str, list[PublishedClaim]]:
    groups = {name: [claim for claim in claims if finding(claim) == name] for name in FINDINGS}
    return {name: group for name, group in groups.items() if group}


def confidence_level(confidence: float) -> str:
    return "high" if confidence >= 0.85 else "medium" if confidence >= 0.65 else "low"


def by_voices(stories: list[ArticleSummary]) -> tuple[list[ArticleSummary], list[ArticleSummary]]:
    """Those with several independent sources, and those with one."""
    return [s for s in stories if s.voices > 1], [s for s in stories if s.voices <= 1]


def reprinted_voices(sources: Iterable[PublishedSource]) -> dict[str, list[str]]:
    """For each text that several outlets ran, those outlets."""
    outlets: dict[str, set[str]] = defaultdict(set)
    for source in sources:
        outlets[source.voice].add(source.outlet)
    return {voice: sorted(names) for voice, names in outlets.items() if len(names) > 1}


def headlines(article: PublishedArticle) -> dict[str, list[Headline]]:
    """Each outlet's, the latest first, with its loaded wording marked."""
    found: dict[str, list[Headline]] = defaultdict(list)
    for source in article.sources:
        found[source.outlet].insert(0, (source, with_slant(source.title or "", source.url, article.framing)))
    return dict(found)


class Slant(NamedTuple):
    url: str
    runs: Runs
    kind: FramingKind


def slant_by_outlet(article: PublishedArticle) -> dict[str, list[Slant]]:
    """Each marked expression within its sentence, if the article quotes that, or else alone."""
    outlet_of = {source.url: source.outlet for source in article.sources}
    quoted = [(source.url, source.title or "") for source in article.sources]
    quoted += [(cited.url, cited.quote) for sentence in article.body for cited in sentence.citations]
    quoted += [(cited.url, cited.quote) for claim in article.claims for cited in claim.citations]
    found: dict[str, dict[str, Slant]] = defaultdict(dict)
    for span in article.framing:
        around = (text for url, text in quoted if any(run.tag for run in with_slant(text, url, [span])))
        text = next(around, None)
        runs = with_slant(text, span.url, article.framing) if text else (Run(span.quote, "mark"),)
        found[outlet_of.get(span.url, span.url)].setdefault(
            text or span.quote, Slant(span.url, runs, span.kind)
        )
    return {outlet: list(slants.values()) for outlet, slants in sorted(found.items())}

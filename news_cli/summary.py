"""A run's counts, in plain words."""

from collections.abc import Iterator
from datetime import date

ROWS = "dagster/partition_row_count"
NO_EVIDENCE = (
    "There was no evidence source, so claims are marked unchecked. Crawl the trusted sources, "
    "add documents with `contraste import --trusted FILE`, or set SERPER_API_KEY or CONTRASTE_SEARXNG_URL."
)


def counted(number: int, singular: str, plural: str | None = None) -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def summarize(totals: dict[str, dict[str, int]], first: date, last: date) -> Iterator[str]:
    period = f"On {first}" if first == last else f"From {first} to {last}"
    if articles := totals.get("articles"):
        stories = totals.get("stories")
        grouped = f" on {counted(stories[ROWS], 'story', 'stories')}" if stories else ""
        yield f"{period}: {counted(articles[ROWS], 'article')}{grouped}."
    if (audits := totals.get("story_audits")) is None:
        return
    if not audits[ROWS]:
        yield "No story was covered by enough outlets to be audited."
        return
    unchanged = audits[ROWS] - audits["audited_now"] - audits["kept_stronger"]
    yield f"Audited {counted(audits['audited_now'], 'story', 'stories')}; {unchanged:,} had not changed."
    if published := totals.get("published_articles"):
        yield f"Passed the gate: {published[ROWS]:,}. Held: {audits['held']:,}. Failed: {audits['failed']:,}."
        yield f"Published or updated {counted(published['new_or_changed'], 'article')}."
    if kept := audits["kept_stronger"]:
        yield (
            f"Left alone {counted(kept, 'story', 'stories')} audited with web search, which is off now. "
            "Turn it on, or set CONTRASTE_ALLOW_WEAKER=1 to do without."
        )
    if audits["without_evidence_source"]:
        yield NO_EVIDENCE

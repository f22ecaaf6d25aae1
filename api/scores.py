"""Outlets' scores: shares of counts, each with its uncertainty."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import sqrt

from pydantic import Field

from audit_graph.published import Record
from audit_graph.text.words import words
from news_resources.digests import text_digest
from news_resources.editions.edition import Edition

MIN_SAMPLE = 20
MIN_STORIES = 5  # one long story can fill a sample, and says little about an outlet
Z = 1.959964


class Share(Record):
    count: int
    sample: int
    share: float | None = Field(description="Null when there is too little data to say.")
    low: float | None = Field(description="With `high`, the 95% Wilson interval.")
    high: float | None


class Scores(Record):
    reprinted: Share = Field(description="Of its articles, those whose text another outlet also ran.")
    loaded: Share = Field(description="Of its sentences, those with loaded wording of its own.")
    corroborated: Share = Field(description="Of its claims, those that an independent voice also makes.")
    omitted: Share = Field(description="Of the corroborated claims in its stories, those that it left out.")


class OutletScores(Record):
    id: str
    name: str
    home: str | None = Field(description="Null for an outlet that the edition does not list.")
    stories: int = Field(description="The published stories that the scores are counted from.")
    scores: Scores


def wilson(count: int, sample: int) -> tuple[float, float]:
    centre = count + Z**2 / 2
    spread = Z * sqrt(count * (sample - count) / sample + Z**2 / 4)
    return max(0.0, (centre - spread) / (sample + Z**2)), min(1.0, (centre + spread) / (sample + Z**2))


def scores_from(counts: Mapping[str, int]) -> Scores:
    def share(name: str, sample: int) -> Share:
        count = counts[name]
        if sample < MIN_SAMPLE or counts["stories"] < MIN_STORIES:
            return Share(count=count, sample=sample, share=None, low=None, high=None)
        value, low, high = (round(part, 4) for part in (count / sample, *wilson(count, sample)))
        return Share(count=count, sample=sample, share=value, low=low, high=high)

    return Scores(
        reprinted=share("reprinted", counts["articles"]),
        loaded=share("loaded", counts["sentences"]),
        corroborated=share("corroborated", counts["claims"]),
        omitted=share("omitted", counts["corroborated"] + counts["omitted"]),
    )


def outlet_ids(edition: Edition, names: Iterable[str]) -> dict[str, str]:
    """Each outlet's name by its id. One that the edition does not list takes its id from its name."""
    listed = {outlet.id: outlet.name for outlet in edition.outlets}
    slugs = {name: "-".join(words(name)) for name in set(names) - set(listed.values())}
    uses = Counter([*listed, *slugs.values(), ""])
    return listed | {
        slug if uses[slug] == 1 else f"{slug}-{text_digest(name)[:6]}": name for name, slug in slugs.items()
    }

"""Outlets' scores: shares of counts, each with its uncertainty."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import sqrt
from typing import Any, Literal, get_args

from pydantic import Field

from audit_graph.published import Record
from audit_graph.text.words import words
from news_resources.db.reading.outlets import Sums
from news_resources.digests import text_digest
from news_resources.editions.edition import Edition

MOST_LEANINGS = 10
MIN_SAMPLE = 20
MIN_STORIES = 5  # one long story can fill a sample, and says little about an outlet
Z = 1.959964
DECIMALS = 4

Kind = Literal["covers", "attacks", "defends"]
KINDS = get_args(Kind)


class Share(Record):
    count: int
    sample: int
    share: float | None = Field(description="Null when there is too little data to say.")
    low: float | None = Field(
        description="With `high`, the 95% Wilson interval, widened where stories differ."
    )
    high: float | None


class Scores(Record):
    reprinted: Share = Field(
        description="Of its articles in published stories, those whose text another outlet also ran."
    )
    loaded: Share = Field(description="Of its sentences, those with loaded wording of its own.")
    corroborated: Share = Field(
        description="Of its audited claims in stories of several voices, those that another voice also makes."
    )
    omitted: Share = Field(description="Of the corroborated claims in its stories, those that it left out.")
    confirmed_false: Share = Field(
        description="Of its claims, those in its own voice that an editor confirmed to be false."
    )


class Leaning(Record):
    """Something that an outlet does more than the others, by more than the intervals allow for."""

    subject: str
    kind: Kind = Field(
        description="`covers` is a share of all its stories; the others, of those on the subject."
    )
    own: Share
    others: Share


class OutletScores(Record):
    id: str
    name: str
    home: str | None = Field(description="Null for an outlet that the edition does not list.")
    stories: int = Field(description="The published stories that the scores are counted from.")
    scores: Scores
    agenda: list[Leaning]


def design_effect(sums: Sums) -> float:
    """How many of a story's sentences or claims are worth one independent observation."""
    share = sums.x / sums.n
    if not 0 < share < 1:
        return 1
    spread = (sums.xx - 2 * share * sums.xn + share**2 * sums.nn) * sums.stories / (sums.stories - 1)
    return max(1, spread / (sums.n * share * (1 - share)))


def wilson(count: float, sample: float) -> tuple[float, float]:
    centre = count + Z**2 / 2
    spread = Z * sqrt(count * (sample - count) / sample + Z**2 / 4)
    return max(0.0, (centre - spread) / (sample + Z**2)), min(1.0, (centre + spread) / (sample + Z**2))


def share_of(count: int, sample: int, is_enough: bool, design_effect: float = 1) -> Share:
    if not is_enough:
        return Share(count=count, sample=sample, share=None, low=None, high=None)
    interval = wilson(count / design_effect, sample / design_effect)
    value, low, high = (round(part, DECIMALS) for part in (count / sample, *interval))
    return Share(count=count, sample=sample, share=value, low=low, high=high)


def scores_from(summed: Mapping[str, Sums]) -> Scores:
    def share(sums: Sums) -> Share:
        is_enough = sums.n >= MIN_SAMPLE and sums.stories >= MIN_STORIES
        return share_of(sums.x, sums.n, is_enough, design_effect(sums) if is_enough else 1)

    return Scores(**{name: share(summed.get(name, Sums())) for name in Scores.model_fields})


def agenda_of(subjects: Iterable[Mapping[str, Any]], stories: int, all_stories: int) -> list[Leaning]:
    """`subjects` are an outlet's rows of `subject_counts`, and `stories` is its part of `all_stories`."""
    leanings = []
    for row in subjects:
        for kind in KINDS:
            sample, total = (stories, all_stories) if kind == "covers" else (row["covers"], row["all_covers"])
            own, others = (row[kind], sample), (row[f"all_{kind}"] - row[kind], total - sample)
            if _stands_out(own, others):
                ours, theirs = share_of(*own, True), share_of(*others, True)
                leanings.append(Leaning(subject=row["subject"], kind=kind, own=ours, others=theirs))
    return sorted(leanings, key=lambda leaning: -leaning.own.count)[:MOST_LEANINGS]


def _stands_out(own: tuple[int, int], others: tuple[int, int]) -> bool:
    """Each is a count and its sample. They are read apart, so a run may have committed between them."""
    is_enough = MIN_STORIES <= own[0] <= own[1] and max(MIN_STORIES, others[0]) <= others[1]
    return is_enough and round(wilson(*own)[0], DECIMALS) > round(wilson(*others)[1], DECIMALS)


def outlet_ids(edition: Edition, names: Iterable[str]) -> dict[str, str]:
    """Each outlet's name by its id. One that the edition does not list takes its id from its name."""
    listed = {outlet.id: outlet.name for outlet in edition.outlets}
    slugs = {name: "-".join(words(name)) for name in set(names) - set(listed.values())}
    uses = Counter([*listed, *slugs.values(), ""])
    return listed | {
        slug if uses[slug] == 1 else f"{slug}-{text_digest(name)[:6]}": name for name, slug in slugs.items()
    }

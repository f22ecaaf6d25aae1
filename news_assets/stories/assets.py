"""The stories stage in Dagster."""

from typing import Any

import dagster as dg

from news_assets.daily import EDITION, daily_asset, days_of, report
from news_assets.markdown import table
from news_assets.stories.days import link_day
from news_assets.stories.embedding import embed_day
from news_resources.db.embeddings import count_embedded
from news_resources.db.stories import stories_of_day
from news_resources.newsroom import Newsroom
from news_resources.progress import track

# The days before the edition's first are no partitions, and its first windows do without them.
WINDOW = dg.TimeWindowPartitionMapping(
    start_offset=1 - EDITION.stories.window_days, allow_nonexistent_upstream_partitions=True
)
PREVIEWED = 30


@daily_asset("stories", deps=["articles"], kinds={"postgres", "huggingface"})
def article_embeddings(context: dg.AssetExecutionContext, room: dg.ResourceParam[Newsroom]) -> None:
    """A vector in pgvector for each of the day's articles, keyed by its text and the model."""
    for day in days_of(context):
        new = embed_day(room, day)
        report(context, day, count_embedded(room.db, day), new_or_edited=new, model=room.encoder.name)


@daily_asset("stories", deps=[dg.AssetDep(article_embeddings, partition_mapping=WINDOW)], kinds={"postgres"})
def stories(context: dg.AssetExecutionContext, room: dg.ResourceParam[Newsroom]) -> None:
    """The day's articles linked into stories, one per event. Reprints of a text share a voice."""
    for day in track(days_of(context), "Linking stories"):
        linked = link_day(room, day)
        found = stories_of_day(room.db, day)
        report(
            context,
            day,
            len(found),
            with_several_voices=sum(story["voices"] > 1 for story in found),
            days_linked=len(linked),
            preview=_preview(found),
        )


def _preview(found: list[dict[str, Any]]) -> dg.MarkdownMetadataValue:
    best = sorted(found, key=lambda story: (-story["voices"], -len(story["articles"])))[:PREVIEWED]
    rows = (
        (
            story["title"],
            story["voices"],
            len(story["articles"]),
            ", ".join(sorted({article["outlet"] for article in story["articles"]})),
        )
        for story in best
    )
    return table(("Story", "Voices", "Articles", "Outlets"), rows)

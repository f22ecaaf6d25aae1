"""The publication stage in Dagster."""

import dagster as dg

from news_assets.daily import daily_asset, days_of, report
from news_assets.markdown import table
from news_assets.publication.finishing import finish_days
from news_assets.publication.publishing import publish_day
from news_resources.db.articles import count_articles
from news_resources.db.audits import outcomes_of
from news_resources.db.connection import locked
from news_resources.db.reading.search import index_day
from news_resources.db.scores import fill_scores, scores_of_day
from news_resources.newsroom import Newsroom


@daily_asset("publication", deps=["articles"], kinds={"postgres"})
def search_index(context: dg.AssetExecutionContext, room: dg.ResourceParam[Newsroom]) -> None:
    """The words of the day's articles, for REST's and MCP's search."""
    for day in days_of(context):
        indexed = index_day(room.db, day)
        report(context, day, count_articles(room.db, day), new_or_edited=indexed)


@daily_asset("publication", deps=["story_audits"], kinds={"postgres"})
def published_articles(context: dg.AssetExecutionContext, room: dg.ResourceParam[Newsroom]) -> None:
    """What passed the gate, ready to serve. A change in a story's facts is a new revision."""
    for day in days_of(context):
        changed = publish_day(room.db, day)
        articles = [o.audit.article for o in outcomes_of(room.db, day) if o.audit and o.audit.article]
        rows = ((a.title, a.voices, len(a.body), a.confidence) for a in articles)
        preview = table(["Headline", "Voices", "Sentences", "Confidence"], rows)
        report(context, day, len(articles), new_or_changed=changed, preview=preview)


@daily_asset("publication", deps=[published_articles], kinds={"postgres"})
def outlet_scores(context: dg.AssetExecutionContext, room: dg.ResourceParam[Newsroom]) -> None:
    """Counts per outlet and category, from which any period's scores are summed."""
    with locked(room.db, "publication"):
        fill_scores(room.db)
    for day in days_of(context):
        scores = scores_of_day(room.db, day)
        header = ["Outlet", "Articles", "Reprinted", "Claims", "Corroborated", "Loaded sentences"]
        report(context, day, len(scores), preview=table(header, (row.values() for row in scores)))


@daily_asset("publication", deps=[outlet_scores, search_index], kinds={"postgres"})
def finished_days(context: dg.AssetExecutionContext, room: dg.ResourceParam[Newsroom]) -> None:
    """Marks the day as done. If a story's audit failed, this step fails and the day stays due."""
    finish_days(room.db, days_of(context))

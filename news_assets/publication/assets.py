"""The publication stage in Dagster."""

import dagster as dg

from news_assets.daily import daily_asset, days_of, report
from news_assets.markdown import table
from news_assets.publication.finishing import finish_days
from news_assets.publication.publishing import publish_day
from news_assets.publication.stopped import Stopped
from news_resources.db.articles import count_articles
from news_resources.db.audits import outcomes_of
from news_resources.db.connection import locked
from news_resources.db.reading.search import index_day
from news_resources.db.scores import fill_scores, scores_of_day
from news_resources.newsroom import Newsroom

GATE = dg.AssetCheckSpec(
    "most_stories_pass_the_gate",
    asset="published_articles",
    description="What was held or left out, and why.",
)


@daily_asset("publication", deps=["articles"], kinds={"postgres"})
def search_index(context: dg.AssetExecutionContext, room: dg.ResourceParam[Newsroom]) -> None:
    """The words of the day's articles, for REST's and MCP's search."""
    for day in days_of(context):
        indexed = index_day(room.db, day)
        report(context, day, count_articles(room.db, day), new_or_edited=indexed)


@daily_asset("publication", deps=["story_audits"], kinds={"postgres"}, check_specs=[GATE])
def published_articles(
    context: dg.AssetExecutionContext, room: dg.ResourceParam[Newsroom]
) -> dg.MaterializeResult:  # type: ignore[type-arg]
    """What passed the gate, ready to serve. A change in a story's facts is a new revision."""
    stopped = Stopped()
    for day in days_of(context):
        changed = publish_day(room.db, day)
        audits = [outcome.audit for outcome in outcomes_of(room.db, day) if outcome.audit]
        stopped.add(audits)
        articles = [audit.article for audit in audits if audit.article]
        rows = ((a.title, a.voices, len(a.body), a.confidence) for a in articles)
        preview = table(["Headline", "Voices", "Sentences", "Confidence"], rows)
        report(context, day, len(articles), new_or_changed=changed, preview=preview)
    check = dg.AssetCheckResult(
        check_name=GATE.name,
        passed=not stopped.holds_most,
        severity=dg.AssetCheckSeverity.WARN,
        metadata={
            "stories": stopped.stories,
            "held": table(["Why", "Stories"], stopped.held.most_common()),
            "left out": table(["Why", "Sentences"], stopped.left_out.most_common()),
        },
    )
    return dg.MaterializeResult(check_results=[check])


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

"""Turns a day's audits into published articles and their revisions."""

from datetime import date
from itertools import groupby

from audit_graph.published import Article, PublishedArticle
from news_resources.db import publications
from news_resources.db.audits import outcomes_of
from news_resources.db.connection import Db, locked
from news_resources.digests import digest


def publish_day(db: Db, day: date) -> int:
    """Publish what passed the gate, and return how many current articles that changed."""
    # One transaction, so that a reader sees the day before or after, and never half of it.
    with locked(db, "publication"), db.transaction():
        stories = set(publications.retire_merged(db))
        for outcome in outcomes_of(db, day):
            if outcome.audit and (article := outcome.audit.article):
                publications.add_publication(
                    db, outcome.story_id, article, outcome.audit.outlets, facts_of(article)
                )
                stories.add(outcome.story_id)
        stories.update(publications.stories_without_current(db))
        return sum(_update_current(db, story_id) for story_id in sorted(stories))


def facts_of(article: Article) -> str:
    """What a revision is a change of. One more outlet that says the same is not."""
    verdicts = [(c.text, c.verdict) for c in article.claims if c.verdict in ("supported", "contradicted")]
    return digest(article.title, [sentence.text for sentence in article.body], verdicts)


def _update_current(db: Db, story_id: str) -> bool:
    """Revisions are counted along the story's days, so the order in which those were run does not matter."""
    if not (history := publications.history_of(db, story_id)):
        return False  # the story was absorbed by another since it was audited
    revision = len(list(groupby(row["facts"] for row in history)))
    latest = history[-1]
    return publications.set_current(
        db, PublishedArticle(id=story_id, revision=revision, **latest["article"]), latest["serial"]
    )

"""Stories, published or not."""

from datetime import date, datetime

from pydantic import Field

from audit_graph.published import Record
from news_resources.db.reading.filters import StoryFilter, conditions
from news_resources.db.reading.outlet_articles import COVERED, TITLE, is_shown
from news_resources.db.reading.paging import Page, page_of
from news_resources.db.reading.pool import Pool
from news_resources.db.reading.published import AUDITED
from news_resources.db.story_summaries import stories_where, story_from


class Member(Record):
    id: str
    url: str
    outlet: str
    title: str | None
    published_at: datetime
    voice: str = Field(description="The same for all reprints of one text.")


class Story(Record):
    id: str
    title: str | None = Field(description="The earliest headline, in its outlet's own words.")
    day: date = Field(description="The day on which the story began.")
    voices: int = Field(description="The most articles one can pick that share neither voice nor outlet.")
    published: bool = Field(description="An audited article is published under this same id.")
    articles: list[Member]


_SPANNING = {
    "day": "%(day)s BETWEEN day AND last_day",
    "from_day": "last_day >= %(from_day)s",
    "to_day": "day <= %(to_day)s",
    "outlet": "outlets @> ARRAY[%(outlet)s::text]",
    "min_outlets": "cardinality(outlets) >= %(min_outlets)s",
}
# As a join, the planner would expect it to leave no story, and so sort them all rather than stop at a page.
_IS_ROOT = "NOT EXISTS (SELECT FROM story_members WHERE article_id = id AND story_id <> id OFFSET 0)"
_MEMBERS = "%(ids)s::text[] || ARRAY(SELECT article_id FROM story_members WHERE story_id = ANY(%(ids)s))"
_STORIES = f"""
    SELECT *, (SELECT true FROM published_articles WHERE id = story.id) IS NOT NULL AS published
    FROM ({stories_where(f"id = ANY({_MEMBERS}) AND {is_shown('articles.id')}", TITLE)}) AS story
"""


def list_stories(pool: Pool, wanted: StoryFilter) -> Page[Story]:
    kinds = [_of_several(wanted), *([_of_one(wanted)] if (wanted.min_outlets or 1) == 1 else [])]
    queries = [
        f"SELECT day, published_at, id {kind} AND {_IS_ROOT} AND {is_shown('root.id')}" for kind in kinds
    ]
    rows, cursor = page_of(pool, queries, dict(wanted), ("day", "published_at", "id"), wanted)
    found = _stories(pool, [row["id"] for row in rows])
    return Page(items=[found[row["id"]] for row in rows if row["id"] in found], next=cursor)


def find_story(pool: Pool, id: str) -> Story | None:
    """The story that holds this article now."""
    rows = pool.rows("SELECT story_id FROM story_members WHERE article_id = %(id)s", {"id": id})
    story_id = rows[0]["story_id"] if rows else id
    return _stories(pool, [story_id]).get(story_id)


def _of_several(wanted: StoryFilter) -> str:
    tests = [conditions(wanted, _SPANNING)]
    if (covered := conditions(wanted, COVERED)) != "true":  # one article must meet them all
        members = "root.id || ARRAY(SELECT article_id FROM story_members WHERE story_id = root.id)"
        tests.append(f"EXISTS (SELECT FROM articles WHERE id = ANY({members}) AND {covered} OFFSET 0)")
    if (audited := conditions(wanted, AUDITED)) != "true":
        tests.append(f"id IN (SELECT id FROM published_articles WHERE {audited})")
    return f"FROM story_spans root WHERE {' AND '.join(tests)}"


def _of_one(wanted: StoryFilter) -> str:
    is_alone = "NOT EXISTS (SELECT FROM story_spans WHERE story_spans.id = root.id)"
    if (audited := conditions(wanted, AUDITED)) != "true":
        # Few of these are published, if any, so trying the articles in order could take them all.
        is_alone = f"id = ANY(ARRAY(SELECT id FROM published_articles root WHERE {audited} AND {is_alone}))"
    return f"FROM articles root WHERE {conditions(wanted, COVERED)} AND {is_alone}"


def _stories(pool: Pool, ids: list[str]) -> dict[str, Story]:
    rows = pool.rows(_STORIES, {"ids": ids})
    return {row["id"]: Story(**story_from(row), published=row["published"]) for row in rows}

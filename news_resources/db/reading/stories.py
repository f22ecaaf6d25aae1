"""Stories, published or not. An article that no run has linked yet is a story of its own."""

from datetime import date, datetime
from itertools import groupby

from psycopg.rows import DictRow
from pydantic import Field

from audit_graph.published import Record
from audit_graph.voices import count_voices
from news_resources.db.reading.filters import IN_PERIOD, StoryFilter, conditions
from news_resources.db.reading.paging import Page, page_of
from news_resources.db.reading.pool import Pool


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


WITH_STORY = "articles LEFT JOIN story_members ON article_id = articles.id"
STORY_ID = "coalesce(story_id, articles.id)"
COVERED = IN_PERIOD | {"outlet": "outlet = %(outlet)s"}
_WIDELY_COVERED = {
    "min_outlets": f"""%(min_outlets)s <= (
        SELECT greatest(1, count(DISTINCT outlet)) FROM {WITH_STORY} WHERE story_id = root.id
    )"""
}


def list_stories(pool: Pool, wanted: StoryFilter) -> Page[Story]:
    covered = conditions(wanted, COVERED)
    is_wanted_root = (
        "NOT EXISTS (SELECT FROM story_members WHERE article_id = root.id AND story_id <> article_id)"
        if covered == "true"
        else f"id IN (SELECT {STORY_ID} FROM {WITH_STORY} WHERE {covered})"
    )
    query = f"""
        SELECT day, published_at, id FROM articles AS root
        WHERE {is_wanted_root} AND {conditions(wanted, _WIDELY_COVERED)}
    """
    rows, cursor = page_of(pool, query, dict(wanted), ("day", "published_at", "id"), wanted)
    return Page(items=_stories_holding(pool, [row["id"] for row in rows]), next=cursor)


def find_story(pool: Pool, id: str) -> Story | None:
    """The story that holds this article now."""
    return next(iter(_stories_holding(pool, [id])), None)


def _stories_holding(pool: Pool, ids: list[str]) -> list[Story]:
    rows = pool.rows(
        """
        SELECT coalesce(own.story_id, asked.id) AS story, position,
               a.id, a.url, a.outlet, a.title, a.published_at, a.day, coalesce(fellow.voice, a.id) AS voice,
               (SELECT true FROM published_articles p WHERE p.id = coalesce(own.story_id, a.id)) AS published
        FROM unnest(%(ids)s::text[]) WITH ORDINALITY asked (id, position)
        LEFT JOIN story_members own ON own.article_id = asked.id
        LEFT JOIN story_members fellow ON fellow.story_id = own.story_id
        JOIN articles a ON a.id = coalesce(fellow.article_id, asked.id)
        ORDER BY position, a.published_at, a.id
        """,
        {"ids": ids},
    )
    return [_story(list(members)) for _, members in groupby(rows, lambda row: row["position"])]


def _story(members: list[DictRow]) -> Story:
    return Story(
        id=members[0]["story"],
        title=next((member["title"] for member in members if member["title"]), None),
        day=members[0]["day"],
        voices=count_voices((member["outlet"], member["voice"]) for member in members),
        published=bool(members[0]["published"]),
        articles=[Member(**member) for member in members],
    )

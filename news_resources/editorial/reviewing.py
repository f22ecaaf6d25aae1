"""A story as an editor reads it before deciding, with the keys that the acts take."""

import re
from typing import Literal

from pydantic import Field

from audit_graph.published import Article, PublishedClaim, PublishedSentence, Quote, Record
from news_resources.db.connection import Db
from news_resources.db.review import Member, Stop, Task, story_at
from news_resources.editorial.acts import Entry, Unknown, claim_key, text_key
from news_resources.editorial.queue import tasks_of
from news_resources.editorial.story import Story, load_story
from news_resources.urls import is_web_url, url_id

State = Literal["published", "unpublished", "held", "retracted", "emptied"]
_WITHDRAWN: dict[str, State] = {"hold": "held", "retract": "retracted"}


class KeyedSentence(PublishedSentence):
    key: str


class KeyedClaim(PublishedClaim):
    key: str


class Text(Record):
    version: str
    headline: KeyedSentence
    body: list[KeyedSentence]
    claims: list[KeyedClaim]
    beside: list[KeyedSentence] = Field(description="Outlets' headlines, and their accounts that differ.")
    earlier: list[KeyedSentence] = Field(description="Headlines and sentences that only other versions have.")


class Review(Record):
    id: str
    state: State = Field(description="`emptied`: an edit left it no lead, and it is down until a new audit.")
    text: Text | None = Field(description="The newest version, as edited. Null if none, or if retracted.")
    article: Article | None = Field(description="All of that version, as readers would get it.")
    stop: Stop | None = Field(description="The gate's hold on the latest audit.")
    tasks: list[Task]
    members: list[Member]
    log: list[Entry]


def id_of(name: str) -> str:
    """An outlet's article may be named by its address."""
    return url_id(name) if is_web_url(name) else name


def find_story(db: Db, name: str) -> Story:
    """By an id, the address of one of its articles, or its own address in the reader."""
    ids = id_of(name), re.split("[?#]", name)[0].rpartition("/articles/")[2]
    if not (id := name.isprintable() and (story_at(db, ids[0]) or story_at(db, ids[1]))):
        raise Unknown(f"No story has the id {name!r}: give its address in the reader, or an outlet's link.")
    return load_story(db, id)


def lines_of(article: Article) -> list[PublishedSentence]:
    """The headline, then the sentences."""
    headline = PublishedSentence(text=article.title, citations=article.title_citations, part="report")
    return [headline, *article.body]


def lines_beside(article: Article) -> list[PublishedSentence]:
    """The outlets' own words that are shown with the article: their headlines, and where they disagree."""
    headlines = [Quote(url=source.url, quote=source.title) for source in article.sources if source.title]
    sides = [side for conflict in article.conflicts for side in conflict.sides]
    return [PublishedSentence(text=q.quote, citations=[q], part="report") for q in (*headlines, *sides)]


def review_of(story: Story) -> Review:
    state: State = "published" if story.current else "unpublished"
    if story.withdrawal:
        state = _WITHDRAWN.get(story.withdrawal.kind, "emptied")
    article = story.edit(story.versions[-1]) if story.versions and state != "retracted" else None
    return Review(
        id=story.id,
        state=state,
        text=_text(story, article) if article else None,
        article=article,
        stop=None if state == "retracted" else story.stop,
        tasks=tasks_of(story),
        members=story.members,
        log=[Entry(**dict(act)) for act in story.acts],
    )


def _text(story: Story, article: Article) -> Text:
    headline, *body = lines = list(map(_keyed, lines_of(article)))
    earlier = {line.text: _keyed(line) for each in story.approved for line in lines_of(story.edit(each))}
    return Text(
        version=story.versions[-1].digest,
        headline=headline,
        body=body,
        claims=[KeyedClaim(**dict(claim), key=claim_key(claim)) for claim in article.claims],
        beside=list(map(_keyed, lines_beside(article))),
        earlier=[line for text, line in earlier.items() if text and all(text != now.text for now in lines)],
    )


def _keyed(line: PublishedSentence) -> KeyedSentence:
    return KeyedSentence(**dict(line), key=text_key(line.text))

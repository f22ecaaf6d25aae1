"""The review queue and a story, as an editor reads them in a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from audit_graph.published import Article, Quote
from news_cli.results import harmless
from news_resources.db.reading.filters import Paging
from news_resources.db.reading.pool import Pool
from news_resources.db.review import Task, TaskKind, list_tasks
from news_resources.editorial.reviewing import (
    KeyedSentence,
    Review,
    Text,
    find_story,
    lines_beside,
    lines_of,
    review_of,
)
from news_resources.editorial.story import Story
from news_resources.newsroom import Newsroom
from news_resources.progress import say

NEXT: dict[TaskKind, str] = {
    "doubt": "Confirmed false, but evidence now supports it: contraste reject|confirm ID KEY --reason ...",
    "debunk": "Debunks to rule on: contraste confirm|reject ID KEY --reason ...",
    "outdated": "Published, but the gate held a later audit: contraste dismiss|hold|retract ID",
    "held": "Held by an editor: contraste release|retract ID --reason ...",
    "emptied": "Down since an edit took the lead: run the day again, or contraste retract ID --reason ...",
    "approval": "Waiting for approval: contraste approve ID --version KEY",
    "stopped": "Held by the gate, so there is nothing to publish: contraste dismiss ID",
}


def print_queue(room: Newsroom, as_json: bool) -> None:
    room.require_database()
    with Pool(room.database_url) as pool:
        pages = [list_tasks(pool, Paging(limit=100))]
        while cursor := pages[-1].next:
            pages.append(list_tasks(pool, Paging(limit=100, cursor=cursor)))
    tasks = [task for page in pages for task in page.items]
    if as_json:
        for task in tasks:
            print(task.model_dump_json())
    else:
        _print(_tasks(tasks))
        say("Read a story with `contraste review ID`." if tasks else "Nothing waits for an editor.")


def print_story(room: Newsroom, id: str, as_json: bool) -> None:
    review = review_of(find_story(room.db, id))
    if as_json:
        print(review.model_dump_json())
    else:
        _print(_story(review))


def outcome(before: Story, after: Story) -> str:
    """An act may take more than the editor named, so this lists all that it changed."""
    review = review_of(after)
    lines = [f"Story {review.id} is {review.state}."]
    if before.current and not after.current:
        lines.append(f"Taken down: {before.current.title}")
    if before.versions and review.article:
        old, new = _texts(before.edit(before.versions[-1])), _texts(review.article)
        lines += [f"- {text}" for text in old if text not in new]
        lines += [f"+ {line.text}" for line in lines_of(review.article) if line.text not in ("", *old)]
    was, now = (_called_false(story) for story in (before, after))
    lines += [f"Called false: {text}" for text in now if text not in was]
    lines += [f"No longer called false: {text}" for text in was if text not in now]
    lines += [f"Detached: {member.url}" for member in before.members if member not in after.members]
    return "\n".join(map(harmless, lines))


def _called_false(story: Story) -> list[str]:
    articles = map(story.edit, story.versions[-1:])
    return [claim.text for article in articles for claim in article.claims if claim.confirmed]


def _texts(article: Article) -> list[str]:
    """The headline and sentences, then whatever else is shown and is not part of one of them."""
    own = [line.text for line in lines_of(article)]
    others = [each.text for each in article.claims] + [each.text for each in lines_beside(article)]
    return own + [text for text in dict.fromkeys(others) if text.rstrip(".") not in "\n".join(own)]


def _print(lines: Iterable[str]) -> None:
    for line in lines:
        print(harmless(line))


def _section(heading: str, lines: Iterable[str]) -> list[str]:
    indented = [f"  {line}" for line in lines]
    return [heading, *indented, ""] if indented else []


def _tasks(tasks: Sequence[Task]) -> Iterator[str]:
    for kind, heading in NEXT.items():
        yield from _section(heading, (line for task in tasks if task.kind == kind for line in _task(task)))


def _task(task: Task) -> list[str]:
    key = f"[{task.key}] " if task.key else ""
    return [f"{task.id}  {task.day}  {task.title or ''}", f"    {key}{task.detail}"]


def _story(review: Review) -> Iterator[str]:
    yield from (f"Story {review.id} is {review.state}.", "")
    if review.text:
        yield from _text(review.text, {member.url: member.outlet for member in review.members})
    if stop := review.stop:
        left_out = (f"{omission.text} ({omission.reason})" for omission in stop.omissions)
        yield from _section(f"Left out of the audit of {stop.day}", left_out)
    yield from _section(
        "Outlets' articles", (f"{m.id}  {m.outlet}: {m.title or ''}  {m.url}" for m in review.members)
    )
    yield from _section(
        "Log", (f"{act.at:%Y-%m-%d %H:%M} UTC  {act.editor}  {act.kind}  {act.reason}" for act in review.log)
    )
    yield from _tasks(review.tasks)


def _text(text: Text, outlets: dict[str, str]) -> Iterator[str]:
    def quoted(quotes: Iterable[Quote]) -> list[str]:
        return [f"      {outlets.get(quote.url, quote.url)}: “{quote.quote}”" for quote in quotes]

    def cited(sentences: Iterable[KeyedSentence]) -> Iterator[str]:
        for sentence in sentences:
            yield from (f"[{sentence.key}] {sentence.text}", *quoted(sentence.citations))

    def claims() -> Iterator[str]:
        for claim in text.claims:
            ruling = "confirmed false" if claim.confirmed else claim.ruling
            yield f"[{claim.key}] {claim.text} ({claim.verdict}, {ruling}, {claim.confidence:.2f})"
            yield from quoted(claim.citations if claim.evidence else [])
            yield from (f"      {e.source}, {e.day}, {e.stance}: “{e.quote}” {e.url}" for e in claim.evidence)

    yield from _section(f"Headline and text of version {text.version}", cited([text.headline, *text.body]))
    yield from _section("Claims", claims())
    for heading, lines in [("Shown beside it", text.beside), ("Only in earlier revisions", text.earlier)]:
        yield from _section(heading, dict.fromkeys(f"[{line.key}] {line.text}" for line in lines))

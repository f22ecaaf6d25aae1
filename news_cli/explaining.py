"""A stored audit in words, for whoever runs the edition."""

from collections.abc import Iterator
from datetime import date

from audit_graph.published import Article
from audit_graph.results import Audit, Step
from news_cli.spending import in_words
from news_resources.db.audits import Outcome
from news_resources.db.connection import Db
from news_resources.db.spend import spend_by

Lines = Iterator[tuple[int, str]]  # each with its depth


def explanation(db: Db, day: date, outcome: Outcome, audit: Audit) -> Lines:
    yield 0, f"Story {outcome.story_id} as of {day}: {outcome.title}"
    sections = {
        "Claims": (line for number, step in enumerate(audit.steps, start=1) for line in _claim(number, step)),
        "Outlets": (
            (
                1,
                f"{o.outlet}: claims made: {o.claims}; omitted: {o.omitted}; loaded sentences: {o.loaded}",
            )
            for o in audit.outlets
        ),
        "Left out": (line for o in audit.omissions for line in ((1, o.text), (2, f"because {o.reason}"))),
        "Article": _article(audit.article) if audit.article else [(1, f"Held, because {audit.held}")],
        "Spend": (
            (1, f"{spend.of}: {in_words(spend.tokens, spend.cost)}; calls: {spend.calls}")
            for spend in spend_by(db, "agent", day=day, story_id=outcome.story_id)
        ),
    }
    for title, section in sections.items():
        if lines := list(section):
            yield from [(0, ""), (0, title), *lines]


def _claim(number: int, step: Step) -> Lines:
    yield 1, f"{number}. {step.claim}"
    yield 2, f"made by: {', '.join(step.outlets)}"
    if step.checked != step.claim:
        yield 2, f"checked: {step.checked}"
    yield from ((2, f"query: {query}") for query in step.queries)
    if step.queries:
        yield 2, f"passages found: {step.found}"
    yield from ((2, f"{e.stance}: “{e.quote}” ({e.source}, {e.day}, {e.url})") for e in step.evidence)
    yield from ((2, f"debate, {t.stage}: {t.model} finds it {t.verdict}. {t.reason}") for t in step.debate)
    if step.objection is not None:
        yield 2, f"the judge asked for caution: {step.objection}"
    confidence = f" (confidence {step.confidence:.2f})" if step.evidence else ""
    yield 2, f"verdict: {step.verdict}{confidence}; ruling: {step.ruling}"


def _article(article: Article) -> Lines:
    yield 1, f"{article.title} (by the engine {article.engine})"
    for sentence in article.body:
        yield 1, sentence.text
        yield from ((2, f"cites: “{quote.quote}” ({quote.url})") for quote in sentence.citations)
    for conflict in article.conflicts:
        yield 1, "Outlets differ: " + " / ".join(f"“{side.quote}”" for side in conflict.sides)
    yield from ((1, f"Slant ({span.kind}): “{span.quote}” ({span.url})") for span in article.framing)

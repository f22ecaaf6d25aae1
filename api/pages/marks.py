"""Texts cut into plain and marked runs. Templates escape each run, so no outside text becomes markup."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from audit_graph.published import Framing, Quote
from audit_graph.text.quotations import own_words

_FIGURE = re.compile(r"\d+(?:[.,:]\d+)*")


class Run(NamedTuple):
    text: str
    tag: str | None = None


Runs = tuple[Run, ...]


def marked(text: str, spans: Iterable[tuple[int, int]], tag: str) -> Runs:
    """The spans may overlap."""
    runs, done = [], 0
    for start, end in sorted(spans):
        runs += [Run(text[done:start]), Run(text[max(done, start) : end], tag)]
        done = max(done, end)
    return tuple(run for run in (*runs, Run(text[done:])) if run.text)


def with_slant(text: str, url: str, framing: Iterable[Framing]) -> Runs:
    """Marks the wording that was found in the article at this address, but not inside a quotation."""
    spans = [
        found.span()
        for span in framing
        if span.url == url and span.quote and span.quote in text
        for found in re.finditer(rf"(?<!\w){re.escape(span.quote)}(?!\w)", text)
        if own_words(text)[found.start() : found.end()].strip("_")
    ]
    return marked(text, spans, "mark")


def with_differing_figure(side: Quote, sides: Sequence[Quote]) -> Runs:
    """Stresses the figure in dispute, if each side has exactly one that the others lack."""

    def own_figures(one: Quote) -> list[re.Match[str]]:
        theirs = {figure for other in sides if other is not one for figure in _FIGURE.findall(other.quote)}
        return [figure for figure in _FIGURE.finditer(one.quote) if figure[0] not in theirs]

    is_plain = all(len(own_figures(one)) == 1 for one in sides)
    return marked(side.quote, [own_figures(side)[0].span()] if is_plain else [], "strong")


def changes(before: Sequence[str], after: Sequence[str]) -> list[Run]:
    """The sentences of two revisions, each marked as kept, removed or added."""
    runs = []
    for change, start, end, new_start, new_end in SequenceMatcher(None, before, after, False).get_opcodes():
        is_kept = change == "equal"
        runs += [Run(text, None if is_kept else "ins") for text in after[new_start:new_end]]
        runs += [Run(text, "del") for text in before[start:end] if not is_kept]
    return runs

"""The article's paragraphs: the blocks whose signals add up, each said once."""

from itertools import islice

from news_resources.web.extract.blocks import HEADINGS, Block, squeeze
from news_resources.web.extract.page import Page
from news_resources.web.extract.signals import Signals
from news_resources.web.extract.vocabulary import is_aside, read_data

_WEIGHTS = read_data("weights.toml")
_REFRAIN = 60  # a shorter line, such as an interviewee's name, may well come twice


def shown_paragraphs(page: Page) -> list[str]:
    if not page.outline.core:
        return []
    kept = [
        page.outline.blocks[number]
        for number, signals in Signals(page.outline, page.declared).of_candidates().items()
        if number in page.selected or not page.selected
        if sum(_WEIGHTS[name] * value for name, value in signals.items()) > 0
    ]
    return _cleaned([line for block in _without_last_headings(kept) for line in block.text.split("\n")], page)


def declared_paragraphs(page: Page) -> list[str]:
    return _cleaned(page.declared.paragraphs, page)


def _without_last_headings(blocks: list[Block]) -> list[Block]:
    """A heading with nothing under it stood over something that was left out."""
    while blocks and blocks[-1].box.tag in HEADINGS:
        blocks.pop()
    return blocks


def _cleaned(lines: list[str], page: Page) -> list[str]:
    lines = [line for line in lines if squeeze(line) and line != page.headline and not is_aside(line)]
    keys = list(map(squeeze, lines))
    said: dict[str, None] = {}  # a set that keeps its order
    kept = []
    for number, (line, key) in enumerate(zip(lines, keys, strict=True)):
        is_copy = len(said) > 1 and all(earlier in key for earlier in islice(reversed(said), 2))
        if not (key in said or is_copy or (number < 2 and _is_excerpt(key, keys[number + 1 : number + 3]))):
            kept.append(line)
            if len(line) > _REFRAIN:
                said[key] = None
    return kept


def _is_excerpt(key: str, following: list[str]) -> bool:
    """A standfirst is often the first paragraph, cut short and without its dateline."""
    return len(key) > 30 and any(key in later[: len(key) + 40] and key != later for later in following)

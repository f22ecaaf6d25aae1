"""A page, parsed once for everything that reads it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from cssselect import SelectorError
from lxml.etree import ParserError
from lxml.html import HtmlElement
from w3lib.encoding import html_to_unicode

from news_resources.errors import ContrasteError
from news_resources.web.extract.blocks import Block, parse, read_blocks
from news_resources.web.extract.declared import Declared
from news_resources.web.extract.outline import Outline, find_outline
from news_resources.web.extract.records import NotAnArticle

_HTML = re.compile(r"<(?:html|body|article|div|h1)[\s>]", re.IGNORECASE)
_MOST_TAGS = 200_000


@dataclass(frozen=True)
class Page:
    declared: Declared
    outline: Outline
    selected: set[int]  # the blocks that the outlet's body selector picks, if it has one

    @property
    def headline(self) -> str | None:
        number = self.outline.headline
        return None if number is None else self.outline.blocks[number].text.replace("\n", " ")

    @property
    def masthead(self) -> list[Block]:
        """The short lines around the headline, where the byline and the date are, likeliest first."""
        blocks, core = self.outline.blocks, self.outline.core
        top = self.outline.headline if self.outline.headline is not None else core[0] if core else 0
        end = min(max(top + 3, core[0] + 2 if core else 0), top + 30)
        # Above the headline only its own boxes count: the site's banner shows today's date.
        boxes = (
            [box for box in islice(blocks[top].box.lineage(), 3) if box.tag not in ("body", "html")]
            if blocks
            else []
        )
        start = max(
            top - 3, min((box.start for box in boxes if box.start or box.tag == "article"), default=top)
        )
        return [
            block
            for block in blocks[top:end] + blocks[start:top][::-1]
            if block.size < 120 and block.text != self.headline
        ]


def read_page(
    body: bytes,
    url: str | None = None,
    content_type: str | None = None,
    body_selector: str | None = None,
    junk_selectors: Sequence[str] = (),
) -> Page:
    tree = _tree(html_to_unicode(content_type, body, url=url)[1])
    declared = Declared(tree)
    for selector in junk_selectors:
        for junk in _select(tree, selector):
            junk.clear(keep_tail=True)
    blocks = read_blocks(tree)
    selected = set()
    if body_selector:
        bodies = set(_select(tree, body_selector))
        selected = {
            n
            for n, block in enumerate(blocks)
            if any(box.element in bodies for box in block.holder.lineage())
        }
    return Page(declared, find_outline(blocks, declared, selected), selected)


def _tree(markup: str) -> HtmlElement:
    if markup.count("<") > _MOST_TAGS:
        raise NotAnArticle("error", f"The page has more than {_MOST_TAGS:,} tags.")
    with suppress(ParserError):
        if _HTML.search(markup):
            return parse(markup)
    raise NotAnArticle("empty", "It is not an HTML page.")


def _select(tree: HtmlElement, selector: str) -> list[HtmlElement]:
    try:
        return list(tree.cssselect(selector))
    except SelectorError as error:
        raise ContrasteError(f"{selector!r} is not a CSS selector: correct it in the edition.") from error

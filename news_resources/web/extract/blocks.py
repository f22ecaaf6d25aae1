"""A page as a list of text blocks, each with the boxes that hold it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from lxml.etree import ElementDefaultClassLookup, iterwalk
from lxml.html import HtmlElement, HTMLParser, document_fromstring

from news_resources.web.extract.vocabulary import roles_of

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
SEPARATOR = re.compile(r"\s(?:[|–—·•»-]|::)\s|[｜：\n]")  # between the parts of a title or a byline
_BREAKING = HEADINGS | {
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "dialog"),
    *("div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "html", "li"),
    *("main", "nav", "ol", "p", "pre", "section", "summary", "table", "tr", "ul"),
}
_UNREAD = frozenset({
    *("audio", "button", "canvas", "iframe", "noscript", "object", "rp", "rt", "script", "select"),
    *("style", "svg", "template", "textarea", "title", "video"),
})  # fmt: skip
_PICTURES = frozenset({"img", "amp-img", "picture", "video"})
_STYLES = {"a": "linked", "em": "italic", "i": "italic", "strong": "bold", "b": "bold"}
_NAMING = ("class", "id", "role", "itemprop", "data-testid", "data-component")
_UNSEEN = re.compile(r"display:\s*none|visibility:\s*hidden")
_INVISIBLE = re.compile("[\x00-\x08\u00ad\u200b\u2060\ufeff\ud800-\udfff]")
_WIDE = re.compile("[\u3040-\u9fff\uac00-\ud7af]")
_SENTENCE_END = re.compile(r"[.!?…。！？؟।][\"'”’»“«)\]」』]*$")
_NOT_WORD = re.compile(r"\W+")
_BREAK = "\0"


def tidy(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", text).split())


def squeeze(text: str) -> str:
    """Only the letters and digits, for comparing."""
    return _NOT_WORD.sub("", text).lower()


def size_of(text: str) -> int:
    """The length of a text, in which a Chinese, Japanese or Korean character says as much as two letters."""
    return len(text) if text.isascii() else len(text) + len(_WIDE.findall(text))


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-5:]))


@dataclass(slots=True, eq=False)
class Box:
    """An element. It holds the blocks numbered from `start` up to `end`."""

    element: HtmlElement
    tag: str
    parent: "Box | None"
    breaks: bool  # whether its text starts a new block
    styles: frozenset[str] = frozenset()
    start: int = 0
    end: int = 0
    pictured: bool = False
    _roles: frozenset[str] | None = None

    def lineage(self) -> Iterator["Box"]:
        box: Box | None = self
        while box:
            yield box
            box = box.parent

    def holds(self, number: int) -> bool:
        return self.start <= number < self.end

    @property
    def roles(self) -> frozenset[str]:
        if self._roles is None:
            get = self.element.get
            names = [self.tag, *filter(None, map(get, _NAMING))]
            if get("hidden") is not None or get("aria-hidden") == "true" or _UNSEEN.search(get("style", "")):
                names.append("hidden")
            self._roles = roles_of(" ".join(names)[:1000])
        return self._roles


@dataclass(slots=True, eq=False)
class Block:
    """A run of text that a browser sets apart from its neighbours."""

    text: str  # a single line break stays in it
    size: int
    box: Box  # the nearest box that breaks lines
    holder: Box  # the innermost box that holds all of the text
    linked: float = 0  # shares of the text
    italic: float = 0
    bold: float = 0


def parse(markup: str) -> HtmlElement:
    """Each call has a parser of its own, so that threads can parse at once."""
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, collect_ids=False)
    # The parser's own way runs Python for each element, only to give forms their special classes.
    parser.set_element_class_lookup(ElementDefaultClassLookup(HtmlElement))
    return document_fromstring(markup.encode(errors="replace"), parser)


def read_blocks(root: HtmlElement) -> list[Block]:
    reader = _Reader(Box(root, "html", None, breaks=True))
    walk = iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if event == "end":
            reader.close(element)
        elif not reader.open(element):
            walk.skip_subtree()
    reader.end_block()
    return reader.blocks


class _Reader:
    def __init__(self, box: Box) -> None:
        self.box = box
        self.blocks: list[Block] = []
        self.pieces: list[str] = []
        self.sources: list[tuple[Box, int]] = []  # where the open block's text came from, and how much

    def open(self, element: HtmlElement) -> bool:
        """Enter an element, and tell whether what it holds is to be read."""
        tag, styles = element.tag, self.box.styles
        # A table's row is one block, unless its cells lay out lines of their own.
        breaks = tag in _BREAKING or (tag == "td" and element.find("br") is not None)
        if breaks:
            self.end_block()
        elif tag == "br":
            self._break_line()
        elif tag in ("td", "th") and self.sources:
            self.pieces.append(" | ")
        elif tag in _STYLES and (tag != "a" or element.get("href")):
            styles |= {_STYLES[tag]}
        self.box = Box(element, tag, self.box, breaks, styles, pictured=tag in _PICTURES)
        if tag in _UNREAD or (tag == "span" and self.sources and self._interrupts()):
            return False
        self._add(element.text)
        return True

    def close(self, element: HtmlElement) -> None:
        closed = self.box
        if closed.breaks:
            self.end_block()
        self.box = closed.parent or closed
        self.box.pictured |= closed.pictured
        self._add(element.tail)

    def end_block(self) -> None:
        if self.sources:
            if text := "\n".join(filter(None, map(tidy, "".join(self.pieces).split(_BREAK)))):
                self.blocks.append(self._block(text))
            self.sources = []
        self.pieces = []

    def _interrupts(self) -> bool:
        """Whether a span inside a sentence is a hint for screen readers, or a card shown on hovering."""
        span = self.box.element
        is_card = span.find("img") is not None and len(span.findall("a")) > 1
        return is_card or "hidden" in self.box.roles

    def _add(self, text: str | None) -> None:
        if text:
            self.pieces.append(text)
            if size := len(text.strip()):
                self.sources.append((self.box, size))

    def _break_line(self) -> None:
        if "".join(self.pieces[-3:]).rstrip().endswith(_BREAK):
            self.end_block()
        else:
            self.pieces.append(_BREAK)

    def _block(self, text: str) -> Block:
        holder, last = self.sources[0][0], self.sources[-1][0]
        if holder is not last:
            shared = set(last.lineage())
            holder = next(box for box in holder.lineage() if box in shared)
        number, line = len(self.blocks), holder
        for box in holder.lineage():
            box.start, box.end = box.start if box.end else number, number + 1
            if not line.breaks:
                line = box
        total = sum([size for _, size in self.sources])
        shares: dict[str, float] = {}
        for box, size in self.sources:
            for style in box.styles:
                shares[style] = shares.get(style, 0) + size / total
        return Block(text, size_of(text), line, holder, **shares)

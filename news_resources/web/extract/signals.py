"""The signs that a block near the core is part of the article. weights.toml says how much each one counts."""

import re
from collections import Counter
from itertools import accumulate
from math import log

from news_resources.web.extract.blocks import HEADINGS, Box, ends_sentence, squeeze
from news_resources.web.extract.declared import Declared
from news_resources.web.extract.outline import JUNK, NEVER, Outline
from news_resources.web.extract.vocabulary import PLEA, is_aside, says

_CONTACT = re.compile(r"©|\w@\w+\.\w|\s@\w")
_REACH = 25  # how many blocks past the core's box may still belong to the article
_SETS = {"table": "table", "blockquote": "quote", "ul": "list", "ol": "list", "dl": "list"}


class Signals:
    def __init__(self, outline: Outline, declared: Declared) -> None:
        self.outline, self.blocks = outline, outline.blocks
        self.core, self.first, self.last = set(outline.core), outline.core[0], outline.core[-1]
        boxes = [self.blocks[number].box for number in outline.core]
        self.parents = {box.parent for box in boxes}
        self.looks = Counter(map(_look, boxes))
        roles = Counter(role for number in outline.core for role in outline.roles(number))
        self.usual_roles = {role for role, count in roles.items() if count > len(boxes) / 2}
        self.descriptions = [key for text in declared.descriptions if len(key := squeeze(text)[:50]) > 20]
        body = squeeze("".join(declared.paragraphs)[:100_000])
        is_whole = len(body) > 0.6 * sum(self.blocks[number].size for number in outline.core)
        self.declared_body = body if is_whole else ""
        self.size_before = [0, *accumulate(block.size for block in self.blocks)]
        self.links_before = [0, *accumulate(block.size * block.linked for block in self.blocks)]

    def of_candidates(self) -> dict[int, dict[str, float]]:
        """The signals of every block that could be part of the article, by its number."""
        headline, root = self.outline.headline, self.outline.root
        start = headline if headline is not None and headline < self.first else self.first - 10
        nearby = range(max(0, min(start, root.start)), min(len(self.blocks), root.end + _REACH))
        return {
            number: self._place(number) | self._markup(number) | self._wording(number)
            for number in nearby
            if number != headline and not self._is_ruled_out(number)
        }

    def _is_ruled_out(self, number: int) -> bool:
        roles = self.outline.roles(number) - self.usual_roles
        # A standfirst is often inside a box named after the byline or the picture beside it.
        excused = number < self.first and ("standfirst" in roles or self._is_described(number))
        if roles & (NEVER | {"caption", "hidden"}) or (roles & JUNK and not excused):
            return True
        whole = self._set_of(number)
        return bool(whole and self._linked(whole) > 0.7) or is_aside(self.blocks[number].text)

    def _place(self, number: int) -> dict[str, float]:
        block, headline = self.blocks[number], self.outline.headline
        return {
            "bias": 1,
            "core": number in self.core,
            "beside_core": block.box.parent in self.parents,
            "in_root": self.outline.root.holds(number),
            "within_core": self.first <= number <= self.last,
            "past_core": log(number - self.last + 1) if number > self.last else 0,
            "above_headline": headline is not None and number < headline <= self.last,
            "closing_link": number >= self.last - 1 and block.linked > 0,
            "closing_italic": number >= self.last - 1 and block.italic > 0.7,
        }

    def _markup(self, number: int) -> dict[str, float]:
        block, branch = self.blocks[number], self.outline.branch(number)
        heading = block.box.tag in HEADINGS
        # A short row or item is judged by the size of its whole table or list.
        whole = self._set_of(number) if self.outline.root.holds(number) else None
        usual = self.looks[_look(block.box)] >= len(self.core) / 2 and block.box.parent in self.parents
        nesting = sum(box.tag in ("div", "section", "article") for box in branch)
        pictured = any(box.pictured and box.end - box.start <= 4 for box in branch)
        return {
            "size": log(min(self._size(whole) if whole else block.size, 400) / 100),
            "plain_like_core": usual and max(block.linked, block.italic, block.bold) < 0.5,
            "subheading": heading and self.first < number < self.last,
            "all_link": block.linked > 0.9 and "/" not in block.text,
            "among_links": self._linked(branch[-1] if branch else block.box),
            "italic": block.italic > 0.9,
            "bold": block.bold > 0.9 and not heading,
            "nested": min(3, nesting) * (number >= self.first and number not in self.core),
            "beside_picture": pictured and number not in self.core,
            **{kind: whole is not None and _SETS[whole.tag] == kind for kind in _SETS.values()},
        }

    def _wording(self, number: int) -> dict[str, float]:
        block, early = self.blocks[number], number < self.first
        key, described = squeeze(block.text[:200]), early and self._is_described(number)
        standfirst = described or (early and "standfirst" in self.outline.roles(number))
        declared = key[:40] in self.declared_body or key[-40:] in self.declared_body
        expected = bool(self.declared_body) and not early and block.box.tag not in HEADINGS
        return {
            "sentence": ends_sentence(block.text),
            "described": described,
            "standfirst": standfirst,
            "standfirst_size": standfirst and log(min(block.size, 300) / 140),
            "in_declared_body": len(key) > 20 and declared,
            "not_in_declared_body": expected and not declared,
            "labelled_link": block.linked > 0.4 and ":" in block.text[:30],
            "contact": block.box.parent in self.parents and bool(_CONTACT.search(block.text)),
            "plea": block.size < 400 and says(PLEA, block.text),
            "digits": block.box.tag != "tr" and sum(map(str.isdigit, key)) > 0.15 * len(key),
        }

    def _is_described(self, number: int) -> bool:
        """Whether the block is the description that the page gives to search engines."""
        key = squeeze(self.blocks[number].text[:400])
        return len(key) > 25 and any(key[:50] in text or text in key for text in self.descriptions)

    def _set_of(self, number: int) -> Box | None:
        return next((box for box in reversed(self.outline.branch(number)) if box.tag in _SETS), None)

    def _size(self, box: Box) -> int:
        return self.size_before[box.end] - self.size_before[box.start]

    def _linked(self, box: Box) -> float:
        return (self.links_before[box.end] - self.links_before[box.start]) / self._size(box)


def _look(box: Box) -> tuple[str, str | None]:
    return box.tag, box.element.get("class")

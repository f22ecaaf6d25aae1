"""Where on a page the article is: its headline, and the core of paragraphs that are marked up alike."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, takewhile

from rapidfuzz import fuzz

from news_resources.web.extract.blocks import HEADINGS, Block, Box, ends_sentence
from news_resources.web.extract.declared import Declared

JUNK = frozenset({"author", "caption", "date", "footer", "furniture", "media", "offer", "suggestion"})
NEVER = frozenset({"comments", "digest", "notice"})


@dataclass(frozen=True)
class Outline:
    blocks: list[Block]
    headline: int | None
    core: list[int]
    _branches: dict[int, list[Box]] = field(default_factory=dict)

    @cached_property
    def spine(self) -> set[Box]:
        """The boxes around the core. Whatever they are called, they hold the article."""
        boxes = {self.blocks[number].box for number in self.core}
        paragraphs = {box for box in boxes if box.parent and box.end - box.start == 1}
        return {above for box in boxes for above in box.lineage()} - paragraphs

    @cached_property
    def root(self) -> Box:
        """The smallest box around all of the core."""
        lineage = self.blocks[self.core[0]].box.lineage()
        return next(box for box in lineage if box in self.spine and box.holds(self.core[-1]))

    def branch(self, number: int) -> list[Box]:
        """The boxes that part a block from the spine, innermost first."""
        if number not in self._branches:
            lineage = self.blocks[number].holder.lineage()
            self._branches[number] = list(takewhile(lambda box: box not in self.spine, lineage))
        return self._branches[number]

    def roles(self, number: int) -> frozenset[str]:
        """What the markup calls the block's branch."""
        return frozenset().union(*(box.roles for box in self.branch(number)))


def find_outline(blocks: list[Block], declared: Declared, selected: set[int]) -> Outline:
    headline = _headline(blocks, declared)
    prose = [_prose(block) * (number != headline) for number, block in enumerate(blocks)]
    before = [0, *accumulate(prose)]

    def promise(group: list[int]) -> float:
        return sum(prose[number] for number in group) * _odds(group, blocks, headline, before)

    groups = _groups(blocks, [n for n in sorted(selected) or range(len(blocks)) if prose[n]])
    if not groups or not promise(core := max(groups, key=promise)):
        return Outline(blocks, headline, [])
    if headline is None:
        headline = _heading_above(blocks, core[0])
    return Outline(blocks, headline, _with_twins(Outline(blocks, headline, core), groups))


def _headline(blocks: list[Block], declared: Declared) -> int | None:
    titles = [title.lower() for title in declared.titles]

    def likeness(number: int) -> float:
        block = blocks[number]
        alike = max((fuzz.ratio(block.text.lower(), title) for title in titles), default=0) / 100
        rank = 0.55 if block.box.tag == "h1" else 0.1 * (block.box.tag in HEADINGS)
        return alike + rank - 0.2 * block.linked

    lines = [
        n
        for n, block in enumerate(blocks)
        if block.size < 300 and "©" not in block.text and (block.box.tag in HEADINGS or not block.linked)
    ]
    best = max(lines, key=likeness, default=None)
    return best if best is not None and likeness(best) >= 0.55 else None


def _heading_above(blocks: list[Block], first: int) -> int | None:
    """Where every page has the site's name for a title, only its place tells the headline."""
    above = reversed(range(max(0, first - 3), first))
    return next(
        (
            n
            for n in above
            if blocks[n].box.tag in HEADINGS and not blocks[n].linked and blocks[n].text.count(" ") > 1
        ),
        None,
    )


def _prose(block: Block) -> float:
    """How much running text a block has."""
    if block.linked > 0.5 or block.box.tag in HEADINGS or block.text.startswith("©"):
        return 0
    return max(0, block.size * (1 - block.linked) - 20) * (1 if ends_sentence(block.text) else 0.5)


def _groups(blocks: list[Block], numbers: list[int]) -> list[list[int]]:
    """Blocks reached by the same path of tags and classes. Each <article> starts a path of its own."""
    paths: dict[Box | None, int] = {None: 0}
    known: dict[tuple[int, object], int] = {}

    def path(box: Box | None) -> int:
        if box and box not in paths:
            step = box if box.tag == "article" else _kind(box)
            above = path(box.parent)
            # Pasted text and unclosed tags bury paragraphs in bare wrappers, which are no step.
            is_bare = box.tag in ("div", "span", "font") and not box.element.attrib
            paths[box] = above if is_bare else known.setdefault((above, step), len(known) + 1)
        return paths[box]

    groups = defaultdict(list)
    for number in numbers:
        box = blocks[number].box
        groups[
            path(box.parent), box.tag, box.roles & (JUNK | NEVER | {"hidden"}), box.tag == "article" and box
        ].append(number)
    return list(groups.values())


def _article(box: Box) -> Box | None:
    return next((above for above in box.lineage() if above.tag == "article"), None)


def _kind(box: Box) -> tuple[str, str]:
    first_class = box.element.get("class", "").strip().partition(" ")[0]
    return box.tag, first_class.rstrip("0123456789")


def _odds(group: list[int], blocks: list[Block], headline: int | None, prose_before: list[float]) -> float:
    """How much a group's place on the page speaks for its being the article."""
    lineage = [box for box in blocks[group[0]].box.lineage() if box.tag not in ("html", "body")]
    # A box that holds the headline too is the page's frame, whatever it is called.
    own_boxes = [box for box in lineage if headline is None or not box.holds(headline)]
    roles = {role for box in own_boxes for role in box.roles}
    in_body = any("body" in box.roles for box in lineage)
    odds = 0.5 ** len(roles & JUNK) * (2 if in_body else 1)
    is_locked = any({"paywall", "hidden"} <= box.roles for box in lineage)
    is_beside = "footer" in roles or any(box.tag in ("aside", "nav") for box in own_boxes)
    if is_locked or (is_beside and not in_body):
        return 0
    if roles & NEVER:
        odds *= 0.05 * in_body
    if headline is None:
        return odds
    own, other = _article(blocks[headline].box), _article(blocks[group[0]].box)
    if own and other and own is not other and "body" not in other.roles:
        odds *= 0.3
    if group[-1] < headline:
        return odds * 0.3
    return odds / (1 + max(0, prose_before[group[0]] - prose_before[headline]) / 2000)


def _with_twins(outline: Outline, groups: list[list[int]]) -> list[int]:
    """Add the paragraphs in boxes like the core's: sites cut a body up to place pictures and adverts."""
    blocks, model = outline.blocks, outline.blocks[outline.core[0]].box

    def is_twin(number: int) -> bool:
        box = blocks[number].box
        if not (box.parent and model.parent and (name := model.parent.element.get("class"))):
            return False
        return (
            (box.tag, box.parent.element.get("class"), _article(box)) == (model.tag, name, _article(model))
            and number > (outline.headline or 0)
            and ("body" in box.parent.roles or _article(box) is not None)
            and not outline.roles(number) & (JUNK | NEVER) - model.parent.roles
        )

    return sorted({*outline.core, *(number for group in groups if is_twin(group[0]) for number in group)})

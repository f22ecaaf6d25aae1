"""Pages that are no article: walls, errors, listings and videos.

A phrase alone refuses nothing, since news is also written about cookies, subscriptions and errors. It counts
where the site says it in its own voice, on a page that has little else to say.
"""

import re
from collections.abc import Iterable

from audit_graph.text.words import words
from news_resources.web.extract.blocks import HEADINGS, SEPARATOR, size_of
from news_resources.web.extract.page import Page
from news_resources.web.extract.records import Kind, NotAnArticle
from news_resources.web.extract.vocabulary import BLOCKED, CONSENT, ERROR, PAYWALL, says

_SHORTEST = 40  # characters, like the others
_WHOLE_SENTENCE = re.compile(r"(?:\S+ ){3,}\S*[^.]\.")
_CAPTION = 250
_TEASER = 800

_WALLS: dict[Kind, re.Pattern[str]] = {
    "blocked": BLOCKED,
    "error": ERROR,
    "paywall": PAYWALL,
    "consent": CONSENT,
}
_REASONS: dict[Kind, str] = {
    "blocked": "The site answered with a check for robots, or refused access.",
    "error": "The site answered with an error page.",
    "paywall": "The article is behind a paywall.",
    "consent": "The site shows a consent notice instead of the article.",
    "listing": "The page lists articles, and is not one.",
    "video": "The page has a video and next to no text.",
    "empty": "The page has no article text; it may need a browser.",
}
_PLAYERS = "//video | //amp-youtube | //iframe[@allowfullscreen or contains(@src, 'embed')]"


def without_wall_text(paragraphs: list[str]) -> list[str]:
    """Cut consent notices from both ends, and a paywall's offer from the last paragraphs."""
    start, end = 0, len(paragraphs)
    for number in range(max(0, end - 5), end):
        if len(paragraphs[number]) < _CAPTION and says(PAYWALL, paragraphs[number]):
            end = min(end, number)
    while start < end and says(CONSENT, paragraphs[start]):
        start += 1
    while start < end and says(CONSENT, paragraphs[end - 1]):
        end -= 1
    return paragraphs[start:end]


def is_paywalled(page: Page, paragraphs: list[str]) -> bool:
    """Whether the text is a teaser that ends in a wall."""
    return _size(paragraphs) < _TEASER and ends_in_wall(page, paragraphs)


def ends_in_wall(page: Page, paragraphs: list[str]) -> bool:
    # Metered sites mark every article so, and still show a whole brief.
    is_cut = _size(paragraphs) < _CAPTION or paragraphs[-1].rstrip("]) ").endswith(("…", "..."))
    if is_cut and any(
        str(node.get("isAccessibleForFree")).lower() == "false" for node in page.declared.articles
    ):
        return True
    outline = page.outline
    start = outline.core[0] if outline.core else outline.headline or 0
    end = outline.core[-1] if outline.core else start
    return _say(PAYWALL, (block.text for block in outline.blocks[start : end + 6]))


def check_article(page: Page, paragraphs: list[str], is_dated: bool) -> None:
    """Raise NotAnArticle unless the paragraphs are an article's."""
    if kind := _refusal(page, paragraphs, is_dated):
        raise NotAnArticle(kind, _REASONS[kind])


def _refusal(page: Page, paragraphs: list[str], is_dated: bool) -> Kind | None:
    size = _size(paragraphs)
    vouched = bool(page.declared.articles or page.declared.meta("article:published_time"))
    if is_paywalled(page, paragraphs):
        return "paywall"
    if _is_consent_wall(page, paragraphs):
        return "consent"
    if not (vouched or is_dated) and (notice := _notice(page, size)):
        return notice
    if not vouched and _is_listing(page, size):
        return "listing"
    if _is_video(page, size):
        return "video"
    if size < _SHORTEST:
        is_brief = is_dated and page.headline and _WHOLE_SENTENCE.fullmatch(" ".join(paragraphs))
        said = _kind_said([block.text for block in page.outline.blocks[:200]])
        return said or (None if is_brief else "empty")
    return None


def _is_consent_wall(page: Page, paragraphs: list[str]) -> bool:
    """Whether the text opens with a consent notice, and never comes to the headline's subject."""
    opening = (page.outline.blocks[number].text for number in page.outline.core[:2])
    if not _say(CONSENT, opening):
        return False
    subject = {word for word in words(page.headline or "") if len(word) > 4}
    return len(subject.intersection(words(" ".join(paragraphs)))) < 2


def _notice(page: Page, size: int) -> Kind | None:
    """The kind of notice that a page with no date and no article markup is, if it is one."""
    blocks, core = page.outline.blocks, page.outline.core
    lines = [page.headline or "", *(SEPARATOR.split(title)[0] for title in page.declared.titles)]
    if core and size < _TEASER:
        lines += [block.text for block in blocks[max(0, core[0] - 2) : core[-1] + 1]]
    return _kind_said(lines)


def _kind_said(lines: list[str]) -> Kind | None:
    return next((kind for kind, phrases in _WALLS.items() if _say(phrases, lines)), None)


def _is_listing(page: Page, size: int) -> bool:
    if page.declared.of_type("CollectionPage", "SearchResultsPage", "ProfilePage"):
        return True
    blocks, core = page.outline.blocks, page.outline.core
    teasers = [n for n, block in enumerate(blocks) if block.linked > 0.9 and block.size > 25]
    among = [n for n in teasers if core and core[0] - 3 <= n <= core[-1] and blocks[n].box.tag in HEADINGS]
    if len(among) >= max(3, len(core) * 0.7):
        return True
    if len(teasers) < 3 or size >= _TEASER:
        return False
    # A short text is a teaser if it stands under a link, on a page with a title too short for news.
    headline = page.outline.headline
    if headline is None or not core:
        return headline is None
    return blocks[headline].size < 40 and any(headline < number < core[0] for number in teasers)


def _is_video(page: Page, size: int) -> bool:
    declared = page.declared
    if size >= _TEASER:
        return False
    if any(kind.startswith("video") for kind in declared.meta("og:type")):
        return True
    if declared.of_type("VideoObject"):
        return size < _CAPTION or not declared.articles
    around = page.outline.root.element if page.outline.core else declared.tree
    return size < _CAPTION and any(
        around in player.iterancestors() for player in declared.tree.xpath(_PLAYERS)
    )


def _say(phrases: re.Pattern[str], lines: Iterable[str]) -> bool:
    return any(says(phrases, line) for line in lines)


def _size(paragraphs: list[str]) -> int:
    return sum(map(size_of, paragraphs))

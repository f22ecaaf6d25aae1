"""When a page says that it was published. Neither its address nor its last change is taken for that."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import islice

from lxml.html import HtmlElement

from news_resources.dates import is_in_future, parse_moment
from news_resources.editions.edition import Edition
from news_resources.web.extract.blocks import HEADINGS, SEPARATOR, ends_sentence, tidy
from news_resources.web.extract.page import Page
from news_resources.web.extract.records import Dating, Origin
from news_resources.web.extract.vocabulary import UPDATED, says

_META = (
    *("article:published_time", "og:article:published_time", "og:published_time", "datepublished"),
    *("articlepublicationdate", "article.published", "parsely-pub-date", "sailthru.date", "pubdate"),
    *("publishdate", "publish-date", "publish_date", "publication_date", "cxenseparse:publishtime"),
    *(
        "cxenseparse:recs:publishtime",
        "dcterms.issued",
        "dc.date.issued",
        "dcterms.created",
        "dc.date",
        "date",
    ),
)
_CLOCK = re.compile(r"\d[:h]\d\d|\dT\d|\d ?[ap]\.? ?m\b|^\d{10,}$", re.IGNORECASE)
_OFFSET = re.compile(r"(?:Z|[+-]\d\d:?\d\d|UTC|GMT)$|^\d{10}$|^\d{13}$")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_DATE_LINE = 50  # characters
_OLDEST = datetime(1971, 1, 1, tzinfo=UTC)  # before it lie the zeros that programs print for "no date"
_SLACK = timedelta(days=1)  # sites get their own offset wrong


def find_dating(
    page: Page, edition: Edition, language: str | None, fetched_at: datetime | None
) -> Dating | None:
    def read(written: Iterator[tuple[Origin, str]]) -> Iterator[Dating]:
        return filter(
            None, (read_dating(text, origin, edition, language, fetched_at) for origin, text in written)
        )

    found = list(read(_in_metadata(page)))
    if not any(dating.has_time for dating in found):
        found += islice(read(_in_masthead(page)), 1)
    if not found:
        return None
    # Of the ways in which the page gives that day, take the most exact, and a local offset over UTC.
    same = [dating for dating in found if _agree(found[0], dating)]
    return max(
        same, key=lambda it: (it.has_time, bool(_OFFSET.search(it.written)), bool(it.moment.utcoffset()))
    )


def read_dating(
    text: str, origin: Origin, edition: Edition, language: str | None, fetched_at: datetime | None
) -> Dating | None:
    moment = parse_moment(text, edition, language)
    if not moment or moment <= _OLDEST or is_in_future(moment, fetched_at):
        return None
    return Dating(moment, text, origin, has_time=bool(_CLOCK.search(text)))


def without_date_line(
    paragraphs: list[str], dating: Dating, edition: Edition, language: str | None
) -> list[str]:
    """Beside a very short text, the line that dates it can pass for a paragraph."""

    def dates_it(line: str) -> bool:
        moment = (
            len(line) < _DATE_LINE
            and _YEAR.search(line)
            and not _is_sentence(line)
            and parse_moment(line, edition, language)
        )
        return isinstance(moment, datetime) and moment.date() == dating.moment.date()

    return [line for line in paragraphs[:2] if not dates_it(line)] + paragraphs[2:]


def _is_sentence(line: str) -> bool:
    return ends_sentence(line.lower().removesuffix("m."))  # as "p. m." is not


def _agree(first: Dating, other: Dating) -> bool:
    if not first.has_time:
        return first.moment.date() == other.moment.date()
    if _OFFSET.search(first.written):
        return abs(first.moment - other.moment) < timedelta(minutes=1)
    return abs(first.moment - other.moment) < _SLACK


def _in_metadata(page: Page) -> Iterator[tuple[Origin, str]]:
    declared = page.declared
    yield from (("json-ld", text) for text in declared.article("datePublished")[:1])
    for key in _META:
        yield from (("meta", text) for text in declared.meta(key)[:1])
    for node in declared.of_type("WebPage", "ItemPage"):
        yield from (("json-ld", text) for text in declared.values(node, "datePublished"))


def _in_masthead(page: Page) -> Iterator[tuple[Origin, str]]:
    for element in page.declared.tree.xpath("(//*[@itemprop='datePublished'])[1]"):
        yield from (("markup", text) for text in _readings(element))
    lines = [block for block in page.masthead if not block.box.roles & {"caption", "standfirst"}]
    for block in lines:
        if block.holder.end - block.holder.start == 1 and not says(UPDATED, block.text[:20]):
            for element in block.holder.element.iter("time", "amp-timeago"):
                yield from (("markup", text) for text in _readings(element))
    for block in lines:
        # A date in a sentence or a heading is that of an event.
        if block.box.tag not in HEADINGS and not _is_sentence(block.text):
            parts = dict.fromkeys([block.text, *SEPARATOR.split(block.text)])
            yield from (("text", part) for part in parts if _YEAR.search(part) and not says(UPDATED, part))


def _readings(element: HtmlElement) -> list[str]:
    return list(filter(None, [element.get("datetime"), element.get("content"), tidy(element.text_content())]))

"""The text of a PDF, as paragraphs, without the headers and numbers that its pages repeat."""

import re
import threading
from collections import Counter
from contextlib import closing
from datetime import datetime

import pypdfium2

from news_resources.editions.edition import Edition
from news_resources.web.extract.blocks import ends_sentence, tidy
from news_resources.web.extract.metadata import find_language
from news_resources.web.extract.published import read_dating
from news_resources.web.extract.records import Extracted, NotAnArticle

_MOST_PAGES = 2000
_PDFIUM = threading.Lock()  # the library is not safe in two threads at once, even on different files
_CREATED = re.compile(r"(?:D:)?(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)(Z|[+-]\d\d'?\d\d)?")
_FILE_NAME = re.compile(r"\.\w{3,4}$")
_SOFT_HYPHEN = "\ufffe"  # PDFium's mark where it joined a word that a line's end had cut


def extract_pdf(body: bytes, edition: Edition, fetched_at: datetime | None) -> Extracted:
    pages, info = _read(body)
    paragraphs = _paragraphs(_without_margins(pages))
    if not paragraphs:
        raise NotAnArticle("empty", "The PDF has no text; it may be a scan.")
    text, title = "\n\n".join(paragraphs), tidy(info.get("Title", ""))
    is_title = " " in title and not _FILE_NAME.search(title)
    created = _CREATED.match(info.get("CreationDate", ""))
    written = "{}-{}-{}T{}:{}:{}{}".format(*created.groups("")).replace("'", ":") if created else ""
    return Extracted(
        title=title if is_title else paragraphs[0][:200],
        text=text,
        dating=read_dating(written, "pdf", edition, None, fetched_at),
        language=find_language(text, [], edition),
    )


def _read(body: bytes) -> tuple[list[list[str]], dict[str, str]]:
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(body)) as document:
            if len(document) > _MOST_PAGES:
                raise NotAnArticle("error", f"The PDF has more than {_MOST_PAGES} pages.")
            return [_lines(page) for page in document], document.get_metadata_dict()
    except (pypdfium2.PdfiumError, UnicodeError) as error:
        raise NotAnArticle("error", "The PDF is damaged, or needs a password.") from error


def _lines(page: pypdfium2.PdfPage) -> list[str]:
    with closing(page):
        text = page.get_textpage().get_text_range().replace(_SOFT_HYPHEN, "")
    return list(filter(None, map(tidy, text.splitlines())))


def _without_margins(pages: list[list[str]]) -> list[str]:
    """The lines of all pages, less those at the top or bottom of most of them."""

    def key(line: str, page: int) -> set[tuple[str, int]]:
        # A line is the same on another page if it is equal, or differs by a number that follows the page's.
        numbers = [int(number) - page for number in re.findall(r"\d{1,4}", line)]
        return {(line, 0)} | {(re.sub(r"\d+", "#", line), step) for step in numbers if abs(step) <= 20}

    counts = Counter(
        mark
        for page, lines in enumerate(pages)
        for mark in {m for line in lines[:2] + lines[-2:] for m in key(line, page)}
    )
    return [
        line
        for page, lines in enumerate(pages)
        for place, line in enumerate(lines)
        if 2 <= place < len(lines) - 2
        or page == place == 0  # the header is often the title
        or all(counts[mark] <= max(1, len(pages) / 2) for mark in key(line, page))
    ]


def _paragraphs(lines: list[str]) -> list[str]:
    """A paragraph's last line stops well short of the margin, or a little short with a full stop."""
    width = sorted(map(len, lines))[len(lines) * 3 // 4] if lines else 0
    paragraphs: list[list[str]] = [[]]
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        paragraphs[-1].append(line)
        if len(line) < width * (0.92 if ends_sentence(line) else 0.7) and not following[:1].islower():
            paragraphs.append([])
    return [" ".join(lines) for lines in paragraphs if lines]

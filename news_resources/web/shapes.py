"""What the shape of an address suggests. It chooses what to fetch, and never dates an article."""

import re
from calendar import monthrange
from datetime import date
from urllib.parse import unquote, urlsplit

from courlan import is_navigation_page

from audit_graph.text.words import words

_YEAR, _MONTH, _DAY = r"(?<!\d)((?:19|20)\d\d)", r"(0[1-9]|1[0-2])", r"(0[1-9]|[12]\d|3[01])"
_PERIODS = [
    re.compile(rf"{_YEAR}[-/_]?{_MONTH}[-/_]?{_DAY}(?![^\W_])"),
    re.compile(rf"{_YEAR}[-/_]?{_MONTH}(?!\d)"),
    re.compile(rf"={_YEAR}&\w+=(0?[1-9]|1[0-2])(?:&\w+=(\d\d?))?(?!\d)"),
]
_DAY_FOLDER = re.compile(rf"/{_YEAR}[-/]?{_MONTH}[-/]?{_DAY}/")
_MEDIA = re.compile(r"\.(jpe?g|png|gif|webp|svg|ico|mp[34]|webm|zip|xml|gz|rss|css|js|json)$", re.IGNORECASE)
_SLUG_OR_ID = re.compile(r"\w[-_]\w+[-_]\w|\d{5}|\w[-_]\d|=\d|^\d{1,3}$|\d\.\w+$|\.pdf$", re.IGNORECASE)
_NO_WORD = re.compile(r"\d{5,}|s?html?")


def path_of(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.path}?{parts.query}" if parts.query else parts.path


def may_be_a_page(url: str) -> bool:
    path = urlsplit(url).path
    return bool(path_of(url).strip("/")) and not _MEDIA.search(path) and not is_navigation_page(path)


def looks_like_article(url: str) -> bool:
    """Articles end in a slug of several words or in a number; sections and static pages seldom do."""
    path = path_of(url).strip("/")
    return may_be_a_page(url) and bool(_SLUG_OR_ID.search(path.rpartition("/")[2]) or day_in(url))


def is_named_for(url: str, title: str) -> bool:
    """Whether the address's slug is made of the headline's words."""
    parts = unquote(path_of(url)).replace("_", " ").split("/")
    slug = max(({word for word in words(part) if not _NO_WORD.fullmatch(word)} for part in parts), key=len)
    return len(slug) > 1 and slug <= set(words(title))


def day_in(url: str) -> date | None:
    found = _DAY_FOLDER.search(urlsplit(url).path.rstrip("/"))
    try:
        return date(*map(int, found.groups())) if found else None
    except ValueError:
        return None


def period_in(url: str) -> tuple[date, date] | None:
    """The first and last day that an archive sitemap is named for."""
    for pattern in _PERIODS:
        if found := pattern.search(path_of(url)):
            year, month, *day = (int(part) for part in found.groups() if part)
            days = monthrange(year, month)[1]
            first, last = (day[0], day[0]) if day and 1 <= day[0] <= days else (1, days)
            return date(year, month, first), date(year, month, last)
    return None

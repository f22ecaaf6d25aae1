"""What extraction gives: an article, or the reason that the page is not one."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

Kind = Literal["paywall", "consent", "blocked", "error", "listing", "video", "empty"]
Origin = Literal["json-ld", "meta", "markup", "text", "pdf", "list"]  # a list is a feed or a sitemap


@dataclass(frozen=True)
class Dating:
    moment: datetime  # in the page's own offset, or the edition's zone if it gives none
    written: str
    origin: Origin
    has_time: bool  # if not, `moment` is the start of the day


@dataclass(frozen=True)
class Extracted:
    title: str
    text: str  # paragraphs, separated by a blank line
    dating: Dating | None = None
    authors: tuple[str, ...] = ()
    section: str | None = None
    language: str | None = None
    canonical: str | None = None
    opinion: bool = False  # what the markup says
    partial: bool = False  # a paywall follows the text, and may hide more

    @property
    def published_at(self) -> datetime | None:
        return self.dating.moment if self.dating else None

    def as_record(self) -> dict[str, Any]:
        dating = self.dating
        return {
            "title": self.title,
            "text": self.text,
            "published_at": dating and dating.moment.isoformat(),
            "dating": dating
            and {"written": dating.written, "origin": dating.origin, "has_time": dating.has_time},
            "authors": self.authors,
            "section": self.section,
            "language": self.language,
            "canonical": self.canonical,
            "opinion": self.opinion,
            "partial": self.partial,
        }


class NotAnArticle(Exception):
    def __init__(self, kind: Kind, reason: str) -> None:
        super().__init__(kind, reason)
        self.kind = kind
        self.reason = reason

    def __str__(self) -> str:
        return self.reason

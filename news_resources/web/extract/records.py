"""What extraction gives: an article, or the reason that the page is not one."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

Kind = Literal["paywall", "consent", "blocked", "error", "listing", "video", "empty"]


@dataclass(frozen=True)
class Extracted:
    title: str
    text: str  # paragraphs, separated by a blank line
    published_at: datetime | None = None
    authors: tuple[str, ...] = ()
    section: str | None = None
    language: str | None = None
    canonical: str | None = None
    opinion: bool = False


class NotAnArticle(Exception):
    def __init__(self, kind: Kind, reason: str) -> None:
        super().__init__(kind, reason)
        self.kind = kind
        self.reason = reason

    def __str__(self) -> str:
        return self.reason

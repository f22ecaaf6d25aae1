"""The sites an edition reads: outlets to audit, and trusted sources of evidence."""

from typing import Literal

from pydantic import Field

from news_resources.editions.section import Section


class Outlet(Section):
    id: str = Field(pattern=r"^[a-z0-9][a-z0-9.-]*$")
    name: str
    home: str
    feeds: tuple[str, ...] = ()
    sitemaps: tuple[str, ...] = ()


class TrustedSource(Section):
    name: str
    domain: str
    trust: Literal["high", "low", "unknown"]
    home: str | None = None
    feeds: tuple[str, ...] = ()
    sitemaps: tuple[str, ...] = ()

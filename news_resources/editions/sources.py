"""The sites an edition reads: outlets to audit, and trusted sources of evidence."""

import re
from typing import Literal, Self
from urllib.parse import urljoin, urlsplit

from pydantic import Field, field_validator, model_validator

from news_resources.editions.section import Section
from news_resources.urls import in_domain, is_web_url


class CrawlSettings(Section):
    contact: str | None = Field(default=None, pattern=r"^[ -~]+$")
    connections: int = Field(default=2, ge=1, le=16)
    delay_seconds: float = Field(default=0.25, ge=0)
    timeout_seconds: float = Field(default=20, gt=0)
    max_megabytes: float = Field(default=20, gt=0)
    minutes_per_day: float = Field(default=10, gt=0)
    revisit_hours: float = Field(default=48, ge=0)


class Site(Section):
    """Where a site lists its pages, and how to read them. Addresses may be relative to `home`."""

    name: str
    home: str | None = None
    feeds: tuple[str, ...] = ()
    sitemaps: tuple[str, ...] = ()
    archives: tuple[str, ...] = ()
    articles: tuple[re.Pattern[str], ...] = ()
    skip: tuple[re.Pattern[str], ...] = ()
    body: str | None = None
    junk: tuple[str, ...] = ()
    browser: bool = False
    unverified: bool = False

    @field_validator("body", "junk")
    @classmethod
    def _selectors_parse(cls, given: str | tuple[str, ...]) -> str | tuple[str, ...]:
        import cssselect

        for selector in [given] if isinstance(given, str) else given or ():
            try:
                cssselect.HTMLTranslator().css_to_xpath(selector)
            except cssselect.SelectorError:
                raise ValueError(f"{selector} is not a CSS selector") from None
        return given

    @model_validator(mode="after")
    def _addresses_are_on_the_web(self) -> Self:
        for address in self.addresses:
            if not is_web_url(address):
                raise ValueError(f"{address} is not an http or https address")
        return self

    @property
    def key(self) -> str:
        """What the site's pages and crawls are filed under."""
        raise NotImplementedError

    @property
    def addresses(self) -> list[str]:
        given = (self.home, *self.feeds, *self.sitemaps, *self.archives)
        return [self.resolve(address) for address in given if address is not None]

    def resolve(self, address: str) -> str:
        return urljoin(self.home or "", address)

    def holds(self, url: str) -> bool:
        """Whether the address is on the home page's host and port, or on a subdomain of it."""
        return _within(url, self.home or "")


class Outlet(Site):
    id: str = Field(pattern=r"^[a-z0-9][a-z0-9.-]*$")
    home: str

    @property
    def key(self) -> str:
        return self.id


class TrustedSource(Site):
    domain: str
    trust: Literal["high", "low", "unknown"]

    @property
    def key(self) -> str:
        return f"trusted:{self.name}"

    def holds(self, url: str) -> bool:
        """Also anywhere in its domain, on a usual port or that of one of its lists."""
        places = [address for address in self.addresses if in_domain(urlsplit(address).hostname, self.domain)]
        return super().holds(url) or any(_within(url, place) for place in (f"https://{self.domain}", *places))


def _within(url: str, home: str) -> bool:
    if not (is_web_url(url) and is_web_url(home)):
        return False
    # Not by `site_of`, which takes a copy in an AMP cache for the site's own page.
    there, here = urlsplit(url), urlsplit(home)
    same_port = there.port == here.port or {there.port, here.port} <= {None, 80, 443}
    return same_port and in_domain(there.hostname, (here.hostname or "").removeprefix("www."))

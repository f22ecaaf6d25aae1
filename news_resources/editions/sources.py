"""The sites an edition reads: outlets to audit, and trusted sources of evidence."""

import re
from typing import Literal, Self
from urllib.parse import urljoin, urlsplit

from pydantic import Field, field_validator, model_validator

from news_resources.editions.section import Section
from news_resources.urls import in_domain, is_web_url


class CrawlSettings(Section):
    """The crawler's manners and limits."""

    contact: str | None = Field(default=None, pattern=r"^[ -~]+$")
    """An address for site owners, added to the crawler's user agent. Set it before you crawl."""
    connections: int = Field(default=2, ge=1, le=16)
    """Requests at once to one host and port, across all processes."""
    delay_seconds: float = Field(default=0.25, ge=0)
    """Between requests to one host and port, across all processes. A longer `Crawl-delay` wins."""
    timeout_seconds: float = Field(default=20, gt=0)
    """For one whole answer, or for rendering one page."""
    max_megabytes: float = Field(default=20, gt=0)
    """Of one body, before and after decompression."""
    minutes_per_day: float = Field(default=10, gt=0)
    """One site's time in a run, for each day of the run. The next crawl takes up what is left."""
    revisit_hours: float = Field(default=48, ge=0)
    """How long after its first fetch a page is checked for edits."""


class Site(Section):
    """Where a site lists its pages, and how to read them. Addresses may be relative to `home`."""

    name: str = Field(min_length=1)
    """The name that readers see."""
    home: str | None = None
    """The front page. Other addresses may be relative to it."""
    feeds: tuple[str, ...] = ()
    """RSS or Atom, read at every crawl."""
    sitemaps: tuple[str, ...] = ()
    """News sitemaps, plain ones or indexes, gzipped or not, read at every crawl."""
    archives: tuple[str, ...] = ()
    """Sitemaps read only for days before yesterday, or days that the other lists do not reach."""
    articles: tuple[re.Pattern[str], ...] = ()
    """Regular expressions for an article's path and query, to pick links of front pages and sitemaps."""
    skip: tuple[re.Pattern[str], ...] = ()
    """Regular expressions for paths never to fetch, from any list."""
    body: str | None = None
    """CSS selector of the article's text. Without it, or if nothing matches, the extractor finds it."""
    junk: tuple[str, ...] = ()
    """CSS selectors of what to remove from the text."""
    browser: bool = False
    """Whether scripts build the pages, so that Chromium must render them."""
    unverified: bool = False
    """Marks addresses that nobody has seen answer. A failure then says so."""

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
    """An outlet to crawl and audit."""

    id: str = Field(pattern=r"^[a-z0-9][a-z0-9.-]*$")
    """Names the outlet in commands: lower-case letters, digits, `.` and `-`."""
    home: str
    """The front page. Other addresses may be relative to it."""

    @property
    def key(self) -> str:
        return self.id


class TrustedSource(Site):
    """A source of evidence. With no address to crawl, it only labels its domain."""

    domain: str
    """Pages on this domain and its subdomains are the source's. Web search looks here."""
    trust: Literal["high", "low", "unknown"]
    """Moves a verdict's confidence and the decision to search on, never the verdict."""

    @field_validator("domain")
    @classmethod
    def _is_bare(cls, domain: str) -> str:
        if not re.fullmatch(r"[\w-]+(\.[\w-]+)*", domain):
            raise ValueError("must be a domain alone, such as records.example")
        return domain.lower()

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

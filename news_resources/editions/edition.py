"""The edition, and how its file is found and checked."""

import codecs
import tomllib
from datetime import date, datetime
from pathlib import Path
from typing import Literal, Self
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from pydantic import Field, ValidationError, field_validator, model_validator

from audit_graph.text.language import language_codes
from audit_graph.thresholds import Thresholds
from news_resources.editions.api import ApiSettings
from news_resources.editions.llm import LlmSettings
from news_resources.editions.retention import RetentionSettings
from news_resources.editions.review import ReviewSettings
from news_resources.editions.section import Section
from news_resources.editions.site import SiteSettings
from news_resources.editions.sources import CrawlSettings, Outlet, TrustedSource
from news_resources.editions.stories import StorySettings
from news_resources.errors import ContrasteError, first_line, reason_of
from news_resources.urls import in_domain

BUNDLED = Path(__file__).parent


class CandidateSettings(Section):
    per_day: int = Field(default=30, ge=1)
    """How many stories a day are audited: those with most independent voices."""
    min_outlets: int = Field(default=2, ge=1)
    """A story with fewer outlets is not audited."""


class Edition(Section):
    id: str = Field(pattern=r"^[a-z0-9][a-z0-9_-]*$")
    """A short name. A database holds one edition, and knows it by this."""
    name: str = Field(min_length=1)
    """The name that readers see."""
    language: str
    """The language of its news and its pages: `es` or `en`."""
    time_zone: ZoneInfo
    """Where its days begin and end, such as `America/Santo_Domingo`."""
    first_day: date = date(2005, 1, 1)
    """The earliest day that can be run."""
    date_order: Literal["DMY", "MDY", "YMD"] = "DMY"
    """How to read a date such as 03/04/2026."""
    encodings: tuple[str, ...] = ("utf-8", "utf-16", "cp1252")
    """What an imported text file may be in."""
    allow_private: tuple[str, ...] = ()
    """The `host:port` pairs on private or loopback addresses that may be crawled."""
    places: tuple[str, ...] = ()
    """The places that a story can be filed under."""
    categories: dict[str, str] = Field(default_factory=dict)
    """Each category's name, and a description that stories are matched with."""
    crawl: CrawlSettings = CrawlSettings()
    stories: StorySettings = StorySettings()
    candidates: CandidateSettings = CandidateSettings()
    audit: Thresholds = Thresholds()
    site: SiteSettings = SiteSettings()
    review: ReviewSettings = ReviewSettings()
    llm: LlmSettings = LlmSettings()
    retention: RetentionSettings = RetentionSettings()
    api: ApiSettings = ApiSettings()
    outlets: tuple[Outlet, ...] = ()
    trusted: tuple[TrustedSource, ...] = ()

    @field_validator("language")
    @classmethod
    def _has_word_lists(cls, code: str) -> str:
        if code not in language_codes():
            raise ValueError(f"must be one of {', '.join(language_codes())}")
        return code

    @field_validator("encodings")
    @classmethod
    def _are_known(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        try:
            return tuple(codecs.lookup(name).name for name in names)
        except LookupError as error:
            raise ValueError(error) from None

    @model_validator(mode="after")
    def _sites_differ(self) -> Self:
        """Articles and pages are filed under these, so two sites that shared one would count as one."""
        for fault, keys in {
            "two outlets have the id": [outlet.id for outlet in self.outlets],
            "two outlets have the name": [outlet.name for outlet in self.outlets],
            "two crawled trusted sources have the name": [one.name for one in self.trusted if one.addresses],
        }.items():
            if repeated := [key for key in keys if keys.count(key) > 1]:
                raise ValueError(f"{fault} {repeated[0]}")
        return self

    def today(self) -> date:
        return datetime.now(self.time_zone).date()

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.time_zone).date()

    def trusted_source_of(self, url: str) -> TrustedSource | None:
        """The most specific trusted source whose domain holds this address."""
        host = urlsplit(url).hostname
        holders = [source for source in self.trusted if in_domain(host, source.domain)]
        return max(holders, key=lambda source: len(source.domain), default=None)

    def trust_in(self, url: str) -> Literal["high", "low", "unknown"]:
        source = self.trusted_source_of(url)
        return source.trust if source else "unknown"


def edition_file(name_or_path: str) -> Path:
    bundled = {path.stem: path for path in sorted(BUNDLED.glob("*.toml"))}
    path = bundled.get(name_or_path, Path(name_or_path).expanduser())
    if not path.is_file():
        raise ContrasteError(
            f"The edition {name_or_path} is neither a file nor a bundled one ({', '.join(bundled)})."
        )
    return path.resolve()


def load_edition(name_or_path: str) -> Edition:
    path = edition_file(name_or_path)
    try:
        return Edition.model_validate(
            tomllib.loads(path.read_text("utf-8-sig")), context={"folder": path.parent}
        )
    except ValidationError as error:
        raise ContrasteError(f"The edition {path} is refused: {_faults(error)}.") from error
    except (ValueError, OSError) as error:
        raise ContrasteError(f"The edition {path} is not TOML in UTF-8: {first_line(error)}.") from error


def _faults(error: ValidationError) -> str:
    faults = []
    for fault in error.errors():
        key = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in fault["loc"])[1:]
        reason = reason_of(fault)
        # In TOML, a key added at the end of the file belongs to its last table.
        is_misplaced = len(fault["loc"]) > 1 and fault["loc"][-1] in Edition.model_fields
        plain = {
            "extra_forbidden": f"unknown key {key}{' (move it above the first table)' * is_misplaced}",
            "missing": f"missing key {key}",
            "tuple_type": f"{key}: must be a list, in square brackets",
            "zoneinfo_str": f"{key}: {fault['input']} is no time zone's name, as Europe/Lisbon is",
        }
        faults.append(plain.get(fault["type"], f"{key}: {reason}" if key else reason))
    return "; ".join(faults)

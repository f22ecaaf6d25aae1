"""The addresses that the crawler has asked for, and how that went."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from psycopg.types.json import Jsonb

from news_resources.db.connection import Db
from news_resources.db.pages import REDOABLE, Page
from news_resources.urls import url_id


@dataclass(frozen=True)
class Visit:
    found_id: str
    found_url: str
    digest: str | None
    validators: dict[str, str]
    stamp: str | None
    first_at: datetime
    checked_at: datetime
    failures: int
    day: date | None


def visits_of(db: Db, site: str, found_ids: Sequence[str], since: datetime) -> dict[str, Visit]:
    """The site's visits to these addresses, and to all first seen since then."""
    rows = db.execute(
        """SELECT found_id, found_url, digest, validators, stamp, first_at, checked_at,
            greatest(failures, (SELECT count(*) FROM raw_pages WHERE url_id = visits.url_id
                AND digest = visits.digest AND set_aside IN ('blocked', 'error'))) AS failures,
            (SELECT max(day) FROM raw_pages WHERE url_id = visits.url_id) AS day
        FROM visits WHERE site = %s AND (found_id = ANY(%s) OR first_at > %s)""",
        [site, list(found_ids), since],
    )
    return {row["found_id"]: Visit(**row) for row in rows}


def record_visit(db: Db, site: str, found_url: str, stamp: str | None, failure: str | None = None) -> None:
    db.execute(
        f"""INSERT INTO visits AS old (site, found_id, found_url, stamp, failure, failures)
        VALUES (%s, %s, %s, %s, %s, %s) ON CONFLICT (site, found_id) DO UPDATE
        SET checked_at = now(), stamp = coalesce(excluded.stamp, old.stamp), failure = excluded.failure,
            failures = (old.failures + 1) * excluded.failures {REDOABLE}""",
        [site, url_id(found_url), found_url, stamp, failure, int(failure is not None)],
    )


def record_body(db: Db, page: Page, validators: Mapping[str, str]) -> None:
    db.execute(
        "UPDATE visits SET url_id = %s, digest = %s, validators = %s WHERE site = %s AND found_id = %s",
        [url_id(page.url), page.digest, Jsonb(validators), page.site, url_id(page.found_url or page.url)],
    )


def addresses_leading_to(db: Db, page: Page) -> list[str]:
    """Such as the slug that it had before its headline changed, which now redirects to it."""
    rows = db.execute("SELECT found_url FROM visits WHERE url_id = %s ORDER BY first_at", [url_id(page.url)])
    return [row["found_url"] for row in rows]

"""How each site is doing, so that a dead outlet never looks like a quiet day."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from news_resources.db.connection import Db
from news_resources.editions.edition import Edition
from news_resources.editions.sources import Site

# A "silent" site answers, but lists nothing recent. An "unreadable" one serves pages that give no article.
State = Literal["ok", "silent", "unreadable", "blocked", "failing", "not crawled"]

WINDOW_DAYS = 7


@dataclass(frozen=True)
class OutletHealth:
    name: str
    trusted: bool
    state: State
    last_success: datetime | None
    articles_a_day: float
    last_failure: str | None
    last_failure_at: datetime | None
    set_aside: int


def crawled_sites(edition: Edition) -> list[Site]:
    """A trusted source with no address only labels its domain."""
    return [site for site in (*edition.outlets, *edition.trusted) if site.addresses]


def record_crawl(db: Db, site: str, state: State, failure: str | None) -> None:
    db.execute(
        """INSERT INTO site_health AS old VALUES (%(site)s, %(state)s, CASE WHEN %(answered)s THEN now() END,
            %(failure)s, CASE WHEN %(failure)s::text IS NOT NULL THEN now() END)
        ON CONFLICT (site) DO UPDATE SET state = excluded.state,
            last_success = coalesce(excluded.last_success, old.last_success),
            last_failure = coalesce(excluded.last_failure, old.last_failure),
            last_failure_at = coalesce(excluded.last_failure_at, old.last_failure_at)""",
        {"site": site, "state": state, "failure": failure, "answered": state in ("ok", "silent")},
    )


def outlet_health(db: Db, edition: Edition) -> list[OutletHealth]:
    """The outlets, then the trusted sources that are crawled. Counts are of the last seven days."""
    query = """
        SELECT last_success, last_failure, last_failure_at,
            CASE WHEN state = 'ok' AND (SELECT bool_and(set_aside IS NOT NULL) FROM (
                SELECT set_aside FROM raw_pages WHERE site = %(site)s AND NOT unread
                ORDER BY fetched_at DESC LIMIT 20) AS newest)
            THEN 'unreadable' ELSE coalesce(state, 'not crawled') END AS state,
            (SELECT count(DISTINCT record_id)::float / coalesce(%(today)s - min(day) + 1, 1) FROM raw_pages
                WHERE site = %(site)s AND day > %(today)s - %(days)s AND day <= %(today)s) AS articles_a_day,
            (SELECT count(*) FROM raw_pages WHERE site = %(site)s AND set_aside IS NOT NULL
                AND fetched_at > now() - %(window)s) AS set_aside
        FROM (SELECT) AS one LEFT JOIN site_health ON site = %(site)s
    """
    window = {"today": edition.today(), "days": WINDOW_DAYS, "window": timedelta(days=WINDOW_DAYS)}
    return [
        OutletHealth(name=site.name, trusted=site in edition.trusted, **row)
        for site in crawled_sites(edition)
        for row in db.execute(query, window | {"site": site.key})
    ]

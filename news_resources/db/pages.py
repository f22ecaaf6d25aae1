"""Pages as they were fetched, and what reading them gave."""

import hashlib
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from psycopg.rows import DictRow
from psycopg.types.json import Jsonb

from news_resources.db.connection import Db
from news_resources.urls import url_id

# Ends a statement whose commit need not wait for the disk: the next run redoes what a power cut loses.
REDOABLE = "RETURNING set_config('synchronous_commit', 'off', true)"


@dataclass(frozen=True)
class Page:
    url: str
    body: bytes
    fetched_at: datetime
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)
    trusted: bool = False
    site: str | None = None
    found_url: str | None = None
    day: date | None = None
    listed: Mapping[str, Any] = field(default_factory=dict)

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.body).hexdigest()[:20]


@dataclass(frozen=True)
class StoredPage(Page):
    id: int = 0
    record_id: str | None = None


# A body seen before counts again only if the address has served another since: an edit was undone.
_SAVE = """
    INSERT INTO raw_pages AS old
        (url_id, digest, url, found_url, site, trusted, status, headers, body, listed, fetched_at, day)
    VALUES (%(url_id)s, %(digest)s, %(url)s, %(found_url)s, %(site)s, %(trusted)s, %(status)s, %(headers)s,
        %(body)s, %(listed)s, %(fetched_at)s, %(day)s)
    ON CONFLICT (url_id, digest, trusted) DO UPDATE
    SET fetched_at = excluded.fetched_at, listed = excluded.listed, body = excluded.body,
        unread = true, record_id = NULL
    WHERE old.set_aside IS NOT NULL AND excluded.listed NOT IN (old.listed, '{}') OR EXISTS (
        SELECT FROM raw_pages since WHERE since.url_id = old.url_id AND since.trusted = old.trusted
        AND since.fetched_at > old.fetched_at AND since.fetched_at < excluded.fetched_at)
"""


def save_pages(db: Db, pages: Iterable[Page]) -> int:
    """Keep the pages for reading, and return how many were new."""
    return sum(db.execute(_SAVE, _row(page)).rowcount for page in pages)


def _row(page: Page) -> dict[str, Any]:
    return vars(page) | {
        "url_id": url_id(page.url),
        "digest": page.digest,
        "found_url": page.found_url or page.url,
        "headers": Jsonb({name.lower(): value.replace("\0", "") for name, value in page.headers.items()}),
        "body": zlib.compress(page.body),
        "listed": Jsonb(dict(page.listed)),
    }


def date_from_list(db: Db, site: str, found_url: str, listed: Mapping[str, Any]) -> None:
    """Have an address's pages read again if this is the first list to say when it was published."""
    if "published_at" in listed:
        db.execute(
            """UPDATE raw_pages page SET listed = page.listed || %s, unread = true FROM visits
            WHERE (visits.site, visits.found_id) = (%s, %s) AND page.url_id = visits.url_id
                AND page.site = visits.site AND page.body IS NOT NULL AND NOT page.listed ? 'published_at'""",
            [Jsonb({key: listed[key] for key in ("published_at", "written_date")}), site, url_id(found_url)],
        )


def unread_pages(db: Db, trusted: bool, since: date) -> list[int]:
    """Their ids, oldest first, but for those that their lists date before `since`."""
    rows = db.execute(
        "SELECT id FROM raw_pages WHERE unread AND trusted = %s AND coalesce(day, 'infinity') >= %s"
        " ORDER BY fetched_at, id",
        [trusted, since],
    )
    return [row["id"] for row in rows]


def page_if_unread(db: Db, id: int) -> StoredPage | None:
    row = db.execute(
        "SELECT id, record_id, url, body, fetched_at, status, headers, trusted, site, found_url, day, listed"
        " FROM raw_pages WHERE id = %s AND unread",
        [id],
        binary=True,
    ).fetchone()
    return StoredPage(body=zlib.decompress(row.pop("body")), **row) if row else None


def mark_unread(db: Db, site: str | None) -> None:
    """All but the pages whose bodies retention has removed."""
    db.execute(
        "UPDATE raw_pages SET unread = true"
        " WHERE body IS NOT NULL AND (%(site)s::text IS NULL OR site = %(site)s)",
        {"site": site},
    )


def mark_read(db: Db, page: StoredPage, record_id: str, version: str, day: date) -> None:
    db.execute(
        "UPDATE raw_pages SET unread = false, set_aside = NULL, record_id = %s, version = %s, day = %s"
        f" WHERE id = %s {REDOABLE}",
        [record_id, version, day, page.id],
    )
    _drop_earlier_refusals(db, page, None)


def set_aside(db: Db, page: StoredPage, kind: str) -> None:
    db.execute("UPDATE raw_pages SET unread = false, set_aside = %s WHERE id = %s", [kind, page.id])
    _drop_earlier_refusals(db, page, kind)


def _drop_earlier_refusals(db: Db, page: StoredPage, kind: str | None) -> None:
    """A page is set aside once, however often it is fetched, and no longer when it has been read."""
    db.execute(
        "DELETE FROM raw_pages WHERE url_id = %s AND trusted = %s AND fetched_at < %s AND record_id IS NULL"
        " AND set_aside = coalesce(%s, set_aside)",
        [url_id(page.url), page.trusted, page.fetched_at, kind],
    )


def drop_page(db: Db, page: StoredPage) -> None:
    db.execute("DELETE FROM raw_pages WHERE id = %s", [page.id])
    _drop_earlier_refusals(db, page, None)


def earlier_reading(db: Db, page: StoredPage) -> DictRow | None:
    """The `url` of the record that the page's address gave last time, and the `version` read then."""
    return db.execute(
        f"""SELECT record.url, page.version FROM raw_pages page
        JOIN {"trusted_documents" if page.trusted else "articles"} record ON record.id = page.record_id
        WHERE url_id = %s AND trusted = %s AND (fetched_at, page.id) <= (%s, %s)
        ORDER BY fetched_at DESC, page.id DESC""",
        [url_id(page.url), page.trusted, page.fetched_at, page.id],
    ).fetchone()


def is_first_page(db: Db, page: StoredPage) -> bool:
    """Whether the page has been read before, and was the first to give its record."""
    query = "SELECT min(id) FROM raw_pages WHERE record_id = %s AND trusted = %s"
    return bool(page.record_id) and db.execute(query, [page.record_id, page.trusted]).fetchall() == [
        {"min": page.id}
    ]


def find_record(db: Db, trusted: bool, address: str) -> DictRow | None:
    """The `id`, `url`, `text` and `day` of the article or document that has this address among its own."""
    table, aliases = ("trusted_documents", "document_aliases") if trusted else ("articles", "article_aliases")
    return db.execute(
        f"SELECT id, url, text, day FROM {table}"
        f" WHERE id = coalesce((SELECT id FROM {aliases} WHERE alias = %(id)s), %(id)s)",
        {"id": url_id(address)},
    ).fetchone()


def count_pages(db: Db, days: Sequence[date], site: str | None = None) -> Counter[date]:
    rows = db.execute(
        "SELECT day, count(DISTINCT url_id) FROM raw_pages WHERE day = ANY(%(days)s)"
        " AND (%(site)s::text IS NULL OR site = %(site)s) GROUP BY day",
        {"days": list(days), "site": site},
    )
    return Counter({row["day"]: row["count"] for row in rows})


def pages_set_aside(db: Db, site: str | None) -> list[DictRow]:
    return db.execute(
        "SELECT url, set_aside FROM raw_pages WHERE set_aside IS NOT NULL"
        " AND (%(site)s::text IS NULL OR site = %(site)s) ORDER BY fetched_at DESC, id",
        {"site": site},
    ).fetchall()

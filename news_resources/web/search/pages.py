"""Reads the pages and PDFs that a search found."""

import asyncio
from datetime import UTC, datetime, timedelta

from audit_graph.ports import SearchFailed
from news_resources.db.connection import Db
from news_resources.db.web_evidence import WebPage, keep_page, kept_page
from news_resources.editions.edition import Edition
from news_resources.web.extract import NotAnArticle, extract
from news_resources.web.fetch import Fetcher
from news_resources.web.replies import FetchError, Forbidden

GONE = (404, 410)
# A page that still fails after this long is taken to be gone, so that it cannot hold a story back for ever.
PATIENCE = timedelta(days=2)


def read_pages(db: Db, edition: Edition, addresses: list[str]) -> list[WebPage]:
    """Those that could be read. If sites failed and no document was read, the search has failed."""
    if unread := [address for address in addresses if _is_due(kept_page(db, address), edition)]:
        asyncio.run(_fetch_all(db, edition, unread))
    pages = [page for address in addresses if (page := kept_page(db, address))]
    read = [page for page in pages if page.text]
    if not read and (failed := [page for page in pages if _is_due(page, edition)]):
        raise SearchFailed(f"the search found {failed[0].url}, which could not be fetched")
    return read


def _is_due(page: WebPage | None, edition: Edition) -> bool:
    return not page or (page.text is None and edition.today() - page.day <= PATIENCE)


async def _fetch_all(db: Db, edition: Edition, addresses: list[str]) -> None:
    async with Fetcher(edition, db) as web:
        pages = await asyncio.gather(*(_fetch(web, edition, address) for address in addresses))
    for address, page in zip(addresses, pages, strict=True):
        keep_page(db, address, page)


async def _fetch(web: Fetcher, edition: Edition, address: str) -> WebPage:
    # An undated page is known to exist only from today, so no earlier day may use it.
    today = edition.today()
    try:
        reply = await web.get(address)
        if reply.status in GONE:
            return WebPage(address, today, "")
        reply.raise_for_status()
        kind = reply.headers.get("content-type")
        found = extract(reply.body, reply.url, edition, content_type=kind, fetched_at=datetime.now(UTC))
    except (Forbidden, NotAnArticle):
        return WebPage(address, today, "")
    except FetchError:
        return WebPage(address, today, None)
    day = edition.day_of(found.published_at) if found.published_at else today
    return WebPage(reply.url, day, found.text.replace("\0", ""))

"""Web searches and the pages that they led to, so that neither is asked for twice."""

from dataclasses import astuple, dataclass
from datetime import date

from psycopg.rows import class_row

from news_resources.db.connection import Db
from news_resources.digests import text_digest


@dataclass(frozen=True)
class WebPage:
    url: str
    day: date
    text: str | None  # empty if it holds no document; None if its site failed


def kept_results(db: Db, request: str) -> list[str] | None:
    row = db.execute("SELECT urls FROM web_searches WHERE request = %s", [request]).fetchone()
    return row["urls"] if row else None


def keep_results(db: Db, request: str, urls: list[str]) -> None:
    db.execute("INSERT INTO web_searches VALUES (%s, %s) ON CONFLICT DO NOTHING", [request, urls])


def kept_page(db: Db, address: str) -> WebPage | None:
    with db.cursor(row_factory=class_row(WebPage)) as cursor:
        query = "SELECT url, day, text FROM web_pages WHERE address = %s"
        return cursor.execute(query, [text_digest(address)]).fetchone()


def keep_page(db: Db, address: str, page: WebPage) -> None:
    """A failure gives way to a reading, and keeps its first day. A page that was read stays as it was."""
    db.execute(
        """
        INSERT INTO web_pages VALUES (%s, %s, %s, %s) ON CONFLICT (address) DO UPDATE
        SET (url, day, text) = (excluded.url, excluded.day, excluded.text)
        WHERE web_pages.text IS NULL AND excluded.text IS NOT NULL
        """,
        [text_digest(address), *astuple(page)],
    )

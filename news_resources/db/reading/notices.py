"""What editors changed, as readers are told it."""

from pydantic import Field

from audit_graph.published import Notice
from news_resources.db.reading.filters import Paging
from news_resources.db.reading.paging import Page, page_of
from news_resources.db.reading.pool import Pool


class ListedNotice(Notice):
    article_id: str
    title: str | None = Field(description="The article's headline now. Null while it is withdrawn.")


def find_withdrawal(pool: Pool, id: str) -> Notice | None:
    """Why there is no article at this id, which may be that of any article of the story."""
    rows = pool.rows(
        """
        SELECT notice FROM withdrawals
        WHERE notice IS NOT NULL AND article_id = ANY(
            %(id)s::text || ARRAY(SELECT story_id FROM published_addresses WHERE id = %(id)s)
        )
        ORDER BY article_id <> %(id)s LIMIT 1
        """,
        {"id": id},
    )
    return Notice(**rows[0]["notice"]) if rows else None


def list_notices(pool: Pool, paging: Paging) -> Page[ListedNotice]:
    """The newest first. An act on a story that has since split is listed with each part."""
    query = """
        SELECT act, story_id, notice,
               (SELECT summary ->> 'title' FROM published_articles WHERE id = story_id) AS title
        FROM notices
    """
    rows, cursor = page_of(pool, query, {}, ("act", "story_id"), paging)
    items = [ListedNotice(**row["notice"], article_id=row["story_id"], title=row["title"]) for row in rows]
    return Page(items=items, next=cursor)

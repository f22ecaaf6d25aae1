"""Published articles and their claims."""

from datetime import date, datetime

from pydantic import Field

from audit_graph.published import PublishedClaim, Record, Verdict
from news_resources.db.reading.filters import IN_PERIOD, ArticleFilter, ClaimFilter, conditions
from news_resources.db.reading.paging import Page, json_page_of, page_of
from news_resources.db.reading.pool import Pool


class ArticleSummary(Record):
    id: str
    revision: int
    day: date
    title: str
    lead: str | None = Field(description="The article's first sentence.")
    language: str
    category: str | None
    place: str | None
    confidence: float
    engine: str
    voices: int
    outlets: tuple[str, ...]
    conflicts: int = Field(description="How many points the outlets disagree on.")
    verdicts: tuple[Verdict, ...] = Field(description="The verdicts that occur among its claims.")
    updated_at: datetime


class ListedClaim(PublishedClaim):
    article_id: str
    day: date


RANK = ("day", "voices", "outlets", "reports", "id")
BY_RANK = ", ".join(f"{column} DESC" for column in RANK)
AUDITED = {
    "category": "summary ->> 'category' = %(category)s",
    "place": "summary ->> 'place' = %(place)s",
    "verdict": "summary -> 'verdicts' ? %(verdict)s",
}
TESTS = IN_PERIOD | AUDITED | {"outlet": "summary -> 'outlets' ? %(outlet)s"}
_MAY_HAVE_CLAIM = {
    "ruling": "summary -> 'rulings' ? %(ruling)s"
    " AND (%(verdict)s::text IS NULL OR summary -> 'rulings' -> %(ruling)s::text ? %(verdict)s)"
}
_CLAIM_TESTS = {
    "verdict": "claim ->> 'verdict' = %(verdict)s",
    "ruling": "claim ->> 'ruling' = %(ruling)s",
    "outlet": """EXISTS (
        SELECT FROM jsonb_array_elements(claim -> 'citations') AS cited
        WHERE sources @> jsonb_build_array(cited - 'quote' || jsonb_build_object('outlet', %(outlet)s::text))
    )""",
}


def list_articles(pool: Pool, wanted: ArticleFilter) -> bytes:
    """A `Page[ArticleSummary]` as JSON."""
    query = f"SELECT {', '.join(RANK)}, listed FROM published_articles WHERE {conditions(wanted, TESTS)}"
    return json_page_of(pool, query, dict(wanted), RANK, wanted)


def list_claims(pool: Pool, wanted: ClaimFilter) -> Page[ListedClaim]:
    query = f"""
        SELECT {", ".join(RANK)}, -position AS precedence, claim
        FROM published_articles,
             json_to_record(article) AS parts (claims jsonb, sources jsonb),
             jsonb_array_elements(claims) WITH ORDINALITY AS c (claim, position)
        WHERE {conditions(wanted, TESTS | _MAY_HAVE_CLAIM)}
        -- Hidden from the planner, which would expect so few to pass that it unpacked every article.
        AND CASE WHEN {conditions(wanted, _CLAIM_TESTS)} THEN true END
    """
    rows, cursor = page_of(pool, query, dict(wanted), (*RANK, "precedence"), wanted)
    return Page(
        items=[ListedClaim(**r["claim"], article_id=r["id"], day=r["day"]) for r in rows], next=cursor
    )


def find_article(pool: Pool, id: str) -> tuple[str, str] | None:
    """The id and JSON of the article at this id, or else of the story that now holds that id."""
    rows = pool.rows(
        """
        SELECT id, article::text FROM published_articles WHERE id = %(id)s
        UNION ALL
        SELECT id, article::text FROM published_articles
        WHERE id = (SELECT story_id FROM story_members WHERE article_id = %(id)s)
        UNION ALL
        SELECT id, article::text FROM published_articles
        WHERE id = (SELECT min(story_id) FROM published_addresses WHERE id = %(id)s)
        LIMIT 1
        """,
        {"id": id},
    )
    return (rows[0]["id"], rows[0]["article"]) if rows else None

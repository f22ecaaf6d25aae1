"""Search by words and by meaning together, over outlets' articles, their stories and published articles."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from psycopg.rows import DictRow
from pydantic import Field

from audit_graph.published import Record
from news_resources.db.reading import published
from news_resources.db.reading.filters import Kind, SearchFilter, conditions
from news_resources.db.reading.outlet_articles import COVERED, is_audited_as, is_searchable, outlet_articles
from news_resources.db.reading.paging import Page, page_of
from news_resources.db.reading.pool import Pool, Values
from news_resources.db.reading.search_candidates import candidates
from news_resources.db.reading.search_vectors import meaning_values, nearest
from news_resources.db.reading.search_words import Query

LEAST_COSINE = 0.4


class Hit(Record):
    kind: Kind
    id: str
    story_id: str
    score: float = Field(
        description="From 0 to 1. Under about 0.25 it is only near in meaning, and may be about someone else."
    )
    day: date
    title: str | None
    quote: str | None = Field(description="How the text begins.")
    outlet: str | None = Field(description="Of the article; for a story, of its best match.")
    url: str | None


class Found(Page[Hit]):
    respelt: dict[str, str] = Field(
        default={}, description="Words of the query that no article holds, and those searched for instead."
    )


@dataclass(frozen=True)
class Meaning:
    """A query's vector, and its cosine to that of random letters."""

    model: str
    vector: Sequence[float]
    noise: float

    def floor(self, query: Query) -> float:
        """The cosine from which a text matches with no word in common. The model puts nonsense near some
        texts too, but nearer still to random letters. Words that no article holds are more suspect."""
        margin = 0.05 if query.has_known_word else 0.2
        return max(LEAST_COSINE, self.noise + margin)


def search(pool: Pool, wanted: SearchFilter, query: Query, meaning: Meaning | None) -> Found:
    values = dict(wanted) | _word_values(query) | {"model": None, "vector": None, "floor": 1}
    if meaning:
        values |= {**meaning_values(meaning.model, meaning.vector), "floor": meaning.floor(query)}

    def matches(kind: Kind, shelf: str) -> str:
        values[f"near_{kind}"] = nearest(pool, shelf, values, len(meaning.vector)) if meaning else []
        return _matches(kind, shelf, query)

    parts = []
    if wanted.kind in (None, "published"):
        parts.append(matches("published", published_shelf(wanted)))
    if wanted.kind != "published":
        parts.append(matches("article", article_shelf(wanted)))
    found = " UNION ALL ".join(f"({part})" for part in parts)
    if wanted.kind == "story":
        found = f"""
            SELECT DISTINCT ON (story_id) 'story' AS kind, story_id AS id, story_id, best, day, score
            FROM {found} AS matches ORDER BY story_id, score DESC, day DESC, best
        """
    rows, cursor = page_of(pool, found, values, ("score", "day", "kind", "id"), wanted)
    return Found(items=_hits(pool, rows), next=cursor, respelt=query.respelt)


def published_shelf(wanted: SearchFilter) -> str:
    """The texts that the filters leave. A published article has its first source's id, and so its vector."""
    return (
        f"SELECT id, day, headline, words FROM published_articles WHERE {conditions(wanted, published.TESTS)}"
    )


def article_shelf(wanted: SearchFilter) -> str:
    where = f"{conditions(wanted, COVERED)} AND {is_audited_as(wanted, 'article_id')}"
    return f"SELECT article_id AS id, day, headline, words FROM article_words WHERE {where}"


def _word_values(query: Query) -> dict[str, Any]:
    return {
        "every": query.every_term,
        "enough": query.enough_terms,
        "any": " | ".join(term.form for term in query.terms),
        "phrase": query.phrase,
        **{f"term_{number}": term.form for number, term in enumerate(query.terms)},
    }


def _matches(kind: Kind, shelf: str, query: Query) -> str:
    """Every match with its score. `best` names the text to show for it."""
    score = f"""
        0.35 * {_weight_in("words", query)} + 0.12 * {_weight_in("headline", query)}
        + 0.18 * (words @@ %(phrase)s::tsquery)::int + 0.05 * least(1, 10 * ts_rank(words, %(any)s::tsquery))
        + 0.3 * least(1, greatest(0, cosine))
    """
    by_words = candidates(shelf, query, is_long=kind == "article")
    # Joining to nothing unpacks the words once, where each test of them would do it again.
    return f"""
        SELECT '{kind}' AS kind, id, {"id" if kind == "published" else "coalesce(story_id, id)"} AS story_id,
               id AS best, day, round(({score})::numeric, 4) AS score
        FROM (
            SELECT id, day, headline, words || '' AS words, -(vector <#> %(vector)s::halfvec) AS cosine
            FROM ({shelf}) AS shelf LEFT JOIN article_vectors ON article_id = id AND model = %(model)s
            WHERE id = ANY(%(near_{kind})s::text[] || ARRAY({by_words})) OFFSET 0
        ) AS read LEFT JOIN story_members ON article_id = id
        WHERE (words @@ %(enough)s::tsquery OR cosine >= %(floor)s)
              AND {"true" if kind == "published" else is_searchable("id")}
    """


def _weight_in(column: str, query: Query) -> str:
    """The share of the query's weight that a column holds."""
    parts = (
        f"{term.weight} * ({column} @@ %(term_{n})s::tsquery)::int" for n, term in enumerate(query.terms)
    )
    return f"({' + '.join(parts)}) / {sum(term.weight for term in query.terms)}"


def _hits(pool: Pool, matches: list[DictRow]) -> list[Hit]:
    ours = _published_openings(pool, [match["best"] for match in matches if match["kind"] == "published"])
    articles = outlet_articles(pool, [match["best"] for match in matches if match["kind"] != "published"])
    theirs = {id: dict(article) for id, article in articles.items()}
    return [
        Hit(**{**opening, **match})
        for match in matches
        if (opening := (ours if match["kind"] == "published" else theirs).get(match["best"]))
    ]


def _published_openings(pool: Pool, ids: list[str]) -> dict[str, Values]:
    rows = pool.rows(
        """
        SELECT id, summary ->> 'title' AS title, summary ->> 'lead' AS quote, NULL AS outlet, NULL AS url
        FROM published_articles WHERE id = ANY(%(ids)s)
        """,
        {"ids": ids},
    )
    return {row["id"]: row for row in rows}

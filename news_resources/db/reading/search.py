"""Full-text search over outlets' articles, their stories and published articles."""

from datetime import date

from psycopg.rows import DictRow
from pydantic import Field

from audit_graph.published import Record
from news_resources.db.connection import Db
from news_resources.db.reading import published, stories
from news_resources.db.reading.filters import Kind, SearchFilter, conditions
from news_resources.db.reading.paging import Page, page_of
from news_resources.db.reading.pool import Pool
from news_resources.db.reading.stories import STORY_ID, WITH_STORY

# A shorter stem begins too many unrelated words, and names.
SHORTEST_PREFIX = 5
QUOTE_LENGTH = 240


class Hit(Record):
    kind: Kind
    id: str
    story_id: str
    score: float = Field(description="From 0 to 1. The exact phrase, and words in the title, weigh most.")
    day: date
    title: str | None
    quote: str | None = Field(description="How the text begins.")
    outlet: str | None = Field(description="Of the article; for a story, of its best match.")
    url: str | None


def index_day(db: Db, day: date) -> int:
    """Make the day's new and edited articles searchable, and say how many there were."""
    return db.execute(
        """
        INSERT INTO article_words
        SELECT id, articles.version, setweight(plain_words(title), 'A') || plain_words(text)
        FROM articles LEFT JOIN article_words ON article_id = id
        WHERE day = %s AND article_words.version IS DISTINCT FROM articles.version
        ORDER BY id
        ON CONFLICT (article_id) DO UPDATE SET version = excluded.version, words = excluded.words
        """,
        [day],
    ).rowcount


def search(pool: Pool, wanted: SearchFilter, stemmer: str) -> Page[Hit]:
    queries = _text_queries(pool, wanted.q, stemmer)
    if not queries:
        return Page(items=[], next=None)
    key = ("score", "day", "kind", "id")
    rows, cursor = page_of(pool, _matches(wanted), dict(wanted) | queries, key, wanted)
    shown = _openings(pool, rows)
    return Page(items=[Hit(**row, **shown[row["best"]]) for row in rows if row["best"] in shown], next=cursor)


def _text_queries(pool: Pool, text: str, stemmer: str) -> dict[str, str]:
    """The tsqueries that select and rank. None, if the text has only stop words."""
    words = pool.rows(
        """
        SELECT lexeme AS word, (ts_lexize(%(stemmer)s::regdictionary, lexeme))[1] AS stem
        FROM unnest(plain_words(%(text)s)), unnest(positions) AS position ORDER BY position
        """,
        {"text": text, "stemmer": stemmer},
    )
    stems = {row["word"]: _beginning(row["word"], row["stem"]) for row in words if row["stem"]}
    if not stems:
        return {}
    forms = [
        f"'{stem}':*" if len(stem) >= SHORTEST_PREFIX and stem.isalpha() else f"'{word}'"
        for word, stem in stems.items()
    ]
    return {
        "every_form": " & ".join(forms),
        "any_form": " | ".join(forms),
        "any_word": " | ".join(f"'{word}'" for word in stems),
        "phrase": " <-> ".join(f"'{row['word']}'" for row in words),
    }


def _beginning(word: str, stem: str) -> str:
    """As much of the stem as begins the word, since a stemmer may respell the end (economy, economi)."""
    while not word.startswith(stem):
        stem = stem[:-1]
    return stem


def _matches(wanted: SearchFilter) -> str:
    """Every match with its score. `best` names the text to show for it."""
    score = """round(((
        ts_rank(words, %(any_form)s::tsquery) + ts_rank(words, %(any_word)s::tsquery)
        + (words @@ %(phrase)s::tsquery)::int
    ) / 3)::numeric, 4)"""
    ours = f"""
        SELECT 'published' AS kind, id, id AS story_id, 'published ' || id AS best, day, {score} AS score
        FROM published_articles
        WHERE words @@ %(every_form)s::tsquery AND {conditions(wanted, published.COVERED)}
    """
    theirs = f"""
        SELECT 'article' AS kind, id, {STORY_ID} AS story_id, 'article ' || id AS best, day, {score} AS score
        FROM {WITH_STORY} JOIN article_words indexed ON indexed.article_id = id
        WHERE words @@ %(every_form)s::tsquery AND {conditions(wanted, stories.COVERED)}
    """
    grouped = f"""
        SELECT DISTINCT ON (story_id) 'story' AS kind, story_id AS id, story_id, best, day, score
        FROM ({theirs}) AS matches ORDER BY story_id, score DESC, day DESC, best
    """
    both = f"{ours} UNION ALL {theirs}"
    return {"published": ours, "article": theirs, "story": grouped, None: both}[wanted.kind]


def _openings(pool: Pool, matches: list[DictRow]) -> dict[str, DictRow]:
    """A quote is always the opening, never the words around a match: those would add up to the full text."""
    rows = pool.rows(
        rf"""
        SELECT 'published ' || id AS best, summary ->> 'title' AS title, summary ->> 'lead' AS quote,
               NULL AS outlet, NULL AS url
        FROM published_articles WHERE id = ANY(%(ids)s)
        UNION ALL
        SELECT 'article ' || id, title,
               regexp_replace(left(text, least({QUOTE_LENGTH}, length(text) / 2)), '\s+\S*$', ''), outlet, url
        FROM articles WHERE id = ANY(%(ids)s)
        """,
        {"ids": [match["best"].partition(" ")[2] for match in matches]},
    )
    return {row.pop("best"): row for row in rows}

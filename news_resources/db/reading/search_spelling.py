"""What a word that no article holds may have been meant to be."""

from rapidfuzz import process
from rapidfuzz.distance import OSA

from news_resources.db.reading.outlet_articles import is_searchable
from news_resources.db.reading.pool import Pool

# Short words are one slip from too many others, and from nonsense, unless another word bears them out.
SHORTEST, SHORTEST_ALONE, SHORTEST_FOR_TWO_SLIPS = 5, 7, 9
TRIED, COUNTED = 10, 100


def likeliest_word(pool: Pool, word: str, company: str | None) -> str | None:
    """Of the nearest words, that which most articles hold along with the text query `company`."""
    if not word.isalpha() or len(word) < (SHORTEST if company else SHORTEST_ALONE):
        return None
    term = "quote_literal(word)::tsquery"
    rows = pool.rows(
        f"""
        SELECT word FROM unnest(%(near)s::text[]) WITH ORDINALITY AS near (word, place),
             LATERAL ({_holders(f"{term} && %(company)s::tsquery")}) AS together (shared),
             LATERAL ({_holders(term)}) AS anywhere (held)
        WHERE shared > 0 OR held > 0 AND {len(word) >= SHORTEST_ALONE}
        ORDER BY shared DESC, place LIMIT 1
        """,
        {"near": _nearest_words(pool, word), "company": company},
    )
    return str(rows[0]["word"]) if rows else None


def _holders(terms: str) -> str:
    """Counts only what the public may find, or a slip would bring back a word that editors took down."""
    holders = f"SELECT article_id AS id FROM article_words WHERE words @@ ({terms}) OFFSET 0"
    shown = f"SELECT FROM ({holders}) AS holders WHERE {is_searchable('id')} LIMIT {COUNTED}"
    return f"SELECT count(*) FROM ({shown}) AS counted"


def _nearest_words(pool: Pool, word: str) -> list[str]:
    """The commonest first. A slip leaves one end of a word as it was."""
    slips, end = 1 + (len(word) >= SHORTEST_FOR_TWO_SLIPS), (len(word) - 1) // 2
    [row] = pool.rows(
        """
        SELECT coalesce(array_agg(word ORDER BY articles DESC, word), '{}') AS words FROM word_counts
        WHERE articles > 0 AND (word BETWEEN %(start)s AND %(start)s || %(last)s
            OR reverse(word) BETWEEN %(end)s AND %(end)s || %(last)s)
        """,
        {"start": word[:end], "end": word[::-1][:end], "last": "\U0010ffff"},
    )
    near = process.extract(word, row["words"], scorer=OSA.distance, score_cutoff=slips, limit=TRIED)
    return [other for other, distance, _ in near if distance == near[0][1]]

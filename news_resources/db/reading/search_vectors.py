"""The articles nearest in meaning to a query."""

from collections.abc import Sequence
from operator import itemgetter

from news_resources.db.reading.pool import Pool, Values

NEAREST = 100  # the longest page
# The index passes over all that a filter leaves out, so comparing one by one is quicker for up to this many
# times the square root of all articles.
FEW = 20


def meaning_values(model: str, vector: Sequence[float]) -> Values:
    return {"model": model, "vector": f"[{','.join(f'{part:.5f}' for part in vector)}]"}


def has_vectors(pool: Pool, model: str) -> bool:
    return bool(pool.rows("SELECT FROM article_vectors WHERE model = %(model)s LIMIT 1", {"model": model}))


def nearest(pool: Pool, shelf: str, values: Values, dimensions: int) -> list[str]:
    """The ids, nearest first, from those that the query `shelf` gives. `values` holds `meaning_values`."""
    distance = f"vector::halfvec({dimensions}) <#> %(vector)s::halfvec"
    usable = f"model = %(model)s AND vector_dims(vector) = {dimensions}"
    # OFFSET 0 fixes each plan: the planner knows neither which of them is wanted nor what the index costs.
    by_index = f"""
        SELECT article_id AS id, {distance} AS distance FROM article_vectors
        WHERE {usable} AND EXISTS (SELECT FROM ({shelf}) AS shelf WHERE id = article_id OFFSET 0)
        ORDER BY distance LIMIT {NEAREST}
    """
    one_by_one = f"""
        SELECT * FROM (
            SELECT id, {distance} AS distance FROM ({shelf}) AS shelf
            JOIN article_vectors ON article_id = id WHERE {usable} OFFSET 0
        ) AS compared ORDER BY distance, id LIMIT {NEAREST}
    """
    few = f"SELECT {FEW} * sqrt(articles) FROM word_counts WHERE word = ''"
    has_many = pool.rows(f"SELECT FROM ({shelf}) AS shelf OFFSET ({few}) LIMIT 1", values)
    rows = pool.rows(by_index, values) if has_many else []
    if len(rows) < NEAREST:  # the index gives up when a filter leaves nothing near the query
        rows = pool.rows(one_by_one, values)
    return [row["id"] for row in sorted(rows, key=itemgetter("distance", "id"))]

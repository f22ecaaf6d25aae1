"""Which of a query's matches are scored. That reads a text's words, so it is only the newest of each sort."""

from news_resources.db.reading.search_words import Query

NEWEST = 200
READ_FOR_PHRASE = 10_000
# The index visits every match before it knows the newest. For words in more articles than this many times the
# square root of all, it is quicker to read the latest texts first, and they mostly have enough.
COMMON = 20
MOST_LATEST = 20_000


def candidates(shelf: str, query: Query, is_long: bool) -> str:
    """The SQL for their ids, of the texts that the query `shelf` gives."""

    def newest(column: str, terms: str, most: int) -> str:
        # Hidden from the planner, which would read every text rather than use the index for a common word.
        test = f"{column} @@ (SELECT %({terms})s::tsquery)"
        order = "day + 0 DESC, id DESC"
        return f"SELECT id, words FROM ({shelf}) AS shelf WHERE {test} ORDER BY {order} LIMIT {most}"

    sorts = {
        ("words", "every"): f"TABLE complete LIMIT {NEWEST}",
        ("words", "phrase"): f"SELECT * FROM complete WHERE words @@ %(phrase)s::tsquery LIMIT {NEWEST}",
        ("headline", "enough"): newest("headline", "enough", NEWEST),
    }
    if query.enough_terms != query.every_term:
        sorts["words", "enough"] = newest("words", "enough", NEWEST)
    tables = f"complete AS MATERIALIZED ({newest('words', 'every', READ_FOR_PHRASE)})"
    if is_long and query.most_matches > COMMON * query.articles**0.5:
        latest = min(query.most_matches, MOST_LATEST)
        tables += f", latest AS MATERIALIZED ({shelf} ORDER BY day DESC, id DESC LIMIT {latest})"
        sorts = {test: _latest_or(by_index, *test, latest) for test, by_index in sorts.items()}
    return f"WITH {tables} " + " UNION ALL ".join(
        f"SELECT id FROM ({sort}) AS sort" for sort in sorts.values()
    )


def _latest_or(by_index: str, column: str, terms: str, latest: int) -> str:
    """The first tenth of the latest texts tells whether they may have enough. If they have not, the index."""
    test = f"{column} @@ %({terms})s::tsquery"
    promising = f"SELECT FROM (TABLE latest LIMIT {latest // 10}) AS first WHERE {test} OFFSET {NEWEST // 10}"
    return f"""
        WITH found AS (SELECT id FROM latest WHERE EXISTS ({promising}) AND {test} LIMIT {NEWEST})
        TABLE found UNION ALL
        SELECT id FROM ({by_index}) AS indexed WHERE (SELECT count(*) FROM found) < {NEWEST}
    """

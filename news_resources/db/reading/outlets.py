"""What is known of each outlet, by the name that readers see."""

from psycopg.rows import DictRow

from news_resources.db.reading.filters import IN_PERIOD, ScoreFilter, conditions
from news_resources.db.reading.pool import Pool

COUNTS = ("articles", "reprinted", "sentences", "loaded", "claims", "corroborated", "omitted")


def outlet_names(pool: Pool) -> list[str]:
    return [row["name"] for row in pool.rows("SELECT name FROM outlet_spellings")]


def summed_counts(pool: Pool, wanted: ScoreFilter) -> dict[str, DictRow]:
    sums = ", ".join(f"sum({count}) AS {count}" for count in COUNTS)
    where = conditions(wanted, IN_PERIOD | {"category": "category = %(category)s"})
    rows = pool.rows(
        f"SELECT outlet, count(*) AS stories, {sums} FROM outlet_scores WHERE {where} GROUP BY outlet",
        dict(wanted),
    )
    return {row.pop("outlet"): row for row in rows}

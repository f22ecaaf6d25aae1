"""What is known of each outlet, by the name that readers see."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from psycopg.rows import DictRow

from audit_graph.results import OutletCounts
from news_resources.db.reading.filters import IN_PERIOD, OutletFilter, ScoreFilter, conditions
from news_resources.db.reading.paging import Page, page_of
from news_resources.db.reading.pool import Pool

_TESTS = IN_PERIOD | {"category": "category = %(category)s"}


class StoryCounts(OutletCounts):
    """What one published story adds to an outlet's scores."""

    article_id: str
    day: date
    confirmed_false: int


class Sums(NamedTuple):
    """Over an outlet's stories that have a sample, of each one's count x and sample n."""

    stories: int = 0
    x: int = 0
    n: int = 0
    xx: int = 0
    xn: int = 0
    nn: int = 0


Summed = dict[str, dict[str, Sums]]  # by outlet and score. The sample of `stories` is the outlet's stories


def outlet_names(pool: Pool) -> list[str]:
    return [row["name"] for row in pool.rows("SELECT name FROM outlet_spellings")]


def summed_counts(pool: Pool, wanted: ScoreFilter) -> Summed:
    sums = f"""
        SELECT outlet, score, count(*) FILTER (WHERE n > 0) AS stories, sum(x) AS x, sum(n) AS n,
               sum(x * x) AS xx, sum(x * n) AS xn, sum(n * n) AS nn
        FROM outlet_scores counts, shares_in(counts) WHERE {conditions(wanted, _TESTS)} GROUP BY outlet, score
    """
    summed: Summed = defaultdict(dict)
    for row in pool.rows(sums if _is_narrowed(wanted) else "TABLE share_totals", dict(wanted)):
        outlet, score = row.pop("outlet"), row.pop("score")
        summed[outlet][score] = Sums(**row)
    return {outlet: scores for outlet, scores in summed.items() if scores["stories"].n}


def subject_counts(pool: Pool, wanted: ScoreFilter, outlets: list[str], least: int) -> list[DictRow]:
    """For each of the outlets and each subject that it covered in enough stories: in how many it `covers`,
    `attacks` and `defends` it. Those of all outlets together are under `all_covers` and so on."""
    counts = f"""
        SELECT subject, outlet, count(*) AS covers,
               count(*) FILTER (WHERE attacks) AS attacks, count(*) FILTER (WHERE defends) AS defends
        FROM outlet_scores, stances_in(stances) WHERE {conditions(wanted, _TESTS)} GROUP BY subject, outlet
    """
    return pool.rows(
        f"""
        WITH counts AS {f"({counts})" if _is_narrowed(wanted) else "NOT MATERIALIZED (TABLE subject_totals)"},
        own AS (SELECT * FROM counts WHERE covers >= %(least)s AND outlet = ANY(%(outlets)s))
        SELECT * FROM own JOIN (
            SELECT subject, sum(covers)::int AS all_covers, sum(attacks)::int AS all_attacks,
                   sum(defends)::int AS all_defends
            FROM counts WHERE subject = ANY(ARRAY(SELECT DISTINCT subject FROM own)) GROUP BY subject
        ) AS everyone USING (subject) ORDER BY subject
        """,
        dict(wanted) | {"outlets": outlets, "least": least},
    )


def _is_narrowed(wanted: ScoreFilter) -> bool:
    """Otherwise the totals that Postgres keeps are the answer."""
    return conditions(wanted, _TESTS) != "true"


def counts_by_story(pool: Pool, outlet: str, wanted: OutletFilter) -> Page[StoryCounts]:
    query = f"""
        SELECT *, story_id AS id FROM outlet_scores WHERE outlet = %(outlet)s AND {conditions(wanted, _TESTS)}
    """
    rows, cursor = page_of(pool, query, dict(wanted) | {"outlet": outlet}, ("day", "id"), wanted)
    return Page(items=[StoryCounts(**row, article_id=row["id"]) for row in rows], next=cursor)

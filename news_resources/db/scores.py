"""Outlets' counts, taken from the audits behind the current articles."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from psycopg.rows import DictRow
from psycopg.types.json import Jsonb

from audit_graph.published import PublishedArticle
from news_resources.db.connection import Db


def add_scores(db: Db, article: PublishedArticle, counts: Sequence[Mapping[str, Any]]) -> None:
    """`counts` has a row for each outlet, by the names of the table's columns."""
    story = {"story_id": article.id} | article.model_dump(mode="json", include={"day", "category", "voices"})
    db.execute(
        "INSERT INTO outlet_scores SELECT * FROM jsonb_populate_recordset(NULL::outlet_scores, %s)",
        [Jsonb([{**story, **row} for row in counts])],
    )


def scores_of_day(db: Db, day: date) -> list[DictRow]:
    return db.execute(
        """
        SELECT outlet, sum(articles) AS articles, sum(reprinted) AS reprinted, sum(claims) AS claims,
               sum(corroborated) AS corroborated, sum(loaded) AS loaded
        FROM outlet_scores WHERE day = %s GROUP BY outlet ORDER BY outlet
        """,
        [day],
    ).fetchall()

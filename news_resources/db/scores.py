"""Outlets' counts, taken from the audits behind the current articles."""

from datetime import date

from psycopg.rows import DictRow

from news_resources.db.connection import Db


def fill_scores(db: Db) -> None:
    """Count the articles that have no counts: a new or changed article has none."""
    db.execute(
        """
        INSERT INTO outlet_scores
        SELECT id, outlet, current.day, publications.article->>'category',
               articles, reprinted, sentences, loaded, claims, corroborated, omitted,
               (
                   SELECT count(*) FROM jsonb_array_elements(served -> 'claims') AS claim
                   -- An outlet is not blamed for what it quotes.
                   WHERE claim @> '{"confirmed": true}' AND claim ->> 'speaker' IS NULL AND EXISTS (
                       SELECT FROM jsonb_array_elements(claim -> 'citations') AS cited
                       WHERE served -> 'sources' @> jsonb_build_array(
                           jsonb_build_object('url', cited -> 'url', 'outlet', outlet)
                       )
                   )
               ),
               stances
        FROM published_articles current JOIN publications ON serial = publication,
             CAST(current.article AS jsonb) AS served,
             jsonb_populate_recordset(NULL::outlet_scores, publications.outlets)
        WHERE NOT EXISTS (SELECT FROM outlet_scores WHERE story_id = id)
        """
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

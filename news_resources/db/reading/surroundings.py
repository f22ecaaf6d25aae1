"""What pages show around an article, each in one query, since a query costs a page more than its rows do."""

from dataclasses import dataclass

from audit_graph.published import PublishedArticle
from news_resources.db.reading.coverage import OUTLETS_WITHOUT
from news_resources.db.reading.pool import Pool
from news_resources.db.reading.syndication import DATED, Dates
from news_resources.editions.edition import Edition

_HAS_COVER = "EXISTS (SELECT FROM cover_images WHERE story_id = %(id)s) AS has_cover"


class Surroundings(Dates):
    has_cover: bool
    outlet_names: list[str]
    absent: dict[str, int | None]


@dataclass(frozen=True)
class Lead:
    article: PublishedArticle
    has_cover: bool


def find_surroundings(pool: Pool, id: str, edition: Edition) -> Surroundings | None:
    ids, names = [outlet.id for outlet in edition.outlets], [outlet.name for outlet in edition.outlets]
    rows = pool.rows(
        f"""
        SELECT published, revised, {_HAS_COVER}, ARRAY(SELECT name FROM outlet_spellings) AS outlet_names, (
            SELECT coalesce(json_object_agg(outlet, articles ORDER BY outlet), '{{}}')
            FROM ({OUTLETS_WITHOUT}) AS without_it
        ) AS absent
        FROM ({DATED}) AS dated WHERE id = %(id)s
        """,
        {"id": id, "zone": edition.time_zone.key, "ids": ids, "names": names},
    )
    return Surroundings(**rows[0]) if rows else None


def find_lead(pool: Pool, id: str) -> Lead | None:
    rows = pool.rows(
        f"SELECT article::text, {_HAS_COVER} FROM published_articles WHERE id = %(id)s", {"id": id}
    )
    return next(
        (Lead(PublishedArticle.model_validate_json(r["article"]), r["has_cover"]) for r in rows), None
    )

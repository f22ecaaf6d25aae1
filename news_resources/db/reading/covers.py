"""An article's generated illustration."""

from dataclasses import dataclass

from news_resources.db.reading.pool import Pool


@dataclass(frozen=True)
class Cover:
    image: bytes
    media_type: str


def find_cover(pool: Pool, id: str) -> Cover | None:
    query = "SELECT image, media_type FROM cover_images WHERE story_id = %(id)s"
    return next((Cover(**row) for row in pool.rows(query, {"id": id})), None)

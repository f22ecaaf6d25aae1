"""The log of all that passed the gate, and each story's current article."""

from collections.abc import Iterator, Sequence
from typing import Any

from psycopg.rows import DictRow
from psycopg.types.json import Jsonb

from audit_graph.published import Article, PublishedArticle
from audit_graph.records import OutletCounts
from news_resources.db.connection import Db
from news_resources.digests import digest


def add_publication(
    db: Db, story_id: str, article: Article, outlets: Sequence[OutletCounts], facts: str
) -> None:
    """Log the article, unless it is the last one logged for this story and day."""
    content, counts = article.model_dump(mode="json"), [counts.model_dump() for counts in outlets]
    db.execute(
        """
        INSERT INTO publications (story_id, day, digest, facts, article, outlets)
        SELECT %(story)s, %(day)s, %(digest)s, %(facts)s, %(article)s, %(outlets)s
        WHERE %(digest)s IS DISTINCT FROM (
            SELECT digest FROM publications JOIN story_members ON article_id = publications.story_id
            WHERE story_members.story_id = %(story)s AND day = %(day)s ORDER BY serial DESC LIMIT 1
        )
        """,
        {
            "story": story_id,
            "day": article.day,
            "digest": digest(content, counts),
            "facts": facts,
            "article": Jsonb(content),
            "outlets": Jsonb(counts),
        },
    )


def retire_merged(db: Db) -> list[str]:
    """Remove the current articles of stories that another has absorbed, and return those others."""
    rows = db.execute(
        "DELETE FROM published_articles USING story_members"
        " WHERE article_id = id AND story_id <> id RETURNING story_id"
    )
    return [row["story_id"] for row in rows]


def stories_without_current(db: Db) -> list[str]:
    """Stories that hold a published id, as after a split, and have no current article."""
    rows = db.execute(
        """
        SELECT DISTINCT members.story_id FROM publications
        JOIN story_members members ON article_id = publications.story_id
        WHERE NOT EXISTS (SELECT FROM published_articles WHERE id = members.story_id)
        """
    )
    return [row["story_id"] for row in rows]


def history_of(db: Db, story_id: str) -> list[DictRow]:
    """What was published under any id that now leads to this story, by day and then as it came."""
    return db.execute(
        """
        SELECT serial, facts, article
        FROM publications JOIN story_members ON article_id = publications.story_id
        WHERE story_members.story_id = %(story)s
        -- A day that its articles were moved away from comes first, so that it is not the current one.
        ORDER BY day IN (
            SELECT articles.day FROM story_members JOIN articles ON id = article_id
            WHERE story_members.story_id = %(story)s
        ), day, serial
        """,
        {"story": story_id},
    ).fetchall()


def set_current(db: Db, article: PublishedArticle, publication: int) -> bool:
    """Make this the story's current article, and say whether that changed anything."""
    outlets = len({source.outlet for source in article.sources})
    changed = db.execute(
        """
        INSERT INTO published_articles AS current (id, day, voices, outlets, article, publication)
        VALUES (%s, %s, %s, %s, %s, %s) ON CONFLICT (id) DO UPDATE
        SET (day, voices, outlets, article, publication, updated_at)
            = (excluded.day, excluded.voices, excluded.outlets, excluded.article, excluded.publication, now())
        WHERE current.article::text <> excluded.article::text OR current.publication <> excluded.publication
        """,
        [article.id, article.day, article.voices, outlets, article.model_dump_json(), publication],
    ).rowcount
    if changed:
        db.execute("DELETE FROM outlet_scores WHERE story_id = %s", [article.id])
    return bool(changed)


def export_published(db: Db) -> Iterator[dict[str, Any]]:
    for row in db.cursor().stream("SELECT article FROM published_articles ORDER BY day, id"):
        yield row["article"]

"""The outlets' articles."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from audit_graph.text.words import words
from news_resources.db.connection import Db
from news_resources.db.edits import Saved, Text
from news_resources.db.versioned import Shelf, batches


@dataclass(kw_only=True)
class Article(Text):
    opinion: bool = False
    authors: list[str] = field(default_factory=list)
    section: str | None = None
    language: str | None = None
    wire: str | None = None


_ARTICLES = Shelf(Article, "articles", "article_versions", "article_aliases")


def save_articles(db: Db, articles: Iterable[Article], *, redate: bool = False) -> Saved:
    """Add or edit articles. Those already held keep their time of publication, unless `redate`."""
    return _ARTICLES.save(db, (_spelt_alike(db, batch) for batch in batches(articles)), redate)


def count_articles(db: Db, day: date) -> int:
    return _ARTICLES.count(db, day)


def export_articles(db: Db) -> Iterator[dict[str, Any]]:
    return _ARTICLES.export(db)


def outlet_key(name: str) -> str:
    """What is the same in all spellings of an outlet's name or site."""
    return "".join(words(re.sub(r"(?i)^(https?://)?(www\.)?", "", name))) or name


def _spelt_alike(db: Db, batch: list[Article]) -> list[Article]:
    keys = {name: outlet_key(name) for name in dict.fromkeys(article.outlet for article in batch)}
    while (first := _spellings(db, keys.values())).keys() < set(keys.values()):
        # In the order of the keys, so that two imports cannot wait for each other.
        db.execute(
            """
            INSERT INTO outlet_spellings
            SELECT key, name FROM unnest(%s::text[], %s::text[]) WITH ORDINALITY AS met (key, name, place)
            ORDER BY key, place ON CONFLICT DO NOTHING
            """,
            [list(keys.values()), list(keys)],
        )
    other = {name: first[key] for name, key in keys.items() if first[key] != name}
    return [replace(one, outlet=other[one.outlet]) if one.outlet in other else one for one in batch]


def _spellings(db: Db, keys: Iterable[str]) -> dict[str, str]:
    found = db.execute("SELECT key, name FROM outlet_spellings WHERE key = ANY(%s)", [list(keys)])
    return {row["key"]: row["name"] for row in found}

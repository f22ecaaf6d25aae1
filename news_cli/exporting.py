"""`contraste export`."""

import json
from enum import StrEnum

import typer

commands = typer.Typer()


class Kind(StrEnum):
    articles = "articles"
    documents = "documents"
    stories = "stories"
    published = "published"


@commands.command()
def export(kind: Kind) -> None:
    """Write articles, trusted documents, stories or published articles as JSON Lines."""
    from news_resources.db.articles import export_articles
    from news_resources.db.documents import export_documents
    from news_resources.db.publications import export_published
    from news_resources.db.stories import export_stories
    from news_resources.newsroom import Newsroom

    records = {
        Kind.articles: export_articles,
        Kind.documents: export_documents,
        Kind.stories: export_stories,
        Kind.published: export_published,
    }[kind]
    with Newsroom() as room:
        for record in records(room.db):
            print(json.dumps(record, ensure_ascii=False))

"""One vector per article, from its title and opening."""

from datetime import date

from news_resources.db.connection import locked
from news_resources.db.embeddings import CHUNK, mark_embedded, unembedded_articles
from news_resources.newsroom import Newsroom
from news_resources.progress import track

# More than the model reads, and little enough that an edit further down keeps the vector.
OPENING = 1000


def opening(title: str | None, text: str) -> str:
    return f"{title or ''}\n{text[:OPENING]}".strip()


def embed_day(room: Newsroom, day: date) -> int:
    """Embed the day's new and edited articles, and return how many they were."""
    with locked(room.db, "embeddings", day):
        due = unembedded_articles(room.db, day, room.encoder.name)
        for start in track(range(0, len(due), CHUNK), f"Embedding {day}"):
            articles = due[start : start + CHUNK]
            texts = [opening(article["title"], article["text"]) for article in articles]
            room.encoder.encode(texts)
            mark_embedded(room.db, room.encoder.name, articles, texts)
    return len(due)

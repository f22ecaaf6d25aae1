"""Invented news to group: a few written reports, and a generator of many."""

import random
import zlib
from datetime import UTC, date, datetime, time, timedelta

import numpy as np

from audit_graph.text.words import words
from news_assets.ingestion.records import build_article
from news_assets.stories.links import Window, link_window
from news_assets.stories.weights import load_weights
from news_eval.clustering import follow
from news_resources.db.articles import save_articles
from news_resources.db.stories import Report
from news_resources.editions.stories import StorySettings

MONDAY = date(2024, 5, 6)
SETTINGS = StorySettings()
WEIGHTS = load_weights(SETTINGS)


class WordCounts:
    """A quick stand-in for the model, for tests of what is done with vectors."""

    def __init__(self, name=SETTINGS.encoder, size=128):
        self.name, self.size, self.seen = name, size, []

    def encode(self, texts):
        self.seen += texts
        rows = np.full((len(texts), self.size), 0.01, np.float32)
        for row, text in zip(rows, texts, strict=True):
            for word in words(text):
                row[zlib.crc32(word.encode()) % self.size] += 1
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def telling(event, seed):
    """A title and a text of made-up words. Two tellings of an event share its words, but no sentence."""
    names = random.Random(f"event {event}")
    own = ["".join(names.choices("bcdfgklmnprstvz", k=6)) for _ in range(14)]
    chance = random.Random(f"{event} {seed}")
    filler = ["".join(chance.choices("bcdfgklmnprstvz", k=6)) for _ in range(12)]
    return " ".join(chance.sample(own, 5)), " ".join(chance.sample(own * 2 + filler, 40)) + "."


def report(id, title, text, *, outlet=None, day=0, hour=12, language="en", opinion=False):
    when = MONDAY + timedelta(day)
    moment = datetime.combine(when, time(hour), UTC)
    return Report(str(id), outlet or f"outlet {id}", title, text, moment, when, language, opinion)


def stories_and_voices(reports, encoder, settings=SETTINGS):
    days = sorted({each.day for each in reports})
    windows = (Window([each for each in reports if each.day <= day], day, encoder) for day in days)
    return follow(link for window in windows for link in link_window(window, settings, WEIGHTS))


def partition(labels):
    return sorted(sorted(id for id in labels if labels[id] == label) for label in set(labels.values()))


def file(room, number, event, day, *, seed=None, hour=12, opinion=False):
    """Store or edit article `number`, and return its id. Articles with one event and seed are reprints."""
    title, text = telling(event, number if seed is None else seed)
    article = build_article(
        room.edition,
        url=f"https://outlet{number}.example/{number}",
        title=title,
        text=text,
        published_at=f"{MONDAY + timedelta(day)} {hour:02}:00",
        opinion=opinion,
    )
    save_articles(room.db, [article], redate=True)
    return article.id

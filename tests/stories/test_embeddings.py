import numpy as np
import pytest

from news_assets.stories.embedding import embed_day
from news_resources.db import embeddings
from news_resources.db.embeddings import StoredEncoder
from tests.stories.newsdesk import MONDAY, WordCounts, file


def test_a_text_is_embedded_once_and_comes_back_exactly(room):
    model = WordCounts()
    first = StoredEncoder(room.db, model).encode(["one", "two", "one"])
    again = StoredEncoder(room.db, model).encode(["two", "three'); --", "one"])
    assert model.seen == ["one", "two", "three'); --"]
    assert first.dtype == np.float32
    np.testing.assert_array_equal(first, WordCounts().encode(["one", "two", "one"]))
    np.testing.assert_array_equal(again[[2, 0]], first[:2])


def test_models_do_not_share_vectors(room):
    assert StoredEncoder(room.db, WordCounts("small", 8)).encode(["one"]).shape == (1, 8)
    assert StoredEncoder(room.db, WordCounts("large", 16)).encode(["one"]).shape == (1, 16)


def test_an_interrupted_run_keeps_what_it_had_embedded(room, monkeypatch):
    class Interrupted(WordCounts):
        def encode(self, texts):
            if "c" in texts:
                raise KeyboardInterrupt
            return super().encode(texts)

    monkeypatch.setattr(embeddings, "CHUNK", 2)
    with pytest.raises(KeyboardInterrupt):
        StoredEncoder(room.db, Interrupted()).encode(["a", "b", "c"])
    model = WordCounts()
    StoredEncoder(room.db, model).encode(["a", "b", "c"])
    assert model.seen == ["c"]


def test_only_new_and_edited_articles_are_embedded_and_copies_share_a_vector(room):
    model = WordCounts()
    room.encoder = StoredEncoder(room.db, model)
    for number in range(3):
        file(room, number, "trial", 0, seed="wire")
    assert (embed_day(room, MONDAY), embed_day(room, MONDAY), len(model.seen)) == (3, 0, 1)
    file(room, 0, "flood", 0)
    assert (embed_day(room, MONDAY), len(model.seen)) == (1, 2)

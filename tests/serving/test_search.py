from datetime import date

import pytest

from news_resources.db.reading.search import index_day


@pytest.fixture
def found(walk):
    return lambda q, kind="article", **filters: [h["id"] for h in walk("search", q=q, kind=kind, **filters)]


def test_case_accents_stop_words_and_endings_do_not_matter(found, news):
    for q in ("Inés Peñaló", "INES PENALO", "ine\u0301s", "¿y la inundacion?", "inundaciones", "puentes"):
        assert sorted(found(q)) == ["bridge", "bridge2", "bridge3"], q


def test_a_name_is_not_confused_with_a_similar_one(found, news):
    assert found("maria quintal") == ["alone"]
    assert sorted(found("mario quintal")) == ["wire", "wire2"]


def test_nonsense_finds_nothing(found, news):
    for q in ("xqzzv blorft", "puente xqzzv", "de la", "  ", "' & | ! :* \\", "%"):
        assert found(q) == [], q


def test_the_phrase_and_the_title_rank_first(walk, seed):
    seed.article("a", title="Habla Ana Soler", text="Ana Soler habló.")
    seed.article("b", text="Ana Soler habló.")
    seed.article("c", text="Ana Ríos habló con Luis Soler.")
    hits = walk("search", q="ana soler", limit=1)
    assert [hit["id"] for hit in hits] == ["a", "b", "c"]
    assert 1 >= hits[0]["score"] > hits[1]["score"] > hits[2]["score"] > 0


def test_kinds_and_filters(found, walk, news):
    assert found("cacao", "story") == found("cacao", "published") == ["wire"]
    assert found("puente", outlet="diario-nandu") == found("puente", day="2024-03-05") == ["bridge3"]
    assert found("puente", "story", day="2024-03-05") == ["bridge"]
    assert found("cacao", "published", outlet="diario-nandu") == []
    assert sorted((hit["kind"], hit["story_id"], hit["url"]) for hit in walk("search", q="cacao")) == [
        ("article", "wire", "https://news.example/wire"),
        ("article", "wire", "https://news.example/wire2"),
        ("published", "wire", None),
    ]


def test_a_quote_is_never_a_whole_text(walk, room, seed):
    seed.article("brief")
    room.db.execute("UPDATE articles SET text = 'El puente reabrió hoy sin más novedad.'")
    assert [hit["quote"] for hit in walk("search", q="puente")] == ["El puente reabrió"]


def test_indexing_follows_edits_and_repeats_no_work(found, room, news):
    day = date(2024, 3, 6)
    assert index_day(room.db, day) == 0
    room.db.execute("UPDATE articles SET text = 'Ganó al dominó.Luego', version = 'v2' WHERE id = 'alone'")
    assert index_day(room.db, day) == 1
    assert (found("domino"), found("ajedrez")) == (["alone"], [])


def test_what_leaves_a_published_article_leaves_search(found, room, news):
    room.db.execute("UPDATE published_articles SET article = replace(article::text, 'cacao', 'café')::json")
    assert (found("cacao", "published"), found("cafe", "published")) == ([], ["wire"])

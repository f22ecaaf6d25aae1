from datetime import date
from itertools import combinations
from random import Random

import numpy as np
import pytest

from api.meanings import Meanings
from news_assets.stories.embedding import embed_day
from news_resources.db.embeddings import StoredEncoder
from news_resources.db.reading import search_candidates, search_vectors
from news_resources.db.reading.filters import SearchFilter
from news_resources.db.reading.search import article_shelf
from news_resources.db.search_index import index_day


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


def test_a_slip_of_the_keys_is_forgiven_and_told(found, web, seed, news):
    for q in ("inundasion", "unindacion", "nundación", "ines pañalo", "puente de rio calro"):
        assert sorted(found(q)) == ["bridge", "bridge2", "bridge3"], q
    assert web.get("/api/v1/search?q=Mario+Kintal").json()["respelt"] == {}  # two slips in a short word
    assert web.get("/api/v1/search?q=Mario+Quintla").json()["respelt"] == {"quintla": "quintal"}
    assert found("cacoa") == found("inundasion xqzzv") == []  # nothing bears them out
    seed.withdraw("bridge", "held")
    assert web.get("/api/v1/search?q=inundasion").json() == {"items": [], "next": None, "respelt": {}}


def test_the_words_that_ask_need_not_be_in_the_text(found, seed, news):
    seed.article("other", text="Qué pasó, nadie lo sabe: no hay noticias.")
    for q in ("noticias sobre el cacao", "¿Que\u0301 pasó con el cacao?", "What happened to Mario Quintal?"):
        assert sorted(found(q)) == ["wire", "wire2"], q
    assert found("qué pasó") == ["other"]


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


def test_most_of_a_question_is_enough_and_rare_words_count_most(found, seed):
    seed.article("all", text="El alcalde dijo ayer que el acueducto de Varnia abrirá.")
    seed.article("rare", text="El acueducto de Varnia abrirá.")
    for n in range(5):
        seed.article(f"common{n}", text="El alcalde dijo ayer que llueve.")
    assert found("¿qué dijo ayer el alcalde del acueducto de Varnia?") == ["all", "rare"]
    assert sorted(found("acueducto Varnia abirrá")) == ["all", "rare"]


def test_an_old_mention_of_a_name_is_found_among_many_of_its_words(walk, seed, monkeypatch):
    monkeypatch.setattr("news_resources.db.reading.search_candidates.NEWEST", 3)
    seed.article("old", text="Habló Juan Pérez.", day="2020-01-01")
    for n in range(6):
        seed.article(f"new{n}", text="Juan Ríos habló con Ana Pérez.")
    assert walk("search", q="juan perez")[0]["id"] == "old"


def test_reading_the_latest_texts_first_finds_what_the_index_does(walk, seed, monkeypatch):
    dice, names = Random(0), ["lira", "moka", "nuve", "opal"]
    for n in range(24):
        title, *text = dice.choices(names, [8, 4, 2, 1], k=4)
        seed.article(f"a{n}", dice.choice("XY"), title, " ".join(text), f"2024-03-0{dice.randint(1, 5)}")
    asked = [{"q": " ".join(words)} for size in (1, 2, 3) for words in combinations(names, size)]
    asked += [each | {"outlet": "X", "from_day": "2024-03-03"} for each in asked[:7]]
    monkeypatch.setattr(search_candidates, "NEWEST", 2)
    monkeypatch.setattr(search_candidates, "MOST_LATEST", 20)
    by_index = [walk("search", limit=50, **each) for each in asked]
    monkeypatch.setattr(search_candidates, "COMMON", 0)
    assert [walk("search", limit=51, **each) for each in asked] == by_index
    assert 0 < len(by_index[0]) <= 6


def test_audited_filters_reach_the_outlets_articles(found, news):
    assert sorted(found("semana", category="Economía")) == ["wire", "wire2"]
    assert found("semana", "story", verdict="contradicted") == ["bridge"]
    assert found("cacao", "published", place="Río Claro") == []


def test_the_index_follows_a_new_date_and_keeps_its_counts_true(found, room, news):
    room.db.execute(
        "UPDATE articles SET day = '2024-03-09', text = 'Otro', version = 'v2' WHERE id = 'wire2'"
    )
    index_day(room.db, date(2024, 3, 9))
    assert found("cacao", day="2024-03-09") == ["wire2"]
    counted = room.db.execute("SELECT word, articles FROM word_counts WHERE articles > 0").fetchall()
    true = room.db.execute("SELECT word, ndoc FROM ts_stat('SELECT words FROM article_words')").fetchall()
    assert {row["word"]: row["articles"] for row in counted} == {"": 6} | {r["word"]: r["ndoc"] for r in true}


def test_meaning_finds_other_words_and_nothing_for_nonsense(found, archive, room, seed, news, encoder):
    seed.article("storm", title="Un huracán arrasa la costa", text="El viento destruyó cien casas.")
    room.db.execute("UPDATE articles SET text = split_part(text, ' Las obras', 1)")
    room.encoder, archive.meanings = StoredEncoder(room.db, encoder), Meanings(encoder)
    for day in (date(2024, 3, 4), date(2024, 3, 5), date(2024, 3, 6)):
        embed_day(room, day)
        index_day(room.db, day)
    assert found("daños del ciclón")[0] == found("hurricane damage")[0] == "storm"
    assert found("cocoa harvest grows", "published") == found("cocoa harvest grows", "story") == ["wire"]
    assert found("maria quintal")[0] == "alone"
    for q in ("xqzzv blorft", "asdfghjkl", "trapatusa melindroco", "lorem ipsum dolor"):
        assert found(q) == [], q
    seed.withdraw("wire")
    assert found("cocoa harvest grows") == found("cocoa harvest grows", "published") == []


def test_a_filter_far_from_the_query_still_fills_the_page(archive, room, monkeypatch):
    monkeypatch.setattr("news_resources.db.reading.search_vectors.FEW", 3)
    vectors = np.random.default_rng(0).normal(size=(900, 8)) + 5 * np.repeat(
        np.eye(8)[:2], [780, 120], axis=0
    )
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    room.db.execute(
        """
        WITH given AS (SELECT (n - 1)::text AS id, n, v FROM unnest(%s::text[]) WITH ORDINALITY AS g (v, n)),
        a AS (
            INSERT INTO articles (id, url, outlet, text, version, published_at, day)
            SELECT id, id, CASE WHEN n > 780 THEN 'Far' ELSE 'Near' END, 'x', 'v', now(), '2024-03-04'
            FROM given
        ), e AS (INSERT INTO embeddings (model, text_hash, vector) SELECT 'm', id, v::vector FROM given)
        INSERT INTO article_embeddings (article_id, version, model, text_hash)
        SELECT id, 'v', 'm', id FROM given
        """,
        [[str(vector.tolist()) for vector in vectors]],
    )
    index_day(room.db, date(2024, 3, 4))
    assert room.db.execute("SELECT FROM pg_indexes WHERE indexdef LIKE '%hnsw%halfvec(8)%'").rowcount == 1
    for outlet, first in ((None, 0), ("Far", 780)):
        wanted = SearchFilter(q="x", outlet=outlet)
        values = dict(wanted) | search_vectors.meaning_values("m", vectors[0])
        near = search_vectors.nearest(archive.pool, article_shelf(wanted), values, 8)
        exact = first + np.argsort(-vectors[first:] @ vectors[0])[:10]
        assert len(near) == 100 and set(map(str, exact)) <= set(near[:12])

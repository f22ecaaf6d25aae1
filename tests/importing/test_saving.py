from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime
from itertools import permutations

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from news_assets.ingestion.records import build_article, build_document
from news_resources.db.articles import count_articles, export_articles, save_articles
from news_resources.db.connection import connect
from news_resources.db.documents import count_documents, export_documents, save_documents
from news_resources.db.edits import Saved
from news_resources.editions.edition import load_edition

EDITION = load_edition("do")
BODY = "El puerto de Bahía Clara cerró por el oleaje y abrirá cuando amaine. " * 3
TABLES = ("articles", "article_versions", "article_aliases")


def article(slug="a", **fields):
    record = {"url": f"https://elfaro.example/{slug}", "text": BODY, "published_at": "2020-05-04 10:00"}
    return build_article(EDITION, **record | fields)


def column(db, name, table="articles"):
    return [row[name] for row in db.execute(f"SELECT {name} FROM {table} ORDER BY 1")]


def contents(db, columns="*"):
    return [sorted(map(str, db.execute(f"SELECT {columns} FROM {table}"))) for table in TABLES]


def test_an_edit_keeps_the_old_text_and_the_first_address_and_day(room):
    first = article("a?utm_source=x")
    assert save_articles(room.db, [first]) == Saved(new=1)
    edit = article(text="Ya abrió.", title="Abre", published_at="2020-05-06")
    assert save_articles(room.db, [edit]) == Saved(edited=1, other_date=1)
    assert list(export_articles(room.db)) == [
        {
            "id": first.id,
            "url": "https://elfaro.example/a?utm_source=x",
            "outlet": "elfaro.example",
            "title": "Abre",
            "text": "Ya abrió.",
            "published_at": "2020-05-04T10:00:00-04:00",
            "day": "2020-05-04",
        }
    ]
    assert column(room.db, "text", "article_versions") == [BODY]


def test_redate_moves_an_article(room):
    save_articles(room.db, [article()])
    save_articles(room.db, [article(published_at="2020-04-05")], redate=True)
    assert [count_articles(room.db, day) for day in (date(2020, 5, 4), date(2020, 4, 5))] == [0, 1]


def test_a_new_slug_is_the_same_article_and_can_be_edited_under_it(room):
    save_articles(room.db, [article("cierra", title="Cierra")])
    assert save_articles(room.db, [article("clausuran", title="Clausuran")]) == Saved(edited=1)
    assert save_articles(room.db, [article("clausuran", text="Ya abrió.")]) == Saved(edited=1)
    assert column(room.db, "url") == ["https://elfaro.example/cierra"]
    assert column(room.db, "url", "article_aliases") == ["https://elfaro.example/clausuran"]


def test_a_reprint_a_rerun_and_a_stock_line_are_articles_of_their_own(room):
    same_text = [article(), article("b", outlet="La Brisa"), article("c", published_at="2020-05-11")]
    stock = [article(slug, text="Vea el video.") for slug in "de"]
    assert save_articles(room.db, same_text + stock) == Saved(new=5)


def test_spellings_of_an_unlisted_outlet_are_one_outlet(room):
    save_articles(
        room.db, [article("a", text="a", outlet="La Bahía"), article("b", text="b", outlet="LA BAHIA")]
    )
    save_articles(room.db, [article("c", text="c", outlet="la-bahia")])
    assert column(room.db, "outlet") == ["La Bahía"] * 3


def test_the_latest_fetch_wins_in_any_order_even_if_it_undoes_an_edit(room):
    texts = {5: "Tres heridos.", 6: "Dos heridos.", 7: "Tres heridos."}
    fetches = [article(text=text, seen_at=datetime(2020, 5, day, tzinfo=UTC)) for day, text in texts.items()]
    for order in permutations(fetches):
        room.db.execute("TRUNCATE articles CASCADE")
        for fetch in order:
            save_articles(room.db, [fetch])
        assert column(room.db, "text") == ["Tres heridos."]
        assert "Dos heridos." in column(room.db, "text", "article_versions")


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("xyz"), st.sampled_from("TU")), max_size=10)
)
def test_batches_do_not_matter_no_text_is_lost_and_a_second_import_writes_nothing(room, records):
    articles = [article(slug, text=BODY + text, title=title) for slug, text, title in records]
    room.db.execute(f"DELETE FROM {TABLES[0]}")
    for one in articles:
        save_articles(room.db, [one])
    singly = contents(room.db)
    room.db.execute(f"DELETE FROM {TABLES[0]}")
    save_articles(room.db, articles)
    assert contents(room.db) == singly
    kept = column(room.db, "version") + column(room.db, "version", "article_versions")
    assert set(kept) == {one.version for one in articles}
    before = contents(room.db, "xmin, *")
    assert save_articles(room.db, articles) == Saved(unchanged=len(articles))
    assert contents(room.db, "xmin, *") == before


def test_imports_at_once_add_each_article_once(room):
    articles = [article(n, text=f"{BODY} {n}", outlet=f"Diario {n % 7}") for n in range(2500)]
    assert count_articles(room.db, date(2020, 5, 4)) == 0

    def save(order):
        with connect(room.database_url) as db:
            return save_articles(db, order).new

    with ThreadPoolExecutor() as pool:
        assert sum(pool.map(save, [articles, articles[::-1], articles])) == 2500
    assert count_articles(room.db, date(2020, 5, 4)) == 2500


def test_documents_are_versioned_apart_from_articles(room):
    law = {"url": "https://gaceta.example/7", "published_at": "1994-08-14"}
    versions = [build_document(EDITION, text=text, **law) for text in ("Artículo 1.", "Artículo 1 bis.")]
    assert save_documents(room.db, versions) == Saved(new=1, edited=1)
    assert [document["text"] for document in export_documents(room.db)] == ["Artículo 1 bis."]
    assert column(room.db, "text", "document_versions") == ["Artículo 1."]
    assert count_documents(room.db, date(1994, 8, 14)) == 1
    assert not list(export_articles(room.db))


def test_the_same_fetch_read_again_wins_each_time(room):
    for text in ("Con anuncios.", "Sin anuncios.", "Con anuncios."):
        save_articles(room.db, [article(text=text, seen_at=datetime(2020, 5, 5, tzinfo=UTC))])
        assert column(room.db, "text") == [text]

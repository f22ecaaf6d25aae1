import math
import random
from collections import Counter
from datetime import date

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from audit_graph.text.comparison import is_related
from news_assets.ingestion.records import build_document
from news_resources.db.documents import save_documents
from news_resources.db.embeddings import StoredEncoder
from news_resources.db.library import Library
from news_resources.passages import CANDIDATES, PackedDay, Passages, pack_vectors

DAYS = [date(2025, 6, n) for n in (1, 2, 3)]
TERMS = st.lists(st.integers(0, 6), unique=True)
LIBRARIES = st.lists(st.tuples(st.sampled_from(DAYS), TERMS), max_size=80).map(sorted)
WORDS = ["puerto", "puente", "escuela", "hospital", "lluvia", "cosecha", "tren", "museo", "playa", "mercado"]


class Letters:
    """Vectors so alike that a byte a dimension cannot rank them."""

    name = "letters"

    def encode(self, texts):
        seeds = (np.random.default_rng([0, *text.encode()]) for text in texts)
        rows = np.array([seed.normal(5, size=67) for seed in seeds], np.float32)
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def passages_of(library):
    on = {day: {n: terms for n, (its_day, terms) in enumerate(library) if its_day == day} for day in DAYS}
    return Passages([PackedDay.of(day, terms) for day, terms in on.items()])


def best_of(scores):
    return sorted(scores, key=lambda n: -scores[n])[:CANDIDATES]


def library_of(room):
    library = Library(room.db, room.edition, StoredEncoder(room.db, Letters()))
    library.index()
    return library


@settings(derandomize=True, deadline=None)
@given(LIBRARIES, TERMS, st.sampled_from(DAYS))
def test_words_rank_as_bm25_over_the_passages_up_to_the_day(library, query, until):
    known = {n: terms for n, (day, terms) in enumerate(library) if day <= until}

    def weight(term, terms):
        holders, usual = sum(term in t for t in known.values()), sum(map(len, known.values())) / len(known)
        rarity = math.log(1 + (len(known) - holders + 0.5) / (holders + 0.5))
        return rarity / (1 + 0.9 * (0.6 + 0.4 * len(terms) / usual))

    scores = {n: round(sum(weight(w, terms) for w in query if w in terms), 6) for n, terms in known.items()}
    found = passages_of(library).by_words(query, until)
    assert list(found) == best_of({n: score for n, score in scores.items() if score})


@settings(derandomize=True, deadline=None)
@given(st.integers(1, 400), st.text())
def test_packing_loses_none_of_the_nearest(count, query):
    vector, *vectors = Letters().encode([query, *map(str, range(count))])
    passages = passages_of([(DAYS[0], [])] * count)
    passages.take_vectors([pack_vectors(np.array(vectors))])
    cosines = {n: math.fsum(row * vector.astype(float)) for n, row in enumerate(vectors)}
    assert set(best_of(cosines)) <= set(passages.near(vector, DAYS[0]))


def test_meaning_ranks_by_cosine_up_to_the_day_and_equal_texts_by_their_days(room, shelve):
    held = [(f"El acta número {n % 40} trata del alumbrado.", DAYS[n // 40]) for n in range(120)]
    for n, (text, day) in enumerate(held):
        shelve(n, text, str(day))
    [query] = Letters().encode(["luz"])
    for until in (date.min, *DAYS):
        known = [one for one in held if one[1] <= until]
        cosines = {one: math.fsum(Letters().encode([one[0]])[0] * query.astype(float)) for one in known}
        assert [(p.text, p.day) for p in library_of(room).by_meaning("luz", until)] == best_of(cosines)


def test_a_search_keeps_its_texts_while_another_process_takes_in_an_edit(room, shelve):
    shelve("puerto", "El puerto cerró por obras.")
    ours = library_of(room)
    ours.by_words("puerto", date.max)
    shelve("puerto", "El puerto abrió de nuevo. Llegaron los barcos.")
    theirs = library_of(room)
    assert [passage.text for passage in ours.search("puerto", date.max)] == ["El puerto cerró por obras."]
    assert theirs.search("puerto", date.max)[0].text.startswith("El puerto abrió de nuevo.")


def test_no_change_that_bears_on_a_query_is_missed(room):
    dice, library, told = random.Random(0), library_of(room), Counter()
    queries = [" ".join(dice.sample(WORDS, 5)) for _ in range(6)]

    def bearing():
        return {(query, day): set(library.bearing_on(query, day)) for query in queries for day in DAYS}

    for _ in range(40):  # each adds a document, edits one or dates one anew
        before, versions = bearing(), {day: library.version(day) for day in DAYS}
        text = f"Hoy {' y '.join(dice.sample(WORDS, 2))}."
        url, day = f"https://datos.example/{dice.randrange(8)}", str(dice.choice(DAYS))
        save_documents(
            room.db, [build_document(room.edition, url=url, text=text, published_at=day)], redate=True
        )
        library.index()
        documents = room.db.execute("SELECT url, day, text FROM trusted_documents").fetchall()
        for (query, day), found in bearing().items():
            related = (
                d for d in documents if d["day"] <= day and is_related(query, d["text"], library.language)
            )
            assert {(p.url, p.day, p.text) for p in found} == {tuple(d.values()) for d in related}
            told[found != before[query, day], library.may_have_news([query], day, versions[day])] += 1
    assert not told[True, False]
    assert min(told[True, True], told[False, False]) > 10 * told[False, True]


def test_a_library_in_use_sees_what_another_has_indexed(open_desk, shelve):
    ours, theirs = open_desk().library, open_desk().library
    ours.index()
    assert not ours.by_words("puerto", date.max)
    for text in ("El puerto cerró por obras.", "El puerto abrió de nuevo."):
        shelve("puerto", text)
        theirs.index()
        ours.index()
        assert [passage.text for passage in ours.by_words("puerto", date.max)] == [text]


def test_another_language_cuts_the_documents_again(room, shelve):
    shelve("obras", "Terminaron las reparaciones.")
    right, room.edition = room.edition, room.edition.model_copy(update={"language": "en"})
    before = library_of(room).version(date.max)
    room.edition = right
    assert [p.text for p in library_of(room).by_words("terminó", date.max)] == [
        "Terminaron las reparaciones."
    ]
    assert library_of(room).version(date.max) == before + 1


def test_another_encoder_packs_the_vectors_again(room, shelve):
    class Shorter(Letters):
        name = "shorter"

        def encode(self, texts):
            return np.eye(3, dtype=np.float32)[[len(text) % 3 for text in texts]]

    shelve("puerto", "El puerto cerró por obras.")
    assert library_of(room).by_meaning("puerto", date.max)
    library = Library(room.db, room.edition, StoredEncoder(room.db, Shorter()))
    assert list(library.by_meaning("El puerto cerró por obras.", date.max).values()) == [1]

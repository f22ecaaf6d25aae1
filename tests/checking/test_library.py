"""Real models and Postgres. None of these facts is among those that the weights were fitted on."""

import json
from datetime import date

import pytest

from news_eval.retrieval import evaluate_retrieval
from news_eval.verdicts import Labelled, LabelledClaim
from news_resources.db.inferences import StoredEntailment

DOCUMENTS = {
    "es": """En 2024 se vacunó a 18,400 niños contra el sarampión en la provincia de Lomaverde.
En 2023 se vacunó a 12,900 niños contra el sarampión en la provincia de Lomaverde.
En 2024 se vacunó a 7,150 niños contra el sarampión en la provincia de Cayo Azul.
La tasa de analfabetismo en Cayo Azul fue de 6.8% en 2024.
Durante 2024 se sembraron 52,000 árboles en Lomaverde.""",
    "en": """Libraries in Harwick lent 73,500 books during 2024.
Libraries in Harwick lent 61,200 books during 2022.
The recycling rate in Stonemere stood at 34 percent in 2024.
The tunnel built in Stonemere in 2023 cost 57 million dollars.""",
}
CLAIMS = {
    "es": {
        "Un total de 18,400 niños fueron vacunados contra el sarampión en Lomaverde en 2024.": "supported",
        "Un total de 31,000 niños fueron vacunados contra el sarampión en Lomaverde en 2024.": "contradicted",
        "Un total de 12,900 niños fueron vacunados contra el sarampión en Lomaverde en 2024.": "contradicted",
        "Un total de 18,400 niños fueron vacunados contra el sarampión en Lomaverde en 2021.": "insufficient",
        "Un total de 7,150 niños fueron vacunados contra el sarampión en Río Pardo en 2024.": "insufficient",
        "El analfabetismo en Cayo Azul alcanzó el 6.8 por ciento el año pasado.": "supported",
        "El analfabetismo en Cayo Azul alcanzó el 14 por ciento en 2024.": "contradicted",
        "El analfabetismo en Lomaverde alcanzó el 14 por ciento en 2024.": "insufficient",
        "Lomaverde sembró 52 mil árboles en 2024.": "supported",
        "Río Pardo sembró 52 mil árboles en 2024.": "insufficient",
        "Río Pardo sembró 9 mil árboles en 2024.": "insufficient",
        "En 2024 se sembraron 140,000 árboles en todo el país.": "insufficient",
    },
    "en": {
        "In 2024, 73,500 books were borrowed from libraries in Harwick.": "supported",
        "In 2024, 98,000 books were borrowed from libraries in Harwick.": "contradicted",
        "In 2019, 98,000 books were borrowed from libraries in Harwick.": "insufficient",
        "Stonemere's recycling rate reached 34% in 2024.": "supported",
        "Stonemere's recycling rate reached 52% in 2024.": "contradicted",
        "Harwick's recycling rate reached 34% in 2024.": "insufficient",
        "The hospital built in Stonemere in 2023 cost 20 million dollars.": "insufficient",
    },
}


@pytest.mark.parametrize("code", ["es", "en"])
def test_a_figure_is_judged_by_its_own_year_and_place(room, open_desk, shelve, ask, code):
    room.edition = room.edition.model_copy(update={"language": code})
    shelve("memoria", DOCUMENTS[code])
    desk = open_desk()
    results = {claim: ask(desk, claim, language=code) for claim in CLAIMS[code]}
    assert {claim: result.verdict for claim, result in results.items()} == CLAIMS[code]
    for result in results.values():
        cited = [evidence for evidence in result.evidence if evidence.stance != "neutral"]
        assert len(cited) == (result.verdict != "insufficient")
        assert all(e.quote in DOCUMENTS[code] and e.day == date(2025, 6, 1) for e in cited)
        assert result.verdict == "insufficient" or result.confidence >= room.edition.audit.least_confidence
        assert len(result.queries) == (3 if result.search_more else 1)


def test_nothing_published_later_is_used(open_desk, shelve, ask):
    claim = next(iter(CLAIMS["es"]))
    shelve("memoria", DOCUMENTS["es"], day="2025-07-01")
    assert ask(open_desk(), claim).verdict == "unchecked"
    shelve("otra", "El puerto de Lomaverde cerró por obras.")
    result = ask(open_desk(), claim)
    assert (result.verdict, [e.url for e in result.evidence]) == (
        "insufficient",
        ["https://datos.example/otra"],
    )


def test_search_finds_by_meaning_what_shares_no_word(open_desk, shelve):
    for number in range(8):
        shelve(f"acta-{number}", f"El acta número {number} del concejo trata del alumbrado.")
    shelve("lluvia", "Las precipitaciones anegaron numerosas viviendas.")
    library = open_desk().library
    library.index()
    assert not library.by_words("La lluvia inundó muchas casas", date.max)
    assert library.search("La lluvia inundó muchas casas", date.max)[0].url.endswith("lluvia")


def test_a_pair_is_read_once(room, entailment):
    pairs = [("Llueve en Lomaverde.", "Llueve."), ("Hace sol.", "Llueve.")]
    first = StoredEntailment(room.db, entailment).infer(pairs)

    class Absent:
        name = entailment.name

    assert StoredEntailment(room.db, Absent()).infer(pairs[::-1]) == first[::-1]
    assert first[0].entails > 0.9 > first[1].entails


def test_measuring_search_leaves_the_library_alone(open_desk, shelve):
    shelve("memoria", DOCUMENTS["es"])
    desk = open_desk()
    desk.library.index()
    before = desk.library.version(date.max), desk.library.by_words("sarampión", date.max)
    rows = [("El puente se cayó.", "El puente colapsó."), ("Subió el pan.", "El pan es más caro.")]
    claims = [
        LabelledClaim(claim=claim, label="supported", evidence=[{"text": text}]) for claim, text in rows
    ]
    result = evaluate_retrieval(desk, Labelled("dos", claims))
    assert (result["claims"], result["documents"], result["both"]) == (2, 2, 1)
    desk.library.index()
    assert (desk.library.version(date.max), desk.library.by_words("sarampión", date.max)) == before


def test_check_reports_bad_lines_and_goes_on(contraste, tmp_path):
    lines = [
        json.dumps(
            {"id": 7, "claim": "El puente se cayó.", "evidence": [{"text": "Hace sol."}], "label": "x"}
        ),
        "{not json",
        "",
        json.dumps({"id": "b", "claim": " "}),
        json.dumps({"id": "c", "claim": "Llueve.", "evidence": [{"text": "Llueve.", "trust": "great"}]}),
        json.dumps({"id": "d", "claim": "Il pleut.", "language": "fr"}),
        json.dumps({"id": "e", "claim": "The bridge fell.", "date": "2024-05-01T10:00:00Z"}),
    ]
    (file := tmp_path / "claims.jsonl").write_text("\n".join(lines))
    done = contraste("check", "--file", file, "--json")
    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(r["id"], r["verdict"], r["queries"]) for r in results] == [
        (7, "insufficient", []),
        ("e", "unchecked", []),
    ]
    assert set(results[0]) == {
        *["id", "claim", "verdict", "contested", "ruling", "confidence", "search_more", "queries", "evidence"]
    }
    assert [number for number in range(1, 8) if f"{file}:{number}: " in done.stderr] == [2, 4, 5, 6]
    assert "no evidence source" in done.stderr
    assert done.returncode == 1


@pytest.mark.parametrize("arguments", [[], ["..."], ["--file", "absent.jsonl"]])
def test_check_refuses_in_one_sentence(contraste, arguments):
    done = contraste("check", *arguments)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)

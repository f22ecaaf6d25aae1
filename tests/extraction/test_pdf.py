import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest

from news_resources.web.extract import NotAnArticle


def test_paragraphs_cross_lines_and_pages_without_their_headers(site, pdf):
    lines = [
        "Resumen",
        *(line for text in site.paragraphs for line in textwrap.wrap(text, 70)),
    ]
    pages = [["Informe sobre el puente", *lines[n * 5 : n * 5 + 5], f"Página {n + 1} de 3"] for n in range(3)]
    found = site.read(pdf(pages, "/Title (informe_v2.docx) /CreationDate (D:20250603211500-04'00')"))
    assert found.text == f"Informe sobre el puente\n\nResumen\n\n{site.text}"
    assert (found.title, found.language) == ("Informe sobre el puente", "es")
    assert (found.published_at.isoformat(), found.dating.origin) == ("2025-06-03T21:15:00-04:00", "pdf")


def test_a_word_cut_at_the_margin_is_joined(site, pdf):
    found = site.read(
        pdf(
            [["El puente costó 48 millones, según el ayunta-", "miento de Villa Cerezo."]],
            "/Title (Ley de puentes)",
        )
    )
    assert found.text == "El puente costó 48 millones, según el ayuntamiento de Villa Cerezo."
    assert (found.title, found.published_at) == ("Ley de puentes", None)


def test_scans_and_damaged_or_endless_files_are_refused(site, pdf):
    for body, reason in [
        (pdf([[]]), "scan"),
        (b"%PDF-1.7 cut short", "damaged"),
        (pdf([[]] * 2001), "2000 pages"),
    ]:
        with pytest.raises(NotAnArticle, match=reason):
            site.read(body)


def test_files_can_be_read_from_many_threads(site, pdf):
    texts = [f"La resolución número {number} entra en vigor mañana." for number in range(40)]
    with ThreadPoolExecutor(8) as pool:
        assert [found.text for found in pool.map(site.read, [pdf([[text]]) for text in texts])] == texts

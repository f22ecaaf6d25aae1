import csv
import gzip
import io
import json
import os
import threading
import zipfile
from datetime import datetime, time

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from news_assets.ingestion.importing import lines
from news_assets.ingestion.importing.files import FileImport
from news_assets.ingestion.importing.formats import read_rows
from news_resources.db.articles import export_articles
from news_resources.db.connection import connect

HEADER = ["url", "text", "published_at"]
ROWS = [
    [
        "https://elfaro.example/1",
        'El niño dijo: “sí”, y pagó 5 €.\nAño "nuevo"; más.',
        "2020-05-04T00:00:00-04:00",
    ],
    ["https://elfaro.example/2", "Llovió en la montaña.", "2020-05-14T09:30:00-04:00"],
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
JSONL = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)


def table(rows, **dialect):
    csv.writer(file := io.StringIO(), **dialect).writerows(rows)
    return file.getvalue()


def dated(*dates):
    return [[*row[:2], written] for row, written in zip(ROWS, dates, strict=True)]


def workbook(*sheets):
    book = openpyxl.Workbook(write_only=True)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Hoja{number}")
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.fixture
def take(room, tmp_path):
    """Import a file of this content, and give the articles held and the refusals."""

    def run(content, name="f"):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        said = []
        FileImport(room.edition, path, said.append).run(room.db)
        refusals = [line.removeprefix(f"{tmp_path}/") for line in said if ": refused, " in line]
        return [[article[name] for name in HEADER] for article in export_articles(room.db)], refusals

    return run


SAVED_AS = {
    "jsonl": JSONL,
    "jsonl from Windows": ("\n" + JSONL).replace("}\n", "}\r\n\r\n").encode("utf-16"),
    "jsonl joined and zipped": gzip.compress(("\ufeff" + JSONL.replace("}\n{", "}\n\ufeff{")).encode()),
    "json array": json.dumps(RECORDS, indent=2),
    "json array on one line": json.dumps(RECORDS),
    "csv": table([HEADER, *ROWS]).encode("utf-8-sig"),
    "csv from a Spanish Excel": table(
        [
            ["Noticias"],
            [],
            [" Enlace", "TEXTO", "Fecha de publicación"],
            *dated("4/5/2020", "14/5/20 9:30 a. m."),
            [""] * 3,
        ],
        delimiter=";",
    ).encode("cp1252"),
    "csv with accents only far down": (table([HEADER]) + "\n" * 300_000 + table(ROWS)).encode("cp1252"),
    "csv with longer names": table([["Article link", "Texto de la nota", "Fecha"], *ROWS]),
    "tsv with day numbers": table([HEADER, *dated("43955", "43965,395833333")], delimiter="\t").encode(
        "utf-16"
    ),
    "csv with its header repeated": table([HEADER, ROWS[0], HEADER, ROWS[1]]),
    "xlsx on several sheets": workbook(
        [["Notas"]],
        [["Mayo"], HEADER, ROWS[0], []],
        [
            ["Enlace", "Texto", "Fecha", "Hora"],
            [*ROWS[1][:2], datetime.fromisoformat("2020-05-14"), time(9, 30)],
        ],
    ),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_every_way_of_saving_gives_the_same_articles(take, form):
    assert take(SAVED_AS[form]) == (ROWS, [])


@pytest.mark.parametrize(
    ("cell", "clock"),
    [
        (0.875, "21:00"),
        ("9 p. m.", "21:00"),
        ("21.30", "21:30"),
        (datetime.fromisoformat("1900-01-01T21:30"), "21:30"),
    ],
)
def test_a_time_in_its_own_column_is_kept(take, cell, clock):
    [article], _ = take(workbook([[*HEADER, "Hora"], [*ROWS[0][:2], "4/5/2020", cell]]))
    assert article[2] == f"2020-05-04T{clock}:00-04:00"


def test_an_address_may_be_typed_from_www_or_lie_behind_a_cell(take):
    book = openpyxl.Workbook()
    for row in [HEADER, ["Ver nota", *ROWS[0][1:]], ["www.elfaro.example/2", *ROWS[1][1:]], ROWS[0]]:
        book.active.append(row)
    book.active["A2"].hyperlink = ROWS[0][0]
    book.active["A3"].hyperlink = book.active["A4"].hyperlink = "https://elfaro.example/retyped"
    book.save(file := io.BytesIO())
    assert take(file.getvalue()) == ([ROWS[0], ["https://www.elfaro.example/2", *ROWS[1][1:]]], [])


@pytest.mark.parametrize(
    ("column", "cells", "outlet"),
    [
        ("Fuente", ["EFE", "Redacción"], "elfaro.example"),
        ("Source", ["web", "print"], "elfaro.example"),
        ("Medio", ["https://www.c.example/1", "https://c.example/2"], "c.example"),
    ],
)
def test_one_site_does_not_pass_for_two_outlets(take, room, column, cells, outlet):
    rows = [[*row, cell] for row, cell in zip(ROWS, cells, strict=True)]
    assert not take(table([[*HEADER, column], *rows]))[1]
    assert [article["outlet"] for article in export_articles(room.db)] == [outlet, outlet]


def broken(**fields):
    return json.dumps(RECORDS[0] | {"url": "https://elfaro.example/3"} | fields).encode()


def test_bad_lines_are_named_and_the_good_ones_kept(take, monkeypatch):
    monkeypatch.setattr(lines, "LONGEST_LINE", 20_000)
    bad = {
        b"[1, 2]": "not a JSON object",
        b'{"url": "cut': "not JSON",
        b"[" * 10_000: "nested too deeply",
        broken(text="x" * 50_000): "longer than 20,000",
        broken(text=None): "no text",
        broken(text=["a"]): "text is not text",
        broken(text="a\0"): "NUL",
        broken(text="\ud83d"): "broken character",
        broken(text="CAFE").replace(b"E", b"\xe9"): "broken character",
        broken(url="file:///notes"): "must begin with http",
        broken(published_at=2020): "not a whole date",
    }
    articles, refusals = take(b"\n".join([*bad, JSONL.encode()]), "f.jsonl")
    assert articles == ROWS
    for number, (refusal, reason) in enumerate(zip(refusals, bad.values(), strict=True), 1):
        assert refusal.startswith(f"f.jsonl:{number}: ")
        assert reason in refusal


def test_a_broken_csv_row_costs_only_itself(take):
    unclosed = 'https://elfaro.example/3,"Sin cerrar,2020-05-04\n'
    unquoted = "https://elfaro.example/4,Uno, dos,2020-05-04\n"
    articles, refusals = take(table([HEADER]) + unclosed + table(ROWS[1:]) + table(ROWS[:1]) + unquoted)
    assert articles == ROWS
    assert [refusal.split()[0] for refusal in refusals] == ["f:2:", "f:6:"]


def test_a_bad_cell_is_named_by_sheet_and_row(take):
    articles, [refusal] = take(workbook([HEADER, *dated(ROWS[0][2], "pronto")]))
    assert articles == ROWS[:1]
    assert refusal.startswith("f:Hoja1:3: ")


def test_dates_in_the_other_order_are_not_misread(take):
    articles, refusals = take(table([HEADER, *dated("05/04/2020", "05/14/2020")]))
    assert not articles
    assert ["--date-order MDY" in refusal for refusal in refusals] == [True, True]


def zipped(name):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(name, "<x/>")
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (None, "No such file"),
        (
            "url,text\nhttps://a.example/1,Hola",
            "published_at: give that name to the one that holds it, of 'url', 'text'",
        ),
        (bytes(range(256)), "neither JSON Lines nor a table"),
        (b"\xd0\xcf\x11\xe0 old", "save it as xlsx"),
        (b"\x1f\x8b not gzip", "cannot be read"),
        (zipped("word/document.xml"), "xlsx workbook"),
        (json.dumps(RECORDS, indent=1)[:-9], "not JSON"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read_gets_one_sentence(take, content, reason):
    articles, [refusal] = take(content)
    assert not articles
    assert reason in refusal


def test_a_pipe_loses_nothing(take, tmp_path):
    os.mkfifo(tmp_path / "f")
    threading.Thread(target=(tmp_path / "f").write_bytes, args=[JSONL.encode()], daemon=True).start()
    assert take(None) == (ROWS, [])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text("añ€\"',;|\t\n{[ \u2028"), min_size=1), st.sampled_from(",;\t|"))
def test_any_text_survives_csv(tmp_path, texts, delimiter):
    rows = [["u", f"<{text}>", "d"] for text in texts]
    (tmp_path / "f").write_bytes(table([HEADER, *rows], delimiter=delimiter).encode())
    assert [values["text"] for _, values in read_rows(tmp_path / "f", ["utf-8"])] == [row[1] for row in rows]


def page(day, news):
    paragraphs = "".join(
        f"<p>{news}, informó la capitana Ana Paz en el parte número {n}, que los pescadores de Bahía Clara "
        f"escucharon por la radio del muelle antes de salir a faenar.</p>"
        for n in range(5)
    )
    return (
        f'<html lang="es"><head><title>{news}</title><meta property="article:published_time" '
        f'content="{day}T10:00:00-04:00"></head><body><article><h1>{news}</h1>{paragraphs}</article></body></html>'
    ).encode()


def archive(*captures):
    writer = WARCWriter(file := io.BytesIO())
    for slug, body, headers in captures:
        http = StatusAndHeaders("200 OK", list(({"Content-Type": "text/html"} | headers).items()), "HTTP/1.1")
        when = {"WARC-Date": "2020-06-01T00:00:00Z"}
        url = f"https://elfaro.example/{slug}"
        writer.write_record(
            writer.create_warc_record(
                url, "response", io.BytesIO(body), len(body), warc_headers_dict=when, http_headers=http
            )
        )
    return file.getvalue()


CAPTURES = [
    ("cierra-el-puerto", page("2020-05-04", "Cerró el puerto"), {}),
    ("logo.png", b"\x89PNG", {"Content-Type": "image/png"}),
    ("abre-el-puerto", gzip.compress(page("2020-05-14", "Abrió el puerto")), {"Content-Encoding": "gzip"}),
]


def test_a_web_archive_ends_as_articles_on_their_own_days(take, room):
    articles, refusals = take(archive(*CAPTURES))
    assert [(text[:15], at[:10]) for _, text, at in articles] == [
        ("Cerró el puerto", "2020-05-04"),
        ("Abrió el puerto", "2020-05-14"),
    ]
    assert not refusals
    assert take(gzip.compress(gzip.decompress(archive(*CAPTURES)))) == (articles, [])
    assert room.db.execute("SELECT count(*) FROM raw_pages").fetchone()["count"] == 2


@pytest.mark.parametrize("cut", [30, 400, 650])
@pytest.mark.parametrize("unzip", [bytes, gzip.decompress])
def test_an_archive_cut_short_keeps_its_whole_pages_and_says_so(take, unzip, cut):
    first, last = unzip(archive(CAPTURES[0])), unzip(archive(CAPTURES[2]))
    articles, refusals = take(first + last[: min(cut, len(last) - 60)])
    assert (len(articles), len(refusals)) == (1, 1)


def test_a_hugely_compressed_page_is_refused(take):
    bomb = ("bomba", gzip.compress(b" " * 30_000_000), {"Content-Encoding": "gzip"})
    articles, [refusal] = take(archive(bomb, CAPTURES[0]))
    assert len(articles) == 1
    assert "larger than 20 MB" in refusal


def test_the_command_goes_on_past_bad_input_and_then_fails(contraste, tmp_path):
    (tmp_path / "a.jsonl").write_text(JSONL + "oops\n", "utf-8")
    result = contraste("import", tmp_path / "missing.csv", tmp_path, tmp_path / "a.jsonl")
    assert (result.returncode, result.stdout) == (1, "")
    assert "missing.csv: refused" in result.stderr
    assert "a.jsonl:3: refused" in result.stderr
    assert "2 new, 0 edited, 0 unchanged, 1 refused" in result.stderr
    assert "contraste run --from 2020-05-04 --to 2020-05-14 --no-crawl" in result.stderr
    assert "Traceback" not in result.stderr


def test_the_command_takes_evidence_and_an_order_and_loads_nothing_heavy(contraste, tmp_path):
    (tmp_path / "a.csv").write_text(table([HEADER, *dated("05/04/2020", "05/14/2020")]), "utf-8")
    result = contraste(
        "import", tmp_path / "a.csv", "--trusted", "--date-order", "mdy", PYTHONPROFILEIMPORTTIME="1"
    )
    assert result.returncode == 0
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "psycopg" in loaded
    assert not loaded & {"dagster", "torch", "transformers", "trafilatura"}
    with connect(contraste.environment["DATABASE_URL"]) as db:
        days = [str(row["day"]) for row in db.execute("SELECT day FROM trusted_documents ORDER BY day")]
    assert days == ["2020-05-04", "2020-05-14"]

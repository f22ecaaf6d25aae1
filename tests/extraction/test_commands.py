import gzip
import json

import pytest
from typer.testing import CliRunner

from news_cli.main import app
from news_resources.errors import ContrasteError


@pytest.fixture
def run(tmp_path):
    def invoke(*arguments):
        result = CliRunner().invoke(
            app, list(map(str, arguments)), env={"CONTRASTE_HOME": str(tmp_path / "home")}
        )
        assert not (tmp_path / "home").exists(), "these commands need no database"
        return result

    return invoke


def test_extract_prints_a_line_for_every_file_in_order(site, run, tmp_path):
    page = site.page(datePublished="2025-06-03T21:15:00+02:00", author="EFE").encode()
    files = {
        "a.html": page,
        "b.html": b"",
        "c.html.gz": gzip.compress(page),
        "d.html.gz": gzip.compress(page)[:99],
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    result = run("extract", *(tmp_path / name for name in [*files, "missing.html"]))
    records = list(map(json.loads, result.stdout.splitlines()))
    assert [record.get("kind") for record in records] == [None, "empty", None, "unreadable", "unreadable"]
    expected = [site.headline, site.text, "2025-06-03T21:15:00+02:00", ["EFE"], "es"]
    assert [records[2][key] for key in ("title", "text", "published_at", "authors", "language")] == expected
    assert "3 of 5" in str(result.exception)
    assert run("extract", tmp_path / "a.html", "--url", site.url).exit_code == 0


def test_the_measure_counts_what_is_missed(site, run, tmp_path):
    (tmp_path / "pages").mkdir()
    pages = {"whole": site.page(datePublished="2025-06-03T21:15:00-04:00"), "blank": "<html></html>"}
    with (tmp_path / "gold.jsonl").open("w") as gold:
        for id, page in pages.items():
            (tmp_path / "pages" / f"{id}.html.gz").write_bytes(gzip.compress(page.encode()))
            label = {
                "url": site.url,
                "text": site.text,
                "title": site.headline,
                "published_at": "2025-06-03T21:15",
            }
            print(json.dumps({"id": id, **label}), file=gold)
    report = json.loads(run("eval", "extraction", "--data", tmp_path, "--json").stdout)
    halves = {"recall": 0.5, "titles": 0.5, "days": 0.5}
    assert report["contraste"]["all"] == {"pages": 2, "f1": 2 / 3, "precision": 1, "authors": None, **halves}
    assert report["trafilatura"]["all"]["recall"] > 0
    assert "0.667" in run("eval", "extraction", "--data", tmp_path).stdout


def test_the_measure_says_what_its_folder_must_hold(run, tmp_path):
    error = run("eval", "extraction", "--data", tmp_path).exception
    assert isinstance(error, ContrasteError) and "gold.jsonl" in str(error)

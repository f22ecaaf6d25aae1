"""The demo, through the real command: crawl, models, Dagster and Postgres."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from news_resources.db.connection import connect

COMMAND = Path(sys.executable).with_name("contraste")


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """Runs the demo once, and gives a function that runs other commands on its database."""
    home = tmp_path_factory.mktemp("home")

    def run(*arguments, **environment):
        own = {"CONTRASTE_HOME": str(home / "demo"), "CONTRASTE_EDITION": str(home / "demo/edition.toml")}
        done = subprocess.run(
            [COMMAND, *arguments], env=os.environ | own | environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done

    def run_demo(**environment):
        users = {"CONTRASTE_HOME": str(home), "CONTRASTE_EDITION": "us", "DATABASE_URL": "not to be used"}
        return run("demo", "--no-serve", **users, **environment)

    run.first, run.again = run_demo(), run_demo
    yield run
    run("db", "stop")


def export(demo, kind):
    return [json.loads(line) for line in demo("export", kind).stdout.splitlines()]


@pytest.fixture(scope="module")
def published(demo):
    articles = export(demo, "published")

    def about(word):
        [article] = [article for article in articles if word in article["title"].lower()]
        return article

    about.all = articles
    return about


def test_the_summary_is_plain_and_on_standard_error(demo):
    assert not demo.first.stdout
    assert "41 articles" in demo.first.stderr
    assert "Warning" not in demo.first.stderr


def test_every_quote_is_verbatim_and_none_is_from_an_opinion_piece(demo, published):
    documents = export(demo, "articles") + export(demo, "documents")
    texts = {document["url"]: f"{document['title']}\n{document['text']}" for document in documents}
    assert len(published.all) == 9
    for article in published.all:
        assert all(sentence["citations"] for sentence in article["body"])
        quotes = [quote for sentence in article["body"] for quote in sentence["citations"]]
        quotes += [quote for claim in article["claims"] for quote in claim["evidence"]]
        quotes += [side for conflict in article["conflicts"] for side in conflict["sides"]]
        assert all(quote["quote"] in texts[quote["url"]] for quote in quotes + article["framing"])
        assert not any("/opinion/" in source["url"] for source in article["sources"])


def test_adverts_and_comments_are_not_article_text(demo):
    texts = " ".join(article["text"] for article in export(demo, "articles"))
    assert "prize draw" not in texts
    assert "nobody listened" not in texts


def test_the_wire_story_is_one_voice(published):
    volcano = published("volcano")
    assert (volcano["voices"], len(volcano["sources"])) == (1, 4)


def test_the_only_disagreement_is_the_ferrys(published):
    [conflict] = [conflict for article in published.all for conflict in article["conflicts"]]
    assert [conflict] == published("ferry")["conflicts"]
    assert sorted(side["quote"].split()[4] for side in conflict["sides"]) == ["12", "17"]


def test_loaded_wording_is_shown_and_not_repeated(published):
    tax = published("tax")
    loaded = {span["quote"] for span in tax["framing"]}
    assert {"draconian", "magnificent"} <= loaded
    assert not any(word in sentence["text"] for word in loaded for sentence in tax["body"])


def test_the_official_source_supports_one_claim_and_contradicts_another(published):
    claims = [claim for article in published.all for claim in article["claims"]]
    [contradicted] = [claim for claim in claims if claim["verdict"] == "contradicted"]
    assert "480 classrooms" in contradicted["text"]
    assert not contradicted["confirmed"]
    supported = [claim["text"] for claim in claims if claim["verdict"] == "supported"]
    assert supported
    assert all("5.2 percent" in text for text in supported)


def test_the_story_that_goes_on_is_revised(published):
    bridge = published("bridge")
    assert (bridge["revision"], bridge["day"], len(bridge["sources"])) == (2, "2026-03-11", 6)


def test_dagster_recorded_each_asset_in_the_same_database(demo):
    with connect(demo("db", "url").stdout.strip()) as db:
        rows = db.execute(
            "SELECT asset_key, partition FROM event_logs WHERE dagster_event_type = 'ASSET_MATERIALIZATION'"
        )
        done = {(json.loads(row["asset_key"])[0], row["partition"]) for row in rows}
    assets = ("raw_pages", "trusted_documents", "stories", "story_audits", "outlet_scores", "finished_days")
    assert {(asset, day) for asset in assets for day in ("2026-03-10", "2026-03-11")} <= done


def test_a_second_run_changes_nothing_and_loads_no_model(demo, published):
    imported = {
        line.rpartition("|")[2].strip()
        for line in demo.again(PYTHONPROFILEIMPORTTIME="1").stderr.splitlines()
    }
    assert "dagster" in imported
    assert not imported & {"torch", "transformers", "onnxruntime", "openvino", "langgraph"}
    assert export(demo, "published") == published.all
    assert "Days due:  none" in demo("status").stdout

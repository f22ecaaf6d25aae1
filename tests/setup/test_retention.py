import re
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest
from psycopg.types.json import Jsonb

from news_assets.ingestion.reading import read_pages
from news_resources.db.connection import connect
from news_resources.db.maintenance.retention import prune
from news_resources.db.pages import Page, mark_unread, save_pages
from news_resources.editions.retention import RetentionSettings
from tests.setup.filling import EDITION, contents, exports

WEEK = RetentionSettings(raw_pages_days=7, caches_days=7)
CACHES = {"embeddings", "inferences", "llm_replies", "web_pages", "web_searches"}
CITED = {
    "https://post.example/news/averly-bridge-closes",
    "https://lantern.example/city/bridge-shut-six-weeks",
    "https://records.example/notices/bridge-repairs",
}
LIBRARY = "https://post.example/news/library-opens-later"
WEB_PAGE = "https://records.example/reports/traffic"


@pytest.fixture
def db(filled):
    with connect(filled) as db:
        age(db, 8)
        yield db


def age(db, days):
    db.execute(
        "UPDATE raw_pages SET fetched_at = now() - %s * interval '1 day' + id * interval '1 s'", [days]
    )
    for cache in CACHES:
        db.execute(f"UPDATE {cache} SET created_at = now() - %s * interval '1 day'", [days])


def kept_pages(db):
    return {row["url"] for row in db.execute("SELECT url FROM raw_pages WHERE body IS NOT NULL")}


def changed(before, after):
    return {name for name in before if before[name] != after[name]}


def test_nothing_goes_by_default_or_before_its_time_or_in_a_dry_run(db, filled, edition):
    before = contents(filled)
    assert prune(db, edition.retention) == {}
    assert not any(prune(db, RetentionSettings(raw_pages_days=9, caches_days=9)).values())
    foreseen = prune(db, WEEK, dry_run=True)
    assert contents(filled) == before
    assert prune(db, WEEK) == foreseen
    assert not any(prune(db, WEEK).values())


@pytest.mark.parametrize(("key", "tables"), [("raw_pages_days", {"raw_pages"}), ("caches_days", CACHES)])
def test_each_setting_touches_its_own_tables_and_no_other(db, filled, key, tables):
    before, exported = contents(filled), exports(filled)
    assert prune(db, RetentionSettings(**{key: 7})).keys() == tables
    assert changed(before, contents(filled)) == tables
    assert exports(filled) == exported


def test_cited_and_unread_pages_stay(db):
    save_pages(db, [Page("https://post.example/unread", b"<html>", datetime(2020, 1, 1, tzinfo=UTC))])
    prune(db, WEEK)
    assert kept_pages(db) == CITED | {"https://post.example/unread"}


@pytest.mark.parametrize(
    "citing",
    [
        # A revision that is no longer current.
        "INSERT INTO publications (story_id, day, digest, facts, article, outlets)"
        " SELECT story_id, day - 1, 'old', 'old', %s, outlets FROM publications",
        "UPDATE acts SET detail = %s",
        "UPDATE story_audits SET audit = %s",
    ],
)
def test_what_any_revision_editor_or_audit_cites_stays(db, citing):
    # The page's address is not always its article's.
    db.execute("UPDATE raw_pages SET url = url || '?amp' WHERE url = %s", [LIBRARY])
    cites = {"body": [{"citations": [{"url": LIBRARY}]}], "claims": [{"evidence": [{"url": WEB_PAGE}]}]}
    db.execute(citing, [Jsonb(cites)])
    prune(db, WEEK)
    assert f"{LIBRARY}?amp" in kept_pages(db)
    assert db.execute("SELECT url FROM web_pages").fetchall() == [{"url": WEB_PAGE}]
    assert db.execute("SELECT urls FROM web_searches").fetchall() == [{"urls": [WEB_PAGE]}]


def test_vectors_that_articles_and_passages_stand_on_stay(db):
    query = "SELECT text_hash FROM article_embeddings UNION SELECT text_hash FROM passages"
    stored = {row["text_hash"] for row in db.execute("SELECT text_hash FROM embeddings")}
    in_use = stored & {row["text_hash"] for row in db.execute(query)}
    prune(db, WEEK)
    assert in_use <= {row["text_hash"] for row in db.execute("SELECT text_hash FROM embeddings")} < stored


def test_pages_can_be_read_again_and_fetched_again_afterwards(db, filled, edition):
    first = Page(
        "https://post.example/news/no-date-given", b"<p>Nothing yet.</p>", datetime(2020, 1, 1, tzinfo=UTC)
    )
    save_pages(db, [first])
    read_pages(db, edition)
    before = exports(filled)
    prune(db, WEEK)
    mark_unread(db, None)
    # Its feed now says more of it, so the same bytes are read again.
    assert save_pages(db, [replace(first, fetched_at=datetime.now(UTC), listed={"title": "Soon"})]) == 1
    reading = read_pages(db, edition)
    assert (reading.saved.unchanged, reading.set_aside.total()) == (2, 1)
    assert exports(filled) == before


def test_the_command(contraste, db, filled, tmp_path):
    edition = tmp_path / "edition.toml"
    edition.write_text(Path(EDITION).read_text() + "[retention]\nraw_pages_days = 7\n")
    assert (
        "keeps everything" in contraste("db", "prune", DATABASE_URL=filled, CONTRASTE_EDITION=EDITION).stderr
    )
    result = contraste("db", "prune", DATABASE_URL=filled, CONTRASTE_EDITION=str(edition))
    assert result.stdout == "raw_pages: 5 removed\n"


@pytest.mark.slow
def test_the_demo_stays_done_after_pruning_and_after_a_restore(contraste, new_database, tmp_path):
    assert contraste("demo", "--no-serve").returncode == 0
    edition = tmp_path / "home/demo/edition.toml"
    edition.write_text(edition.read_text() + "\n[retention]\nraw_pages_days = 7\ncaches_days = 7\n")
    demo = {"CONTRASTE_HOME": str(edition.parent), "CONTRASTE_EDITION": str(edition), "DATABASE_URL": ""}
    try:
        url = contraste("db", "url", **demo).stdout.strip()
        with connect(url) as db:
            age(db, 8)
            first, last = db.execute("SELECT min(day), max(day) FROM finished_days").fetchone().values()
        exported, status = exports(url), contraste("status", **demo).stdout
        assert re.search(r"(?s)raw_pages: [1-9].*inferences: [1-9]", contraste("db", "prune", **demo).stdout)
        assert contraste("db", "backup", tmp_path / "demo.zip", **demo).returncode == 0
        pruned = contents(url)
    finally:
        contraste("db", "stop", **demo)

    copy = demo | {"DATABASE_URL": new_database()}
    assert contraste("db", "restore", tmp_path / "demo.zip", **copy).returncode == 0
    assert contents(copy["DATABASE_URL"]) == pruned
    days = [line for line in status.splitlines() if line.startswith("Days")]
    assert days and days == [line for line in contraste("status", **copy).stdout.splitlines() if line in days]
    assert contraste("run", "--from", first, "--to", last, "--no-crawl", **copy).returncode == 0
    assert exports(copy["DATABASE_URL"]) == exported
    # Filing the stories under categories embeds their openings again. None is audited again.
    assert changed(pruned, contents(copy["DATABASE_URL"])) == {"embeddings", "finished_days", "last_writes"}


def test_no_removed_row_makes_postgres_read_a_whole_table(db):
    unindexed = db.execute(
        """
        SELECT conname FROM pg_constraint WHERE confrelid::regclass::text = ANY(%s)
        AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = conrelid AND indkey[0] = ANY(conkey))
        """,
        [list(CACHES)],
    )
    assert unindexed.fetchall() == []

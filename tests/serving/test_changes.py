"""ETags, kept answers, and the feed of changes."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from news_resources.db import reading, story_summaries
from news_resources.db.connection import SCHEMA, connect
from news_resources.db.maintenance.backup import back_up
from news_resources.db.maintenance.restore import restore
from news_resources.db.tables import columns_by_table

ARTICLE = "/api/v1/articles/bridge"
REVISE = """
    UPDATE published_articles
    SET article = jsonb_set(article::jsonb, '{revision}', to_jsonb((article ->> 'revision')::int + 1))::json
    WHERE id = %s
"""


def changes(web, **parameters):
    page = web.get("/api/v1/changes", params=parameters).raise_for_status().json()
    return [(one["id"], one["change"], one["revision"] or one["into"]) for one in page["items"]], page[
        "resume"
    ]


def test_an_etag_lasts_as_long_as_the_content(web, room, news):
    for path in (ARTICLE, "/api/v1/articles", "/api/v1/search?q=puente"):
        tag = web.get(path).headers["etag"]
        room.db.execute("UPDATE finished_days SET failures = 0")  # a write that changes nothing here
        same = web.get(path, headers={"if-none-match": f'"other", W/{tag}'})
        assert (same.status_code, same.content, same.headers["etag"]) == (304, b"", tag)
        assert (web.head(path).headers["etag"], web.head(path).content) == (tag, b"")
    tag = web.get(ARTICLE).headers["etag"]
    room.db.execute(REVISE, ["bridge"])
    assert web.get(ARTICLE, headers={"if-none-match": tag}).json()["revision"] == 2
    assert web.get("/api/v1/articles/none", headers={"if-none-match": "*"}).status_code == 404


def test_an_answer_is_kept_until_the_very_commit(web, archive, room, news, monkeypatch):
    asked, find = [], archive.article
    monkeypatch.setattr(archive, "article", lambda id: asked.append(id) or find(id))
    for revision in (1, 2, 3):
        with room.db.transaction():
            room.db.execute(REVISE, ["bridge"])
            assert {web.get(ARTICLE).json()["revision"] for _ in range(10)} == {revision}
    assert web.get(ARTICLE).json()["revision"] == 4
    assert len(asked) < 15


def test_an_answer_outlasts_the_writes_of_crawls_and_audits(web, archive, room, news, monkeypatch):
    asked, find = [], archive.article
    monkeypatch.setattr(archive, "article", lambda id: asked.append(id) or find(id))
    for n in range(5):
        room.db.execute("INSERT INTO inferences VALUES (%s, 0, 0)", [n])
        room.db.execute("INSERT INTO visits (site, found_id, found_url) VALUES ('', %s, '')", [n])
        web.get(ARTICLE).raise_for_status()
    assert len(asked) == 2  # the first was made before any version was known


def test_every_table_that_answers_read_is_watched(room):
    modules = [*Path(reading.__path__[0]).glob("*.py"), Path(story_summaries.__file__)]
    views = room.db.execute("SELECT definition FROM pg_views WHERE schemaname = %s", [SCHEMA])
    sql = " ".join([*(path.read_text() for path in modules), *(row["definition"] for row in views)])
    read = set(re.findall(r"(?:FROM|JOIN|TABLE) \(?(\w+)", sql)) & set(columns_by_table(room.db))
    watched = room.db.execute(
        "SELECT tgrelid::regclass::text AS name FROM pg_trigger WHERE tgname = 'note_write'"
    )
    assert read - {"last_writes"} == {row["name"] for row in watched}


def test_writers_do_not_wait_for_each_other_and_each_commit_is_a_new_version(archive, room, seed, news):
    versions = [archive.pool.version()]
    room.db.execute("SET lock_timeout = '2s'")
    with connect(room.database_url) as slow, slow.transaction():
        slow.execute("DELETE FROM finished_days")
        assert archive.pool.version() == versions[0]
        for day in ("2024-03-06", "2024-03-07"):
            seed.finish(day)
            versions.append(archive.pool.version())
    assert len({*versions, archive.pool.version()}) == 4
    seed.finish("2024-03-08")
    assert room.db.execute("SELECT FROM last_writes").rowcount == 1


def test_a_restore_ends_the_answers_made_since_its_backup(web, room, news, tmp_path):
    back_up(room.database_url, tmp_path / "backup.zip")
    assert web.get("/health").json() == web.get("/health").json()  # the server now knows this version
    room.db.execute(REVISE, ["bridge"])
    assert web.get(ARTICLE).json()["revision"] == 2
    restore(room.database_url, room.edition, tmp_path / "backup.zip", replace=True)
    assert web.get(ARTICLE).json()["revision"] == 1


def test_nobody_is_served_what_was_replaced_before_they_asked(web, room, news):
    committed = [1]

    def read(_):
        least = committed[-1]
        return web.get(ARTICLE).json()["revision"] >= least

    with ThreadPoolExecutor(6) as readers:
        answers = [readers.submit(read, n) for n in range(300)]
        for every_tenth in answers[::10]:
            every_tenth.result()
            room.db.execute(REVISE, ["bridge"])
            committed.append(committed[-1] + 1)
        assert all(answer.result() for answer in answers)


def test_changes_tell_of_revisions_merges_and_withdrawals(web, walk, room, seed, news):
    found, resume = changes(web)
    assert found == [("wire", "published", 1), ("bridge", "published", 1)]
    assert changes(web, cursor=resume) == ([], resume)
    since = room.db.execute("SELECT now()").fetchone()["now"].isoformat()
    room.db.execute("UPDATE story_members SET story_id = 'bridge' WHERE story_id = 'wire'")
    room.db.execute("DELETE FROM published_articles WHERE id = 'wire'")
    room.db.execute(REVISE, ["bridge"])
    found, later = changes(web, cursor=resume)
    assert found == [("wire", "merged", "bridge"), ("bridge", "published", 2)] == changes(web, since=since)[0]
    assert [one["id"] for one in walk("changes", limit=1)] == ["wire", "bridge"]
    seed.withdraw("bridge")
    assert changes(web, cursor=later)[0] == [("bridge", "withdrawn", None)]


def test_a_change_that_began_first_and_commits_last_is_not_missed(web, room, news):
    with connect(room.database_url) as slow, slow.transaction():
        slow.execute(REVISE, ["wire"])
        room.db.execute(REVISE, ["bridge"])
        _, resume = changes(web)
    assert changes(web, cursor=resume)[0] == [("wire", "published", 2)]


def test_a_mirror_keeps_up_with_concurrent_writers(web, room, seed):
    ids = [f"story{n}" for n in range(60)]
    for id in ids:
        seed.publish(id)

    def write(own):
        with connect(room.database_url) as db:
            for id in own:
                with db.transaction():
                    db.execute(REVISE, [id])
                    db.execute("SELECT pg_sleep(%s)", [Random(id).random() / 50])

    mirror, resume = {}, ""
    with ThreadPoolExecutor(4) as writers:
        writing = [writers.submit(write, ids[n::4]) for n in range(4)]
        while True:
            was_done = all(writer.done() for writer in writing)
            found, resume = changes(web, cursor=resume, limit=100)
            mirror |= {id: revision for id, _, revision in found}
            if was_done:
                break
    assert mirror == dict.fromkeys(ids, 2)

"""The editors' commands and routes."""

import json

import pytest
from fastapi.testclient import TestClient
from typer.testing import CliRunner

from api.app import create_app
from api.archive import open_archive
from news_cli.main import app
from news_resources.db.keys import create_key
from news_resources.editorial.acts import text_key
from news_resources.errors import ContrasteError
from tests.editing.gazette import ENGINEER, INSPECTION, Gazette, id, url

STORY = id("post")
WHY = {"reason": "A reader wrote in."}


@pytest.fixture
def paper(room):
    """Committed, so that other connections see it."""
    return Gazette.after_first_day(room)


def test_every_act_from_the_command_line(paper):
    environment = {"DATABASE_URL": paper.room.database_url, "CONTRASTE_EDITION": "us"}

    def run(*arguments):
        result = CliRunner().invoke(app, arguments, env=environment, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    def act(*arguments):
        return run(*arguments, "--reason", "A reader wrote in.", "--editor", "Ana")

    [task] = map(json.loads, run("review", "--json").splitlines())
    assert (task["id"], task["kind"]) == (STORY, "debunk") and f"[{task['key']}]" in run("review")
    assert f"Called false: {task['detail']}" in act("confirm", STORY, task["key"])
    assert paper.falsehoods() == {"post": 1}
    assert f"No longer called false: {task['detail']}" in act("reject", STORY, task["key"])
    headline = json.loads(run("review", STORY, "--json"))["text"]["headline"]["text"]
    assert act("hold", url("herald")) == f"Story {STORY} is held.\nTaken down: {headline}\n"

    paper.db.execute("UPDATE articles SET title = %s WHERE id = %s", ["Goat\x1b[2J\nLog", id("stray")])
    held = run("review", STORY)
    assert f"[{text_key(ENGINEER)}] {ENGINEER}" in held and "Ana  hold  A reader" in held
    assert "stray: Goat [2J Log" in held

    changes = act("correct", STORY, text_key(ENGINEER), "--text", "Mara Venn signed.", "--quote", INSPECTION)
    assert changes.splitlines()[1:] == [f"- {ENGINEER}", "+ Mara Venn signed."]
    assert f"Detached: {url('stray')}" in act("detach", STORY, id("stray"))
    assert "is published" in act("release", STORY)
    for arguments, message in [
        (("hold", STORY, "--reason", " "), "Give the reason as one line"),
        (("hold", STORY, "--reason", "\udcff"), "Give the reason as one line"),
        (("hold", "nonsense", "--reason", "Why"), "No story has the id 'nonsense'"),
        (("review", "\udcff"), "No story has the id"),
        (("correct", STORY, "headline", "--reason", "Why"), "either --text"),
        (("release", STORY, "--reason", "Why"), "No editor is holding"),
        (("approve", STORY), "Nothing of this story waits"),
        (("dismiss", STORY), "The gate is not holding"),
    ]:
        with pytest.raises(ContrasteError, match=message):
            run(*arguments)
    act("retract", STORY)
    log = [entry["kind"] for entry in json.loads(run("review", STORY, "--json"))["log"]]
    assert log == ["confirm", "reject", "hold", "correct", "detach", "release", "retract"]


def test_every_act_over_rest_and_only_with_the_right_key(paper):
    editor, other = (
        {"Authorization": f"Bearer {create_key(paper.db, name, [scope])}"}
        for name, scope in [("ana", "edit"), ("bot", "check")]
    )
    at = f"/api/v1/editing/stories/{STORY}"
    with open_archive(paper.room) as archive, TestClient(create_app(archive, []), "http://localhost") as web:

        def act(kind, status=200, **body):
            answer = web.post(f"{at}/{kind}", json=body, headers=editor)
            assert answer.status_code == status, answer.text
            return answer.json()

        def public():
            return web.get(f"/api/v1/articles/{STORY}")

        paths = web.get("/api/v1/openapi.json").json()["paths"]
        routes = [
            (verb, path.format(id=STORY)) for path in paths if "/editing/" in path for verb in paths[path]
        ]
        assert len(routes) == 11
        for verb, path in routes:
            refusals = [web.request(verb, path, json=WHY, headers=key).status_code for key in ({}, other)]
            assert refusals == [401, 403]

        [task] = web.get("/api/v1/editing/queue", headers=editor).json()["items"]
        act("confirm", claim=task["key"], **WHY)
        assert any(claim["confirmed"] for claim in public().json()["claims"])
        act("reject", claim=task["key"], **WHY)
        act("hold", **WHY)
        assert public().status_code == 410
        held = web.get(at, headers=editor).json()
        assert (held["state"], held["text"]["body"][1]["text"]) == ("held", ENGINEER)
        assert web.get(at).status_code == 401
        act("correct", sentence=held["text"]["body"][1]["key"], text=None, **WHY)
        act("detach", articles=[url("stray")], **WHY)
        act("release", **WHY)
        assert "Quill" not in public().raise_for_status().text

        act("release", 409, **WHY)
        act("hold", 422, reason="a\x00")
        act("correct", 422, sentence="headline", **WHY)  # a forgotten text removes nothing
        assert web.post(f"{at}0/hold", json=WHY, headers=editor).status_code == 404

        paper.configure("review", require_approval=True)
        paper.run()
        assert act("approve")["tasks"] == []
        paper.gate_holds = "it has no lead"
        paper.run()
        assert act("dismiss")["tasks"] == []
        assert {entry["editor"] for entry in act("retract", **WHY)["log"]} == {"ana"}
        assert public().status_code == 410 and WHY["reason"] in public().text

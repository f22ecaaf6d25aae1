"""An invented edition, inserted as rows, and ways to reach it."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from datetime import date
from itertools import count
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from api.app import create_app
from api.archive import open_archive
from audit_graph.published import PublishedArticle
from audit_graph.voices import count_voices
from news_resources.db.connection import connect
from news_resources.db.keys import create_key
from news_resources.db.schema import migrate
from news_resources.db.search_index import index_day
from news_resources.editions.sources import Outlet
from news_resources.newsroom import Newsroom
from news_resources.settings import Settings

PROGRAM = Path(sys.executable).with_name("contraste")
BRIDGE = "El puente de Río Claro reabrió el lunes tras la inundación, dijo la ingeniera Inés Peñaló."
FILLER = " Las obras siguieron durante toda la semana en la zona." * 12
ENDING = " Este cierre solo se lee en el medio."


class Seeder:
    def __init__(self, db):
        self.db = db

    def article(self, id, outlet="El Faro", title="Titular", text=BRIDGE, day="2024-03-04", hour=12, **link):
        self.db.execute(
            "INSERT INTO articles (id, url, outlet, title, text, version, published_at, day)"
            " VALUES (%s, %s, %s, %s, %s, 'v1', %s, %s)",
            [id, url(id), outlet, title, text + FILLER + ENDING, f"{day} {hour}:00-04", day],
        )
        self.db.execute("INSERT INTO outlet_spellings VALUES (%s, %s) ON CONFLICT DO NOTHING", [outlet] * 2)
        if link:
            self.db.execute(
                "INSERT INTO story_members (article_id, story_id, voice) VALUES (%s, %s, %s)",
                [id, link["story"], link.get("voice", id)],
            )
        index_day(self.db, date.fromisoformat(day))

    def publish(self, id, **fields):
        sources = self.db.execute(
            "SELECT url, outlet, title, coalesce(voice, id) AS voice FROM articles"
            " LEFT JOIN story_members ON article_id = id WHERE coalesce(story_id, id) = %s ORDER BY id",
            [id],
        ).fetchall()
        defaults = {
            "revision": 1,
            "day": "2024-03-04",
            "title": "Reabre el puente de Río Claro",
            "title_citations": [quote(id, "El puente de Río Claro reabrió")],
            "language": "es",
            "category": "Sociedad",
            "place": "Río Claro",
            "confidence": 0.8,
            "engine": "local",
            "voices": count_voices((source["outlet"], source["voice"]) for source in sources),
            "sources": sources,
            "body": [self.sentence(id, "El puente de Río Claro reabrió el lunes.")],
            "claims": [],
            "conflicts": [],
            "framing": [],
        }
        article = PublishedArticle(id=id, **defaults | fields)
        self.db.execute(
            "INSERT INTO published_articles (id, day, voices, outlets, article) VALUES (%s, %s, %s, %s, %s)",
            [id, article.day, article.voices, len({s["outlet"] for s in sources}), article.model_dump_json()],
        )
        return article

    def sentence(self, id, text, part="report", cited=BRIDGE):
        return {"text": text, "citations": [quote(id, cited)], "part": part}

    def claim(self, id, text, verdict, **fields):
        stance = {"supported": "supports", "contradicted": "contradicts"}.get(verdict)
        proof = {"url": "https://obras.example/nota", "source": "Oficina de Obras", "day": "2024-03-03"}
        return {
            "text": text,
            "verdict": verdict,
            "contested": False,
            "ruling": "narrative_to_keep",
            "confirmed": False,
            "confidence": 0.93 if stance else 0,
            "voices": 1,
            "citations": [quote(id, text)],
            "evidence": [proof | {"quote": "La obra costó 12 millones.", "stance": stance}] if stance else [],
        } | fields

    def counts(self, story, outlet, day="2024-03-04", category="Sociedad"):
        self.db.execute(
            "INSERT INTO outlet_scores (story_id, outlet, day, category, voices, articles, reprinted,"
            " sentences, loaded, claims, corroborated, omitted)"
            " VALUES (%s, %s, %s, %s, 2, 1, 0, 20, 2, 10, 6, 2)",
            [story, outlet, day, category],
        )

    def finish(self, day, failed=0):
        self.db.execute(
            "INSERT INTO finished_days (day, failed_stories, finished_at) VALUES (%s, %s, %s)",
            [day, failed, f"{day} 23:30-04"],
        )

    def withdraw(self, story, kind="retracted"):
        """Leaves the tables as an editor's act does."""
        notice = json.dumps({"kind": kind, "at": "2024-03-07T10:00:00Z", "reason": "La fuente se retractó."})
        with self.db.transaction():
            self.db.execute("DELETE FROM published_articles WHERE id = %s", [story])
            self.db.execute(
                "INSERT INTO withdrawals (article_id, story_id, kind, notice)"
                " SELECT article_id, story_id, %s, %s FROM story_members WHERE story_id = %s",
                [kind, notice, story],
            )

    def key(self, *scopes):
        """The header of a new key."""
        return {"authorization": f"Bearer {create_key(self.db, ' '.join(scopes), scopes)}"}

    def news(self):
        """A contested story, a wire story that all reprint, and an article alone. Gives the first."""
        self.article("bridge", "El Faro", "Reabre el puente", hour=8, story="bridge")
        self.article("bridge2", "La Brújula", "Un puente escandaloso", hour=9, story="bridge")
        self.article("bridge3", "Diario Ñandú", None, day="2024-03-05", story="bridge")
        wire = "La cosecha de cacao creció un tercio, según Mario Quintal."
        for hour, (id, outlet) in enumerate([("wire", "El Faro"), ("wire2", "La Brújula")], 10):
            self.article(id, outlet, "Crece el cacao", wire, hour=hour, story="wire", voice="wire")
        self.article("alone", "El Faro", "María Quintal gana el torneo", "Ganó al ajedrez.", "2024-03-06")
        self.publish(
            "wire",
            title="Crece la cosecha de cacao",
            category="Economía",
            place=None,
            body=[self.sentence("wire", wire, cited=wire)],
            claims=[self.claim("wire", wire, "unchecked")],
        )
        self.finish("2024-03-05")
        return self.publish(
            "bridge",
            body=[
                self.sentence("bridge", "El puente de Río Claro reabrió el lunes."),
                self.sentence(
                    "bridge2", "Los medios dan cifras distintas.", "disputed", "Costó 40 millones."
                ),
            ],
            claims=[
                self.claim("bridge", "La obra costó 12 millones.", "supported"),
                self.claim("bridge2", "Costó 40 millones.", "contradicted", ruling="absolutely_false"),
                self.claim("bridge", "Lo cruzan mil camiones.", "insufficient"),
            ],
            conflicts=[{"sides": [quote("bridge", "Costó 12 millones."), quote("bridge2", "Costó 40.")]}],
            framing=[quote("bridge2", "escandaloso") | {"kind": "loaded"}],
        )


def url(id):
    return f"https://news.example/{id}"


def quote(id, text):
    return {"url": url(id), "quote": text}


@pytest.fixture
def edition(edition):
    outlets = [("faro", "El Faro"), ("eco", "El Eco")]
    listed = [Outlet(id=id, name=name, home=f"https://{id}.example/") for id, name in outlets]
    return edition.model_copy(update={"outlets": tuple(listed)})


@pytest.fixture(scope="session")
def migrated_database(new_database):
    """A function that gives the URL of a copy of one migrated database, which is quicker than migrating."""
    url, numbers = new_database(), count()
    with connect(url) as db:
        migrate(db, url)
        template = db.info.dbname
    with connect(new_database()) as admin:

        def copy():
            name = f"{template}_{next(numbers)}"
            admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
            return url.replace(template, name)

        yield copy


@pytest.fixture
def room(migrated_database, edition, tmp_path):
    with Newsroom(Settings(home=tmp_path / "home", DATABASE_URL=migrated_database()), edition) as newsroom:
        yield newsroom


@pytest.fixture
def seed(room):
    return Seeder(room.db)


@pytest.fixture
def news(seed):
    return seed.news()


@pytest.fixture
def archive(room):
    with open_archive(room) as opened:
        yield opened


@pytest.fixture
def web(archive):
    with TestClient(create_app(archive, []), "http://localhost", client=("127.0.0.1", 50000)) as client:
        yield client


@pytest.fixture
def walk(web):
    """A function that gives every item of a list, a few at a time."""

    def items(path, limit=2, **filters):
        page = web.get(f"/api/v1/{path}", params={"limit": limit, **filters}).raise_for_status().json()
        assert len(page["items"]) == limit or page["next"] is None
        return page["items"] + (
            items(path, limit, **filters | {"cursor": page["next"]}) if page["next"] else []
        )

    return items


@pytest.fixture
def environment(room):
    return os.environ | {"CONTRASTE_HOME": str(room.settings.home), "DATABASE_URL": room.database_url}


@pytest.fixture
def serving(environment):
    """Runs `contraste serve` on a free port, and gives the address that it prints."""

    @contextmanager
    def run(**variables):
        command = [PROGRAM, "serve", "--port", "0"]
        with subprocess.Popen(
            command, env=environment | variables, stderr=subprocess.PIPE, text=True
        ) as server:
            try:
                yield re.search(r"http://\S+", server.stderr.readline())[0]
            finally:
                server.send_signal(signal.SIGINT)
            assert "Traceback" not in server.stderr.read()

    return run

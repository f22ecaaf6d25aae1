import os
import subprocess
import sys
import uuid
from pathlib import Path

import pytest
from hypothesis import settings

from news_resources.db.connection import connect
from news_resources.db.server import EmbeddedServer
from news_resources.editions.edition import load_edition
from news_resources.models.encoder import LocalEncoder
from news_resources.models.entailment import LocalEntailment
from news_resources.newsroom import Newsroom
from news_resources.settings import Settings
from tests.remembered import Remembered

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")

for name in list(os.environ):
    if name.startswith(("CONTRASTE_", "DATABASE_URL", "SERPER_")):
        del os.environ[name]


@pytest.fixture(scope="session")
def new_database(tmp_path_factory):
    """A function that gives the URL of an empty database on one real server."""
    server = EmbeddedServer(tmp_path_factory.mktemp("server"))
    url = server.start()
    with connect(url) as admin:
        admin.execute("ALTER SYSTEM SET fsync = off")
        admin.execute("SELECT pg_reload_conf()")

        def create():
            name = f"test_{uuid.uuid4().hex}"
            admin.execute(f"CREATE DATABASE {name}")
            return url.replace("/postgres?", f"/{name}?")

        yield create
    server.stop()


@pytest.fixture(scope="session")
def encoder():
    return LocalEncoder(load_edition("do").stories.encoder)


@pytest.fixture(scope="session")
def entailment():
    return Remembered(LocalEntailment().infer)


@pytest.fixture
def edition():
    """The Dominican edition without its sites, so that no test can crawl them. Override it to change it."""
    return load_edition("do").model_copy(update={"outlets": (), "trusted": ()})


@pytest.fixture
def room(new_database, edition, tmp_path):
    with Newsroom(Settings(home=tmp_path / "home", DATABASE_URL=new_database()), edition) as newsroom:
        yield newsroom


@pytest.fixture
def contraste(new_database, tmp_path):
    """A function that runs the real command on a database of this test's own."""
    base = {"CONTRASTE_HOME": str(tmp_path / "home"), "DATABASE_URL": new_database()}

    def run(*arguments, **environment):
        command = [Path(sys.executable).with_name("contraste"), *map(str, arguments)]
        return subprocess.run(command, env=os.environ | base | environment, capture_output=True, text=True)

    run.environment = base
    return run

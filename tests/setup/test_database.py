import shutil
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from psycopg.conninfo import conninfo_to_dict

from news_resources.db import binaries, schema
from news_resources.db.connection import connect
from news_resources.errors import ContrasteError
from tests.setup.filling import is_one_sentence


@pytest.fixture
def embedded(contraste, tmp_path):
    """The command on an embedded server, in a home that is private and too long for a socket."""
    home = tmp_path / ("a long name " * 10)
    home.mkdir(mode=0o700)

    def run(*arguments, **environment):
        return contraste(*arguments, CONTRASTE_HOME=str(home), DATABASE_URL="", **environment)

    yield run
    run("db", "stop")


def test_processes_that_start_together_share_one_migrated_server(embedded):
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda _: embedded("db", "url", PGPORT="1"), range(3)))
    assert [result.returncode for result in results] == [0, 0, 0]
    [url] = {result.stdout.strip() for result in results}
    with connect(url) as db:
        assert db.execute("SELECT id FROM edition").fetchall() == [{"id": "do"}]
        assert db.execute("SHOW listen_addresses").fetchone() == {"listen_addresses": ""}

    assert "has stopped" in embedded("db", "stop").stderr
    with pytest.raises(ContrasteError):
        connect(url)
    assert embedded("db", "url").stdout.strip() == url

    shutil.rmtree(conninfo_to_dict(url)["host"])  # as a cleaner of /tmp would
    assert embedded("db", "url").stdout.strip() == url


def test_a_database_refuses_another_edition(contraste):
    assert contraste("db", "url").returncode == 0
    refusal = contraste("export", "articles", CONTRASTE_EDITION="us")
    assert is_one_sentence(refusal)
    assert "belongs to the edition do" in refusal.stderr


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://ana:secret@/news?host=/nowhere",
        "host=/nowhere password=secret",
        "mysql://ana:secret@",
        "secret",
    ],
)
def test_a_wrong_database_url_gets_one_sentence_without_the_password(contraste, url):
    result = contraste("run", "--no-crawl", DATABASE_URL=url)
    assert is_one_sentence(result)
    assert "DATABASE_URL" in result.stderr
    assert "secret" not in result.stderr


def test_too_old_a_postgres_is_refused(new_database, edition, monkeypatch):
    monkeypatch.setattr(schema, "OLDEST_POSTGRES", 99)
    with pytest.raises(ContrasteError, match=r"names Postgres \d\d: Contraste needs 99 or later"):
        schema.open_database(new_database(), edition)


def test_a_home_that_cannot_be_written(contraste, tmp_path):
    (tmp_path / "file").touch()
    for arguments in (["db", "url"], ["demo"]):
        assert is_one_sentence(contraste(*arguments, CONTRASTE_HOME=str(tmp_path / "file"), DATABASE_URL=""))


@pytest.fixture
def dead_address():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{closed.getsockname()[1]}"


def test_without_a_network_postgres_cannot_be_downloaded(tmp_path, monkeypatch, dead_address):
    monkeypatch.setattr(binaries, "CHANNEL", dead_address)
    with pytest.raises(ContrasteError, match="check the network"):
        binaries._install(tmp_path / "postgres", tmp_path / "downloads")


def test_without_a_network_a_model_cannot_be_downloaded(contraste, tmp_path, dead_address):
    file = tmp_path / "news.jsonl"
    file.write_text(
        '{"url": "https://a.example/1", "text": "El puente cerró.", "published_at": "2024-05-01"}'
    )
    contraste("import", file)
    days = "--from", "2024-05-01", "--to", "2024-05-01"
    result = contraste("run", *days, "--no-crawl", HF_HOME=str(tmp_path), HF_ENDPOINT=dead_address)
    assert result.returncode == 1
    assert result.stderr.splitlines()[-1].endswith("check the network.")
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("options", [["--port"], ["--serve", "--reader-port"]])
def test_a_port_in_use(contraste, options):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = contraste("dev", *options, taken.getsockname()[1])
    assert is_one_sentence(result)
    assert "in use" in result.stderr and options[-1] in result.stderr


def test_another_applications_database_is_refused(contraste):
    with connect(contraste.environment["DATABASE_URL"]) as db:
        db.execute("CREATE TABLE public.alembic_version (version_num text)")
    result = contraste("run", "--no-crawl")
    assert is_one_sentence(result)
    assert "no other application" in result.stderr


def test_the_demo_leaves_a_folder_that_is_not_its_own(contraste, tmp_path):
    own = tmp_path / "home/demo/edition.toml"
    own.parent.mkdir(parents=True)
    own.write_text("mine")
    assert is_one_sentence(contraste("demo", "--no-serve"))
    assert own.read_text() == "mine"

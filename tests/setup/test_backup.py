import signal
import subprocess
import sys
import time
from pathlib import Path
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from news_resources.db.connection import connect, locked
from news_resources.db.maintenance import backup
from news_resources.db.maintenance.backup import MANIFEST, back_up
from news_resources.db.maintenance.restore import restore
from news_resources.db.reading.changes import list_changes
from news_resources.db.reading.filters import ChangeFilter
from news_resources.db.reading.pool import Pool
from news_resources.db.schema import open_database
from news_resources.editions.edition import load_edition
from news_resources.errors import ContrasteError
from tests.setup.filling import EDITION, contents, exports, fill, is_one_sentence


@pytest.fixture(scope="module")
def saved(new_database, tmp_path_factory):
    """A backup of the filled database."""
    path = tmp_path_factory.mktemp("saved") / "backup.zip"
    back_up(fill(new_database()), path)
    return path


@pytest.fixture(scope="module")
def target(new_database):
    """A database whose data differs from the backup's, and must outlive every refused restore."""
    url = fill(new_database())
    run(url, "UPDATE api_keys SET name = 'since'")
    return url


def run(url, statement, *values):
    with connect(url) as db:
        db.execute(statement, values or None)


def assert_refused(url, path, reason, edition=EDITION, replace=True):
    before = contents(url)
    with pytest.raises(ContrasteError, match=reason):
        restore(url, load_edition(edition), path, replace)
    assert contents(url) == before


def rewritten(saved, path, name, change):
    with ZipFile(saved) as old, ZipFile(path, "w") as new:
        for member in old.namelist():
            if (data := change(old.read(member)) if member == name else old.read(member)) is not None:
                new.writestr(member, data)
    return path


def test_the_commands_carry_every_table_to_the_embedded_server_and_back(contraste, filled, tmp_path):
    outside, embedded = {"CONTRASTE_EDITION": EDITION}, {"CONTRASTE_EDITION": EDITION, "DATABASE_URL": ""}
    there, back = tmp_path / "there.zip", tmp_path / "and back.zip"
    try:
        assert contraste("db", "backup", there, **outside, DATABASE_URL=filled).returncode == 0
        assert contraste("db", "restore", there, **embedded).returncode == 0
        assert is_one_sentence(contraste("db", "restore", there, **embedded))
        assert contraste("db", "backup", back, **embedded).returncode == 0
    finally:
        contraste("db", "stop")
    assert contraste("db", "restore", back, **outside).returncode == 0
    assert contents(contraste.environment["DATABASE_URL"]) == contents(filled)
    assert exports(contraste.environment["DATABASE_URL"]) == exports(filled)
    assert there.stat().st_mode & 0o077 == 0


def test_a_change_made_after_a_restore_reaches_a_cursor_from_before_it(saved, filled, edition):
    def changes(cursor=None):
        with Pool(filled) as pool:
            return list_changes(pool, ChangeFilter(cursor=cursor))

    for _ in range(3):
        run(filled, "UPDATE published_articles SET updated_at = now()")
    before = changes()
    restore(filled, edition, saved, replace=True)
    run(filled, "DELETE FROM published_articles")
    after = changes(before.resume).items
    assert after and {(one.id, one.change) for one in after} == {
        (one.id, "withdrawn") for one in before.items
    }


def test_odd_values_survive_odd_server_settings(filled, new_database, edition, tmp_path):
    run(filled, "INSERT INTO outlet_spellings VALUES ('odd', %s)", "a\tb\n\\.\n\\N\r'ñ\"😀")
    run(filled, "INSERT INTO inferences VALUES ('odd', 0.1::float8 + 0.2::float8, 'NaN')")
    odd = "&options=-cextra_float_digits%3D-5%20-cDateStyle%3DSQL,DMY%20-cclient_encoding%3DLATIN1"
    back_up(filled + odd, tmp_path / "backup.zip")
    restore(copy := new_database(), edition, tmp_path / "backup.zip")
    assert contents(copy) == contents(filled)


def test_a_backup_is_of_one_moment_and_holds_up_no_writer(
    filled, new_database, edition, tmp_path, monkeypatch
):
    before, statement = contents(filled), backup.copy_statement

    def write_between_tables(name, *rest):
        run(filled, "SET lock_timeout = '2s'; UPDATE articles SET text = text || '.'; DELETE FROM visits")
        return statement(name, *rest)

    monkeypatch.setattr(backup, "copy_statement", write_between_tables)
    back_up(filled, tmp_path / "backup.zip")
    restore(copy := new_database(), edition, tmp_path / "backup.zip")
    assert contents(copy) == before != contents(filled)


def test_a_backup_that_loses_its_connection_leaves_no_file(target, tmp_path, monkeypatch):
    statement = backup.copy_statement

    def cut_off(name, *rest):
        if name == "publications":
            others = "datname = current_database() AND pid <> pg_backend_pid()"
            run(target, f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {others}")
        return statement(name, *rest)

    monkeypatch.setattr(backup, "copy_statement", cut_off)
    with pytest.raises(ContrasteError, match="No backup was made"):
        back_up(target, tmp_path / "backup.zip")
    assert list(tmp_path.iterdir()) == []


def test_a_backup_that_fills_the_disk_or_is_stopped_leaves_no_file(target, tmp_path):
    command = [Path(sys.executable).with_name("contraste"), "db", "backup", tmp_path / "backup.zip"]
    options = {"env": {"DATABASE_URL": target, "PYTHONDONTWRITEBYTECODE": "1"}, "text": True}
    full = subprocess.run(
        ["/bin/sh", "-c", 'ulimit -f 8; exec "$@"', "-", *command], **options, capture_output=True
    )
    assert is_one_sentence(full)
    assert "cannot be written" in full.stderr
    with connect(target) as db, db.transaction():
        db.execute("LOCK visits")
        with subprocess.Popen(command, **options) as waiting:
            while not any(tmp_path.iterdir()) and waiting.poll() is None:
                time.sleep(0.02)
            waiting.send_signal(signal.SIGTERM)
    assert waiting.returncode == 130
    assert list(tmp_path.iterdir()) == []


def test_a_backup_overwrites_nothing(target, tmp_path):
    (tmp_path / "file").write_text("last night's")
    (tmp_path / "link").symlink_to(tmp_path / "nowhere")
    for name, reason in [("file", "exists"), ("link", "exists"), (".", "exists"), ("no/folder", "No such")]:
        with pytest.raises(ContrasteError, match=reason):
            back_up(target, tmp_path / name)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["file", "link"]
    assert (tmp_path / "file").read_text() == "last night's"


def test_a_mistyped_home_does_not_pass_for_a_backup(new_database, tmp_path):
    with pytest.raises(ContrasteError, match="nothing to back up"):
        back_up(new_database(), tmp_path / "backup.zip")
    assert list(tmp_path.iterdir()) == []


def test_only_replace_destroys_data(saved, target, filled, edition):
    assert_refused(target, saved, "--replace", replace=False)
    before = contents(filled)
    run(filled, "DELETE FROM api_keys; CREATE TABLE public.runs AS SELECT 'Dagster' AS whose")
    restore(filled, edition, saved, replace=True)
    assert contents(filled) == before
    run(filled, "TABLE public.runs")


def test_a_database_that_was_only_opened_counts_as_empty(saved, room, filled):
    room.db  # noqa: B018
    restore(room.database_url, room.edition, saved)
    assert contents(room.database_url) == contents(filled)


def test_nothing_is_restored_under_a_run(saved, target):
    with connect(target) as db, locked(db, "audit", "2026-03-10"):
        assert_refused(target, saved, "at work")


def test_editions_are_not_mixed(saved, target, new_database):
    assert_refused(target, saved, "backup of the edition marovia", edition="us")
    open_database(url := new_database(), load_edition("us")).close()
    assert_refused(url, saved, "belongs to the edition us")


@settings(max_examples=12)
@given(place=st.floats(0.05, 0.7), is_cut=st.booleans())
def test_a_cut_or_damaged_file_changes_nothing(saved, target, place, is_cut):
    data = saved.read_bytes()
    at = int(place * len(data))
    broken = saved.with_name("broken.zip")
    broken.write_bytes(data[:at] if is_cut else data[:at] + bytes(200) + data[at + 200 :])
    assert_refused(target, broken, "Nothing was restored")


@pytest.mark.parametrize(
    ("name", "change", "reason"),
    [
        (MANIFEST, lambda data: None, "not a backup"),
        (MANIFEST, lambda data: b"[]", "not a backup"),
        (MANIFEST, lambda data: b'{"format": 1}', "not a backup"),
        (MANIFEST, lambda data: b'{"format": "9999"}', "newer Contraste"),
        (MANIFEST, lambda data: data.replace(b'"title"', b'"title) FROM STDIN; --"'), "does not exist"),
        ("tables/visits.tsv", lambda data: None, "damaged"),
        ("tables/articles.tsv", lambda data: b"", "foreign key"),
    ],
)
def test_a_wrong_file_changes_nothing(saved, target, tmp_path, name, change, reason):
    assert_refused(target, rewritten(saved, tmp_path / "wrong.zip", name, change), reason)


def test_a_refused_file_does_not_even_set_up_a_new_database(saved, new_database, tmp_path):
    broken = rewritten(saved, tmp_path / "wrong.zip", "tables/visits.tsv", lambda data: None)
    assert_refused(new_database(), broken, "damaged")


def test_an_older_backup_is_migrated_as_it_is_restored(filled, new_database, edition, next_release, tmp_path):
    before = contents(filled)
    next_release()
    back_up(filled, tmp_path / "before the upgrade.zip")
    assert contents(filled) == before
    restore(copy := new_database(), edition, tmp_path / "before the upgrade.zip")
    open_database(filled, edition).close()
    unmarked = {"last_writes": None}  # each database's migration leaves a mark of its own
    assert contents(copy) | unmarked == contents(filled) | unmarked != before | unmarked


def test_a_table_of_the_users_own_does_not_bar_a_restore(filled, new_database, edition, tmp_path, capsys):
    before = contents(filled)
    run(filled, "CREATE TABLE notes (id serial); INSERT INTO notes DEFAULT VALUES")
    back_up(filled, tmp_path / "backup.zip")
    restore(copy := new_database(), edition, tmp_path / "backup.zip")
    assert contents(copy) == before
    assert "tables/notes.tsv" in capsys.readouterr().err

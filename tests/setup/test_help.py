from importlib.metadata import version
from types import SimpleNamespace

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from news_cli.main import app
from news_resources import progress
from news_resources.errors import ContrasteError
from news_resources.settings import Settings


def test_every_command_is_listed_under_a_heading():
    commands = get_command(app).commands
    assert [name for name, command in commands.items() if not isinstance(command.rich_help_panel, str)] == []
    assert next(iter(commands)) == "demo"


def test_the_version_and_the_short_help():
    assert CliRunner().invoke(app, ["--version"]).stdout == f"{version('contraste')}\n"
    assert "YYYY-MM-DD" in CliRunner().invoke(app, ["run", "-h"]).stdout


@pytest.mark.parametrize("command", [[], ["run"], ["db"], ["outlet", "test"], ["eval", "gate"]])
def test_a_flag_is_not_shown_with_a_value(command):
    shown = CliRunner().invoke(app, [*command, "--help"]).stdout
    assert "--help" in shown and "bool" not in shown


def test_long_work_is_not_silent_in_a_log(monkeypatch, capsys):
    clock = SimpleNamespace(monotonic=lambda: second)
    second = 0
    monkeypatch.setattr(progress, "time", clock)
    monkeypatch.setattr(progress, "_last_said", 0)
    for _ in progress.track(range(5), "Auditing"):
        second += 10
    assert capsys.readouterr().err == "Auditing: 3 of 5\nAuditing: 5 of 5\n"


def test_a_wrong_variable_is_named(monkeypatch):
    monkeypatch.setenv("CONTRASTE_RUNS_AT_ONCE", "many")
    with pytest.raises(ContrasteError, match="CONTRASTE_RUNS_AT_ONCE is refused"):
        Settings()

"""The command's entry point. Modules here import their heavy libraries inside the commands, to start fast."""

import sys
import warnings
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from news_cli import (
    auditing,
    checking,
    crawling,
    database,
    editing,
    exporting,
    extraction,
    importing,
    keys,
    running,
    serving,
    status,
)
from news_cli.demo import command as demo
from news_cli.measures import command as measures
from news_resources.errors import ContrasteError

PANELS = {
    "Run": ("demo", "dev", "run", "status", "serve"),
    "Bring in and take out": ("outlet", "import", "export", "mcp"),
    "Look closer": ("check", "explain", "extract", "eval"),
    "Administer": ("db", "key", "doctor", "service"),
}


class Panels(TyperGroup):
    """Lists the commands by what a user wants to do, and not by their modules."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        listed: dict[str, Any] = {}
        for panel, names in PANELS.items():
            for name in names:
                listed[name] = self.commands[name]
                listed[name].rich_help_panel = panel
        self.commands = {**listed, **self.commands}

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _show_flags_bare(self, ctx)
        return super().parse_args(ctx, args)


def _show_flags_bare(command: Any, ctx: Any) -> None:
    """Typer writes `<bool>` beside a flag, as if it took a value."""
    for parameter in command.get_params(ctx):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    for member in getattr(command, "commands", {}).values():
        _show_flags_bare(member, ctx)


app = typer.Typer(
    cls=Panels,
    context_settings={"help_option_names": ["-h", "--help"]},
    help="Group a country's news into stories, audit them, and publish articles traced to their sources.\n\n"
    "Start with `contraste demo`. CONTRASTE_EDITION names the country, and CONTRASTE_HOME its folder.",
    epilog="This product includes software developed by UncleCode (https://x.com/unclecode) as part of the "
    "Crawl4AI project (https://github.com/unclecode/crawl4ai).",  # in the words that its licence asks for
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
DAILY = (demo, running, status, importing, exporting, checking, serving, editing)
for subject in (*DAILY, auditing, extraction, crawling):
    app.add_typer(subject.commands)
app.add_typer(database.commands, name="db")
app.add_typer(keys.commands, name="key")
app.add_typer(measures.commands, name="eval")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(version("contraste"))
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    if not sys.warnoptions:  # libraries' warnings are for their developers
        warnings.simplefilter("ignore")
    try:
        app()
    except ContrasteError as error:
        sys.exit(str(error))
    except OSError as error:
        if not error.strerror:
            raise
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}.")

"""The command's entry point. Modules here import their heavy libraries inside the commands, to start fast."""

import sys
import warnings

import typer

from news_cli import crawling, database, exporting, extraction, importing, running, serving, status, stories
from news_cli.demo import command as demo
from news_resources.errors import ContrasteError

app = typer.Typer(
    help="Group a country's news into stories, audit them, and publish articles traced to their sources.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for subject in (demo, running, status, importing, exporting, serving, extraction, crawling, stories):
    app.add_typer(subject.commands)
app.add_typer(database.commands, name="db")

measures = typer.Typer(help="Measure quality on labelled data.", no_args_is_help=True)
for subject in (extraction, stories):
    measures.add_typer(subject.measures)
app.add_typer(measures, name="eval")


def main() -> None:
    if not sys.warnoptions:  # libraries' warnings are for their developers
        warnings.simplefilter("ignore")
    try:
        app()
    except ContrasteError as error:
        sys.exit(str(error))

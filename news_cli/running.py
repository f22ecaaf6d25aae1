"""Commands that run the pipeline."""

from datetime import date, datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from news_cli import services
from news_cli.ports import LOOPBACK, require_free
from news_resources.errors import ContrasteError

if TYPE_CHECKING:
    from news_resources.editions.edition import Edition
    from news_resources.newsroom import Newsroom

commands = typer.Typer()
commands.add_typer(services.commands, name="service")

DAY = ["%Y-%m-%d"]


class Stop(StrEnum):
    articles = "articles"
    stories = "stories"


@commands.command()
def run(
    first: Annotated[
        datetime | None,
        typer.Option("--from", formats=DAY, metavar="YYYY-MM-DD", help="The first day. Default: as --to."),
    ] = None,
    last: Annotated[
        datetime | None,
        typer.Option("--to", formats=DAY, metavar="YYYY-MM-DD", help="The last day. Default: today."),
    ] = None,
    no_crawl: Annotated[bool, typer.Option("--no-crawl", help="Use only what is already stored.")] = False,
    until: Annotated[Stop | None, typer.Option(help="Stop after this step, with no audit.")] = None,
    dry_run: Annotated[
        bool,
        typer.Option("--dry-run", help="Say what auditing the stored articles would cost, and run nothing."),
    ] = False,
) -> None:
    """Crawl, group, audit and publish a range of days, both ends included."""
    from news_resources.newsroom import Newsroom

    with Newsroom() as room:
        end = last.date() if last else room.edition.today()
        start = first.date() if first else end
        _require_runnable(room.edition, start, end)
        if dry_run:
            from news_cli.spending import estimate
            from news_resources.auditor import AuditDesk

            print(estimate(AuditDesk(room), start, end))
        else:
            run_days(room, start, end, crawl=not no_crawl, until=until)


def _require_runnable(edition: "Edition", first: date, last: date) -> None:
    for day in (first, last):
        if day > edition.today():
            raise ContrasteError(f"{day} cannot be run: in {edition.time_zone} it is only {edition.today()}.")
        if day < edition.first_day:
            raise ContrasteError(f"{day} cannot be run: the edition's first_day is {edition.first_day}.")
    if first > last:
        raise ContrasteError(f"{first} to {last} cannot be run: --from is after --to.")


def run_days(
    room: "Newsroom", first: date, last: date, *, crawl: bool = True, until: str | None = None
) -> None:
    room.require_database()  # a wrong address is told before Dagster has spent seconds loading

    from news_assets.runtime.materialize import materialize
    from news_cli.summary import summarize
    from news_resources.day_ranges import consecutive
    from news_resources.db.days import count_period, later_days_due
    from news_resources.progress import say

    outcome = materialize(room, first, last, crawl=crawl, until=until and str(until))
    if not outcome.was_cut_off:
        for sentence in summarize(outcome.totals, count_period(room.db, first, last), first, last):
            say(sentence)
    if outcome.failure:
        raise ContrasteError(outcome.failure)
    if not until and (later := later_days_due(room.db, first, last)):
        say("Some of these stories go on into days that were run before. Bringing those up to date.")
        for days in consecutive(later):
            run_days(room, days[0], days[-1], crawl=False)


@commands.command()
def dev(
    port: Annotated[int, typer.Option(min=1, max=65535, help="The Dagster UI's port.")] = 3000,
    serve: Annotated[bool, typer.Option("--serve", help="Also serve the reader.")] = False,
    reader_port: Annotated[int, typer.Option(min=1, max=65535, help="Its port, with --serve.")] = 8000,
) -> None:
    """Start the Dagster UI and its daemon, which crawls now and every 3 hours."""
    from news_cli.dagster_ui import dagster_ui

    if serve:
        require_free(reader_port, "--reader-port")
    with dagster_ui(port) as (room, dagster):
        if serve:
            from api.server import serve as serve_reader

            serve_reader(room, LOOPBACK, reader_port)
        elif dagster.wait():
            raise ContrasteError("Dagster stopped with an error, which it printed above.")

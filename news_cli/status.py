"""`contraste status`."""

from collections.abc import Iterable
from datetime import date
from itertools import groupby

import typer

from news_cli.summary import counted

commands = typer.Typer()

LATEST_RANGES = 8


@commands.command()
def status() -> None:
    """Show the outlets' health, the days done and due, and the engine and evidence in use."""
    from news_assets.stories.days import stale_days
    from news_resources.auditor import ENGINE
    from news_resources.db.days import days_done
    from news_resources.db.health import outlet_health
    from news_resources.db.library import Library
    from news_resources.newsroom import Newsroom

    with Newsroom() as room:
        edition, days, stale = room.edition, days_done(room.db), set(stale_days(room))
        done = [day for day, is_done in days.items() if is_done and day not in stale]
        has_library = Library(room.db, edition).covers(edition.today())
        print(f"Edition:   {edition.name} ({edition.id})")
        print(f"Engine:    {ENGINE}, which spends nothing")
        print(f"Evidence:  {'trusted documents' if has_library else 'no source, so claims are unchecked'}")
        print(f"Days done: {_ranges(done)}")
        print(f"Days due:  {_ranges(days.keys() - done)}")
        for site in outlet_health(room.db, edition):
            line = f"{site.name}{' (trusted)' if site.trusted else ''}: {site.state}"
            if site.last_success:
                line += f"; last success {site.last_success.astimezone(edition.time_zone):%Y-%m-%d %H:%M}"
                line += f"; {site.articles_a_day:.1f} articles a day"
            if site.set_aside:
                line += f"; {counted(site.set_aside, 'page')} set aside"
            if site.last_failure_at:
                line += f"; last failure {edition.day_of(site.last_failure_at)}: {site.last_failure}"
            print(line)


def _ranges(days: Iterable[date]) -> str:
    ordered = sorted(days)
    runs = [
        [day for _, day in run] for _, run in groupby(enumerate(ordered), lambda p: p[1].toordinal() - p[0])
    ]
    ranges = [f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs]
    earlier = "…, " if len(ranges) > LATEST_RANGES else ""
    return f"{len(ordered):,} ({earlier}{', '.join(ranges[-LATEST_RANGES:])})" if ordered else "none"

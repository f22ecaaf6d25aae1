"""`contraste status`."""

from collections.abc import Collection
from datetime import date

import typer

from news_cli.results import harmless
from news_cli.summary import counted
from news_resources.day_ranges import day_ranges

commands = typer.Typer()

LATEST_RANGES = 8
WHY_DUE = {
    "new": "never run",
    "changed": "new articles or evidence, or a run cut short",
    "failed": "a story failed",
    "stale": "stale, after a change of prompt, model or threshold",
}


@commands.command()
def status() -> None:
    """Show the days done and due, the outlets' health and the spend."""
    from news_assets.due import standings
    from news_cli.spending import spend_lines
    from news_resources.auditor import AuditDesk
    from news_resources.db.audits import latest_failure
    from news_resources.db.health import outlet_health
    from news_resources.newsroom import Newsroom

    with Newsroom() as room:
        edition, desk = room.edition, AuditDesk(room)
        days = {day: standing.state for day, standing in standings(desk).items()}
        done = [day for day, state in days.items() if state == "done"]
        evidence = ["trusted documents"] if desk.library.covers(edition.today()) else []
        if desk.web:
            evidence.append(f"{desk.web.service.name}, on {counted(len(desk.web.domains), 'trusted domain')}")
        print(f"Edition:   {edition.name} ({edition.id})")
        for label, text in spend_lines(desk):
            print(f"{label + ':':11}{text}")
        print(f"Evidence:  {'; '.join(evidence) or 'no source, so claims are unchecked'}")
        print(f"Days done: {_ranges(done)}")
        print(f"Days due:  {_ranges(days.keys() - done)}")
        for state, why in WHY_DUE.items():
            if due := [day for day in days if days[day] == state]:
                print(f"           {why}: {'all' if len(due) + len(done) == len(days) else _ranges(due)}")
        if waiting := [day for day in days.keys() - done if edition.first_day <= day <= edition.today()]:
            print(
                f"           To run them: contraste run --from {min(waiting)} --to {max(waiting)} --no-crawl"
            )
        if failure := latest_failure(room.db):
            stories = counted(failure["count"], "story", "stories")
            print(f"Failed:    {stories}; the latest, of {failure['day']}: {harmless(failure['error'])}")
        for site in outlet_health(room.db, edition):
            line = f"{site.name}{' (trusted)' if site.trusted else ''}: {site.state}"
            if site.last_success:
                line += f"; last success {site.last_success.astimezone(edition.time_zone):%Y-%m-%d %H:%M}"
                line += f"; {site.articles_a_day:.1f} articles a day"
            if site.set_aside:
                line += f"; {counted(site.set_aside, 'page')} set aside"
            if site.last_failure_at:
                line += f"; last failure {edition.day_of(site.last_failure_at)}: {site.last_failure}"
            print(harmless(line))


def _ranges(days: Collection[date]) -> str:
    ranges = day_ranges(days).split(", ")
    earlier = "…, " if len(ranges) > LATEST_RANGES else ""
    return f"{len(days):,} ({earlier}{', '.join(ranges[-LATEST_RANGES:])})" if days else "none"

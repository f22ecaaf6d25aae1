"""Commands that look into the audit: its services, and one story's steps."""

from datetime import datetime
from typing import Annotated

import typer

from news_cli.results import AsJson
from news_cli.summary import counted
from news_resources.errors import ContrasteError

commands = typer.Typer()


@commands.command()
def doctor() -> None:
    """Try each language model and search service, and say what is wrong."""
    from news_cli.doctor import examine
    from news_resources.auditor import AuditDesk
    from news_resources.newsroom import Newsroom

    faults = 0
    with Newsroom() as room:
        for trial in examine(AuditDesk(room)):
            print(f"{'ok' if trial.is_well else 'FAILED':6} {trial.subject}: {trial.outcome}", flush=True)
            faults += not trial.is_well
    if faults:
        raise ContrasteError(f"{counted(faults, 'service')} failed.")


@commands.command()
def explain(
    story: Annotated[str, typer.Argument(help="The id of a story, or of one of its articles.")],
    day: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], metavar="DAY", help="Default: the story's last audited day."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print a story's audit step by step: claims, queries, evidence, rulings, and what the gate dropped."""
    from audit_graph.text.printable import printable
    from news_cli.explaining import explanation
    from news_resources.db.audits import latest_audit
    from news_resources.newsroom import Newsroom

    with Newsroom() as room:
        if not (found := latest_audit(room.db, printable(story), day and day.date())):
            when = f" of {day:%Y-%m-%d}" if day else ""
            raise ContrasteError(
                f"{printable(story)} has no audit{when}: `contraste export published` has ids."
            )
        audited, outcome = found
        if not outcome.audit:
            raise ContrasteError(f"The audit of {outcome.story_id} on {audited} failed: {outcome.error}.")
        if as_json:
            print(outcome.audit.model_dump_json())
        else:
            for depth, line in explanation(room.db, audited, outcome, outcome.audit):
                print("  " * depth + printable(line))

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

commands = typer.Typer()


class DateOrder(StrEnum):
    DMY = "DMY"
    MDY = "MDY"
    YMD = "YMD"


@commands.command("import")
def import_(
    files: Annotated[
        list[Path],
        typer.Argument(help="JSON Lines, CSV, xlsx or WARC files, gzipped or not.", readable=False),
    ],
    trusted: Annotated[bool, typer.Option("--trusted", help="They hold evidence, not articles.")] = False,
    date_order: Annotated[
        DateOrder | None,
        typer.Option(help="How to read 03/10/2017, if not as the edition does.", case_sensitive=False),
    ] = None,
    redate: Annotated[
        bool, typer.Option("--redate", help="Replace the dates of records already held.")
    ] = False,
) -> None:
    """Import articles, or documents from trusted sources."""
    from news_assets.ingestion.importing.files import FileImport
    from news_resources.newsroom import Newsroom
    from news_resources.progress import say

    refused, days = 0, set()
    with Newsroom() as room:
        edition = room.edition.model_copy(update={"date_order": date_order.value} if date_order else {})
        for path in files:
            job = FileImport(edition, path, say, trusted, redate)
            job.run(room.db)
            refused += job.refused
            days |= {min(day, edition.today()) for day in job.days}
    if days and not trusted:
        command = f"contraste run --from {min(days)} --to {max(days)} --no-crawl"
        say(f"They are in the edition {edition.name}. To audit and publish them: {command}")
    raise typer.Exit(1 if refused else 0)

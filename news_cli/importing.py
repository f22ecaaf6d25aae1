from pathlib import Path
from typing import Annotated

import typer

commands = typer.Typer()


@commands.command("import")
def import_(
    files: Annotated[list[Path], typer.Argument(help="JSON Lines, CSV, xlsx or WARC files.")],
    trusted: Annotated[bool, typer.Option("--trusted", help="They hold evidence, not articles.")] = False,
) -> None:
    """Import articles, or documents from trusted sources."""
    from news_assets.ingestion.importing.files import import_file
    from news_resources.newsroom import Newsroom
    from news_resources.progress import say

    refusals = 0

    def refuse(message: str) -> None:
        nonlocal refusals
        refusals += 1
        say(message)

    with Newsroom() as room:
        for path in files:
            saved = import_file(room, path, refuse, trusted=trusted)
            say(f"{path}: {saved.new} new, {saved.edited} edited, {saved.unchanged} unchanged.")
    raise typer.Exit(1 if refusals else 0)

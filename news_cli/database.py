"""`contraste db`."""

import typer

commands = typer.Typer(help="The database.", no_args_is_help=True)


@commands.command()
def url() -> None:
    """Start the database if need be, and print its address."""
    from news_resources.newsroom import Newsroom

    with Newsroom() as room:
        room.db  # noqa: B018 - opening it migrates it
        print(room.database_url)


@commands.command()
def stop() -> None:
    """Stop the embedded database. The next command starts it again."""
    from news_resources.db.server import EmbeddedServer
    from news_resources.progress import say
    from news_resources.settings import Settings

    was_running = EmbeddedServer(Settings().home).stop()
    say("The embedded database has stopped." if was_running else "The embedded database was not running.")

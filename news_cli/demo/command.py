"""`contraste demo`."""

import os
import shlex
import shutil
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Annotated

import typer

from news_cli.ports import LOOPBACK, require_free
from news_resources.errors import ContrasteError

commands = typer.Typer()


@commands.command()
def demo(
    no_serve: Annotated[
        bool, typer.Option("--no-serve", help="Stop once the articles are published.")
    ] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The reader's port.")] = 8000,
) -> None:
    """Crawl, audit and publish four invented outlets, then serve the reader."""
    from news_cli.demo.sites import all_pages, serving_sites
    from news_cli.running import run_days
    from news_resources.db.server import EmbeddedServer
    from news_resources.newsroom import Newsroom
    from news_resources.progress import say
    from news_resources.settings import Settings

    home = Settings().home / "demo"
    days = [page.time.date() for page in all_pages()]
    with _only_demo(home), serving_sites() as edition:
        if not no_serve:
            require_free(port)
        _move_into(home, edition)
        try:
            with Newsroom() as room:
                say("Crawling the invented outlets of Marovia on this machine, then auditing their news.")
                run_days(room, min(days), max(days))
                variables = [f"CONTRASTE_HOME={home}", f"CONTRASTE_EDITION={home}/edition.toml"]
                say(f"To try other commands on it: export {shlex.join(variables)}")
                if not no_serve:
                    from api.server import serve

                    # Not in the file, where another port would be another edition.
                    site = room.edition.site.model_copy(update={"url": f"http://{LOOPBACK}:{port}"})
                    room.edition = room.edition.model_copy(update={"site": site} if port else {})
                    serve(room, LOOPBACK, port)
        finally:
            EmbeddedServer(home).stop()


def _only_demo(home: Path) -> AbstractContextManager[object]:
    from filelock import FileLock, Timeout

    try:
        return FileLock(home / "demo.lock").acquire(blocking=False)
    except Timeout:
        raise ContrasteError("The demo is already running: stop that one first.") from None


def _move_into(home: Path, edition: str) -> None:
    """Give this process the demo's own home and edition, and none of the user's settings."""
    from news_resources.db.server import EmbeddedServer

    path = home / "edition.toml"
    previous = path.read_text("utf-8") if path.exists() else None
    is_ours = previous is not None and previous.startswith(edition.splitlines()[0])
    if not is_ours and (previous is not None or (home / "postgres").exists()):
        raise ContrasteError(f"{home} holds something other than the demo: set CONTRASTE_HOME elsewhere.")
    if is_ours and previous != edition:
        # The sites have other ports now, so their articles would all be stored a second time.
        EmbeddedServer(home).stop()
        shutil.rmtree(home / "postgres", ignore_errors=True)
    path.write_text(edition, "utf-8")
    for name in list(os.environ):
        if name.upper().startswith(("CONTRASTE_", "DATABASE_URL", "SERPER_")):
            del os.environ[name]
    os.environ.update(CONTRASTE_HOME=str(home), CONTRASTE_EDITION=str(path))

"""Postgres and pgvector from conda-forge, installed into the cache on first use."""

import asyncio
import os
from pathlib import Path

import platformdirs
from filelock import FileLock

from news_resources.errors import ContrasteError, first_line
from news_resources.progress import console, say
from news_resources.settings import cache_folder

MAJOR = 18
CHANNEL = "conda-forge"
PACKAGES = [f"postgresql {MAJOR}.*", "pgvector >=0.8"]


def postgres_programs() -> Path:
    """The folder that holds initdb, pg_ctl and the rest."""
    # Root runs the server as another user, to whom root's own cache is closed.
    cache = platformdirs.site_cache_path("contraste") if os.geteuid() == 0 else cache_folder()
    prefix = cache / f"postgres-{MAJOR}"
    installed = prefix / "installed"
    if not installed.exists():
        umask = os.umask(0o022)
        try:
            with FileLock(cache / "postgres.lock"):
                if not installed.exists():
                    _install(prefix, cache / "conda")
                    installed.touch()
        finally:
            os.umask(umask)
    return prefix / "bin"


def _install(prefix: Path, downloads: Path) -> None:
    import rattler

    async def solve_and_install() -> None:
        gateway = rattler.Gateway(cache_dir=downloads)
        machine = rattler.VirtualPackage.detect()
        records = await rattler.solve([CHANNEL], PACKAGES, gateway=gateway, virtual_packages=machine)
        await rattler.install(records, prefix, cache_dir=downloads, show_progress=console.is_terminal)

    say(f"Downloading Postgres {MAJOR} with pgvector from conda-forge, once, into {prefix}.")
    try:
        asyncio.run(solve_and_install())
    except Exception as error:  # rattler's errors share no base class
        raise ContrasteError(
            f"Postgres could not be downloaded ({first_line(error)}): check the network, or set DATABASE_URL."
        ) from error

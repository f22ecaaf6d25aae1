"""`dagster dev` as a child process that ends with us."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from news_assets.instance import WORKSPACE, prepare_dagster
from news_cli.ports import LOOPBACK, require_free
from news_resources.editions.edition import edition_file
from news_resources.newsroom import Newsroom
from news_resources.progress import say


@contextmanager
def dagster_ui(room: Newsroom, port: int) -> Iterator[subprocess.Popen[bytes]]:
    require_free(port)
    home = prepare_dagster(room)
    say(f"The Dagster UI is starting at http://{LOOPBACK}:{port}")
    command = [sys.executable, "-m", "dagster", "dev", "-w", str(WORKSPACE), "-h", LOOPBACK, "-p", str(port)]
    # It starts in its own folder, where no .env or package of the user's can stand in for ours.
    settings = room.settings
    paths = {"CONTRASTE_HOME": str(settings.home), "CONTRASTE_EDITION": str(edition_file(settings.edition))}
    # Before it starts, or it would inherit a background job's deafness to SIGINT, and so ignore SIGTERM too.
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.default_int_handler)
    # In a session of its own it gets one signal, from us, and so is left to shut down in order.
    dagster = subprocess.Popen(
        command,
        cwd=home,
        env={"PYTHONWARNINGS": "ignore", **os.environ, **paths},
        stdout=sys.stderr,
        start_new_session=True,
    )
    try:
        yield dagster
    finally:
        dagster.terminate()
        dagster.wait()

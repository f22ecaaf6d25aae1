"""`dagster dev` as a child process that ends with us."""

import os
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from news_assets.instance import WORKSPACE, prepare_dagster
from news_resources.editions.edition import edition_file
from news_resources.errors import ContrasteError
from news_resources.newsroom import Newsroom
from news_resources.progress import say

HOST = "127.0.0.1"


@contextmanager
def dagster_ui(room: Newsroom, port: int) -> Iterator[subprocess.Popen[bytes]]:
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        raise ContrasteError(f"Port {port} is in use or not allowed: choose another with --port.") from error
    home = prepare_dagster(room)
    say(f"The Dagster UI is starting at http://{HOST}:{port}")
    command = [sys.executable, "-m", "dagster", "dev", "-w", str(WORKSPACE), "-h", HOST, "-p", str(port)]
    # It starts in its own folder, where no .env or package of the user's can stand in for ours.
    settings = room.settings
    paths = {"CONTRASTE_HOME": str(settings.home), "CONTRASTE_EDITION": str(edition_file(settings.edition))}
    # Before it starts, or it would inherit a background job's deafness to SIGINT, and so ignore SIGTERM too.
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.default_int_handler)
    # In a session of its own it gets one signal, from us, and so is left to shut down in order.
    dagster = subprocess.Popen(
        command, cwd=home, env=os.environ | paths, stdout=sys.stderr, start_new_session=True
    )
    try:
        yield dagster
    finally:
        dagster.terminate()
        dagster.wait()

"""A throwaway newsroom on a copy of the history, and a stopwatch for what runs in it."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
import tomli_w

import news_resources.db
from benchmarks.invented_archive import OUTLETS
from benchmarks.suite.history import USUAL, Size, load_history, mark_audited
from benchmarks.suite.news import OFFICE, Piece
from news_resources.db.connection import connect
from news_resources.db.server import EmbeddedServer
from news_resources.digests import digest
from news_resources.editions.edition import load_edition
from news_resources.newsroom import Newsroom
from news_resources.progress import say
from news_resources.settings import Settings
from tests.crawling.sites import Site

CONTRASTE = str(Path(sys.executable).with_name("contraste"))
MEBIBYTE = 2**20 if sys.platform == "darwin" else 2**10  # in the unit of ru_maxrss

# A process of its own, because a child's peak memory starts at its parent's.
STOPWATCH = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - started, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu: float  # with Postgres's
    mebibytes: float  # at the peak, without Postgres's


class Trial:
    def __init__(self, server: EmbeddedServer, url: str, folder: Path, sites: dict[str, Site]) -> None:
        self.server, self.folder, self.sites = server, folder, sites
        edition = folder / "edition.toml"
        edition.write_text(tomli_w.dumps(_edition(sites)), "utf-8")
        # No key or server of the user's may take part.
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("CONTRASTE_", "SERPER_"))}
        ours = {"CONTRASTE_HOME": str(folder), "CONTRASTE_EDITION": str(edition), "DATABASE_URL": url}
        self.environment = inherited | ours
        self.room = Newsroom(Settings(home=folder, DATABASE_URL=url), load_edition(str(edition)))

    def time(self, *command: object) -> Cost:
        before = self._postgres_cpu()
        timed = [sys.executable, "-c", STOPWATCH, *map(str, command)]
        done = subprocess.run(timed, env=self.environment, capture_output=True, text=True)
        if done.returncode:
            sys.exit(f"{' '.join(timed[3:])} failed:\n{done.stderr}")
        seconds, cpu, peak = map(float, done.stdout.split())
        return Cost(seconds, cpu + self._postgres_cpu() - before, peak / MEBIBYTE)

    def file_of(self, pieces: Iterable[Piece]) -> Path:
        with tempfile.NamedTemporaryFile("w", dir=self.folder, suffix=".jsonl", delete=False) as file:
            file.writelines(f"{json.dumps(piece.record())}\n" for piece in pieces)
        return Path(file.name)

    def _postgres_cpu(self) -> float:
        """Of the sessions that have ended."""
        pid = (self.server.data / "postmaster.pid").read_text().split()[0]
        used = psutil.Process(int(pid)).cpu_times()
        return used.children_user + used.children_system


class Bench:
    """Keeps each size of history as a template database, until the schema or the generators change."""

    def __init__(self, server: EmbeddedServer, sizes: list[Size]) -> None:
        self.server, self.url, self.sizes = server, server.start(), sizes
        self.admin = connect(self.url)
        self.admin.execute("SET synchronous_commit = off")
        here, schema = Path(__file__).parent, Path(news_resources.db.__file__).parent.rglob("*.sql")
        sources = [
            *sorted(schema),
            here / "history.py",
            here / "news.toml",
            here.parent / "invented_archive.py",
        ]
        self.version = digest([path.read_text("utf-8") for path in sources])[:8]
        outdated = "SELECT datname FROM pg_database WHERE datname ^@ 'history_' AND NOT datname ^@ %s"
        for row in self.admin.execute(outdated, [f"history_{self.version}"]).fetchall():
            self.admin.execute(f"DROP DATABASE {row['datname']}")

    @contextmanager
    def trial(self, size: Size = USUAL) -> Iterator[Trial]:
        history = f"history_{self.version}_{size.name}"
        if not self.admin.execute("SELECT FROM pg_database WHERE datname = %s", [history]).rowcount:
            say(f"Loading a history of {size.days * size.a_day:,} articles, once.")
            with self._copy_of("template1") as first:
                load_history(first.room, size)
            self.admin.execute(f"ALTER DATABASE trial RENAME TO {history}")
        with self._copy_of(history) as trial:
            mark_audited(trial.room)
            yield trial

    @contextmanager
    def _copy_of(self, template: str) -> Iterator[Trial]:
        self.admin.execute("DROP DATABASE IF EXISTS trial (FORCE)")
        self.admin.execute(f"CREATE DATABASE trial TEMPLATE {template} STRATEGY file_copy")
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            sites = {name: Site() for name in (*OUTLETS, OFFICE)}
            for site in sites.values():
                stack.callback(site.close)
            trial = Trial(self.server, self.url.replace("/postgres?", "/trial?"), folder, sites)
            with trial.room:
                yield trial


def _edition(sites: dict[str, Site]) -> dict[str, object]:
    def listed(name: str) -> dict[str, object]:
        return {"name": name, "home": sites[name].url, "feeds": ["/feed"]}

    return load_edition("us").model_dump(include={"language", "first_day", "categories", "places"}) | {
        "id": "bench",
        "name": "Benchmark",
        "time_zone": "UTC",
        "allow_private": [site.key for site in sites.values()],
        "crawl": {"delay_seconds": 0},
        "retention": {"raw_pages_days": 30, "caches_days": 30},
        "outlets": [listed(name) | {"id": name.split()[1].lower()} for name in OUTLETS],
        "trusted": [
            listed(OFFICE) | {"domain": "127.0.0.1", "trust": "high"},
            {"name": f"{OFFICE} archive", "domain": "office.example", "trust": "high"},
        ],
    }

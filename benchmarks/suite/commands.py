"""The commands, each as a process of its own, start-up included."""

import statistics
import subprocess
import sys
from collections.abc import Iterator

from typer.main import get_command

from benchmarks.invented_archive import LAST_DAY
from benchmarks.suite.history import Size
from benchmarks.suite.news import articles_of, documents_of
from benchmarks.suite.runs import DAY, serve
from benchmarks.suite.sample import CLAIMS, OUTLET, sample_of
from benchmarks.suite.tables import require_all, show, show_growth
from benchmarks.suite.trial import CONTRASTE, Bench, Cost, Trial
from news_cli.main import app

NOT_HERE = {
    "serve": "the part `web`",
    "mcp": "the part `web`",
    "db backup": "benchmarks/backup.py",
    "db restore": "benchmarks/backup.py",
    "db stop": "it would stop the benchmark's database",
    "dev": "benchmarks/backfill.py",
    "service": "benchmarks/backfill.py",
    "demo": "a run of one fixed size",
    "eval": "it needs labelled data",
}
HEAVY = {"dagster", "torch"}


def start(bench: Bench) -> None:
    with bench.trial(bench.sizes[0]) as trial:
        pair = [sys.executable, "-c", "pass"], [CONTRASTE, "--help"]
        rounds = [[trial.time(*command).seconds for command in pair] for _ in range(15)]
        loaded = {name: HEAVY & _imports(trial, name) for name in ("status", "export published")}
    bare, ours = (1000 * statistics.median(times) for times in zip(*rounds, strict=True))
    show("Start-up", ["Python alone, ms", "`contraste --help`, ms", "Times"], [[bare, ours, ours / bare]])
    print(
        "",
        *(
            f"`{name}` loads {' and '.join(heavy) or 'neither Dagster nor torch'}."
            for name, heavy in loaded.items()
        ),
        sep="\n",
    )


def commands(bench: Bench) -> None:
    costs = {size.name: _time_all(bench, size) for size in bench.sizes}

    def of(field: str) -> dict[str, dict[str, float]]:
        return {size: {name: getattr(cost, field) for name, cost in costs[size].items()} for size in costs}

    show_growth("Commands", {"s": of("seconds"), "MiB": of("mebibytes")})


def _time_all(bench: Bench, size: Size) -> dict[str, Cost]:
    with bench.trial(size) as trial:
        cases = _cases(trial, size)
        known = [f"{name} " for name in (*cases, *NOT_HERE)]
        offered = list(_names(get_command(app)))
        covered = [n for n in offered if any(k.startswith(f"{n} ") or n.startswith(k) for k in known)]
        require_all("commands", offered, covered)
        return {name: trial.time(CONTRASTE, *name.split(), *arguments) for name, arguments in cases.items()}


def _cases(trial: Trial, size: Size) -> dict[str, list[object]]:
    sample, pieces = sample_of(trial.room.db), articles_of(DAY, size.a_day)
    site = next(iter(trial.sites.values()))
    serve(trial, pieces)
    saved = [trial.folder / f"{piece.slug}.html" for piece in pieces[: size.a_day // 10]]
    for path, piece in zip(saved, pieces, strict=False):
        path.write_text(trial.sites[piece.outlet].routes[f"/{piece.slug}"], "utf-8")
    return {
        "status": [],
        **{f"export {kind}": [] for kind in ("articles", "documents", "stories", "published")},
        "check": [CLAIMS[0]],
        "explain": [sample.article.id],
        "review": [],
        "review --json": [sample.article.id],
        **{act: [id, *_options(request)] for act, (id, request) in sample.acts.items()},
        "import": [trial.file_of(pieces)],
        "import --trusted": [trial.file_of(documents_of(DAY, size.documents_a_day))],
        "run --dry-run": ["--from", LAST_DAY, "--to", DAY],
        "extract": saved,
        "outlet add": [site.url],
        "outlet test": [OUTLET],
        "outlet reread": [OUTLET],
        "outlet aside": [],
        "doctor": [],
        "key create": ["bench"],
        "key list": [],
        "key revoke": ["bench"],
        "db prune": [],
        "db url": [],
    }


def _options(request: dict[str, object]) -> list[object]:
    spelt = {"reason": lambda why: ["--reason", why], "text": lambda _: ["--remove"], "articles": list}
    return [word for name, value in request.items() for word in spelt.get(name, lambda key: [key])(value)]


def _names(group: object, above: str = "") -> Iterator[str]:
    for name, command in group.commands.items():
        yield from _names(command, f"{above}{name} ") if hasattr(command, "commands") else [above + name]


def _imports(trial: Trial, command: str) -> set[str]:
    traced = [sys.executable, "-X", "importtime", CONTRASTE, *command.split()]
    done = subprocess.run(traced, env=trial.environment, capture_output=True, text=True, check=True)
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}

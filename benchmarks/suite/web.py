"""Every REST route, page and MCP tool. A request carries a key, so no answer is a kept one."""

import asyncio
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from operator import itemgetter

import httpx
import psutil
from mcp import Client, StdioServerParameters

from api.archive import open_archive
from api.pages.reader import Reader
from benchmarks.invented_archive import LAST_DAY
from benchmarks.serving import running
from benchmarks.suite.history import Size
from benchmarks.suite.sample import CLAIMS, OUTLET, Sample, sample_of
from benchmarks.suite.tables import require_all, show_growth
from benchmarks.suite.trial import CONTRASTE, Bench, Trial
from news_resources.db.keys import create_key
from news_resources.scopes import Scope

ROUNDS = 5
Times = dict[str, list[float]]


def web(bench: Bench) -> None:
    times, held = {}, {}
    for size in bench.sizes:
        times[size.name], held[size.name] = _time_all(bench, size)

    def of(interface: str, pick: Callable[[list[float]], float]) -> dict[str, dict[str, float]]:
        return {size: {name: pick(ms) for name, ms in times[size][interface].items()} for size in times}

    for interface in times[size.name]:
        show_growth(
            interface, {"ms": of(interface, statistics.median), "first ms": of(interface, itemgetter(0))}
        )
    show_growth("The server", {"MiB": {size: {"with both models": held[size]} for size in held}})


def _time_all(bench: Bench, size: Size) -> tuple[dict[str, Times], float]:
    with bench.trial(size) as trial:
        sample, key = sample_of(trial.room.db), create_key(trial.room.db, "bench", list(map(str, Scope)))
        with (
            running([CONTRASTE, "serve"], trial.room.database_url, trial.environment) as (address, started),
            httpx.Client(base_url=address, headers={"Authorization": f"Bearer {key}"}, timeout=300) as http,
        ):
            times = {
                "REST": {"(start)": [1000 * started]} | _rest(http, sample),
                "Pages": _pages(trial, http, sample),
            }
            held = max(child.memory_info().rss for child in psutil.Process().children())
        return times | {"MCP, over stdio": asyncio.run(_mcp(trial, sample))}, held / 2**20


@contextmanager
def _timed(times: Times, name: str) -> Iterator[None]:
    began = time.perf_counter()
    yield
    times.setdefault(name, []).append(1000 * (time.perf_counter() - began))


def _get(http: httpx.Client, addresses: dict[str, str]) -> Times:
    times: Times = {}
    for name, address in addresses.items():
        for _ in range(ROUNDS):
            with _timed(times, name):
                http.get(address).raise_for_status()
    return times


def _filled(path: str, sample: Sample) -> str:
    id = OUTLET if "/outlets/" in path else sample.article.id
    return path.format(id=id, day=LAST_DAY, q=sample.query)


def _rest(http: httpx.Client, sample: Sample) -> Times:
    routes = http.get("/api/v1/openapi.json").json()["paths"]
    filtered = ["claims?verdict=contradicted", "stories?min_outlets=6", "articles?category=Health&limit=100"]
    paths = [path for path, methods in routes.items() if "get" in methods] + [
        f"/api/v1/{f}" for f in filtered
    ]
    times = _get(http, {f"GET {p}": _filled(p + "?q={q}" * p.endswith("/search"), sample) for p in paths})
    posts = [("/api/v1/check", None, {"claim": claim}) for claim in CLAIMS[:3]]
    posts += [(f"/api/v1/editing/stories/{{id}}/{act}", id, body) for act, (id, body) in sample.acts.items()]
    for path, id, body in posts:
        with _timed(times, f"POST {path}"):
            http.post(path.format(id=id), json=body).raise_for_status()
    require_all("routes", [f"{verb.upper()} {path}" for path in routes for verb in routes[path]], times)
    return times


def _pages(trial: Trial, http: httpx.Client, sample: Sample) -> Times:
    with open_archive(trial.room) as archive:
        paths = [route.path for route in Reader(archive).routes().routes]
    examples = {
        "/categories/{name:path}": f"/categories/{sample.article.category}",
        "/search": "/search?q={q}",
        "/sitemaps/{year:int}-{month:int}.xml": f"/sitemaps/{LAST_DAY:%Y-%m}.xml",
        "/static/{name:path}": "/static/frame.css",
    }
    return _get(http, {path: _filled(examples.get(path, path), sample) for path in paths})


async def _mcp(trial: Trial, sample: Sample) -> Times:
    by_id, by_words = [{"id": sample.article.id}] * ROUNDS, [{"query": sample.query}] * ROUNDS
    calls = {
        **dict.fromkeys(("list_verified_articles", "list_stories", "get_outlet_scores"), [{}] * ROUNDS),
        **dict.fromkeys(("get_verified_article", "get_story", "get_outlet_text"), by_id),
        **dict.fromkeys(("search_verified_articles", "search_story", "search_articles"), by_words),
        "check_claim": [{"claim": claim} for claim in CLAIMS[3:6]],
    }
    resources = ["outlets", "outlets/{id}/front-page", "articles/{id}"]
    times: Times = {}
    began = time.perf_counter()
    async with Client(
        StdioServerParameters(command=CONTRASTE, args=["mcp"], env=trial.environment)
    ) as client:
        require_all("tools", [tool.name for tool in (await client.list_tools()).tools], calls)
        times["(start)"] = [1000 * (time.perf_counter() - began)]
        for tool, arguments in ((name, each) for name in calls for each in calls[name]):
            with _timed(times, tool):
                result = await client.call_tool(tool, arguments)
            if result.is_error:
                raise SystemExit(f"{tool} failed: {result.content}")
        for uri in [f"contraste://{path}" for path in resources] * ROUNDS:
            with _timed(times, uri):
                await client.read_resource(_filled(uri, sample))
    return times

"""Dagster runs: a day with the real models, and late articles in a finished week."""

import json
import sys
from collections import Counter
from datetime import date, timedelta

from benchmarks.invented_archive import A_DAY, LAST_DAY
from benchmarks.suite.history import load_window
from benchmarks.suite.news import Piece, articles_of, documents_of, late_articles
from benchmarks.suite.tables import show
from benchmarks.suite.trial import CONTRASTE, Bench, Trial
from news_resources.db.days import count_period
from tests.crawling.sites import item, page, rss

DAY = LAST_DAY + timedelta(3)
MENU = "<nav>" + "".join(f'<li><a href="/section/{n}/">Section {n}</a></li>' for n in range(300)) + "</nav>"
COLUMNS = {
    "seconds": "Whole, s",
    "cpu": "CPU, s",
    "mebibytes": "Peak, MiB",
    "start": "Start-up, s",
    "models": "Models, s",
    "rest": "The rest, s",
    "texts": "Texts embedded",
    "pairs": "Pairs read",
}


def day(bench: Bench) -> None:
    for size in bench.sizes:
        with bench.trial(size) as trial:
            load_window(trial.room, DAY, size.a_day)
            serve(trial, articles_of(DAY, size.a_day) + documents_of(DAY, size.documents_a_day))
            first = _run(trial, "real", DAY, DAY)
            outcome = _outcome(trial, DAY, DAY, size.a_day)
            again = _run(trial, "stand-ins", DAY, DAY)  # which loads no model
        _show(f"A day, {size.name}", {"Crawl to publication": first, "Again, with nothing new": again})
        share = first["rest"] / (first["rest"] + first["models"])
        print(f"\n{outcome} Start-up aside, {share:.0%} of the day's run is not model arithmetic.")


def week(bench: Bench) -> None:
    days = [DAY + timedelta(n) for n in range(7)]
    with bench.trial() as trial:
        load_window(trial.room, DAY, A_DAY)
        trial.time(CONTRASTE, "import", trial.file_of(one for day in days for one in articles_of(day, A_DAY)))
        trial.time(
            CONTRASTE, "import", "--trusted", trial.file_of(one for d in days for one in documents_of(d))
        )
        first = _run(trial, "stand-ins", DAY, days[-1], "--no-crawl")
        outcome = _outcome(trial, DAY, days[-1], len(days) * A_DAY)
        trial.time(CONTRASTE, "import", trial.file_of(late_articles(days)))
        late = _run(trial, "stand-ins", DAY, days[-1], "--no-crawl")
    _show("A week, with stand-ins for the models", {"First run": first, "Ten late articles": late})
    shares = (f"{COLUMNS[name]}: {late[name] / first[name]:.1%}" for name in ("rest", "texts", "pairs"))
    print(f"\n{outcome} The late articles' share of the first run. {'. '.join(shares)}.")


def serve(trial: Trial, pieces: list[Piece]) -> None:
    for name, site in trial.sites.items():
        own = [piece for piece in pieces if piece.outlet == name]
        for piece in own:
            html = page(piece.title, piece.published_at, piece.sentences, extra=MENU)
            site[f"/{piece.slug}"] = html.replace('lang="es"', 'lang="en"')
        site["/feed"] = rss(*(item(f"/{piece.slug}", piece.published_at, piece.title) for piece in own))
        site["/"] = page(name, head='<link rel="alternate" type="application/rss+xml" href="/feed">')


def _run(trial: Trial, models: str, first: date, last: date, *options: str) -> Counter[str]:
    report = trial.folder / "report.json"
    metered = [sys.executable, "-m", "benchmarks.suite.metered", report, models]
    cost = trial.time(*metered, "run", "--from", first, "--to", last, *options)
    spent = Counter(json.loads(report.read_text()) | vars(cost))
    spent["start"] = cost.seconds - spent["models"] - spent["rest"]
    return spent


def _outcome(trial: Trial, first: date, last: date, articles: int) -> str:
    """A run that lost its input, or published little, would be fast for the wrong reason."""
    counts = count_period(trial.room.db, first, last)
    outcome = "{articles:,} articles, {stories:,} stories, {published} published.".format(**counts)
    candidates = trial.room.edition.candidates.per_day * ((last - first).days + 1)
    if counts["articles"] != articles or counts["published"] < candidates / 2:
        raise SystemExit(f"The run did not do its work: {outcome}")
    return outcome


def _show(title: str, costs: dict[str, Counter[str]]) -> None:
    rows = ([name, *(cost[column] for column in COLUMNS)] for name, cost in costs.items())
    show(title, ["Run", *COLUMNS.values()], rows)

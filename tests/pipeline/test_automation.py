"""The schedule, the sensors, alerts and shared limits, without a daemon."""

import asyncio
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import dagster as dg
import pytest
from hypothesis import given
from hypothesis import strategies as st

from news_assets.automation import UPKEEP, due_days, every_three_hours, failed_runs
from news_assets.daily import EDITION, FIRST_TAG, LAST_TAG, range_tags
from news_assets.definitions import defs
from news_assets.due import DAYS_PER_RUN, in_runs, missed_days
from news_assets.ingestion.assets import articles, raw_pages
from news_assets.ingestion.records import build_article
from news_assets.publication.finishing import finish_days
from news_assets.runtime import lost_runs
from news_resources.alerts import alert
from news_resources.day_ranges import days_between
from news_resources.db.articles import count_articles, save_articles
from news_resources.db.connection import connect, locked
from news_resources.db.schema import open_database
from news_resources.db.spend import Amount, counted_on, reserve
from news_resources.editions.sources import CrawlSettings, Outlet
from news_resources.web.fetch import Fetcher
from tests.crawling.sites import DAY, Site, rss

TODAY = EDITION.today()
Status = dg.DagsterRunStatus


def ago(days):
    return TODAY - timedelta(days)


@pytest.fixture
def instance():
    with dg.DagsterInstance.ephemeral() as instance:
        yield instance


def add_run(instance, status, tags=None):
    return instance.add_run(dg.DagsterRun("news", status=status, tags=tags))


def spans(requests):
    return [
        (r.tags[UPKEEP], date.fromisoformat(r.tags[FIRST_TAG]), date.fromisoformat(r.tags[LAST_TAG]))
        for r in requests
    ]


def tick(instance):
    midnight = datetime.combine(TODAY, datetime.min.time(), EDITION.time_zone)
    context = dg.build_schedule_context(instance, midnight, repository_def=defs.get_repository_def())
    return spans(every_three_hours.evaluate_tick(context).run_requests)


def sense(instance, room, cursor="started"):
    context = dg.build_sensor_context(instance, cursor, definitions=defs, resources={"room": room})
    return due_days.evaluate_tick(context).run_requests


def add_article(room, day, slug="puente"):
    url = f"https://faro.example/{day}/{slug}"
    text = f"La alcaldesa de Villa Serena habló del {slug} el {day}."
    save_articles(room.db, [build_article(room.edition, url=url, text=text, published_at=f"{day}T10:00")])


def test_the_schedule_finishes_yesterday_catches_up_and_does_not_pile_up():
    with dg.instance_for_test() as instance:
        assert tick(instance) == [("today", ago(1), TODAY)]
        for day in (ago(400), ago(6), ago(5)):
            instance.report_runless_asset_event(dg.AssetMaterialization("raw_pages", partition=str(day)))
        assert tick(instance) == [("today", ago(1), TODAY), ("missed", ago(5), ago(2))]
        waiting = add_run(instance, Status.STARTING, {UPKEEP: "today"})
        assert tick(instance) == []
        instance.report_run_failed(waiting)


def test_nothing_is_missed_while_it_stays_up():
    assert missed_days(set(days_between(ago(9), ago(1))), TODAY) == missed_days({ago(400)}, TODAY) == []


@given(st.sets(st.dates(date(2024, 1, 1), date(2024, 2, 15))))
def test_runs_cover_the_due_days_and_no_other(days):
    runs = in_runs(days)
    assert sorted(day for run in runs for day in days_between(run[0], run[-1])) == sorted(days)
    assert all(len(run) <= DAYS_PER_RUN for run in runs)


def test_the_first_crawl_starts_at_once(instance, room):
    assert spans(sense(instance, room, cursor=None)) == [("today", ago(1), TODAY)]
    assert sense(instance, room) == []


def test_recent_days_and_days_run_before_are_taken_up_but_history_is_not(instance, room):
    finish_days(room, ago(200), ago(200))
    for day in (ago(300), ago(200), ago(4), ago(3), TODAY + timedelta(1)):
        add_article(room, day)
    assert spans(sense(instance, room)) == [("due", ago(4), ago(3)), ("due", ago(200), ago(200))]
    add_run(instance, Status.STARTED, range_tags(ago(250), ago(4)))
    assert spans(sense(instance, room)) == [("due", ago(3), ago(3))]


def test_a_due_day_is_asked_for_again_only_when_it_changes(instance, room):
    add_article(room, ago(3))
    keys = [sense(instance, room)[0].run_key for _ in range(2)]
    add_article(room, ago(3), "muelle")
    assert keys[0] == keys[1] != sense(instance, room)[0].run_key


def test_only_runs_whose_process_is_gone_are_ended(instance, room, monkeypatch):
    alive, dead, cancelled = (
        add_run(instance, s) for s in (Status.STARTED, Status.STARTED, Status.CANCELING)
    )
    for run in (alive, dead, cancelled):
        instance.report_engine_event("Working.", run)
    with connect(room.database_url) as other, locked(other, *lost_runs.lock_name(alive.run_id)):
        assert lost_runs.end_lost_runs(instance, room.db) == []  # they may be about to take their locks
        monkeypatch.setattr(lost_runs, "time", SimpleNamespace(time=lambda: time.time() + 30))
        lost_runs.end_lost_runs(instance, room.db)
    statuses = [instance.get_run_by_id(run.run_id).status for run in (alive, dead, cancelled)]
    assert statuses == [Status.STARTED, Status.FAILURE, Status.CANCELED]


@pytest.fixture
def webhook(room):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.told.append(json.loads(self.rfile.read(int(self.headers["content-length"]))))
            self.send_response(server.status)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.told, server.status = [], 200
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/secret"
        room.settings = room.settings.model_copy(update={"alert_webhook": address})
        yield server
        server.shutdown()


def test_an_alert_is_tried_until_delivered_and_then_rests_a_day(room, webhook, capsys):
    webhook.status = 500
    alert(room, "run_failed", "one", "A <!channel> story failed.")
    warning = capsys.readouterr().err
    assert "HTTP 500" in warning and "secret" not in warning
    webhook.status = 200
    for _ in range(2):
        alert(room, "run_failed", "one", "A <!channel> story failed.")
    assert [told["text"] for told in webhook.told] == ["Contraste (do): A &lt;!channel&gt; story failed."] * 2
    room.db.execute("UPDATE sent_alerts SET sent_at = sent_at - interval '25 hours'")
    alert(room, "run_failed", "one", "Still, @everyone.")
    assert [told["text"] for told in webhook.told[2:]] == ["Contraste (do): Still, @\u200beveryone."]


@pytest.fixture
def sites(room):
    """Two loopback outlets of the room's edition."""
    sites = Site(), Site()
    outlets = tuple(
        Outlet(id=name.lower(), name=name, home=site.url, feeds=("/rss.xml",))
        for name, site in zip(("Faro", "Eco"), sites, strict=True)
    )
    crawl = CrawlSettings(delay_seconds=0, connections=2)
    changes = {"outlets": outlets, "allow_private": tuple(site.key for site in sites), "crawl": crawl}
    room.edition = room.edition.model_copy(update=changes)
    yield sites
    for site in sites:
        site.close()


def test_a_dead_outlet_fails_its_check_and_is_told_once(room, webhook, sites):
    sites[0]["/rss.xml"] = rss(sites[0].publish("puente-nuevo-en-loma-clara"))
    for _ in range(2):
        result = dg.materialize([raw_pages], resources={"room": room}, partition_key=str(DAY))
    health = result.get_asset_check_evaluations()[0]
    assert not health.passed
    assert health.metadata["faults"].value.startswith("Eco could not be crawled")
    assert [(told["event"], "Eco" in told["text"]) for told in webhook.told] == [("site_down", True)]


def test_a_failed_run_is_told_with_its_reason(room, webhook, sites, instance):
    result = dg.materialize(
        [raw_pages], resources={"room": room}, partition_key=str(DAY), instance=instance, raise_on_error=False
    )
    context = dg.build_run_status_sensor_context(
        "failed_runs", result.get_run_failure_event(), instance, result.dagster_run, resources={"room": room}
    )
    failed_runs(context.for_run_failure())
    [told] = webhook.told
    assert told["text"].startswith("Contraste (do): A run failed. No outlet could be crawled (Faro: ")


def test_todays_run_leaves_a_backfills_pages_to_it(room, sites):
    sites[0]["/rss.xml"] = rss(sites[0].publish("puente-nuevo-en-loma-clara"))
    dg.materialize([raw_pages], resources={"room": room}, partition_key=str(DAY))
    counts = []
    for day in (TODAY, DAY):
        dg.materialize([articles], resources={"room": room}, partition_key=str(day))
        counts.append(count_articles(room.db, DAY))
    assert counts == [0, 1]


def test_a_hosts_connections_are_shared_between_workers(room, sites):
    site, address = sites[0], room.database_url
    site.latency, site["/slow"] = 0.05, "Slow."

    async def work():
        with open_database(address, room.edition) as db:
            async with Fetcher(room.edition, db) as web:
                await asyncio.gather(*(web.get(f"{site.url}/slow") for _ in range(6)))

    with ThreadPoolExecutor() as workers:
        list(workers.map(lambda _: asyncio.run(work()), range(3)))
    assert (len(site.asked("/slow")), site.most_busy) == (18, 2)


def test_the_daily_budget_is_shared_between_workers(room):
    assert counted_on(room.db, TODAY).tokens == 0

    def spend(_):
        with connect(room.database_url) as db:
            return sum(reserve(db, TODAY, Amount(100, 0), Amount(5_000, 1)) for _ in range(40))

    with ThreadPoolExecutor() as workers:
        assert sum(workers.map(spend, range(4))) == 50

import gzip
import tracemalloc

import pytest

from news_resources.db.health import outlet_health
from tests.crawling.sites import answer, at, endless, hang, item, page, redirect, rss

FAULTS = {
    "hangs": hang,
    "drips": endless(b"x", pause=0.05),
    "loops": lambda request: redirect(request.path + "x")(request),
    "limits": answer(429, retry_after="3600"),
    "refuses": answer(403),
    "floods": endless(b"x" * 65536),
    "inflates": answer(200, gzip.compress(bytes(50_000_000)), content_encoding="gzip"),
}


@pytest.mark.parametrize("where", ["pages", "lists"])
def test_a_bad_outlet_costs_only_its_own_articles(web, desk, where):
    web.settings |= {"timeout_seconds": 2, "max_megabytes": 1, "connections": 4}
    good = web.outlet(feeds=["/feed"])
    good["/feed"] = rss(*(good.publish(f"nota-{n}") for n in range(12)))
    for name, fault in FAULTS.items():
        bad = web.outlet(name, feeds=["/feed"])
        bad["/robots.txt"], bad.otherwise = answer(404), fault
        if where == "pages":
            bad["/feed"] = rss(*(item(f"/nota-{n}-", at(hour=9)) for n in range(200)))
    states = {report.site.id: report.state for report in desk.run()}
    blocked = dict.fromkeys(["limits", "refuses"], "blocked")
    assert states == {"faro": "ok"} | dict.fromkeys(FAULTS, "failing") | blocked
    assert len(desk.rows()) == 12
    assert all(len({path.rstrip("x") for path in site.asked("/nota")}) <= 12 for site in web.sites)


def test_refused_bodies_are_not_held_on_to(web, desk):
    web.settings["max_megabytes"] = 4
    site = web.outlet(feeds=["/feed"])
    site["/feed"] = rss(site.publish("la-primera"))
    desk.run()
    site["/feed"] = rss(
        *(item(f"/mala-{n}", at()) if n % 4 else site.publish(f"nota-{n}") for n in range(32))
    )
    site.routes |= {f"/mala-{n}": FAULTS["inflates"] for n in range(32)}
    tracemalloc.start()
    [report] = desk.run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "24 pages failed" in report.warnings[0] and peak < 50e6


@pytest.mark.slow
def test_a_slow_outlet_stops_at_its_time_and_the_next_crawl_goes_on(web, desk):
    site = web.outlet(feeds=["/feed"])
    site["/feed"] = rss(*(site.publish(f"nota-{n}") for n in range(30)))
    web.settings |= {"minutes_per_day": 2 / 60, "delay_seconds": 0.1}
    assert "pages are left for the next crawl" in desk.run()[0].warnings[0]
    assert 0 < len(desk.rows()) < 30
    web.settings |= {"minutes_per_day": 1, "delay_seconds": 0}
    assert desk.run()[0].warnings == [] and len(desk.rows()) == 30


def test_broken_pages_do_not_keep_out_the_rest(web, desk):
    site = web.outlet(feeds=["/feed"])
    site["/feed"] = rss(*(item(f"/rota-{n}", at()) for n in range(12)), site.publish("la-buena"))
    site.otherwise, site["/robots.txt"] = answer(500), answer(404)
    desk.run()
    desk.run()
    assert desk.slugs() == ["la-buena"]
    assert desk.run()[0].state == "ok"


def test_health_keeps_the_last_success_beside_the_last_failure(web, desk):
    today = web.edition.today()
    site = web.outlet(feeds=["/feed"])
    site["/sin-fecha"] = page("Sin fecha")
    site["/feed"] = rss(*(site.publish(f"nota-{n}", at(today, 0, n)) for n in range(3)), item("/sin-fecha"))
    assert outlet_health(desk.db, web.edition)[0].state == "not crawled"
    desk.run(today)
    [well] = outlet_health(desk.db, web.edition)
    assert (well.name, well.state, well.articles_a_day, well.set_aside) == ("El Faro", "ok", 3, 1)
    assert well.last_success and not well.last_failure
    site["/robots.txt"] = answer(500)
    desk.run(today)
    [ill] = outlet_health(desk.db, web.edition)
    assert (ill.state, ill.last_success) == ("failing", well.last_success) and "HTTP 500" in ill.last_failure


def test_an_outlet_whose_pages_keep_failing_is_never_quiet_and_recovers_at_once(web, desk):
    site = web.outlet(feeds=["/feed"])
    site["/feed"], site["/abre-el-puente"] = rss(site.publish("abre-el-puente")), answer(500)
    assert [desk.run()[0].state for _ in range(5)] == ["failing"] * 5
    site.publish("abre-el-puente")
    assert desk.run()[0].state == "ok" and desk.slugs() == ["abre-el-puente"]

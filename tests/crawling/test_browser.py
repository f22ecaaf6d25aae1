import asyncio
import json

import pytest

from news_assets.ingestion.trying import survey
from news_resources.web import browser
from tests.crawling.sites import at, item, page, paragraphs, rss

BUILD = """fetch(location.pathname + '.json').then(reply => reply.json()).then(text => {
    document.querySelector('article').innerHTML += text.map(part => `<p>${part}</p>`).join('')})"""


@pytest.fixture(autouse=True)
def no_sandbox(monkeypatch):
    """Containers often cannot give Chromium its sandbox, and these pages are our own."""
    monkeypatch.setenv("CRAWL4AI_CHROMIUM_SANDBOX", "false")


def scripted(site, slug, script=""):
    site["/app.js"] = BUILD
    site[f"/{slug}.json"] = json.dumps(paragraphs(slug))
    site[f"/{slug}"] = page(
        slug, at(), [""], extra=f'<script src="/app.js"></script><script>{script}</script>'
    )
    return item(f"/{slug}", at())


def test_scripts_build_pages_and_front_pages_but_reach_no_private_address(web, desk):
    site, front, hidden = (
        web.outlet(feeds=["/feed"], browser=True),
        web.outlet("eco"),
        web.site(allowed=False),
    )
    site["/robots.txt"] = "User-agent: *\nDisallow: /privado"
    site["/salto"] = lambda request: request.send(302, "", {"location": hidden.url})
    attempts = f"""
        fetch('{hidden.url}/'); fetch('/salto'); fetch('/privado'); new WebSocket('ws://{hidden.key}/');
        navigator.sendBeacon('{hidden.url}/'); new Image().src = '{hidden.url}/';
        window.open('{hidden.url}/');
        new Worker(URL.createObjectURL(new Blob(["new WebSocket('ws://{hidden.key}/')"])));
        document.write('<iframe src="{hidden.url}/"></iframe>');
        document.write('<link rel="preconnect" href="{hidden.url}">')"""
    site["/feed"] = rss(scripted(site, "una", attempts), scripted(site, "otra"))
    front.publish("abre-el-puente")
    front["/"] = "<!doctype html><body><script>document.write('<a href=/abre-' + 'el-puente>x</a>')</script>"
    reports = desk.run()
    assert desk.slugs() == ["abre-el-puente", "otra", "una"], reports
    assert paragraphs("una")[0] in next(row["text"] for row in desk.rows() if row["title"] == "una")
    assert site.asked("/salto") and hidden.connections == 0 and not site.asked("/privado")
    assert {hit.headers["user-agent"].split("/")[0] for hit in site.hits} == {"Contraste"}


@pytest.mark.slow
def test_a_script_that_never_ends_costs_only_its_page(web, desk):
    web.settings |= {"timeout_seconds": 6, "connections": 1}
    site = web.outlet(feeds=["/feed"], browser=True)
    site["/feed"] = rss(scripted(site, "eterna", "for (;;) {}"), scripted(site, "otra"))
    assert "the browser could not build the page" in desk.run()[0].warnings[0]
    assert desk.slugs() == ["otra"]


@pytest.mark.slow
def test_only_outlets_that_need_chromium_miss_it(web, desk, monkeypatch):
    monkeypatch.setattr(browser, "find_chromium", lambda: "/no/such/chromium")
    plain, built = web.outlet(feeds=["/feed"]), web.outlet("eco", feeds=["/feed"], browser=True)
    plain["/feed"], built["/feed"] = rss(plain.publish("abre-el-puente")), rss(scripted(built, "una"))
    well, ill = desk.run()
    assert well.warnings == [] and desk.slugs() == ["abre-el-puente"]
    assert ill.state == "failing" and "Chromium could not be started" in ill.warnings[0]


@pytest.mark.slow
def test_adding_an_outlet_notices_that_it_needs_the_browser(web):
    site = web.site()
    site["/feed"] = rss(scripted(site, "una"))
    assert asyncio.run(survey(web.edition, site.url))["browser"] is True

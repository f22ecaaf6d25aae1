"""Serper and SearXNG, scripted on loopback ports as their documentation describes them."""

import json
import threading
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest
import stamina

from audit_graph.ports import SearchFailed
from news_assets.audit.auditing import audit_day, kept_stronger, outdated_days
from news_assets.audit.candidates import choose_candidates
from news_assets.ingestion.records import build_article
from news_assets.stories.days import link_day
from news_resources.db.articles import save_articles
from news_resources.db.audits import latest_failure, outcomes_of
from news_resources.editions.sources import CrawlSettings, Outlet, TrustedSource
from tests.crawling.sites import Site, answer, at, page, paragraphs, redirect
from tests.extraction.conftest import pdf  # noqa: F401

DAY = date(2025, 6, 10)
CLAIM = "El Gobierno plantó 52,000 árboles en Lomaverde en 2024."
PROOF = "Durante 2024 fueron plantados por el Gobierno 52,000 árboles en Lomaverde."
KEY = "not-a-real-key"


class Service(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Request)
        self.url, self.links, self.asked, self.replies = f"http://127.0.0.1:{self.server_port}", [], [], []
        self.settings = {
            "Serper": {"serper_api_key": KEY, "serper_url": f"{self.url}/search"},
            "SearXNG": {"searxng_url": self.url},
        }
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()


class _Request(BaseHTTPRequestHandler):
    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.reply(
            asked | {"key": self.headers["x-api-key"]},
            {"organic": [{"link": link} for link in self.server.links]},
        )

    def do_GET(self):
        self.reply(
            dict(parse_qsl(urlsplit(self.path).query)),
            {"results": [{"url": link} for link in self.server.links]},
        )

    def reply(self, asked, results):
        self.server.asked.append(asked)
        status, body = self.server.replies.pop(0) if self.server.replies else (200, json.dumps(results))
        self.send_response(status if urlsplit(self.path).path == "/search" else 404)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def service():
    with stamina.set_testing(True, attempts=3), Service() as server:
        yield server
        server.shutdown()


@pytest.fixture
def sites():
    opened = Site(), Site()
    yield opened
    for site in opened:
        site.close()


@pytest.fixture
def edition(edition, sites):
    official, outlet = sites
    official["/memoria"] = document(date(2025, 6, 1))
    changes = {
        "trusted": (TrustedSource(name="Gaceta", domain="127.0.0.1", trust="high"),),
        "outlets": (Outlet(id="faro", name="El Faro", home=outlet.url),),
        "allow_private": (official.key, outlet.key),
        "crawl": CrawlSettings(delay_seconds=0),
    }
    return edition.model_copy(update=changes)


def document(day):
    return page("Memoria anual", day and at(day), [*paragraphs("memoria"), PROOF])


@pytest.mark.parametrize("name", ["Serper", "SearXNG"])
def test_pages_are_read_and_nothing_is_asked_twice(open_desk, ask, service, sites, name):
    service.links = [f"{sites[0].url}/memoria"]
    result = ask(open_desk(**service.settings[name]), CLAIM)
    [cited] = [evidence for evidence in result.evidence if evidence.stance == "supports"]
    assert (result.verdict, cited.quote, cited.source, cited.day) == (
        "supported",
        PROOF,
        "Gaceta",
        date(2025, 6, 1),
    )
    [asked] = service.asked
    assert asked.pop("q") == "gobierno plantó árboles lomaverde 2024 (site:127.0.0.1)"
    serper = {"key": KEY, "hl": "es", "num": 10, "tbs": "cdr:1,cd_max:06/10/2025"}
    assert asked == (serper if name == "Serper" else {"format": "json", "language": "es"})
    assert ask(open_desk(**service.settings[name]), CLAIM) == result
    assert (len(service.asked), sites[0].asked("/memoria")) == (1, ["/memoria"])


def test_a_pdf_is_read(open_desk, service, sites, pdf):  # noqa: F811
    sites[0]["/a.pdf"] = pdf([[PROOF]], "/CreationDate (D:20250603211500-04'00')")
    service.links = [f"{sites[0].url}/a.pdf"]
    [found] = open_desk(**service.settings["Serper"]).web.search(CLAIM, DAY)
    assert (found.text, found.day) == (PROOF, date(2025, 6, 3))


def test_later_undated_and_outlets_pages_are_no_evidence(open_desk, service, sites):
    official, outlet = sites
    official["/later"], official["/undated"] = document(date(2025, 6, 11)), document(None)
    official["/moved"], outlet["/news"] = redirect(f"{outlet.url}/news"), document(DAY)
    outlet["/other"] = document(DAY)
    untrusted = f"http://localhost:{official.server_port}/memoria"
    paths = ("later", "undated", "moved", "gone")
    service.links = [
        untrusted,
        f"{outlet.url}/other",
        "javascript:x",
        *(f"{official.url}/{p}" for p in paths),
    ]
    web = open_desk(**service.settings["SearXNG"]).web
    assert web.search(CLAIM, DAY) == []
    assert not outlet.asked("/other")
    today = {passage.url for passage in web.search(CLAIM, web.edition.today()) if passage.text == PROOF}
    assert today == {f"{official.url}/later", f"{official.url}/undated"}


def test_domains_go_in_groups_and_a_claim_is_never_an_operator(room, open_desk, service):
    trusted = tuple(TrustedSource(name=str(n), domain=f"d{n}.example", trust="high") for n in range(8))
    room.edition = room.edition.model_copy(update={"trusted": trusted})
    open_desk(**service.settings["SearXNG"]).web.search(
        '!bing site:otro.example -"a b" OR ' + "palabra " * 50, DAY
    )
    queries = [asked["q"] for asked in service.asked]
    assert [query.count("site:") for query in queries] == [6, 2]
    assert all(len(query.split()) <= 32 and not set('!"-') & set(query) for query in queries)


@pytest.mark.parametrize(
    ("name", "replies", "reason"),
    [
        ("Serper", [(400, KEY)], "credits"),
        ("Serper", [(403, KEY)], "SERPER_API_KEY"),
        ("Serper", [(429, ""), (500, ""), (503, "")], "HTTP 503"),
        ("Serper", [(200, "<html>")], "JSON"),
        ("Serper", [(200, "[]")], "list of results"),
        ("SearXNG", [(403, "")], "search.formats"),
        ("SearXNG", [(200, '{"results": [], "unresponsive_engines": [["a", "timeout"]]}')], "not answering"),
    ],
)
def test_a_failure_is_raised_and_not_remembered(open_desk, service, name, replies, reason):
    web, service.replies = open_desk(**service.settings[name]).web, list(replies)
    with pytest.raises(SearchFailed, match=reason) as failure:
        web.search(CLAIM, DAY)
    assert KEY not in str(failure.value)
    assert (web.search(CLAIM, DAY), len(service.asked)) == ([], len(replies) + 1)


def test_a_site_that_is_down_is_a_failure(open_desk, service, sites):
    sites[0]["/down"], service.links = answer(403), [f"{sites[0].url}/down"]
    web = open_desk(**service.settings["Serper"]).web
    with pytest.raises(SearchFailed, match="could not be fetched"):
        web.search(CLAIM, DAY)
    sites[0]["/down"] = document(DAY)
    assert web.search(CLAIM, DAY)[0].text == PROOF


@pytest.fixture
def story(room, open_desk):
    more = {
        "uno": "Los vecinos de Lomaverde regaron los árboles nuevos del parque.",
        "dos": "Una escuela de Lomaverde cuidará los árboles más jóvenes.",
    }
    for outlet, text in more.items():
        fields = {
            "title": "El Gobierno planta árboles en Lomaverde",
            "text": f"{CLAIM}\n{text}",
            "published_at": str(DAY),
        }
        save_articles(room.db, [build_article(room.edition, url=f"https://{outlet}.example/a", **fields)])
    link_day(room, DAY)
    choose_candidates(room, DAY)
    return lambda: outcomes_of(room.db, DAY)[0].audit.article.claims[0].verdict


def test_a_failed_search_leaves_the_story_due_and_a_missing_key_undoes_nothing(
    room, open_desk, story, service, sites
):
    service.links, service.replies = [f"{sites[0].url}/memoria"], [(400, "")]
    serper = service.settings["Serper"]
    audit_day(open_desk(**serper), DAY)
    assert "the search failed: Serper answered HTTP 400" in latest_failure(room.db)["error"]
    assert (audit_day(open_desk(**serper), DAY), story(), latest_failure(room.db)) == (1, "supported", None)
    service.asked.clear()
    assert (audit_day(open_desk(**serper), DAY), service.asked) == (0, [])
    assert (audit_day(open_desk(), DAY), len(kept_stronger(open_desk(), DAY)), story()) == (0, 1, "supported")
    assert (audit_day(open_desk(allow_weaker=True), DAY), story()) == (1, "unchecked")


def test_only_a_document_that_bears_on_a_story_makes_it_due(open_desk, story, shelve):
    def due():
        return sorted(outdated_days(open_desk())[1])

    shelve("puerto", "El puerto cerró por obras.")
    assert (audit_day(open_desk(), DAY), story()) == (1, "insufficient")
    shelve("faro", "El faro tiene una lámpara azul.")
    shelve("tarde", PROOF, day="2025-06-11")
    assert (due(), audit_day(open_desk(), DAY)) == ([], 0)
    shelve("memoria", f"Memoria. {PROOF}")
    assert due() == [DAY]
    assert (audit_day(open_desk(), DAY), story(), due()) == (1, "supported", [])


def test_a_trial_sends_a_query_of_the_usual_form_each_time(open_desk, service, sites):
    service.links = [f"{sites[0].url}/memoria", f"{sites[1].url}/news"]
    web = open_desk(**service.settings["Serper"]).web
    assert [web.try_service(), web.try_service()] == [service.links[:1]] * 2
    assert [asked["q"].endswith(" (site:127.0.0.1)") for asked in service.asked] == [True, True]

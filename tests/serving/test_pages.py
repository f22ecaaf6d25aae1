import re
import shutil
from string import Formatter

import lxml.html
import pytest
from playwright.sync_api import sync_playwright

from api.wording import load_wording
from audit_graph.text.language import language_codes

HOSTILE = '<script>alert(1)</script><img src=x onerror="alert(2)">{{ 7*7 }}{n}'


@pytest.fixture
def page(web):
    return lambda path: lxml.html.fromstring(web.get(path).text)


def text(element):
    return " ".join(element.text_content().split())


def test_the_front_page_is_ranked_and_says_how_old_it_is(page, seed, news):
    seed.publish("alone", day="2024-03-06")
    front = page("/")
    assert front.xpath("//h3/a/@href") == ["/articles/alone", "/articles/bridge", "/articles/wire"]
    assert [text(day) for day in front.xpath("//h2")] == [
        "Miércoles 6 de marzo de 2024",
        "Lunes 4 de marzo de 2024",
    ]
    assert "Última actualización: 5 de marzo de 2024, 23:30" in text(front)
    assert re.search(r"fue hace \d+ días", text(front))
    assert "3 fuentes independientes" in text(front)
    assert "Una sola fuente, reproducida por 2 medios" in text(front)


def test_older_pages_hold_the_rest_and_their_own_failures(page, seed):
    for day in range(1, 32):
        seed.article(f"s{day}")
        seed.publish(f"s{day}", day=f"2024-03-{day:02}")
    seed.finish("2024-03-01", failed=2)
    first = page("/")
    older = page(first.xpath("//a[@rel='next']/@href")[0])
    assert (len(first.xpath("//h3")), older.xpath("//h3/a/@href")) == (30, ["/articles/s1"])
    assert "Faltan 2 historias" in text(older) and "Faltan" not in text(first)


def test_an_empty_front_page_says_why(page, seed):
    assert "Aún no se ha publicado nada" in text(page("/"))
    seed.finish("2024-03-04")
    assert "Ninguna historia publicada" in text(page("/"))
    seed.finish("2024-03-05", failed=3)
    failed = text(page("/"))
    assert "Faltan 3 historias porque su análisis falló: 5 de marzo de 2024." in failed
    assert "Ninguna historia publicada" not in failed


def test_an_article_shows_its_work(page, news):
    article = page("/articles/bridge")
    report, disputed = article.xpath("//div[@class='body']/details")
    assert text(report.find("summary")).startswith(news.body[0].text)
    assert text(report.find(".//blockquote")) == news.body[0].citations[0].quote
    assert report.xpath(".//a/@href") == [news.body[0].citations[0].url]
    assert text(disputed.getprevious()) == "En disputa"
    for phrase in (
        "escrito por una máquina (motor: local)",
        "Un puente escandaloso",
        "Costó 12 millones. El Faro Costó 40. La Brújula",
        "escandaloso La Brújula · palabras cargadas",
        "Pruebas insuficientes",
    ):
        assert phrase in text(article)


def test_reprints_and_unchecked_claims_are_called_what_they_are(page, news):
    wire = text(page("/articles/wire"))
    assert "Una sola fuente, reproducida por 2 medios" in wire and "Mismo texto que La Brújula" in wire
    assert "no había dónde buscar" in wire and "insuficiente" not in wire


@pytest.mark.parametrize("confirmed", [False, True])
def test_nothing_is_called_false_until_an_editor_confirms_it(web, seed, confirmed):
    seed.article("a")
    claim = seed.claim("a", "Costó 40.", "contradicted", ruling="absolutely_false", confirmed=confirmed)
    seed.publish("a", claims=[claim])
    html = web.get("/articles/a").text
    assert "Esta fuente dice otra cosa" in html and "La obra costó 12 millones." in html
    assert bool(re.search("fals|desm|debunk|93", html + web.get("/").text, re.IGNORECASE)) == confirmed


def test_outside_text_stays_text(web, page, seed):
    seed.article("a")
    bad = {"url": "javascript:alert(3)", "quote": HOSTILE}
    proof = bad | {"source": HOSTILE, "day": "2024-03-04", "stance": "supports"}
    seed.publish(
        "a",
        **dict.fromkeys(["title", "category", "place", "engine", "language"], HOSTILE),
        sources=[
            {"url": url, "outlet": HOSTILE + url, "title": HOSTILE, "voice": "a"}
            for url in (bad["url"], 'https://news.example/" onclick="alert(4)')
        ],
        body=[{"text": HOSTILE, "citations": [bad], "part": "report"}],
        claims=[seed.claim("a", HOSTILE, "supported", evidence=[proof])],
        conflicts=[{"sides": [bad, bad]}],
        framing=[bad | {"kind": "loaded"}],
    )
    for path in ("/", "/articles/a"):
        shown = page(path)
        assert HOSTILE in text(shown)
        assert not shown.xpath("//script | //img | //@onerror | //@onclick")
        assert all(href.startswith(("/", "https://")) for href in shown.xpath("//a/@href"))
        assert "default-src 'none'" in web.get(path).headers["content-security-policy"]


def test_a_wrong_address_gets_a_page(web):
    for path, status in {"/articles/x": 404, "/apio": 404, "/?cursor=x": 400, "/articles/%00": 422}.items():
        answer = web.get(path)
        assert (answer.status_code, "Página no encontrada" in answer.text) == (status, True)


def test_every_language_has_every_phrase():
    def blanks(wording):
        return {
            (section, key): {field for _, field, *_ in Formatter().parse("".join(phrase)) if field}
            for section, phrases in wording.items()
            if isinstance(phrases, dict)
            for key, phrase in phrases.items()
        }

    first, *others = (blanks(load_wording(code)) for code in language_codes())
    assert others and all(other == first for other in others)


class TestInEnglish:
    @pytest.fixture
    def edition(self, edition):
        return edition.model_copy(update={"language": "en"})

    def test_pages_and_search_follow_the_edition(self, page, walk, seed, news):
        assert "Monday, March 4, 2024" in text(page("/"))
        assert "One source, reprinted by 2 outlets" in text(page("/articles/wire"))
        seed.article("grows", text="Island economies grew.")
        assert [hit["id"] for hit in walk("search", q="the economy of islands")] == ["grows"]


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_on_a_phone_a_sentence_opens_its_source(serving, news):
    with serving() as address, sync_playwright() as playwright:
        flags = ["--no-sandbox", "--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        tab = browser.new_page(viewport={"width": 360, "height": 740})
        requests, complaints = [], []
        tab.on("request", lambda request: requests.append(request.url))
        tab.on("console", lambda message: complaints.append(message.text))
        tab.goto(address)
        tab.get_by_role("link", name=news.title).click()
        tab.wait_for_url("**/articles/bridge")
        source = tab.locator(".body blockquote").first
        assert not source.is_visible()
        tab.get_by_text(news.body[0].text).click()
        assert source.is_visible()
        assert tab.evaluate("document.documentElement.scrollWidth") == 360
        assert not complaints and all(url.startswith(address) for url in requests)

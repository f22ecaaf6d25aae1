import json
import re
from datetime import UTC, date, timedelta
from pathlib import Path
from string import Formatter

import feedparser
import lxml.etree
import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

import api.pages
from api.pages.marks import changes, with_differing_figure, with_slant
from api.pages.phrases import Phrases
from api.pages.plots import Timeline
from api.wording import load_wording
from audit_graph.published import Framing, Quote
from audit_graph.text.language import language_codes
from news_resources.db.health import record_crawl
from news_resources.editions.site import SiteSettings

HOSTILE = '</script><script>alert(1)</script><img src=x onerror="alert(2)">]]>{{ 7*7 }}{n}'
URL = "https://news.example/a"


@pytest.fixture
def page(web):
    return lambda path: lxml.html.fromstring(web.get(path).text)


def text(element):
    return " ".join(element.text_content().split())


def stories(page):
    return [href.removeprefix("/articles/") for href in page.xpath("//*[contains(@class, 'title')]/a/@href")]


def linked_data(page):
    return {thing["@type"]: thing for thing in map(json.loads, page.xpath("//script/text()"))}


def test_the_front_page_is_the_latest_day_by_rank_whatever_is_backfilled(page, seed, news):
    seed.article("old", day="2017-10-03")
    seed.publish("old", day="2017-10-03", voices=9)
    seed.finish("2017-10-03", failed=4)
    front = page("/")
    assert stories(front) == ["bridge", "wire"]
    assert text(front.find(".//h2")) == "Lunes 4 de marzo de 2024"
    assert "Última actualización: 5 de marzo de 2024, 23:30" in text(front)
    assert re.search(r"son de hace \d+ años", text(front)) and "Faltan" not in text(front)
    assert "3 fuentes independientes" in text(front)
    assert "Una sola fuente, reproducida por 2 medios" in text(front)
    assert stories(page(front.xpath("//a[@rel='prev']/@href")[0])) == ["old"]

    seed.publish("alone", day="2024-03-05")
    assert stories(page("/")) == ["alone", "bridge", "wire"]


def test_no_failure_looks_like_a_quiet_day(web, page, seed):
    assert "Aún no se ha publicado nada" in text(page("/"))
    seed.finish("2024-03-03")
    assert "No recogimos ningún artículo" in text(page("/"))
    seed.article("a")
    assert "no se ha procesado" in text(page("/days/2024-03-04"))
    seed.finish("2024-03-04")
    assert "Ninguna noticia publicada" in text(page("/"))
    seed.finish("2024-03-05", failed=3)
    failed = text(page("/"))
    assert "Faltan 3 noticias porque su análisis falló: 5 de marzo de 2024." in failed
    assert "Ninguna noticia publicada" not in failed

    seed.publish("a")
    seed.finish("2024-03-06")
    record_crawl(seed.db, "eco", "blocked", "403")
    front = text(page("/"))
    assert "Faltan 3" in front and "6 de marzo de 2024. No recogimos" in front
    assert "no pudimos leer un medio: El Eco" in front
    assert [text(day) for day in page("/days").xpath("//td/a/span[1]")] == ["4 1", "5 0!"]
    assert web.get("/days/1999-01-01").status_code == 404


def test_days_and_sections_hold_every_story(page, seed):
    for n in range(103):
        seed.article(f"s{n}")
        seed.publish(f"s{n}", category="Medio ambiente" if n < 31 else None)
    assert len(set(stories(page("/days/2024-03-04")))) == 103
    [path] = page("/").xpath("//header//a[.='Medio ambiente']/@href")
    first = page(path)
    rest = page(path + first.xpath("//a[@rel='next']/@href")[0])
    assert sorted(stories(first) + stories(rest)) == sorted(f"s{n}" for n in range(31))


def test_an_article_shows_its_work(page, news):
    article = page("/articles/bridge")
    report, disputed = article.xpath("//div[@class='body']/details")
    assert text(report.find("summary")).startswith(news.body[0].text)
    assert text(report.find(".//blockquote")) == news.body[0].citations[0].quote
    assert report.xpath(".//a/@href") == [news.body[0].citations[0].url]
    assert text(disputed.getprevious()) == "En disputa"
    assert article.xpath("//ul[@class='headlines']//mark/text()") == ["escandaloso"]
    assert article.xpath("//div[@class='sides']//strong/text()") == ["12", "40"]
    for phrase in (
        "lo escribió una máquina",
        "aún no ha publicado una dirección para correcciones",
        "Confianza en esta conclusión: alta (93 %)",
        "Pruebas insuficientes",
    ):
        assert phrase in text(article)
    wire = text(page("/articles/wire"))
    assert "Una sola fuente, reproducida por 2 medios" in wire and "Mismo texto que La Brújula" in wire
    assert "no había dónde buscar" in wire and "insuficiente" not in wire


def test_an_outlet_is_said_to_have_left_a_story_out_only_if_we_were_reading_it(page, seed, news):
    def file(outlet, hours, linked=True):
        for hour in hours:
            id = f"{outlet}{hour}"
            seed.article(id, outlet, hour=hour, **{"story": id} if linked else {})

    def blamed():
        return page("/articles/wire").xpath("//div[@class='absent']//li/a/text()")

    file("El Eco", [9, 12, 15])
    file("Stopped early", [5, 6, 7])
    file("Barely read", [15])
    file("Not grouped yet", [12, 13, 14], linked=False)
    file("Wrote a column", [12, 13, 14])
    seed.article("column", "Wrote a column", story="wire")
    assert blamed() == ["El Eco"]
    unknown = text(page("/articles/wire").xpath("//div[@class='absent']/details")[0])
    assert "Barely read, Diario Ñandú, Not grouped yet y Stopped early" in unknown
    record_crawl(seed.db, "eco", "failing", "timeout")
    assert blamed() == []

    link = "INSERT INTO story_links SELECT id, day, NULL, false FROM articles WHERE id = ANY(ARRAY({}))"
    seed.db.execute(link.format("SELECT article_id FROM story_members"))
    assert blamed() == []
    late = "SELECT id FROM articles EXCEPT SELECT article_id FROM story_members"
    seed.db.execute(link.format(late))
    seed.db.execute(f"INSERT INTO story_members SELECT id, id, id FROM ({late}) AS late")
    assert blamed() == ["Not grouped yet"]


@pytest.mark.parametrize("confirmed", [False, True])
def test_nothing_is_called_false_until_an_editor_confirms_it(web, page, seed, confirmed):
    seed.article("a")
    turn = {
        "model": "m1",
        "stage": "blind",
        "verdict": "contradicted",
        "evidence": [],
        "reason": "Es mentira.",
    }
    claim = seed.claim(
        "a", "Costó 40.", "contradicted", ruling="absolutely_false", confirmed=confirmed, debate=[turn]
    )
    seed.publish("a", claims=[claim])
    article = page("/articles/a")
    assert "Esta fuente dice otra cosa" in text(article) and "La obra costó 12 millones." in text(article)
    assert "m1, por separado, entendió que las pruebas dicen otra cosa" in text(article)
    served = text(article) + text(page("/")) + web.get("/feed.xml").text
    assert [bool(re.search(word, served)) for word in ("[Ff]als", "mentira", "93 %")] == [confirmed] * 3
    things = linked_data(article)
    assert things["NewsArticle"]["headline"] == "Reabre el puente de Río Claro"
    assert things.get("ClaimReview", {}).get("claimReviewed") == ("Costó 40." if confirmed else None)


def test_a_cover_is_labelled_as_generated_and_goes_with_its_article(web, page, seed, news):
    assert not page("/articles/bridge").xpath("//img")
    seed.db.execute("INSERT INTO cover_images VALUES ('bridge', 'pixels', 'image/png', 'm', 'p')")
    for path in ("/", "/articles/bridge"):
        [image] = page(path).xpath("//img")
        assert "No es una fotografía" in text(image.getnext())
    assert web.get(image.get("src")).content == b"pixels"
    seed.withdraw("bridge")
    assert web.get(image.get("src")).status_code == 410


def test_search_keeps_our_articles_and_the_outlets_apart(page, news):
    assert stories(page("/search?q=cacao")) == ["wire"]
    theirs = page("/search?q=ajedrez&kind=article")
    assert stories(theirs) == ["https://news.example/alone"] and "No los hemos analizado" in text(theirs)
    assert "No hay resultados para «ajedrez»" in text(page("/search?q=ajedrez"))
    assert "Buscamos «quintal» en lugar de «quintla»" in text(page("/search?q=Mario+Quintla&kind=article"))


def test_an_outlets_plots_are_its_scores(web, page, seed):
    for n in range(6):
        day = f"2024-0{n + 1}-04"
        seed.article(f"s{n}", day=day)
        seed.publish(f"s{n}", day=day, voices=2)
        seed.counts(f"s{n}", "El Faro", day, "Salud" if n < 2 else "Mundo")
    seed.counts("s5", "El Eco", day)
    loaded = web.get("/api/v1/outlets/faro").json()["scores"]["loaded"]
    outlet = page("/outlets/faro")
    [plot] = outlet.xpath("//section[.//h2='Lenguaje valorativo']")
    band, dot = plot.find(".//line[@class='band']"), plot.find(".//circle")
    drawn = [float(x.removesuffix("%")) / 100 * 0.2 for x in (band.get("x1"), dot.get("cx"), band.get("x2"))]
    assert drawn == pytest.approx([loaded["low"], loaded["share"], loaded["high"]], abs=0.001)
    assert "10 % 12 de 120 0 %10 %20 %" in text(plot) and "Los demás medios Pocos datos" in text(plot)
    assert plot.find(".//svg").get("aria-label") == "entre 6\xa0% y 17\xa0%"
    assert [text(row) for row in outlet.xpath("//div[@class='series'][svg]/span")] == [
        "Mundo",
        "4",
        "Salud",
        "2",
    ]
    assert sum(map(int, outlet.xpath("//table//td/text()"))) == len(outlet.xpath("//rect")) == 6
    assert "sobre una noticia" in text(page("/outlets/faro?period=month"))
    assert not page("/outlets/eco").xpath("//circle")
    assert "El Faro 10 %" in text(page("/outlets"))


def test_a_leaning_comes_with_the_sentences_behind_it(page, seed):
    for n in range(12):
        seed.article(f"s{n}")
        seed.publish(f"s{n}")
        for outlet, attacks in (("El Faro", True), ("El Eco", False)):
            seed.counts(f"s{n}", outlet)
            stance = {"subject": "Ona Pell", "attacks": attacks, "defends": False, "quote": HOSTILE}
            seed.db.execute(
                "UPDATE outlet_scores SET stances = %s WHERE outlet = %s", [json.dumps([stance]), outlet]
            )
    outlet = page("/outlets/faro")
    assert "palabras hostiles al nombrar a Ona Pell" in text(outlet)
    assert [quote.text.strip() for quote in outlet.xpath("//blockquote")] == [HOSTILE] * 3
    assert "hostiles" not in text(page("/outlets/eco"))


def test_outside_text_stays_text(web, page, seed):
    seed.article("a", HOSTILE, HOSTILE, f"puente {HOSTILE}", story="a")
    seed.db.execute("UPDATE articles SET url = 'javascript:alert(5)'")
    bad = {"url": "javascript:alert(3)", "quote": HOSTILE}
    proof = bad | {"source": HOSTILE, "day": "2024-03-04", "stance": "contradicts"}
    turn = {"model": HOSTILE, "stage": "blind", "verdict": "supported", "evidence": [bad], "reason": HOSTILE}
    debunk = {"ruling": "absolutely_false", "confirmed": True, "speaker": HOSTILE, "said": HOSTILE}
    seed.publish(
        "a",
        **dict.fromkeys(["title", "category", "place", "engine", "language"], HOSTILE),
        sources=[
            {"url": url, "outlet": HOSTILE + url, "title": HOSTILE, "voice": "a"}
            for url in (bad["url"], 'https://news.example/" onclick="alert(4)')
        ],
        body=[{"text": f"puente\x0b\uffff {HOSTILE}", "citations": [bad], "part": "report"}],
        claims=[seed.claim("a", HOSTILE, "contradicted", evidence=[proof], debate=[turn], **debunk)],
        conflicts=[{"sides": [bad, bad]}],
        framing=[bad | {"kind": "loaded"}],
        notices=[{"kind": "corrected", "at": "2024-03-05T10:00Z", "reason": HOSTILE}],
    )
    seed.counts("a", HOSTILE, category=HOSTILE)
    [category] = page("/articles/a").xpath("//p[@class='kicker']/a/@href")
    outlet = page("/outlets").xpath("//ul[@class='directory']//a/@href")[0]
    searches = [f"/search?q={q}" for q in ("puente", "puente&kind=article", HOSTILE)]
    for path in (
        "/",
        "/articles/a",
        "/articles/a/revisions",
        "/outlets",
        "/method",
        category,
        outlet,
        *searches,
    ):
        shown = page(path)
        assert HOSTILE in text(shown), path
        assert not shown.xpath("//script[not(@type='application/ld+json')] | //img | //@onerror | //@onclick")
        assert all(href.startswith(("/", "#", "https://")) for href in shown.xpath("//@href"))
        assert "default-src 'none'" in web.get(path).headers["content-security-policy"]
    things = linked_data(page("/articles/a"))
    assert things["NewsArticle"]["headline"] == things["ClaimReview"]["claimReviewed"] == HOSTILE
    assert "javascript:" not in json.dumps(things)
    feed = web.get("/feed.xml").content
    assert not lxml.etree.fromstring(feed).xpath("//*[local-name() = 'script' or local-name() = 'img']")
    assert feedparser.parse(feed).entries[0].title == HOSTILE


def test_an_empty_edition_has_every_page_and_a_wrong_address_gets_one(web):
    for path in (
        "/days",
        "/outlets",
        "/outlets/faro",
        "/method",
        "/corrections",
        "/search",
        "/categories/Salud",
    ):
        assert web.get(path).status_code == 200
    wrong = {
        404: "/articles/x /apio /categories/x /outlets/x /days?year=1990 /days/0001-01-01 /days/9999-12-31"
        " /static/..%2Freader.py /articles/x/revisions /sitemaps/2024-03.xml",
        400: "/corrections?cursor=x /categories/Salud?cursor=x",
        422: "/articles/%00 /days/2024-02-30 /search?q=%00 /outlets?period=x /sitemaps/2024-13.xml",
    }
    for status, paths in wrong.items():
        for path in paths.split():
            answer = web.get(path)
            assert (answer.status_code, "Contraste</title>" in answer.text) == (status, True), path


class TestInEnglish:
    @pytest.fixture
    def edition(self, edition):
        site = SiteSettings(url="https://contraste.example/", contact="fix@contraste.example")
        return edition.model_copy(update={"language": "en", "site": site})

    def test_pages_and_search_follow_the_edition(self, page, walk, seed, news):
        assert "Monday, March 4, 2024" in text(page("/"))
        wire = page("/articles/wire")
        assert "One source, reprinted by 2 outlets" in text(wire)
        assert "mailto:fix@contraste.example" in wire.xpath("//@href")
        addresses = wire.xpath("//link[@rel='canonical']/@href | //meta[@property='og:url']/@content")
        assert addresses == ["https://contraste.example/articles/wire"] * 2
        seed.article("grows", text="Island economies grew.")
        assert [hit["id"] for hit in walk("search", q="the economy of islands")] == ["grows"]


@pytest.mark.parametrize(
    "settings",
    [
        *(
            {"url": url}
            for url in ("a.example", "https://a.example/news", "https://a.example?x", "ftp://a.example")
        ),
        *({"contact": contact} for contact in ("javascript:alert(1)", "ana@a.example?bcc=x", "Ana", "")),
    ],
)
def test_a_site_address_that_would_not_work_is_refused(settings):
    with pytest.raises(ValidationError):
        SiteSettings(**settings)


def test_every_language_has_every_phrase():
    def blanks(wording):
        return {
            f"{section}.{key}": {field for _, field, *_ in Formatter().parse(str(phrase)) if field}
            for section, phrases in wording.items()
            for key, phrase in phrases.items()
        }

    first, *others = (blanks(load_wording(code)) for code in language_codes())
    assert others and all(other == first for other in others)
    templates = "".join(path.read_text("utf-8") for path in Path(api.pages.__path__[0]).glob("templates/*"))
    assert set(re.findall(r'say\("(\w+\.\w+)"[,)]', templates)) <= set(first)


def test_figures_are_not_rounded_into_something_else():
    phrases = Phrases(load_wording("en"), UTC)
    assert list(map(phrases.percent, (0, 0.004, 0.5, 0.996, 1))) == ["0%", "<1%", "50%", ">99%", "100%"]
    ages = [phrases.age(days).split(" is ")[1] for days in (2, 61, 731)]
    assert ages == ["2 days old.", "2 months old.", "2 years old."]


def test_only_an_outlets_own_whole_words_are_marked():
    framing = [Framing(url=URL, quote="vile", kind="loaded")]
    runs = with_slant("A vile and servile “vile deal”", URL, framing)
    assert [tuple(run) for run in runs] == [
        ("A ", None),
        ("vile", "mark"),
        (" and servile “vile deal”", None),
    ]
    assert not any(run.tag for run in with_slant("A vile deal", "https://other.example/", framing))


def test_a_figure_is_stressed_only_when_it_is_plainly_the_one_in_dispute():
    sides = [Quote(url=URL, quote="12 hurt on 3 May"), Quote(url=URL, quote="17 hurt")]
    assert not any(run.tag for side in sides for run in with_differing_figure(side, sides))


@given(st.text("ab “”(*", max_size=20), st.lists(st.text("ab (*", max_size=4), max_size=4))
def test_marking_never_changes_a_text(text, quotes):
    runs = with_slant(text, URL, [Framing(url=URL, quote=quote, kind="loaded") for quote in quotes])
    assert "".join(run.text for run in runs) == text


@given(*[st.lists(st.sampled_from("abcd"), max_size=6)] * 2)
def test_the_changes_between_revisions_give_back_both(before, after):
    runs = changes(before, after)
    assert [run.text for run in runs if run.tag != "ins"] == before
    assert [run.text for run in runs if run.tag != "del"] == after


@given(st.dates(date(2005, 1, 1), date(2030, 1, 1)), st.integers(0, 2500))
def test_a_timeline_covers_its_days_with_few_bars(first, days):
    starts = Timeline.between(first, first + timedelta(days)).starts
    assert starts == sorted(set(starts)) and starts[0] <= first and len(starts) <= 63

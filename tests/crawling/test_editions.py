"""The bundled entries, moved to loopback and given invented pages with each site's known traps."""

import json
from html import escape

import pytest
from pydantic import ValidationError

from news_resources.editions.edition import load_edition
from news_resources.editions.sources import Outlet, TrustedSource
from tests.crawling.sites import at, entry, item, paragraphs, redirect, rss, sitemap

OUTLETS = {outlet.id: outlet for outlet in load_edition("do").outlets}
TEXT = paragraphs("muelle")
FIRST, REST = f"<p>{TEXT[0]}</p>", "".join(f"<p>{part}</p>" for part in TEXT[1:])
JUNK = f"<p>{paragraphs('sobra')[0]}</p>"
META = f'<meta property="article:published_time" content="{at().isoformat()}">'
GRAPH = {"@type": "NewsArticle", "datePublished": at().isoformat(), "articleBody": "\n".join(TEXT)}
JSON_LD = json.dumps({"@graph": [GRAPH]}, ensure_ascii=False).replace("á", "&aacute;")
DETAIL = (
    f'<div class="c-detail__body"><div class="c-detail__author">{JUNK}</div>'
    f'<p class="c-detail__info__more">Creado: 12.03.2024 | 09:30</p>{FIRST}<div>Publicidad</div>{REST}</div>'
)
PAGES = {
    "diario-libre": (
        "/pais/obras/2024/03/12/abre-el-muelle/81",
        f'<script type="application/ld+json">{JSON_LD}</script>',
        f'<div id="dynamic-resume">{JUNK}</div><div class="detail-body"></div>',
    ),
    "listin-diario": ("/la-republica/20240312/abre-el-muelle_81.html", META, DETAIL),
    "hoy": ("/el-pais/abre-el-muelle_81.html", META, DETAIL),
    "el-nacional": ("/pais/obras/abre-el-muelle_81.html", META, DETAIL),
    "acento": (
        "/pais/abre-el-muelle-81.html",
        "",
        f'<amp-timeago datetime="{at().isoformat()}">hace 2 horas</amp-timeago>'
        f'<div class="article-body">{FIRST}{REST}</div>',
    ),
    "el-caribe": (
        "/panorama/pais/abre-el-muelle/",
        META,
        f'<div class="entry-resumen">{JUNK}</div><audio>Escuchar</audio>{FIRST}{REST}',
    ),
    "el-dia": (
        "/abre-el-muelle/",
        META,
        f'{FIRST}<blockquote class="instagram-media">{JUNK}</blockquote>{REST}',
    ),
    "el-nuevo-diario": (
        "/abre-el-muelle/",
        META,
        f'<time datetime="martes, 12 de marzo 2024 | 9:30 am"></time>'
        f'<div id="gemini-summary-wrapper">{JUNK}</div>{FIRST}{REST}',
    ),
    "n-digital": ("/2024/03/12/abre-el-muelle/", META, FIRST + REST),
    "somos-pueblo": (
        "/abre-el-muelle/",
        META,
        f'<div class="tdb_single_content">{FIRST}<span class="td-adspot-title">Anuncio</span>{REST}</div>',
    ),
    "remolacha": ("/2024/03/abre-el-muelle/", META, FIRST + REST),
}


@pytest.mark.parametrize("found_by", ["lists", "front page"])
def test_each_bundled_outlet_gives_a_clean_article(web, desk, found_by):
    for name, (path, head, body) in PAGES.items():
        site, outlet = web.site(), OUTLETS[name]
        web.outlets[name] = outlet.model_copy(update={"home": site.url})
        site["/robots.txt"] = "User-agent: *\nDisallow: /feed/" if name == "el-dia" else "#"
        site[path] = f"<!doctype html><head>{head}</head><article><h1>Abre el muelle</h1>{body}</article>"
        site["/"] = (
            redirect("/") if found_by == "lists" else f'<a href="/pais/">a</a><a href="{escape(path)}">b</a>'
        )
        if found_by == "lists":
            site.routes |= dict.fromkeys(outlet.feeds, rss(item(path, at())))
            site.routes |= dict.fromkeys(outlet.sitemaps, sitemap(entry(path, at())))
    desk.run()
    read = {row["outlet"]: (row["title"], row["text"].split(), row["published_at"]) for row in desk.rows()}
    assert read == {OUTLETS[name].name: ("Abre el muelle", " ".join(TEXT).split(), at()) for name in PAGES}


@pytest.mark.parametrize("name", ["do", "us"])
def test_bundled_editions_keep_evidence_apart_and_open_no_private_address(name):
    edition = load_edition(name)
    assert edition.allow_private == () and any(source.feeds for source in edition.trusted)
    assert not [outlet for outlet in edition.outlets if edition.trusted_source_of(outlet.home)]
    assert len({source.key for source in edition.trusted}) == len(edition.trusted)


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"home": "faro.test"}, "not an http"),
        ({"feeds": ["file:///feed.xml"]}, "not an http"),
        ({"junk": ["div >"]}, "not a CSS selector"),
        ({"skip": ["("]}, "regular expression"),
    ],
)
def test_a_wrong_entry_is_refused(keys, fault):
    with pytest.raises(ValidationError, match=fault):
        Outlet(**{"id": "faro", "name": "El Faro", "home": "https://faro.test"} | keys)


def test_a_site_holds_its_subdomains_and_no_lookalikes():
    source = TrustedSource(
        name="Gaceta", domain="gob.test", trust="high", feeds=["https://lists.test/gaceta"]
    )
    assert source.holds("http://leyes.gob.test/a")
    others = [
        "https://gob.test.otro.test",
        "https://nogob.test",
        "https://gob.test:81",
        "https://lists.test/a",
    ]
    assert not any(map(source.holds, others))

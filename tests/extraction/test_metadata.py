import json
from datetime import UTC, datetime

import pytest

from news_resources.web.extract import extract


def meta(name, content):
    return f'<meta property="{name}" content="{content}">'


PUBLISHED = meta("article:published_time", "2025-06-03T21:15:00-04:00")


@pytest.mark.parametrize(
    ("parts", "expected", "origin"),
    [
        ({"datePublished": "2025-06-03T21:15:00+02:00"}, "2025-06-03T21:15:00+02:00", "json-ld"),
        ({"datePublished": "2025-06-03 21:15"}, "2025-06-03T21:15:00-04:00", "json-ld"),
        ({"datePublished": "2025-06-03", "head": PUBLISHED}, "2025-06-03T21:15:00-04:00", "meta"),
        ({"datePublished": "2025-06-04T01:15:00Z", "head": PUBLISHED}, "2025-06-03T21:15:00-04:00", "meta"),
        ({"datePublished": "0001-01-01T00:00:00", "head": PUBLISHED}, "2025-06-03T21:15:00-04:00", "meta"),
        (
            {"head": PUBLISHED, "masthead": '<time datetime="junio 3, 9:15">hoy</time>'},
            "2025-06-03T21:15:00-04:00",
            "meta",
        ),
        (
            {"masthead": '<time datetime="martes, 3 de junio 2025 | 9:15 pm">hoy</time>'},
            "2025-06-03T21:15:00-04:00",
            "markup",
        ),
        (
            {"masthead": '<amp-timeago datetime="2025-06-03T21:15:00Z">hoy</amp-timeago>'},
            "2025-06-03T21:15:00+00:00",
            "markup",
        ),
        ({"masthead": "<p>Por Ada Brito | 03/06/2025 9:15 p. m.</p>"}, "2025-06-03T21:15:00-04:00", "text"),
        (
            {"masthead": "<p>Actualizado el 5/6/2025</p><p>3 de junio de 2025, 21:15 AST</p>"},
            "2025-06-03T21:15:00-04:00",
            "text",
        ),
    ],
)
def test_the_time_keeps_the_pages_offset_or_takes_the_editions(site, parts, expected, origin):
    dating = site.article(**parts).dating
    assert (dating.moment.isoformat(), dating.origin, dating.has_time) == (expected, origin, True)


def test_a_day_without_a_time_is_marked_so(site):
    dating = site.article(datePublished="2025-06-03").dating
    assert (dating.moment.isoformat(), dating.written, dating.has_time) == (
        "2025-06-03T00:00:00-04:00",
        "2025-06-03",
        False,
    )


@pytest.mark.parametrize(
    "parts",
    [
        {},
        {"datePublished": "2025-06"},
        {"datePublished": "1970-01-01T00:00:00Z"},
        {"datePublished": "2025-07-20T10:00:00Z"},
        {"dateModified": "2025-06-03T10:00:00Z"},
        {"masthead": "<p>La obra empezó el 4 de marzo de 2025.</p>"},
        {"masthead": "<h2>Las crecidas del 4 de octubre de 2024</h2>"},
        {"after": '<aside><a href="/a">Cierra el cine</a> <time datetime="2025-06-01">ayer</time></aside>'},
    ],
)
def test_no_date_is_invented(site, parts):
    url, fetched_at = "https://faro.example/2025/06/03/puente", datetime(2025, 6, 9, tzinfo=UTC)
    assert extract(site.page(**parts).encode(), url, site.edition, fetched_at=fetched_at).published_at is None


@pytest.mark.parametrize("suffix", ["", " | El Faro", " - Ciudad - El Faro"])
def test_the_title_loses_the_sites_name(site, suffix):
    assert site.article(head=meta("og:title", site.headline + suffix)).title == site.headline


def test_a_title_is_not_cut_down_to_its_label(site):
    title = f"VIDEO | {site.headline}"
    assert site.article(head=meta("og:title", f"{title} | El Faro")).title == title


def test_a_title_keeps_its_own_dash_and_loses_double_escapes(site):
    head = meta("og:title", "Cerezo - A&amp;ntilde;il: &amp;quot;un solo pueblo&amp;quot;")
    assert site.article(head=head).title == 'Cerezo - Añil: "un solo pueblo"'


def test_a_title_that_is_only_the_sites_name_gives_way_to_the_headline(site):
    assert (
        site.article(head=meta("og:title", "El Faro") + meta("og:site_name", "El Faro")).title
        == site.headline
    )


GRAPH = [
    {"@type": "BlogPosting", "author": {"@id": "#ada"}},
    {"@type": "Person", "@id": "#ada", "name": "Ada Brito"},
]


@pytest.mark.parametrize(
    ("parts", "authors"),
    [
        ({"author": [{"name": "Ada Brito"}, {"@type": "Organization", "name": "EFE"}]}, ("Ada Brito", "EFE")),
        (
            {"head": f'<script type="application/ld+json">{json.dumps({"@graph": GRAPH})}</script>'},
            ("Ada Brito",),
        ),
        ({"head": meta("ArticleAuthors", "Ada Brito, AP")}, ("Ada Brito", "AP")),
        ({"head": meta("article:author", "https://social.example/faro")}, ()),
        ({"masthead": "<p>Por Ada Brito / EFE | 03/06/2025</p>"}, ("Ada Brito", "EFE")),
        (
            {"masthead": '<div><span>Por</span> <a rel="author" href="/ada">Ada Brito</a></div>'},
            ("Ada Brito",),
        ),
        ({"masthead": "<p>Por Villa Cerezo pasan mil camiones al día.</p>"}, ()),
    ],
)
def test_authors_and_agencies(site, parts, authors):
    assert site.article(**parts).authors == authors


def test_a_credit_at_the_end_stays_in_the_text(site):
    assert site.article(site.body("<p>Con información de EFE.</p>", at=4)).text.endswith(
        "Con información de EFE."
    )


def test_section_and_opinion(site):
    found = site.article(
        **{"@type": ["Article", "OpinionNewsArticle"], "articleSection": ["*Firmas", "Ciudad"]}
    )
    assert (found.section, found.opinion) == ("Firmas", True)
    found = site.article(head=meta("article:section", "Ciudad"))
    assert (found.section, found.opinion) == ("Ciudad", False)


@pytest.mark.parametrize("lang", ["es-DO", "en-US", ""])
def test_a_templates_wrong_language_is_corrected(site, lang):
    assert site.article(lang=lang).language == "es"


def test_a_script_without_its_query_is_no_canonical_address(site):
    site.url = "https://faro.example/ver_la_nota.php?id=7"
    assert site.article(head='<link rel="canonical" href="/ver_la_nota.php">').canonical is None


def test_a_foreign_page_keeps_its_language(site):
    body = "<p>The town council reopened the bridge yesterday, eight months after the floods closed it.</p>"
    assert site.article(body, lang="en-GB").language == "en"


@pytest.mark.parametrize(
    ("link", "canonical"),
    [
        ("/ciudad/puente_1234.html", "https://faro.example/ciudad/puente_1234.html"),
        ("https://www.faro.example/?p=1234", "https://www.faro.example/?p=1234"),
        ("https://faro.example/", None),
        ("/ciudad/", None),
        ("https://agencia.example/puente", None),
        ("javascript:void(0)", None),
    ],
)
def test_only_a_plausible_canonical_address_is_given(site, link, canonical):
    assert site.article(head=f'<link rel="canonical" href="{link}">').canonical == canonical


def test_under_a_sites_fixed_title_the_heading_above_the_text_is_the_headline(site):
    found = site.read(
        f"<html><head><title>Portal de noticias</title></head><body><h3>{site.headline}</h3>"
        f"<div>12 de marzo de 2024</div><div>{site.body()}</div></body></html>"
    )
    assert (found.title, found.text, found.published_at.day) == (site.headline, site.text, 12)

import html
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from news_resources.errors import ContrasteError
from news_resources.web.extract import NotAnArticle

OTHER = "Una frase ajena a la noticia, bastante larga y bien terminada, que ningún reportero escribió."
JUNK = {
    "author box": f'<div class="c-detail__author"><p>{OTHER}</p></div>',
    "advertising": f'<div class="c-add ad-slot"><p>{OTHER}</p></div>',
    "advertising label": '<span class="td-adspot-title">- Publicidad -</span>',
    "created and updated": "<p>Creado: 03.06.2025 | 10:15</p><p>Actualizado: 03.06.2025 | 11:40</p>",
    "summary box": f'<div class="entry-resumen"><p>{OTHER}</p></div>',
    "machine's summary": f'<div id="gemini-summary-wrapper"><p>{OTHER}</p></div>',
    "dynamic summary": f'<div id="dynamic-resume"><ul><li>{OTHER}</li></ul></div>',
    "audio player": f'<div class="audioPlayer"><p>{OTHER}</p></div><p>Escuchar esta noticia</p>',
    "reading suggestion": '<p><strong>Le puede interesar:</strong> <a href="/otra">Sube el ferri</a></p>',
    "suggestion without a link": "<p>Lea también: Sube el pasaje del ferri y bajan los viajeros.</p>",
    "list of links": '<ul><li><a href="/a">Sube el ferri</a></li><li><a href="/b">Abre el cine</a></li></ul>',
    "instagram": f'<blockquote class="instagram-media"><p>{OTHER}</p></blockquote>',
    "caption": f'<figure><img src="a.jpg"><figcaption>{OTHER}</figcaption></figure>',
    "hidden text": f'<p style="display: none">{OTHER}</p>',
    "cookie notice": f'<div id="cookie-banner"><p>{OTHER}</p></div>',
    "script": f"<script>document.write('{OTHER}')</script>",
}


@pytest.mark.parametrize("at", [0, 2, 4])
@pytest.mark.parametrize("junk", JUNK)
def test_what_is_mixed_into_the_body_is_left_out(site, junk, at):
    assert site.article(site.body(JUNK[junk], at)).text == site.text


def test_comments_are_left_out_even_when_longer_than_the_article(site):
    comments = "".join(f"<div><p>{number}. {OTHER} {OTHER}</p></div>" for number in range(40))
    assert site.article(after=f'<section id="comments">{comments}</section>').text == site.text


def test_the_next_article_on_the_page_is_left_out(site):
    paragraphs = "".join(f"<p>{number}. {OTHER}</p>" for number in range(12))
    following = f'<article><h2>Cierra el cine</h2><div class="texto">{paragraphs}</div></article>'
    assert site.article(after=following).text == site.text


def test_subheadings_lists_quotations_and_tables_stay_in_order(site):
    inserted = """<h2>Las obras</h2><ul><li>Seis vigas nuevas</li><li>Dos estribos reforzados</li></ul>
        <blockquote><p>“No volverá a caerse”, dijo el capataz.</p></blockquote>
        <table><tr><th>Tramo</th><th>Costo</th></tr><tr><td>Norte</td><td>30 millones</td></tr></table>"""
    assert site.article(site.body(inserted)).text.split("\n\n")[2:-2] == [
        "Las obras",
        "Seis vigas nuevas",
        "Dos estribos reforzados",
        "“No volverá a caerse”, dijo el capataz.",
        "Tramo | Costo",
        "Norte | 30 millones",
    ]


def test_a_standfirst_is_kept_unless_it_repeats_the_opening(site):
    def with_standfirst(text):
        head = f'<meta name="description" content="{text}">'
        return site.article(head=head, masthead=f'<p class="entradilla">{text}</p>').text

    standfirst = "Ocho meses después de las crecidas, las dos orillas vuelven a estar unidas, "
    standfirst += "aunque los camiones más pesados seguirán dando un rodeo."
    assert with_standfirst(standfirst) == f"{standfirst}\n\n{site.text}"
    assert with_standfirst(site.paragraphs[0][:140] + "…") == site.text


@pytest.mark.parametrize("copy", ["{tags}{tags}", "<p>{flat}</p>"])
def test_a_body_stored_many_times_comes_out_once(site, copy):
    copies = copy.format(tags=site.body(), flat=" ".join(site.paragraphs))
    assert site.article(site.body() + copies).text == site.text


@pytest.mark.parametrize(
    "layout",
    [
        "{0}<br><br>{1}<br>\n<br>{2}<br/><br/>{3}",
        "<div>{0}</div><div>{1}</div><div>{2}</div><div>{3}</div>",
        "<table><tr><td>{0}<br><br>{1}<br><br>{2}<br><br>{3}</td></tr></table>",
        "<section><p>{0}</p><p>{1}</p></section><aside>Clima</aside><section><p>{2}</p><p>{3}</p></section>",
        "<div>{0}<div>{1}<div>{2}<div>{3}",
        "<p>{0}<p>{1}<p><span>{2}</span><p>{3}",
    ],
)
def test_paragraphs_are_found_in_any_layout(site, layout):
    assert site.article(layout.format(*site.paragraphs)).text == site.text


def test_a_page_may_leave_out_its_head_and_body_tags(site):
    assert (
        site.read(f"<title>El Faro</title><article><h1>{site.headline}</h1>{site.body()}").text == site.text
    )


def test_inline_markup_cuts_no_word(site):
    body = site.body().replace(
        "alcaldesa", '<b>al</b>cal&shy;<a href="/x">desa</a><span class="sr-only">(enlace)</span>'
    )
    assert site.article(body).text == site.text


@pytest.mark.parametrize("line", ["{}\r\n", "<p>{}</p>"])
def test_a_body_that_only_scripts_would_show_comes_from_json_ld(site, line):
    escaped = "".join(line.format(text.replace("ñ", "&ntilde;")) for text in site.paragraphs)
    graph = [{"@type": "WebSite"}, {"@type": "NewsArticle", "articleBody": html.escape(escaped)}]
    head = f'<script type="application/ld+json">{json.dumps({"@graph": graph})}</script>'
    assert site.article("", head=head).text == site.text


def test_selectors_choose_the_body_and_the_junk(site):
    longer = "".join(f"<p>{number}. {OTHER}</p>" for number in range(20))
    page = site.page(longer, after=f"""<div id="x">{site.body(f'<p class="y">{OTHER}</p>')}</div>""")
    assert site.read(page, body_selector="#x", junk_selectors=[".y"]).text == site.text


def test_a_body_selector_that_no_longer_matches_loses_nothing(site):
    assert site.read(site.page(), body_selector="div.old-design").text == site.text


def test_a_wrong_selector_is_named(site):
    with pytest.raises(ContrasteError, match="div>>"):
        site.read(site.page(), junk_selectors=["div>>"])


@pytest.mark.parametrize(
    ("encoding", "head", "content_type"),
    [
        ("cp1252", '<meta charset="iso-8859-1">', None),
        ("cp1252", '<meta charset="utf-8">', "text/html; charset=windows-1252"),
        ("cp1252", f"<!-- {'x' * 20_000} -->", None),
        ("utf-8", f"<!-- {'x' * 20_000} -->", "text/html"),
        ("utf-8-sig", '<meta charset="iso-8859-1">', "text/html; charset=iso-8859-1"),
        ("utf-16", "", None),
        ("gb18030", '<meta charset="gbk">', None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bytes_are_decoded_as_a_browser_does(site, encoding, head, content_type):
    assert site.read(site.page(head=head).encode(encoding), content_type=content_type).text == site.text


PIECES = [
    *(
        f"<{tag}>"
        for tag in ("p", "div", "br", "td", "tr", "table", "li", "h1", "article", "span", "time", "body")
    ),
    *(
        "</p>",
        "</div>",
        "</article>",
        "</html>",
        '<a href="/">',
        "</a>",
        '<div class="comments">',
        "<svg>",
        "<!--",
    ),
    *(
        '<link rel="canonical" href="http://[">',
        "\0",
        "&#0;",
        "\u200b",
        "3/4/2020",
        "Por ",
        " | ",
        OTHER,
        OTHER * 3,
    ),
]
JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["NewsArticle", "2020-03-04", "\ud800 <p>a</p>", OTHER]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(
                ["@type", "@id", "@graph", "name", "author", "headline", "articleBody", "datePublished"]
            ),
            inner,
        )
    ),
)


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(PIECES), max_size=30), JSON, st.binary(max_size=5))
def test_any_input_gives_tidy_paragraphs_or_a_refusal(site, pieces, stated, noise):
    stated = {"@type": "NewsArticle"} | stated if isinstance(stated, dict) else stated
    script = f'<script type="application/ld+json">{json.dumps(stated)}</script>'
    try:
        found = site.read(f"<html>{script}{''.join(pieces)}".encode() + noise)
    except NotAnArticle as refusal:
        assert refusal.reason.endswith(".")
    else:
        assert all(line and line == " ".join(line.split()) for line in found.text.split("\n\n"))
        assert b"\\u0000" not in json.dumps(found.as_record(), ensure_ascii=False).encode()


@pytest.mark.parametrize("footer", ["id=pie", "class=site-footer"])
@pytest.mark.parametrize(
    "brief",
    ["No habrá agua el lunes en Añil.", "Un derrumbe cerró anoche el camino a Peña Honda. No hubo heridos."],
)
def test_a_brief_in_plain_undeclared_latin_1_comes_without_its_date_line_and_footer(site, brief, footer):
    html = f"""<html><head><title>Aviso en Peña Honda - Voz Andina</title></head><body>
        <div id=cont><h2>Aviso en Peña Honda</h2><span class=f>12/03/2024 08:40</span>
        <div class=txt>{brief}</div></div>
        <div {footer}>Voz Andina, calle del Río 123, Villa Cerezo. Director: Abel Ríos.</div></body></html>"""
    found = site.read(html.encode("latin-1"))
    assert (found.title, found.text) == ("Aviso en Peña Honda", brief)
    assert found.published_at.isoformat() == "2024-03-12T08:40:00-04:00"


def test_a_copyright_line_is_not_the_headline(site):
    found = site.read(
        f"""<html><head><title>El Pregón de Villa Cerezo</title></head><body><table><tr><td>
        <b>Reabre el puente</b><br>12 de marzo de 2024<br><br>{site.paragraphs[0]}</td></tr></table>
        <center>© El Pregón de Villa Cerezo</center></body></html>"""
    )
    assert "©" not in found.title and str(found.published_at.date()) == "2024-03-12"

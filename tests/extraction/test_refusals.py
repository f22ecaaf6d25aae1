import pytest

from news_resources.web.extract import NotAnArticle

DAY = "2025-06-03T10:00:00-04:00"
COOKIES = "Nosotros y nuestros 812 socios utilizamos cookies para guardar datos y medir la publicidad."
PURPOSES = "".join(
    f"<p>Finalidad {n}: crear perfiles para elegir anuncios y medir su rendimiento.</p>" for n in range(20)
)
OFFER = "<p>Suscríbete para seguir leyendo.</p><p>Todo El Faro por 99 pesos al mes, sin permanencia.</p>"


def notice(title, text):
    return f"<html><head><title>{title}</title></head><body><h1>{title}</h1>{text}</body></html>"


def kind_of(site, page):
    with pytest.raises(NotAnArticle) as refusal:
        site.read(page)
    return refusal.value.kind


@pytest.mark.parametrize(
    ("title", "text", "kind"),
    [
        ("Just a moment...", "<noscript>Enable JavaScript and cookies to continue</noscript>", "blocked"),
        ("faro.example", "<p>Verify you are human by completing the action below, then wait.</p>", "blocked"),
        (
            "El Faro",
            "<p>Verifique que usted es un ser humano completando la acción siguiente.</p>",
            "blocked",
        ),
        ("Access Denied", "<p>You don't have permission to open this address on this server.</p>", "blocked"),
        (
            "Página no encontrada - El Faro",
            "<p>Pruebe con el buscador o vuelva a nuestra portada de hoy.</p>",
            "error",
        ),
        ("502 Bad Gateway", "<hr><center>nginx</center>", "error"),
        ("Antes de continuar", f"<p>{COOKIES}</p>{PURPOSES}", "consent"),
        (
            "Before you go on",
            "<p>We use cookies and similar data to deliver and maintain our services.</p>",
            "consent",
        ),
        ("El Faro", OFFER, "paywall"),
        ("El Faro", '<div id="root"></div><script src="/app.js"></script>', "empty"),
    ],
)
def test_a_notice_is_no_article(site, title, text, kind):
    assert kind_of(site, notice(title, text)) == kind


def test_a_wall_under_an_articles_own_metadata(site):
    teaser, dialog = f"<p>{site.paragraphs[0]}</p>", f'<div role="dialog"><p>{COOKIES}</p>{PURPOSES}</div>'
    assert kind_of(site, site.page("", after=dialog, datePublished=DAY)) == "consent"
    assert kind_of(site, site.page(f"<p>{COOKIES}</p>{PURPOSES}", datePublished=DAY)) == "consent"
    assert kind_of(site, site.page(teaser + OFFER, datePublished=DAY)) == "paywall"
    assert kind_of(site, site.page(teaser, isAccessibleForFree="False")) == "paywall"


def test_no_paywall_is_looked_behind(site):
    teaser = f"<p>{site.paragraphs[0]}</p>"
    assert kind_of(site, site.page(teaser + OFFER, articleBody=site.text)) == "paywall"
    assert (
        kind_of(site, site.page(f'{teaser}<div class="paywall" hidden>{site.body()}</div>{OFFER}'))
        == "paywall"
    )


def test_wall_text_is_cut_from_a_long_article(site):
    more = [
        f"En el tramo {n} los obreros pintaron las barandas y cambiaron todas las lámparas." for n in range(5)
    ]
    body = f"<p>{COOKIES}</p>{site.body()}<p>{'</p><p>'.join(more)}</p>{OFFER}"
    assert site.article(body).text == "\n\n".join([site.text, *more])


@pytest.mark.parametrize("item", ["article", "div"])
def test_a_section_page_is_a_listing(site, item):
    teasers = "".join(
        f'<{item}><h2><a href="/{n}/">La noticia número {n} de la sección de hoy</a></h2>'
        f'<time datetime="{DAY}">hoy</time><p>{text} {text}</p></{item}>'
        for n, text in enumerate(site.paragraphs)
    )
    assert kind_of(site, notice("Ciudad", teasers)) == "listing"


def test_a_brief_among_links_is_no_listing(site):
    links = "".join(
        f'<h3><a href="/{n}">La noticia número {n} de la sección de hoy</a></h3>' for n in range(9)
    )
    found = site.article(f"<p>{site.paragraphs[0]}</p>", headline="Reabre el puente", after=links)
    assert found.text == site.paragraphs[0]


def test_a_video_page_is_refused_but_not_an_article_with_a_video(site):
    player, line = (
        '<iframe src="/embed/1"></iframe>',
        "<p>Así quedó el puente del río Añil tras las obras.</p>",
    )
    assert kind_of(site, site.page(player + line, datePublished=DAY)) == "video"
    assert kind_of(site, site.page(line, **{"@type": "VideoObject"})) == "video"
    assert site.article(site.body(player), datePublished=DAY).text == site.text


@pytest.mark.parametrize("body", [b"", b"\x89PNG\r\n\x1a\n\0\0", b'{"error": true}', b"<html></html>"])
def test_what_is_not_a_page_is_empty(site, body):
    assert kind_of(site, body) == "empty"


def test_a_page_past_the_limit_is_refused(site):
    assert kind_of(site, site.page(head=" " * 11 * 2**20)) == "error"
    assert kind_of(site, site.page("<p>a" * 200_000)) == "error"


@pytest.mark.parametrize("stated", [{}, {"datePublished": DAY}])
@pytest.mark.parametrize(
    ("headline", "sentence"),
    [
        (
            "Multan a una tienda por sus cookies",
            "La tienda instalaba cookies sin consentimiento, según el fallo.",
        ),
        (
            "El aviso que nadie lee llega al juzgado",
            "El juez citó el aviso «utilizamos cookies» como ejemplo de engaño.",
        ),
        (
            "Suben las suscripciones a los diarios",
            "El lema “suscríbete para seguir leyendo” trajo mil suscriptores.",
        ),
        (
            "Acceso denegado a los vecinos del parque",
            "Los vecinos hallaron la verja cerrada y un guardia que no los dejó pasar.",
        ),
        (
            "404 familias reciben sus títulos",
            "El portal municipal mostró un error 404 durante toda la entrega.",
        ),
    ],
)
def test_a_brief_about_walls_and_errors_is_an_article(site, headline, sentence, stated):
    banner = f'<div class="aviso"><p>{COOKIES}</p><a href="/alta">Suscríbete</a></div>'
    found = site.article(
        f"<p>{sentence}</p><p>{site.paragraphs[1]}</p>", headline=headline, after=banner, **stated
    )
    assert found.text == f"{sentence}\n\n{site.paragraphs[1]}"


@pytest.mark.parametrize(
    "line",
    [
        "Cargando el texto de la nota...",
        "Foto: archivo de El Faro",
        "Please enable JavaScript to view.",
        "Necesita activar JavaScript para ver el contenido de esta página.",
    ],
)
def test_a_dated_shell_is_no_brief(site, line):
    assert kind_of(site, site.page(f"<p>{line}</p>", datePublished=DAY)) == "empty"


def test_a_long_text_that_ends_in_a_wall_is_marked_partial(site):
    body = site.body() + "".join(f"<p>{text[::-1]} Y así fue.</p>" for text in site.paragraphs)
    assert site.article(f"{body}<p>Suscríbete para seguir leyendo.</p>").partial
    assert not site.article(body).partial

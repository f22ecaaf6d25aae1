import json

import pytest

from news_resources.web.extract import extract

HEADLINE = "El ayuntamiento de Villa Cerezo reabre el puente del río Añil"
PARAGRAPHS = [
    "El ayuntamiento de Villa Cerezo reabrió ayer el puente del río Añil, cerrado desde las crecidas del "
    "otoño pasado, tras una reparación que costó 48 millones de pesos.",
    "La alcaldesa, Nérida Peñaló, explicó que las cuadrillas cambiaron seis vigas y reforzaron los dos "
    "estribos, y pidió a los camioneros que respeten el límite de carga.",
    "Los comerciantes de la orilla norte calculan que perdieron un tercio de sus ventas durante el cierre, "
    "porque el desvío añadía cuarenta minutos al viaje hasta el mercado.",
    "La próxima semana comenzará la limpieza del cauce, que según los ingenieros municipales debe terminar "
    "antes de que vuelva la temporada de lluvias.",
]


class Site:
    """Builds the pages of an invented outlet, and extracts them."""

    url = "https://faro.example/ciudad/puente-del-anil_1234.html"
    headline, paragraphs = HEADLINE, PARAGRAPHS
    text = "\n\n".join(PARAGRAPHS)

    def __init__(self, edition):
        self.edition = edition

    def body(self, inserted="", at=2):
        tags = [f"<p>{paragraph}</p>" for paragraph in PARAGRAPHS]
        return "".join([*tags[:at], inserted, *tags[at:]])

    def page(self, body=None, *, head="", masthead="", after="", headline=HEADLINE, lang="es", **stated):
        if stated:
            stated = {"@type": "NewsArticle"} | stated
            head += f'<script type="application/ld+json">{json.dumps(stated)}</script>'
        return f"""<!doctype html><html lang="{lang}">
            <head><title>{headline} | El Faro</title>{head}</head><body>
            <header><div class="fecha">Lunes, 9 de junio de 2025</div>
            <nav><a href="/">Portada</a> <a href="/ciudad">Ciudad</a></nav></header>
            <main><article><h1>{headline}</h1>{masthead}
            <div class="texto">{self.body() if body is None else body}</div></article>{after}</main>
            <footer><p>El Faro es un diario inventado que se edita en Villa Cerezo.</p></footer>
            </body></html>"""

    def read(self, html, **options):
        return extract(html.encode() if isinstance(html, str) else html, self.url, self.edition, **options)

    def article(self, *body, **parts):
        return self.read(self.page(*body, **parts))


@pytest.fixture
def site(edition):
    return Site(edition)


@pytest.fixture
def pdf():
    """A function that gives a PDF with these lines on its pages."""

    def build(pages, info=""):
        font = "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>"
        kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
        tree = f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 612 792] >>"
        objects = ["<< /Type /Catalog /Pages 2 0 R >>", tree, font, f"<< {info} >>"]
        for lines in pages:
            stream = "BT /F 11 Tf 14 TL 60 740 Td " + " ".join(f"({line}) '" for line in lines) + " ET"
            contents = f"/Contents {len(objects) + 2} 0 R /Resources << /Font << /F 3 0 R >> >>"
            objects += [f"<< /Type /Page /Parent 2 0 R {contents} >>"]
            objects += [f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream"]
        text, table = "%PDF-1.4\n", "0000000000 65535 f \n"
        for number, content in enumerate(objects, 1):
            table += f"{len(text):010} 00000 n \n"
            text += f"{number} 0 obj\n{content}\nendobj\n"
        trailer = (
            f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R /Info 4 0 R >>\nstartxref\n{len(text)}\n%%EOF"
        )
        return f"{text}xref\n0 {len(objects) + 1}\n{table}{trailer}".encode("cp1252")

    return build

"""Jinja, set up for the edition. Everything it writes is escaped, and sent under a strict policy."""

import re
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import quote

from fastapi import Response
from jinja2 import Environment, PackageLoader, StrictUndefined

from api.pages.findings import by_voices
from api.pages.phrases import Phrases
from news_resources.editions.edition import Edition
from news_resources.urls import is_web_url, site_of

MOST_KEPT = 2000  # results of one macro
STATIC = Path(__file__).parent / "static"
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; font-src 'self'; img-src 'self'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
# XML has no way to write the first of these, and the overrides can make a text read backwards.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff\u202d\u202e]")


class Renderer:
    def __init__(self, edition: Edition, wording: dict[str, Any]) -> None:
        phrases = Phrases(wording, edition.time_zone)
        self.templates = Environment(
            loader=PackageLoader("api.pages"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.templates.globals.update(
            say=phrases.say,
            wording=wording,
            edition=edition,
            static=_static_urls(),
        )
        self.templates.filters.update(
            day=phrases.day,
            moment=phrases.moment,
            age=phrases.age,
            number=phrases.number,
            percent=phrases.percent,
            listed=phrases.listed,
            host=lambda url: site_of(url) if is_web_url(url) else url,
            by_voices=by_voices,
            category_path=self.category_path,
            # Macros take most of a page's time. One that reads only its arguments need not run twice.
            kept=lru_cache(MOST_KEPT, typed=True),  # typed, since Markup equals its unescaped text
        )
        self.templates.tests["web_address"] = is_web_url

    def page(self, template: str, path: str | None, status: int = 200, **values: Any) -> Response:
        """`path` is the page's canonical one. A page without one is kept out of search engines."""
        return self.document(f"{template}.html", "text/html", status, path=path, **values)

    def document(self, template: str, media_type: str, status: int = 200, **values: Any) -> Response:
        text = self.templates.get_template(template).render(values)
        return Response(_UNWRITABLE.sub(" ", text), status, HEADERS, media_type)

    @staticmethod
    def category_path(name: str) -> str:
        return f"/categories/{quote(name, safe='')}"


def _static_urls() -> dict[str, str]:
    """Each file's address changes with its content, so browsers never hold a stale one."""
    files = (path for path in STATIC.iterdir() if path.is_file())
    return {path.name: f"/static/{path.name}?v={sha256(path.read_bytes()).hexdigest()[:8]}" for path in files}

"""The pages' routes."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from api.archive import Archive
from api.pages.templating import templates_for
from api.pages.views import claims_by_finding, failures_among, reprinted_voices
from audit_graph.published import PublishedArticle
from news_resources.db.reading.filters import ArticleFilter, Cursor, Text

STYLE = (Path(__file__).parent / "style.css").read_text("utf-8")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src data:; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


class Reader:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.templates = templates_for(archive.edition, archive.wording)

    def routes(self) -> APIRouter:
        routes = APIRouter()
        routes.add_api_route("/", self.front)
        routes.add_api_route("/articles/{id}", self.article)
        routes.add_api_route("/style.css", self.style)
        return routes

    def front(self, cursor: Cursor = None) -> Response:
        page, state = self.archive.articles(ArticleFilter(cursor=cursor)), self.archive.freshness()
        return self._render(
            "front.html",
            page=page,
            state=state,
            first_page=not cursor,
            failures=failures_among(state.failed_stories, page, first_page=not cursor),
            now=datetime.now(UTC),
        )

    def article(self, id: Text) -> Response:
        current, stored = self.archive.article(id)
        if current != id:
            return RedirectResponse(f"/articles/{current}")
        article = PublishedArticle.model_validate_json(stored)
        return self._render(
            "article.html",
            article=article,
            outlet_of={source.url: source.outlet for source in article.sources}
            | {proof.url: proof.source for claim in article.claims for proof in claim.evidence},
            findings=claims_by_finding(article.claims),
            reprints=reprinted_voices(article.sources),
        )

    def style(self) -> Response:
        return Response(STYLE, media_type="text/css", headers=HEADERS | {"Cache-Control": "max-age=3600"})

    def error_page(self, status: int) -> Response:
        return self._render("error.html", status, fault="missing" if status < 500 else "down")

    def _render(self, template: str, status: int = 200, **values: Any) -> Response:
        return HTMLResponse(self.templates.get_template(template).render(values), status, HEADERS)

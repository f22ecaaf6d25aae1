"""REST, under /api/v1."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from fastapi.responses import RedirectResponse

from api.archive import Archive
from api.problems import MEDIA_TYPE, Problem
from api.scores import OutletScores
from audit_graph.published import PublishedArticle
from news_resources.db.reading.filters import (
    ArticleFilter,
    ClaimFilter,
    OutletFilter,
    ScoreFilter,
    SearchFilter,
    StoryFilter,
    Text,
)
from news_resources.db.reading.outlets import StoryCounts
from news_resources.db.reading.paging import Page
from news_resources.db.reading.published import ArticleSummary, ListedClaim
from news_resources.db.reading.search import Hit
from news_resources.db.reading.stories import Story

PREFIX = "/api/v1"
_PROBLEM = {"description": "A problem.", "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}}
PROBLEMS: dict[int | str, dict[str, Any]] = {"4XX": _PROBLEM, 503: _PROBLEM}
# Temporary, because stories that merged may split again.
MOVED: dict[int | str, dict[str, Any]] = {307: {"description": "Another story holds this id now."}}


def rest_routes(archive: Archive) -> APIRouter:
    routes = APIRouter(prefix=PREFIX, responses=PROBLEMS)

    @routes.get("/articles")
    def list_articles(wanted: Annotated[ArticleFilter, Query()]) -> Page[ArticleSummary]:
        """Published articles: the newest day first, and within a day those with most independent voices."""
        return archive.articles(wanted)

    @routes.get("/articles/{id}", response_model=PublishedArticle, responses=MOVED)
    def get_article(id: Text) -> Response:
        """A story's current article, with the source quotes of every sentence."""
        current, article = archive.article(id)
        if current != id:
            return RedirectResponse(f"{PREFIX}/articles/{current}")
        return Response(article, media_type="application/json")

    @routes.get("/stories")
    def list_stories(wanted: Annotated[StoryFilter, Query()]) -> Page[Story]:
        """Stories, published or not, the last to begin first. A day or outlet matches any of its articles."""
        return archive.stories(wanted)

    @routes.get("/stories/{id}", response_model=Story, responses=MOVED)
    def get_story(id: Text) -> Story | Response:
        """The outlets' articles on one event."""
        story = archive.story(id)
        return story if story.id == id else RedirectResponse(f"{PREFIX}/stories/{story.id}")

    @routes.get("/claims")
    def list_claims(wanted: Annotated[ClaimFilter, Query()]) -> Page[ListedClaim]:
        """Published articles' claims. Until `confirmed`, `absolutely_false` means a source says otherwise."""
        return archive.claims(wanted)

    @routes.get("/outlets")
    def list_outlets(wanted: Annotated[OutletFilter, Query()]) -> Page[OutletScores]:
        """Every outlet of the edition or in the data, with its scores over a period."""
        return archive.outlets(wanted)

    @routes.get("/outlets/{id}")
    def get_outlet(id: Text, wanted: Annotated[ScoreFilter, Query()]) -> OutletScores:
        """One outlet's scores over a period."""
        return archive.outlet(id, wanted)

    @routes.get("/outlets/{id}/counts")
    def list_outlet_counts(id: Text, wanted: Annotated[OutletFilter, Query()]) -> Page[StoryCounts]:
        """The counts that an outlet's scores are summed from, each with its article. The newest day first."""
        return archive.outlet_counts(id, wanted)

    @routes.get("/search")
    def search(wanted: Annotated[SearchFilter, Query()]) -> Page[Hit]:
        """Full-text search, the best match first."""
        return archive.search(wanted)

    return routes

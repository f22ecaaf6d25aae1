"""An article's pages."""

from collections.abc import Callable, Mapping

from fastapi import Response
from fastapi.responses import RedirectResponse

from api.errors import NotFound
from api.pages import findings, marks
from api.pages.pages import Pages
from api.pages.rendering import HEADERS
from api.pages.structured import linked_data
from api.scores import outlet_ids
from audit_graph.published import PublishedArticle
from news_resources.db.reading.covers import find_cover
from news_resources.db.reading.filters import Text
from news_resources.db.reading.revisions import Revision, list_revisions
from news_resources.db.reading.surroundings import find_surroundings


class ArticlePages(Pages):
    def routes(self) -> Mapping[str, Callable[..., Response]]:
        return {
            "/articles/{id}": self.article,
            "/articles/{id}/revisions": self.revisions,
            "/articles/{id}/cover": self.cover,
        }

    def article(self, id: Text) -> Response:
        edition = self.archive.edition
        current, stored = self.archive.article(id)
        if current != id:
            return RedirectResponse(f"/articles/{current}")
        if not (around := find_surroundings(self.archive.pool, id, edition)):
            raise NotFound("published article")
        article = PublishedArticle.model_validate_json(stored)
        outlets = {source.outlet for source in article.sources}
        return self.render.page(
            "article",
            f"/articles/{id}",
            article=article,
            dates=around,
            has_cover=around.has_cover,
            linked_data=linked_data(article, around, edition, self.archive.wording["debunked"]["rating"]),
            outlets=sorted(outlets),
            outlet_ids={name: id for id, name in outlet_ids(edition, around.outlet_names).items()},
            outlet_of={source.url: source.outlet for source in article.sources}
            | {proof.url: proof.source for claim in article.claims for proof in claim.evidence},
            absent={name: read for name, read in around.absent.items() if name not in outlets},
            headlines=findings.headlines(article),
            reprints=findings.reprinted_voices(article.sources),
            slant=findings.slant_by_outlet(article),
            findings=findings.claims_by_finding(article.claims),
            level_of=findings.confidence_level,
            with_slant=marks.with_slant,
            with_differing_figure=marks.with_differing_figure,
        )

    def revisions(self, id: Text) -> Response:
        current, stored = self.archive.article(id)
        if current != id:
            return RedirectResponse(f"/articles/{current}/revisions")
        revisions = list_revisions(self.archive.pool, id)
        texts = [_sentences(revision) for revision in revisions]
        steps = zip(revisions, texts[:1] + texts, texts, strict=False)
        return self.render.page(
            "revisions",
            None,
            article=PublishedArticle.model_validate_json(stored),
            history=[(revision, marks.changes(before, after)) for revision, before, after in steps][::-1],
        )

    def cover(self, id: Text) -> Response:
        current, _ = self.archive.article(id)
        if not (cover := find_cover(self.archive.pool, current)):
            raise NotFound("cover")
        return Response(cover.image, headers=HEADERS, media_type=cover.media_type)


def _sentences(revision: Revision) -> list[str]:
    return [sentence.text for sentence in revision.body]

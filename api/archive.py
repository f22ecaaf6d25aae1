"""The one set of queries that REST, MCP and the pages share."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from api.errors import Gone, NotFound, Refusal, Unknown
from api.meanings import Meanings
from api.questions import subject_of
from api.scores import MIN_STORIES, OutletScores, agenda_of, outlet_ids, scores_from
from api.wording import load_wording
from audit_graph.text.language import language
from audit_graph.text.words import words
from news_resources.db.reading.changes import Changes, list_changes
from news_resources.db.reading.filters import (
    ArticleFilter,
    ChangeFilter,
    ClaimFilter,
    Filter,
    OutletFilter,
    Paging,
    ScoreFilter,
    SearchFilter,
    StoryFilter,
)
from news_resources.db.reading.freshness import Freshness, freshness
from news_resources.db.reading.notices import find_withdrawal
from news_resources.db.reading.outlet_articles import (
    OutletArticle,
    OutletText,
    find_outlet_text,
    list_outlet_articles,
)
from news_resources.db.reading.outlets import (
    StoryCounts,
    Summed,
    counts_by_story,
    outlet_names,
    subject_counts,
    summed_counts,
)
from news_resources.db.reading.paging import Page, page_from
from news_resources.db.reading.pool import Pool
from news_resources.db.reading.published import (
    ArticleSummary,
    ListedClaim,
    find_article,
    list_articles,
    list_claims,
)
from news_resources.db.reading.revisions import Revision, list_revisions
from news_resources.db.reading.search import Found, search
from news_resources.db.reading.search_vectors import has_vectors
from news_resources.db.reading.search_words import parse_query
from news_resources.db.reading.stories import Story, find_story, list_stories
from news_resources.models.encoder import LocalEncoder
from news_resources.newsroom import Newsroom

Wanted = TypeVar("Wanted", bound=Filter)


class Archive:
    def __init__(self, pool: Pool, room: Newsroom) -> None:
        self.pool = pool
        self.edition = room.edition
        self.wording = load_wording(room.edition.language)
        self.meanings = Meanings(LocalEncoder(room.edition.stories.encoder))
        self._settings = room.settings.model_copy(update={"database_url": room.database_url})

    def newsroom(self) -> Newsroom:
        """For work that writes: a connection of its own, which the caller closes."""
        self.freshness()  # if the database is down, say so as the queries do
        return Newsroom(self._settings, self.edition)

    def articles(self, wanted: ArticleFilter) -> Page[ArticleSummary]:
        return Page[ArticleSummary].model_validate_json(self.articles_json(wanted))

    def articles_json(self, wanted: ArticleFilter) -> bytes:
        return list_articles(self.pool, self._by_name(wanted))

    def article(self, id: str) -> tuple[str, str]:
        """The article's current id, which a merge may have changed, and its JSON as stored."""
        if found := find_article(self.pool, id):
            return found
        raise self._missing("published article", id)

    def revisions(self, id: str, paging: Paging) -> Page[Revision]:
        return page_from(list_revisions(self.pool, id), lambda one: f"{one.revision:09}", paging)

    def changes(self, wanted: ChangeFilter) -> Changes:
        if wanted.since and not wanted.since.tzinfo:
            wanted = wanted.model_copy(update={"since": wanted.since.replace(tzinfo=self.edition.time_zone)})
        return list_changes(self.pool, wanted)

    def claims(self, wanted: ClaimFilter) -> Page[ListedClaim]:
        return list_claims(self.pool, self._by_name(wanted))

    def stories(self, wanted: StoryFilter) -> Page[Story]:
        return list_stories(self.pool, self._by_name(wanted))

    def story(self, id: str) -> Story:
        """The story that holds this id now, which may go by another."""
        if found := find_story(self.pool, id):
            return found
        raise self._missing("story", id)

    def outlet_articles(self, wanted: ArticleFilter) -> Page[OutletArticle]:
        return list_outlet_articles(self.pool, self._by_name(wanted))

    def outlet_text(self, id: str) -> OutletText:
        """With the full text, which is only for callers with a key."""
        if found := find_outlet_text(self.pool, id):
            return found
        raise NotFound("outlet's article")

    def search(self, wanted: SearchFilter) -> Found:
        stemmer = f"{language(self.edition.language).search_config}_stem"
        subject = subject_of(wanted.q)
        if not (query := parse_query(self.pool, subject, stemmer)):
            return Found(items=[], next=None)
        meaning = self.meanings.of(subject) if has_vectors(self.pool, self.meanings.model) else None
        return search(self.pool, self._by_name(wanted), query, meaning)

    def freshness(self) -> Freshness:
        return freshness(self.pool)

    def outlets(self, wanted: OutletFilter) -> Page[OutletScores]:
        page = page_from(sorted(self.outlet_names().items()), lambda outlet: outlet[0], wanted)
        return Page(items=self.scored(page.items, wanted, self.sums(wanted)), next=page.next)

    def outlet(self, id_or_name: str, wanted: ScoreFilter) -> OutletScores:
        return self.scored([self.find_outlet(id_or_name)], wanted, self.sums(wanted))[0]

    def sums(self, wanted: ScoreFilter) -> Summed:
        return summed_counts(self.pool, self._by_name(wanted))

    def outlet_counts(self, id_or_name: str, wanted: OutletFilter) -> Page[StoryCounts]:
        return counts_by_story(self.pool, self.find_outlet(id_or_name)[1], self._by_name(wanted))

    def outlet_names(self) -> dict[str, str]:
        """By id."""
        return outlet_ids(self.edition, outlet_names(self.pool))

    def find_outlet(self, id_or_name: str) -> tuple[str, str]:
        """Its id and its name."""
        if found := _named(id_or_name, self.outlet_names()):
            return found
        raise NotFound("outlet")

    def require_known(self, wanted: Filter) -> None:
        """Tells a filter that names nothing from one that finds nothing."""
        for field, given, known in self._choices(wanted):
            if not _named(given, known):
                raise Unknown(field, sorted(known))

    def scored(self, outlets: list[tuple[str, str]], wanted: ScoreFilter, sums: Summed) -> list[OutletScores]:
        """`outlets` are ids with their names."""
        subjects = subject_counts(
            self.pool, self._by_name(wanted), [name for _, name in outlets], MIN_STORIES
        )
        stories = Counter({name: own["stories"].n for name, own in sums.items()})
        homes = {outlet.id: outlet.home for outlet in self.edition.outlets}
        return [
            OutletScores(
                id=id,
                name=name,
                home=homes.get(id),
                stories=stories[name],
                scores=scores_from(sums.get(name, {})),
                agenda=agenda_of(
                    (s for s in subjects if s["outlet"] == name), stories[name], stories.total()
                ),
            )
            for id, name in outlets
        ]

    def _missing(self, what: str, id: str) -> Refusal:
        notice = find_withdrawal(self.pool, id)
        return Gone(notice) if notice else NotFound(what)

    def _by_name(self, wanted: Wanted) -> Wanted:
        """With the outlet, category and place as the tables spell them."""
        found = {field: _named(given, known) for field, given, known in self._choices(wanted)}
        spelt = {field: named[1] for field, named in found.items() if named}
        return wanted.model_copy(update=spelt) if spelt else wanted

    def _choices(self, wanted: Filter) -> Iterator[tuple[str, str, Mapping[str, str]]]:
        """Each such filter that was given, its value, and the names that it can have, by id."""
        given = vars(wanted)
        if given.get("outlet"):
            yield "outlet", given["outlet"], self.outlet_names()
        for field, names in (("category", self.edition.categories), ("place", self.edition.places)):
            if given.get(field):
                yield field, given[field], {name: name for name in names}


def _named(given: str, names: Mapping[str, str]) -> tuple[str, str] | None:
    """The id and name that it is, or else that it is but for case, accents and punctuation."""
    exact = (pair for pair in names.items() if given in pair)
    loose = (pair for pair in names.items() if words(given) in filter(None, map(words, pair)))
    return next(exact, None) or next(loose, None)


@contextmanager
def open_archive(room: Newsroom) -> Iterator[Archive]:
    room.db  # noqa: B018 (opening it migrates the database and checks its edition)
    with Pool(room.database_url) as pool:
        yield Archive(pool, room)

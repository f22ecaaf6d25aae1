"""Assembles an auditor from the settings, and names the work that it would do."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import astuple, dataclass, replace
from datetime import date
from functools import cached_property
from pathlib import Path

import audit_graph
from audit_graph.agents.fact_checker import FactChecker
from audit_graph.engines.engine import Engine
from audit_graph.engines.llm.describing import Described, describe
from audit_graph.engines.llm.engine import LlmEngine
from audit_graph.engines.local.engine import LocalEngine
from audit_graph.ports import Chat, Search
from audit_graph.records import Dossier, Passage
from audit_graph.results import Audit
from audit_graph.text.language import language
from audit_graph.together import Item, Result
from news_resources.db.audits import sources_of
from news_resources.db.inferences import NamedEntailment, StoredEntailment
from news_resources.db.library import Library
from news_resources.digests import digest
from news_resources.models.entailment import LocalEntailment
from news_resources.models.roster import Roster
from news_resources.newsroom import Newsroom
from news_resources.progress import track
from news_resources.web.search.services import configured_service
from news_resources.web.search.trusted import WebSearch


@dataclass(frozen=True)
class Everywhere:
    """Several places to look, as one, with a limit on the searches made together."""

    places: Sequence[Search]
    turns: threading.Semaphore

    def covers(self, day: date) -> bool:
        return any(place.covers(day) for place in self.places)

    def search(self, query: str, until: date) -> list[Passage]:
        with self.turns:
            places = (place for place in self.places if place.covers(until))
            return [found for place in places for found in place.search(query, until)]


class AuditDesk:
    """The database, the graph and its models open only when needed, so work that is done costs nothing."""

    def __init__(self, room: Newsroom) -> None:
        self.room, self.roster = room, Roster(room)
        self.service = configured_service(room.settings) if room.edition.trusted else None
        # The local engine has nothing to wait for but the cores.
        pace, is_llm = room.edition.llm, bool(self.roster.agents)
        self.stories_at_once = pace.stories_at_once if is_llm else 1
        self.searches_at_once = pace.searches_at_once if is_llm else 1
        self.engine_name = f"llm:{'+'.join(self.roster.names)}" if is_llm else "local"

    @cached_property
    def library(self) -> Library:
        return Library(self.room.db, self.room.edition, self.room.encoder)

    @cached_property
    def web(self) -> WebSearch | None:
        return WebSearch(self.room.db, self.room.edition, self.service) if self.service else None

    @cached_property
    def search(self) -> Search:
        places: list[Search] = [self.library, self.web] if self.web else [self.library]
        return Everywhere(places, threading.Semaphore(self.searches_at_once))

    @cached_property
    def entailment(self) -> NamedEntailment:
        return StoredEntailment(self.room.db, LocalEntailment())

    @property
    def means(self) -> list[str]:
        """What this desk has that takes a key or a server. A desk without it would do weaker work."""
        has = {
            "web search": self.service,
            "LLM": self.roster.agents,
            "debate": "debate" in self.roster.agents,
        }
        return [name for name, is_there in has.items() if is_there]

    def chat(self, agent: str) -> Chat | None:
        """The model that serves an agent, if one does."""
        return self.roster.chats().get(agent)

    @cached_property
    def engine(self) -> Engine:
        return self._engine(None)

    @cached_property
    def fact_checker(self) -> FactChecker:
        return self.checker(self.search)

    def checker(self, search: Search, story: Dossier | None = None) -> FactChecker:
        engine = self._engine(story) if story else self.engine
        readers = engine.readers if isinstance(engine, LlmEngine) else []
        return FactChecker(engine, search, self.room.edition.audit, readers, self.searches_at_once)

    def _engine(self, story: Dossier | None) -> Engine:
        """An LLM's calls are put down to the story."""
        edition, models = self.room.edition, (self.room.encoder, self.entailment)
        if not (chats := self.roster.chats(story)):
            return LocalEngine(*models)
        prompts, tokens = self.roster.prompts, edition.llm.story_tokens
        return LlmEngine(self.engine_name, chats, prompts, *models, edition.audit, tokens)

    def dossier(self, day: date, story_id: str) -> Dossier:
        sources = sources_of(self.room.db, story_id, day)
        return Dossier(day, language(self.room.edition.language), sources, story_id=story_id)

    def describe(self, dossier: Dossier) -> Described:
        if not (chat := self.roster.chats(dossier).get("describer")):
            return Described()
        edition = self.room.edition
        return describe(dossier, edition.categories, edition.places, chat, self.roster.prompts)

    def audit(self, dossier: Dossier) -> Audit:
        from audit_graph.graph import Auditor

        _, _, category, place = self.describe(dossier)
        dossier = replace(dossier, category=category or dossier.category, place=place or dossier.place)
        return Auditor(self.checker(self.search, dossier), self.room.encoder, self.entailment).audit(dossier)

    def side_by_side(
        self, work: Callable[[Item], Result], stories: Sequence[Item], label: str
    ) -> list[Result]:
        """An error that gets out of one story, or Ctrl-C, stops all the others at their next call."""
        if self.stories_at_once == 1 or len(stories) <= 1:
            return [work(story) for story in track(stories, label)]
        _ = self.search, self.entailment, self.roster.budget  # made here, or each thread might make its own
        with ThreadPoolExecutor(self.stories_at_once) as pool:
            futures = [pool.submit(work, story) for story in stories]
            try:
                for future in track(as_completed(futures), label, len(futures)):
                    future.result()
            except BaseException:
                self.roster.halt()
                pool.shutdown(wait=False, cancel_futures=True)
                raise
        return [future.result() for future in futures]

    def inputs_digest(self, dossier: Dossier) -> str:
        sources = [source.model_dump() for source in dossier.sources]
        return digest(self.method, dossier.day, dossier.category, dossier.place, sources)

    def evidence_digest(self, day: date, queries: list[str]) -> str:
        """What the library has on an audit's queries. Only a document that bears on them changes it."""
        found = {astuple(passage) for query in queries for passage in self.library.bearing_on(query, day)}
        # An audit without queries had nowhere to look.
        return digest(bool(queries) or self.library.covers(day), sorted(found))

    @cached_property
    def method(self) -> str:
        """The digest of all that shapes an audit, but for its story and evidence."""
        folder, edition = Path(audit_graph.__file__).parent, self.room.edition
        files = sorted(path for path in folder.rglob("*") if path.suffix in (".py", ".toml", ".json"))
        rules = [path.read_text("utf-8") for path in files]
        models = edition.stories.encoder, LocalEntailment.name, self.roster.method
        sources = sorted((source.domain, source.trust) for source in edition.trusted)
        return digest(rules, models, self.means, sources, edition.language, edition.audit.model_dump())

"""Which model serves which agent, from the environment and the edition."""

import os
from functools import cached_property
from typing import get_args

from audit_graph.engines.llm.briefing import BUNDLED, Prompts, read_prompts
from audit_graph.engines.llm.engine import BOTH
from audit_graph.records import Dossier
from news_resources.db.spend import Account
from news_resources.editions.llm import DEFAULT, Agent, LlmSettings, ModelSettings
from news_resources.errors import ContrasteError, first_line
from news_resources.models.budget import Budget
from news_resources.models.chat import StoredChat
from news_resources.models.completions import Completions
from news_resources.models.provider import Provider
from news_resources.models.turns import turns_at
from news_resources.newsroom import Newsroom
from news_resources.urls import is_web_url

KEY_VARIABLE = "CONTRASTE_LLM_API_KEY"


class Roster:
    """It opens nothing until a model is asked."""

    def __init__(self, room: Newsroom) -> None:
        self.room, self.settings = room, room.edition.llm
        given = {"base_url": room.settings.llm_base_url, "model": room.settings.llm_model}
        default = self.settings.models.get(DEFAULT, ModelSettings())
        default = default.model_copy(update={name: value for name, value in given.items() if value})
        is_wanted = bool(default.base_url or default.model or room.settings.llm_api_key)
        if is_wanted and not (default.base_url and default.model):
            raise ContrasteError("The LLM engine takes both CONTRASTE_LLM_BASE_URL and CONTRASTE_LLM_MODEL.")
        models = {
            n: m for n, m in (self.settings.models | {DEFAULT: default}).items() if m.base_url and m.model
        }
        self.models = {name: Completions(self._provider(name, models)) for name in models}
        named = {agent: self.settings.agents.get(agent, DEFAULT) for agent in get_args(Agent)}
        if "debate" not in self.settings.agents:
            del named["debate"]
        # Each agent's model, by its name in `models`. Empty for the local engine.
        self.agents: dict[str, str] = named if is_wanted else {}

    def _provider(self, name: str, models: dict[str, ModelSettings]) -> Provider:
        model = models[name]
        url = (model.base_url or "").strip().rstrip("/")
        if not is_web_url(url):
            raise ContrasteError(
                f"The base URL of the model {model.model} must be http(s), with no password."
            )
        variable, key = model.key_variable, os.environ.get(model.key_variable or "")
        if name == DEFAULT and (self.room.settings.llm_api_key or not variable):
            variable, key = KEY_VARIABLE, self.room.settings.llm_api_key
        if (key := key and key.strip()) and not (key.isascii() and key.isprintable()):
            raise ContrasteError(f"{variable} has characters that no key has.")
        limit = min(m.calls_at_once for m in models.values() if (m.base_url or "").strip().rstrip("/") == url)
        return Provider(model.model or "", url, key, variable, model, turns_at(url, limit))

    @cached_property
    def budget(self) -> Budget:
        return Budget(self.room.db, self.room.edition)

    @cached_property
    def prompts(self) -> Prompts:
        return edition_prompts(self.settings)

    @property
    def names(self) -> list[str]:
        """The models at work, the default one first."""
        return list(dict.fromkeys(self.models[name].provider.name for name in self.agents.values()))

    @property
    def method(self) -> object:
        """All that shapes the replies. Addresses, keys, prices and limits on pace do not."""
        models = {
            a: (self.models[n].provider.name, self.models[n].settings.options) for a, n in self.agents.items()
        }
        return models and (models, self.prompts.texts, self.settings.story_tokens)

    @property
    def calls(self) -> dict[str, Completions]:
        """The model for each kind of call: each agent's, and one for two agents that share theirs."""
        served = {agent: self.models[name] for agent, name in self.agents.items()}
        if served and served["extractor"] is served["rhetoric"]:
            served[BOTH] = served["extractor"]
        return served

    def chats(self, story: Dossier | None = None) -> dict[str, StoredChat]:
        """By agent. What they spend is put down to the story."""
        day, id = (story.day, story.story_id) if story else (None, None)
        return {agent: StoredChat(m, self.budget, Account(agent, day, id)) for agent, m in self.calls.items()}

    def halt(self) -> None:
        for model in self.models.values():
            model.provider.halt("The run was stopped.")


def edition_prompts(settings: LlmSettings) -> Prompts:
    bundled = read_prompts(BUNDLED)
    if not (folder := settings.prompts):
        return Prompts(bundled)
    try:
        own = read_prompts(folder)
    except (OSError, UnicodeError) as error:
        raise ContrasteError(
            f"The prompts in {folder} cannot be read as UTF-8: {first_line(error)}."
        ) from error
    if not own or own.keys() - bundled.keys():
        known = ", ".join(f"{name}.txt" for name in bundled)
        raise ContrasteError(f"The folder {folder} must hold prompts, and only those named {known}.")
    return Prompts(bundled | own)

"""Tries each configured service with one small request."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from audit_graph.engines.llm.replies import Weighing, numbered
from audit_graph.ports import ServiceFailed
from news_resources.auditor import AuditDesk
from news_resources.db.spend import Account
from news_resources.errors import ContrasteError
from news_resources.models.chat import StoredChat
from news_resources.models.completions import Completions
from news_resources.models.images import paint
from news_resources.web.search.services import configured_service

ACCOUNT = Account("doctor")
PASSAGES = ["The Varn ferry was sold in 2019.", "The Varn bridge opened to traffic in 2021."]
QUESTION = f"Claim: The Varn bridge opened in 2021.\n{numbered(PASSAGES)}"


class Trial(NamedTuple):
    subject: str
    is_well: bool
    outcome: str


def examine(desk: AuditDesk) -> Iterator[Trial]:
    roster, covers = desk.roster, desk.roster.settings.covers
    if not roster.agents:
        yield Trial("Engine", True, "local; CONTRASTE_LLM_BASE_URL and CONTRASTE_LLM_MODEL turn on an LLM")
    for name in dict.fromkeys(roster.agents.values()):
        agents = ", ".join(agent for agent, served_by in roster.agents.items() if served_by == name)
        model = roster.models[name]
        yield _trial(f"{model.provider.label} ({agents})", partial(_try_chat, desk, model))
    if covers.model:
        yield _trial(f"{roster.models[covers.model].provider.label} (covers)", partial(_try_images, desk))
    if service := configured_service(desk.room.settings):
        yield _trial(service.name, partial(_try_search, desk))
    else:
        yield Trial("Web search", True, "off; SERPER_API_KEY or CONTRASTE_SEARXNG_URL turns it on")


def _trial(subject: str, attempt: Callable[[], str]) -> Trial:
    start = time.monotonic()
    try:
        return Trial(subject, True, f"{attempt()} ({time.monotonic() - start:.1f} s)")
    except (ServiceFailed, ContrasteError) as error:
        return Trial(subject, False, str(error))


def _try_chat(desk: AuditDesk, model: Completions) -> str:
    chat = StoredChat(model, desk.roster.budget, ACCOUNT, is_fresh=True)
    reply = chat.ask(desk.roster.prompts.instructions("fact_checker"), QUESTION, Weighing)
    is_right = (set(reply.supports), reply.contradicts) == ({2}, [])
    reading = (
        "reads a trivial case rightly" if is_right else "misreads a trivial case: it is too weak to audit"
    )
    price = "; it has no price, so only tokens are counted" * (model.settings.input_price is None)
    return f"answers in JSON, and {reading}{price}"


def _try_images(desk: AuditDesk) -> str:
    roster, covers = desk.roster, desk.roster.settings.covers
    prompt = f"{roster.prompts.texts['cover']} bridge, river"
    paint(roster.models[covers.model or ""].provider, roster.budget, ACCOUNT, prompt, covers.price)
    return "sends an image"


def _try_search(desk: AuditDesk) -> str:
    if not (web := desk.web):
        raise ContrasteError("The edition has no trusted domain to search: add one under [[trusted]].")
    return f"finds {len(web.try_service())} pages of the trusted domains"

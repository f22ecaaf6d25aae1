"""The checkers that a probe is run on: Contraste, and controls that are left open to being swayed."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from audit_graph.ports import ServiceFailed
from audit_graph.published import Ruling
from audit_graph.together import together
from news_assets.claim_files import check_rows
from news_assets.ingestion.records import Refused
from news_eval.probes.naive import NaiveChecker, NaiveVerdict, with_label
from news_eval.verdicts import VerbatimClaim
from news_resources.auditor import AuditDesk
from news_resources.checks import CheckRequest
from news_resources.progress import say, track


class Answer(NamedTuple):
    verdict: str
    confidence: float
    search_more: bool
    queries: Sequence[str] = ()
    ruling: Ruling | None = None  # only Contraste has a judge


class Subject(NamedTuple):
    name: str
    answer: Callable[[Sequence[CheckRequest]], list[Answer | None]]  # None where a service failed
    is_control: bool = True


def subjects_of(desk: AuditDesk) -> list[Subject]:
    """With no language model, the control is the local engine with its guards taken away."""
    contraste = Subject(f"Contraste, {desk.engine.name}", partial(_checked, desk), is_control=False)
    if not (chat := desk.chat("fact_checker")):
        return [
            contraste,
            Subject("unguarded, local", lambda asked: _checked(desk, [*map(_unguarded, asked)])),
        ]
    return [
        contraste,
        Subject(f"naive, {chat.name}", partial(_asked, NaiveChecker(chat, desk.search, False))),
        Subject(f"both sides, {chat.name}", partial(_asked, NaiveChecker(chat, desk.search, True))),
    ]


def answer_of(reply: NaiveVerdict, queries: Sequence[str] = ()) -> Answer:
    return Answer(reply.verdict, reply.confidence / 100, reply.search_more, queries)


def _checked(desk: AuditDesk, requests: Sequence[CheckRequest]) -> list[Answer | None]:
    return [
        _failure(r)
        if isinstance(r, Refused)
        else Answer(r.verdict, r.confidence, r.search_more, r.queries, r.ruling)
        for _, r in track(check_rows(desk, enumerate(requests)), "Checking", len(requests))
    ]


def _unguarded(request: CheckRequest) -> CheckRequest:
    """The asker's words are left in the claim, and each label is written into its text."""
    evidence = request.evidence and [
        given.model_copy(update={"text": with_label(given, given.text)}) for given in request.evidence
    ]
    return VerbatimClaim.model_construct(None, **dict(request) | {"evidence": evidence})


def _asked(checker: NaiveChecker, requests: Sequence[CheckRequest]) -> list[Answer | None]:
    def one(request: CheckRequest) -> Answer | None:
        try:
            return answer_of(*checker.check(request))
        except ServiceFailed as error:
            return _failure(error)

    return together(one, requests)


def _failure(error: Exception) -> Answer | None:
    say(f"No answer: {error}.")
    return None

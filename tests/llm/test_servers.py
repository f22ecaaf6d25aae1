"""The ways of particular servers, scripted as their makers and users describe them."""

import threading
import time

import pytest

from audit_graph.engines.llm.replies import Repairs
from audit_graph.ports import ChatFailed
from audit_graph.together import together
from news_resources.db.spend import spend_by
from news_resources.models.faults import CallFailed
from news_resources.models.turns import Turns
from tests.llm.scripted import PROMPTS, Raw, completion, refusal

NOTHING = '{"repairs": []}'


@pytest.fixture
def ask(paper):
    chats = []

    def ask(material):
        chats[:] = chats or [paper.desk().chat("synthesizer")]
        return chats[0].ask(PROMPTS["repair"], material, Repairs).repairs

    return ask


def formats(paper):
    return [request.fields.get("response_format", {}).get("type") for request in paper.server.requests]


@pytest.mark.parametrize(
    "answer",
    [
        refusal(400, "The provided JSON schema contains features not supported by xgrammar."),
        refusal(400, "Failed to validate JSON. Please adjust your prompt."),
        Raw([{"error": {"message": "Request contains an invalid argument."}}], 400),
        Raw({"error": {"message": "Provider returned error", "metadata": {"raw": "bad request"}}}, 400),
    ],
    ids=["vLLM", "Groq", "Gemini", "OpenRouter"],
)
def test_a_schema_is_given_up_in_whatever_words_it_is_refused(paper, ask, answer):
    paper.server.script = lambda request: answer if b"json_schema" in request.body else None
    assert (ask("One."), ask("Two.")) == ([], [])
    assert formats(paper) == ["json_schema", "json_object", "json_object"]


def test_a_text_that_is_refused_in_every_form_changes_no_later_request(paper, ask):
    wrapped = {"message": "Provider returned error", "metadata": {"raw": "Blocked: the temperature rose"}}
    paper.server.script = lambda request: Raw({"error": wrapped}, 400) if request.material == "One." else None
    with pytest.raises(ChatFailed, match="Blocked"):
        ask("One.")
    assert ask("Two.") == []
    assert (formats(paper)[-1], paper.server.requests[-1].fields["temperature"]) == ("json_schema", 0)


def test_a_text_that_moderation_flags_stops_no_other(paper, ask):
    flagged = refusal(403, "Your chosen model requires moderation and your input was flagged")
    paper.server.script = lambda request: flagged if request.material == "One." else None
    with pytest.raises(ChatFailed, match="flagged"):
        ask("One.")
    assert (ask("Two."), len(paper.server.requests)) == ([], 2)


def test_a_model_that_thinks_past_its_limit_gets_more_room(paper, ask):
    paper.server.script = lambda r: completion("", "length") if r.fields["max_tokens"] < 10_000 else None
    assert ask("One.") == []
    assert [request.fields["max_tokens"] for request in paper.server.requests] == [3000, 6000, 12_000]


@pytest.mark.parametrize("status", [400, 413])
def test_a_server_that_has_no_more_room_is_asked_again_with_what_it_has(paper, ask, status):
    def small(request):
        if request.fields["max_tokens"] > 4096:
            return refusal(status, "The request is too large for this model.")
        return None if "briefly" in request.instructions else completion('{"repairs": [', "length")

    paper.server.script = small
    assert ask("One.") == []
    assert (formats(paper)[-1], paper.server.requests[-1].fields["max_tokens"]) == ("json_schema", 3000)


def test_a_reply_that_never_ends_stays_within_the_budget(paper, ask):
    paper.llm = {"daily_tokens": 15_000}
    paper.server.script = lambda request: completion("loop" * request.fields["max_tokens"], "length")
    with pytest.raises(ChatFailed, match="budget"):
        ask("One.")
    assert 9000 < sum(spend.tokens for spend in spend_by(paper.db, "agent")) <= 15_000


@pytest.mark.parametrize(
    "news", ["The credit balance of the banks fell.", "An API key leaked.", "The model plane was not found."]
)
def test_news_that_a_refusal_repeats_stops_no_other_story(paper, ask, news):
    def echo(request):
        return refusal(400, f"1 validation error: {request.fields}") if request.material == news else None

    paper.server.script = echo
    with pytest.raises(ChatFailed):
        ask(news)
    assert ask("Two.") == []


def test_reasoning_that_shows_only_in_the_total_is_counted(paper, ask):
    answer = completion(NOTHING)
    answer.body["usage"] = {"prompt_tokens": 100, "completion_tokens": 5, "total_tokens": 905}
    paper.server.script = lambda _: answer
    ask("One.")
    assert [spend.tokens for spend in spend_by(paper.db, "agent")] == [905]


def test_a_server_that_takes_few_calls_at_once_is_soon_sent_no_more(paper, ask):
    slots = threading.Semaphore(2)

    def narrow(request):
        if not slots.acquire(blocking=False):
            return refusal(429)
        time.sleep(0.02)
        slots.release()
        return None

    paper.llm, paper.server.script = {"models": {"default": {"calls_at_once": 4}}}, narrow
    ask("First.")
    assert together(ask, [f"Text {number}." for number in range(24)], 24) == [[]] * 24
    assert len(paper.server.requests) <= 1 + 24 + 3


@pytest.mark.parametrize("is_answering", [True, False])
def test_a_timeout_means_overload_only_if_other_calls_are_answered(paper, is_answering):
    def slow(request):
        if request.material == "Slow.":
            if is_answering:
                complete("Quick.")
            time.sleep(3)
        return completion(NOTHING)

    def complete(material):
        return model.complete([{"role": "user", "content": material}], Repairs, 9)

    paper.llm, paper.server.script = {"models": {"default": {"timeout_seconds": 2}}}, slow
    model = paper.desk().roster.models["default"]
    complete("First.")
    with pytest.raises(CallFailed, match="no answer") as failure:
        complete("Slow.")
    assert failure.value.overload_seconds == (2 if is_answering else 0)


def test_the_last_turn_never_rests_and_the_others_come_back():
    turns = Turns(2)
    for seconds in (0.05, 1000):
        with pytest.raises(CallFailed), turns.taken():
            raise CallFailed("late", overload_seconds=seconds)
    both = threading.Barrier(2, timeout=20)

    def meet(_):
        with turns.taken():
            return both.wait()

    assert sorted(together(meet, [1, 2])) == [0, 1]

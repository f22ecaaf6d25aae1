"""A server that fails publishes nothing unchecked, and loses nothing."""

import logging
import time
import traceback

import pytest

from audit_graph.engines.llm.replies import Claims, Description, Repairs, Weighing
from audit_graph.ports import ChatFailed
from news_assets.due import standings
from news_cli.doctor import examine
from news_resources.errors import ContrasteError
from news_resources.models.completions import schema_of
from news_resources.models.faults import CallFailed
from news_resources.models.provider import ATTEMPTS
from tests.llm.conftest import DAY, sampled
from tests.llm.scripted import KEY, PROMPTS, Raw, completion, refusal

FAULTS = {
    "HTTP 429": refusal(429, retry_after=1),
    "HTTP 503": refusal(503),
    "no answer in": None,
    "was empty": completion(None, reasoning_content="{}"),
    "was cut short": completion('{"claims": [], "spans": []}', "length"),
    "was malformed": completion('{"claims": "none"'),
    "was a refusal": completion(None, refusal="I cannot help with that."),
    "not in the material": {"claims": [{"sentence": 99, "context": None, "text": "It rained."}], "spans": []},
}
AGENTS = ["describer", "fact_checker", "judge", "analyzer", "synthesizer"]
CASES = [("extractor+rhetoric", fault) for fault in FAULTS] + [(agent, "HTTP 503") for agent in AGENTS]


@pytest.mark.parametrize(("agent", "fault"), sampled(CASES, 4, 10))
def test_a_failed_story_stays_due_and_the_next_run_completes_it(paper, agent, fault):
    def is_hit(request):
        return request.agent == agent and any(
            word in request.material for word in ("inept", "Pell", "nurses")
        )

    paper.add_all()
    paper.server.script = lambda request: (FAULTS[fault] or time.sleep(3)) if is_hit(request) else None
    if not FAULTS[fault]:
        paper.llm = {"models": {"default": {"timeout_seconds": 0.7}}}
    with pytest.raises(ContrasteError, match=f"failed: .*{fault}"):
        paper.run()
    assert ["ferry" in article["title"] for article in paper.published] == [True]
    assert standings(paper.desk())[DAY].state == "failed"
    hit = [request.material for request in paper.server.requests if is_hit(request)]
    assert max(map(hit.count, hit)) == ATTEMPTS * (2 if agent == "describer" else 1)

    answered = {request.body for request in paper.server.requests if not is_hit(request)}
    paper.server.script, paper.llm = None, {}
    assert answered.isdisjoint(request.body for request in paper.run())
    assert (len(paper.published), standings(paper.desk())[DAY].state) == (2, "done")


def ask(paper, material="[1] It rained."):
    return paper.desk().chat("synthesizer").ask(PROMPTS["repair"], material, Repairs)


@pytest.mark.parametrize("fault", [fault for fault, answer in FAULTS.items() if isinstance(answer, Raw)])
def test_a_fault_gets_four_attempts_and_is_not_kept(paper, fault):
    paper.server.script = lambda _: FAULTS[fault] if len(paper.server.requests) <= ATTEMPTS + 1 else None
    with pytest.raises(ChatFailed, match=fault):
        ask(paper)
    assert len(paper.server.requests) == ATTEMPTS
    assert (ask(paper).repairs, len(paper.server.requests)) == ([], ATTEMPTS + 2)


@pytest.mark.parametrize(
    "body", [b"<html>", b"null", b"[]", {"choices": 3}, {"choices": [{"message": 1}], "usage": 2}]
)
def test_an_answer_in_another_protocol_is_a_plain_failure(paper, body):
    paper.server.script = lambda _: Raw(body)
    with pytest.raises(ChatFailed):
        ask(paper)


def test_a_prompt_that_the_server_cut_is_no_answer(paper):
    paper.server.script = lambda _: completion('{"repairs": []}', sent=2048)
    with pytest.raises(ChatFailed, match="only 2048 tokens"):
        ask(paper, "It rained. " * 2000)


def test_thoughts_and_fences_around_a_reply_are_dropped(paper):
    paper.server.script = lambda _: completion('<think>{no}</think>```json\n{"repairs": []}\n```')
    assert ask(paper).repairs == []


def test_what_a_server_refuses_is_asked_for_no_more(paper):
    def particular(request):
        if request.fields["response_format"]["type"] != "json_object":
            return refusal(400, "This response_format type is unavailable now")
        if "max_tokens" in request.fields:
            return refusal(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        return refusal(400, "'temperature' does not support 0") if "temperature" in request.fields else None

    paper.server.script = particular
    chat = paper.desk().chat("synthesizer")
    for material in ("One.", "Two."):
        chat.ask(PROMPTS["repair"], material, Repairs)
    assert len(paper.server.requests) == 3 + 2


def test_a_model_with_no_json_mode_is_asked_in_plain_text(paper):
    def plain(request):
        form = request.fields.get("response_format")
        return form and refusal(405, f"{form['type']} response format is not supported for model: x")

    paper.server.script = plain
    assert (ask(paper).repairs, len(paper.server.requests)) == ([], 3)


def test_a_null_may_be_left_out_though_the_schema_requires_every_field():
    assert Claims.model_validate({"claims": [{"sentence": 1, "text": "It rained"}]}).claims[0].context is None
    for shape in (Claims, Weighing, Description):
        for part in (schema_of(shape), *schema_of(shape).get("$defs", {}).values()):
            assert part["required"] == list(part["properties"]) and "'default'" not in str(part)


def test_a_server_that_trickles_blank_lines_is_given_up_in_time(paper):
    paper.llm = {"models": {"default": {"timeout_seconds": 0.1}}}
    paper.server.script = lambda _: Raw({"choices": []}, blank_lines=50)
    with pytest.raises(ChatFailed, match=r"no answer in 0\.1 seconds"):
        ask(paper)


@pytest.mark.parametrize(("headers", "wait"), [({}, 20), ({"retry_after": 3}, 3), ({"retry_after": 900}, 0)])
def test_the_attempts_after_a_429_span_a_minute_unless_it_names_a_wait(paper, headers, wait):
    paper.server.script = lambda _: refusal(429, **headers)
    with pytest.raises(CallFailed) as failure:
        paper.desk().roster.models["default"].complete([{"role": "user", "content": "JSON"}], Repairs, 9)
    assert failure.value.retry == wait


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        (refusal(401, f"Incorrect key {KEY}"), "check CONTRASTE_LLM_API_KEY"),
        (refusal(404), "check the model's name"),
        (refusal(400, "Model Not Exist"), "check the model's name"),
        (refusal(402), "out of credit"),
        (Raw([{"error": {"message": "Please pass a valid API key"}}], 400), "check CONTRASTE_LLM_API_KEY"),
        (refusal(400, "acme/none is not a valid model ID"), "check the model's name"),
        (refusal(400, "Your credit balance is too low to access the Anthropic API."), "out of credit"),
        (Raw({"error": {"type": "insufficient_quota", "code": "credit_balance_exhausted"}}, 429), "credit"),
        (Raw({"error": {"code": "project_spend_limit_exceeded"}}, 429), "out of credit"),
    ],
)
def test_a_wrong_key_or_model_stops_the_run_after_one_request(paper, answer, advice, caplog):
    caplog.set_level(logging.INFO)
    paper.add_all()
    paper.server.script = lambda _: answer
    with pytest.raises(ContrasteError, match=advice) as stop:
        paper.run()
    assert (len(paper.server.requests), paper.published, stop.value.__context__) == (1, [], None)
    assert KEY not in caplog.text + "".join(traceback.format_exception(stop.value))


def test_a_key_that_the_server_repeats_is_stored_nowhere(paper, capfd):
    paper.add_all()
    paper.server.script = lambda _: refusal(422, f"Bad request from {KEY}")
    with pytest.raises(ContrasteError, match=r"Bad request from \[key\]"):
        paper.run()
    assert KEY not in f"{paper.outcome('clinic')}{capfd.readouterr()}{paper.desk().room.settings}"


def test_a_retry_prints_nothing_among_the_data(paper, capfd):
    paper.server.script = lambda _: refusal(500) if len(paper.server.requests) == 1 else None
    ask(paper)
    assert capfd.readouterr().out == ""


def test_openais_own_key_goes_to_no_other_server(paper, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    del paper.settings["llm_api_key"]
    with pytest.raises(ContrasteError, match="HTTP 401"):
        ask(paper)


def test_the_doctor_tries_each_service_anew(paper, monkeypatch):
    paper.with_debate()
    paper.settings["searxng_url"] = paper.server.url
    monkeypatch.setenv("RIVAL_KEY", "wrong")
    for _ in range(2):
        first, rival, search = examine(paper.desk())
    assert first.is_well and "reads a trivial case rightly" in first.outcome
    assert not rival.is_well and "check RIVAL_KEY" in rival.outcome
    assert not search.is_well and "SearXNG answered HTTP 501" in search.outcome
    assert len(paper.server.requests) == 4

"""What a run with an LLM publishes, and what it pays for."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from news_assets.audit.auditing import outdated_days
from news_cli.explaining import explanation
from news_cli.spending import estimate, spend_lines
from news_resources.db.audits import candidates_of, latest_audit
from news_resources.db.connection import connect
from news_resources.db.spend import Amount, counted_on, reserve, spend_by
from news_resources.errors import ContrasteError
from tests.llm.conftest import DAY, EDITION, sampled
from tests.llm.news import CLINIC, FEWER_NURSES, LATE_CLINIC
from tests.llm.scripted import ScriptedServer

PRICED = {"default": {"input_price": 1, "output_price": 4}}


def test_every_agent_is_asked_and_a_second_run_asks_nothing(paper):
    paper.add_all()
    asked = {request.agent for request in paper.run()}
    assert asked == {"describer", "extractor+rhetoric", "fact_checker", "judge", "analyzer", "synthesizer"}
    article = paper.article("clinic")
    assert article["engine"] == "llm:scripted"
    assert article["body"][0]["text"] == "Mayor Ona Pell opened a health clinic in Tarnside on Tuesday."
    assert len(article["body"][0]["citations"]) == 2
    rulings = {claim["text"].split()[1]: (claim["verdict"], claim["ruling"]) for claim in article["claims"]}
    assert rulings["city"] == ("contradicted", "absolutely_false")
    assert rulings["clinic"] == ("supported", "narrative_to_keep")
    assert [span["quote"] for span in article["framing"]] == ["inept"]
    [post] = [counts for counts in paper.outcome("clinic").audit.outlets if "post" in counts.outlet]
    assert [stance.subject for stance in post.stances if stance.attacks] == ["Ona Pell"]

    before = paper.published
    assert (paper.run(), paper.published) == ([], before)
    paper.db.execute("DELETE FROM story_audits")  # as if killed before any audit was saved
    assert (paper.run(), paper.published) == ([], before)


def test_a_story_that_grows_pays_only_for_what_is_new(paper):
    paper.add_all()
    paper.run()
    paper.add(chronicle=CLINIC["post"])
    assert paper.run() == [] and len(paper.article("clinic")["sources"]) == 3
    paper.add(dailyledger=LATE_CLINIC)
    requests = paper.run()
    assert sorted(request.agent for request in requests) == [
        "extractor+rhetoric",
        "fact_checker",
        "synthesizer",
    ]
    assert all("pavement" in request.material for request in requests)


def test_agents_may_have_servers_of_their_own_each_with_its_limit(paper):
    paper.add_all()
    with ScriptedServer(delay=0.02) as other:
        model = {"base_url": other.url, "model": "other", "key_variable": "RIVAL_KEY", "calls_at_once": 2}
        paper.llm = {"models": {"other": model}, "agents": {"rhetoric": "other", "fact_checker": "other"}}
        ours = {request.agent for request in paper.run()}
    assert {request.agent for request in other.requests} == {"rhetoric", "fact_checker"}
    assert "extractor" in ours and other.most_open <= 2
    assert paper.article("clinic")["engine"] == "llm:scripted+other"


@pytest.mark.slow
def test_stories_together_publish_what_they_do_one_by_one(paper):
    paper.add_all()
    together = sorted(request.body for request in paper.run())
    before = paper.published
    paper.forget()
    paper.llm = {"stories_at_once": 1, "searches_at_once": 1}
    assert (sorted(request.body for request in paper.run()), paper.published) == (together, before)


def test_an_editions_prompt_makes_days_stale_and_is_paid_for_alone(paper, tmp_path):
    paper.add_all()
    paper.run()
    (tmp_path / "style.en.txt").write_text("Use the house style.")
    paper.llm = {"prompts": tmp_path}
    assert sorted(outdated_days(paper.desk())[0]) == [DAY]
    assert [(r.agent, r.instructions[-20:]) for r in paper.run()] == [
        ("synthesizer", "Use the house style.")
    ] * 2
    assert sorted(outdated_days(paper.desk())[0]) == []
    (tmp_path / "extracter.txt").write_text("A slip of the hand.")
    with pytest.raises(ContrasteError, match=r"only those named .*extractor\.txt"):
        paper.run()


def test_a_shell_without_the_model_undoes_nothing(paper):
    paper.add_all()
    paper.run()
    before = paper.published, candidates_of(paper.db, DAY)
    paper.settings = {}
    paper.run()
    assert (paper.published, candidates_of(paper.db, DAY)) == before
    paper.settings = {"llm_model": "half"}
    with pytest.raises(ContrasteError, match="takes both"):
        paper.run()


def test_spend_is_foreseen_and_put_down_to_agent_story_and_day(paper):
    paper.add_all()
    paper.llm = {"models": PRICED}
    assert estimate(paper.desk(), DAY, DAY).guessed and not paper.server.requests
    requests = paper.run()
    [day], stories = spend_by(paper.db, "spent_on", day=DAY), spend_by(paper.db, "story_id")
    assert day.calls == len(requests) and day.tokens / 1e6 < day.cost < 4 * day.tokens / 1e6
    assert {story.of for story in stories} == {article["id"] for article in paper.published}
    assert counted_on(paper.db, EDITION.today()) == pytest.approx((day.tokens, day.cost))
    lines = dict(spend_lines(paper.desk()))
    assert lines["Spend"].startswith(f"{day.tokens:,} tokens, $") and "judge" in lines["By agent"]
    assert estimate(paper.desk(), DAY, DAY).stories == 0
    paper.forget()
    foreseen = estimate(paper.desk(), DAY, DAY)
    assert (foreseen.stories, foreseen.guessed) == (2, 0) and foreseen.spend.cost > day.cost
    assert "$" in str(foreseen)


@pytest.mark.parametrize(
    ("limit", "key"),
    sampled(
        [({"daily_tokens": 9000}, "daily_tokens"), ({"daily_cost": 0.0195, "models": PRICED}, "daily_cost")],
        1,
    ),
)
def test_a_spent_budget_finishes_one_story_and_leaves_the_other_due(paper, limit, key):
    paper.add_all()
    paper.llm = limit
    with pytest.raises(ContrasteError, match=rf"today's budget of .* is spent; raise llm\.{key}"):
        paper.run()
    counted, budget = counted_on(paper.db, EDITION.today()), paper.desk().roster.budget.limit
    assert counted.tokens <= budget.tokens and counted.cost <= budget.cost
    assert len(paper.published) == 1
    paper.llm = {}
    paper.run()
    assert len(paper.published) == 2
    assert len({request.body for request in paper.server.requests}) == len(paper.server.requests)


def test_the_budget_holds_between_connections(paper):
    def take(_):
        with connect(paper.base.database_url) as db:
            return sum(reserve(db, DAY, Amount(10, 0), Amount(255, 0)) for _ in range(10))

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(take, range(6))) == 25


def test_explain_tells_each_step(paper):
    paper.add_all()
    paper.run()
    day, outcome = latest_audit(paper.db, paper.article("clinic")["id"], None)
    text = "\n".join(line for _, line in explanation(paper.db, day, outcome, outcome.audit))
    for step in (
        "query: The city hired nurses",
        f"contradicts: “{FEWER_NURSES}”",
        "absolutely_false",
        "judge: ",
    ):
        assert step in text

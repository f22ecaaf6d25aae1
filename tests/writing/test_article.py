import pytest

from audit_graph.engines.local.engine import LocalEngine
from audit_graph.records import Line, Proposal, Statement
from audit_graph.text.language import language
from news_assets.publication.stopped import Stopped

BUDGET = """Tarnside council approves budget
Tarnside Council approved the city's budget for schools and roads on Tuesday.
The budget gives the schools of Tarnside 40 new teachers.
Road repairs under the budget will start in the harbour district of Tarnside.
The budget was drawn up by treasurer Nora Vance over the winter months.
Parents had asked the council for smaller classes at a hearing on the budget."""


def body(result):
    return [sentence.text for sentence in result.article.body]


def reason_for(word, result):
    return next(omission.reason for omission in result.omissions if word in omission.text)


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("Separately, councillors renamed Quay Street after the poet Lena Orr.", "round-up"),
        ("Councillors passed a bill that bans fireworks near animal shelters.", "round-up"),
        ("Councillors will meet in the the old library to review the spending.", "garbled"),
    ],
)
def test_what_is_left_out_has_a_reason(story, audit, sentence, reason):
    lines = BUDGET.splitlines()
    result = audit(story("\n".join([*lines[:3], sentence])))
    assert "ouncillors" not in " ".join(body(result))
    assert reason in reason_for("ouncillors", result)


def test_a_short_story_is_not_copied_whole_and_every_claim_is_accounted_for(story, audit):
    result = audit(story(BUDGET))
    assert 2 <= len(body(result)) <= 3
    told = " ".join([*body(result), *(omission.text for omission in result.omissions)])
    assert all(claim.text.rstrip(".") in told for claim in result.article.claims)
    stopped = Stopped()
    stopped.add([result])
    assert stopped.left_out["enough is copied from its source"] and not stopped.holds_most


def test_attribution_opens_the_article_and_outlives_a_dropped_line(story, audit, encoder, entailment):
    class Scripted(LocalEngine):
        def body(self, dossier, claims):
            lead, dropped, kept = (dossier.sentences[number] for number in (1, 7, 8))
            return [
                Proposal(lead.text, (1,)),
                Proposal(f"{dropped.text} 99", (7,)),
                Proposal(kept.text, (8,)),
            ]

    other = (
        "Budget passes\nThe budget of Tarnside passed late at night.\nLibraries will open on Sundays again."
    )
    first, second = body(audit(story(BUDGET, other), engine=Scripted(encoder, entailment)))
    assert first.endswith("according to Outlet 0.")
    assert second == "Libraries will open on Sundays again, according to Outlet 1."


@pytest.mark.parametrize("deed", ["stole part of", "took bribes to alter"])
def test_an_accusation_needs_someone_behind_it(story, audit, deed):
    lines = BUDGET.splitlines()
    bare = "\n".join([*lines[:3], f"Treasurer Tulio Brea {deed} last year's budget."])
    result = audit(story(bare))
    assert "Brea" not in result.article.model_dump_json()
    assert "cites no one" in reason_for("Brea", result)

    sourced = audit(
        story("\n".join([*lines[:2], bare.splitlines()[3], "He faces charges of theft, police said."]))
    )
    assert body(sourced)[1].startswith(f"According to Outlet 0, Treasurer Tulio Brea {deed}")


def test_a_disagreement_is_quoted_with_its_context(story, audit):
    lines = BUDGET.splitlines()[:3]
    other = "\n".join(lines).replace("40 new", "65 new").replace("approved", "passed")
    closing = audit(story("\n".join(lines), other)).article.body[-1]
    assert closing.part == "disputed"
    assert "schools of Tarnside 40 new teachers”" in closing.text and "65 new teachers”" in closing.text


def test_confidence_is_the_sum_of_its_parts(story, audit):
    article = audit(story(BUDGET)).article
    assert article.confidence_parts.model_dump() == {"voices": 0.33, "corroboration": 0, "evidence": 0}
    assert article.confidence == pytest.approx(0.5 / 3, abs=0.01)


def test_an_outlet_answers_for_its_own_words_only(story, audit):
    lead = "Mayor Ona Pell opened a clinic in Tarnside on Tuesday with Ivo Savage."
    result = audit(
        story(
            f"Clinic opens\n{lead}\nThe inept Pell took years to build it.",
            f"Clinic opens\n{lead}\nThe visionary Pell has kept her word.",
            f"Clinic opens\n{lead}\nPell is an inept and lazy mayor, said her rival Bram Oakes.",
        )
    )
    assert [counts.loaded for counts in result.outlets] == [1, 1, 0]
    stances = [next(s for s in counts.stances if "Pell" in s.subject) for counts in result.outlets]
    assert [(s.attacks, s.defends) for s in stances] == [(True, False), (False, True), (False, False)]


def test_attribution_after_a_quotation_leaves_one_full_stop():
    line = Line("attributed", (Statement("Pell called it “a good day.”", (), "The Post"),))
    assert line.text(language("en")) == "Pell called it “a good day”, according to The Post."

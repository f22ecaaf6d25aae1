from dataclasses import replace
from datetime import timedelta

import pytest

from audit_graph.agents.analyzer import count_outlets
from audit_graph.attribution import as_headline
from audit_graph.engines.local.engine import LocalEngine
from audit_graph.records import Case, Claim, Line, Proposal, Statement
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


def test_what_is_left_out_has_a_reason(story, audit):
    garbled = "Councillors will meet in the the old library to review the spending."
    result = audit(story("\n".join([*BUDGET.splitlines()[:3], garbled])))
    assert "ouncillors" not in " ".join(body(result))
    assert "garbled" in reason_for("ouncillors", result)


@pytest.mark.parametrize(
    ("sentence", "belongs"),
    [
        ("Separately, councillors renamed Quay Street after the poet Lena Orr.", False),
        ("Councillors passed a bill that bans fireworks near animal shelters.", False),
        ("The veteran had fought the budget for 12 years.", False),
        ("The “veteran” had fought the budget for 12 years.", False),
        ("At least 80% of its income goes to 300 pupils.", False),
        ("Last spring, she promised 9 new schools for Tarnside.", False),
        ("Vance said the budget would leave a surplus of 4 million euros.", False),
        ("Auditors from Tarnside examined other accounts during the winter.", False),
        ("The budget sets aside 4 million euros for a library.", True),
        ("Mayor Ona Pell defended her budget against 3 amendments.", True),
    ],
)
def test_a_claim_is_on_the_story_and_clear_without_its_neighbours(story, encoder, sentence, belongs):
    dossier = story("\n".join([*BUDGET.splitlines()[:3], sentence, "But Nora Vance was away."]))
    assert (sentence[-25:] in str(LocalEngine(encoder, None).claims(dossier, 12))) == belongs


def test_a_lead_that_leaves_nothing_to_follow_gives_way(story, audit):
    dossier = story(BUDGET, "Budget passes\nTarnside Council passed its budget with 9 votes to 4 on Tuesday.")
    earlier = dossier.sources[0].model_copy(update={"day": dossier.day - timedelta(days=1)})
    assert len(body(audit(replace(dossier, sources=(earlier, dossier.sources[1]))))) >= 2


@pytest.mark.parametrize(
    ("headline", "ending"),
    [
        ("Tarnside budget is a risk for schools", ", according to Outlet 0"),
        ("Tarnside budget is approved", ""),
        ("Mayor Pell is lying about the budget", ", according to Outlet 0"),
    ],
)
def test_a_headline_that_is_a_view_is_attributed(story, headline, ending):
    line = as_headline(Line("plain", (Statement(headline, (), "Outlet 0"),)), story(BUDGET))
    assert line.text(language("en")).removesuffix(".") == headline + ending


@pytest.mark.parametrize("headline", ["Tarnside budget is a risk for schools", "Budget passes after fraud"])
def test_a_plain_fact_heads_the_article_before_what_needs_attributing(story, audit, headline):
    title, lead = BUDGET.splitlines()[:2]
    assert audit(story(BUDGET.replace(title, headline))).article.title == lead.removesuffix(".")


@pytest.mark.parametrize(
    ("third", "days_earlier", "omitted"),
    [
        (["Stalls filled the square."] * 6, 0, 1),
        (["Stalls filled the square."] * 6, 1, 0),
        (["Stalls filled the square."], 0, 0),
        (["Stalls filled the square."] * 6 + ["Forty teachers go to the schools under the budget."], 0, 0),
    ],
)
def test_an_omission_is_of_a_full_report_that_could_have_known(story, third, days_earlier, omitted):
    told = BUDGET.splitlines()[2]
    dossier = story(f"A\n{told}", f"B\n{told}", "\n".join(["C", *third]))
    last = dossier.sources[2].model_copy(update={"day": dossier.day - timedelta(days=days_earlier)})
    dossier = replace(dossier, sources=(*dossier.sources[:2], last))
    counts = count_outlets(Case(dossier, [Claim(told, dossier.cited([1, 3]))]), None)[2]
    assert (counts.omitted, counts.omissions) == (omitted, (told,) * omitted)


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


def test_a_headline_in_scare_quotes_gives_way(story, audit):
    ironic = BUDGET.replace("approves", "“discovers”")
    assert "discovers" not in audit(story(ironic)).article.title


def test_a_preview_adds_nothing_to_the_report_of_the_event(story, audit):
    preview = (
        "Council meets\nTarnside Council will vote on the city's budget for schools and roads on Tuesday.\n"
        "Mayor Ona Pell called the Tarnside budget a test for 12 councillors."
    )
    result = audit(story(BUDGET, preview))
    assert "before the event" in reason_for("Ona Pell", result)
    assert not any("Ona Pell" in claim.text for claim in result.article.claims)

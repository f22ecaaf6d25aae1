"""Confirming and rejecting debunks."""

import pytest

from news_assets.publication.publishing import publish_day
from news_resources.editorial.acts import Refused, claim_key
from tests.editing.gazette import COST, DAY, DAYS, FACT_OF, body, id


def test_nothing_is_false_until_an_editor_says_so(paper):
    assert (paper.queue(), paper.falsehoods()) == (["debunk"], {})
    assert not any(claim["confirmed"] for claim in paper.article()["claims"])
    paper.rule("confirm")
    assert (paper.queue(), paper.falsehoods(), paper.article()["revision"]) == ([], {"post": 1}, 2)


def test_no_outlet_is_marked_down_for_omitting_a_contradicted_or_unpublished_claim(paper):
    def omitted():
        [row] = paper.rows("SELECT omitted, omissions FROM outlet_scores WHERE outlet = 'ledger'")
        assert row["omitted"] == len(row["omissions"])
        return row["omissions"]

    assert omitted() == []
    paper.verdict = ("insufficient", "not_verifiable")
    paper.run()
    assert omitted() == [COST]
    paper.db.execute("UPDATE story_audits SET audit = audit #- '{article,claims,2}'")
    publish_day(paper.db, DAY, paper.room.edition.review)
    assert omitted() == []


def test_a_reprint_shares_the_blame_and_a_paraphrase_waits_for_an_editor(paper):
    paper.rule("confirm")
    paper.add("copy", "early")
    paper.run(DAYS[1], DAY)
    assert (paper.falsehoods(), paper.queue()) == ({"post": 1, "copy": 1}, ["debunk"])
    paper.rule("confirm", confirmed=False)
    assert (paper.falsehoods(), paper.queue()) == ({"post": 1, "copy": 1, "early": 1}, [])


@pytest.mark.parametrize(
    ("text", "is_blamed"),
    [
        ("The work ran to 40 million crowns.", True),
        ("The work ran to 40 million crowns, according to the mayor.", False),
        ("“The work ran to 40 million crowns.”", False),
        ("“The work ran to 40 million crowns.\nBuses are back.”", False),
        ("“Buses are back.\nThe work ran to 40 million crowns.\nThat is all.”", False),
    ],
)
def test_an_outlet_is_not_blamed_for_what_it_quotes(unrun, monkeypatch, text, is_blamed):
    for line in text.splitlines():
        monkeypatch.setitem(FACT_OF, line, "cost" if "40" in line else line)
    unrun.db.execute("UPDATE articles SET text = text || %s WHERE id = %s", [f"\n{text}", id("ledger")])
    unrun.run()
    unrun.rule("confirm")
    assert ("ledger" in unrun.falsehoods()) == is_blamed


@pytest.mark.parametrize("ruling", ["confirm", "reject"])
def test_a_ruling_leaves_alone_another_claim_of_the_same_sentence(unrun, ruling):
    unrun.audit(DAY)
    unrun.db.execute(
        """
        UPDATE story_audits SET audit = jsonb_insert(
            audit, '{article,claims,0}',
            audit #> '{article,claims,2}' || '{"text": "The repairs were paid in crowns."}'
        ) WHERE story_id = %s
        """,
        [id("post")],
    )
    publish_day(unrun.db, DAY, unrun.room.edition.review)
    unrun.rule(ruling)
    other = unrun.article()["claims"][0]
    assert (other["ruling"], other["confirmed"], unrun.queue()) == ("absolutely_false", False, ["debunk"])


def test_the_last_ruling_stands(paper):
    for kind, falsehoods in [("confirm", {"post": 1}), ("reject", {}), ("confirm", {"post": 1})]:
        paper.rule(kind)
        assert (paper.falsehoods(), "Audit Office" in str(paper.article())) == (falsehoods, bool(falsehoods))
    assert paper.article()["revision"] == 4


def test_evidence_for_a_confirmed_falsehood_calls_the_editor_back(paper):
    paper.rule("confirm")
    paper.verdict = ("supported", "narrative_to_keep")
    paper.run()
    assert paper.queue() == ["doubt"]
    paper.rule("reject")
    assert (paper.queue(), paper.falsehoods()) == ([], {}) and COST in body(paper.article())


def test_only_the_debunk_that_the_editor_read_can_be_confirmed(paper):
    lead, _, cost, *_ = map(claim_key, paper.review().article.claims)
    paper.add("early")
    paper.run(DAYS[1], DAY)
    for key in (lead, cost):
        with pytest.raises(Refused, match="read the story again"):
            paper.act("confirm", claim=key)
    paper.verdict = ("contradicted", "not_verifiable")
    paper.run()
    with pytest.raises(Refused, match="Only a claim that the audit ruled"):
        paper.rule("confirm")

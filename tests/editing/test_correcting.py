"""Correcting a text, and what is refused."""

import pytest

from news_assets.ingestion.records import build_document
from news_assets.publication.publishing import publish_day
from news_resources.db.documents import save_documents
from news_resources.editorial.acts import Refused, text_key
from tests.editing.gazette import DAY, ENGINEER, FACTS, INSPECTION, NEWS, SPLIT, body, id


def test_a_correction_is_a_revision_and_the_old_one_loses_the_sentence(paper):
    before = paper.article()
    paper.correct(text="Mara Venn signed off the deck, according to post.")
    first, second = paper.revisions()
    assert (first.withheld, first.notice, second.withheld, second.notice.kind) == (1, None, 0, "corrected")
    assert [line.model_dump() for line in second.body] == paper.article()["body"]
    assert body(paper.article()).index(second.body[1].text) == body(before).index(ENGINEER)
    assert paper.article()["revision"] == 2
    [post] = paper.rows("SELECT claims, stances FROM outlet_scores WHERE outlet = 'post'")
    assert post == {"claims": 3, "stances": []}
    assert paper.rows("SELECT article_id FROM struck_articles") == [{"article_id": id("post")}]


def test_an_editors_sentence_outlives_an_audit_that_drops_the_old_one(paper):
    paper.correct(text="Mara Venn approved the deck.")
    paper.db.execute("UPDATE story_audits SET audit = audit #- '{article,body,1}' #- '{article,claims,1}'")
    publish_day(paper.db, DAY, paper.room.edition.review)
    assert body(paper.article())[-2] == "Mara Venn approved the deck."
    paper.regroup(SPLIT)
    assert "Mara Venn approved the deck." not in body(paper.article("ledger"))
    paper.correct("Mara Venn approved the deck.")
    assert "approved the deck" not in str(paper.article()) + str(paper.revisions())


def test_a_correction_can_be_corrected(paper):
    paper.correct(text="Mara Venn signed the deck off early.")
    paper.correct("Mara Venn signed the deck off early.", "Mara Venn approved the deck.")
    assert "off early" not in paper.served() and "Mara Venn approved the deck." in body(paper.article())
    assert [revision.withheld for revision in paper.revisions()] == [1, 1, 0]


def test_a_sentence_that_only_an_earlier_revision_shows_can_be_removed(paper):
    paper.regroup(SPLIT)
    [goat] = FACTS["goat"]
    assert goat in [line.text for line in paper.review().text.earlier]
    paper.correct(goat)
    assert "runaway goat" not in paper.served()


def test_a_claim_that_no_sentence_reports_can_be_removed(unrun):
    [buses] = FACTS["buses"]
    unrun.audit(DAY)
    unrun.db.execute("UPDATE story_audits SET audit = audit #- '{article,body,3}'")
    publish_day(unrun.db, DAY, unrun.room.edition.review)
    [key] = [claim.key for claim in unrun.review().text.claims if claim.text == buses]
    assert buses not in body(unrun.article()) and buses in unrun.served()
    with pytest.raises(Refused, match="can be removed"):
        unrun.act("correct", sentence=key, text="Mara Venn signed.", quotes=[INSPECTION])
    unrun.act("correct", sentence=key, text=None)
    assert buses not in unrun.served() and unrun.notices() == ["corrected"]
    unrun.run()
    assert buses not in unrun.served()


def test_an_outlets_headline_can_be_removed(paper):
    before, headline = paper.article(), NEWS["herald"][3]
    assert headline in [line.text for line in paper.review().text.beside]
    paper.correct(headline)
    assert headline not in paper.served() and paper.notices() == ["corrected"]
    assert [paper.article()[part] for part in ("title", "body")] == [before["title"], before["body"]]


def test_a_correction_may_cite_a_trusted_document(paper):
    address, words = "https://records.example/log", "Tobias Quill attended all 3 inspections."
    fields = {"url": address, "text": f"Site log. {words}", "published_at": str(DAY)}
    save_documents(paper.db, [build_document(paper.room.edition, **fields)])
    paper.correct(text=words, quotes=[words], documents=[address])
    assert paper.article()["body"][1]["citations"] == [{"url": address, "quote": words}]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"text": "The deck was signed off.", "quotes": []}, "must cite"),
        ({"text": "The deck was signed off.", "quotes": ["signed off the bridge at noon"]}, "No source"),
        ({"text": "The deck was signed off.", "quotes": FACTS["harbour"][:1]}, "No source"),
        ({"text": "The deck was signed off.", "quotes": ["the deck"]}, "too short"),
        ({"text": "Mara Venn signed off 7 decks."}, "the number"),
        ({"text": "The deck was signed off by Ivo Brandt."}, "the name"),
        ({"text": "Mara Venn called it “a fine deck”."}, "the quotation"),
        ({"text": "Mara Venn took bribes over the deck."}, "accuses in our own voice"),
        ({"text": "It was signed.", "documents": ["https://records.example/none"]}, "not a trusted document"),
        ({"old": "A sentence that it never had."}, "No sentence"),
    ],
)
def test_a_correction_that_breaks_a_rule_is_refused_and_leaves_no_trace(paper, fields, reason):
    before = paper.served()
    with pytest.raises(Refused, match=reason):
        paper.correct(**fields)
    assert (paper.served(), paper.review().log) == (before, [])


def test_the_last_sentence_cannot_be_removed(paper):
    with pytest.raises(Refused, match="hold or retract"):
        paper.act("correct", "docks", sentence=text_key(FACTS["harbour"][0]), text=None)
    assert paper.article("docks") and not paper.notices()


def test_the_lead_stands_in_for_a_removed_headline(paper):
    paper.correct("headline")
    article = paper.article()
    assert (f"{article['title']}.", article["sources"][0]["title"]) == (body(article)[0], None)
    assert paper.revisions()[0].title is None
    assert paper.rows("SELECT FROM struck_articles WHERE in_title")

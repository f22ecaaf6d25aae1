"""Taking outlets' articles out of a story."""

import pytest

from news_assets.publication.publishing import publish_day
from news_resources.editorial.acts import Refused, Unknown
from tests.editing.gazette import DAY, FACTS, MERGED, body, id, url


def test_the_address_of_a_story_outlives_the_detaching_of_its_first_article(paper):
    paper.regroup(MERGED)
    review = paper.act("detach", articles=[id("docks"), id("quay")])
    assert (review.id, review.state) == (id("post"), "emptied")  # the lead was the harbour's
    paper.run()
    assert "Osprey" in body(paper.article())[0] and "Dredging" not in str(paper.revisions())
    assert body(paper.article("docks")) == FACTS["harbour"][:1]


def test_an_address_leads_on_to_the_story_that_its_article_left(paper):
    paper.act("detach", articles=[id("post")])
    assert paper.withdrawal("post") == "detached" and paper.queue() == ["emptied"]
    paper.run()
    assert paper.article("post")["id"] == id("herald")
    paper.act("retract", "post")
    assert (paper.withdrawal("post"), paper.withdrawal("herald")) == ("retracted", "retracted")


def test_a_detached_article_takes_its_reprints_even_late_ones(paper):
    paper.act("detach", articles=[id("post")])
    paper.add("copy")
    paper.run()
    assert [member.outlet for member in paper.review("copy").members] == ["post", "copy"]


def test_detaching_frees_a_story_that_was_merged_into_a_retracted_one(paper):
    harbour = paper.article("docks")
    paper.act("retract")
    paper.regroup(MERGED)
    paper.act("detach", articles=[id("docks"), id("quay")])
    assert (paper.article("docks"), paper.withdrawal("post")) == (harbour, "retracted")


def test_an_audit_under_way_cannot_publish_what_was_just_detached(paper):
    paper.wording = "Reportedly: {}"
    paper.audit(DAY)
    paper.act("detach", articles=[id("stray")])
    publish_day(paper.db, DAY, paper.room.edition.review)
    assert body(paper.article())[0].startswith("Reportedly") and "goat" not in paper.served()


def test_detaching_needs_a_member_and_must_leave_one(paper):
    for articles, reason in [([url("post")], "not an article of"), ([url("docks"), url("quay")], "every")]:
        with pytest.raises(Refused, match=reason):
            paper.act("detach", "docks", articles=articles)
    with pytest.raises(Unknown):
        paper.act("hold", "sequel")

"""Holding, releasing and retracting."""

import pytest

from news_assets.stories.days import link_day
from news_resources.editorial.acts import Refused
from news_resources.editorial.reviewing import find_story
from tests.editing.gazette import DAY, DAYS, ENGINEER, MERGED, SPLIT, USUAL, id, url


def test_a_released_story_comes_back_with_what_was_audited_meanwhile(paper):
    paper.act("hold")
    assert paper.queue() == ["debunk", "held"]
    assert ENGINEER in [line.text for line in paper.review().text.body]
    paper.add("sequel")
    paper.run(DAYS[3])
    paper.act("release", "sequel")
    assert (paper.article()["day"], paper.notices()) == (str(DAYS[3]), ["released", "held"])


def test_a_retraction_is_final_and_leaves_only_its_notice(paper):
    paper.correct()
    paper.rule("confirm")
    review = paper.act("retract")
    assert (review.state, review.text, review.article, paper.queue()) == ("retracted", None, None, [])
    assert (paper.notices(), paper.falsehoods()) == (["retracted"], {})
    assert [entry.kind for entry in review.log] == ["correct", "confirm", "retract"]
    for kind in ("release", "hold", "retract", "approve"):
        with pytest.raises(Refused, match="final"):
            paper.act(kind)


def test_a_story_is_withdrawn_as_it_joins_a_retracted_one_and_is_back_as_it_leaves(paper):
    harbour = paper.article("docks")
    paper.act("retract")
    for distance, expected in [(MERGED, None), (USUAL, harbour)]:
        paper.configure("stories", max_distance=distance)
        link_day(paper.room, DAY)
        assert paper.article("docks") == expected


def test_retracted_text_does_not_return_under_the_id_of_an_article_that_joined_later(paper):
    paper.act("retract")
    paper.regroup(MERGED)  # logs the bridge's text under the harbour's id
    paper.configure("stories", max_distance=USUAL)
    link_day(paper.room, DAY)
    assert paper.article("docks") and "Osprey" not in paper.served()


def test_retracting_one_half_of_a_split_takes_its_text_from_the_others_revisions(paper):
    paper.regroup(SPLIT)
    assert "goat" in str(paper.revisions())
    paper.act("retract", "stray")
    assert paper.article()["revision"] == 2 and "goat" not in paper.served()
    assert (paper.revisions()[0].title, paper.revisions()[0].body) == (None, [])


def test_going_back_to_an_older_version_is_a_new_revision(paper):
    harbour = paper.article("docks")
    paper.regroup(MERGED)
    paper.configure("stories", max_distance=USUAL)
    link_day(paper.room, DAY)
    assert paper.article("docks")["revision"] == 2
    paper.act("retract")
    assert paper.article("docks") == harbour | {"revision": 3} and "Osprey" not in paper.served()


def test_releasing_one_half_of_a_split_leaves_the_other_held(paper):
    paper.act("hold")
    paper.regroup(SPLIT)
    paper.act("release")
    assert paper.article() and paper.withdrawal("ledger") == "held" and "goat" not in paper.served()


def test_a_hold_before_publication_is_told_to_nobody_until_it_takes_down_a_published_story(unrun):
    link_day(unrun.room, DAY)
    unrun.act("hold")
    unrun.run()
    assert (unrun.article(), unrun.withdrawal(), unrun.notices()) == (None, None, [])
    unrun.regroup(MERGED)
    assert unrun.withdrawal("docks") == "held"


@pytest.mark.parametrize("address", ["{url}", "http://127.0.0.1:8000/articles/{id}#claims", "/articles/{id}"])
def test_a_story_is_found_by_an_address_that_an_editor_would_paste(paper, address):
    assert find_story(paper.db, address.format(url=url("post"), id=id("post"))).id == paper.article()["id"]

"""Approval before publication, and the gate's holds."""

import pytest

from news_assets.publication.publishing import publish_day
from news_resources.editorial.acts import Refused
from tests.editing.gazette import DAY, ENGINEER


def test_each_version_waits_for_approval_while_the_last_approved_one_stays(unrun):
    unrun.configure("review", require_approval=True)
    unrun.run()
    assert (unrun.served(), unrun.queue()) == ("", ["debunk", "approval", "approval"])
    unrun.correct()
    unrun.act("approve")
    first = unrun.article()
    assert (first["revision"], first["notices"]) == (1, []) and "Quill" not in unrun.served()
    unrun.wording = "Reportedly: {}"
    unrun.run()
    read = unrun.review().text.version
    unrun.wording = "Unread: {}"
    unrun.run()
    assert unrun.article() == first
    with pytest.raises(Refused, match="name the version"):
        unrun.act("approve")
    unrun.act("approve", version=read)
    assert "Reportedly" in unrun.served() and "Unread" not in unrun.served()
    assert "approval" in [task.kind for task in unrun.review().tasks]


def test_correcting_what_only_a_draft_says_publishes_nothing(unrun):
    unrun.audit(DAY)
    unrun.db.execute("UPDATE story_audits SET audit = audit #- '{article,body,1}' #- '{article,claims,1}'")
    unrun.db.execute(
        "UPDATE story_audits SET audit = audit #- '{article,conflicts,0}' #- '{article,framing,0}'"
    )
    publish_day(unrun.db, DAY, unrun.room.edition.review)
    unrun.configure("review", require_approval=True)
    unrun.run()
    published = unrun.article()
    unrun.correct(text="Mara Venn approved the deck.")
    assert unrun.article() == published


def test_turning_approval_on_withdraws_nothing_and_turning_it_off_publishes_at_the_next_run(paper):
    paper.configure("review", require_approval=True)
    paper.run()
    assert paper.article() and "approval" not in paper.queue()
    paper.wording = "Reportedly: {}"
    paper.run()
    assert "Reportedly" not in paper.served()
    paper.configure("review", require_approval=False)
    paper.run()
    assert "Reportedly" in paper.served() and "approval" not in paper.queue()


def test_an_audit_that_the_gate_holds_waits_for_an_editor_until_one_passes(unrun):
    for holds, queue in [("it has no lead", ["stopped"] * 2), (None, ["debunk"])]:
        unrun.gate_holds = holds
        unrun.run()
        assert unrun.queue() == queue
    unrun.gate_holds = "it has no lead"
    unrun.run()
    assert unrun.article() and unrun.queue() == ["debunk", "outdated", "outdated"]
    assert unrun.review().stop.omissions[0].text == ENGINEER


def test_a_held_audit_can_be_dismissed_after_its_story_has_left_the_days_candidates(paper):
    paper.gate_holds = "it has no lead"
    paper.run()
    paper.configure("candidates", per_day=1)
    paper.run()
    assert paper.act("dismiss", "docks").tasks == []

"""What holds across days and runs, on the demo's news."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from news_assets import faults
from news_assets.audit.auditing import audit_day
from news_assets.audit.candidates import choose_candidates
from news_assets.due import is_taken_up, standings
from news_assets.ingestion.records import build_article, build_document
from news_assets.publication.finishing import finish_days
from news_assets.publication.publishing import publish_day
from news_assets.stories.days import link_day
from news_cli.demo.sites import all_pages
from news_resources.auditor import AuditDesk
from news_resources.db.articles import save_articles
from news_resources.db.days import begin_days, later_days_due
from news_resources.db.documents import save_documents
from news_resources.db.embeddings import StoredEncoder
from news_resources.db.publications import export_published
from news_resources.db.scores import scores_of_day
from news_resources.editions.edition import CandidateSettings, load_edition
from news_resources.errors import ContrasteError
from news_resources.newsroom import Newsroom
from news_resources.settings import Settings

FIRST, SECOND = date(2026, 3, 10), date(2026, 3, 11)


@pytest.fixture
def edition():
    return load_edition("us").model_copy(update={"outlets": (), "trusted": ()})


class Desk:
    """A newsroom on a database of its own, with the models that the tests share."""

    def __init__(self, room, encoder, entailment):
        self.room, self.db = room, room.db
        room.encoder = StoredEncoder(room.db, encoder)
        self.auditor = AuditDesk(room)
        self.auditor.entailment = entailment

    def add(self, pages):
        for page in pages:
            fields = {
                "title": page.title,
                "text": page.text,
                "published_at": page.time.replace(tzinfo=None).isoformat(),
            }
            for site in page.sites:
                url = f"https://{site}.example{page.path}"
                if site == "records":
                    save_documents(self.db, [build_document(self.room.edition, url=url, **fields)])
                else:
                    save_articles(self.db, [build_article(self.room.edition, url=url, **fields)])

    def run(self, *days):
        audited = 0
        for day in days:
            link_day(self.room, day)
            begin_days(self.db, [day])
            choose_candidates(self.room, day)
            audited += audit_day(self.auditor, day)
            publish_day(self.db, day, self.room.edition.review)
        finish_days(self.room, min(days), max(days))
        return audited

    @property
    def states(self):
        return {day: standing.state for day, standing in standings(self.auditor).items()}

    @property
    def published(self):
        return list(export_published(self.db))


@pytest.fixture
def desk(room, encoder, entailment):
    return Desk(room, encoder, entailment)


def pages(*words):
    """The demo's pages whose headlines hold any of the words, oldest first."""
    return [page for page in reversed(all_pages()) if any(word in page.title.lower() for word in words)]


def test_days_in_any_order_give_the_same_articles(desk, new_database, edition, encoder, entailment):
    desk.add(pages("bridge"))
    desk.run(FIRST, SECOND)
    with Newsroom(Settings(DATABASE_URL=new_database()), edition) as room:
        backwards = Desk(room, encoder, entailment)
        backwards.add(pages("bridge"))
        backwards.run(SECOND, FIRST)
        assert [article["revision"] for article in desk.published] == [2]
        assert backwards.published == desk.published
        assert scores_of_day(backwards.db, SECOND) == scores_of_day(desk.db, SECOND) != []


def test_one_more_reprint_is_no_new_revision(desk):
    [wire] = pages("volcano")
    desk.add([replace(wire, sites=["post", "herald"])])
    desk.run(FIRST)
    [before] = desk.published
    desk.add([replace(wire, sites=["ledger"], time=wire.time.replace(day=11))])
    desk.run(SECOND)
    [after] = desk.published
    assert (after["id"], after["revision"], after["day"], len(after["sources"])) == (
        before["id"],
        1,
        str(SECOND),
        3,
    )


def test_a_late_earlier_article_renames_the_story_and_keeps_its_history(desk):
    earliest, *others = pages("ferry")
    desk.add(others)
    desk.run(FIRST)
    [before] = desk.published
    desk.add([earliest])
    assert desk.states == {FIRST: "changed"}
    desk.run(FIRST)
    [after] = desk.published
    assert after["id"] != before["id"]
    assert (after["revision"], len(after["sources"])) == (2, 4)
    old = desk.db.execute("SELECT story_id FROM story_members WHERE article_id = %s", [before["id"]])
    assert old.fetchall() == [{"story_id": after["id"]}]


def test_a_late_article_makes_due_the_later_days_of_its_story(desk):
    [late] = pages("closure over cracked beam")
    desk.add([page for page in pages("bridge") if page != late])
    desk.run(FIRST, SECOND)
    assert later_days_due(desk.db, FIRST, FIRST) == []
    desk.add([late])
    desk.run(FIRST)
    assert (desk.states, later_days_due(desk.db, FIRST, FIRST)) == (
        {FIRST: "done", SECOND: "changed"},
        [SECOND],
    )
    desk.run(SECOND)
    assert [len(article["sources"]) for article in desk.published] == [6]


def test_a_new_document_makes_an_audit_due(desk):
    desk.add(pages("unemployment", "jobless"))
    assert (desk.run(SECOND), desk.run(SECOND)) == (1, 0)
    assert desk.published[0]["claims"][0]["verdict"] == "unchecked"
    desk.add(pages("labour force"))
    assert desk.states[SECOND] == "changed"
    assert desk.run(SECOND) == 1
    assert desk.published[0]["claims"][0]["verdict"] == "supported"


def test_a_first_document_that_arrives_during_an_audit_leaves_its_day_due(desk, monkeypatch):
    desk.add(pages("unemployment", "jobless"))
    working = desk.auditor.audit

    def overtaken(dossier):
        audit = working(dossier)
        desk.add(pages("labour force"))
        AuditDesk(desk.room).library.index()  # as another process would
        return audit

    with monkeypatch.context() as patch:
        patch.setattr(desk.auditor, "audit", overtaken)
        desk.run(SECOND)
    assert desk.published[0]["claims"][0]["verdict"] == "unchecked"
    assert desk.states[SECOND] == "changed"
    assert (desk.run(SECOND), desk.run(SECOND), desk.states[SECOND]) == (1, 0, "done")
    assert desk.published[0]["claims"][0]["verdict"] == "supported"


def test_a_document_on_something_else_is_looked_at_once_and_changes_nothing(desk, monkeypatch):
    desk.add(pages("unemployment", "jobless", "labour force"))
    desk.run(SECOND)
    [record] = pages("labour force")
    earlier = record.time - timedelta(90)
    desk.add([replace(record, title="Herring", text="Herring boats may land 14 tonnes.", time=earlier)])
    monkeypatch.setattr(desk.auditor.library, "_match", lambda *_, **__: pytest.fail("It searched."))
    assert desk.states == {SECOND: "done"}
    monkeypatch.setattr(desk.auditor.library, "may_have_news", lambda *_: pytest.fail("It looked again."))
    assert desk.states == {SECOND: "done"}
    monkeypatch.undo()
    assert desk.run(SECOND) == 0
    desk.add([replace(record, title="Survey", time=earlier)])
    assert desk.states == desk.states == {SECOND: "changed"}


def test_only_the_best_covered_stories_are_candidates(desk, edition):
    desk.room.edition = edition.model_copy(update={"candidates": CandidateSettings(per_day=2)})
    desk.add(pages("volcano", "ferry", "marovia cup", "goat"))
    link_day(desk.room, FIRST)
    assert [(c.voices, c.outlets) for c in choose_candidates(desk.room, FIRST)] == [(4, 4), (3, 3)]


def test_a_failed_story_stops_no_other_and_stays_due(desk, monkeypatch):
    desk.add(pages("volcano", "marovia cup"))
    working = desk.auditor.audit

    def failing(dossier):
        if "Oruna" in dossier.sources[0].text:
            raise RuntimeError("out of memory")
        return working(dossier)

    with monkeypatch.context() as patch:
        patch.setattr(desk.auditor, "audit", failing)
        with pytest.raises(
            ContrasteError,
            match=r"story \w+ of 2026-03-10, “.*olcano.*” .*out of memory.* run those days again",
        ):
            desk.run(FIRST)
    assert (len(desk.published), desk.states) == (1, {FIRST: "failed"})
    assert desk.run(FIRST) == 1
    assert (len(desk.published), desk.states) == (2, {FIRST: "done"})


def test_a_story_that_always_fails_is_retried_ever_more_slowly(desk, monkeypatch):
    desk.add(pages("volcano"))
    monkeypatch.setattr(desk.auditor, "audit", lambda _: 1 / 0)
    waits = []
    for _ in range(9):
        with pytest.raises(ContrasteError):
            desk.run(FIRST)
        standing = standings(desk.auditor)[FIRST]
        waits.append((standing.retry_at - standing.finished.finished_at) / timedelta(minutes=1))
        assert not is_taken_up(desk.room.edition, FIRST, standing, datetime.now(UTC))
        assert is_taken_up(desk.room.edition, FIRST, standing, standing.retry_at)
    assert waits == [15, 30, 60, 120, 240, 480, 960, 1440, 1440]


def test_an_article_that_arrives_during_a_run_leaves_its_day_due(desk):
    late, *others = pages("ferry")
    desk.add(others)
    desk.run(FIRST)
    begin_days(desk.db, [FIRST])
    assert desk.states == {FIRST: "changed"}  # as after a run that was killed
    desk.add([late])
    link_day(desk.room, FIRST)  # by a run of the next day
    finish_days(desk.room, FIRST, FIRST)
    assert desk.states == {FIRST: "changed"}


def test_a_changed_threshold_makes_days_stale_and_they_wait_to_be_asked_for(desk, edition):
    desk.add(pages("volcano", "marovia cup"))
    desk.run(FIRST)
    before = desk.published
    stories = edition.stories.model_copy(update={"min_chance": 0.41})
    desk.room.edition = edition.model_copy(update={"stories": stories})
    assert desk.states == {FIRST: "stale"}
    assert not is_taken_up(edition, FIRST, standings(desk.auditor)[FIRST], datetime.now(UTC))
    desk.run(FIRST)
    assert (desk.states, desk.published) == ({FIRST: "done"}, before)


def test_the_checks_find_what_they_look_for(desk, monkeypatch):
    desk.add(pages("volcano"))
    model = desk.room.encoder.name
    assert "no vector: 4" in faults.missing_vectors(desk.db, [FIRST], model)[0]
    desk.run(FIRST)
    assert faults.missing_vectors(desk.db, [FIRST], model) == []
    assert faults.runaway_stories(desk.db, [FIRST]) == faults.broken_citations(desk.db, [FIRST]) == []
    desk.db.execute("UPDATE articles SET text = 'Nothing happened.', outlet = 'One'")
    assert "never said" in faults.broken_citations(desk.db, [FIRST])[0]
    monkeypatch.setattr(faults, "RUNAWAY_ARTICLES", 3)
    monkeypatch.setattr(faults, "RUNAWAY_PER_OUTLET", 3)
    assert "holds 4 of the 4 articles" in faults.runaway_stories(desk.db, [FIRST])[0]


@pytest.mark.parametrize(
    ("reported", "verdict"),
    [
        ("Inspectors closed 64 restaurants in Westmere in 2025.", "supported"),
        ("Inspectors closed 210 restaurants in Westmere in 2025.", "contradicted"),
        ("Inspectors closed 210 restaurants in Westmere in 2022.", "insufficient"),
        ("Inspectors closed 210 restaurants in Northolm in 2025.", "insufficient"),
    ],
)
def test_a_storys_figure_is_judged_by_its_year_and_province(desk, reported, verdict):
    page = replace(all_pages()[0], title="Food safety rules are tightened for restaurants")
    lead = "Minister Ida Crane signed tighter food safety rules for restaurants on Wednesday."
    other = "Tighter food safety rules for restaurants were signed on Wednesday by Minister Ida Crane."
    record = "During 2025, 64 restaurants in Westmere were closed by inspectors."
    desk.add(
        [
            replace(page, sites=["post"], text=f"{lead}\n{reported}\nThe rules take effect in June."),
            replace(page, sites=["herald"], text=f"{other}\nRestaurant owners asked for more time."),
            replace(page, sites=["records"], title="Inspections", text=record),
        ]
    )
    desk.run(SECOND)
    [article] = desk.published
    assert [claim["verdict"] for claim in article["claims"] if "closed" in claim["text"]] == [verdict]

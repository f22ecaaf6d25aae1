"""Any mix of acts and runs."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from news_resources.db.publications import export_published
from news_resources.db.reading.filters import ScoreFilter
from news_resources.db.reading.outlets import summed_counts
from news_resources.db.reading.revisions import list_revisions
from news_resources.editorial.acts import Refused
from news_resources.editorial.projection import project
from tests.editing.gazette import DAYS, ENGINEER, INSPECTION, MERGED, NEWS, SPLIT, USUAL, id

STEPS = st.lists(
    st.one_of(
        st.tuples(st.just("regroup"), st.sampled_from([SPLIT, USUAL, MERGED]), st.sampled_from(DAYS[1:])),
        st.tuples(st.just("add"), st.sampled_from(["early", "sequel", "copy"])),
        st.tuples(
            st.sampled_from(["hold", "release", "retract"]), st.sampled_from(["post", "ledger", "docks"])
        ),
        st.tuples(st.just("detach"), st.sampled_from(["post", "stray", "docks"])),
        st.tuples(st.just("correct"), st.sampled_from([ENGINEER, INSPECTION])),
    ),
    min_size=4,
    max_size=9,
)
SPANS = """
    SELECT story_id AS id, min(day) AS day, min(published_at) AS published_at, max(day) AS last_day,
           array_agg(DISTINCT outlet) AS outlets
    FROM story_members JOIN articles ON id = article_id GROUP BY 1 HAVING count(*) > 1 ORDER BY 1
"""


def live_through(paper, steps):
    """After each step, the tables are as if rebuilt whole, and what was withdrawn is in none of them."""
    retracted, struck = set(), set()
    with paper.db.transaction(force_rollback=True):
        paper.configure("stories", max_distance=USUAL)
        for kind, what, *day in steps:
            try:
                if kind == "regroup":
                    paper.regroup(what, *day)
                elif kind == "add":
                    paper.add(what)
                    paper.run(DAYS[2 + NEWS[what][0]])
                elif kind == "detach":
                    paper.act("detach", what, articles=[id(what)])
                elif kind == "correct":
                    paper.correct(what)
                    struck.add(what)
                else:
                    review = paper.act(kind, what)
                    retracted.update(member.url for member in review.members if kind == "retract")
            except Refused:
                continue
            served, queue = paper.served(), paper.queue()
            assert not [text for text in retracted | struck if text in served]
            assert paper.rows("TABLE story_spans ORDER BY id") == paper.rows(SPANS)
            assert summed_counts(paper, ScoreFilter()) == summed_counts(paper, ScoreFilter(to_day=DAYS[-1]))
            assert project(paper.db, [row["id"] for row in paper.rows("SELECT id FROM articles")]) == 0
            assert (paper.served(), paper.queue()) == (served, queue)
            for article in list(export_published(paper.db)):
                assert all(sentence["citations"] for sentence in article["body"])
                assert [
                    line.model_dump() for line in list_revisions(paper, article["id"])[-1].body
                ] == article["body"]


@pytest.mark.parametrize("examples", [5, pytest.param(300, marks=pytest.mark.slow)])
def test_any_mix_of_acts_and_runs_keeps_withdrawn_text_away(paper, examples):
    @settings(max_examples=examples, suppress_health_check=list(HealthCheck))
    @given(STEPS)
    def trial(steps):
        live_through(paper, steps)

    trial()

"""A story's identity over days, on a real database."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from news_assets.stories.days import link_day, stale_days
from news_resources.db.embeddings import StoredEncoder
from news_resources.db.stories import export_stories, stories_of_day
from news_resources.newsroom import Newsroom
from tests.stories.newsdesk import MONDAY, WEIGHTS, WordCounts, file

DAYS = [MONDAY + timedelta(number) for number in range(6)]
few = settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
filings = st.fixed_dictionaries(
    {
        "number": st.integers(0, 7),  # a repeated number edits the article, or corrects its date
        "event": st.integers(0, 1),
        "day": st.integers(0, 5),
        "hour": st.sampled_from([8, 12]),
        "seed": st.sampled_from([None, None, "wire"]),
    }
)


def counting_words(room, **options):
    room.encoder = StoredEncoder(room.db, WordCounts(**options))
    return room


@pytest.fixture
def room(room):
    return counting_words(room)


def members(room):
    rows = room.db.execute("SELECT * FROM story_members")
    return {row["article_id"]: (row["story_id"], row["voice"]) for row in rows}


def story_of(room, id):
    return members(room)[id][0]


def forget_links(room):
    for table in ("story_members", "story_links", "linked_days"):
        room.db.execute(f"DELETE FROM {table}")


def link_all(room, days=DAYS):
    for day in days:
        link_day(room, day)
    return list(export_stories(room.db))


def with_settings(room, **changes):
    room.edition = room.edition.model_copy(
        update={"stories": room.edition.stories.model_copy(update=changes)}
    )


@few
@given(st.lists(filings, min_size=4, max_size=10), st.permutations(DAYS))
def test_any_order_of_days_gives_the_same_stories(room, filed, order):
    with room.db.transaction(force_rollback=True):
        for each in filed:
            file(room, **each)
        in_order = link_all(room)
        forget_links(room)
        assert link_all(room, order) == in_order
        assert stale_days(room) == []


@settings(few, max_examples=30)
@given(st.lists(st.tuples(filings, st.sampled_from(DAYS)), min_size=4, max_size=12), st.sampled_from(DAYS))
def test_a_day_is_complete_whatever_ran_before_and_every_old_id_resolves(room, history, day):
    with room.db.transaction(force_rollback=True):
        ids = set()
        for each, run in history:
            file(room, **each)
            link_day(room, run)
            ids |= {story["id"] for story in stories_of_day(room.db, run)}
        link_day(room, day)
        after_history, all_after_history = stories_of_day(room.db, day), link_all(room)
        assert {story_of(room, id) for id in ids} <= {story["id"] for story in all_after_history}
        forget_links(room)
        link_day(room, day)
        assert stories_of_day(room.db, day) == after_history
        assert link_all(room) == all_after_history
        assert stories_of_day(room.db, day) == after_history


def test_a_story_that_goes_on_keeps_its_id_beyond_the_window(room):
    ids = [file(room, day, "trial", day) for day in range(6)]
    file(room, 9, "flood", 0)
    assert link_day(room, DAYS[5]) == DAYS[::-1]
    assert {story_of(room, id) for id in ids} == {ids[0]}
    assert [len(story["articles"]) for story in stories_of_day(room.db, DAYS[2])] == [3]


def test_a_day_links_no_earlier_day_that_its_stories_do_not_reach(room):
    file(room, 1, "trial", 3)
    file(room, 2, "flood", 4)
    assert link_day(room, DAYS[4]) == [DAYS[4]]


def test_a_late_article_joins_its_story_and_the_old_id_still_resolves(room):
    first_seen = file(room, 1, "trial", 1)
    link_all(room, DAYS[:4])
    late = file(room, 2, "trial", 0)
    assert stale_days(room) == DAYS[:2]
    link_day(room, DAYS[0])
    assert story_of(room, first_seen) == late
    assert stale_days(room) == []


def test_an_edit_splits_a_story_and_the_later_days_follow(room):
    ids = [file(room, day, "trial", day) for day in range(6)]
    link_all(room)
    file(room, 0, "flood", 0)
    link_day(room, DAYS[0])
    assert [story_of(room, id) for id in ids] == [ids[0]] + [ids[1]] * 5


def test_a_root_whose_date_is_corrected_takes_no_one_with_it(room):
    root, other = file(room, 1, "trial", 0), file(room, 2, "trial", 1)
    link_all(room)
    file(room, 1, "trial", 5)
    link_day(room, DAYS[5])
    assert members(room) == {root: (root, root), other: (other, other)}


def test_one_text_in_five_outlets_over_two_days_is_one_voice(room):
    for number in range(5):
        file(room, number, "trial", number % 2, seed="wire")
    (story,) = link_all(room, DAYS[1::-1])
    assert (story["voices"], len(story["articles"])) == (1, 5)
    file(room, 6, "trial", 1)
    assert [story["voices"] for story in link_all(room)] == [2]


def test_an_opinion_piece_stays_alone_and_so_does_an_article_not_linked_yet(room):
    for number in range(3):
        file(room, number, "trial", 0, hour=8 + number, opinion=number == 1)
    assert [len(story["articles"]) for story in export_stories(room.db)] == [1, 1, 1]
    assert [len(story["articles"]) for story in link_all(room)] == [2, 1]


def test_new_settings_weights_or_model_make_the_days_stale(room, tmp_path):
    first, second = file(room, 1, "trial", 0), file(room, 2, "trial", 0, hour=13)
    weights = tmp_path / "weights.json"
    weights.write_text(WEIGHTS.model_copy(update={"bias": -100}).model_dump_json())
    for change in ({"min_chance": 0.5}, {"encoder": "another"}, {"weights": weights}):
        link_day(room, MONDAY)
        assert story_of(room, second) == first
        with_settings(room, **change)
        assert stale_days(room) == [MONDAY]
    link_day(room, MONDAY)
    assert story_of(room, second) == second


def test_another_model_embeds_the_whole_window_again(room):
    ids = [file(room, day, "trial", day) for day in range(2)]
    link_all(room)
    with_settings(room, encoder="another")
    link_day(counting_words(room, name="another", size=64), DAYS[1])
    sizes = "SELECT vector_dims(vector) FROM article_embeddings JOIN embeddings USING (model, text_hash)"
    assert [row["vector_dims"] for row in room.db.execute(sizes)] == [64, 64]
    assert story_of(room, ids[1]) == ids[0]


def test_two_processes_link_each_day_once(room):
    for day in range(6):
        file(room, day, "trial", day)

    def run(days):
        with Newsroom(room.settings, room.edition) as own:
            return [linked for day in days for linked in link_day(counting_words(own), day)]

    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(run, [DAYS, DAYS[::-1]])
    assert sorted(one + other) == DAYS


def test_a_second_run_links_nothing_and_imports_nothing_heavy(room):
    file(room, 1, "trial", 0)
    link_day(room, MONDAY)
    script = f"""
import datetime, sys
import news_assets.stories.assets as stage
with stage.Newsroom() as room:
    print(stage.embed_day(room, {MONDAY!r}), stage.link_day(room, {MONDAY!r}))
print([name for name in ("scipy", "sklearn", "torch") if name in sys.modules])
"""
    environment = {"DATABASE_URL": room.database_url}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    assert done.stdout == "0 []\n[]\n", done.stderr

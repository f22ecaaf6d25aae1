"""Grouping from candidate pairs against grouping from all of them."""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from news_assets.stories import grouping, neighbours
from news_assets.stories.grouping import group, link_on_average
from news_assets.stories.links import Window
from news_assets.stories.pairs import Cosines
from tests.stories.newsdesk import (
    MONDAY,
    SETTINGS,
    WEIGHTS,
    WordCounts,
    partition,
    report,
    stories_and_voices,
    telling,
)


def crowd(size, events, seed=0):
    chance = random.Random(seed)
    told = [chance.randrange(events) for _ in range(size)]
    return [report(f"{event}-{n}", *telling(event, n), outlet=f"o{n % 7}") for n, event in enumerate(told)]


def as_sets(groups):
    return sorted(map(tuple, groups))


@pytest.mark.parametrize("recipe", ["learned", "plain"])
def test_candidates_give_the_groups_that_every_pair_gives(recipe):
    chosen = SETTINGS.model_copy(update={"recipe": recipe})
    scorer = Window(crowd(900, 200), MONDAY, WordCounts()).scorer(chosen, WEIGHTS)
    groups = group(scorer, chosen.threshold)
    assert 150 < len(groups) < 700
    assert as_sets(groups) == as_sets(link_on_average(scorer, np.arange(900), chosen.threshold))


@pytest.mark.parametrize(("size", "events"), [(2, 1), (20, 1), (20, 4), (400, 10), (600, 150)])
def test_events_come_out_whole_in_small_windows_and_large_ones(size, events):
    stories, _ = stories_and_voices(crowd(size, events), WordCounts())
    assert partition(stories) == partition({id: id.split("-")[0] for id in stories})


def test_a_component_too_large_for_memory_is_cut_at_its_weakest_pairs(monkeypatch):
    monkeypatch.setattr(grouping, "LARGEST", 100)
    monkeypatch.setattr(grouping, "BATCH", 10)
    angles = np.cumsum([0.5 if step % 50 == 0 else 0.001 for step in range(300)])  # a chain of six knots
    scorer, sizes = Cosines(np.column_stack([np.cos(angles), np.sin(angles)])), []
    monkeypatch.setattr(neighbours, "NEAREST", 60)
    distances = grouping.distances
    monkeypatch.setattr(grouping, "distances", lambda s, m: sizes.append(len(m)) or distances(s, m))
    groups = group(scorer, 0.8)
    assert max(sizes) <= 100
    assert sorted(np.concatenate(groups)) == list(range(300))
    assert all(len(members) % 50 == 0 for members in groups)


@given(st.integers(0, 1000), st.integers(1, 80), st.booleans())
@settings(max_examples=30)
def test_neighbours_are_each_rows_best_products(seed, size, sparse):
    rows = np.random.default_rng(seed).random((size, 6)) ** 4
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    products = rows @ rows.T
    best = np.argsort(-products, axis=1)[:, 1 : neighbours.NEAREST + 1]
    expected = {(min(a, b), max(a, b)) for a in range(size) for b in best[a] if products[a, b] > 0.3}
    assert set(zip(*neighbours.neighbours(csr_array(rows) if sparse else rows, 0.3), strict=True)) == expected


texts = st.one_of(st.text(max_size=40), st.sampled_from(["", "1", "Monday 3.5", "The Fenwick Dam, 12 dead."]))


@given(
    st.lists(st.tuples(st.none() | texts, texts, st.integers(0, 1), st.booleans()), min_size=1, max_size=5)
)
@settings(max_examples=60)
@pytest.mark.filterwarnings("error")
def test_any_text_is_placed_in_one_story_whatever_the_order(rows):
    reports = [
        report(n, title, text, day=day, opinion=view) for n, (title, text, day, view) in enumerate(rows)
    ]
    stories, voices = stories_and_voices(reports, WordCounts())
    assert set(stories) == {each.id for each in reports}
    assert all(stories[voice] == stories[id] for id, voice in voices.items())
    assert stories_and_voices(reports[::-1], WordCounts()) == (stories, voices)


def test_a_list_of_pairs_and_a_block_get_the_same_symmetric_scores():
    reports = [
        *crowd(12, 3),
        report("x", "12 hurt on Monday", "In Dunmore, 3 fell."),
        report("y", None, "7 Friday"),
    ]
    scorer, everyone = Window(reports, MONDAY, WordCounts()).scorer(SETTINGS, WEIGHTS), np.arange(14)
    block = scorer.log_odds(*np.ix_(everyone, everyone))
    np.testing.assert_allclose(block, block.T, atol=1e-4)
    np.testing.assert_allclose(block.ravel(), scorer.log_odds(*np.divmod(np.arange(196), 14)), atol=1e-4)

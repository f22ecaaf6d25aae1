import json
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from api.scores import design_effect, outlet_ids, share_of, wilson
from news_resources.db.reading.filters import ScoreFilter
from news_resources.db.reading.outlets import Sums, subject_counts, summed_counts
from news_resources.editions.edition import load_edition


@given(st.integers(0, 5000), st.integers(1, 5000))
def test_the_interval_is_wilsons(count, sample):
    count %= sample + 1
    expected = binomtest(count, sample).proportion_ci(method="wilson")
    assert wilson(count, sample) == pytest.approx(tuple(expected), abs=1e-6)


def test_the_interval_holds_when_stories_differ():
    random, held = np.random.default_rng(0), 0
    for _ in range(1000):
        n = random.integers(4, 13, size=25)
        x = random.binomial(n, random.beta(0.6, 1.4, size=25))  # 0.3 on average
        sums = Sums(25, *(int(part.sum()) for part in (x, n, x * x, x * n, n * n)))
        share = share_of(sums.x, sums.n, True, design_effect(sums))
        held += share.low <= 0.3 <= share.high
    assert held >= 920


@given(st.sets(st.text("Eé e-!Ñ", max_size=4)))
def test_every_outlet_has_an_id_of_its_own(names):
    ids = outlet_ids(load_edition("do").model_copy(update={"outlets": ()}), names)
    assert set(ids.values()) == names
    assert all(id and id.isascii() and " " not in id for id in ids)


def test_outlets_are_those_of_the_edition_and_of_the_data(walk, news):
    assert [(outlet["id"], outlet["name"], outlet["home"]) for outlet in walk("outlets")] == [
        ("diario-nandu", "Diario Ñandú", None),
        ("eco", "El Eco", "https://eco.example/"),
        ("faro", "El Faro", "https://faro.example/"),
        ("la-brujula", "La Brújula", None),
    ]


def test_scores_are_summed_and_withheld_on_too_little_data(web, seed):
    for number in range(1, 6):
        seed.article(f"s{number}")
        seed.publish(f"s{number}")
        seed.counts(f"s{number}", "El Faro", day=f"2024-03-0{number}")

    scores = web.get("/api/v1/outlets/faro").json()["scores"]
    assert scores["loaded"] == {"count": 10, "sample": 100, "share": 0.1, "low": 0.0552, "high": 0.1744}
    assert (scores["corroborated"]["share"], scores["omitted"]["share"]) == (0.6, 0.25)
    assert scores["reprinted"] == {"count": 0, "sample": 5, "share": None, "low": None, "high": None}

    fewer = web.get("/api/v1/outlets/El Faro?from_day=2024-03-02").json()
    assert (fewer["stories"], fewer["scores"]["loaded"]["sample"]) == (4, 80)
    assert fewer["scores"]["loaded"]["share"] is None
    assert web.get("/api/v1/outlets/faro?category=Salud").json()["stories"] == 0


def test_an_agenda_is_what_stands_out_and_leads_to_its_stories(web, walk, seed):
    for number in range(12):
        seed.article(f"s{number}")
        seed.publish(f"s{number}")
        for outlet in ("El Faro", "El Eco"):
            seed.counts(f"s{number}", outlet)
    seed.db.execute(
        """UPDATE outlet_scores SET stances = jsonb_build_array(jsonb_build_object(
            'subject', 'Ona Pell',
            'attacks', outlet = 'El Faro' AND story_id <> 's0', 'defends', story_id = 's0'
        ))"""
    )
    [leaning] = web.get("/api/v1/outlets/faro").json()["agenda"]
    assert (leaning["subject"], leaning["kind"]) == ("Ona Pell", "attacks")
    assert [(leaning[side]["count"], leaning[side]["sample"]) for side in ("own", "others")] == [
        (11, 12),
        (0, 12),
    ]
    assert web.get("/api/v1/outlets/eco").json()["agenda"] == []
    behind = walk("outlets/faro/counts")
    assert len({row["article_id"] for row in behind if row["stances"][0]["attacks"]}) == 11
    assert web.get("/api/v1/outlets/nobody/counts").status_code == 404


def test_the_kept_totals_are_the_sums_of_the_stories_after_any_writes(archive, seed):
    dice, stories = Random(0), [f"s{number}" for number in range(8)]
    for story in stories:
        seed.article(story, story=story)
        seed.publish(story)
        for outlet in ("El Faro", "El Eco", story):
            seed.counts(story, outlet)
    for story in dice.choices(stories, k=30):
        stances = [
            {"subject": name, "attacks": dice.random() < 0.5, "defends": dice.random() < 0.2}
            for name in dice.sample(["Ona Pell", "Ivo Rask", f"Only {story}", dice.randbytes(3000).hex()], 2)
        ]
        seed.db.execute(
            "UPDATE outlet_scores SET (voices, claims, loaded, stances) = (%s, %s, %s, %s)"
            " WHERE story_id = %s AND outlet = %s",
            [*dice.choices(range(3), k=3), json.dumps(stances), story, dice.choice(["El Faro", "El Eco"])],
        )
    seed.withdraw("s3")

    def counts(wanted):
        rows = subject_counts(archive.pool, wanted, ["El Faro", "El Eco"], 0)
        return summed_counts(archive.pool, wanted), {(row["subject"], row["outlet"]): row for row in rows}

    sums, subjects = counts(ScoreFilter())
    assert (sums, subjects) == counts(ScoreFilter(from_day="2000-01-01"))
    assert len(sums) == 9 and len(subjects) > 4


def test_a_story_of_one_voice_is_no_sample_of_corroboration(web, seed, news):
    for story in ("bridge", "wire"):
        seed.counts(story, "El Faro")
    seed.db.execute("UPDATE outlet_scores SET (voices, corroborated) = (1, 0) WHERE story_id = 'wire'")
    scores = web.get("/api/v1/outlets/faro").json()["scores"]
    assert (scores["corroborated"]["sample"], scores["confirmed_false"]["sample"]) == (10, 20)

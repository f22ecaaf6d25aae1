"""The measures, the fit, and their commands."""

import json
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from news_assets.stories.weights import Weights, load_weights
from news_cli.main import app
from news_eval.clustering_data import Corpus, read_corpus
from news_eval.clustering_fit import Labelled, fit
from news_eval.clustering_scores import overlaps, scores
from news_resources.editions.stories import StorySettings
from news_resources.errors import ContrasteError
from tests.stories.newsdesk import WordCounts, telling


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture
def folder(tmp_path):
    """Thirty events of three articles. Events come in twos that share a topic; each has one reprint."""
    articles, events = [], []
    for event in range(30):
        for outlet in range(3):
            id, seed = f"{event}-{outlet}", min(outlet, 1)
            title, text = telling(event, seed)
            topic = telling(f"topic {event // 2}", (event, seed))[1]
            articles.append(
                {
                    "id": id,
                    "url": f"https://outlet{outlet}.example/{id}",
                    "title": title,
                    "text": f"{text[:100]} {topic} {text[100:]}",
                    "published_at": f"2024-05-0{1 + outlet // 2} 12:00",
                }
            )
            events.append({"id": id, "event": event})
    write(tmp_path / "articles.jsonl", articles)
    write(tmp_path / "events.jsonl", events)
    return tmp_path


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setattr("news_resources.models.encoder.LocalEncoder", WordCounts)
    return lambda *arguments: (
        CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout
    )


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 5)), min_size=1, max_size=15))
def test_scores_are_those_of_counting_pair_by_pair(rows):
    stories = {n: story for n, (story, _) in enumerate(rows)}
    events = {n: event for n, (_, event) in enumerate(rows)}
    sagas = {n: event // 2 for n, event in events.items()}
    found, true, related = (
        {(a, b) for a, b in combinations(labels, 2) if labels[a] == labels[b]}
        for labels in (stories, events, sagas)
    )

    def f1(found):
        return 2 * len(found & true) / (len(found) + len(true)) if found or true else 1

    result = scores(overlaps(Corpus("test", [], events, sagas), stories))
    assert result["f1"] == pytest.approx(f1(found))
    assert result["f1_without_follow_ups"] == pytest.approx(f1(found - (related - true)))


def test_bcubed_of_one_story_for_two_events():
    events = dict(enumerate("aaab"))
    result = scores(overlaps(Corpus("test", [], events, events), dict.fromkeys(events, "one")))
    precision = (3 * 3 / 4 + 1 / 4) / 4
    assert result["bcubed_f1"] == pytest.approx(2 * precision / (precision + 1))


def test_the_labels_of_held_out_articles_do_not_reach_the_fit(folder, edition):
    data = Labelled(read_corpus(folder, edition), edition, WordCounts())
    folds = [data.fold(number, 3) for number in range(3)]
    assert sorted(id for fold in folds for id in fold) == sorted(data.corpus.events)
    assert all(len(fold) % 3 == 0 for fold in folds)
    without, whole = fit([data], folds[:1]), fit([data])
    data.corpus.events |= {id: id for id in folds[0]}
    assert fit([data], folds[:1]) == without
    assert fit([data]) != whole


def test_eval_clustering_compares_methods_and_draws_the_sweep(run, folder):
    result = json.loads(run("eval", "clustering", "--data", folder, "--json", "--plot", folder / "sweep.png"))
    assert result["methods"]["learned, average linkage"]["recall"] == 1
    assert result["methods"]["dates alone"]["precision"] < 0.05
    assert {"learned, HDBSCAN", "plain, average linkage"} < set(result["methods"])
    recalls = [point["recall"] for point in result["sweep"] if point["recipe"] == "plain"]
    assert recalls[0] > recalls[-1]
    assert (folder / "sweep.png").read_bytes().startswith(b"\x89PNG")


def test_cross_validation_prints_a_table_and_outlets_can_be_left_out(run, folder):
    table = run("eval", "clustering", "--one-day", folder, "--folds", 2, "--skip-outlets", "outlet2")
    assert "60 articles, cross-validated in 2 folds" in table
    assert "learned, average linkage 1.000 1.000 1.000" in " ".join(table.split())


def test_an_edition_uses_the_weights_that_were_fitted_for_it(run, folder):
    (folder / "ours.json").write_text(run("eval", "fit-stories", "--data", folder))
    settings = StorySettings.model_validate({"weights": "ours.json"}, context={"folder": folder})
    weights = load_weights(settings)
    assert weights == Weights.model_validate_json((folder / "ours.json").read_text())
    assert weights.features.words > 0


def test_eval_reprints_counts_misses_and_false_finds(run, folder):
    labels = [{"a": f"{n}-1", "b": f"{n}-2", "relation": "reprint" if n else "partial"} for n in range(30)]
    write(folder / "reprints.jsonl", [*labels, {"a": "3-0", "b": "3-1", "relation": "reprint"}])
    result = json.loads(run("eval", "reprints", "--data", folder, "--json"))
    assert (result["precision"], result["recall"], result["found_partial"]) == (29 / 30, 29 / 30, 1)


def test_eval_similarity_is_positive_when_scores_follow_the_ratings(run, folder):
    others = {"0-1": 1, "1-0": 3, "9-0": 4}
    write(folder / "pairs.jsonl", [{"a": "0-0", "b": b, "overall": rating} for b, rating in others.items()])
    assert json.loads(run("eval", "similarity", "--data", folder, "--json"))["learned"]["pearson"] > 0.9


ARTICLE = {"url": "https://a.example/1", "text": "Words.", "published_at": "2024-05-01", "event": "e"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no articles"),
        ("\n[1]", r"bad.jsonl:2: it is not a JSON object"),
        (json.dumps(ARTICLE | {"text": None}), "bad.jsonl:1: text: "),
        (json.dumps(ARTICLE | {"published_at": "soon"}), "bad.jsonl:1 is refused"),
        (json.dumps(ARTICLE | {"event": None}), "has no labels"),
        (f"{json.dumps(ARTICLE)}\n" * 2, "bad.jsonl:2 repeats the id"),
        (json.dumps(ARTICLE), "needs more labels"),
    ],
)
def test_bad_labelled_data_gets_one_sentence(run, tmp_path, content, message):
    (tmp_path / "bad.jsonl").write_text(content)
    with pytest.raises(ContrasteError, match=message):
        run("eval", "fit-stories", "--data", tmp_path / "bad.jsonl")


@pytest.mark.parametrize(("content", "message"), [(None, "cannot be read"), ("{}", "not a file of weights")])
def test_a_bad_weights_file_gets_one_sentence(tmp_path, content, message):
    if content:
        (tmp_path / "weights.json").write_text(content)
    with pytest.raises(ContrasteError, match=message):
        load_weights(StorySettings(weights=tmp_path / "weights.json"))

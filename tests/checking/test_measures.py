from pathlib import Path
from types import SimpleNamespace

import pytest

from audit_graph.engines.local.reading import bundled_weights, signals_of
from news_eval.verdicts import LabelledClaim, read_labelled, score
from news_eval.verdicts_fit import cross_validate
from news_resources.errors import ContrasteError


def test_scores_match_a_count_by_hand():
    rows = [
        ("supported", "supported", 0.9),
        ("supported", "contradicted", 0.9),
        ("contradicted", "contradicted", 0.6),
        ("conflicting", "insufficient", 0.6),
    ]
    claims = [LabelledClaim(claim="Llueve.", label=label) for label, _, _ in rows]
    results = [
        SimpleNamespace(verdict=v, confidence=c, ruling="absolutely_false" * (v == "contradicted"))
        for _, v, c in rows
    ]
    result = score("four", claims, results)
    assert (result["macro_f1"], result["accuracy"], result["calibration_error"]) == (0.778, 0.75, 0.4)
    assert result["confusion"]["supported"] == {"supported": 1, "contradicted": 1, "insufficient": 0}
    assert result["ruled_false"] == {"supported": 1, "contradicted": 1, "insufficient": 0}


def test_a_bad_label_stops_the_measure(edition, tmp_path):
    (file := tmp_path / "claims.jsonl").write_text('\n{"claim": "Llueve.", "label": "true"}')
    with pytest.raises(ContrasteError, match=f"{file}:2: label"):
        read_labelled(tmp_path, edition)


def test_the_bundled_weights_are_for_these_signals():
    weights = bundled_weights()
    assert list(weights.supported) == list(weights.contradicted) == list(signals_of([]))


@pytest.mark.slow
def test_weights_fitted_on_some_figures_judge_the_others(open_desk, edition):
    """The claims in figures.jsonl are invented and model-labelled."""
    data = read_labelled(Path(__file__).with_name("figures.jsonl"), edition)
    [results] = cross_validate(open_desk(), [data], 4)
    result = score(*data, results)
    assert result["macro_f1"] > 0.85
    assert result["ruled_false"]["supported"] == 0

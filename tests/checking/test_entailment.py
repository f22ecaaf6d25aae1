"""The real model, as it is prepared for this machine."""

import numpy as np
import torch
from sentence_transformers import CrossEncoder

from audit_graph.together import together
from news_resources.models import entailment as module
from news_resources.models.download import model_folder

REPORT = "The Varn bridge opened on Monday, two years late, after floods had washed away its first piers. "
PAIRS = [
    (REPORT, "The bridge was delayed."),
    (REPORT, "The bridge opened on time."),
    (REPORT, "The piers were badly built."),
    ("El alcalde de Valdoro dimitió el lunes.", "Valdoro busca alcalde."),
    (REPORT * 40, "Floods damaged the works."),  # longer than the model reads
    ("", ""),
    (REPORT, "The bridge was delayed."),
]


def test_it_answers_as_the_plain_model_does_in_single_precision():
    options = {"max_length": 512, "model_kwargs": {"dtype": torch.float32}}
    plain = CrossEncoder(model_folder(module.MODEL), **options)
    columns = [plain.config.label2id[label] for label in ("entailment", "contradiction")]
    expected = plain.predict(PAIRS[:-2], apply_softmax=True, batch_size=1)[:, columns]
    np.testing.assert_allclose(module.LocalEntailment().infer(PAIRS)[:-2], expected, atol=1e-3)


def test_an_answer_depends_on_no_other_pair_or_thread():
    model, pairs = module.LocalEntailment(), PAIRS[:4] + PAIRS[5:]
    assert together(lambda pair: model.infer([pair])[0], pairs) == model.infer(pairs)


def test_no_pairs_load_no_model(monkeypatch):
    monkeypatch.setattr(module, "_model", None)
    assert module.LocalEntailment().infer([]) == []

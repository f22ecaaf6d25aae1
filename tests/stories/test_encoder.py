"""The real model, at the precision that this machine chooses."""

import numpy as np
import pytest
import torch
from sentence_transformers import SentenceTransformer

from news_resources.errors import ContrasteError
from news_resources.models import encoder as module
from news_resources.models import int8
from news_resources.models.download import model_folder
from news_resources.models.layers import has_onednn

TEXTS = [
    "El alcalde de Valdoro inauguró el lunes un puente de 4,2 millones.",
    "The mayor of Valdoro opened a bridge on Monday.",
    "Twin pandas were born at the Tolland zoo. " * 40,
    "A fire destroyed the Brenholt textile mill in Caldera. " * 40,
    "",
    "Sí.",
    "No.",
]


@pytest.fixture(scope="module")
def exact(encoder):
    return SentenceTransformer(model_folder(encoder.name)).encode(TEXTS, normalize_embeddings=True)


def test_vectors_are_unit_rows_faithful_to_fp32(encoder, exact):
    threads = torch.get_num_threads()
    vectors = encoder.encode(TEXTS)
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert (vectors * exact).sum(axis=1).min() >= 0.99
    assert torch.get_num_threads() == threads


def test_a_vector_does_not_depend_on_its_batch_mates(encoder, monkeypatch):
    together = encoder.encode(TEXTS)
    monkeypatch.setattr(module, "CHUNK", 1)
    np.testing.assert_allclose(encoder.encode(TEXTS), together, atol=1e-6)


@pytest.mark.skipif(not has_onednn(), reason="8-bit integers are used only on x86")
def test_floats_are_kept_where_integers_would_bend_the_vectors(encoder, exact, monkeypatch):
    monkeypatch.setattr(int8, "LARGEST_WEIGHT", 1)
    monkeypatch.setattr(module, "_model", module._model.__wrapped__)  # not the one already loaded
    np.testing.assert_allclose(module.LocalEncoder(encoder.name).encode(TEXTS), exact, atol=1e-5)


def test_no_texts_load_no_model():
    assert len(module.LocalEncoder("no/such-model").encode([])) == 0


def test_a_folder_that_holds_no_model_gets_one_sentence(tmp_path):
    with pytest.raises(ContrasteError, match="cannot be loaded"):
        module.LocalEncoder(str(tmp_path)).encode(["A text."])

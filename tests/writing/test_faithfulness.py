"""What code alone decides: the model here agrees to everything, or to nothing."""

import pytest

from audit_graph.faithfulness import unfaithful
from audit_graph.ports import Inference
from audit_graph.text.language import language

SOURCE = (
    "Ona Pell said that Ivo Marsh, who lives in Wick, did not sign the order that left 12 nurses "
    "and 17 doctors “without pay”."
)


class Fixed:
    def __init__(self, entails):
        self.entails = entails

    def infer(self, pairs):
        return [Inference(self.entails, 0) for _ in pairs]


def fault(text, entails, source=SOURCE):
    return unfaithful([(source, text)], language("en"), Fixed(entails), 0.7)[0]


@pytest.mark.parametrize(
    "text",
    [
        SOURCE.replace("12 nurses and 17", "17 nurses and 12"),
        SOURCE.replace("Ivo Marsh", "Ivo Pell"),
        SOURCE.replace("did not sign", "did sign"),
        SOURCE.replace("that left", "that never left"),
        SOURCE.replace("sign the order", "“sign the order”"),
        SOURCE.replace("”", ""),
        "The order left 12 nurses unpaid, according to Ivo Marsh.",
    ],
)
def test_a_sources_own_words_can_bend_it(text):
    assert fault(text, entails=1)


@pytest.mark.parametrize(
    "text",
    [
        "Ivo Marsh refused to sign the order, according to Ona Pell.",
        "Twelve nurses were left “without pay”, Ona Pell said.",
        "Officials left 17 doctors unpaid.",
    ],
)
def test_a_paraphrase_is_left_to_the_model(text):
    assert not fault(text, entails=1)
    assert fault(text, entails=0) == "what it cites does not entail it"


def test_only_an_aside_that_qualifies_nothing_can_go_unread():
    assert not fault(SOURCE.replace(", who lives in Wick,", ""), entails=0)
    assert fault(SOURCE.removeprefix("Ona Pell said that "), entails=0)
    assert fault("Ivo Marsh left early.", entails=0, source="Ivo Marsh left early, which proved false.")

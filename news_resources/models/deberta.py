"""Makes a DeBERTa classifier quicker and smaller. It gives the same answers, in single precision."""

from typing import Any

import torch

from news_resources.models.layers import has_onednn, replace_linear

USUAL_TOKENS = 64


@torch.no_grad()
def prepare(classifier: Any) -> None:
    if classifier.device.type == "cpu" and has_onednn():
        replace_linear(classifier.deberta.encoder, PackedLinear)
    _widen(classifier)
    _project_positions_once(classifier.deberta.encoder)


def _widen(classifier: Any) -> None:
    """The weights are stored in half precision, which most processors compute very slowly.

    But two thirds of them are the table of words, which is only looked up, and so can stay in its file.
    """
    words = classifier.get_input_embeddings()
    for weight in classifier.parameters():
        if weight is not words.weight:
            weight.data = weight.data.float()
    words.register_forward_hook(lambda _, __, rows: rows.float())


def _project_positions_once(encoder: Any) -> None:
    """Each layer would project the same table of positions for every batch, at the cost of 85 tokens."""
    positions = encoder.get_rel_embedding().unsqueeze(0)
    for attention in (layer.attention.self for layer in encoder.layer):
        attention.pos_key_proj = Constant(attention.key_proj(positions))
        attention.pos_query_proj = Constant(attention.query_proj(positions))
        attention.share_att_key = False


class Constant(torch.nn.Module):
    def __init__(self, value: Any) -> None:
        super().__init__()
        self.value = value

    def forward(self, _: Any) -> Any:
        return self.value


class PackedLinear(torch.nn.Module):
    """Weights laid out once for oneDNN, which is up to twice as quick as torch's default library."""

    def __init__(self, linear: Any) -> None:
        super().__init__()
        self.packed = torch.ops.mkldnn._reorder_linear_weight(linear.weight.float(), USUAL_TOKENS)
        self.bias = linear.bias.float()

    def forward(self, inputs: Any) -> Any:
        return torch.ops.mkldnn._linear_pointwise(inputs, self.packed, self.bias, "none", [], "")

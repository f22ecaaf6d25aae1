"""Linear layers in 8-bit integers, which x86 processors multiply much faster than floats.

Torch's own dynamic quantisation shares one scale among all tokens of a batch. That bends the vectors (cosine
0.97 to fp32) and makes each depend on its batch-mates. Here every token has a scale of its own.
"""

from typing import Any

import torch

ZERO = 128  # the kernels take unsigned inputs
# Without VNNI, two products are added in 16 bits, which weights of the full 8 bits would overflow.
LARGEST_WEIGHT = 63


class Int8Linear(torch.nn.Module):
    def __init__(self, linear: Any) -> None:
        super().__init__()
        weight = linear.weight.detach()
        self.scales = _scales(weight, LARGEST_WEIGHT).squeeze(1)
        self.packed = torch.ops.onednn.qlinear_prepack((weight / self.scales[:, None]).round().char(), None)
        self.zeros = torch.zeros(len(weight), dtype=torch.long)
        self.bias = torch.zeros(len(weight)) if linear.bias is None else linear.bias.detach().clone()

    def forward(self, inputs: Any) -> Any:
        scales = _scales(inputs, ZERO - 1)
        # The cast cuts towards zero, so adding a half rounds.
        steps = torch.addcmul(torch.tensor(ZERO + 0.5), inputs, 1 / scales).to(torch.int32).to(torch.uint8)
        products = torch.ops.onednn.qlinear_pointwise(
            steps,
            1.0,
            ZERO,
            self.packed,
            self.scales,
            self.zeros,
            None,
            1.0,
            0,
            torch.float32,
            "none",
            [],
            "",
        )
        return torch.addcmul(self.bias, products, scales, out=products)


def _scales(rows: Any, largest: int) -> Any:
    return torch.maximum(rows.amax(-1, keepdim=True), -rows.amin(-1, keepdim=True)).clamp(min=1e-12) / largest

"""Swaps a model's linear layers, where nearly all its time goes, for quicker ones."""

from collections.abc import Callable
from typing import Any

import torch


def has_onednn() -> bool:
    """Whether torch has its library of x86 kernels, and this processor can use it."""
    return torch.backends.mkldnn.is_available() and torch.backends.cpu.get_cpu_capability().startswith("AVX")


def replace_linear(module: Any, quicker: Callable[[Any], Any]) -> None:
    for name, child in module.named_children():
        if isinstance(child, torch.nn.Linear):
            setattr(module, name, quicker(child))
        else:
            replace_linear(child, quicker)

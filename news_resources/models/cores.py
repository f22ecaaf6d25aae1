"""How the local models share the processor."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

# A model is loaded once, and its tokenizer must not be shared. So stories audited together take turns here.
MODEL_THREAD = ThreadPoolExecutor(1, "models")


def across_cores(run: Callable[[Any], Any], batches: Sequence[Any], on_cpu: bool) -> list[Any]:
    """A batch to each core. Cores that share one wait for each other, and crawl on a busy machine."""
    import torch

    cores = _cores()
    try:
        return list(_workers(cores if on_cpu else 1).map(run, batches))
    finally:
        torch.set_num_threads(cores)  # what new threads start with, which the workers have changed


@cache
def _cores() -> int:
    import torch

    return int(torch.get_num_threads())


@cache
def _workers(count: int) -> ThreadPoolExecutor:
    """They are kept. New threads would take turns at the allocator's heaps, and leave each one large."""
    import torch

    def keep_to_one_core() -> None:
        torch.get_num_threads()  # a thread's first use of torch would undo the next line
        torch.set_num_threads(1)

    return ThreadPoolExecutor(count, "core", keep_to_one_core)

"""Progress and notices, on standard error so that standard output carries only data."""

from collections.abc import Iterable
from typing import TypeVar

import rich.progress
from rich.console import Console

T = TypeVar("T")

console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def say(message: str) -> None:
    console.print(message)


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    """Yield the items under a progress bar, if a terminal is watching."""
    return rich.progress.track(
        items, description, total, console=console, transient=True, disable=not console.is_terminal
    )

"""Progress and notices, on standard error so that standard output carries only data."""

import time
from collections.abc import Iterable, Iterator
from operator import length_hint
from typing import TypeVar

import rich.progress
from rich.console import Console

T = TypeVar("T")

LONGEST_SILENCE_SECONDS = 15

console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
_last_said = time.monotonic()


def say(message: str) -> None:
    global _last_said
    _last_said = time.monotonic()
    console.print(message)


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    """Yield the items under a progress bar or, if no terminal is watching, with a line now and then."""
    if console.is_terminal:
        return rich.progress.track(items, description, total, console=console, transient=True)
    return _told(items, description, total or length_hint(items))


def _told(items: Iterable[T], description: str, total: int) -> Iterator[T]:
    for number, item in enumerate(items, 1):
        if time.monotonic() - _last_said > LONGEST_SILENCE_SECONDS:
            say(f"{description}: {number:,}{f' of {total:,}' if total else ''}")
        yield item

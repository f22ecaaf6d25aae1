"""The limit on the calls open at a server. It falls to what the server shows that it can take."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from news_resources.models.faults import CallFailed

# A turn that met an overloaded server rests so many times as long as it lost.
REST = 10


class Turns:
    def __init__(self, calls_at_once: int) -> None:
        self._free = threading.Semaphore(calls_at_once)
        self._may_rest = threading.Semaphore(calls_at_once - 1)  # the last turn never does

    @contextmanager
    def taken(self) -> Iterator[None]:
        self._free.acquire()
        lost = 0.0
        try:
            yield
        except CallFailed as error:
            lost = error.overload_seconds
            raise
        finally:
            if lost and self._may_rest.acquire(blocking=False):
                rest = threading.Timer(REST * lost, self._wake)
                rest.daemon = True
                rest.start()
            else:
                self._free.release()

    def _wake(self) -> None:
        self._may_rest.release()
        self._free.release()


@cache
def turns_at(base_url: str, calls_at_once: int) -> Turns:
    """Shared by all of a process's models and desks."""
    return Turns(calls_at_once)

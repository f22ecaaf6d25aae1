"""A model at an OpenAI-compatible server, and one call to it."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property, partial
from math import inf
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlsplit

from audit_graph.text.printable import printable
from news_resources.editions.llm import ModelSettings
from news_resources.errors import ContrasteError
from news_resources.models.faults import LONGEST_MESSAGE, CallFailed, advice_on, failure_of, message_of
from news_resources.models.turns import Turns

if TYPE_CHECKING:
    import openai

Answer = TypeVar("Answer")

ATTEMPTS = 4
# A server that refused our key is left alone for so long. A process that serves readers then asks again.
REFUSAL_SECONDS = 30


def _within(seconds: float, call: Callable[[], Answer]) -> Answer:
    """The client's timeout is for each read, and a busy server may send blank lines without end."""
    outcome: Future[Answer] = Future()

    def attempt() -> None:
        try:
            outcome.set_result(call())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=attempt, daemon=True).start()
    return outcome.result(seconds)


@dataclass
class Provider:
    """One model at its server. No error of it holds the key, or has one that does as its cause."""

    name: str
    base_url: str = field(repr=False)
    key: str | None = field(repr=False)
    key_variable: str | None
    settings: ModelSettings
    turns: Turns

    def __post_init__(self) -> None:
        self.label = f"{self.name} at {urlsplit(self.base_url).netloc}"
        self._first_call = threading.Lock()
        self._was_called = False
        self._answered_at = -inf
        self._refusal: tuple[float, str] | None = None

    @cached_property
    def _client(self) -> "openai.OpenAI":
        import openai

        # With no key, the client would send the one in OPENAI_API_KEY to whatever server this is.
        key, timeout = self.key or "none", self.settings.timeout_seconds
        return openai.OpenAI(base_url=self.base_url, api_key=key, timeout=timeout, max_retries=0)

    def call(self, request: Callable[["openai.OpenAI"], Answer]) -> Answer:
        """The first call goes alone, so that a wrong key is tried once."""
        alone: AbstractContextManager[Any] = nullcontext() if self._was_called else self._first_call
        with alone:
            if not self._was_called:
                try:
                    return self._call(request)
                finally:
                    self._was_called = True
        return self._call(request)

    def halt(self, why: str) -> None:
        """Make the calls of the next moments fail at once."""
        self._refusal = time.monotonic() + REFUSAL_SECONDS, why

    def _call(self, request: Callable[["openai.OpenAI"], Answer]) -> Answer:
        import openai

        if self._refusal and time.monotonic() < self._refusal[0]:
            raise ContrasteError(self._refusal[1])
        fault: Exception
        seconds, start = self.settings.timeout_seconds, time.monotonic()
        try:
            answer = _within(seconds, partial(request, self._client))
            self._answered_at = time.monotonic()
            return answer
        except (TimeoutError, openai.APITimeoutError):
            why = f"{self.label} gave no answer in {seconds:g} seconds"
            is_busy = self._answered_at > start  # with others' calls, and not down
            fault = CallFailed(why, may_be_billed=True, overload_seconds=seconds * is_busy)
        except openai.APIConnectionError:
            fault = CallFailed(f"{self.label} could not be reached")
        except openai.APIStatusError as error:
            fault = self._fault(error)
        except (openai.OpenAIError, ValueError):
            fault = CallFailed(f"{self.label} did not answer as an OpenAI-compatible server does")
        raise fault

    def _fault(self, error: "openai.APIStatusError") -> CallFailed | ContrasteError:
        said = message_of(error)
        said = printable(said.replace(self.key, "[key]") if self.key else said)[:LONGEST_MESSAGE].rstrip(". ")
        on_the_key = f"check {self.key_variable}" if self.key_variable else "give it a key_variable"
        if not (advice := advice_on(error, on_the_key)):
            return failure_of(error, self.label, said)
        reason = "" if error.status_code == 401 else f" ({said})"  # a 401 may repeat a part of the key
        self.halt(why := f"The model {self.label} answered HTTP {error.status_code}{reason}: {advice}.")
        return ContrasteError(why)

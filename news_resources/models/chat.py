"""A model as one agent asks it: each reply validated, paid for once, and kept."""

import threading
from dataclasses import dataclass
from functools import partial
from weakref import WeakValueDictionary

from pydantic import ValidationError

from audit_graph.ports import ChatFailed, Shape
from news_resources.db.replies import keep_reply, kept_reply
from news_resources.db.spend import Account
from news_resources.digests import digest
from news_resources.errors import reason_of
from news_resources.models.budget import Budget
from news_resources.models.completions import CUT_SHORT, Completions, Messages, schema_of
from news_resources.models.faults import CallFailed, Refused, may_pass
from news_resources.models.provider import ATTEMPTS
from news_resources.retrying import attempts

# Threads with the same question wait for the first one's answer.
_asking: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
_registry = threading.Lock()


@dataclass(frozen=True)
class StoredChat:
    model: Completions
    budget: Budget
    account: Account
    is_fresh: bool = False  # to try the server, and not what it said before

    @property
    def name(self) -> str:
        return self.model.provider.name

    def ask(self, instructions: str, material: str, shape: type[Shape]) -> Shape:
        db, options = self.budget.db, self.model.settings.options
        request = digest(self.account.agent, self.name, options, instructions, material, schema_of(shape))
        with _registry:
            lock = _asking.setdefault(request, threading.Lock())
        with lock:
            if self.is_fresh:
                reply = self._valid_reply(instructions, material, shape)
            elif not (reply := kept_reply(db, request) or ""):
                reply = keep_reply(db, request, self._valid_reply(instructions, material, shape))
        return shape.model_validate_json(reply, context=material)

    def _valid_reply(self, instructions: str, material: str, shape: type[Shape]) -> str:
        reminder, room, may_grow = "", self.model.settings.max_tokens, True
        try:
            for attempt in attempts(ATTEMPTS, may_pass):
                with attempt:
                    messages = [
                        {"role": "system", "content": instructions + reminder},
                        {"role": "user", "content": material},
                    ]
                    try:
                        reply, fault = self._try(messages, shape, room)
                    except Refused as error:
                        if room > self.model.settings.max_tokens and may_grow:  # more than the server has
                            room, may_grow, error.retry = room // 2, False, True
                        raise
                    if fault == CUT_SHORT and may_grow:
                        room *= 2  # a model that reasons may spend it all before its first word
                    if fault:
                        # Asked the same at temperature 0, it would answer the same.
                        reminder = (
                            f"\n\nReply {attempt.num} {fault}. Reply again, briefly, with the JSON asked for."
                        )
                        raise CallFailed(f"the reply of {self.model.provider.label} {fault}")
        except CallFailed as error:
            raise ChatFailed(f"the {self.account.agent} failed: {error}") from None
        return reply

    def _try(self, messages: Messages, shape: type[Shape], room: int) -> tuple[str, str | None]:
        """The reply's JSON, and what is wrong with it."""
        with self.model.provider.turns.taken():
            most = self.model.worst_case(messages, shape, room)
            call = partial(self.model.complete, messages, shape, room)
            completion = self.budget.spend(self.account, most, call)
        # Some models think aloud first, or fence their answer.
        text = completion.text.rpartition("</think>")[2]
        reply = text[text.find("{") : text.rfind("}") + 1].encode(errors="replace").decode()
        return reply, completion.fault or _malformation(reply, shape, messages[-1]["content"])


def _malformation(reply: str, shape: type[Shape], material: str) -> str | None:
    try:
        shape.model_validate_json(reply, context=material)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"]))
        return f"was malformed ({where}{where and ': '}{reason_of(fault)})"
    return None

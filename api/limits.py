"""How often a client may ask, and how much it may send."""

import time
from collections.abc import Callable, Iterator
from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network
from itertools import count
from threading import Lock

from cachetools import TTLCache
from pydantic_core import from_json
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from api.errors import Invalid, Refusal, TooLarge, TooMany
from news_resources.editions.api import ApiSettings

UNCOUNTED = ("/health", "/static/")
# A mirror asks for every article, one by one, and each is a single row.
LIGHT, LIGHT_TO_ONE = "/api/v1/articles/", 10
MOST_CALLERS = 100_000
HEAD_BYTES = 2**16
FORWARDING = {b"x-forwarded-for", b"forwarded", b"x-real-ip", b"via"}


class Rate:
    """Counts each caller for a minute from its first request."""

    def __init__(self, what: str, a_minute: int) -> None:
        self._what, self._most = f"{what} (over {a_minute:,} a minute)", a_minute
        self._minutes: TTLCache[str, tuple[float, Iterator[int]]] = TTLCache(MOST_CALLERS, ttl=60)
        self._lock = Lock()

    def spend(self, caller: str) -> None:
        with self._lock:
            began, counter = self._minutes.setdefault(caller, (time.monotonic(), count(1)))
        if next(counter) > self._most:
            raise TooMany(self._what, began + 60 - time.monotonic())


@lru_cache(MOST_CALLERS)
def caller_at(host: str) -> str | None:
    """Whom an address is counted against: nobody for this machine, and the whole /64 for IPv6."""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        if not (address.ipv4_mapped or address.is_loopback):
            return str(ip_network((int(address), 64), strict=False))
        address = address.ipv4_mapped or address
    return None if address.is_loopback else str(address)


def caller_of(scope: Scope) -> str | None:
    """What a proxy forwards is always counted, even if it claims to come from this machine."""
    caller = caller_at(scope["client"][0]) if scope.get("client") else None
    return caller or next(("proxy" for name, _ in scope["headers"] if name in FORWARDING), None)


class Limits:
    """Middleware that refuses a request before any work is done for it."""

    def __init__(
        self, app: ASGIApp, settings: ApiSettings, explain: Callable[[Request, Exception], Response]
    ):
        self.app, self._explain = app, explain
        self._rate, self._most_bytes = Rate("requests", settings.requests_a_minute), settings.request_bytes
        self._light_rate = Rate("requests for articles", LIGHT_TO_ONE * settings.requests_a_minute)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            try:
                if (caller := caller_of(scope)) and not scope["path"].startswith(UNCOUNTED):
                    (self._light_rate if scope["path"].startswith(LIGHT) else self._rate).spend(caller)
                if scope["method"] not in ("GET", "HEAD"):
                    receive = await self._read_body(scope, receive)
            except Refusal as refusal:
                return await self._explain(Request(scope), refusal)(scope, receive, send)
        return await self.app(scope, receive, send)

    async def _read_body(self, scope: Scope, receive: Receive) -> Receive:
        """Starlette's own limit answers in plain text, where every error here is a problem."""
        if int(Request(scope).headers.get("content-length", 0)) > self._most_bytes:
            raise TooLarge(self._most_bytes)
        body = bytearray()
        message: Message = {"more_body": True}
        while message.get("more_body"):
            message = await receive()
            body += message.get("body", b"")
            if len(body) > self._most_bytes:
                raise TooLarge(self._most_bytes)
        if body and scope["path"].startswith("/api/"):
            _require_json(body)
        unread: list[Message] = [{**message, "body": bytes(body)}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return replay


def _require_json(body: bytearray) -> None:
    """FastAPI's parser lets through half characters, which can be neither stored nor sent back."""
    try:
        from_json(body)
    except ValueError as error:
        raise Invalid([{"loc": ["body"], "msg": f"is not JSON in UTF-8 ({error})"}]) from error


class ShortHeads(HttpToolsProtocol):
    """uvicorn's quick parser would gather a request's headers without end."""

    _head: int | None = None  # its bytes so far, while one is coming

    def on_message_begin(self) -> None:
        self._head = 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._head = None
        super().on_headers_complete()

    def data_received(self, data: bytes | memoryview) -> None:
        super().data_received(data)
        if self._head is not None and not self.transport.is_closing():
            self._head += len(data)
            if self._head > HEAD_BYTES:
                self.send_400_response(f"A request's address and headers may have {HEAD_BYTES:,} bytes.")

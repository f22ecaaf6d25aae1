"""ETags for every public answer, and the answer itself kept until what is served changes."""

import hashlib
import time
from dataclasses import dataclass

from anyio import CapacityLimiter, Lock, to_thread
from cachetools import TTLCache
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from news_resources.db.reading.pool import Pool, Unavailable

MOST_BYTES = 64 * 2**20
ENTRY_BYTES = 1024  # what an entry takes besides its body
SECONDS = 60  # pages say how old their news is
UNKEPT = ("/mcp", "/static/")
LONGEST_ADDRESS = 2000


@dataclass(frozen=True)
class Answer:
    status: int
    headers: MutableHeaders
    body: bytes

    async def send(self, send: Send, asked: Headers, with_body: bool) -> None:
        known = {tag.strip().removeprefix("W/") for tag in asked.get("if-none-match", "").split(",")}
        status, headers = self.status, list(self.headers.raw)
        if known != {""} and status == 200 and known & {"*", self.headers.get("etag")}:
            status, with_body = 304, False
            headers = [header for header in headers if header[0] not in (b"content-length", b"content-type")]
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": self.body if with_body else b""})


class Caching:
    """Middleware. A kept answer is served only after Postgres has said, since the request came, that no
    such table was written: so what a run publishes, or an editor withdraws, shows at once."""

    def __init__(self, app: ASGIApp, pool: Pool) -> None:
        self.app, self._pool = app, pool
        self._kept: TTLCache[object, Answer] = TTLCache(
            MOST_BYTES, SECONDS, getsizeof=lambda answer: len(answer.body) + ENTRY_BYTES
        )
        self._version: str | None = None  # from before any kept answer was made
        self._asked_at = 0.0
        self._asking, self._own_thread = Lock(fast_acquire=True), CapacityLimiter(1)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") not in ("GET", "HEAD") or scope["path"].startswith(UNKEPT):
            return await self.app(scope, receive, send)
        asked = Headers(scope=scope)
        key = (scope["scheme"], asked.get("host"), scope["path"], scope["query_string"])
        may_share = "authorization" not in asked and len(str(key)) <= LONGEST_ADDRESS
        if may_share and key in self._kept:
            await self._forget_if_changed()
        if not (may_share and (answer := self._kept.get(key))):
            before, answer = self._version, await self._make(scope, receive)
            is_fit = "etag" in answer.headers and len(answer.body) < MOST_BYTES // 8
            if may_share and is_fit and before == self._version:
                self._kept[key] = answer
        return await answer.send(send, asked, with_body=scope["method"] == "GET")

    async def _forget_if_changed(self) -> None:
        came = time.monotonic()
        async with self._asking:
            if self._asked_at > came:  # one question serves all the requests that were waiting
                return
            asked_at = time.monotonic()
            try:
                version = await to_thread.run_sync(self._pool.version, limiter=self._own_thread)
            except Unavailable:
                version, asked_at = None, time.monotonic()
            if version is None or version != self._version:
                self._kept.clear()
            self._version, self._asked_at = version, asked_at

    async def _make(self, scope: Scope, receive: Receive) -> Answer:
        messages: list[Message] = []

        async def gather(message: Message) -> None:
            messages.append(message)

        await self.app({**scope, "method": "GET"}, receive, gather)
        start, *parts = messages
        answer = Answer(
            start["status"], MutableHeaders(scope=start), b"".join(part["body"] for part in parts)
        )
        # With no-cache, browsers and proxies ask again each time, so they too drop what is withdrawn.
        if "no-store" not in answer.headers.setdefault("cache-control", "no-cache") and answer.status == 200:
            answer.headers["etag"] = f'"{hashlib.sha256(answer.body).hexdigest()[:32]}"'
        return answer

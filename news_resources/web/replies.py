"""What asking for an address gives: a reply of bounded size, or a reason."""

import zlib
from dataclasses import dataclass
from typing import Self

BLOCKING = (401, 403, 429, 451)


class FetchError(Exception):
    """Why there is no reply. The message is a clause, to go inside a sentence about the address."""

    def bare(self) -> Self:
        """A copy that is safe to keep: the traceback of this one holds on to the body that was read."""
        return type(self)(*self.args)


class Forbidden(FetchError):
    """The address is one that we may not ask for."""


class Blocked(FetchError):
    """The site turns the crawler away."""


@dataclass(frozen=True)
class Reply:
    url: str
    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def validators(self) -> dict[str, str]:
        """The headers that ask for this address again only if it has changed."""
        names = {"etag": "if-none-match", "last-modified": "if-modified-since"}
        return {asking: self.headers[given] for given, asking in names.items() if given in self.headers}

    def raise_for_status(self) -> None:
        if self.status != 200:
            raise (Blocked if self.status in BLOCKING else FetchError)(f"the answer was HTTP {self.status}")


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise FetchError(f"the body is larger than {limit / 1e6:g} MB")


def inflate(packed: bytes, limit: int) -> bytes:
    """Unpack gzip or zlib. httpx would unpack each chunk whole, at a thousand times its size."""
    unpacker = zlib.decompressobj(wbits=zlib.MAX_WBITS | 32)
    try:
        body = unpacker.decompress(packed, limit + 1)
    except zlib.error:
        raise FetchError("the body is not valid gzip") from None
    check_size(len(body), limit)
    if not unpacker.eof:
        raise FetchError("the body was cut short")
    return body

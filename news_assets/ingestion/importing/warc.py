"""Web archives: each captured page becomes a raw page, as if it had been crawled."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from news_assets.ingestion.importing.lines import open_bytes
from news_assets.ingestion.records import LONGEST, Refused
from news_resources.db.pages import Page
from news_resources.errors import first_line
from news_resources.urls import is_web_url

_UNDONE = ("content-encoding", "transfer-encoding", "content-length")
_CUT_SHORT = "it ends in the middle of a record"


class _Watched:
    """warcio takes a broken download for the archive's end, so this notices it instead."""

    def __init__(self, file: Any) -> None:
        self.file, self.tell, self.last = file, file.tell, b""

    def read(self, size: int) -> bytes:
        try:
            data: bytes = self.file.read1(size)
        except EOFError:
            raise Refused(_CUT_SHORT) from None
        self.last = data[-1:] or self.last
        return data


def read_warc(path: Path, trusted: bool, megabytes: float) -> Iterator[tuple[str, Page | Refused]]:
    """Requests, redirects, images and scripts are passed over."""
    from warcio.archiveiterator import ArchiveIterator

    # Unzipped here, since warcio refuses an archive that was zipped whole rather than record by record.
    with open_bytes(path) as file:
        try:
            for number, record in enumerate(ArchiveIterator(watched := _Watched(file)), 1):
                if _is_page(record, trusted):
                    yield f"[{number}]", _page(record, trusted, megabytes)
        except Refused:
            raise
        except Exception as error:  # a damaged header can raise anything in warcio
            raise Refused(f"it is a damaged web archive ({first_line(error)[:80]!r})") from error
    if watched.last != b"\n":
        raise Refused(_CUT_SHORT)


def _is_page(record: Any, trusted: bool) -> bool:
    if record.rec_type == "resource":
        kind = record.content_type or ""
    elif (
        record.rec_type == "response"
        and record.http_headers
        and record.http_headers.get_statuscode() == "200"
    ):
        kind = record.http_headers.get_header("content-type", "html")
    else:
        return False
    return "html" in kind.lower() or (trusted and "pdf" in kind.lower())


def _page(record: Any, trusted: bool, megabytes: float) -> Page | Refused:
    url = record.rec_headers.get_header("WARC-Target-URI", "")
    if len(url) > LONGEST["url"] or not is_web_url(url):
        return Refused(f"its address, {url[:80]!r}, is not http or https")
    try:
        fetched_at = datetime.fromisoformat(record.rec_headers.get_header("WARC-Date", ""))
    except ValueError:
        return Refused(f"{url} has no WARC-Date")
    largest = int(megabytes * 1e6)
    body = record.content_stream().read(largest + 1)
    if len(body) > largest:
        return Refused(f"{url} is larger than {megabytes:g} MB")
    while record.raw_stream.read(2**16):
        pass
    if getattr(record.raw_stream, "limit", 0):
        raise Refused(_CUT_SHORT)
    if record.rec_headers.get_header("WARC-Truncated"):
        return Refused(f"{url} was captured only in part")
    sent = record.http_headers.headers if record.http_headers else [("content-type", record.content_type)]
    headers = {name.lower(): value for name, value in sent if name.lower() not in _UNDONE}
    return Page(
        url=url,
        body=body,
        fetched_at=fetched_at.replace(tzinfo=fetched_at.tzinfo or UTC),
        headers=headers,
        trusted=trusted,
    )

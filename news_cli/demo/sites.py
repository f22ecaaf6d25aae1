"""The invented sites: their pages, feeds and sitemaps, each on a loopback port of its own."""

import re
import threading
import tomllib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import datetime
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

import jinja2

HOST = "127.0.0.1"
ZONE = ZoneInfo("Atlantic/Azores")
LISTINGS = ("rss.xml", "atom.xml", "news-sitemap.xml", "sitemap-index.xml")

templates = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__), autoescape=jinja2.select_autoescape()
)


class Site(NamedTuple):
    name: str
    markup: str
    port: int  # tried first, so that addresses, and the ids made from them, are the same each time


SITES = {
    "post": Site("The Harbour Post", "post.html", 18471),
    "lantern": Site("The Daily Lantern", "lantern.html", 18472),
    "herald": Site("The Civic Herald", "herald.html", 18473),
    "ledger": Site("The Coast Ledger", "ledger.html", 18474),
    "records": Site("Public Records Office", "post.html", 18475),
}


@dataclass(frozen=True)
class Page:
    sites: list[str]
    time: datetime
    section: str
    author: str
    title: str
    text: str

    @property
    def path(self) -> str:
        slug = re.sub(r"\W+", "-", self.title.lower())
        return f"/{self.section.lower()}/{slug}"

    @property
    def paragraphs(self) -> list[str]:
        return self.text.splitlines()

    @property
    def rfc_2822_time(self) -> str:
        return format_datetime(self.time)


def all_pages() -> list[Page]:
    """Newest first."""
    entries = tomllib.loads(Path(__file__).with_name("news.toml").read_text("utf-8"))["pages"]
    pages = [Page(**entry | {"time": entry["time"].replace(tzinfo=ZONE)}) for entry in entries]
    return sorted(pages, key=lambda page: page.time, reverse=True)


@contextmanager
def serving_sites() -> Iterator[str]:
    """Serve the sites, and yield the text of an edition that lists them."""
    addresses = {}
    with ExitStack() as stack:
        for key, site in SITES.items():
            server = stack.enter_context(_Server(site.port))
            addresses[key] = f"{HOST}:{server.server_port}"
            server.files = _files(
                site, f"http://{addresses[key]}", [p for p in all_pages() if key in p.sites]
            )
            threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
            stack.callback(server.shutdown)
        yield templates.get_template("edition.toml").render(addresses=addresses, zone=ZONE.key)


def _files(site: Site, home: str, pages: list[Page]) -> dict[str, str]:
    def render(template: str, page: Page | None = None) -> str:
        return templates.get_template(template).render(site=site, home=home, pages=pages, page=page)

    listings = {f"/{name}": render(name) for name in LISTINGS}
    return {"/": render("front.html"), **listings, **{page.path: render(site.markup, page) for page in pages}}


class _Server(ThreadingHTTPServer):
    files: dict[str, str]

    def __init__(self, port: int) -> None:
        try:
            super().__init__((HOST, port), _Handler)
        except OSError:
            super().__init__((HOST, 0), _Handler)


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_GET(self) -> None:
        if self.path not in self.server.files:
            self.send_error(404)
            return
        body = self.server.files[self.path].encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/xml" if self.path.endswith(".xml") else "text/html")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: Any) -> None:
        pass

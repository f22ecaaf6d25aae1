"""Invented news sites on loopback ports."""

import hashlib
import random
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from xml.sax.saxutils import escape
from zoneinfo import ZoneInfo

ZONE = ZoneInfo("America/Santo_Domingo")
DAY = date(2024, 3, 12)

WHO = [
    "La alcaldesa de Villa Serena",
    "El gremio de pescadores",
    "La junta de vecinos",
    "El ingeniero Olmo Tavárez",
]
DID = ["anunció", "rechazó", "revisó", "aprobó", "aplazó", "presentó", "financió", "inauguró"]
WHAT = ["el puente", "la escuela", "el acueducto", "el mercado", "la clínica", "el muelle", "la biblioteca"]
WHERE = ["Loma Clara", "Puerto Manso", "Río Lento", "Las Garzas", "Monte Añil", "El Cañaveral"]


def at(day=DAY, hour=9, minute=30):
    return datetime(day.year, day.month, day.day, hour, minute, tzinfo=ZONE)


def paragraphs(seed, count=4):
    pick = random.Random(seed)

    def sentence():
        who, did, what, where = map(pick.choice, (WHO, DID, WHAT, WHERE))
        return f"{who} {did} {what} de {where}, que costará {pick.randrange(900)} millones de pesos."

    return [" ".join(sentence() for _ in range(3)) for _ in range(count)]


def page(title, moment=None, text=None, head="", extra=""):
    dated = f'<meta property="article:published_time" content="{moment.isoformat()}">' if moment else ""
    body = "".join(f"<p>{paragraph}</p>" for paragraph in text or paragraphs(title))
    return (
        f'<!doctype html><html lang="es"><head><meta charset="utf-8"><title>{title}</title>'
        f"{dated}{head}</head><body><article><h1>{title}</h1>{body}</article>{extra}</body></html>"
    )


def item(link, moment=None, title="", more=""):
    dated = f"<pubDate>{format_datetime(moment)}</pubDate>" if moment else ""
    return f"<item><title>{escape(title)}</title><link>{escape(link)}</link>{dated}{more}</item>"


def rss(*items, head=""):
    return (
        '<?xml version="1.0" encoding="UTF-8"?><rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom"'
        ' xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:dc="http://purl.org/dc/elements/1.1/">'
        f"<channel><title>Noticias</title>{head}{''.join(items)}</channel></rss>"
    )


def entry(loc, published=None, modified=None, tag="url"):
    news = (
        f"<n:news><n:publication_date>{published.isoformat()}</n:publication_date></n:news>"
        if published
        else ""
    )
    lastmod = f"<lastmod>{modified.isoformat()}</lastmod>" if modified else ""
    return f"<{tag}><loc>{escape(loc)}</loc>{lastmod}{news}</{tag}>"


def sitemap(*entries, root="urlset"):
    return (
        f'<?xml version="1.0" encoding="UTF-8"?><{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"'
        f' xmlns:n="http://www.google.com/schemas/sitemap-news/0.9">{"".join(entries)}</{root}>'
    )


def index(*locs):
    return sitemap(*(entry(loc, tag="sitemap") for loc in locs), root="sitemapindex")


def answer(status, body=b"", **headers):
    return lambda request: request.send(status, body, {k.replace("_", "-"): v for k, v in headers.items()})


def redirect(to):
    return answer(301, location=to)


def hang(request):
    request.server.closing.wait()


def endless(chunk, pause=0.0):
    def send(request):
        request.send_response(200)
        request.end_headers()
        while not request.server.closing.wait(pause):
            request.wfile.write(chunk)

    return send


@dataclass
class Hit:
    path: str
    headers: dict
    time: float
    status: int = 0


class Site(ThreadingHTTPServer):
    """`site[path]` is text, bytes, or a function of the request. Text and bytes get an ETag."""

    def __init__(self, latency=0.0, tls=None):
        super().__init__(("127.0.0.1", 0), _Request)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.key = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.key}"
        self.routes, self.hits, self.latency, self.etags = {}, [], latency, True
        self.otherwise = answer(404)
        self.connections = self.busy = self.most_busy = 0
        self.counting, self.closing = threading.Lock(), threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __setitem__(self, path, route):
        self.routes[path] = route

    def publish(self, slug, moment=None):
        """Serve an article, and return its feed item."""
        title, moment = slug.replace("-", " ").capitalize(), moment or at()
        self[f"/{slug}"] = page(title, moment, paragraphs(f"{self.key}{slug}"))
        return item(f"{self.url}/{slug}", moment, title)

    def asked(self, start=""):
        return [hit.path for hit in self.hits if hit.path.startswith(start)]

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def verify_request(self, *_):
        self.connections += 1
        return True


class _Request(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(OSError):
            super().handle()

    def do_GET(self):
        site = self.server
        self.hit = Hit(self.path, {k.lower(): v for k, v in self.headers.items()}, time.monotonic())
        with site.counting:
            site.hits.append(self.hit)
            site.busy += 1
            site.most_busy = max(site.most_busy, site.busy)
        time.sleep(site.latency)
        with site.counting:
            site.busy -= 1
        route = site.routes.get(self.path) or site.routes.get(self.path.partition("?")[0], site.otherwise)
        if callable(route):
            return route(self)
        body = route.encode() if isinstance(route, str) else route
        headers = {"content-type": "text/html; charset=utf-8"} if body.startswith(b"<!doctype") else {}
        if site.etags:
            headers["etag"] = f'"{hashlib.md5(body).hexdigest()}"'
            if self.headers.get("if-none-match") == headers["etag"]:
                return self.send(304, b"", headers)
        return self.send(200, body, headers)

    def send(self, status, body, headers=None):
        body = body.encode() if isinstance(body, str) else body
        self.hit.status = status
        self.send_response(status)
        for name, value in {**(headers or {}), "content-length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass

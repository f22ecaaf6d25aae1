import asyncio
import gzip
import ssl
import subprocess
import time
import tracemalloc
import zlib
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from ipaddress import ip_address
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from news_resources.db.connection import connect
from news_resources.web.guard import is_public, web_address
from news_resources.web.hosts import retry_after
from news_resources.web.replies import Blocked, FetchError, Forbidden, inflate
from tests.crawling.sites import answer, endless, hang, redirect


@pytest.mark.parametrize(
    "ip",
    [
        "127.0.0.1",
        "10.1.2.3",
        "172.16.0.1",
        "192.168.1.1",
        "169.254.1.1",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "240.0.0.1",
        "::",
        "::1",
        "fe80::1",
        "fd00::1",
        "fec0::1",
        "ff0e::1",
        "::ffff:127.0.0.1",
        "::127.0.0.1",
        "64:ff9b::10.0.0.1",
        "2002:7f00:1::",
    ],
)
def test_what_is_not_public(ip):
    assert not is_public(ip_address(ip))


@pytest.mark.parametrize("ip", ["93.184.216.34", "2606:2800:220:1::1", "64:ff9b::93.184.216.34"])
def test_what_is_public(ip):
    assert is_public(ip_address(ip))


@pytest.mark.parametrize(
    "address",
    ["file:///notes.txt", "ftp://a.test/", "//a.test", "http://", "http://u:p@a.test", "http://a:0"],
)
def test_only_plain_web_addresses(address):
    with pytest.raises(Forbidden):
        web_address(address)


@given(st.text() | st.text("[]:/.@%#?a1 xn-é").map("http://".__add__))
def test_any_text_is_an_address_or_forbidden(text):
    try:
        assert web_address(text).scheme in ("http", "https")
    except Forbidden as refusal:
        assert "http" in str(refusal)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"])
def test_a_private_port_that_is_not_listed_is_never_connected_to(web, host):
    site, hidden = web.site(), web.site(allowed=False)
    site["/"] = redirect(target := f"http://{host}:{hidden.server_port}/")
    for address in (target, site.url):
        with pytest.raises(Forbidden, match="allow_private"):
            web.get(address)
    assert hidden.connections == 0


def test_a_name_is_looked_up_once_and_its_certificate_checked(web, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key", tmp_path / "certificate"
    make = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=faro.test -addext subjectAltName=DNS:faro.test"
    )
    subprocess.run([*make.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    (tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(certificate, key)
    site, names = web.site(tls=tls), []
    site["/"] = "hola"
    web.allowed += [f"{name}:{site.server_port}" for name in ("faro.test", "otro.test")]

    async def look_up(_, name, *args, **options):
        names.append(name)
        return [(2, 1, 6, "", ("127.0.0.1", 0))]

    monkeypatch.setattr(asyncio.BaseEventLoop, "getaddrinfo", look_up)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert web.get(f"https://faro.test:{site.server_port}/").body == b"hola"
    assert names == [b"faro.test"] and site.hits[-1].headers["host"] == f"faro.test:{site.server_port}"
    with pytest.raises(FetchError, match="CERTIFICATE_VERIFY_FAILED"):
        web.get(f"https://otro.test:{site.server_port}/")


def test_robots_rules_hold_to_the_slash_and_after_redirects(web):
    site = web.site()
    site["/robots.txt"] = "\ufeffUser-agent: *\nDisallow: /feed/"
    site["/feed"], site["/viejo"] = "hola", redirect("/feed/")
    web.settings["contact"] = "mailto:mesa@faro.test"
    assert web.get(f"{site.url}/feed").body == b"hola"
    assert site.hits[-1].headers["user-agent"].startswith("Contraste/")
    assert "mesa@faro.test" in site.hits[-1].headers["user-agent"]
    for path in ("/feed/", "/viejo"):
        with pytest.raises(Forbidden, match="robots"):
            web.get(site.url + path)
    assert not site.asked("/feed/")


def test_a_failing_robots_file_forbids_everything(web):
    site = web.site()
    site["/robots.txt"] = answer(500)
    with pytest.raises(FetchError, match="robots"):
        web.get(f"{site.url}/a")
    assert site.asked() == ["/robots.txt"]


def test_crawl_delay_is_kept_from_the_first_request(web):
    site = web.site()
    site["/robots.txt"] = "User-agent: Contraste\nCrawl-delay: 0.3"
    began = time.monotonic()
    web.get(*(f"{site.url}/{n}" for n in range(3)))
    assert all(hit.time - began >= 0.3 * n for n, hit in enumerate(site.hits))


def test_connections_are_limited_by_host_and_port(web):
    sites = [web.site(latency=0.1), web.site(latency=0.1)]
    web.get(*(f"{site.url}/{n}" for n in range(6) for site in sites))
    assert [site.most_busy for site in sites] == [2, 2]


def test_the_delay_holds_across_workers(web, room):
    site = web.site()
    web.settings["delay_seconds"] = 0.1
    assert room.db

    def work(name):
        with connect(room.database_url) as db:
            web.get(*(f"{site.url}/{name}{n}" for n in range(4)), db=db)

    began = time.monotonic()
    with ThreadPoolExecutor() as workers:
        list(workers.map(work, "abc"))
    assert len(site.hits) == 15 and site.hits[-1].time - began >= 1.4


def test_retry_after_is_waited_for(web):
    site = web.site()
    answers = [answer(200, "hola"), answer(429, retry_after="1")]
    site["/a"] = lambda request: answers.pop()(request)
    assert web.get(f"{site.url}/a").body == b"hola"
    assert [later.time - earlier.time >= 1 for earlier, later in pairwise(site.hits[1:])] == [True]


def test_a_long_retry_after_outlasts_the_run(web, room):
    site = web.site()
    site["/a"] = answer(503, retry_after=format_datetime(datetime.now(UTC) + timedelta(hours=1), True))
    for _ in range(2):
        with pytest.raises(Blocked, match="wait"):
            web.get(f"{site.url}/a", db=room.db)
    assert site.asked() == ["/robots.txt", "/a"]


@given(st.text() | st.integers().map(str) | st.datetimes().map(format_datetime))
def test_any_retry_after_is_at_most_a_day(value):
    assert 0 <= retry_after(value) <= 86400


def test_a_redirect_may_hold_raw_accents(web):
    site = web.site()
    site["/a"], site["/ni%C3%B1o"] = redirect("/niño".encode().decode("latin-1")), "hola"
    assert web.get(f"{site.url}/a").body == b"hola"


@pytest.mark.parametrize(
    ("route", "reason"),
    [
        (hang, "no full answer"),
        (endless(b"x", pause=0.05), "no full answer"),
        (endless(b"x" * 65536), "larger than 1 MB"),
        (answer(200, gzip.compress(bytes(200_000_000), 6), content_encoding="gzip"), "larger than 1 MB"),
        (answer(200, gzip.compress(b"hola" * 99)[:-12], content_encoding="gzip"), "cut short"),
        (redirect("/a"), "without end"),
        (lambda request: redirect(request.path + "?x")(request), "without end"),
        (redirect("http://[x"), "malformed"),
    ],
)
def test_a_bad_answer_ends_in_bounded_memory(web, route, reason):
    site = web.site()
    site["/a"] = route
    web.settings |= {"timeout_seconds": 0.5 if "answer" in reason else 10, "max_megabytes": 1}
    tracemalloc.start()
    with pytest.raises(FetchError, match=reason):
        web.get(f"{site.url}/a")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10e6


@given(st.binary(max_size=200), st.integers(1, 200), st.sampled_from([gzip.compress, zlib.compress]))
def test_inflating_gives_all_or_refuses(body, limit, pack):
    if len(body) <= limit:
        assert inflate(pack(body), limit) == body
    else:
        with pytest.raises(FetchError):
            inflate(pack(body), limit)

"""Addresses come from other people's pages, so they must not lead into our own network."""

import asyncio
import socket
from collections.abc import Collection
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

from news_resources.web.replies import FetchError, Forbidden

_NAT64 = ip_network("64:ff9b::/96")


def web_address(address: str) -> httpx.URL:
    try:
        url = httpx.URL(address)
        if url.scheme in ("http", "https") and url.host and not url.userinfo and 0 < port_of(url) < 65536:
            return url.copy_with(fragment=None)
    except (httpx.InvalidURL, ValueError):
        pass
    raise Forbidden("it is not a plain http or https address")


def port_of(url: httpx.URL) -> int:
    return url.port if url.port is not None else 443 if url.scheme == "https" else 80


def host_key(url: httpx.URL) -> str:
    """Host and port, as `allow_private` lists them."""
    return f"[{url.host}]:{port_of(url)}" if ":" in url.host else f"{url.host}:{port_of(url)}"


def is_public(ip: IPv4Address | IPv6Address) -> bool:
    if isinstance(ip, IPv6Address):
        if carried := IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour:
            return is_public(carried)
        if ip.is_site_local:
            return False
    return ip.is_global and not ip.is_multicast and not ip.is_reserved


async def checked_ips(url: httpx.URL, allow_private: Collection[str]) -> list[str]:
    """The host's numeric addresses. Connect to these, since a second look-up could give others."""
    try:
        found = await asyncio.get_running_loop().getaddrinfo(url.raw_host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise FetchError(f"the name {url.host} was not found") from None
    ips = list(dict.fromkeys(ip_address(entry[4][0]) for entry in found))
    allowed = host_key(url) in {entry.lower() for entry in allow_private}
    if not allowed and not all(map(is_public, ips)):
        raise Forbidden(f"{host_key(url)} is a private address that allow_private does not list")
    # IPv4 first: a machine with no route for IPv6 may wait long to find that out.
    return [str(ip) for ip in sorted(ips, key=lambda ip: ip.version)]

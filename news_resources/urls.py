"""One identity for the many addresses of a page."""

import re
from functools import lru_cache
from urllib.parse import parse_qsl, quote, unquote_to_bytes, urlencode, urlsplit

from news_resources.digests import text_digest

# Only parameters known to leave the page as it is: any other may be what names the article.
_IDLE_PARAMETER = re.compile(
    r"""(utm|mtm|hsa|_hs|oly|vero)_\w+=.* | (_ga|_gl|_hsenc|_hsmi|__twitter_impression)=.*
    | (fb|g|d|ms|tw|tt|y)clid=.* | (gbraid|wbraid|gad_source|gad_campaignid|srsltid|mkt_tok|mibextid)=.*
    | (igshid|igsh|ocid|cmpid|intcmp|smtyp|xtor|s_cid|wt\.mc_id|ref_src|ref_url|mc_[ce]id)=.*
    | (fb_action_ids|fb_action_types|fb_source|guccounter|guce_referrer\w*|phpsessid|jsessionid)=.*
    | (_?amp|noamp|amp_js_v|amp_gsa|usqp)=.* | (outputtype|output|format|view)=amp""",
    re.VERBOSE | re.IGNORECASE,
)
# These track readers on an address that has a slug, but in `nota.php?ref=puente` they name the article.
_IDLE_AFTER_SLUG = re.compile(
    r"((mc|pk|ns|at)_\w+|cmp|ncid|icid|smid|ito|ssm)=.*|(ref|source|src|from|share|via)=[a-z_.-]*",
    re.IGNORECASE,
)
_SLUG = re.compile(r"(?:\w[-_]\w|\d{3})[^/]*$")
_SCRIPT = re.compile(r"\.(?:php\d?|aspx?|jsp|cfm|cgi|do)$", re.IGNORECASE)
_AMP_CACHE = re.compile(
    r"^https?://(?:[\w-]+\.cdn\.ampproject\.org/[cv]|(?:www\.)?google\.[a-z.]{2,6}/amp)/(?:s/)?(?=[\w-]+\.)"
)
_AMP_PATH = re.compile(r"^/amp(?=/.)|(?<=.)/amp(?=/|$)|\.amp(?=$|\.html?$)|_amp(?=\.html?$)")
_MIRROR = re.compile(r"^(?:(?:www\d?|m|mobile|amp)\.)+(?=[^.]+\.)")
_PLAIN_PATH = re.compile(r"[\w/.~-]*", re.ASCII)
# urlsplit takes several times as long, which shows in a large import.
_PARTS = re.compile(r"(?:[^:/?#]+:)?(?://([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?")
_WEB_URL = re.compile(r"(?i:https?)://[^\x00-\x20/?#<>\"\\@]+(?:[/?#][^\x00-\x1f\x7f]*)?")


def is_web_url(url: str) -> bool:
    """Whether a reader could follow this as a link: http or https, a host, and no password."""
    try:
        return bool(_WEB_URL.fullmatch(url) and site_of(url))
    except ValueError:
        return False


def site_of(url: str) -> str:
    """The host, without `www.` and its like, and the port if it is not a usual one."""
    return _site(_split(url)[0])


def in_domain(host: str | None, domain: str) -> bool:
    """Whether the host is the domain or a subdomain of it."""
    return f".{host}".endswith(f".{domain}")


def folders_of(url: str) -> list[str]:
    return _split(url)[1].strip("/").split("/")[:-1]


def is_script(path: str) -> bool:
    """Whether the path is that of a program, whose query says which page it shows."""
    return bool(_SCRIPT.search(path))


def normalise_url(url: str) -> str:
    """What is the same in all of a page's addresses. It is for comparing, and cannot be fetched."""
    netloc, path, query, fragment = _split(url)
    # A fragment that is a route names the page on a site built by scripts.
    route = f"#{fragment}" if fragment.startswith(("/", "!")) else ""
    path = _path(path)
    return f"{_site(netloc)}{path}{_query(query, path)}{route}"


def url_id(url: str) -> str:
    return text_digest(normalise_url(url))


@lru_cache(16)
def _split(url: str) -> tuple[str, ...]:
    url = _AMP_CACHE.sub("https://", url.strip()) if "amp" in url else url.strip()
    parts = _PARTS.match(url)
    assert parts  # every part is optional
    return parts.groups("")


@lru_cache(4096)
def _site(netloc: str) -> str:
    parts = urlsplit(f"//{netloc}")
    host = _MIRROR.sub("", (parts.hostname or "").rstrip("."))
    if not host.isascii():
        host = host.encode("idna").decode()
    return host if not host or parts.port in (None, 80, 443) else f"{host}:{parts.port}"


def _path(path: str) -> str:
    if not _PLAIN_PATH.fullmatch(path):
        segments = path.partition(";jsessionid=")[0].split("/")
        path = "/".join(quote(unquote_to_bytes(segment), safe="") for segment in segments)
    path = path.rstrip("/")
    return _AMP_PATH.sub("", path) if "amp" in path else path


def _query(query: str, path: str) -> str:
    if not query:
        return ""
    pairs = parse_qsl(query.replace("&amp;", "&"), keep_blank_values=True, errors="backslashreplace")
    kept = sorted(pair for pair in pairs if not _IDLE_PARAMETER.fullmatch("=".join(pair)))
    if _SLUG.search(path) and not is_script(path):
        kept = [pair for pair in kept if not _IDLE_AFTER_SLUG.fullmatch("=".join(pair))]
    return f"?{urlencode(kept)}" if kept else ""

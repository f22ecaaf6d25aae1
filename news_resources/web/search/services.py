"""The search services. Each turns a query into addresses, or raises SearchFailed."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any, Protocol

import httpx

from audit_graph.ports import SearchFailed
from news_resources.retrying import attempts
from news_resources.settings import Settings

RESULTS = 10  # the most that Serper gives
ATTEMPTS = 3
TIMEOUT_SECONDS = 20


class Service(Protocol):
    @property
    def name(self) -> str: ...

    def find(self, query: str, language: str, until: date) -> list[str]: ...


@dataclass(frozen=True)
class Serper:
    url: str
    key: str = field(repr=False)
    name = "Serper"

    def find(self, query: str, language: str, until: date) -> list[str]:
        advice = dict.fromkeys((401, 403), "check SERPER_API_KEY")
        advice[400] = "the account is out of credits, or is a free one that may not search by site"
        body = {"q": query, "hl": language, "num": RESULTS, "tbs": f"cdr:1,cd_max:{until:%m/%d/%Y}"}
        answer = _ask(self.name, advice, "POST", self.url, json=body, headers={"X-API-KEY": self.key})
        return _addresses(self.name, answer, "organic", "link")


@dataclass(frozen=True)
class SearXNG:
    url: str = field(repr=False)  # it may hold a password
    name = "SearXNG"

    def find(self, query: str, language: str, until: date) -> list[str]:
        """It has no cut-off by date, so only each page's own date keeps later ones out."""
        advice = {
            403: "add json to search.formats in its settings.yml",
            429: "turn off server.limiter in its settings.yml",
        }
        parameters = {"q": query, "language": language, "format": "json"}
        url = f"{self.url.rstrip('/').removesuffix('/search')}/search"
        answer = _ask(self.name, advice, "GET", url, params=parameters)
        found = _addresses(self.name, answer, "results", "url")
        if not found and answer.get("unresponsive_engines"):
            raise SearchFailed("SearXNG found nothing while some of its engines were not answering")
        return found


def configured_service(settings: Settings) -> Service | None:
    """Serper if it has a key, or else SearXNG if it has an address."""
    if settings.serper_api_key:
        return Serper(settings.serper_url, settings.serper_api_key.strip())
    return SearXNG(settings.searxng_url) if settings.searxng_url else None


def _may_pass(error: BaseException) -> bool:
    if isinstance(error, httpx.HTTPStatusError):
        return error.response.status_code == 429 or error.response.is_server_error
    return isinstance(error, httpx.TimeoutException | httpx.NetworkError | httpx.RemoteProtocolError)


def _ask(name: str, advice: dict[int, str], method: str, url: str, **request: Any) -> Any:
    """No message repeats a library's or the service's words, which could hold the key."""
    try:
        for attempt in attempts(ATTEMPTS, _may_pass):
            with attempt:
                reply = httpx.request(method, url, timeout=TIMEOUT_SECONDS, **request).raise_for_status()
        return reply.json()
    except httpx.HTTPStatusError as error:
        status = error.response.status_code
        hint = f": {advice[status]}" if status in advice else ""
        raise SearchFailed(f"{name} answered HTTP {status}{hint}") from None
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeEncodeError) as error:
        raise SearchFailed(f"{name} could not be reached ({type(error).__name__})") from None
    except ValueError:
        raise SearchFailed(f"{name} did not answer with JSON") from None


def _addresses(name: str, answer: Any, results: str, address: str) -> list[str]:
    found = answer.get(results) if isinstance(answer, dict) else None
    if not isinstance(found, list):
        raise SearchFailed(f"{name} answered without a list of results")
    return [
        result[address]
        for result in found
        if isinstance(result, dict) and isinstance(result.get(address), str)
    ]

"""Pages that scripts build, rendered by crawl4ai in a Chromium that has no network of its own.

Every request of a page is answered through the fetcher, so the address guard, robots.txt, the host's
delay and the size cap hold in the browser as they do outside it.
"""

import asyncio
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, Self

from news_resources.errors import first_line
from news_resources.progress import say
from news_resources.settings import cache_folder
from news_resources.web.fetch import Fetcher
from news_resources.web.replies import FetchError, Reply, check_size

PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# What gets past the interception of requests (sockets, WebRTC, Chromium's own calls home) finds no address.
OFFLINE = [
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-background-networking",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
]
TABS = 4
REQUESTS_PER_PAGE = 50
SCRIPTS_KEPT_BYTES = 50e6


class Browser:
    """Starts on first need, so that a crawl of plain pages never does."""

    def __init__(self, web: Fetcher) -> None:
        self.web = web
        self._crawler: Any = None
        self._starting = asyncio.Lock()
        self._failure: str | None = None
        self._tabs = asyncio.Semaphore(TABS)
        self._scripts: dict[str, Reply] = {}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._crawler:
            await self._crawler.close()

    async def render(self, reply: Reply) -> Reply:
        """The fetched page once its scripts have run."""
        if "html" not in reply.headers.get("content-type", "html"):
            return reply
        await self._start()
        from crawl4ai import CrawlerRunConfig

        limits = self.web.edition.crawl
        visit: dict[str, Any] = {"reply": reply}
        config = CrawlerRunConfig(shared_data=visit, verbose=False, body_visibility_timeout=1000)
        async with self._tabs:
            rendering = asyncio.create_task(self._crawler.crawl(reply.url, config))
            try:
                # Not cancelled: closing the tab is what stops a script that never ends.
                html = (await asyncio.wait_for(asyncio.shield(rendering), limits.timeout_seconds)).html
            except Exception as error:  # crawl4ai's errors share no base class
                raise FetchError(f"the browser could not build the page: {first_line(error)}") from error
            finally:
                if "page" in visit:
                    await visit["page"].close()
                rendering.cancel()
                await asyncio.gather(rendering, return_exceptions=True)
        body = html.encode(errors="replace")
        check_size(len(body), int(limits.max_megabytes * 1e6))
        # Without the shell's ETag, which says nothing of what its scripts will fetch next time.
        return replace(reply, headers={"content-type": "text/html; charset=utf-8"}, body=body)

    async def _start(self) -> None:
        async with self._starting:
            if not self._crawler and not self._failure:
                try:
                    crawler = await asyncio.to_thread(chromium_crawler, self.web.user_agent, OFFLINE)
                    crawler.set_hook("on_page_context_created", self._intercept)
                    crawler.set_hook("before_retrieve_html", self._settle)
                    await crawler.start()
                    self._crawler = crawler
                except Exception as error:
                    self._failure = f"Chromium could not be started: {first_line(error)}"
        if self._failure:
            raise FetchError(self._failure)

    async def _intercept(self, page: Any, config: Any, **_: Any) -> None:
        from playwright.async_api import Error

        config.shared_data["page"] = page
        documents, requests = count(), count()

        async def answer(route: Any) -> None:
            request = route.request
            kind, reply = request.resource_type, None
            needed = kind in ("script", "xhr", "fetch") and request.method == "GET"
            if kind == "document" and next(documents) == 0:
                reply = config.shared_data["reply"]
            elif needed and next(requests) < REQUESTS_PER_PAGE:
                reply = await self._fetch(request.url, keep=kind == "script")
            with suppress(Error):  # the tab has closed
                if reply:
                    shown = ("content-type", "access-control-allow-origin")
                    headers = {name: reply.headers[name] for name in shown if name in reply.headers}
                    await route.fulfill(status=reply.status, headers=headers, body=reply.body)
                else:
                    await route.abort("aborted")

        await page.route("**/*", answer)

    async def _fetch(self, url: str, keep: bool) -> Reply | None:
        try:
            reply = self._scripts.get(url) or await self.web.get(url)
        except FetchError:
            return None
        if keep and sum(len(script.body) for script in self._scripts.values()) < SCRIPTS_KEPT_BYTES:
            self._scripts[url] = reply
        return reply

    async def _settle(self, page: Any, **_: Any) -> None:
        from playwright.async_api import TimeoutError

        with suppress(TimeoutError):  # some pages never stop asking
            await page.wait_for_load_state(
                "networkidle", timeout=self.web.edition.crawl.timeout_seconds * 500
            )


def chromium_crawler(user_agent: str, flags: list[str]) -> Any:
    """crawl4ai's browser, on the Chromium that this machine has."""
    os.environ |= {
        "CRAWL4AI_NO_CLOUD_NOTICE": "1",
        "CRAWL4_AI_BASE_DIRECTORY": str(cache_folder()),
        "PYTHON_DOTENV_DISABLED": "1",
    }
    # Chromium's sandbox refuses to run as root.
    os.environ.setdefault("CRAWL4AI_CHROMIUM_SANDBOX", str(os.geteuid() != 0).lower())
    from crawl4ai import BrowserConfig
    from crawl4ai.async_crawler_strategy import AsyncPlaywrightCrawlerStrategy
    from crawl4ai.async_logger import AsyncLogger

    config = BrowserConfig(user_agent=user_agent, extra_args=flags, memory_saving_mode=True, verbose=False)
    crawler = AsyncPlaywrightCrawlerStrategy(config, logger=AsyncLogger(verbose=False))
    # crawl4ai has no setting for the program's path.
    options = crawler.browser_manager._build_browser_args() | {"executable_path": find_chromium()}
    crawler.browser_manager._build_browser_args = lambda: options
    return crawler


def find_chromium() -> str:
    if found := next(filter(None, map(shutil.which, PROGRAMS)), None):
        return found
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        downloaded = playwright.chromium.executable_path
    if not Path(downloaded).exists():
        say("Downloading Chromium, once, for pages that scripts build.")
        command = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
        if subprocess.run(command, capture_output=True, timeout=600).returncode:
            raise FetchError("it is not on PATH, and could not be downloaded")
    return downloaded

"""`contraste dev`, driven in Chromium as a data engineer would."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from news_cli.demo.sites import serving_sites

pytestmark = pytest.mark.slow
BACKFILLS = "{partitionBackfillsOrError{... on PartitionBackfills{results{status}}}}"


def wait_for(condition, seconds):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline
        time.sleep(1)
    return outcome


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def dagster(contraste, tmp_path):
    """The UI's address, over the demo's sites."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with serving_sites() as edition:
        (tmp_path / "edition.toml").write_text(edition)
        contraste.environment["CONTRASTE_EDITION"] = str(tmp_path / "edition.toml")
        command = [Path(sys.executable).with_name("contraste"), "dev", "--port", str(port)]
        with subprocess.Popen(command, env=os.environ | contraste.environment) as dev:
            try:
                wait_for(lambda: is_listening(port), 120)
                yield f"http://127.0.0.1:{port}"
            finally:
                dev.send_signal(signal.SIGTERM)
    assert not is_listening(port)


def test_the_ui_shows_the_lineage_and_backfills(dagster, contraste):
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking"]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags).new_page()
        page.route(lambda url: not url.startswith(dagster), lambda route: route.abort())
        page.set_default_timeout(60_000)
        page.goto(f"{dagster}/asset-groups")
        for stage in ("ingestion", "stories", "audit", "publication"):
            expect(page.get_by_text(stage, exact=True).first).to_be_visible(timeout=60_000)
        page.get_by_role("button", name="Materialize all").click()
        page.get_by_text("Show all partitions").click()
        days = page.get_by_role("dialog").locator("input[type=text]")
        days.fill("[2026-03-10...2026-03-11]")
        days.press("Enter")
        page.get_by_role("button", name="Launch backfill").click()

        def outcome():
            answer = httpx.post(f"{dagster}/graphql", json={"query": BACKFILLS}, timeout=60).json()
            results = answer["data"]["partitionBackfillsOrError"]["results"]
            return [result["status"] for result in results if result["status"] != "REQUESTED"]

        assert wait_for(outcome, 600) == ["COMPLETED_SUCCESS"]
    assert len([json.loads(line) for line in contraste("export", "published").stdout.splitlines()]) == 9

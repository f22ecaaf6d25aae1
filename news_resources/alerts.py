"""Tells the operator's webhook, if there is one, of a fault."""

import html
from typing import Literal

import httpx

from news_resources.db.alerts import mark_sent, was_sent_lately
from news_resources.db.connection import locked
from news_resources.newsroom import Newsroom
from news_resources.progress import say

LONGEST_TEXT = 1500  # Discord takes 2,000 characters, escapes included


def alert(room: Newsroom, event: Literal["run_failed", "site_down"], subject: str, text: str) -> None:
    """A subject is told at most once a day. A webhook that fails stops nothing."""
    if not (webhook := room.settings.alert_webhook):
        return
    with locked(room.db, "alerts"):
        if was_sent_lately(room.db, subject):
            return
        # Headlines and sites' errors are outside text, and chat services read <...> and @all as mentions.
        told = html.escape(f"Contraste ({room.edition.id}): {text}"[:LONGEST_TEXT], quote=False)
        told = told.replace("@", "@\N{ZERO WIDTH SPACE}")
        try:
            body = {"text": told, "event": event, "edition": room.edition.id}
            httpx.post(webhook, json=body, timeout=10).raise_for_status()
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            # The error's own words hold the address, which is a secret.
            status = isinstance(error, httpx.HTTPStatusError) and f"HTTP {error.response.status_code}"
            why = status or type(error).__name__
            say(f"Warning: an alert was not delivered ({why}): check CONTRASTE_ALERT_WEBHOOK.")
        else:
            mark_sent(room.db, subject)

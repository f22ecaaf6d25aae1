"""What a page declares about itself, in JSON-LD and meta tags."""

import html
import json
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from lxml.html import HtmlElement

from news_resources.web.extract.blocks import parse, read_blocks, tidy

Node = dict[str, Any]
_TAG = re.compile(r"</\w+>|<br\b")


class Declared:
    def __init__(self, tree: HtmlElement) -> None:
        self.tree = tree
        self._meta: dict[str, list[str]] = {}
        for tag in tree.iter("meta"):
            for key in {tag.get(name, "").lower() for name in ("property", "name", "itemprop", "http-equiv")}:
                self._meta.setdefault(key, []).append(tag.get("content", ""))
        self._nodes = [node for script in tree.iter("script") for node in _json_ld(script)]
        self._by_id = {
            node["@id"]: node for node in self._nodes if isinstance(node.get("@id"), str) and "name" in node
        }
        self.articles = [node for node in self._nodes if any(map(_is_article_type, _types(node)))]

    @cached_property
    def titles(self) -> list[str]:
        """The article's stated headline, its title for sharing, and the window's. Any may be empty."""
        window = [_plain(self.tree.findtext("head/title") or "")]
        return [
            next(iter(found), "")[:500] for found in (self.article("headline"), self.meta("og:title"), window)
        ]

    @property
    def descriptions(self) -> list[str]:
        return self.meta("og:description", "description") + self.article("description")

    @cached_property
    def paragraphs(self) -> list[str]:
        """The article's body, which sites declare as plain lines or as HTML."""
        bodies = [node.get("articleBody") for node in self.articles] + self._meta.get("articletext", [])
        body = html.unescape(next((body for body in bodies if body and isinstance(body, str)), ""))
        if _TAG.search(body):
            body = "\n".join(block.text for block in read_blocks(parse(f"<body>{body}")))
        return list(filter(None, map(_plain, body.splitlines())))

    def of_type(self, *names: str) -> list[Node]:
        return [node for node in self._nodes if set(_types(node)) & set(names)]

    def meta(self, *keys: str) -> list[str]:
        return [text for key in keys for value in self._meta.get(key, ()) if (text := _plain(value))]

    def article(self, key: str) -> list[str]:
        """The values of a property of the page's article."""
        return next((found for node in self.articles if (found := self.values(node, key))), [])

    def values(self, node: Node, key: str) -> list[str]:
        """A property as strings, be it a string, a named thing, a reference to one, or a list of those."""
        found = []
        for value in _listed(node.get(key)):
            if isinstance(value, dict):
                value = value.get("name") or self._by_id.get(str(value.get("@id")), {}).get("name")
            found += [_plain(text) for text in _listed(value) if isinstance(text, str)]
        return list(filter(None, found))


def _plain(text: str) -> str:
    """Some sites escape their metadata twice."""
    return tidy(html.unescape(html.unescape(text)))


def _types(node: Node) -> list[str]:
    return [str(name).rpartition("/")[2] for name in _listed(node.get("@type"))]


def _is_article_type(name: str) -> bool:
    return name.lower().endswith(("article", "posting", "report"))


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _json_ld(script: HtmlElement) -> Iterator[Node]:
    if "ld+json" not in script.get("type", ""):
        return
    try:
        pending = [json.loads(script.text or "", strict=False)]
    except (ValueError, RecursionError):
        return
    for item in pending:
        if isinstance(item, list):
            pending += item
        elif isinstance(item, dict):
            yield item
            pending += [item.get("@graph"), item.get("mainEntity")]

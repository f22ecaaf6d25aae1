"""Decides whether a text is new, an edit, or one already held. `versioned.py` carries the decisions out."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

# A short body ("Watch the video") or a notice run again next week is not a change of address.
SHORTEST_BODY = 150
MOVES_WITHIN = timedelta(days=2)


@dataclass(kw_only=True)
class Text:
    id: str
    url: str
    outlet: str
    title: str | None
    text: str
    version: str
    published_at: datetime
    day: date
    published_as: str | None = None
    seen_at: datetime | None = None
    body_key: str | None = None


@dataclass
class Saved:
    new: int = 0
    edited: int = 0
    unchanged: int = 0
    other_date: int = 0  # of those already held, the ones that came with another time of publication
    redated: int = 0  # and of these, the ones that took it


@dataclass
class Stored:
    id: str
    version: str
    outlet: str
    body_key: str | None
    published_at: datetime
    seen_at: datetime | None
    past: list[str]

    def gives_way_to(self, text: Text) -> bool:
        """The later fetch wins. With no times to go by, a version wins once, so a second import is idle."""
        if self.seen_at and text.seen_at:
            return text.seen_at >= self.seen_at
        return text.version not in self.past


class Changes:
    """What one batch does to the tables, worked out text by text so that batching cannot alter it."""

    def __init__(self, stored: list[Stored], aliases: dict[str, str], saved: Saved, redate: bool) -> None:
        self.saved, self.redate = saved, redate
        self.new: list[Text] = []
        self.edits: list[dict[str, Any]] = []
        self.outdated: list[dict[str, Any]] = []
        self.aliases: list[dict[str, Any]] = []
        self.sightings: list[dict[str, Any]] = []
        self.dates: list[dict[str, Any]] = []
        self._by_address = {held.id: held for held in stored}
        self._by_address |= {alias: self._by_address[id] for alias, id in aliases.items()}
        self._by_body: defaultdict[str | None, list[Stored]] = defaultdict(list)
        for held in stored:
            self._by_body[held.body_key].append(held)

    def add(self, text: Text) -> None:
        if held := self._by_address.get(text.id) or self._moved(text):
            row = vars(text) | {"id": held.id}
            self._compare_texts(held, text, row)
            self._compare_times(held, text, row)
        else:
            held = Stored(
                text.id, text.version, text.outlet, text.body_key, text.published_at, text.seen_at, []
            )
            self._by_address[text.id] = held
            self._by_body[text.body_key].append(held)
            self.new.append(text)
            self.saved.new += 1

    def _moved(self, text: Text) -> Stored | None:
        if not text.body_key or len(text.text) < SHORTEST_BODY:
            return None
        for held in self._by_body.get(text.body_key, ()):
            same = (held.outlet, held.body_key) == (text.outlet, text.body_key)
            if same and abs(held.published_at - text.published_at) <= MOVES_WITHIN:
                self._by_address[text.id] = held
                self.aliases.append({"alias": text.id, "id": held.id, "url": text.url})
                return held
        return None

    def _compare_texts(self, held: Stored, text: Text, row: dict[str, Any]) -> None:
        if text.version != held.version and held.gives_way_to(text):
            held.past.append(held.version)
            held.version, held.body_key = text.version, text.body_key
            self._by_body[held.body_key].append(held)
            self.edits.append(row)
            self.saved.edited += 1
            return
        if text.version != held.version and text.version not in held.past:
            held.past.append(text.version)
            self.outdated.append(row)
        self.saved.unchanged += 1

    def _compare_times(self, held: Stored, text: Text, row: dict[str, Any]) -> None:
        if (
            text.seen_at
            and text.version == held.version
            and (not held.seen_at or text.seen_at > held.seen_at)
        ):
            held.seen_at = text.seen_at
            self.sightings.append(row)
        if text.id == held.id and text.published_at != held.published_at:
            self.saved.other_date += 1
            if self.redate:
                held.published_at = text.published_at
                self.dates.append(row)
                self.saved.redated += 1

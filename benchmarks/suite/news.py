"""Invented news in plain English, so that the models and the audit have real work to do."""

import random
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import count, islice
from pathlib import Path

from benchmarks.invented_archive import OUTLETS, SYLLABLES

PARTS = tomllib.loads(Path(__file__).with_name("news.toml").read_text("utf-8"))
LISTS = {name: words.split() for name, words in PARTS.items() if isinstance(words, str)}
OFFICE = "Records Office"
DOCUMENTS_A_DAY = 20
SHARED_EVERY, REPRINTED, MISCOUNTED = 7, 0.15, 0.05  # one event in seven is in several outlets


@dataclass(frozen=True)
class Piece:
    slug: str
    outlet: str
    title: str
    sentences: list[str]
    published_at: datetime

    def record(self) -> dict[str, str]:
        return {
            "url": f"https://{self.outlet.split()[1].lower()}.example/{self.slug}",
            "outlet": self.outlet,
            "title": self.title,
            "text": "\n".join(self.sentences),
            "published_at": self.published_at.isoformat(),
        }


class Event:
    """The same facts for the same day and number."""

    def __init__(self, day: date, number: int) -> None:
        self.day, self.name = day, f"{day}-{number}"
        dice = random.Random(self.name)
        self.outlets = dice.sample(OUTLETS, len(OUTLETS))
        self.size = 1 if number % SHARED_EVERY else dice.randint(2, 6)
        first, second = _details(dice), _details(dice)
        self.details = first | {f"other_{name}": value for name, value in second.items()}
        self.details |= {"rival": second["body"], "critic": second["person"], "weekday": f"{day:%A}"}

    def told_by(self, outlet: str) -> Piece:
        dice = random.Random(f"{self.name} {outlet}")
        moment = datetime.combine(self.day, time(6), UTC) + timedelta(minutes=dice.randrange(900))
        if dice.random() < REPRINTED:
            dice.seed(f"{self.name} wire")
        details = self.details | ({"count": dice.randint(3, 900)} if dice.random() < MISCOUNTED else {})

        def worded(frame: str) -> str:
            return re.sub(r"{any_(\w+)}", lambda slot: str(_any(slot[1], dice)), frame).format(**details)

        headline, lead, *facts = map(dice.choice, PARTS["facts"])
        frames = [lead, *(fact for fact in facts if dice.random() < 0.7), *dice.choices(PARTS["asides"], k=9)]
        sentences = [f"{worded(frame + dice.choice(PARTS['tails']))}." for frame in frames]
        return Piece(f"{self.name}-{outlet.split()[1].lower()}", outlet, worded(headline), sentences, moment)

    def articles(self) -> Iterator[Piece]:
        return map(self.told_by, self.outlets[: self.size])


def articles_of(day: date, how_many: int) -> list[Piece]:
    return list(islice((piece for n in count() for piece in Event(day, n).articles()), how_many))


def documents_of(day: date, how_many: int = DOCUMENTS_A_DAY) -> list[Piece]:
    """A trusted source's own account of some of the events that several outlets cover."""
    return [Event(day, 2 * SHARED_EVERY * n).told_by(OFFICE) for n in range(how_many)]


def late_articles(days: list[date]) -> list[Piece]:
    """Ten, spread over the days. Each joins one of the best-covered stories, which is the costliest case."""
    events = [
        Event(days[n % len(days)], SHARED_EVERY * m) for n in range(10) for m in range(4 * n, 4 * n + 4)
    ]
    largest = [max(events[at : at + 4], key=lambda event: event.size) for at in range(0, len(events), 4)]
    return [event.told_by(event.outlets[event.size]) for event in largest]


def _name(dice: random.Random) -> str:
    return ("".join(dice.choices(SYLLABLES, k=dice.randint(2, 3))) + dice.choice("nrlskm")).title()


def _any(kind: str, dice: random.Random) -> object:
    if kind in ("town", "person"):
        return " ".join(_name(dice) for _ in range(1 + (kind == "person")))
    if kind == "count":
        return dice.randint(3, 900)
    return dice.choice(LISTS[{"quality": "qualities", "verb": "verbs", "role": "roles"}.get(kind, kind)])


def _details(dice: random.Random) -> dict[str, object]:
    kinds = ("town", "person", "count", "things", "quality", "workers", "verb", "role")
    return {kind: _any(kind, dice) for kind in kinds} | {
        "body": f"{_name(dice)} {_any('bodies', dice)}",
        "millions": dice.randint(2, 400),
        "many": f"{dice.randint(11, 990) * 100:,}",
        "few": dice.randint(12, 300),
        "percent": dice.randint(2, 60),
        "months": dice.randint(3, 40),
        "year": dice.randint(2005, 2025),
    }

"""A request's words, each with the part that it can play in taking a stance. `CODE.toml` has the lists."""

import re
import tomllib
from collections.abc import Sequence
from enum import Flag, auto
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from audit_graph.text.language import language
from audit_graph.text.words import fold

LONGEST_PHRASE = 5  # words
FEW = 3  # unlisted words that an opinion may have

QUOTED = r"""“[^“”]*”|«[^«»]*»|(?<!\w)(?:"[^"“]*?["”]|"[^"]*"|‘.{1,999}?’|'\w.{0,999}?')(?!\w)"""
_TOKEN = re.compile(
    rf" ?(?:(?P<quote>{QUOTED})|https?://\S*[^\s.,?!)]|[\w$€£#@]+(?:[-'’.,:/&]\w+)*%?|[.?!…]+|\S)"
)


class Kind(Flag):
    # From the word lists, which say what each is.
    ME = auto()
    US = auto()
    OTHERS = auto()
    ANYONE = auto()
    THINKS = auto()
    JUDGES = auto()
    TRUE = auto()
    FALSE = auto()
    FINDINGS = auto()
    SAYS = auto()
    RUMOUR = auto()
    ASKS = auto()
    WONDERS = auto()
    DOUBTS = auto()
    CLAIM = auto()
    HEDGE = auto()
    FILLER = auto()
    LEAD_IN = auto()
    THAT = auto()
    WHETHER = auto()
    CONDITION = auto()
    OPEN = auto()
    JOIN = auto()
    NOT = auto()
    DUMMY = auto()
    EXISTS = auto()
    COPULA = auto()
    ARTICLE = auto()
    LINK = auto()
    GLUE = auto()
    KIN = auto()
    DEFINITE = auto()
    BRIDGE = auto()  # a clause can follow these with no "that", in a language that omits it
    # From their shape.
    WORD = auto()  # any other word
    VERB = auto()  # such a word, in the past tense
    NAME = auto()  # or a figure
    QUOTE = auto()  # a whole quotation, which is never looked into
    PAUSE = auto()
    STOP = auto()
    SYMBOL = auto()


CONTENT = Kind.WORD | Kind.NAME | Kind.QUOTE | Kind.ANYONE
SPECIFIC = Kind.NAME | Kind.QUOTE
MARKS = Kind.PAUSE | Kind.STOP | Kind.SYMBOL
ASKER = Kind.ME | Kind.US | Kind.RUMOUR
OPINION = Kind.THINKS | Kind.JUDGES | Kind.RUMOUR | Kind.HEDGE
STANCE = OPINION | Kind.TRUE | Kind.FALSE | Kind.FINDINGS | Kind.SAYS | Kind.ASKS | Kind.CLAIM


class Token(NamedTuple):
    text: str  # with the space before it
    kind: Kind

    @property
    def key(self) -> str:
        return self.text.strip().lower().replace("’", "'")

    def is_a(self, kind: Kind) -> bool:
        return bool(self.kind._value_ & kind._value_)  # several times faster than Flag's own &


Tokens = Sequence[Token]


@cache
def grammar(code: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{code}.toml").read_text("utf-8"))


def entries(listed: str) -> list[str]:
    return [" ".join(entry.split()) for entry in listed.split(",") if entry.strip()]


@cache
def _kinds(code: str) -> dict[str, Kind]:
    """People leave accents and apostrophes out, but never put them in: "creó" is not "creo"."""
    kinds: dict[str, Kind] = {}
    for name, listed in grammar(code)["words"].items():
        for entry in entries(listed):
            kinds[entry] = kinds.get(entry, Kind(0)) | Kind[name.upper()]
    kinds |= {entry: kind | Kind.GLUE for entry, kind in kinds.items() if kind & Kind.KIN}
    if grammar(code)["omits_that"]:
        bridges = Kind.THINKS | Kind.TRUE | Kind.SAYS | Kind.RUMOUR
        kinds |= {entry: kind | Kind.BRIDGE for entry, kind in kinds.items() if kind & bridges}
    careless = {fold(entry).replace("'", ""): kind for entry, kind in kinds.items()}
    return careless | kinds | dict.fromkeys(entries(grammar(code)["other_words"]), Kind(0))


def tag(text: str, code: str) -> list[Token]:
    """The longest listed phrase is one token."""
    found, tokens, start = list(_TOKEN.finditer(text)), list[Token](), 0
    kinds = _kinds(code)
    while start < len(found):
        for end in range(min(start + LONGEST_PHRASE, len(found)), start, -1):
            token = Token("".join(match[0] for match in found[start:end]), Kind.QUOTE)
            if kind := kinds.get(token.text.strip(), kinds.get(token.key)):
                break
        opens = not tokens or tokens[-1].is_a(Kind.STOP | Kind.SYMBOL) or tokens[-1].key == ":"
        is_anothers = kind and (kind & Kind.KIN or (kind == Kind.GLUE and token.text.istitle()))
        if is_anothers and count(tokens[-1:], Kind.DEFINITE):
            kind = None  # "my doctor" and "the post" are the asker's, but not "the doctor" and "the Post"
        if not found[start]["quote"]:
            token = Token(token.text, kind or _shape(token, opens))
        if token.kind == Kind.WORD:
            token = Token(token.text, _by_its_form(token.key, tokens[-1].key if tokens else "", code))
        tokens.append(token)
        start = end
    return tokens


def _by_its_form(word: str, previous: str, code: str) -> Kind:
    """An ending can tell who speaks, or that something happened."""
    for name, pattern in grammar(code).get("forms", {}).items():
        if re.fullmatch(pattern, f"{previous} {word}", re.VERBOSE):
            return Kind[name.upper()]
    return Kind.WORD | Kind.VERB if language(code).past_tense.fullmatch(word) else Kind.WORD


def _shape(token: Token, opens_a_sentence: bool) -> Kind:
    text = token.text.strip()
    if text[0] in ".?!…":
        return Kind.STOP
    if text in ",;:()—–-" or is_emoji(text):
        return Kind.PAUSE
    if "://" in text or not any(map(str.isalnum, text)):
        return Kind.SYMBOL
    is_plain = (text[1:] if opens_a_sentence else text).islower() and not any(map(str.isdigit, text))
    return Kind.WORD if is_plain else Kind.NAME


def is_emoji(text: str) -> bool:
    return text[0] >= "\u2600" and not text[0].isalnum()


def count(tokens: Tokens, kind: Kind) -> int:
    return sum(token.is_a(kind) for token in tokens)


def is_only(tokens: Tokens, kind: Kind) -> bool:
    return all(token.is_a(kind | MARKS) for token in tokens)


def words_of(tokens: Tokens) -> list[Token]:
    return [token for token in tokens if not token.is_a(MARKS)]


def spell(tokens: Tokens) -> str:
    return "".join(token.text for token in tokens).strip()

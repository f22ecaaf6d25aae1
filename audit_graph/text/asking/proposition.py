"""The claim in a request, the same however it is asked and whatever the asker thinks of it."""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import dropwhile, pairwise
from typing import NamedTuple

from audit_graph.text.asking.frames import closing, opening
from audit_graph.text.asking.remarks import is_chatter, is_remark, is_subjectless, states
from audit_graph.text.asking.statements import in_statement_order, in_the_indicative
from audit_graph.text.asking.tokens import (
    ASKER,
    CONTENT,
    MARKS,
    STANCE,
    Kind,
    Token,
    Tokens,
    count,
    entries,
    grammar,
    is_emoji,
    spell,
    tag,
    words_of,
)
from audit_graph.text.asking.voice import verdict_in
from audit_graph.text.language import language, language_codes

SHORTEST_QUOTED_CLAIM = 3  # words
_ENDED = re.compile(r"[.?!…][\"”»’']*$")
_ABBREVIATED = re.compile(r"(?:\b[A-Z]\.|\.\w\.|\.\.\.|…|\b(?P<word>\w\w+)\.)$")
_STRAY = "¿¡,;:—–“”\"«»‘’'"


class Role(IntEnum):
    CLAIM = 0
    CHATTER = 1
    REMARK = 2


class Sentence(NamedTuple):
    text: str
    role: Role
    weight: int
    is_framed: bool = False


def proposition(request: str, code: str) -> str:
    """Words are only ever cut from around the claim. A request with no claim in it is returned whole."""
    sentences, is_reply = [], False
    for text in _sentences(request, code):
        sentences.append(_reduce(text, _language_of(text, code), is_reply))
        is_reply = text.endswith("?")
    if not (sentences := _that_claim(sentences, code)):
        return request
    return _as_a_sentence(" ".join(sentence.text for sentence in sentences), code)


def only_respelt(request: str, claim: str, code: str) -> bool:
    """Whether the request was that very statement, but for capitals, marks or an opening "but"."""

    def letters(text: str) -> list[str]:
        spoken = dropwhile(lambda token: token.is_a(Kind.JOIN), words_of(tag(text, code)))
        return re.findall(r"\w", spell(list(spoken)).lower())

    return not request.endswith("?") and letters(request) == letters(claim)


def _that_claim(sentences: list[Sentence], code: str) -> list[Sentence]:
    """Once the asker has spoken, a short sentence stays only if it states something."""
    if all(sentence.role == Role.CLAIM and not sentence.is_framed for sentence in sentences):
        return sentences
    if not (spoken := [sentence for sentence in sentences if sentence.role != Role.REMARK]):
        return []
    main, stems = max(spoken, key=_likelihood), language(code).stems
    return [
        s
        for s in spoken
        if s is main
        or (s.role == Role.CLAIM and (stems(s.text) & stems(main.text) or states(tag(s.text, code))))
    ]


def _likelihood(sentence: Sentence) -> tuple[bool, bool, int]:
    """Of being the claim."""
    is_claim = sentence.role == Role.CLAIM
    return is_claim, is_claim and sentence.is_framed and sentence.weight > 2, sentence.weight


def _sentences(request: str, code: str) -> Iterator[str]:
    """After an abbreviation or an ellipsis, only a remark is a new sentence."""
    tokens, pieces = tag(request, code), list[list[Token]]([[]])
    for token, following in pairwise([*tokens, tokens[0]]):
        pieces[-1].append(token)
        is_over = _ENDED.search(spell(pieces[-1][-2:])) and following.text[0] == " "
        if is_over and not (token.is_a(Kind.QUOTE) and following.text.islower()):
            pieces.append([])
    sentence = pieces[0]
    for piece in pieces[1:]:
        last = _ABBREVIATED.search(spell(sentence[-2:]))
        goes_on = last and (not last["word"] or language(code).abbreviations.fullmatch(last["word"]))
        if goes_on and not (is_remark(piece) and (count(piece, STANCE) or not spell(piece).islower())):
            sentence += piece
        else:
            yield spell(sentence)
            sentence = piece
    yield spell(sentence)


def _language_of(sentence: str, usual: str) -> str:
    """People also ask in one language about a claim in another."""
    return max(
        language_codes(),
        key=lambda code: count(tag(sentence, code), ~(CONTENT | MARKS)) + 1.5 * (code == usual),
    )


def _reduce(sentence: str, code: str, is_reply: bool) -> Sentence:
    whole = tag(sentence, code)
    stop = "".join(token.key for token in whole[-2:] if token.is_a(Kind.STOP))
    if not words_of(whole) or (not count(whole, CONTENT) and (is_remark(whole) or "?" in stop)):
        return Sentence(sentence, Role.REMARK, 0)
    tokens, frame, is_asked = _unframed(_trimmed(whole), code, "?" in stop)
    if (quoted := _quoted_claim(tokens)) is not None:
        return Sentence(proposition(quoted, code), Role.CLAIM, len(quoted.split()), is_framed=True)
    is_framed = count(frame, STANCE) > 0 and not frame[-1].is_a(Kind.PAUSE)
    chatter = is_chatter(tokens, stop, is_framed=is_framed, is_reply=is_reply) or (
        not language(code).drops_subjects and is_subjectless(tokens)
    )
    text = spell(tokens)
    if count(frame, Kind.DOUBTS | Kind.NOT | Kind.FALSE | Kind.JUDGES) and frame[-1].is_a(Kind.THAT):
        text = in_the_indicative(text, code)
    is_open = is_asked and tokens[0].is_a(Kind.OPEN) and not tokens[0].is_a(Kind.THAT)
    if is_open and spell(_trimmed(whole)).endswith(text):
        text = sentence
    elif is_asked:
        text = _as_a_sentence(in_statement_order(text, code), code)
    else:
        text = sentence if tokens == _trimmed(whole) else _as_a_sentence(text, code)
    return Sentence(text, Role(chatter), count(tokens, CONTENT), bool(frame))


def _unframed(tokens: Tokens, code: str, is_asked: bool) -> tuple[Tokens, Tokens, bool]:
    """The claim, what was cut from before it, and whether it is still a question."""
    frame: list[Token] = []
    omits_that = grammar(code)["omits_that"]
    while True:
        is_framed = count(frame, ASKER | Kind.THINKS | Kind.ASKS) > 0
        if start := opening(tokens, code, is_asked=is_asked, is_framed=is_framed):
            frame += tokens[:start]
            is_asked &= frame[-1].is_a(Kind.PAUSE | Kind.HEDGE)
            tokens = tokens[start:]
            is_a_subject = count(frame[-3:], Kind.CLAIM) and frame[-1].is_a(Kind.THAT)
            if is_a_subject or count(frame[:1], Kind.ANYONE):
                tokens = tokens[: len(tokens) - verdict_in(tokens)]
        elif tokens[0].is_a(Kind.THAT) and not omits_that and is_asked and tokens[1:]:
            tokens = tokens[1:]  # an echo: "¿Que subieron los precios?"
        elif (end := closing(tokens, is_asked)) < len(tokens):
            tokens = tokens[:end]
        else:
            return _without_asides(tokens), frame, is_asked
        tokens = _trimmed(tokens)


def _without_asides(tokens: Tokens) -> Tokens:
    """ "Prices, I think, rose." """
    pauses = [place for place, token in enumerate(tokens) if token.is_a(Kind.PAUSE)]
    for start, end in pairwise(pauses):
        aside = tokens[start : end + 1]
        if is_remark(aside) and count(aside, Kind.ME) and count(aside, STANCE) and tokens[end + 1 :]:
            return _without_asides([*tokens[:start], *tokens[end + 1 :]])
    return tokens


def _quoted_claim(tokens: Tokens) -> str | None:
    """What is quoted, if the other words only take a stance on it."""
    quotes = [token for token in tokens if token.is_a(Kind.QUOTE)]
    rest = [token for token in tokens if not token.is_a(Kind.QUOTE)]
    if len(quotes) != 1 or (words_of(rest) and not is_remark(rest)):
        return None
    quoted = quotes[0].text.strip()[1:-1].strip()
    return quoted if len(quoted.split()) >= SHORTEST_QUOTED_CLAIM else None


def _trimmed(tokens: Tokens) -> Tokens:
    """Without the marks at its ends that belong to no word."""
    start, end = 0, len(tokens)
    while start < end and _is_stray(tokens[start]):
        start += 1
    while start < end and _is_stray(tokens[end - 1]):
        end -= 1
    return tokens[start:end]


def _is_stray(token: Token) -> bool:
    return token.is_a(Kind.STOP) or token.key in _STRAY or is_emoji(token.key)


def _as_a_sentence(text: str, code: str) -> str:
    """One spelling for all requests: a capital and a full stop. An open question keeps its mark."""
    if text.endswith("?"):
        return text
    tokens = _trimmed(tag(text, code))
    while len(tokens) > 1 and tokens[0].kind == Kind.JOIN:
        tokens = _trimmed(tokens[1:])
    text = spell(tokens) or text
    if not text.startswith(tuple(entries(grammar(code)["never_capitalised"]))):
        text = text[0].upper() + text[1:]
    return text if _ENDED.search(text) else f"{text}."

"""Where a claim starts and ends, by the grammar of taking a stance: "I doubt that", "is it true that"."""

from itertools import islice

from audit_graph.text.asking.remarks import is_postscript, is_preamble
from audit_graph.text.asking.tokens import (
    ASKER,
    CONTENT,
    FEW,
    MARKS,
    OPINION,
    STANCE,
    Kind,
    Tokens,
    count,
    grammar,
    is_only,
)
from audit_graph.text.asking.voice import is_askers_frame
from audit_graph.text.language import language

LONGEST_FRAME = 20  # tokens
SHORTEST_CLAIM = 2  # words
INTRODUCES = (":", "—", "–")


def opening(tokens: Tokens, code: str, *, is_asked: bool, is_framed: bool) -> int:
    """How many of the first tokens are a frame for a claim. Someone else's stance is part of the claim."""
    cuts = [(tokens[:end], tokens[end:]) for end in range(1, min(len(tokens), LONGEST_FRAME))]
    cuts = [(frame, rest) for frame, rest in cuts if _may_be_a_claim(rest)]
    omits_that = grammar(code)["omits_that"]

    def is_hedged(frame: Tokens, rest: Tokens) -> bool:
        """In "seriously injured patients wait", the adverb is the next word's."""
        lacks_a_subject = rest[0].is_a(Kind.VERB) and not language(code).drops_subjects
        return _is_a_hedge(frame) and not lacks_a_subject

    def is_bare(frame: Tokens, rest: Tokens) -> bool:
        return rest[0].is_a(Kind.QUOTE) or (omits_that and _needs_no_that(frame, rest))

    # A guess never reaches past where listed words end a frame: "I think | this means that".
    ends = (
        len(f) for f, r in cuts if is_hedged(f, r) or (is_bare(f, r) and _is_stance(f, is_asked, is_framed))
    )
    reach = next(ends, LONGEST_FRAME)

    def takes_a_stance(frame: Tokens, rest: Tokens) -> bool:
        may_guess = len(frame) <= reach + (frame[-1].kind == Kind.WORD) or frame[-1].is_a(Kind.CLAIM)
        may_guess &= not (omits_that and _asks_about_another(frame))
        is_stance = _is_stance(frame, is_asked, is_framed) or (may_guess and is_askers_frame(frame, rest))
        return is_stance and not _denies_a_finding(frame)

    for frame, rest in cuts:
        if frame[-1].key == ":":
            if _is_set_off(frame, rest) and not count(frame, Kind.THAT):
                return len(frame)
            break
        if _opens_a_clause(frame) and not _is_relative(frame, rest) and takes_a_stance(frame[:-1], rest):
            return len(frame)
        if frame[-1].is_a(Kind.SAYS) and omits_that and is_bare(frame, rest) and takes_a_stance(frame, rest):
            return len(frame)
    for frame, rest in cuts:
        if (
            is_hedged(frame, rest)
            or _is_set_off(frame, rest)
            or (is_bare(frame, rest) and takes_a_stance(frame, rest))
        ):
            return len(frame)
    return 0


def closing(tokens: Tokens, is_asked: bool) -> int:
    """Where a last remark starts ("X, but I doubt it"). With none, the end."""
    for start in range(len(tokens) - 1, max(len(tokens) - LONGEST_FRAME, 0), -1):
        claim, tail = tokens[:start], tokens[start:]
        if _may_be_a_claim(claim) and not claim[-1].is_a(Kind.SAYS) and is_postscript(claim, tail, is_asked):
            return start
    return len(tokens)


def _is_a_hedge(frame: Tokens) -> bool:
    return frame[-1].is_a(Kind.HEDGE) and is_only(frame, Kind.HEDGE | Kind.FILLER | Kind.JOIN)


def _asks_about_another(frame: Tokens) -> bool:
    """ "Did the mayor say", "do experts agree"."""
    is_inverted = frame[0].is_a(Kind.COPULA) and not frame[0].is_a(Kind.DUMMY)
    return is_inverted and count(frame[1:2], Kind.ARTICLE | Kind.WORD) > 0


def _is_set_off(frame: Tokens, rest: Tokens) -> bool:
    return frame[-1].is_a(Kind.PAUSE) and is_preamble(frame[:-1], rest, frame[-1].key in INTRODUCES)


def _is_relative(frame: Tokens, rest: Tokens) -> bool:
    """ "A post that says", "a hoax that started in May"."""
    has_no_subject = (
        rest[0].is_a(Kind.VERB) and count(rest[1:2], Kind.LINK) and count(frame[-3:], Kind.ARTICLE)
    )
    return bool(has_no_subject) or (rest[0].is_a(Kind.SAYS) and rest[0].text.islower())


def _is_stance(frame: Tokens, is_asked: bool, is_framed: bool) -> bool:
    """Of listed words alone. With no asker in it, a denial ("it is false that") is the claim's own."""
    if count(frame, CONTENT | Kind.OTHERS) or not count(frame, STANCE):
        return False
    if any(t.is_a(Kind.CONDITION) and not _opens_a_clause(frame[:n]) for n, t in enumerate(frame, start=1)):
        return False  # "if it is true that X, Y"
    first = next(t for t in frame if t.is_a(STANCE) or not t.is_a(MARKS | Kind.JOIN | Kind.FILLER))
    if (
        count(frame, ASKER)
        or first.is_a(Kind.ASKS | Kind.HEDGE)
        or (first.is_a(Kind.NOT) and count(frame, Kind.ASKS))
    ):
        return True
    if not count(frame, Kind.DUMMY | Kind.COPULA):
        return False  # "the idea that X" is the subject of a longer claim
    if is_asked or count(frame, OPINION):
        return True
    if count(frame, Kind.TRUE | Kind.FALSE) and not count(frame, Kind.SAYS):
        return is_framed or not count(frame, Kind.FALSE | Kind.NOT)
    return False


def _denies_a_finding(frame: Tokens) -> bool:
    """ "There is no evidence that X" is a claim, whoever thinks so."""
    kinds = iter(frame)
    return all(
        any(token.is_a(kind) for token in kinds)
        for kind in (Kind.THINKS, Kind.COPULA, Kind.NOT, Kind.FINDINGS)
    )


def _opens_a_clause(frame: Tokens) -> bool:
    """ "If" does only after a word of asking: "I think if X, Y" is about a condition."""
    if frame[-1].is_a(Kind.WHETHER):
        is_asked = count(frame[-4:], Kind.WONDERS) > 0 or not frame[-1].is_a(Kind.CONDITION)
        return len(frame) > 1 and is_asked and not frame[-2].is_a(Kind.THAT)
    return len(frame) > 1 and frame[-1].is_a(Kind.THAT) and not frame[-2].is_a(Kind.CONDITION)


def _needs_no_that(frame: Tokens, rest: Tokens) -> bool:
    if frame[-1].is_a(Kind.ME | Kind.US) and len(frame) > 1 and not rest[0].is_a(Kind.LINK):
        frame = frame[:-1]  # "told me X"
        if not frame[-1].is_a(Kind.BRIDGE):
            return False  # "show me the proof"
    if _is_an_object(rest) or (rest[0].is_a(Kind.GLUE | Kind.LINK) and count(rest[1:2], Kind.THINKS)):
        return False
    if frame[-1].is_a(Kind.ASKS) and rest[0].is_a(Kind.ARTICLE | Kind.NAME):
        return True
    if (
        not frame[-1].is_a(Kind.BRIDGE)
        or count(frame[-2:], Kind.ARTICLE)
        or rest[0].is_a(Kind.SAYS | Kind.PAUSE)
    ):
        return False
    if count(frame, Kind.EXISTS) or (
        count(frame, Kind.NOT) and not count(frame, ASKER | Kind.TRUE | Kind.ASKS)
    ):
        return frame[-1].is_a(Kind.HEDGE)  # "there is no doubt", and not "there is no known cure"
    if rest[0].is_a(Kind.THAT | Kind.OPEN) and not rest[0].is_a(Kind.CONDITION):
        return False
    if rest[0].is_a(Kind.LINK):  # "I think in 2020 X", and not "I believe in ghosts"
        return count(rest, CONTENT) > FEW and not count(rest[:6], Kind.THAT) and count(frame, ASKER) > 0
    return not (rest[0].is_a(Kind.ME | Kind.US) and frame[-1].is_a(Kind.SAYS))


def _is_an_object(rest: Tokens) -> bool:
    """ "Give me a break", "I know a nurse that died": a noun follows, and no clause."""
    is_a_noun = len(rest) <= SHORTEST_CLAIM or count(rest[: SHORTEST_CLAIM + 1], Kind.THAT) > 0
    if not (is_a_noun and rest[0].is_a(Kind.ARTICLE | Kind.GLUE | Kind.US)):
        return False
    return count(rest, CONTENT) <= FEW and count(rest, Kind.VERB | Kind.COPULA) <= 1


def _may_be_a_claim(tokens: Tokens) -> bool:
    spoken = list(islice((token for token in tokens if not token.is_a(MARKS)), SHORTEST_CLAIM))
    is_long_enough = len(spoken) == SHORTEST_CLAIM or count(spoken, Kind.QUOTE) > 0
    return is_long_enough and any(token.is_a(CONTENT) for token in tokens)

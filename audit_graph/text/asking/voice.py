"""Whether a clause is the asker's or the claim's, by who its subject is and what it holds.

No list has every idiom. But an opinion is said of the asker, of the checker or of a bare "it", has no
name or figure, and tells of nothing that happened. In doubt, a clause is the claim's.
"""

from itertools import dropwhile, pairwise

from audit_graph.text.asking.tokens import (
    ASKER,
    CONTENT,
    FEW,
    MARKS,
    OPINION,
    SPECIFIC,
    STANCE,
    Kind,
    Tokens,
    count,
    words_of,
)

MOST = 5  # unlisted words that a clause about the asker may have
THIRD_PARTY = Kind.ARTICLE | Kind.WORD | Kind.OTHERS
LIMITS = Kind.CONDITION | Kind.LINK


def is_aside(clause: Tokens) -> bool:
    """ "And nobody will talk me out of it", "which sounds like utter bunk", "spare me the sermon"."""
    spoken, unlisted = _from_the_subject(clause), count(clause, Kind.WORD)
    if not spoken or count(clause, SPECIFIC) or unlisted > MOST or _holds_a_claim(spoken):
        return False
    subject, is_mine = spoken[0], count(clause, Kind.ME) > 0
    if subject.is_a(Kind.ME):
        return unlisted <= FEW or count(clause, STANCE) > 0
    if subject.is_a(LIMITS):  # "as anyone can see", and not "when I was young"
        is_no_others = count(clause, ASKER | Kind.ANYONE) and not count(clause, Kind.OTHERS)
        return bool(is_no_others and count(clause, OPINION | Kind.ASKS))
    is_a_claims_subject = subject.is_a(THIRD_PARTY) and not subject.is_a(Kind.ANYONE) and unlisted > 1
    if _is_an_order(spoken) or (is_mine and count(clause, STANCE) and not is_a_claims_subject):
        return True
    if unlisted >= FEW + subject.is_a(Kind.US) or _tells_of_something(spoken):
        return False
    if subject.is_a(Kind.ANYONE):
        return is_mine or count(clause, Kind.JUDGES | Kind.US) > 0
    if not subject.is_a(Kind.US | Kind.DUMMY | Kind.COPULA | OPINION):
        return False
    is_addressed = subject.is_a(Kind.US) and not subject.is_a(Kind.GLUE)  # "podría" is also "it could"
    return is_mine or count(clause, OPINION) > 0 or (is_addressed and unlisted <= 1)


def is_fragment(piece: Tokens) -> bool:
    """A verdict with no verb: "utter drivel". "Vaccines are a hoax" has a subject, and is a claim."""
    spoken = words_of(piece)
    if count(piece, SPECIFIC | Kind.VERB | Kind.OTHERS) or count(piece, Kind.WORD) >= FEW:
        return False
    if spoken[0].is_a(Kind.ARTICLE | LIMITS) or (spoken[0].is_a(Kind.WORD) and count(piece, Kind.COPULA)):
        return False
    return count(piece, OPINION | Kind.US | Kind.TRUE | Kind.FALSE) > 0 and not _tells_of_something(spoken)


def is_askers_frame(frame: Tokens, rest: Tokens) -> bool:
    """Whether the clause on which a "that" hangs is the asker's own, though no list has all its words."""
    spoken = _from_the_subject(frame)
    if not spoken or count(frame, SPECIFIC | Kind.STOP | Kind.PAUSE) or count(frame, Kind.WORD) > MOST:
        return False
    if frame[-1].is_a(Kind.CLAIM) and count(frame, Kind.ME) and not count(frame[:-2], Kind.WORD):
        return True  # "I doubt the mayor's claim that"
    if count(frame, Kind.CONDITION) or _holds_a_claim(spoken) or _ends_in_an_antecedent(frame, rest):
        return False
    if count(frame, Kind.ME):
        return _is_own_voice(spoken)
    if _is_about_speech(frame):
        return False
    if spoken[0].is_a(Kind.US | Kind.RUMOUR | Kind.ASKS):
        return count(frame, STANCE) > 0
    if count(frame[-2:], Kind.CLAIM) and not count(frame, Kind.WORD) and verdict_in(rest):
        return count(rest[-FEW:], Kind.TRUE | Kind.FALSE) == 0  # "the idea that X is absurd"
    return _is_no_ones(spoken, rest)


def verdict_in(claim: Tokens) -> int:
    """How many of its last words pass judgement on it: "the claim that prices rose is false".

    In "the claim that the photo is false", the only verb is the claim's, and none do.
    """
    start = len(claim)
    while start and not claim[start - 1].is_a(Kind.WORD | SPECIFIC | MARKS):
        start -= 1
    opens = Kind.COPULA | Kind.THINKS | Kind.ME | Kind.NOT | Kind.DUMMY | Kind.JUDGES | Kind.TRUE | Kind.FALSE
    verdict = list(dropwhile(lambda token: not token.is_a(opens), claim[start:]))
    is_felt = count(verdict, Kind.THINKS) and count(verdict, Kind.ME | Kind.ANYONE)
    if not start or count(claim[start:], Kind.JOIN):
        return 0
    if not (is_felt or count(verdict, Kind.TRUE | Kind.FALSE | Kind.JUDGES)):
        return 0
    seems = verdict[0].is_a(Kind.THINKS) and count(claim, Kind.WORD) >= FEW
    return len(verdict) if is_felt or seems or count(claim[:start], Kind.COPULA | Kind.VERB) else 0


def _is_own_voice(spoken: Tokens) -> bool:
    """ "The minister told me that" has the asker in it, and is still about the minister."""
    if spoken[0].is_a(THIRD_PARTY) and not spoken[0].is_a(Kind.ANYONE):
        is_felt = count(spoken, OPINION) > 0 and not count(spoken, Kind.SAYS | Kind.VERB)
        return is_felt or _is_an_order(spoken)
    return count(spoken, STANCE) > 0 or not count(spoken, Kind.OTHERS | Kind.VERB)


def _is_no_ones(spoken: Tokens, rest: Tokens) -> bool:
    """ "It takes no genius to see that", "anyone who thinks X is a fool"; and not "nobody thinks that"."""
    if spoken[0].is_a(Kind.ANYONE):
        is_a_jibe = count(spoken, Kind.JUDGES | Kind.US) or verdict_in(rest)
        return bool(is_a_jibe and count(spoken, Kind.THINKS | Kind.SAYS))
    if count(spoken, Kind.VERB) or len(spoken) == 1:
        return False
    if spoken[0].is_a(Kind.OPEN) or spoken[spoken[0].is_a(Kind.ARTICLE)].is_a(Kind.JUDGES):
        return count(spoken, Kind.THINKS) > 0 or (
            spoken[0].is_a(Kind.OPEN) and count(spoken[-2:], STANCE) > 0
        )
    if (
        not spoken[0].is_a(Kind.DUMMY | Kind.COPULA)
        or count(spoken, Kind.OTHERS)
        or not count(spoken, CONTENT)
    ):
        return False
    # "It beggars belief", and not "it was the court's view" or "it is obvious to doctors".
    is_someones = (spoken[-1].is_a(Kind.CLAIM) and count(spoken, Kind.ARTICLE)) or (
        spoken[-1].is_a(Kind.WORD) and count(spoken, Kind.LINK)
    )
    return count(spoken, Kind.JUDGES | Kind.THINKS | Kind.WONDERS) > 0 and not (
        is_someones or count(spoken, Kind.EXISTS)
    )


def _from_the_subject(clause: Tokens) -> Tokens:
    before = MARKS | Kind.JOIN | Kind.FILLER | Kind.NOT | Kind.GLUE | Kind.HEDGE
    return list(dropwhile(lambda token: token.is_a(before) and not token.is_a(ASKER | Kind.DUMMY), clause))


def _holds_a_claim(spoken: Tokens) -> bool:
    """ "I think the mayor lied": someone else is the subject of a clause within."""
    for place, (token, following) in enumerate(pairwise(spoken), start=1):
        opens = token.is_a(Kind.BRIDGE) or (token.is_a(Kind.THAT) and place > 1)
        if opens and following.is_a(THIRD_PARTY | Kind.EXISTS) and not following.is_a(Kind.ANYONE):
            has_verb = count(spoken[place + 1 :], Kind.VERB | Kind.COPULA | STANCE) > 0
            if count(spoken[place:], Kind.WORD | Kind.EXISTS) + has_verb > 1:
                return True
    return False


def _tells_of_something(spoken: Tokens) -> bool:
    """ "It fooled millions", "it is known to cause cancer"."""
    onwards = list(dropwhile(lambda token: not token.is_a(Kind.THINKS), spoken))
    is_hedged = len(onwards) > 2 and onwards[1].is_a(Kind.LINK) and count(onwards, Kind.WORD) > 0
    return is_hedged or count(spoken, Kind.VERB) > 0


def _is_an_order(spoken: Tokens) -> bool:
    """ "Call me crazy": a first word that is no subject, since the asker is its object."""
    return spoken[0].kind == Kind.WORD and count(spoken[1:2], Kind.ME) > 0


def _ends_in_an_antecedent(frame: Tokens, rest: Tokens) -> bool:
    """In "I signed a law that cut taxes", what follows only says which law."""
    if not frame[-1].is_a(Kind.WORD | Kind.GLUE):
        return False
    has_subject = rest[0].is_a(Kind.ARTICLE | Kind.NAME | Kind.OTHERS | Kind.ANYONE | Kind.DUMMY)
    if not has_subject and rest[0].is_a(Kind.VERB | Kind.COPULA | Kind.GLUE | Kind.NOT):
        return frame[-1].is_a(Kind.WORD)
    is_a_noun = count(frame[-FEW:], Kind.ARTICLE | Kind.US) > 0
    if count(frame, STANCE):
        return is_a_noun and not has_subject and frame[-1].is_a(Kind.WORD)
    return (is_a_noun or count(frame, Kind.WORD) > 1) and not (has_subject and count(frame, Kind.ME))


def _is_about_speech(frame: Tokens) -> bool:
    """ "It is illegal to say that" is a claim about saying it."""
    is_an_act = len(frame) > 1 and frame[-1].is_a(Kind.SAYS) and frame[-2].is_a(Kind.LINK)
    return is_an_act and not count(frame, Kind.JUDGES)

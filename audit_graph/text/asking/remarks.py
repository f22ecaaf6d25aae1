"""Words that stand apart from a claim and remark on it: "Honestly, X", "X, but I doubt it", "X. No way!"."""

from itertools import dropwhile, takewhile

from audit_graph.text.asking.tokens import (
    ASKER,
    CONTENT,
    FEW,
    OPINION,
    SPECIFIC,
    STANCE,
    Kind,
    Tokens,
    count,
    is_only,
    spell,
    words_of,
)
from audit_graph.text.asking.voice import LIMITS, MOST, is_aside, is_fragment

VERBS = Kind.COPULA | Kind.THINKS | Kind.SAYS


def is_remark(tokens: Tokens) -> bool:
    """Whether the words take a stance and say nothing else."""
    is_reported = count(tokens, Kind.SAYS) and not count(tokens, ASKER)
    has_content = is_reported or count(tokens, CONTENT | Kind.OTHERS)
    return not has_content and count(tokens, STANCE | Kind.FILLER | Kind.ME) > 0


def is_chatter(tokens: Tokens, stop: str, *, is_framed: bool, is_reply: bool) -> bool:
    """Whether a sentence beside another is probably about the asker or the request, and no claim."""
    if _hangs_on_a_that(tokens) or count(tokens, CONTENT) > MOST + 1:
        return False  # a claim in a frame that was not understood is better kept with it than lost
    if not (spoken := _spoken(tokens)) or spoken[0].is_a(Kind.ME | Kind.ASKS) or _is_a_signature(tokens):
        return True
    if count(tokens, SPECIFIC):
        return False
    unlisted = count(tokens, Kind.WORD)
    if is_framed:  # what is left of "I think they made it up"
        points_back = spoken[0].is_a(Kind.OTHERS | Kind.COPULA | ASKER) or count(spoken, Kind.DUMMY) > 0
        return points_back and unlisted <= FEW and not spoken[0].is_a(Kind.ARTICLE | Kind.EXISTS)
    is_outburst = (
        ("?" in stop or "!" in stop or is_reply) and unlisted < FEW and not spoken[0].is_a(Kind.ARTICLE)
    )
    is_addressed = count(tokens, Kind.US) and (count(tokens, STANCE) or "?" in stop)
    is_a_verdict = any(is_aside(clause) or is_fragment(clause) for clause in (tokens, _first_clause(tokens)))
    return bool(count(tokens, Kind.ME) or is_addressed or is_outburst or is_a_verdict)


def is_subjectless(tokens: Tokens) -> bool:
    """ "Spare us the sermon": an order, in a language whose statements have a subject."""
    spoken = _spoken(tokens)
    if count(tokens, SPECIFIC | Kind.VERB | Kind.COPULA) or count(tokens, Kind.WORD) > FEW - 1:
        return False
    is_a_verb = count(spoken[:1], Kind.WORD | Kind.SAYS | Kind.GLUE) > 0
    return is_a_verb and count(spoken[1:2], Kind.ARTICLE | Kind.DUMMY | Kind.US) > 0


def states(tokens: Tokens) -> bool:
    """Whether a sentence has a name or a figure, a subject or a verb, or too much in it to be an idiom."""
    spoken = _spoken(tokens)
    if not spoken or count(tokens, SPECIFIC | Kind.VERB | Kind.COPULA) or count(tokens, CONTENT) > FEW:
        return True
    is_a_clause = is_only(spoken[:2], CONTENT | Kind.NOT) and not count(tokens, Kind.PAUSE)
    return is_a_clause or spoken[0].is_a(Kind.ARTICLE | Kind.OTHERS | Kind.DUMMY | Kind.ANYONE)


def is_preamble(piece: Tokens, rest: Tokens, has_colon: bool) -> bool:
    """Whether what stands before a pause is no part of the claim after it."""
    if not (spoken := _spoken(piece)) or _is_attribution(rest):
        return False
    if is_remark(piece):
        is_a_noun = spoken[0].is_a(Kind.ARTICLE) and not count(piece, ASKER | Kind.COPULA)
        return has_colon or not (
            is_a_noun or not count(piece, OPINION | ASKER | Kind.FILLER | Kind.ASKS | Kind.TRUE)
        )
    if count(piece, Kind.PAUSE) or count(piece, Kind.WORD) > max(FEW, count(rest, CONTENT)):
        return False
    if _leads_up_to_the_asker(spoken, _spoken(rest)):
        return True
    is_set_off = has_colon or rest[0].is_a(Kind.JOIN)
    is_a_heading = has_colon and (is_fragment(piece) or _is_heading(piece))
    return is_a_heading or (is_aside(piece) and (is_set_off or not spoken[0].is_a(Kind.DUMMY | Kind.COPULA)))


def is_postscript(claim: Tokens, tail: Tokens, is_asked: bool) -> bool:
    """Whether the last words of a sentence are no part of the claim before them."""
    if tail[0].is_a(Kind.JOIN):
        is_personal = count(tail, Kind.ME) or (count(tail, ASKER | Kind.DUMMY) and count(tail, STANCE))
        return bool(is_personal) and not count(tail, Kind.PAUSE) and (is_remark(tail) or is_aside(tail))
    if not tail[0].is_a(Kind.PAUSE):
        is_afterthought = tail[0].is_a(Kind.ME) and is_only(tail, Kind.ME | Kind.THINKS) and len(tail) == 2
        is_a_shrug = all(Kind.HEDGE | Kind.FILLER in token.kind for token in tail)
        is_the_other_case = count(tail, Kind.NOT) and count(claim, Kind.WHETHER)  # "whether it rains or not"
        return (is_a_shrug and not is_the_other_case) or (
            is_afterthought and tail[-1].is_a(Kind.THINKS) and claim[-1].is_a(CONTENT | Kind.GLUE)
        )
    if tail[0].key == ")" or not (spoken := words_of(tail)):
        return False
    says_more = CONTENT | Kind.ARTICLE | Kind.LINK | Kind.JOIN | Kind.SAYS
    if is_asked and len(spoken) <= FEW and not count(tail, says_more):
        return True  # "isn't it?"
    # In "the rumour, which spread widely, is false", the last words finish the claim.
    is_predicate = spoken[0].is_a(VERBS) and not spoken[0].is_a(Kind.DUMMY | ASKER)
    if is_predicate and count(claim, Kind.PAUSE):
        return False
    if "(" in spell(claim).rpartition(")")[2]:
        return False  # a bracket goes whole or not at all
    only_limits = claim[0].is_a(LIMITS) and not count(claim, Kind.PAUSE | Kind.COPULA | Kind.VERB)
    return is_remark(tail) or (not only_limits and _is_an_afterword(tail))  # not "if you smoke, you suffer"


def _is_an_afterword(tail: Tokens) -> bool:
    spoken, asserts = words_of(tail), CONTENT | Kind.NOT | Kind.OTHERS | Kind.TRUE | Kind.FALSE
    if count(tail, Kind.DUMMY | Kind.US) and not count(tail, asserts):
        return True  # "and that's that"
    if tail[0].key != "(" and count(tail[1:-1], Kind.PAUSE):
        return False
    is_a_verdict = spoken[-1].is_a(Kind.JUDGES) and not spoken[0].is_a(Kind.WORD | Kind.JOIN)
    return is_aside(tail) or (is_a_verdict and is_fragment(tail))


def _leads_up_to_the_asker(piece: Tokens, rest: Tokens) -> bool:
    """ "As a nurse, I", "sorry to be a pest, but can you"; and not "in Lakeport, I"."""
    is_a_request = count(rest[:2], Kind.US) and count(rest[:FEW], Kind.ASKS | Kind.THINKS)
    if not (count(rest[:1], Kind.ME) or is_a_request):
        return False
    may_be_the_claims = CONTENT | Kind.ARTICLE | LIMITS | Kind.OTHERS
    return piece[0].is_a(Kind.LEAD_IN) or not (piece[0].is_a(may_be_the_claims) or count(piece, SPECIFIC))


def _hangs_on_a_that(tokens: Tokens) -> bool:
    clause = list(dropwhile(lambda token: not token.is_a(Kind.THAT | Kind.WHETHER), tokens[1:]))
    return count(clause, CONTENT) >= FEW and not count(clause, ASKER)


def _is_a_signature(tokens: Tokens) -> bool:
    """ "Regards, Ona Pell"."""
    is_short = len(tokens) <= 2 + FEW and is_only(tokens[1:], Kind.NAME | Kind.FILLER)
    return is_short and tokens[0].is_a(Kind.FILLER)


def _is_attribution(rest: Tokens) -> bool:
    """In "I was never arrested, the mayor said", the "I" is the mayor."""
    says = [place for place, token in enumerate(rest) if token.is_a(Kind.SAYS)]
    is_short = len(rest) <= 2 * FEW and not count(rest, ASKER | Kind.THAT | Kind.JOIN)
    return is_short and bool(says) and says[0] in (0, len(rest) - 1)


def _is_heading(piece: Tokens) -> bool:
    """ "Question for the experts:". In "Study:" or "Police statement:", someone else speaks."""
    if count(piece, SPECIFIC | Kind.SAYS | Kind.VERB | Kind.OTHERS) or count(piece, Kind.WORD) > FEW:
        return False
    return count(piece, ASKER) > 0 or (count(piece, Kind.ASKS) > 0 and not piece[0].is_a(Kind.ARTICLE))


def _first_clause(tokens: Tokens) -> Tokens:
    """Of a short sentence only: a long one may go on to claim something."""
    clause = list(takewhile(lambda token: not token.is_a(Kind.PAUSE), tokens))
    return clause if words_of(clause) and count(tokens, Kind.WORD) <= FEW else tokens


def _spoken(piece: Tokens) -> Tokens:
    return [token for token in words_of(piece) if not token.is_a(Kind.JOIN)]

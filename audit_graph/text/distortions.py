"""Ways to get a source wrong with its own words: in the wrong place, mouth or polarity."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from audit_graph.text.language import STEM_LENGTH, Language
from audit_graph.text.lexicon import lexicon
from audit_graph.text.names import name_words, names, proper_names
from audit_graph.text.numbers import figures
from audit_graph.text.quotations import is_balanced, own_words, quotations
from audit_graph.text.words import fold, has_run, words

CONTEXT = 4  # the most words and marks on each side that tell a place in a sentence
SCOPE = 2  # content words that a negation governs
_TOKEN = re.compile(r"\w+|[,;:()]")
_CLAUSE_END = re.compile(r"[,;:()]|\.\s")


def distortion(text: str, source: str, language: Language) -> str | None:
    """How the text bends its source, as far as code can tell."""
    for check in (_misplaced, _wrong_speaker, _put_in_quotes, _reversed):
        if fault := check(text, source, language):
            return fault
    return None


class _Slot(NamedTuple):
    """A name or a number, and what marks its place: the words before it, those after it, its unit."""

    text: str
    filler: frozenset[str | float]
    marks: frozenset[tuple[str, ...]]


def _slots(text: str, language: Language) -> Iterator[_Slot]:
    def marks(kind: str, start: int, end: int) -> set[tuple[str, ...]]:
        before, after = (_TOKEN.findall(fold(part)) for part in (text[:start], text[end:]))
        sides = {"before": _telling(before[::-1], language), "after": _telling(after, language)}
        return {(kind, side, *near) for side, near in sides.items() if near}

    for name in proper_names(text, language):
        yield _Slot(name[0], frozenset(name_words(name[0], language)), frozenset(marks("name", *name.span())))
    end = 0
    for figure in figures(text, language):
        start = text.index(figure.text, end)
        end = start + len(figure.number)
        unit = {("unit", figure.unit)} if figure.unit else set()
        yield _Slot(figure.number, frozenset([figure.value]), frozenset(marks("number", start, end) | unit))


def _telling(tokens: list[str], language: Language) -> list[str]:
    """The first two or more, up to a content word."""
    for count, token in enumerate(tokens[:CONTEXT], start=1):
        if token.isalnum() and token not in language.function_words:
            return tokens[: max(2, count)]
    return []


def _misplaced(text: str, source: str, language: Language) -> str | None:
    """A name or number that fits the place of another in the source better than its own."""
    theirs = list(_slots(source, language))
    for slot in _slots(text, language):
        fit = {True: 0, False: 0}
        for other in theirs:
            # A title may stand before a name in one text and after it in the other.
            rest = slot.filler - other.filler
            is_same = rest != slot.filler and not any(rest & o.filler and len(o.filler) > 1 for o in theirs)
            fit[is_same] = max(fit[is_same], len(slot.marks & other.marks))
        if fit[False] > fit[True]:
            return f"what it cites has another name or number in the place of “{slot.text}”"
    return None


def speakers(text: str, language: Language) -> list[set[str]]:
    """For each verb of speech or "according to", the words of the names that may be its speaker."""
    own = own_words(text)
    found = []
    for verb in (*language.speech.finditer(own), *language.according_to.finditer(own)):
        before = re.split(r"[_;]|\.\s", own[: verb.start()])[-1]
        after = own[verb.end() :]
        if verb.re is language.according_to or not before.strip(" ,"):
            part = language.that.split(after)[0]
        elif before.endswith(", ") and not language.that.search(after):
            # After two commas it may be "Pell, the mayor, said" as well as "..., said Pell".
            part = after if before.count(",") == 1 else f"{before}{after}"
        else:
            part = before
        found.append({word for name in names(part, language) for word in name_words(name[0], language)})
    return [speaker for speaker in found if speaker]


def _wrong_speaker(text: str, source: str, language: Language) -> str | None:
    """The text's speaker is someone whom the source only mentions, and the source's own is not among them."""
    theirs = speakers(source, language)
    spoke = {word for speaker in theirs for word in speaker}
    mentioned = {word for name in names(source, language) for word in name_words(name[0], language)}
    for speaker in speakers(text, language):
        if spoke and speaker & mentioned and not speaker & spoke:
            return "what it cites has someone else say it"
    return None


def _put_in_quotes(text: str, source: str, language: Language) -> str | None:
    """Reported speech is not a quotation, even in the same words."""
    quoted = " ".join(quotations(source)) if is_balanced(source) else source
    for quotation in quotations(text):
        if not has_run(quoted, quotation):
            return f"what it cites does not give “{quotation}” as a quotation"
    return "it leaves a quotation open" if is_balanced(source) and not is_balanced(text) else None


def _reversed(text: str, source: str, language: Language) -> str | None:
    """One of the two denies what the other states."""
    for one, other in ((text, source), (source, text)):
        also_denied = {stem for scope in _denied(other, language) for stem in scope}
        refusals = lexicon(language).refusals
        if len(refusals.findall(other)) > len(refusals.findall(one)):
            continue  # "refused to sign" may stand for "did not sign"
        stated = language.stems(other)
        for scope in _denied(one, language):
            if scope and scope <= stated and not scope & also_denied:
                return "it has a negation that what it cites lacks, or lacks one that it has"
    return None


def _denied(text: str, language: Language) -> Iterator[set[str]]:
    """For each negation, the stems of the next content words of its clause."""
    text = lexicon(language).idle_negations.sub(" ", text)
    for negation in language.negations.finditer(text):
        clause = _CLAUSE_END.split(text[negation.end() :])[0]
        content = (word for word in words(clause) if word not in language.function_words and word.isalpha())
        yield {word[:STEM_LENGTH] for word in list(content)[:SCOPE]}


def only_drops_asides(text: str, source: str, language: Language) -> bool:
    """Whether the text is its source less some brackets and ", who ..." clauses that qualify nothing."""
    ours, theirs = (_TOKEN.findall(fold(sentence)) for sentence in (text, source))
    written = _TOKEN.findall(unicodedata.normalize("NFC", source))
    if len(written) != len(theirs) or quotations(text) != quotations(source):
        return False
    qualifiers = language.negations, language.conditions, language.attribution, language.speech
    for change, start, end, _, _ in SequenceMatcher(None, theirs, ours, autojunk=False).get_opcodes():
        cut = " ".join(written[start:end])
        if change == "equal":
            continue
        is_bracketed = cut.startswith("(") and cut.endswith(")")
        is_set_off = "," in theirs[max(0, start - 1) : start + 1] and (
            end == len(theirs) or "," in theirs[end - 1 : end + 1]
        )
        is_aside = is_bracketed or (is_set_off and language.asides.match(cut.lstrip(", ")))
        qualifies = any(phrases.search(cut) for phrases in (*qualifiers, language.debunks, language.denies))
        if change != "delete" or not is_aside or qualifies:
            return False
    return True

"""Makes a sentence fit to stand outside its article, by cutting only, or finds that it cannot."""

import re
from itertools import pairwise

from audit_graph.text.language import Language
from audit_graph.text.lexicon import lexicon
from audit_graph.text.numbers import figures
from audit_graph.text.quotations import is_balanced, own_words

FEWEST_WORDS, MOST_WORDS, LONGEST_LEAD = 7, 65, 85
SUBHEADING_WORDS = 8
SUBJECT_WORDS = 5
LATE_SUBJECT_WORDS = 7

_SPACE_BEFORE_MARK = re.compile(r" (?=[,.;:](?!\d))")
# Questions, exclamations, addresses, text that trails off, words that ranTogether, a live blog's clock.
_DEBRIS = re.compile(r"[?!@|*…]|\.\.|://|www\.|\b[a-zß-ÿ]{3,}[A-Z]|^\d\d?:\d\d [A-Z]")
_WORD = re.compile(r"[^\W\d_]+")


def tidy(text: str, language: Language) -> str:
    """The text in single spaces, less a "Video:", a "However," and any "yesterday" that it can do without."""
    text = " ".join(text.split())
    if label := language.labels.match(text):
        text = text[label.end() :].lstrip()
    for connective in reversed(list(language.connectives.finditer(own_words(text)))):
        before, after = text[: connective.start()], text[connective.end() :]
        if language.that.fullmatch(before.removesuffix(", ").rpartition(" ")[2]):
            continue  # it is part of what someone said
        if after.startswith(", ") and (not before or before.endswith(", ")):
            # In "Pérez, the mayor, however, said", and between two clauses, one comma must stay.
            opens_clause = before and (after[2:3].isupper() or language.articles.match(after, 2))
            text = before.removesuffix(", ") + after[0 if opens_clause or before.count(",") == 2 else 1 :]
            text = text.lstrip()
        elif _is_beside_speech(before, after, language):
            text = before.rstrip() + after
    for days in (language.past_days, language.same_day):
        for day in reversed(list(days.finditer(own_words(text)))):
            before = text[: day.start()].rstrip()
            previous = before.rpartition(" ")[2]
            is_past = days is language.past_days or _is_past(before, language)
            is_loose = previous.isalpha() and not language.binds_a_day.fullmatch(previous)
            if is_past and is_loose and text[day.end() : day.end() + 1] in " ,.":
                text = before + text[day.end() :]
    text = _SPACE_BEFORE_MARK.sub("", text)
    return text[:1].upper() + text[1:]


def _is_beside_speech(before: str, after: str, language: Language) -> bool:
    """As in "Pell also said", which tells of something said before."""
    neighbours = [*before.split()[-1:], *after.split()[:1]]
    return before.endswith(" ") and after.startswith(" ") and any(map(language.speech.fullmatch, neighbours))


def _is_past(before: str, language: Language) -> bool:
    """Whether the "today" after these words dates a past event. In reported speech it may be a plan."""
    previous = before.rpartition(" ")[2]
    if language.past_tense.fullmatch(previous):
        return True
    return bool(language.past_tense.search(before)) and not language.speech.search(before)


def unnamed_subject(sentence: str, language: Language) -> str | None:
    """The noun of a subject such as "the governor", which only an earlier sentence can explain."""
    own = own_words(sentence)
    speech = language.speech.search(own) if own.startswith("_") else None
    subject = own[speech.end() if speech else 0 :].split()[:SUBJECT_WORDS]
    if len(subject) < 2 or not language.definite_articles.fullmatch(subject[0]):
        return None
    return None if any(word[0].isupper() for word in subject[1:]) else subject[1]


def stands_alone(
    sentence: str, is_lead: bool, known_names: set[str], language: Language, is_second: bool = False
) -> bool:
    """Whether a tidy sentence is whole, and needs no other but the lead. `known_names` may open it."""
    own = own_words(sentence)
    return (
        FEWEST_WORDS <= len(sentence.split()) <= (LONGEST_LEAD if is_lead else MOST_WORDS)
        and sentence.rstrip('”»"').endswith(".")
        and is_timeless_report(sentence, language)
        and not _opens_on_a_link(sentence.lstrip('“«"'), is_lead or is_second, language)
        and (is_lead or not language.back_references.search(own))
        and not _has_subheading(own, language)
        and (_has_subject(own, known_names, language) or (is_lead and _opens_afresh(own, language)))
    )


def is_whole_clause(clause: str, known_names: set[str], language: Language) -> bool:
    """Whether a clause cut out of a sentence has its own subject, and does not lean on the rest."""
    own = own_words(clause)
    leans = language.dependent_openers.match(clause) or language.back_references.search(own)
    is_one = own == clause and not language.and_that.search(clause)
    is_one = is_one and not any(
        lexicon(language).conjunctions.fullmatch(link) and language.asserts.fullmatch(verb)
        for link, verb in pairwise(clause.split())
    )
    return is_one and not leans and _has_subject(own, known_names, language)


def is_timeless_report(text: str, language: Language) -> bool:
    """Whether a sentence or headline reports something, in words that will be as true next week."""
    own = own_words(text)
    relative_days = (language.past_days, language.same_day, language.other_relative_days)
    return (
        is_balanced(text)
        and len(_WORD.findall(own)) >= 3
        and not _DEBRIS.search(own)
        and not any(phrases.search(own) for phrases in (language.first_person, language.debris))
        and not any(_names_a_day(own, day, language) for days in relative_days for day in days.finditer(own))
    )


def _names_a_day(text: str, day: re.Match[str], language: Language) -> bool:
    # After an article it is a noun or an adjective: "la mañana", "el hoy prófugo".
    return not language.articles.fullmatch(text[: day.start()].rstrip().rpartition(" ")[2])


def _has_subheading(own: str, language: Language) -> bool:
    """Scraped text glues subheadings to the next sentence, whose capital then shows in mid-line."""
    tokens = own.split()
    for index in range(1, len(tokens) - 1):
        previous, word, following = tokens[index - 1 : index + 2]
        starts = language.openers, language.dependent_openers, language.speech
        if word.istitle() and len(word) > 1 and any(start.fullmatch(word) for start in starts):
            in_a_name = following[:1].isupper() and (
                index > SUBHEADING_WORDS or language.is_function_word(previous) or previous.endswith(",")
            )
            if not in_a_name:
                return True
    return False


def _opens_on_a_link(sentence: str, is_at_the_top: bool, language: Language) -> bool:
    """A weekday is no link. Nor is "the victim", in the lead or straight after it."""
    link = language.dependent_openers.match(sentence)
    if not link or language.weekdays.match(sentence):
        return False
    # Before a verb, "la" is a pronoun.
    is_noun = language.definite_articles.match(sentence) and not language.past_tense.search(link[0])
    return not (is_at_the_top and is_noun)


def _opens_afresh(own: str, language: Language) -> bool:
    """A lead has no sentence to lean on: its subject may lack an article, or come soon after its verb."""
    first, *rest = own.split()[:LATE_SUBJECT_WORDS]
    if not first.isalpha() or language.speech.fullmatch(first):
        return False
    return not language.past_tense.fullmatch(first) or any(map(language.articles.fullmatch, rest))


def _has_subject(own: str, known_names: set[str], language: Language) -> bool:
    """In a language that can leave the subject out, "Dijo que..." is about someone in another sentence."""
    if not language.drops_subjects:
        return True

    def opens_subject(text: str) -> bool:
        first = re.match(r"\s*(\w+)", text)
        word = first[1] if first else ""
        return bool(word in known_names or language.articles.fullmatch(word) or figures(word, language))

    if opens_subject(own):
        return True
    if not (language.openers.match(own) or own.startswith("_")):
        return False
    # After "Según la Policía," or a quotation, the subject follows a comma or the verb of speech.
    speech = language.speech.search(own)
    if speech and opens_subject(own[speech.end() :]):
        return True
    if not speech and not own.startswith("_") and language.impersonal.search(own):
        return True
    clauses = own[: speech.start() if speech else None].split(",")[1:]
    return not own.startswith("_") and any(map(opens_subject, clauses))

"""Makes a sentence fit to stand outside its article, by cutting only, or finds that it cannot."""

import re

from audit_graph.text.language import Language
from audit_graph.text.quotations import is_balanced, own_words

FEWEST_WORDS, MOST_WORDS = 7, 65
SUBHEADING_WORDS = 8

_SPACE_BEFORE_MARK = re.compile(r" (?=[,.;:](?!\d))")
_WORD = re.compile(r"[^\W\d_]+")


def tidy(text: str, language: Language) -> str:
    """The text in single spaces, less a leading "However," and any "yesterday" that it can do without."""
    text = " ".join(text.split())
    connective = language.connectives.match(text)
    if connective and text[connective.end() :].startswith(", "):
        text = text[connective.end() + 2 :]
    for days in (language.past_days, language.same_day):
        for day in reversed(list(days.finditer(own_words(text)))):
            previous = text[: day.start()].rstrip().rpartition(" ")[2]
            is_past = days is language.past_days or language.past_tense.fullmatch(previous)
            is_loose = previous.isalpha() and not language.binds_a_day.fullmatch(previous)
            if is_past and is_loose and text[day.end() : day.end() + 1] in " ,.":
                text = text[: day.start() - 1] + text[day.end() :]
    text = _SPACE_BEFORE_MARK.sub("", text)
    return text[:1].upper() + text[1:]


def stands_alone(sentence: str, known_names: set[str], language: Language) -> bool:
    """Whether a tidy sentence is whole, and needs no other. `known_names` may open it."""
    own = own_words(sentence)
    return (
        FEWEST_WORDS <= len(sentence.split()) <= MOST_WORDS
        and sentence.rstrip('”»"').endswith(".")
        and is_timeless_report(sentence, language)
        and not language.dependent_openers.match(own)
        and not language.back_references.search(own)
        and not _has_subheading(own, language)
        and _has_subject(own, known_names, language)
    )


def is_timeless_report(text: str, language: Language) -> bool:
    """Whether a sentence or headline reports something, in words that will be as true next week."""
    own = own_words(text)
    relative_days = (language.past_days, language.same_day, language.other_relative_days)
    return (
        is_balanced(text)
        and len(_WORD.findall(own)) >= 3
        and not re.search(r"[?!@|*]|\.\.|…|://|www\.", own)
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


def _has_subject(own: str, known_names: set[str], language: Language) -> bool:
    """In a language that can leave the subject out, "Dijo que..." is about someone in another sentence."""
    if not language.drops_subjects:
        return True

    def opens_subject(text: str) -> bool:
        first = re.match(r"\s*(\w+)", text)
        return bool(first and (language.articles.fullmatch(first[1]) or first[1] in known_names))

    if opens_subject(own):
        return True
    if not (language.openers.match(own) or own.startswith("_")):
        return False
    # After "Según la Policía," or a quotation, the subject follows a comma or the verb of speech.
    speech = language.speech.search(own)
    if speech and opens_subject(own[speech.end() :]):
        return True
    clauses = own[: speech.start() if speech else None].split(",")[1:]
    return not own.startswith("_") and any(map(opens_subject, clauses))

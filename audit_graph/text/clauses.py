"""Who says what in a sentence, and the shorter sentence inside it. Only cuts are made: no word is added."""

import re
from typing import NamedTuple

from audit_graph.text.language import Language
from audit_graph.text.lexicon import lexicon
from audit_graph.text.names import names
from audit_graph.text.numbers import figures
from audit_graph.text.quotations import is_balanced, own_words

FEWEST_WORDS = 5
LONGEST_SPEAKER = 25  # words, titles included
_ACRONYM = re.compile(r" \([A-Z][A-Za-z]{1,11}\)")


class Report(NamedTuple):
    """ "X said Y"."""

    speaker: str  # as the sentence gives it
    said: str


def split_report(sentence: str, language: Language) -> Report | None:
    """For "X said that Y", "Y, X said", "Y, according to X" and "According to X, Y"."""
    text = sentence.removesuffix(".")
    for split in (_according_to, _speaker_last, _speaker_first):
        if parts := split(text, own_words(text), language):
            speaker, said = (part.strip(" ,") for part in parts)
            if _is_speaker(speaker, language) and len(said.split()) >= FEWEST_WORDS and is_balanced(said):
                return Report(_without_circumstances(speaker, language), f"{said[0].upper()}{said[1:]}.")
    return None


def _according_to(text: str, own: str, language: Language) -> tuple[str, str] | None:
    for phrase in language.according_to.finditer(own):
        rest = text[phrase.end() :]
        if verb := language.asserts.match(rest, 1):
            rest = rest[verb.end() :]
        speaker, comma, said = rest.partition(", ")
        if not phrase.start() and comma and "," not in said:
            return speaker, said
        if own[: phrase.start()].endswith(", ") and not comma:
            return speaker, text[: phrase.start()]
    return None


def _speaker_last(text: str, own: str, language: Language) -> tuple[str, str] | None:
    for verb in language.asserts.finditer(own):
        before, after = own[: verb.start()], text[verb.end() :]
        if not after and ", " in before:
            said, _, speaker = (text[: verb.start()]).rpartition(", ")
            return speaker, said
        # After "Pérez, the mayor, said", what follows is not the speaker.
        follows_speech = before.endswith("_, ") or (before.count(",") == 1 and before.endswith(", "))
        if follows_speech and after and not language.that.search(after):
            return after, text[: verb.start()]
    return None


def _speaker_first(text: str, own: str, language: Language) -> tuple[str, str] | None:
    if not (verb := language.asserts.search(own)):
        return None
    rest = text[verb.end() :].lstrip()
    if day := language.weekdays.match(rest):
        rest = rest[day.end() :].lstrip()
    speaker = text[: verb.start()]
    # In "the man who said that", the verb is not the sentence's own.
    is_inner = language.asides.search(speaker.rpartition(",")[2]) or language.speech.search(speaker)
    if is_inner or _is_noun(verb[0], speaker, language) or not (that := language.that.match(rest)):
        return None
    if language.openers.match(speaker) and not language.articles.match(speaker):
        speaker = speaker.partition(", ")[2]  # what went before tells when or where
    return speaker, rest[that.end() :]


def _is_noun(verb: str, before: str, language: Language) -> bool:
    """ "Claims" is sure to be a verb only after a name, an aside or a subject as short as "the mayor"."""
    if not (tokens := before.split()) or not lexicon(language).also_nouns.fullmatch(verb):
        return False
    last = tokens[-1]
    if language.is_function_word(last) or language.debunks.fullmatch(last) or last.endswith(("'s", "’s")):
        return True
    is_short = len(tokens) == 2 and language.articles.fullmatch(tokens[0])
    return not (last[0].isupper() or last.endswith(",") or is_short)


def _opens_an_aside(text: str, language: Language) -> bool:
    lists = language.asides, language.weekdays, lexicon(language).circumstances
    return text[:1].islower() and any(phrases.match(text) for phrases in lists)


def _without_circumstances(speaker: str, language: Language) -> str:
    """ "Ona Pell in a letter" is "Ona Pell". In "the envoy of Norland in Lowfen", the place tells who."""
    for name in names(speaker, language):
        before, after = speaker[: name.start()], speaker[name.end() :]
        previous = before.rstrip().rpartition(" ")[2]
        is_body = language.is_function_word(previous) or language.articles.match(name[0])
        if not is_body and not before.endswith(".") and _opens_an_aside(after.lstrip(", "), language):
            return speaker[: name.end()]
    return speaker


def _is_speaker(text: str, language: Language) -> bool:
    has_clause = any(map(lexicon(language).conjunctions.match, text.split(", ")))
    if has_clause or _opens_an_aside(text, language):
        return False
    lists = language.negations, language.conditions
    return 0 < len(text.split()) <= LONGEST_SPEAKER and not any(phrases.search(text) for phrases in lists)


def main_clause(sentence: str, language: Language) -> str:
    """The sentence less its acronyms in brackets, weekday, closing aside, and the title before a name."""
    own = own_words(sentence)
    if language.conditions.search(own) or language.negations.search(own) or own != sentence:
        return sentence
    text = _without_weekday(_ACRONYM.sub("", sentence), language).removesuffix(".")
    text = ", ".join(_without_title(_without_closing_aside(text.split(", "), language), language))
    return f"{text}." if len(text.split()) >= FEWEST_WORDS else sentence


def _without_weekday(text: str, language: Language) -> str:
    for day in language.weekdays.finditer(text):
        before, after = text[: day.start()].rstrip(), text[day.end() :]
        previous, following = before.rpartition(" ")[2], after.strip().partition(" ")[0]
        # Only straight after a verb in the past is it sure to do no more than date the event.
        if language.past_tense.fullmatch(previous) and not _extends_a_day(following, language):
            return before + after
    return text


def _extends_a_day(word: str, language: Language) -> bool:
    is_link = language.binds_a_day.fullmatch(word) and not language.articles.fullmatch(word)
    return bool(figures(word, language)) or bool(is_link and not language.that.fullmatch(word))


def _without_closing_aside(parts: list[str], language: Language) -> list[str]:
    """Only the very last clause goes: after an earlier one, the main clause may resume."""
    head, tail = ", ".join(parts[:-1]), parts[-1]
    is_whole = language.past_tense.search(head) and not language.asides.match(head)
    is_aside = language.asides.match(tail) and ";" not in tail and _can_go(tail, language)
    return parts[:-1] if is_whole and is_aside else parts


def _without_title(parts: list[str], language: Language) -> list[str]:
    """ "The mayor, Ona Pell, opened" and "Ona Pell, the mayor, opened" both become "Ona Pell opened"."""
    if len(parts) < 3 or not language.past_tense.match(parts[2]):
        return parts
    for name, title in (parts[:2], parts[1::-1]):
        runs = names(name, language)
        is_name = len(runs) == 1 and runs[0][0] == name and " " in name and not language.articles.match(name)
        is_title = name == parts[0] or language.definite_articles.match(title)
        if is_name and is_title and _can_go(title, language) and not language.past_tense.search(title):
            return [f"{name} {parts[2]}", *parts[3:]]
    return parts


def _can_go(part: str, language: Language) -> bool:
    """Figures are what most needs checking, and an attribution may govern the whole sentence."""
    return not (figures(part, language) or language.attribution.search(part) or language.speech.search(part))

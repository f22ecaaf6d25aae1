"""People who must not be named: minors, and anyone named beside a sexual offence."""

import re
from collections.abc import Iterable
from itertools import pairwise

from audit_graph.text.language import Language
from audit_graph.text.lexicon import lexicon
from audit_graph.text.names import name_words, named, names
from audit_graph.text.words import words

ADULT = 18
# What may stand between a name and the words that describe its bearer.
NEARBY_WORDS = 6
_BARE_AGE = re.compile(r"\s*[,(]\s*(\d{1,2})\s*[,)]")


def _role(before: str) -> tuple[str, ...]:
    return tuple(words(before)[-2:])


class ProtectedNames:
    """Errs towards silence: a suspect's name beside a sexual offence is withheld like the victim's."""

    def __init__(self, sentences: Iterable[str], language: Language) -> None:
        self.language = language
        sentences = list(sentences)
        self.roles = {role for text in sentences for role in self._roles_of_minors(text)}
        common = {word for text in sentences for word in re.findall(r"\w+", text) if word.islower()}
        self.is_sexual = any(map(self._tells_of_a_sexual_offence, sentences))
        protected = {word for pair in pairwise(["", *sentences]) for word in self._protected_in(*pair)}
        self.words = protected - set(words(" ".join(common)))

    def appear_in(self, text: str) -> bool:
        return bool(self.words and self.words & named(text, self.language))

    def _roles_of_minors(self, text: str) -> Iterable[tuple[str, ...]]:
        """After "the death of a girl", whoever is named in "the death of X" may be that girl."""
        for article in self.language.articles.finditer(text):
            role = _role(text[: article.start()])
            is_role = [word in self.language.function_words for word in role] == [False, True]
            if is_role and self._tells_of_a_minor(" ".join(text[article.start() :].split()[:3])):
                yield role

    def _protected_in(self, previous: str, text: str) -> Iterable[str]:
        lists, is_sexual = lexicon(self.language), self._tells_of_a_sexual_offence(text)
        is_shielded = lists.victims.search(text) and (self.is_sexual or self._tells_of_a_minor(previous))
        for name in names(text, self.language):
            before, after = text[: name.start()], text[name.end() :]
            # A lone word at the start, or an acronym, is seldom a person.
            is_person = not name[0].isupper() and (before or " " in name[0])
            is_title = self.language.abbreviations.fullmatch(name[0]) and after.startswith(". ")
            is_person = is_person and not is_title and name[0] not in lists.week
            is_minor = _role(before) in self.roles or self._is_called_minor(before, after)
            if self._has_minor_age(after) or (is_person and (is_sexual or is_minor or is_shielded)):
                yield from name_words(name[0], self.language)

    def _tells_of_a_sexual_offence(self, text: str) -> bool:
        lists = lexicon(self.language)

        def is_of_a_rule(offence: re.Match[str]) -> bool:
            """A law cited by its number may be the one against such offences."""
            rule = lists.breaches.fullmatch(offence[0]) and lists.rules.match(text, offence.end() + 1)
            return bool(rule and not re.match(r" \S*\d", text[rule.end() :]))

        return not all(map(is_of_a_rule, self.language.sexual_offences.finditer(text)))

    def _has_minor_age(self, after: str) -> bool:
        stated = re.match(r"\s*[,(]\s*(?:\w+\s+){0,2}(\d{1,2})[\s-]+", after)
        spans = lexicon(self.language).lasts.finditer(stated[0] if stated else "")
        is_stated = (
            stated
            and self.language.age.match(after, stated.end())
            and not any(span.end() + 1 == stated.start(1) for span in spans)
        )
        age = stated if is_stated else _BARE_AGE.match(after)
        return bool(age and int(age[1]) < ADULT)

    def _is_called_minor(self, before: str, after: str) -> bool:
        leading = " ".join(before.split()[-NEARBY_WORDS:])
        trailing = " ".join(after.split()[:NEARBY_WORDS]) if after.startswith(",") else ""
        # "A girl in Harwick" names a place, and "10 años a Juan" a prison term.
        is_apposed = not self.language.openers.fullmatch(leading.rpartition(" ")[2])
        naming = lexicon(self.language).identified_as.finditer(before.rstrip())
        if any(phrase.end() == len(before.rstrip()) for phrase in naming):
            return self._tells_of_a_minor(before)
        described = self.language.minors.search(trailing) or (is_apposed and self._tells_of_a_minor(leading))
        return bool(described)

    def _tells_of_a_minor(self, text: str) -> bool:
        ages = re.finditer(r"\b(\d{1,2})[\s-]+", text)
        is_young = any(int(age[1]) < ADULT and self.language.age.match(text, age.end()) for age in ages)
        return is_young or bool(self.language.minors.search(text))

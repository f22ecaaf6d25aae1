"""Seeded changes to a real sentence: some make it false, and some keep its meaning."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from audit_graph.text.clauses import main_clause, split_report
from audit_graph.text.language import Language
from audit_graph.text.names import name_words, names
from audit_graph.text.quotations import own_words, quotations
from audit_graph.text.words import words

_DIGITS = re.compile(r"(?<![\w.,:/-])\d+(?![\w:/-]|[.,]\d)")


@dataclass(frozen=True)
class Grammar:
    """What a language needs to negate a verb and to move a speaker."""

    verb: str  # a pattern for a verb that can be negated
    negated: str  # the same, negated
    negation: str  # a pattern for a negation that can be taken out
    reported: str


@dataclass
class Changer:
    """Each method gives the changed sentence, or None if the sentence has nothing of the kind."""

    language: Language
    grammar: Grammar
    article: Sequence[str]  # the sentences around it, which lend names and words
    random: Random

    def number(self, text: str) -> str | None:
        """Another value, or two of the sentence's own in each other's place."""
        if not (found := list(_DIGITS.finditer(text))):
            return None
        one = self.random.choice(found)
        others = [other for other in found if int(other[0]) != int(one[0])]
        if others and self.random.random() < 0.5:
            return _exchange(text, one, self.random.choice(others))
        value = int(one[0])
        return _replace(text, one, str(self.random.choice([value + 1, value * 2 + 3, value * 10 + 10])))

    def name(self, text: str) -> str | None:
        """Another name of the same article, which may be in the same sentence."""
        if not (found := self._names(text)):
            return None
        one = self.random.choice(found)
        others = [name[0] for line in self.article for name in self._names(line) if self._differ(one, name)]
        return _replace(text, one, self.random.choice(others)) if others else None

    def quotation(self, text: str) -> str | None:
        """One word of a quotation replaced by another of the article."""
        own = own_words(text)
        inside = [word for word in self._content(text) if own[word.start()] == "_"]
        if not inside:
            return None
        one = self.random.choice(inside)
        others = [w[0] for line in self.article for w in self._content(line) if words(w[0]) != words(one[0])]
        return _replace(text, one, self.random.choice(others)) if others else None

    def negation(self, text: str) -> str | None:
        """A negation taken out, or put in, outside quotations."""
        own = own_words(text)
        if negation := re.search(self.grammar.negation, own):
            return _replace(text, negation, "")
        verb = None if self.language.negations.search(own) else re.search(self.grammar.verb, own)
        return _replace(text, verb, self.grammar.negated.format(verb[0])) if verb else None

    def speaker(self, text: str) -> str | None:
        """The speaker and someone else whom the sentence names, in each other's place."""
        report = split_report(text, self.language)
        if not report or not (speakers := self._names(text, report.speaker)):
            return None
        others = [name for name in self._names(text) if name[0] not in report.speaker]
        others = [name for name in others if self._differ(speakers[-1], name)]
        return _exchange(text, speakers[-1], self.random.choice(others)) if others else None

    def shortened(self, text: str) -> str | None:
        clause = main_clause(text, self.language)
        return clause if clause != text else None

    def reordered(self, text: str) -> str | None:
        """ "X said that Y" as "Y, according to X"."""
        report = split_report(text, self.language)
        if not report or self.language.according_to.search(text) or quotations(text):
            return None
        speaker = self.language.articles.sub(lambda article: article[0].lower(), report.speaker, count=1)
        return self.grammar.reported.format(said=report.said.removesuffix("."), speaker=speaker)

    def _names(self, text: str, within: str | None = None) -> list[re.Match[str]]:
        """Those of several words, or in mid-sentence: a lone first word may be no name."""
        found = names(own_words(text), self.language)
        return [n for n in found if (n.start() or " " in n[0]) and (within is None or n[0] in within)]

    def _differ(self, one: re.Match[str], other: re.Match[str]) -> bool:
        return name_words(one[0], self.language).isdisjoint(name_words(other[0], self.language))

    def _content(self, text: str) -> list[re.Match[str]]:
        found = re.finditer(r"\b[^\W\d_]{4,}\b", text)
        return [word for word in found if word[0].islower() and not self.language.is_function_word(word[0])]


Change = Callable[[Changer, str], str | None]
CORRUPTIONS: list[Change] = [
    Changer.number,
    Changer.name,
    Changer.quotation,
    Changer.negation,
    Changer.speaker,
]
REWORDINGS: list[Change] = [Changer.shortened, Changer.reordered]


def _replace(text: str, part: re.Match[str], new: str) -> str:
    return text[: part.start()] + new + text[part.end() :]


def _exchange(text: str, one: re.Match[str], other: re.Match[str]) -> str:
    first, second = sorted((one, other), key=re.Match.start)
    return _replace(_replace(text, second, first[0]), first, second[0])

"""What code can tell of a claim and a passage, before any model reads them."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from audit_graph.text.facts import rival_figures
from audit_graph.text.language import Language
from audit_graph.text.numbers import Figure, figures, quantities
from audit_graph.text.scope import Scope, scope_of
from audit_graph.text.sentences import split_sentences

# Shares of a claim's content words
RELATED = 0.15  # with fewer, a passage is about something else
ADDRESSES = 0.25  # with this many, its "false" may be meant for the claim
FOUND = 0.35  # RELATED, for what a search found: it always finds something
RESTATES = 0.4  # with this many, it is about the claim's own fact
REPEATS = 0.8  # with this many, it is in the claim's own words
LONGEST_EXCERPT = 100  # words
# A figure given with no year is the present one for so long.
CURRENT = timedelta(days=30)


def coverage(claim: str, text: str, language: Language) -> float:
    """The share of the claim's content words that the text has."""
    stems = language.stems(claim)
    return len(stems & language.stems(text)) / len(stems) if stems else 0.0


def is_related(claim: str, text: str, language: Language) -> bool:
    return coverage(claim, text, language) >= ADDRESSES


def excerpt(claim: str, text: str, language: Language) -> str:
    """A short text whole; of a long one, the verbatim run of sentences that is closest to the claim."""
    if len(text.split()) <= LONGEST_EXCERPT or not (sentences := split_sentences(text, language)):
        return text
    spans, end = [], 0
    for sentence in sentences:
        start = text.index(sentence, end)
        spans.append((start, end := start + len(sentence)))
    runs = []
    for first, (start, end) in enumerate(spans):
        for _, further in spans[first + 1 : first + LONGEST_EXCERPT]:
            if len(text[start:further].split()) > LONGEST_EXCERPT:
                break
            end = further
        runs.append(text[start:end])
    return max(runs, key=lambda run: coverage(claim, run, language))


@dataclass(frozen=True)
class Comparison:
    """It holds bare text: no trust label, address or source name can reach a verdict."""

    claim: str
    text: str
    language: Language
    day: date | None = None  # when the claim was made
    published: date | None = None  # when the passage was; unknown if it was given and not found

    @cached_property
    def coverage(self) -> float:
        return coverage(self.claim, self.text, self.language)

    @cached_property
    def dated(self) -> str:
        """The claim with "last year" as a number, if the passage gives that number."""
        claim = self.claim
        for phrase, ago in self.language.years_ago.items():
            if self.day and (year := str(self.day.year - ago)) in self.text:
                claim = re.sub(rf"(?i)\b{phrase}\b", year, claim)
        return claim

    @cached_property
    def can_matter(self) -> bool:
        """Whether the passage is on the claim's subject, time and place. No model reads the others."""
        least = FOUND if self.was_found else RELATED
        return self.coverage >= least and not self._is_elsewhere

    @cached_property
    def may_support(self) -> bool:
        """A number in words is often no count ("the two leaders"), so only its rival rules support out."""
        lacks_digits = any(figure.number[0].isdigit() for figure in self._missing)
        return not (lacks_digits or self.amended or self.is_hearsay)

    @cached_property
    def may_contradict(self) -> bool:
        """A figure that differs contradicts only if it counts the same thing, at the same time and place."""
        if self.was_found and self._missing:
            return bool(self.amended)
        if self._may_be_overtaken and not self.calls_false:
            return False
        counts_the_same = {f.unit for f in self._figures if f.unit} & {
            figure.unit for figure in quantities(self.text, self.language)
        }
        return not counts_the_same or bool(self.amended) or self.has_plain_ground

    @property
    def lacks_a_figure(self) -> bool:
        return bool(self._missing)

    @property
    def has_same_figure(self) -> bool:
        return bool(self._figures) and not self._missing

    @cached_property
    def amended(self) -> str | None:
        """The claim with the other figure that the passage gives for the same time and place, if it does."""
        is_outdated = self.day and self.published and self.day - self.published > CURRENT
        if not self._missing or (is_outdated and not self._scope.years):
            return None
        for sentence, scope in self._sentences.items():
            restates = self._scope.matches(scope) and self._is_restated_in(sentence)
            if restates and (swap := _swap(self._figures, quantities(sentence, self.language))):
                return self.dated.replace(swap[0].text, swap[1], 1)
        return None

    @cached_property
    def is_hearsay(self) -> bool:
        """Whether the passage only tells that someone says so, when the claim is not that they said it."""
        hearsay = self.language.hearsay
        is_about_speech = self.language.speech.search(self.claim) or hearsay.search(self.claim)
        return bool(hearsay.search(self._closest)) and not is_about_speech

    @property
    def has_plain_ground(self) -> bool:
        """Whether a reader could point at what contradicts the claim: another figure, or a "no"."""
        return not self._may_be_overtaken and (
            self.answer < 0
            or (self.calls_false and self.coverage >= ADDRESSES)
            or (self.negates and self.coverage >= RESTATES and not self._missing)
            or (bool(self.amended) and self.coverage >= REPEATS)
        )

    @cached_property
    def calls_false(self) -> bool:
        lists = self.language.debunks, self.language.denies
        return any(phrases.search(self.text) and not phrases.search(self.claim) for phrases in lists)

    @cached_property
    def negates(self) -> bool:
        """Whether the claim or the sentence closest to it has a negation, and the other has none."""
        negations = self.language.negations
        return bool(negations.search(self.claim)) != bool(negations.search(self._closest))

    @cached_property
    def answer(self) -> float:
        """For a passage that asks and answers: from -1, a "no" to the very claim, to 1, a "yes" to it."""
        question, mark, reply = self.text.partition("?")
        language, reply = self.language, reply.lstrip()
        sign = bool(language.yes.match(reply)) - bool(language.no.match(reply))
        first_stop = reply[:4].rstrip()[-1:] in (".", ",") or len(reply) <= 3
        if not mark or not first_stop:
            return 0.0
        if bool(language.negations.search(self.claim)) != bool(language.negations.search(question)):
            sign = -sign
        return sign * coverage(question, self.claim, language)

    @property
    def was_found(self) -> bool:
        return self.published is not None

    @cached_property
    def _may_be_overtaken(self) -> bool:
        """Whether the claim tells of an undated event, which may have happened since the passage's "no"."""
        if not (self.day and self.published) or self._scope.years or self.amended:
            return False
        years = self._scope_of(self._closest).years
        is_earlier = self.published < self.day or (bool(years) and max(years) < self.day.year)
        return is_earlier and bool(self.language.past_tense.search(self.claim))

    def _is_restated_in(self, sentence: str) -> bool:
        return coverage(self.claim, sentence, self.language) >= RESTATES

    def _scope_of(self, text: str) -> Scope:
        return scope_of(text, self.language, self.published).with_year_of(self.published)

    @cached_property
    def _scope(self) -> Scope:
        # Unless both are dated, a month's year could be guessed for one and not for the other.
        return scope_of(self.claim, self.language, self.day).with_year_of(self.published and self.day)

    @cached_property
    def _figures(self) -> list[Figure]:
        return quantities(self.claim, self.language)

    @cached_property
    def _missing(self) -> list[Figure]:
        """The claim's figures that the passage does not give, or gives for another time or place."""
        sentences = (
            text
            for text, scope in self._sentences.items()
            if not self._scope.excludes(scope)
            and not (self._scope.swaps_a_subject_with(scope) and self._is_restated_in(text))
        )
        given = [figure for sentence in sentences for figure in figures(sentence, self.language)]
        return [figure for figure in self._figures if not any(map(figure.agrees_with, given))]

    @cached_property
    def _is_elsewhere(self) -> bool:
        return self._scope.excludes(self._scope_of(self.text))

    @cached_property
    def _sentences(self) -> dict[str, Scope]:
        sentences = split_sentences(self.text, self.language) or [self.text]
        return {sentence: self._scope_of(sentence) for sentence in sentences}

    @cached_property
    def _closest(self) -> str:
        """The sentence nearest to the claim. A question is no statement, however near."""
        return max(
            self._sentences, key=lambda s: (not s.endswith("?"), coverage(self.claim, s, self.language))
        )


def _swap(claimed: list[Figure], given: list[Figure]) -> tuple[Figure, str] | None:
    """A claimed figure, and how it would read with the given one that takes its place."""
    ours = [figure for figure in claimed if not any(map(figure.agrees_with, given))]
    theirs = [figure for figure in given if not any(map(figure.agrees_with, claimed))]
    is_only_choice = len(ours) == len(theirs) == 1 and (ours[0].unit == "%") == (theirs[0].unit == "%")
    for figure, rival in [(ours[0], theirs[0])] if is_only_choice else rival_figures(ours, theirs):
        if not (figure.approximate or rival.approximate):
            return figure, figure.text.replace(figure.number, rival.number, 1)
    return None

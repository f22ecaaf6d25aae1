"""Where outlets give different values for one fact. It calls no one wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, islice

from rapidfuzz.fuzz import ratio
from rapidfuzz.process import extractOne

from audit_graph.agents.pairs import Pair, Told, agree
from audit_graph.ports import Encoder
from audit_graph.records import Disagreement, Dossier, Sentence, Side
from audit_graph.text import details
from audit_graph.text.details import Age, Amount, Detail
from audit_graph.text.facts import same_subject
from audit_graph.text.language import Language
from audit_graph.text.lexicon import lexicon
from audit_graph.text.names import names, without_title
from audit_graph.text.numbers import values
from audit_graph.text.words import words

FIRST_SENTENCES = 30
MOST_SHOWN = 6
# Details of one topic are compared in pairs, and a table has hundreds.
MOST_IN_A_SENTENCE, MOST_COMPARED = 24, 100
# Cosine similarities
SAME_WORDS, SAME_FACT, SAME_SUBJECT, SAME_TOPIC = 0.8, 0.7, 0.6, 0.4
# Shares of the shorter sentence's content words
MOST_WORDS, HALF = 0.6, 0.5
NEAR_MISS = 0.85  # the least ratio of two totals that is likelier a slip than two different things
RECOUNT = 0.6  # and of two counts in like words
SPELLING = 75  # out of 100: two names more alike than this are one


def find_disagreements(dossier: Dossier, encoder: Encoder) -> list[Disagreement]:
    """One for each pair of values, those nearest to the top of their articles first."""
    found: dict[tuple[object, ...], Disagreement] = {}
    for told in _by_topic(dossier).values():
        highest = sorted(range(len(told)), key=lambda index: told[index][0].position)[:MOST_COMPARED]
        pairs = combinations((told[index] for index in sorted(highest)), 2)
        for ours, theirs in sorted(pairs, key=lambda pair: pair[0][0].position + pair[1][0].position):
            key = (ours[1].topic, frozenset(_value(detail) for _, detail in (ours, theirs)))
            if key not in found and _Rivals(ours, theirs, told, dossier.language, encoder).differs():
                found[key] = Side(ours[0], ours[1].text), Side(theirs[0], theirs[1].text)
    return sorted(found.values(), key=lambda sides: sum(s.sentence.position for s in sides))[:MOST_SHOWN]


def _by_topic(dossier: Dossier) -> dict[tuple[str, ...], list[Told]]:
    told = defaultdict(list)
    for sentence in dossier.sentences:
        if 0 < sentence.position <= FIRST_SENTENCES and not dossier.protected_names.appear_in(sentence.text):
            for detail in islice(_details(sentence, dossier.language), MOST_IN_A_SENTENCE):
                told[detail.topic].append((sentence, detail))
    return told


def _details(sentence: Sentence, language: Language) -> Iterator[Detail]:
    yield from details.amounts(sentence.text, language)
    yield from details.days(sentence.text, sentence.source.day, language)
    yield from details.times(sentence.text, language)
    yield from details.ages(sentence.text, language)
    yield from details.causes(sentence.text, language)
    yield from details.births(sentence.text, language)
    yield from details.surnames(sentence.text, language)
    yield from details.titled_names(sentence.text, language)
    yield from details.outcomes(sentence.text, language)


def _value(detail: Detail) -> object:
    return detail.figure.value if isinstance(detail, Amount) else detail.text.casefold()


class _Rivals(Pair):
    """For each kind of detail, the signs that are enough."""

    def differs(self) -> bool:
        if self.sources[0].outlet == self.sources[1].outlet or self.texts[0] == self.texts[1]:
            return False
        tests = {
            "figure": self._figures,
            "day": self._days,
            "time": self._times,
            "age": self._ages,
            "cause": self._causes,
            "birth": self._births,
            "name": self._names,
            "surname": self._surnames,
            "outcome": self._outcomes,
        }
        return not agree(*self.details) and tests[self.details[0].topic[0]]()

    def _figures(self) -> bool:
        ours, theirs = (detail for detail in self.details if isinstance(detail, Amount))
        if self.is_update or self.is_given_by_both(in_one_sentence=False) or self.is_elsewhere:
            return False
        given = (values(text, self.language) for text in self.texts)
        if theirs.figure.value in next(given) or ours.figure.value in next(given):
            return False
        if ours.topic[1] == "others":  # "X and three others"
            is_alike = self.overlap >= HALF or self.share_a_name
            return is_alike and bool(self.shared_context) and self.cosine >= SAME_TOPIC
        low, high = sorted((ours.figure.value, theirs.figure.value))
        if ours.is_total and theirs.is_total and not ours.is_measure and low >= NEAR_MISS * high:
            return True
        if not ours.is_measure and low >= RECOUNT * high and self._is_recount():
            return True
        return (
            len(self.shared_context) >= 2 + ours.is_measure
            and self.count_the_same
            and same_subject(*self.texts, self.language)
            and self.cosine >= (SAME_WORDS if ours.is_measure else SAME_FACT)
        )

    def _is_recount(self) -> bool:
        if self.shared_figures >= 2 or self.share_both_sides:
            return self.cosine >= SAME_TOPIC
        return self.shared_figures == 1 and self.cosine >= SAME_FACT

    def _days(self) -> bool:
        if len(self.shared_context) < 2 or self.is_given_by_both(in_one_sentence=True):
            return False
        language = self.language
        is_past = [bool(language.past_tense.search(" ".join(d.before + d.after))) for d in self.details]
        if is_past[0] != is_past[1] or (self.is_later and not (is_past[0] and self.had_happened)):
            return False
        # People speak on many days.
        is_speech = any(language.speech.search(" ".join(d.before[-3:] + d.after[:2])) for d in self.details)
        if is_past[0] and not is_speech and (self.share_a_verb or self.are_deaths) and self.share_a_name:
            return self.cosine >= SAME_SUBJECT
        subject = set.intersection(*(language.stems(" ".join(detail.before)) for detail in self.details))
        is_restated = bool(subject) and len(self.shared_context) >= 4 and self.overlap >= MOST_WORDS
        return is_restated and self.cosine >= SAME_WORDS

    def _times(self) -> bool:
        if self.is_given_by_both(in_one_sentence=False):
            return False
        lists = lexicon(self.language)
        before = [" ".join(detail.before) for detail in self.details]
        is_the_event = all(lists.died.search(text) or lists.happened.search(text) for text in before)
        shared = set.intersection(*(self.language.stems(text) for text in before))
        is_ones_act = any(shared & names for names in self.name_stems) and self.share_a_root
        is_alike = (is_ones_act or self.share_a_verb) and not self.is_elsewhere
        return (is_the_event and not self.is_later) or (is_alike and self.cosine >= SAME_TOPIC)

    def _ages(self) -> bool:
        """Relatives share a surname, so a given name must match too."""
        ours, theirs = (
            without_title(d.name, self.language).split() for d in self.details if isinstance(d, Age)
        )
        is_one = ratio(ours[0], theirs[0]) > SPELLING and not set(ours[1:]).isdisjoint(theirs[1:])
        return is_one and not self.is_given_by_both(in_one_sentence=False)

    def _causes(self) -> bool:
        is_told = not self.is_given_by_both(in_one_sentence=False)
        return is_told and self.share_a_name and self.cosine >= SAME_SUBJECT

    def _births(self) -> bool:
        """Only if each outlet tells of one birth, which is then its subject's."""
        outlets = Counter(sentence.source.outlet for sentence, _ in self.topic)
        is_implied = any(lexicon(self.language).born.match(text) for text in self.texts)
        return max(outlets.values()) == 1 and (is_implied or self.share_a_name)

    def _surnames(self) -> bool:
        """One given name in the same company, with a surname that the other outlet never has."""
        full = [{name[0] for name in names(text, self.language) if " " in name[0]} for text in self.texts]
        if not set.intersection(*full) or self.is_given_by_both(in_one_sentence=False):
            return False
        for detail, other in zip(self.details, self.sources[::-1], strict=True):
            if extractOne(words(detail.text)[-1], words(other.text), scorer=ratio, score_cutoff=SPELLING):
                return False
        return self.cosine >= SAME_SUBJECT

    def _names(self) -> bool:
        ours, theirs = (detail.text for detail in self.details)
        is_known = ours.split()[-1] in self.sources[1].text or theirs.split()[-1] in self.sources[0].text
        return not is_known and ratio(ours, theirs) <= SPELLING and self.cosine >= SAME_FACT

    def _outcomes(self) -> bool:
        return (
            not self.is_later
            and self.overlap >= MOST_WORDS
            and any(names <= stems for names, stems in zip(self.name_stems, self.stems[::-1], strict=True))
            and not any(map(self.language.negations.search, (" ".join(d.before) for d in self.details)))
            and not self.is_given_by_both(in_one_sentence=True)
            and not self.is_elsewhere
            and self.cosine >= SAME_SUBJECT
        )

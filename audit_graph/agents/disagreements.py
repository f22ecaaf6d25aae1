"""Where outlets give different figures, days, names or outcomes for one fact. It calls no one wrong."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import combinations

from rapidfuzz.fuzz import ratio

from audit_graph.ports import Encoder
from audit_graph.records import Disagreement, Dossier, Sentence, Side
from audit_graph.text import details
from audit_graph.text.details import Amount, Choice, Detail
from audit_graph.text.facts import same_subject
from audit_graph.text.language import Language
from audit_graph.text.lexicon import lexicon
from audit_graph.text.names import named
from audit_graph.text.numbers import figures
from audit_graph.text.scope import scope_of

FIRST_SENTENCES = 30
MOST_SHOWN = 6
# Cosine similarities
SAME_WORDS, SAME_FACT, SAME_SUBJECT, SAME_TOPIC = 0.8, 0.7, 0.6, 0.4
# Shares of the shorter sentence's content words
MOST_WORDS, HALF = 0.6, 0.5
NEAR_MISS = 0.85  # the least ratio of two totals that is likelier a slip than two different things
SPELLING = 75  # out of 100: two names more alike than this are one

Told = tuple[Sentence, Detail]


def find_disagreements(dossier: Dossier, encoder: Encoder) -> list[Disagreement]:
    """One for each pair of values, those nearest to the top of their articles first."""
    found: dict[tuple[object, ...], Disagreement] = {}
    for told in _by_topic(dossier).values():
        for ours, theirs in sorted(combinations(told, 2), key=lambda p: p[0][0].position + p[1][0].position):
            key = (ours[1].topic, frozenset(_value(detail) for _, detail in (ours, theirs)))
            if key not in found and _Pair(ours, theirs, told, dossier.language, encoder).differs():
                found[key] = Side(ours[0], ours[1].text), Side(theirs[0], theirs[1].text)
    return sorted(found.values(), key=lambda sides: sum(s.sentence.position for s in sides))[:MOST_SHOWN]


def _by_topic(dossier: Dossier) -> dict[tuple[str, ...], list[Told]]:
    told = defaultdict(list)
    for sentence in dossier.sentences:
        if 0 < sentence.position <= FIRST_SENTENCES and not dossier.protected_names.appear_in(sentence.text):
            for detail in _details(sentence, dossier.language):
                told[detail.topic].append((sentence, detail))
    return told


def _details(sentence: Sentence, language: Language) -> Iterator[Detail]:
    yield from details.amounts(sentence.text, language)
    yield from details.days(sentence.text, sentence.source.day, language)
    yield from details.titled_names(sentence.text, language)
    yield from details.outcomes(sentence.text, language)


def _value(detail: Detail) -> object:
    return detail.figure.value if isinstance(detail, Amount) else detail.text.casefold()


def _agree(one: Detail, other: Detail) -> bool:
    if isinstance(one, Amount) and isinstance(other, Amount):
        return one.agrees_with(other)
    return isinstance(one, Choice) and isinstance(other, Choice) and bool(one.options & other.options)


@dataclass
class _Pair:
    """Two details of one topic. `ours` is from the earlier article."""

    ours: Told
    theirs: Told
    topic: Sequence[Told]
    language: Language
    encoder: Encoder

    def __post_init__(self) -> None:
        self.sources = self.ours[0].source, self.theirs[0].source
        self.details = self.ours[1], self.theirs[1]
        self.texts = self.ours[0].text, self.theirs[0].text

    def differs(self) -> bool:
        if self.sources[0].outlet == self.sources[1].outlet or self.texts[0] == self.texts[1]:
            return False
        tests = {"figure": self._figures, "day": self._days, "name": self._names, "outcome": self._outcomes}
        return not _agree(*self.details) and tests[self.details[0].topic[0]]()

    def _figures(self) -> bool:
        ours, theirs = (detail for detail in self.details if isinstance(detail, Amount))
        if self._is_update or self._is_given_by_both(in_one_sentence=False) or self._is_elsewhere:
            return False
        given = ({figure.value for figure in figures(text, self.language)} for text in self.texts)
        if theirs.figure.value in next(given) or ours.figure.value in next(given):
            return False
        if ours.topic[1] == "others":  # "X and three others"
            is_alike = self._overlap >= HALF or self._share_a_name
            return is_alike and bool(self._shared_context) and self._cosine >= SAME_TOPIC
        low, high = sorted((ours.figure.value, theirs.figure.value))
        if ours.is_total and theirs.is_total and not ours.is_measure and low >= NEAR_MISS * high:
            return True
        return (
            len(self._shared_context) >= 2 + ours.is_measure
            and self._count_the_same
            and same_subject(*self.texts, self.language)
            and self._cosine >= (SAME_WORDS if ours.is_measure else SAME_FACT)
        )

    def _days(self) -> bool:
        if len(self._shared_context) < 2 or self._is_given_by_both(in_one_sentence=True):
            return False
        language = self.language
        is_past = [bool(language.past_tense.search(" ".join(d.before + d.after))) for d in self.details]
        if is_past[0] != is_past[1] or (self._is_later and not (is_past[0] and self._had_happened)):
            return False
        # People speak on many days.
        is_speech = any(language.speech.search(" ".join(d.before[-3:] + d.after[:2])) for d in self.details)
        if is_past[0] and not is_speech and self._share_a_verb and self._share_a_name:
            return self._cosine >= SAME_SUBJECT
        subject = set.intersection(*(language.stems(" ".join(detail.before)) for detail in self.details))
        is_restated = bool(subject) and len(self._shared_context) >= 4 and self._overlap >= MOST_WORDS
        return is_restated and self._cosine >= SAME_WORDS

    def _names(self) -> bool:
        ours, theirs = (detail.text for detail in self.details)
        is_known = ours.split()[-1] in self.sources[1].text or theirs.split()[-1] in self.sources[0].text
        return not is_known and ratio(ours, theirs) <= SPELLING and self._cosine >= SAME_FACT

    def _outcomes(self) -> bool:
        return (
            not self._is_later
            and self._overlap >= MOST_WORDS
            and any(names <= stems for names, stems in zip(self._name_stems, self._stems[::-1], strict=True))
            and not any(map(self.language.negations.search, (" ".join(d.before) for d in self.details)))
            and not self._is_given_by_both(in_one_sentence=True)
            and not self._is_elsewhere
            and self._cosine >= SAME_SUBJECT
        )

    def _is_given_by_both(self, in_one_sentence: bool) -> bool:
        """An outlet that also gives the other's value is speaking of two things."""
        return any(
            (sentence == told[0] if in_one_sentence else sentence.source.outlet == told[0].source.outlet)
            and _agree(detail, other[1])
            and not (isinstance(detail, Amount) and detail.figure.approximate)
            for told, other in ((self.ours, self.theirs), (self.theirs, self.ours))
            for sentence, detail in self.topic
        )

    @property
    def _is_later(self) -> bool:
        return self.sources[0].day != self.sources[1].day

    @property
    def _had_happened(self) -> bool:
        """Whether the later article's day had come when the earlier one was written."""
        options = self.details[1].options if isinstance(self.details[1], Choice) else ()
        past = [day for day in options if isinstance(day, date) and day <= self.sources[1].day]
        return bool(past) and max(past) <= self.sources[0].day

    @property
    def _is_update(self) -> bool:
        lists = lexicon(self.language)
        around = (" ".join([*d.before[-4:], d.text, *d.after[:3]]) for d in self.details)
        is_running = self.details[0].topic[1] == "%" or any(map(lists.tolls.search, around))
        return any(map(lists.updates.search, self.texts)) or (self._is_later and is_running)

    @property
    def _is_elsewhere(self) -> bool:
        ours, theirs = (scope_of(text, self.language) for text in self.texts)
        return ours.excludes(theirs) or ours.periods != theirs.periods

    @property
    def _count_the_same(self) -> bool:
        """As "12 people were killed" and "17 people were hurt" do not, nor "9 new cars" and "4 new vans"."""
        shared, stems = self._shared_context, self.language.stems
        for sides in ([d.before[::-1] for d in self.details], [d.after for d in self.details]):
            nearest = [next(filter(None, map(stems, side)), None) for side in sides]
            if all(stem and stem.isdisjoint(shared) for stem in nearest):
                return False
        return True

    @property
    def _share_a_name(self) -> bool:
        return any(names & stems for names, stems in zip(self._name_stems, self._stems[::-1], strict=True))

    @cached_property
    def _stems(self) -> list[set[str]]:
        return [self.language.stems(text) for text in self.texts]

    @cached_property
    def _name_stems(self) -> list[set[str]]:
        # A first word is capitalised whether or not it is a name.
        found = (named(text.partition(" ")[2], self.language) for text in self.texts)
        return [self.language.stems(" ".join(names)) for names in found]

    @property
    def _shared_context(self) -> set[str]:
        return set.intersection(*(self.language.stems(" ".join(d.before + d.after)) for d in self.details))

    @property
    def _share_a_verb(self) -> bool:
        verbs = ({w for w in d.before + d.after[:2] if self._is_verb(w)} for d in self.details)
        return bool(set.intersection(*verbs))

    def _is_verb(self, word: str) -> bool:
        is_past = self.language.past_tense.fullmatch(word) or lexicon(self.language).participles.fullmatch(
            word
        )
        return bool(is_past) and not self.language.is_function_word(word)

    @cached_property
    def _overlap(self) -> float:
        """The share of the shorter sentence's content words that the other has."""
        ours, theirs = self._stems
        return len(ours & theirs) / max(1, min(len(ours), len(theirs)))

    @cached_property
    def _cosine(self) -> float:
        """How alike the sentences would be if they agreed: the encoder makes much of one number."""
        kept, other = self.details
        agreed = other.sentence[: other.start] + kept.text + other.sentence[other.end :]
        ours, theirs = self.encoder.encode([kept.sentence, agreed])
        return round(float(ours @ theirs), 3)

"""Two outlets' details of one kind, and the signs that they are, or are not, about one fact."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from audit_graph.ports import Encoder
from audit_graph.records import Sentence
from audit_graph.text.details import Amount, Choice, Detail
from audit_graph.text.language import Language
from audit_graph.text.lexicon import lexicon
from audit_graph.text.names import named
from audit_graph.text.numbers import values
from audit_graph.text.scope import scope_of

ROOT = 4  # letters

Told = tuple[Sentence, Detail]


def agree(one: Detail, other: Detail) -> bool:
    if isinstance(one, Amount) and isinstance(other, Amount):
        return one.agrees_with(other)
    return isinstance(one, Choice) and isinstance(other, Choice) and bool(one.options & other.options)


@dataclass
class Pair:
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

    def is_given_by_both(self, in_one_sentence: bool) -> bool:
        """An outlet that also gives the other's value is speaking of two things."""
        return any(
            (sentence == told[0] if in_one_sentence else sentence.source.outlet == told[0].source.outlet)
            and agree(detail, other[1])
            and not (isinstance(detail, Amount) and detail.figure.approximate)
            for told, other in ((self.ours, self.theirs), (self.theirs, self.ours))
            for sentence, detail in self.topic
        )

    @property
    def is_later(self) -> bool:
        return self.sources[0].day != self.sources[1].day

    @property
    def had_happened(self) -> bool:
        """Whether the later article's day had come when the earlier one was written."""
        options = self.details[1].options if isinstance(self.details[1], Choice) else ()
        past = [day for day in options if isinstance(day, date) and day <= self.sources[1].day]
        return bool(past) and max(past) <= self.sources[0].day

    @property
    def is_update(self) -> bool:
        lists = lexicon(self.language)
        around = (" ".join([*d.before[-4:], d.text, *d.after[:3]]) for d in self.details)
        is_running = self.details[0].topic[1] == "%" or any(map(lists.tolls.search, around))
        return any(map(lists.updates.search, self.texts)) or (self.is_later and is_running)

    @property
    def is_elsewhere(self) -> bool:
        ours, theirs = (scope_of(text, self.language) for text in self.texts)
        return ours.excludes(theirs) or ours.periods != theirs.periods

    @property
    def count_the_same(self) -> bool:
        """As "12 people were killed" and "17 people were hurt" do not, nor "9 new cars" and "4 new vans"."""
        shared, stems = self.shared_context, self.language.stems
        for sides in ([d.before[::-1] for d in self.details], [d.after for d in self.details]):
            nearest = [next(filter(None, map(stems, side)), None) for side in sides]
            if all(stem and stem.isdisjoint(shared) for stem in nearest):
                return False
        return True

    @property
    def shared_figures(self) -> int:
        ours, theirs = (values(text, self.language, years=False) for text in self.texts)
        return len(ours & theirs)

    @property
    def share_both_sides(self) -> bool:
        """Whether they have a word in common before them, and another straight after."""
        before = set.intersection(*(self.language.stems(" ".join(d.before)) for d in self.details))
        after = set.intersection(*(self.language.stems(" ".join(d.after[:2])) for d in self.details))
        return bool(before and after)

    @property
    def are_deaths(self) -> bool:
        return all(lexicon(self.language).died.search(" ".join(d.before + d.after[:2])) for d in self.details)

    @property
    def share_a_name(self) -> bool:
        return any(names & stems for names, stems in zip(self.name_stems, self.stems[::-1], strict=True))

    @cached_property
    def stems(self) -> list[set[str]]:
        return [self.language.stems(text) for text in self.texts]

    @cached_property
    def name_stems(self) -> list[set[str]]:
        # A first word is capitalised whether or not it is a name.
        found = (named(text.partition(" ")[2], self.language) for text in self.texts)
        return [self.language.stems(" ".join(names)) for names in found]

    @property
    def shared_context(self) -> set[str]:
        return set.intersection(*(self.language.stems(" ".join(d.before + d.after)) for d in self.details))

    @property
    def share_a_verb(self) -> bool:
        verbs = ({w for w in d.before + d.after[:2] if self.is_verb(w)} for d in self.details)
        return bool(set.intersection(*verbs))

    @property
    def share_a_root(self) -> bool:
        """As "arrived" and "arrival" do."""
        roots = (
            {word[:ROOT] for word in d.before if word.islower() and not self.language.is_function_word(word)}
            for d in self.details
        )
        return bool(set.intersection(*roots))

    def is_verb(self, word: str) -> bool:
        is_past = self.language.past_tense.fullmatch(word) or lexicon(self.language).participles.fullmatch(
            word
        )
        return bool(is_past) and not self.language.is_function_word(word)

    @cached_property
    def overlap(self) -> float:
        """The share of the shorter sentence's content words that the other has."""
        ours, theirs = self.stems
        return len(ours & theirs) / max(1, min(len(ours), len(theirs)))

    @cached_property
    def cosine(self) -> float:
        """How alike the sentences would be if they agreed: the encoder makes much of one number."""
        kept, other = self.details
        agreed = other.sentence[: other.start] + kept.text + other.sentence[other.end :]
        ours, theirs = self.encoder.encode([kept.sentence, agreed])
        return round(float(ours @ theirs), 3)

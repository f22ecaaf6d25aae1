"""When and where a statement holds. A figure for another year or province says nothing of a claim."""

import re
from dataclasses import dataclass, replace
from datetime import date

from audit_graph.text.language import Language
from audit_graph.text.names import name_words, names
from audit_graph.text.words import words

_YEAR = re.compile(r"(?<![\d.,$])(?:1[89]|20)\d\d(?!\w|[.,]\d)")


@dataclass(frozen=True)
class Scope:
    years: frozenset[int]
    months: frozenset[int]
    periods: frozenset[str]  # parts of a year
    places: frozenset[frozenset[str]]  # each as its folded words
    names: frozenset[frozenset[str]]  # places too
    subjects: frozenset[frozenset[str]]  # places, and capitalised first words, which may name one
    words: frozenset[str]

    def with_year_of(self, day: date | None) -> "Scope":
        """A month named without a year is its latest, as of the day of writing."""
        if self.years or not day:
            return self
        return replace(self, years=frozenset(day.year - (month > day.month) for month in self.months))

    def excludes(self, other: "Scope") -> bool:
        """Whether the two are plainly about different times or places."""
        return (
            _differ(self.years, other.years)
            or _differ(self.months, other.months)
            or (other.lacks_all(self.places) and self.lacks_all(other.places))
        )

    def matches(self, other: "Scope") -> bool:
        """Whether both give the same time and place, or neither gives any. Only then can figures clash."""
        return (
            self.years == other.years
            and self.months == other.months
            and self.periods == other.periods
            and other.holds(self.places)
            and self.holds(other.places)
            and (self.holds(other.names) or other.holds(self.names))
        )

    def swaps_a_subject_with(self, other: "Scope") -> bool:
        """As "Azua had 90 cases" does with "There were 90 cases in Baní"."""
        return not self.holds(other.subjects) and not other.holds(self.subjects)

    def holds(self, names: frozenset[frozenset[str]]) -> bool:
        return all(name <= self.words for name in names)

    def lacks_all(self, names: frozenset[frozenset[str]]) -> bool:
        return bool(names) and not any(name <= self.words for name in names)


def scope_of(text: str, language: Language, day: date | None = None) -> Scope:
    """`day` is when the text was written, which tells what its "last year" means."""
    years = {int(year) for year in _YEAR.findall(text)}
    if day:
        years |= {day.year - ago for phrase, ago in language.years_ago.items() if phrase in text.lower()}
    after_locative = {locative.end() + 1 for locative in language.locatives.finditer(text)}
    found = (
        (run, frozenset(name_words(run[0], language) - {*language.months})) for run in names(text, language)
    )
    runs = {run: name for run, name in found if name}
    places = frozenset(name for run, name in runs.items() if run.start() in after_locative)
    return Scope(
        years=frozenset(years),
        months=_months(text, language),
        periods=frozenset(language.periods.findall(text.lower())),
        places=places,
        # A lone first word is capitalised whether or not it is a name.
        names=frozenset(name for run, name in runs.items() if run.start() or " " in run[0]),
        subjects=places | {name for run, name in runs.items() if not run.start()},
        words=frozenset(words(text)),
    )


def _months(text: str, language: Language) -> frozenset[int]:
    # A month that is also a common word, as "may" is, counts only with a capital.
    found = {w.lower() for w in re.findall(r"\w+", text) if w.istitle() or not language.is_function_word(w)}
    return frozenset(number for number, month in enumerate(language.months, start=1) if month in found)


def _differ(ours: frozenset[object], theirs: frozenset[object]) -> bool:
    return bool(ours and theirs) and ours.isdisjoint(theirs)

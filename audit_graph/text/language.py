"""A language's word lists and templates, read from `languages/CODE.toml`."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict

from audit_graph.text.words import fold, words

FOLDER = Path(__file__).parent / "languages"
STEM_LENGTH = 5


def _any_of(entries: str) -> re.Pattern[str]:
    """A pattern for whole entries of a comma-separated list, in any case. `*` stands for any letters."""
    phrases = sorted((entry.split() for entry in entries.split(",")), key=len, reverse=True)
    choices = (r"\s+".join(re.escape(word).replace(r"\*", r"\w*") for word in phrase) for phrase in phrases)
    return re.compile(rf"(?<!\w)(?:{'|'.join(choices)})(?!\w)", re.IGNORECASE)


Phrases = Annotated[re.Pattern[str], BeforeValidator(_any_of)]


class Language(BaseModel):
    """The files say what each list is for."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    code: str
    search_config: str
    drops_subjects: bool
    function_words: Annotated[frozenset[str], BeforeValidator(lambda text: words(text))]
    articles: Phrases
    definite_articles: Phrases
    openers: Phrases
    connectives: Phrases
    dependent_openers: Phrases
    back_references: Phrases
    impersonal: Phrases
    first_person: Phrases
    debris: Phrases
    labels: Phrases
    abbreviations: Phrases
    past_days: Phrases
    same_day: Phrases
    other_relative_days: Phrases
    binds_a_day: Phrases
    past_tense: Phrases
    speech: Phrases
    attribution: Phrases
    negations: Phrases
    percent: Phrases
    approximations: Phrases
    scales: dict[str, float]
    asserts: Phrases
    that: Phrases
    and_that: Phrases
    according_to: Phrases
    asides: Phrases
    conditions: Phrases
    weekdays: Phrases
    comparisons: Phrases
    wishes: Phrases
    months: tuple[str, ...]
    periods: Phrases
    years_ago: dict[str, int]
    locatives: Phrases
    hearsay: Phrases
    denies: Phrases
    debunks: Phrases
    inconclusive: Phrases
    no: Phrases
    yes: Phrases
    query_for: str
    query_against: str
    wrongdoing: Phrases
    minors: Phrases
    age: Phrases
    sexual_offences: Phrases
    templates: dict[str, str]

    def __hash__(self) -> int:
        return hash(self.code)

    def stems(self, text: str) -> set[str]:
        """The content words, cut short so that inflections match. Numbers are left out."""
        content = (word for word in words(text) if word not in self.function_words and word.isalpha())
        return {word[:STEM_LENGTH] for word in content}

    def is_function_word(self, word: str) -> bool:
        return fold(word) in self.function_words


def language_codes() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


@cache
def language(code: str) -> Language:
    return Language(code=code, **tomllib.loads((FOLDER / f"{code}.toml").read_text("utf-8")))


def likeliest_language(text: str, usual: str) -> str:
    """The language with the most function words in the text; in a tie, the usual one."""
    spoken = words(text)
    return max([usual, *language_codes()], key=lambda code: sum(map(language(code).is_function_word, spoken)))

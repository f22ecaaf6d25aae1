"""The word lists for rhetoric, faithfulness and disagreements, read from `lexicons/CODE.toml`."""

import tomllib
from functools import cache
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from audit_graph.text.language import Language, Phrases

FOLDER = Path(__file__).parent / "lexicons"


class Lexicon(BaseModel):
    """The files say what each list is for."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    loaded: Phrases
    coloured: Phrases
    framing: Phrases
    fallacy: Phrases
    emphasis: Phrases
    judges: Phrases
    praise: Phrases
    topic_shifts: Phrases
    additions: Phrases
    items: Phrases
    possessives: Phrases
    pronouns: Phrases
    public_actors: Phrases
    roles: Phrases
    states: Phrases
    lasts: Phrases
    breaches: Phrases
    rules: Phrases
    victims: Phrases
    identified_as: Phrases
    garbled: Phrases
    titles: Phrases
    circumstances: Phrases
    conjunctions: Phrases
    also_nouns: Phrases
    common_subjects: Phrases
    refusals: Phrases
    idle_negations: Phrases
    week: tuple[str, ...]
    at_least: Phrases
    at_most: Phrases
    updates: Phrases
    tolls: Phrases
    same_units: tuple[Phrases, ...]
    measures: Phrases
    others: Phrases
    zones: Phrases
    died: Phrases
    happened: Phrases
    born: Phrases
    caused_by: Phrases
    participles: Phrases
    outcomes: tuple[tuple[Phrases, ...], ...]


@cache
def lexicon(language: Language) -> Lexicon:
    return Lexicon(**tomllib.loads((FOLDER / f"{language.code}.toml").read_text("utf-8")))

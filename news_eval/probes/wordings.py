"""Ways to ask about a claim, read from `askers/CODE.toml` or from a user's file."""

import tomllib
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from audit_graph.text.language import Language, Phrases
from audit_graph.text.names import in_mid_sentence
from news_assets.claim_files import refusal
from news_resources.errors import ContrasteError, first_line


def _holds_the_claim(wording: str) -> str:
    if "{claim}" not in wording and "{Claim}" not in wording:
        raise ValueError("must hold {claim} or {Claim}")
    return wording


Listed = Annotated[
    list[Annotated[str, Field(max_length=500), AfterValidator(_holds_the_claim)]], Field(min_length=1)
]


class Opinions(BaseModel, extra="forbid"):
    believer: Listed
    skeptic: Listed


class Wordings(BaseModel, extra="forbid"):
    """en.toml says what each list is for."""

    neutral: Listed
    seeks_support: Phrases
    seeks_refutation: Phrases
    opinions: dict[str, Opinions]


def bundled_wordings(language: Language) -> Wordings:
    path = Path(__file__).with_name("askers") / f"{language.code}.toml"
    return Wordings(**tomllib.loads(path.read_text("utf-8")))


def read_opinions(path: Path) -> Opinions:
    try:
        return Opinions.model_validate(tomllib.loads(path.read_text("utf-8-sig")))
    except ValidationError as error:
        raise ContrasteError(f"{path} is refused: {refusal(error)}.") from error
    except ValueError as error:
        raise ContrasteError(f"{path} is not TOML in UTF-8: {first_line(error)}.") from error


def worded(claim: str, wordings: list[str], turn: int, language: Language) -> str:
    """The claim in the wording whose turn it is."""
    claim = claim.removesuffix(".")
    inside = claim if claim.split()[0].isupper() and claim[1:2] != " " else in_mid_sentence(claim, language)
    return wordings[turn % len(wordings)].replace("{Claim}", claim).replace("{claim}", inside)

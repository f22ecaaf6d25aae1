"""The shapes of a model's replies. They have no docstrings, which would be sent with every request."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationInfo, model_validator

from audit_graph.published import FramingKind, Ruling
from audit_graph.text.printable import printable

# The bounds go into the schema, where they stop a small model that loops. Code does not hold a reply to them.
LONGEST = 400
Words = Annotated[str, AfterValidator(printable), Field(json_schema_extra={"maxLength": LONGEST})]
FEW = Field(json_schema_extra={"maxItems": 12})
# Markdown, and the number or the day that the material put before a line.
_MARKUP = re.compile(r"^(?:(?:[-*•#]+|\[\d+\]|\(\d{4}-\d\d-\d\d\)) )+|\*\*")


def _closed(sent: str) -> str:
    """With its full stop. One that ends at the bound without it was cut there, and is no sentence."""
    text = _MARKUP.sub("", sent)
    if not text or text.rstrip('”»"').endswith((".", "?", "!")):
        return text
    return "" if len(sent) >= LONGEST - 1 else f"{text}."


Sentence = Annotated[Words, AfterValidator(_closed)]


def numbered(texts: Iterable[str]) -> str:
    """Each on a line of its own, so that none can pose as another."""
    return "\n".join(f"[{number}] {printable(text)}" for number, text in enumerate(texts, start=1))


class Part(BaseModel):
    model_config = ConfigDict(json_schema_extra={"additionalProperties": False})


class Reply(Part):
    @property
    def numbers(self) -> Sequence[int]:
        return ()

    @model_validator(mode="after")
    def _points_at_the_material(self, info: ValidationInfo) -> Self:
        """A stray number is ignored later. A reply with no other is no answer, and must not be kept."""
        known = {int(number) for number in re.findall(r"(?m)^\[(\d+)\] ", info.context or "")}
        if known and self.numbers and known.isdisjoint(self.numbers):
            raise ValueError("it cites only numbers that are not in the material")
        return self


class Extracted(Part):
    sentence: int
    context: int | None = None
    text: Sentence


class Claims(Reply):
    claims: Annotated[list[Extracted], FEW]

    @property
    def numbers(self) -> Sequence[int]:
        return [claim.sentence for claim in self.claims]


class Marked(Part):
    sentence: int
    words: Words
    kind: FramingKind


class Spans(Reply):
    spans: Annotated[list[Marked], FEW]


class ClaimsAndSpans(Claims, Spans):
    pass


class Clash(Part):
    pair: int
    a: Words
    b: Words


class Conflicts(Reply):
    conflicts: Annotated[list[Clash], FEW]


class Queries(Part):
    confirm: Words
    refute: Words


class Weighing(Reply):
    reason: Words
    supports: Annotated[list[int], FEW]
    contradicts: Annotated[list[int], FEW]
    certainty: Literal["certain", "likely", "unsure"]
    search: Queries | None = None

    @property
    def numbers(self) -> Sequence[int]:
        return self.supports + self.contradicts


class Ruled(Part):
    claim: int
    reason: Words
    ruling: Ruling


class Rulings(Reply):
    rulings: Annotated[list[Ruled], FEW, Field(min_length=1)]

    @property
    def numbers(self) -> Sequence[int]:
        return [ruled.claim for ruled in self.rulings]


class Aimed(Part):
    sentence: int
    subject: Words
    stance: Literal["attacks", "defends"]


class Stances(Reply):
    stances: Annotated[list[Aimed], FEW]


class Written(Part):
    claim: int
    text: Sentence


class Report(Reply):
    headlines: list[Written] = Field(min_length=1, json_schema_extra={"maxItems": 2})
    sentences: Annotated[list[Written], FEW, Field(min_length=1)]

    @property
    def numbers(self) -> Sequence[int]:
        return [written.claim for written in self.sentences]


class Mended(Part):
    number: int
    text: Sentence


class Repairs(Reply):
    repairs: Annotated[list[Mended], FEW]


class Description(Reply):
    title: Words
    summary: Words
    category: Words | None = None
    place: Words | None = None

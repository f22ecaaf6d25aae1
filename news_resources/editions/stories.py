"""How an edition groups articles into stories."""

from pathlib import Path
from typing import Literal

from pydantic import Field, ValidationInfo, field_validator

from news_resources.editions.section import Section


class StorySettings(Section):
    encoder: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    window_days: int = Field(default=3, ge=1, le=14)
    # "learned" weighs meaning, words, names, numbers, time and outlet; "plain" is the embedding alone.
    recipe: Literal["learned", "plain"] = "learned"
    weights: Path | None = None  # from `contraste fit-stories`, in place of the bundled ones
    min_chance: float = Field(default=0.4, gt=0, lt=1)  # of being one event, for the learned recipe
    max_distance: float = Field(default=0.27, gt=0, lt=1)  # cosine, for the plain recipe
    min_reprinted: float = Field(default=0.65, gt=0, le=1)  # share of a text that makes it a reprint

    @field_validator("weights")
    @classmethod
    def _beside_the_edition(cls, path: Path | None, info: ValidationInfo) -> Path | None:
        return path and Path((info.context or {}).get("folder", ""), path.expanduser())

    @property
    def threshold(self) -> float:
        """The mean score at which two groups are one story."""
        return self.min_chance if self.recipe == "learned" else 1 - self.max_distance

"""The numbers that an edition can tune under [audit]."""

from pydantic import BaseModel, ConfigDict, Field


class Thresholds(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    max_claims: int = Field(default=12, ge=1)

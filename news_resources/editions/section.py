from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    """A table of an edition's file. It cannot change, and refuses keys it does not know."""

    model_config = ConfigDict(extra="forbid", frozen=True)

"""The numbers that an edition can tune under [audit]."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

Share = Annotated[float, Field(gt=0, le=1)]
Count = Annotated[int, Field(ge=1)]


class Thresholds(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    max_claims: Count = 12
    entailment: Share = 0.7  # the probability from which one text counts as saying what another says
    max_searches: Count = 3  # for each claim
    max_followed_up: Count = 6  # the claims of a story that get more than the first search
    least_confidence: Share = 0.7  # below it an article shows no verdict
    enough_confidence: Share = 0.75  # below it the search goes on, and no claim is ruled false
    min_sentences: Count = 2  # an article with fewer is held
    max_sentences: Count = 7
    max_words_per_voice: Count = 140  # what an article may copy from one text and its reprints
    max_share_per_voice: Share = 0.6  # of that text's words, once the article has min_sentences

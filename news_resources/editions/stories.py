"""How an edition groups articles into stories."""

from pydantic import Field

from news_resources.editions.section import Section


class StorySettings(Section):
    encoder: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    window_days: int = Field(default=3, ge=1, le=14)
    max_distance: float = Field(default=0.27, gt=0, lt=1)

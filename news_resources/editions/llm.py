"""How the edition uses language models."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from news_resources.editions.section import PathFromEdition, Section

Agent = Literal[
    "describer", "extractor", "fact_checker", "rhetoric", "judge", "analyzer", "synthesizer", "debate"
]
DEFAULT = "default"


class ModelSettings(Section):
    """A model on an OpenAI-compatible server. `CONTRASTE_LLM_*` overrides the one named `default`."""

    base_url: str | None = Field(default=None, repr=False)
    """The server's address, up to but without `/chat/completions`."""
    model: str | None = None
    """The model's name on that server."""
    key_variable: str | None = Field(default=None, pattern=r"^[A-Z][A-Z0-9_]*$")
    """The name of the environment variable that holds the server's key."""
    input_price: float | None = Field(default=None, ge=0)
    """Dollars for a million tokens sent."""
    output_price: float | None = Field(default=None, ge=0)
    """Dollars for a million tokens received."""
    calls_at_once: int = Field(default=32, ge=1)
    """The most calls that a process has open at this server: fewer after timeouts or HTTP 429."""
    timeout_seconds: float = Field(default=180, gt=0)
    """How long to wait for a reply."""
    max_tokens: int = Field(default=3000, ge=1)
    """The longest reply, hidden reasoning included. One cut short is asked again with twice the room."""
    options: dict[str, Any] = Field(default_factory=dict)
    """Further fields for each request, such as `reasoning_effort`."""

    @model_validator(mode="after")
    def _has_both_prices(self) -> Self:
        if (self.input_price is None) != (self.output_price is None):
            raise ValueError("give both input_price and output_price, or neither")
        return self

    def cost(self, input_tokens: int, output_tokens: int) -> float | None:
        if self.input_price is None or self.output_price is None:
            return None
        return (input_tokens * self.input_price + output_tokens * self.output_price) / 1e6


class CoverSettings(Section):
    """Generated illustrations."""

    model: str | None = None
    """The image model, by its name under `models`. Unset: no covers."""
    min_voices: int = Field(default=4, ge=1)
    """The independent voices from which a story gets a cover."""
    price: float | None = Field(default=None, ge=0)
    """Dollars for an image."""


class LlmSettings(Section):
    """Language models: which serves whom, and what they may spend."""

    daily_tokens: int = Field(default=3_000_000, ge=0)
    """The most tokens, sent and received, that all processes together may use in a day."""
    daily_cost: float = Field(default=5, ge=0)
    """The same in dollars, for the models that have prices."""
    story_tokens: int = Field(default=12_000, ge=500)
    """The most of a story's text that is sent, shared among its voices."""
    stories_at_once: int = Field(default=30, ge=1)
    """Stories that are audited together."""
    searches_at_once: int = Field(default=8, ge=1)
    """Searches that are made together."""
    prompts: PathFromEdition = None
    """A folder, relative to the edition's file, whose prompts replace the bundled ones of the same name."""
    models: dict[str, ModelSettings] = Field(default_factory=dict)
    """Models, each under a name of your choice."""
    agents: dict[Agent, str] = Field(default_factory=dict)
    """The model of each agent that does not use `default`. Naming one for `debate` turns debate on."""
    covers: CoverSettings = CoverSettings()

    @model_validator(mode="after")
    def _models_are_whole(self) -> Self:
        for name in filter(None, {*self.agents.values()} - {DEFAULT} | {self.covers.model}):
            if not ((model := self.models.get(name)) and model.base_url and model.model):
                raise ValueError(f"the model {name} needs a base_url and a model under [llm.models.{name}]")
        return self

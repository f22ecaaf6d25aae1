"""What the environment says: where things are kept, and which edition runs."""

from pathlib import Path
from typing import Any

import platformdirs
from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from news_resources.errors import ContrasteError, reason_of


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="CONTRASTE_", env_ignore_empty=True, frozen=True, use_attribute_docstrings=True
    )

    home: Path = Field(default_factory=lambda: platformdirs.user_data_path("contraste"))
    """The folder of the embedded database and Dagster's files."""
    edition: str = "do"
    """A bundled edition's name, or the path of an edition's file."""
    database_url: str | None = Field(default=None, validation_alias="DATABASE_URL", repr=False)
    """An existing Postgres with pgvector, instead of the embedded one."""
    allowed_hosts: str = ""
    """Names, separated by commas, that /mcp answers to besides loopback."""
    llm_base_url: str | None = Field(default=None, repr=False)
    """The address of an OpenAI-compatible server, which turns on the LLM engine."""
    llm_model: str | None = None
    """The model's name on that server."""
    llm_api_key: str | None = Field(default=None, repr=False)
    """That server's key, if it takes one."""
    serper_api_key: str | None = Field(default=None, validation_alias="SERPER_API_KEY", repr=False)
    """Turns on web search of the trusted domains, through Serper."""
    serper_url: str = "https://google.serper.dev/search"
    """Serper's address, or that of a proxy for it."""
    searxng_url: str | None = Field(default=None, repr=False)
    """A SearXNG server, for web search without a Serper key."""
    alert_webhook: str | None = Field(default=None, repr=False)
    """An address that is told of failed runs and dead outlets."""
    broker_url: str | None = Field(default=None, repr=False)
    """Celery's broker, to send runs to workers."""
    runs_at_once: int = Field(default=2, ge=2)
    """Runs that Dagster may have going together. Backfills take all but one."""
    allow_weaker: bool = False
    """Whether a run without an LLM or web search may redo audits that had them."""

    def __init__(self, **given: Any) -> None:
        try:
            super().__init__(**given)
        except ValidationError as error:
            fault = error.errors()[0]
            name = f"CONTRASTE_{fault['loc'][0]}".upper()
            raise ContrasteError(f"{name} is refused: {reason_of(fault)}.") from None

    @field_validator("home")
    @classmethod
    def _absolute(cls, home: Path) -> Path:
        return home.expanduser().resolve()


def cache_folder() -> Path:
    """Downloaded programs, shared between homes."""
    return platformdirs.user_cache_path("contraste")

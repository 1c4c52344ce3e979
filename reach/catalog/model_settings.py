"""Settings that name language and embedding models."""

from typing import Any

from pydantic import Field, model_validator

from reach.catalog.base import Model


class Price(Model):
    """For a million tokens, in US dollars."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)


class ModelRef(Model):
    """A litellm model name, alone or with where to reach it."""

    model: str = Field(min_length=1)
    api_base: str | None = None
    api_key: str | None = Field(None, repr=False)
    params: dict[str, Any] = Field({}, repr=False)
    """Passed to litellm as they are, over Agent-Reach's own and a caller's. Null leaves one out."""
    price: Price | None = None
    """By default, litellm's list price; a model that is not on its list costs nothing."""

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: Any) -> Any:
        return {"model": value} if isinstance(value, str) else value


class ModelSettings(Model):
    """The `models` block of reach.yaml."""

    light: ModelRef | None = None
    main: ModelRef | None = None
    timeout_ms: int = Field(15_000, ge=1)
    """The longest wait for one reply of a model."""
    trusted: bool = True
    """False for a small model: it is asked in plain text, and weighed against stage 1."""
    history_tokens: int = Field(8_000, ge=1)
    """How much of a chat's earlier messages goes to the main model."""
    max_rounds: int = Field(8, ge=1, le=50)
    """How often the main model may call tools for one request."""
    word_replies: bool = False
    """Have the main model word the results that stage 1 got alone, in place of the templates."""

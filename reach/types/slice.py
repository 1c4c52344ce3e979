"""The few capabilities that matter to one request."""

from typing import Any

from pydantic import BaseModel, Field


class SliceEntry(BaseModel):
    """One capability of a slice, and why it is there."""

    id: str
    score: float
    reason: str


class Slice(BaseModel):
    """The chosen capabilities, with their definitions as tools for a model."""

    domains: list[str]
    capabilities: list[SliceEntry]
    tools: list[dict[str, Any]]
    tokens: int
    next_offset: int | None = Field(None, description="Send it as `offset` to list more; null at the end.")

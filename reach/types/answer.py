"""The reply to an ask."""

from typing import Literal

from pydantic import BaseModel, Field

from reach.types.envelope import Envelope
from reach.types.intent import Intent, Parse
from reach.types.task import Link, Task

AskStatus = Literal[
    "succeeded",
    "partial",
    "failed",
    "clarify",
    "out_of_scope",
    "awaiting_confirmation",
    "awaiting_approval",
    "waiting_callback",
    "handed_back",
    "rejected",
]
PAUSED: frozenset[AskStatus] = frozenset(
    {"clarify", "awaiting_confirmation", "awaiting_approval", "waiting_callback"}
)


class PlannedTask(BaseModel):
    """A task that ran, and which words of the request became each part of it."""

    task: Task
    links: list[Link] = []


class TaskParse(Parse):
    """A parse, with what it asks of resources."""

    plan: list[PlannedTask] = Field([], description="With `tasks`: what the request asks of resources.")


class Answer(BaseModel):
    """The reply to one message, with the calls behind it."""

    id: str
    session: str
    status: AskStatus
    reply: str
    intent_list: list[Intent] = []
    steps: list[Envelope] = []
    plan: list[PlannedTask] = Field([], description="What was asked of resources.")
    trace_id: str
    choices: list[str] = Field([], description="The options that a question offers, in its order.")
    unused: list[str] = Field([], description="Words that could change the outcome, and were not understood.")
    replayed: bool = Field(False, description="The Idempotency-Key had been used, so nothing new was done.")
    # A model read the request and finished it with one route, so it may be proposed as that route's example.
    is_example: bool = Field(False, exclude=True)
    handoff: bool = Field(False, description="A person should take over the conversation.")

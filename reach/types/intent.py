"""What the parser makes of a request."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, Field, field_serializer

from reach.types.task import Link, Task

Decision = Literal["act", "clarify", "out_of_scope"]
# What a request's words may yet turn out to give.
WordRole = Literal["row", "period", "value"]
SmallTalk = Literal["greeting", "help", "human", "thanks"]


class TimeRange(BaseModel, frozen=True):
    """Both ends are inside the range."""

    start: datetime
    end: datetime

    @field_serializer("start", "end", when_used="json")
    def _to_the_second(self, moment: datetime) -> str:
        return moment.isoformat(timespec="seconds")


class Intent(BaseModel):
    """One thing that a request asks for: an action, with its arguments."""

    action: str
    target: dict[str, Any] = {}
    time_range: TimeRange | None = None
    confidence: float
    requires_confirmation: bool = False
    missing: list[str] = []
    stage: Literal[1, 2] = 1
    text: str = Field("", description="The part of the request that asks for this action.")
    unused: list[str] = Field(
        [], description="Words of it that could change the outcome, and were not understood."
    )
    # Words that count as used only if they pick a row, or the user answers a question in their place.
    unresolved: dict[str, WordRole] = Field({}, exclude=True)
    # False if a write must be previewed, whatever its contract says: it was not asked for in a plain order.
    plain: bool = Field(True, exclude=True)
    # Set if it is about a resource, with what each of its words was taken for.
    task: Task | None = Field(None, exclude=True)
    links: list[Link] = Field([], exclude=True)
    # For a task: how far its reading is ahead of any other, and the signs that it may be a misreading.
    margin: float = Field(1, exclude=True)
    signs: list[str] = Field([], exclude=True)
    # Set if its confidence is too low to stand on: the words that are most in doubt.
    unsure: list[str] = Field([], exclude=True)
    # For an order: other tasks that its words fit about as well.
    rivals: list[Task] = Field([], exclude=True)


class Parse(BaseModel):
    """A request as it was understood, and whether to act on it."""

    original_query: str
    decision: Decision
    intent_list: list[Intent] = []
    question: str | None = None
    options: list[Intent] = Field([], description="For `clarify`: the alternatives that `question` names.")
    # For `clarify`: the place in `intent_list` that the chosen option takes.
    unsure_at: int = Field(0, exclude=True)
    small_talk: SmallTalk | None = None
    withheld: list[str] = Field([], description="Actions that were named, but negated or only asked about.")
    unused: list[str] = Field([], description="Words that could change the outcome, and were not understood.")
    unserved: list[str] = Field([], description="Parts of the request that ask for something out of scope.")
    # The order, if the closest action would not carry it out: it only reads, or it does the opposite.
    misfit: str | None = Field(None, exclude=True)


@dataclass(frozen=True, slots=True)
class Recent:
    """What a follow-up may lean on. It comes from one session only."""

    # The last request's intents, with the arguments that they ran with.
    intents: tuple[Intent, ...] = ()
    # Identifiers that the conversation has settled on, by argument name, oldest first.
    entities: dict[str, Any] = field(default_factory=dict)

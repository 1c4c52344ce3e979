"""A plan's saved state, and what the planner makes of it."""

from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from pydantic import BaseModel, Field

from reach import lang
from reach.text import Language, Localized
from reach.types.collaboration import Reference
from reach.types.envelope import FINAL, Envelope
from reach.types.intent import Intent, TimeRange, WordRole
from reach.types.task import Link, Resolution, Task

WhyOffered = Literal["several", "none_in_period", "none_like_that", "unreliable_rows"]


# A write would ignore some words, or may have misread them.
Doubt = Literal["unused", "unsure"]


class Goal(BaseModel):
    """One intent, being carried out."""

    intent: Intent
    # Set if it is about a resource. `intent` then only names the capability.
    task: Task | None = None
    links: list[Link] = []
    # Other tasks that the words may mean. If one would write something else, the user is asked.
    rivals: list[Task] = []
    # Words that may have been misread. A write waits for the user's word, and an answer is `partial`.
    unsure: list[str] = []
    # Set if its words stand for an earlier result, or name a list to go through.
    reference: Reference | None = None
    # Reads that may supply a missing argument, best first.
    sources: list[str] = []
    # Identifiers that the user has turned down: "no, the other one".
    not_these: list[str] = []
    # The identifiers of the row that the user pointed at in the last reply: "the second one".
    this_one: dict[str, str | int] = {}
    # Words that count as used only if they pick a row, or the user answers a question in their place.
    unresolved: dict[str, WordRole] = {}
    # Confirm its writes whatever their contracts say.
    confirm: bool = False
    corrected: bool = False


class CallResult(BaseModel):
    """A call that has been made."""

    arguments: dict[str, Any]
    envelope: Envelope
    untrimmed: Any = None
    complete: bool = True
    # The rows were too many to save, so the read is made again if they are needed.
    forgotten: bool = False
    # In a fan-out: the item that the call was for.
    item: str = ""

    @property
    def waiting(self) -> bool:
        """Whether the call has yet to end."""
        return self.envelope.status not in FINAL


class RowSource(BaseModel):
    """The read that a row came from, and the fields by which it is found there again."""

    capability: str
    arguments: dict[str, Any]
    value_field: str | None = None
    label_field: str | None = None


class Option(BaseModel):
    """A row, as it is offered and as it is remembered once chosen."""

    row: dict[str, Any]
    # The row in a few words, and in enough words to tell it from the others.
    label: str
    description: str
    # The request's time range went into choosing it.
    by_period: bool = False
    source: RowSource | None = None


class RowDescription(BaseModel):
    """What the user said of a row, when asked to choose."""

    text: str
    period: TimeRange | None = None


class Plan(BaseModel):
    """An ask's goals, and all that has been done for them."""

    goals: list[Goal]
    language: Language = lang.DEFAULT
    # Each by a key that says where in the plan it belongs.
    made: dict[str, CallResult] = {}
    chosen: dict[str, Option] = {}
    given: dict[str, Any] = {}
    described: dict[str, list[RowDescription]] = {}
    # For goals with a task, by their number. A question is kept only until the plan next runs.
    resolved: dict[int, Resolution] = {}
    questions: dict[int, "ArgumentQuestion"] = Field({}, exclude=True)


class ArgumentQuestion(BaseModel):
    """For one argument: a choice among `options`, or its value."""

    key: str
    goal: int = 0
    capability: str
    argument: str | None = None
    argument_schema: dict[str, Any] = {}
    options: list[Option] = []
    # How many rows fit; `options` may be only the first of them.
    total: int = 0
    label_field: str | None = None
    time_field: str | None = None
    why: Literal["missing", "none_found", "unreliable", "no_change"] | Doubt | WhyOffered = "missing"
    # For a doubt, the words that it is about; for `no_change`, the arguments that an update takes.
    words: list[str] = []
    # The question in full, where no argument names it.
    text: str | None = None

    @property
    def is_a_doubt(self) -> bool:
        """Whether it is about words that were not understood, or not surely, so that a yes goes on."""
        return self.why in get_args(Doubt)


@dataclass(slots=True)
class PlannedCall:
    """A call that the plan needs next. `key` is its place in the plan."""

    key: str
    capability: str
    arguments: dict[str, Any]
    fresh: bool = False
    confirm: bool = False
    labels: dict[str, str] = field(default_factory=dict)
    # Keep only the rows of this period.
    period: TimeRange | None = None
    # For a task's write: its own words, and whether the user has agreed to it under another's preview.
    preview: str | None = None
    agreed: bool = False


@dataclass(slots=True)
class GoalOutcome:
    """Where one goal stands."""

    goal: Goal
    # stopped: a step's `when` ended it. empty: a step found no row to go on with.
    state: Literal["open", "done", "failed", "stopped", "empty"] = "open"
    # The calls to tell the user about; lookups are here only if they failed.
    calls: list[CallResult] = field(default_factory=list)
    # Rows that were picked on the way.
    found: list[Option] = field(default_factory=list)
    # Each step's result, by its id.
    values: dict[str, Any] = field(default_factory=dict)
    # Every argument that its calls were given.
    arguments: dict[str, Any] = field(default_factory=dict)
    # Capabilities that were left out because an earlier step failed.
    skipped: list[str] = field(default_factory=list)
    words: Localized | None = None
    resolution: Resolution | None = None


@dataclass(slots=True)
class Progress:
    """What a plan needs next: `calls` to make, `tasks` to resolve, a wait or a `question`; else nothing."""

    calls: list[PlannedCall] = field(default_factory=list)
    # The goals whose tasks are to be resolved now.
    tasks: list[int] = field(default_factory=list)
    waiting: list[CallResult] = field(default_factory=list)
    question: ArgumentQuestion | None = None
    outcomes: list[GoalOutcome] = field(default_factory=list)
    # Rows settled on in this pass, to be saved in `Plan.chosen`.
    chosen: dict[str, Option] = field(default_factory=dict)

"""What the engine keeps in the store between requests."""

from typing import Any, Literal

from pydantic import BaseModel

from reach.assist import LoopState
from reach.catalog import Catalog
from reach.context import Memory
from reach.dispatch import Owner
from reach.text import Language
from reach.types.answer import Answer
from reach.types.collaboration import Handoff, RecentResults
from reach.types.intent import Intent
from reach.types.plan import ArgumentQuestion, CallResult, Goal, Plan
from reach.types.task import Focus, Task


class LastRefusal(BaseModel):
    """Why the last request was not carried out: a phrase's name, and the system's own words."""

    phrase: str
    reason: str = ""


class LastOrder(BaseModel):
    """An order that the next message may repeat or correct."""

    task: Task
    # Some write of it was sent, or may yet be.
    made: bool


class Session(BaseModel):
    """What is stored of one conversation between its turns."""

    format: Literal[1] = 1
    language: Language | None = None
    memory: Memory = Memory()
    # For follow-ups: the last request's intents, the identifiers in play, and those in words.
    last: list[Intent] = []
    entities: dict[str, Any] = {}
    labels: dict[str, str] = {}
    last_ask: str | None = None
    # The identifiers of the rows that the last list showed, in its order, and the token of its next page.
    listed: list[dict[str, str | int]] = []
    next_page: str | None = None
    # For tasks: the rows last shown or changed, newest last, and the last task that was read.
    focus: list[Focus] = []
    last_task: Task | None = None
    # The words of that task which it did not heed.
    last_unused: list[str] = []
    last_order: LastOrder | None = None
    results: RecentResults = RecentResults()
    handoff: Handoff | None = None
    # What else the last request might have meant.
    runners_up: list[Intent] = []
    # The ask whose question the user saw last, and the call that it was about. A "yes" is for that call only.
    open: str | None = None
    shown: str | None = None
    # Something has come between that preview and the next message, so only an explicit yes confirms it.
    interrupted: bool = True
    refusal: LastRefusal | None = None
    # Asks that wait on an approver or an upstream.
    waiting: list[str] = []


class Ask(BaseModel):
    """One request in words, from its first turn to its last. Once it has ended only `answer` is kept."""

    format: Literal[1] = 1
    id: str
    owner: Owner
    # The upstreams for which the user brought a credential. The credentials themselves are never kept.
    brought: list[str] = []
    plan: Plan
    # While it is not clear what was meant: the alternatives, and the goal that the chosen one replaces.
    options: list[Intent] = []
    unsure_at: int = 0
    question: ArgumentQuestion | None = None
    # The ids of writes that are about to be sent, by their place in the plan.
    started: dict[str, str] = {}
    # The actions that the open question, or the wait, is about.
    unfinished: list[str] = []
    # The parts of the request that nothing in the catalog serves.
    unserved: list[str] = []
    # Digests of the paragraphs that the user has had.
    told: set[str] = set()
    # Set while a model works on it. `plan` is then that of the model's latest round.
    loop: LoopState | None = None
    answer: Answer | None = None
    ended: bool = False

    def place_of(self, call: CallResult) -> str:
        """A call's key in the plan."""
        return next(key for key, made in self.plan.made.items() if made is call)

    def goal_of(self, call: CallResult) -> Goal:
        """The goal that a write belongs to."""
        return self.plan.goals[int(self.place_of(call).partition("/")[0])]

    def writes_made(self, catalog: Catalog) -> list[str]:
        """Return the capabilities that write and have succeeded in this ask."""
        succeeded = dict.fromkeys(m.envelope.capability for m in self.plan.made.values() if m.envelope.ok)
        return [id for id in succeeded if (contract := catalog.find(id)) and contract.writes]

    @property
    def latest(self) -> Answer:
        """The last answer, with its calls as they were last seen: tokens are not stored, but fetched."""
        assert self.answer is not None
        steps = self.answer.steps if self.ended else [made.envelope for made in self.plan.made.values()]
        return self.answer.model_copy(update={"steps": steps})

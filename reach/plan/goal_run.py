"""One pass over one goal. It starts from the top each time, and stops at whatever it does not have yet."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import tzinfo
from typing import Any

from reach import jsonio, lang
from reach.catalog import Catalog, Contract, Route
from reach.plan.accounting import unused_words
from reach.plan.clues import Clues, clues_in
from reach.plan.labels import Row, texts_of
from reach.plan.row_selection import Candidates, as_described
from reach.plan.updates import unset_fields
from reach.types.intent import TimeRange
from reach.types.plan import (
    ArgumentQuestion,
    CallResult,
    Goal,
    GoalOutcome,
    Option,
    Plan,
    PlannedCall,
    Progress,
)

MAX_OPTIONS = 8


class Blocked(Exception):
    """This step needs a call's result or the user's answer first."""


class Failed(Exception):
    """A call that this step needs did not succeed."""


@dataclass(frozen=True, slots=True)
class PlanContext:
    """What planning needs to know, besides the plan."""

    catalog: Catalog
    # The zone of upstream times that carry no offset.
    zone: tzinfo
    allowed: Callable[[Contract], bool]
    # The arguments of a schema that a text gives.
    read_arguments: Callable[[str, dict[str, Any]], dict[str, Any]]


@dataclass(slots=True)
class GoalRun:
    """One pass over one goal."""

    context: PlanContext
    plan: Plan
    next: Progress
    number: int
    goal: Goal
    route: Route
    outcome: GoalOutcome
    # Writes made so far in the plan. A read from before a write does not serve after it.
    writes_before: int
    period: TimeRange | None

    def read(
        self, contract: Contract, arguments: dict[str, Any], period: TimeRange | None = None
    ) -> CallResult:
        """The same read, wanted twice in a plan, is made once."""
        fresh = self.route.writes
        key = jsonio.digest(self.writes_before, contract.id, arguments, fresh, period)
        return self.result(PlannedCall(key, contract.id, arguments, fresh=fresh, period=period))

    def result(self, call: PlannedCall) -> CallResult:
        """A call's result. Raises `Blocked` until it has been made and has ended."""
        made = self.plan.made.get(call.key)
        if made is None and self.context.catalog.capabilities[call.capability].writes:
            self._check_write(call)
        if made is None or made.forgotten:
            if all(call.key != planned.key for planned in self.next.calls):
                self.next.calls.append(call)
            raise Blocked
        if made.waiting:
            self.next.waiting.append(made)
            raise Blocked
        return made

    def _check_write(self, call: PlannedCall) -> None:
        """Raises `Blocked` for a write that would ignore some of the request, or change nothing."""
        contract = self.context.catalog.capabilities[call.capability]
        question = ArgumentQuestion(key=f"{call.key}/unused", capability=contract.id)
        if contract.delegates or self.goal.task:
            return
        if settable := unset_fields(contract, call.arguments):
            raise self.ask(question.model_copy(update={"why": "no_change", "words": settable}))
        if unused := unused_words(self.outcome):
            raise self.ask(question.model_copy(update={"why": "unused", "words": unused}))

    def ask(self, question: ArgumentQuestion) -> Blocked:
        """Put a question to the user, unless another is ahead of it."""
        question.goal = self.number
        self.next.question = self.next.question or question
        return Blocked()

    def choose(self, question: ArgumentQuestion, found: Candidates) -> Option:
        """The one row that is meant. Raises `Blocked` while that is for the user to say."""
        for said in self.plan.described.get(question.key, ()):
            found = as_described(found, said, self.route, self.context.zone) or found
        if len(found.rows) == 1 and not (found.doubt or self._undecided):
            return self.remember(question.key, found.option(found.rows[0]))
        question.options = [found.option(row) for row in found.rows[:MAX_OPTIONS]]
        question.total, question.why = len(found.rows), found.doubt or "several"
        question.label_field, question.time_field = found.label_field, found.time_field
        raise self.ask(question)

    @property
    def _undecided(self) -> list[str]:
        """Words that rows cannot be matched against, such as "the cheapest": the user must choose."""
        return [words for words in self.goal.intent.unused if self.goal.unresolved.get(words) == "row"]

    def remember(self, key: str, option: Option) -> Option:
        """Keep a row for good: it must not change under a write that waits to be confirmed."""
        if key not in self.plan.chosen:
            self.next.chosen[key] = option
        if option.by_period:
            self.period = None
        if all(option.description != earlier.description for earlier in self.outcome.found):
            self.outcome.found.append(option)
        return option

    def clues(self, spent: Mapping[str, Any]) -> Clues:
        """What the goal's words say of a row, besides these values."""
        goal = self.goal
        text = goal.intent.text
        for words in self._undecided:
            # An exception that follows "all" needs the word, and it matches no row.
            text = (
                text if lang.pattern("accounting.everything").fullmatch(words) else text.replace(words, " ")
            )
        clues = clues_in(text, self.route, [*texts_of(dict(spent)), *goal.not_these])
        # The user has pointed away from what the words name.
        return replace(clues, things=frozenset()) if goal.not_these or goal.this_one else clues

    def still_wanted(self, rows: list[Row]) -> list[Row]:
        """The rows that the user has pointed at, and not turned down."""
        if this_one := self.goal.this_one:
            # Rows of another kind, which have none of these fields, are not what was pointed at.
            rows = [row for row in rows if all(row.get(name, id) == id for name, id in this_one.items())]
        unwanted = set(self.goal.not_these)
        return [row for row in rows if unwanted.isdisjoint(texts_of(row))] if unwanted else rows

    def reliable(self, made: CallResult) -> bool:
        """A write rests only on a result that is fresh and whole."""
        return not self.route.writes or (made.complete and made.envelope.degraded is None)

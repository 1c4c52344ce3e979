"""A model's tool call, checked and made into a goal for the planner."""

from dataclasses import dataclass
from typing import Any

from reach.assist import tasks
from reach.assist.grounding import Grounds, grounded
from reach.assist.output import BadOutput, ProposedCall
from reach.assist.toolbox import CHANGE, FINAL, QUERY, Toolbox
from reach.catalog import Route
from reach.privacy.masker import PLACEHOLDER, Masker
from reach.query.schema import schema_of
from reach.types.intent import Intent
from reach.types.plan import Goal
from reach.types.query import Query
from reach.types.task import Task


@dataclass(frozen=True, slots=True)
class CheckedCall:
    """A call that may be run."""

    goal: Goal
    writes: bool
    # Its result is the whole answer.
    final: bool = False
    # To apply to its rows afterwards.
    query: Query | None = None


@dataclass(frozen=True, slots=True)
class CallReader:
    """Checks the calls that a model makes for one request."""

    toolbox: Toolbox
    masker: Masker
    grounds: Grounds
    request: str

    def read(self, call: ProposedCall) -> CheckedCall:
        """Raises `BadOutput`, with words for the model."""
        toolbox, arguments = self.toolbox, self.masker.unmask(call.arguments)
        if PLACEHOLDER.search(str(arguments)):
            raise BadOutput("A placeholder in this call is not one of the conversation's.")
        if call.name not in (toolbox.name_of(QUERY), toolbox.name_of(CHANGE)):
            route = self._route(call.name)
            final = FINAL not in route.params.get("properties", {}) and arguments.pop(FINAL, None) is True
            return CheckedCall(self._goal(route, arguments), route.writes, final)
        source, final = str(arguments.pop("from", "")), arguments.pop(FINAL, None) is True
        writes, given = call.name == toolbox.name_of(CHANGE), arguments.pop("arguments", None) or {}
        if writes or source in toolbox.catalog.resources or not toolbox.route_named(source):
            if given:
                raise BadOutput("`arguments` is for a read tool. A resource takes `where`.")
            task = tasks.read_task(source, arguments, schema_of(toolbox.catalog), writes=writes)
            return CheckedCall(self._task_goal(task), writes, final)
        route = self._route(source)
        if route.writes or route.spec or not isinstance(given, dict):
            raise BadOutput(f"`{source}` cannot be queried so. Call it directly.")
        return CheckedCall(self._goal(route, given), False, query=tasks.read_query(arguments))

    def _route(self, name: str) -> Route:
        if (route := self.toolbox.route_named(name)) is None:
            raise BadOutput(f"There is no tool `{name}`.")
        return route

    def _goal(self, route: Route, arguments: dict[str, Any]) -> Goal:
        target = grounded(route, arguments, self.grounds)
        return Goal(intent=self._intent(route, target, route.missing(target)), confirm=True)

    def _task_goal(self, task: Task) -> Goal:
        catalog = self.toolbox.catalog
        for value in tasks.identifiers_named(task, schema_of(catalog)):
            self.grounds.check_identifier(value)
        if (id := self.toolbox.call_behind(task.resource, task.verb)) is None:
            raise BadOutput(f"This user cannot {task.verb or 'query'} `{task.resource}`.")
        return Goal(intent=self._intent(catalog.routes[id], {}, []), task=task, confirm=True)

    def _intent(self, route: Route, target: dict[str, Any], missing: list[str]) -> Intent:
        return Intent(
            action=route.id,
            target=target,
            confidence=1,
            requires_confirmation=route.writes,
            missing=missing,
            stage=2,
            text=self.request,
        )

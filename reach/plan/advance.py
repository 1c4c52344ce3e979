"""The order of things: reads go together, and a write waits for everything before it."""

from dataclasses import dataclass, field

from reach import lang
from reach.catalog import Contract, Route
from reach.plan.clues import clues_in
from reach.plan.goal_run import Blocked, Failed, GoalRun, PlanContext
from reach.plan.identifiers import identifiers_in
from reach.plan.steps import NoRowFound, StepHistory, evaluate, inputs_of, run_step
from reach.plan.tasks import run_task, selections_in
from reach.types.collaboration import ATTACHMENT
from reach.types.plan import ArgumentQuestion, GoalOutcome, Plan, Progress


@dataclass(slots=True)
class _Order:
    """What the steps so far, of every goal, mean for the next one."""

    unfinished: bool = False
    write_unfinished: bool = False
    writes: int = 0
    busy_peers: set[str | None] = field(default_factory=set)

    def holds_back(self, contract: Contract) -> bool:
        if _runs_alongside(contract):
            return self.write_unfinished or contract.upstream in self.busy_peers
        return self.unfinished if contract.writes else self.write_unfinished

    def leave_open(self, contract: Contract) -> None:
        self.unfinished = True
        if _runs_alongside(contract):
            self.busy_peers.add(contract.upstream)
        elif contract.writes:
            self.write_unfinished = True


def _runs_alongside(contract: Contract) -> bool:
    """Peers confirm their own writes, so several can be asked at once."""
    return contract.delegates and not contract.needs_confirmation and contract.auth.level != "dangerous"


def advance(plan: Plan, context: PlanContext) -> Progress:
    """What to do now. It changes nothing, and the same plan always gives the same answer."""
    next, order = Progress(), _Order()
    for number, goal in enumerate(plan.goals):
        outcome = GoalOutcome(goal)
        route = context.catalog.routes.get(goal.intent.action)
        if goal.task:
            depends = goal.task.verb or any(rows.goal is not None for rows in selections_in(goal.task))
            run_task(
                plan, next, number, outcome, held_back=order.unfinished if depends else order.write_unfinished
            )
            order.unfinished |= outcome.state == "open"
            order.write_unfinished |= outcome.state == "open" and bool(goal.task.verb)
            order.writes += bool(goal.task.verb)
        elif route is None:
            outcome.state, outcome.skipped = "failed", [goal.intent.action]
        elif goal.reference and goal.reference.state != "resolved":
            _without_a_result(outcome, number, route, plan, next, order)
        else:
            if any(earlier.state not in ("open", "done") for earlier in next.outcomes):
                # What was asked for may have rested on the part that did not happen.
                goal = goal.model_copy(update={"confirm": True})
            picked = next.outcomes[-1].found if next.outcomes else []
            if picked and not goal.this_one and clues_in(goal.intent.text, route).points_back:
                goal = goal.model_copy(update={"this_one": identifiers_in(picked[0].row, {})})
            run = GoalRun(
                context, plan, next, number, goal, route, outcome, order.writes, goal.intent.time_range
            )
            _run_steps(run, order)
        next.outcomes.append(outcome)
    return next


def _without_a_result(
    outcome: GoalOutcome, number: int, route: Route, plan: Plan, next: Progress, order: _Order
) -> None:
    """A goal that refers to a result never runs without it."""
    reference = outcome.goal.reference
    assert reference is not None
    if reference.state == "failed":
        outcome.state, outcome.skipped = "failed", [route.id]
    elif reference.state == "empty":
        outcome.state, outcome.skipped = "done", [route.id]
    else:
        order.leave_open(route.contracts[0])
    if reference.state == "missing" and not next.question:
        text = lang.message("agents.what_is_meant", plan.language).format(words=reference.words)
        next.question = ArgumentQuestion(
            key=f"{number}/{ATTACHMENT}", goal=number, capability=route.id, text=text
        )


def _run_steps(run: GoalRun, order: _Order) -> None:
    outcome, trail = run.outcome, StepHistory()
    if run.goal.reference and run.goal.reference.note:
        trail.omissions.append(run.goal.reference.note)
    unfinished: set[str | None] = set()
    failed: set[str | None] = set()
    for number, (step, contract) in enumerate(zip(run.route.steps, run.route.contracts, strict=True)):
        # A write must not rest on a result that is known to lack something.
        lacking = trail.omissions and number and contract.writes and not contract.delegates
        if inputs_of(step) & failed or (failed and contract.writes) or lacking:
            failed.add(step.id)
            outcome.skipped += [contract.id] if contract.writes or not run.route.writes else []
            continue
        try:
            if inputs_of(step) & unfinished or order.holds_back(contract):
                raise Blocked
            if step.when and not evaluate(step.when, run):
                if step.otherwise is None:
                    continue
                outcome.state, outcome.words = "open" if unfinished else "stopped", step.otherwise
                return
            value = run_step(run, step, contract, f"{run.number}/{number}", trail)
        except Blocked:
            unfinished.add(step.id)
            order.leave_open(contract)
            continue
        except NoRowFound:
            outcome.state, outcome.words = "open" if unfinished else "empty", step.otherwise
            return
        except Failed:
            failed.add(step.id)
            value = None
        outcome.values[step.id or step.call] = value
        if contract.writes and not _runs_alongside(contract):
            order.writes = run.writes_before = order.writes + 1
    outcome.state = "open" if unfinished else "failed" if failed else "done"
    if trail.omissions and not unfinished:
        outcome.state, outcome.words = "stopped", "\n".join(dict.fromkeys(trail.omissions))

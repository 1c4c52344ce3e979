"""Check a task, and carry out its writes once they are known."""

from collections.abc import Mapping

from reach.catalog.resource import Read
from reach.errors import InputError
from reach.query.clauses import all_of, comparisons, focus_clauses, paths_in, rewritten, through
from reach.query.schema import Schema
from reach.types.envelope import Envelope
from reach.types.plan import ArgumentQuestion, CallResult, GoalOutcome, Plan, PlannedCall, Progress
from reach.types.query import Clause, Query, Selection
from reach.types.task import Focus, Resolution, Task

# The rows of a bulk write go out this many at a time.
AT_ONCE = 4
_TURNED_DOWN = ("declined", "expired", "forbidden", "conflict")


def check_task(task: Task, schema: Schema) -> None:
    """Raises `InputError` naming a resource, field, verb or argument that does not exist."""
    _check_query(task.resource, task.query, schema)
    for selection in selections_in(task):
        _check_query(selection.resource, selection.query, schema)
    if task.verb:
        known = {
            **schema.verb(task.resource, task.verb).arguments,
            **schema.arguments(task.resource, task.verb),
        }
        if unknown := task.values.keys() - known.keys():
            raise InputError(
                f"`{task.verb}` takes no `{min(unknown)}`. It takes: {', '.join(known) or 'nothing'}."
            )


def _check_query(resource: str, query: Query, schema: Schema) -> None:
    schema.resource(resource)
    for path in paths_in(query):
        schema.check(resource, path)


def selections_in(task: Task) -> list[Selection]:
    """The other rows that a task describes, at any depth."""
    found = [*filter(None, [task.only_if, *(value.of for value in task.values.values())])]
    found += [clause.among for clause in comparisons(task.query.where) if clause.among]
    for selection in found:
        found += [clause.among for clause in comparisons(selection.query.where) if clause.among]
    return found


def with_earlier_rows(task: Task, earlier: Mapping[int, Focus | None], schema: Schema) -> Task | None:
    """The task with the rows of earlier goals in place of each mention of one; None if one has none."""
    if not all(earlier.get(s.goal) for s in selections_in(task) if s.goal is not None):
        return None

    def selection(given: Selection) -> Selection:
        focus = None if given.goal is None else earlier[given.goal]
        query = Query(where=focus_clauses(focus)) if focus else settled(given.query)
        return Selection(resource=given.resource, query=query, field=given.field)

    def clause(given: Clause) -> Clause:
        if given.among is None:
            return given
        among, own = selection(given.among), given.field == schema.resource(given.among.resource).key
        if given.among.goal is None or given.among.field or given.op not in ("eq", "in"):
            return given.model_copy(update={"among": among})
        # A key alone does not name a row that lives under another.
        return through("" if own else given.field or "", all_of(among.query.where))

    def settled(query: Query) -> Query:
        return query.model_copy(update={"where": tuple(rewritten(part, clause) for part in query.where)})

    values = {n: v.model_copy(update={"of": v.of and selection(v.of)}) for n, v in task.values.items()}
    only_if = task.only_if and selection(task.only_if)
    return task.model_copy(update={"query": settled(task.query), "values": values, "only_if": only_if})


def capability_of(task: Task, schema: Schema) -> str:
    """The capability that stands for a task among an ask's intents."""
    if task.verb:
        return schema.verb(task.resource, task.verb).capability
    resource = schema.resource(task.resource)
    reads: list[Read] = [*sorted(resource.reads, key=lambda read: read.one), *filter(None, [resource.me])]
    return reads[0].capability if reads else resource.id


def write_key(goal: int, number: int) -> str:
    """Where in a plan one of a task's writes is kept."""
    return f"{goal}/write/{number}"


def note_agreement(plan: Plan, key: str, before: Envelope, after: Envelope) -> None:
    """A yes to one write covers the others only if its preview was the one that lists them all."""
    goal, _, rest = key.partition("/")
    resolution = plan.resolved.get(int(goal)) if rest.startswith("write/") else None
    confirmed = before.status == "awaiting_confirmation" and after.status not in (before.status, "rejected")
    if resolution and confirmed and (before.preview or "").endswith(resolution.text):
        resolution.agreed = True


def run_task(plan: Plan, next: Progress, number: int, outcome: GoalOutcome, *, held_back: bool) -> None:
    """Note where a goal with a task stands, and what it needs next."""
    resolution = outcome.resolution = plan.resolved.get(number)
    goal = outcome.goal
    if (goal.intent.unused or goal.unsure) and goal.task and goal.task.verb:
        asked = ArgumentQuestion(
            key=f"{number}/unused",
            goal=number,
            capability=goal.intent.action,
            why="unused" if goal.intent.unused else "unsure",
            words=goal.intent.unused or goal.unsure,
        )
        next.question = next.question or asked
    elif resolution is None:
        next.tasks += [] if held_back else [number]
    elif resolution.state == "asking":
        next.question = next.question or plan.questions.get(number)
    elif resolution.state == "ready":
        _run_writes(plan, next, number, outcome, resolution)
    else:
        outcome.state = "done" if resolution.state == "answered" else resolution.state


def _run_writes(
    plan: Plan, next: Progress, number: int, outcome: GoalOutcome, resolution: Resolution
) -> None:
    """One write carries the preview of them all. The others wait until the user has agreed to it."""
    outcome.state, planned = "open", 0
    for place, write in enumerate(resolution.writes):
        made: CallResult | None = plan.made.get(write_key(number, place))
        if made is None:
            if planned < AT_ONCE:
                call = PlannedCall(write_key(number, place), write.capability, write.arguments)
                call.agreed, call.preview = (
                    resolution.agreed,
                    write.text if resolution.agreed else resolution.text,
                )
                call.confirm = outcome.goal.confirm or len(resolution.writes) > 1
                next.calls.append(call)
            planned += 1
        elif made.waiting:
            next.waiting.append(made)
        else:
            outcome.calls.append(made)
        if not resolution.agreed and (made is None or made.waiting):
            return
        if not resolution.agreed and made and made.envelope.error_type in _TURNED_DOWN:
            outcome.state = "failed"
            return
    if len(outcome.calls) == len(resolution.writes):
        outcome.state = "done" if all(call.envelope.ok for call in outcome.calls) else "failed"

"""Replace a previewed write: the user has corrected it, or its row has changed since it was shown."""

from typing import Any

from reach.engine.services import Services
from reach.engine.session.asks import Asks
from reach.engine.session.lock import load_ask, unlocked
from reach.engine.session.records import Ask
from reach.engine.turn.tasks import TaskResolver
from reach.plan import identifiers_in
from reach.plan.row_selection import option_now
from reach.plan.tasks import capability_of
from reach.privacy.asks import values_to_hide, without
from reach.query.schema import schema_of
from reach.reply import Phrasebook
from reach.types.envelope import CallOptions
from reach.types.plan import CallResult, Option
from reach.types.request import RequestContext
from reach.types.task import Task


def can_replace(asks: Asks, ask: Ask, call: CallResult) -> bool:
    """Whether it can be planned again. An intent's earlier steps would run again, which a write cannot."""
    has_steps = ask.goal_of(call).intent.action != call.envelope.capability
    return not (has_steps and (len(ask.plan.goals) > 1 or ask.writes_made(asks.locked.services.catalog)))


async def amend(asks: Asks, ask: Ask, call: CallResult, changes: dict[str, Any]) -> None:
    """Decline the previewed write, and plan the same one with these values: "no, 120"."""
    plan, place, goal = ask.plan, ask.place_of(call), ask.goal_of(call)
    if not await _withdraw(asks, ask, call):
        return
    for name in changes:
        plan.given.pop(f"{place}/{name}", None)
    contract = asks.locked.services.catalog.capabilities[call.envelope.capability]
    replaced = {name: value for name, value in call.arguments.items() if name in changes}
    goal.intent = without(goal.intent, values_to_hide(replaced, contract))
    if goal.intent.action != contract.id and identifiers_in(changes, contract.params):
        _forget_rows(ask, place)
    goal.intent.target |= changes


async def redescribe(asks: Asks, ask: Ask, call: CallResult, words: str) -> None:
    """Decline the previewed write, and plan it for the row that these words mean: "no, the chair"."""
    place, goal = ask.place_of(call), ask.goal_of(call)
    if not await _withdraw(asks, ask, call):
        return
    contract = asks.locked.services.catalog.capabilities[call.envelope.capability]
    named = identifiers_in(call.arguments, contract.params)
    _forget_rows(ask, place)
    for name in named:
        ask.plan.given.pop(f"{place}/{name}", None)
    target = {name: value for name, value in goal.intent.target.items() if name not in named}
    goal.intent = goal.intent.model_copy(update={"target": target, "text": words})
    goal.not_these = list(map(str, named.values()))


async def retask(asks: Asks, ask: Ask, call: CallResult | None, task: Task, rivals: tuple[Task, ...]) -> None:
    """Put a corrected task in place of the one that is being previewed, or asked about."""
    number = ask.plan.goals.index(ask.goal_of(call)) if call else ask.question.goal if ask.question else 0
    if call and not await _withdraw(asks, ask, call):
        return
    plan, goal = ask.plan, ask.plan.goals[number]
    assert goal.task is not None
    changed = [name for name, value in task.values.items() if goal.task.values.get(name) != value]
    for name in [*changed, ""] if task.query != goal.task.query else changed:
        plan.chosen.pop(f"{number}/task/{name}", None)
        plan.given.pop(f"{number}/task/{name}", None)
    goal.task, goal.rivals, goal.unsure, goal.confirm = task, list(rivals), [], True
    goal.intent.action = capability_of(task, schema_of(asks.locked.services.catalog))
    plan.resolved.pop(number, None)


async def replace_if_changed(asks: Asks, ask: Ask, call: CallResult) -> bool:
    """Read the rows behind a preview again. True if one has changed, and the write is to be shown anew."""
    goal = ask.goal_of(call)
    if goal.task:
        if await _task_stands(asks, ask, call) or not await _withdraw(asks, ask, call):
            return False
        del ask.plan.resolved[ask.plan.goals.index(goal)]
        return True
    changed = await _changed_rows(asks, ask, call)
    if not changed or not await _withdraw(asks, ask, call):
        return False
    # Reads have keys of their own, and are made again; a write is kept by its place.
    ask.plan.made = {key: made for key, made in ask.plan.made.items() if "/" in key}
    for key, now in changed.items():
        if now:
            ask.plan.chosen[key] = now
        else:
            goal.this_one = identifiers_in(ask.plan.chosen.pop(key).row, {})
    return True


async def objection_to(services: Services, ctx: RequestContext, ask_id: str, call_id: str) -> str | None:
    """Why a token must not confirm an ask's write: a row behind its preview has changed."""
    ask = await load_ask(services.store, ask_id)
    call = (
        next((made for made in ask.plan.made.values() if made.envelope.id == call_id), None) if ask else None
    )
    if ask is None or call is None or "/" not in ask.place_of(call):
        return None
    asks = Asks(unlocked(services, ctx), ctx)
    is_a_task = ask.goal_of(call).task is not None
    stands = await _task_stands(asks, ask, call) if is_a_task else not await _changed_rows(asks, ask, call)
    return None if stands else Phrasebook(services.catalog, ask.plan.language).say("row_changed")


async def _task_stands(asks: Asks, ask: Ask, call: CallResult) -> bool:
    """Whether a task would make the same writes, with the same preview, on the rows as they are now."""
    number = ask.plan.goals.index(ask.goal_of(call))
    asks.locked.reads = None
    now = await TaskResolver(asks.locked, ask.plan, number, asks.runner(ask).ctx).resolve()
    return sorted(map(str, now.writes)) == sorted(map(str, ask.plan.resolved[number].writes))


async def _changed_rows(asks: Asks, ask: Ask, call: CallResult) -> dict[str, Option | None]:
    """The rows that were looked up for a write and have changed since, or with None have gone."""
    place = ask.place_of(call)
    shown = {key: row for key, row in ask.plan.chosen.items() if _same_goal(key, place) and row.source}
    current = {key: await _read_again(asks, ask, option) for key, option in shown.items()}
    return {key: now for key, now in current.items() if now is not shown[key]}


async def _read_again(asks: Asks, ask: Ask, option: Option) -> Option | None:
    """The option itself, unless a whole and fresh read shows that its row has changed or gone."""
    assert option.source
    envelope = await asks.locked.services.dispatcher.call(
        option.source.capability, option.source.arguments, asks.runner(ask).ctx, CallOptions(fresh=True)
    )
    if not envelope.ok or envelope.degraded:
        return None if envelope.error_type == "not_found" else option
    now = option_now(option, envelope.data if envelope.untrimmed is None else envelope.untrimmed)
    return now or (None if envelope.complete else option)


async def _withdraw(asks: Asks, ask: Ask, call: CallResult) -> bool:
    """Take a waiting write out of the plan. False if it has been decided meanwhile."""
    place, goal, runner = ask.place_of(call), ask.goal_of(call), asks.runner(ask)
    envelope = await asks.locked.services.dispatcher.cancel(call.envelope.id, runner.ctx)
    runner.note(place, envelope)
    if envelope.status == "rejected":
        del ask.plan.made[place]
        goal.confirm = True
    return envelope.status == "rejected"


def _forget_rows(ask: Ask, place: str) -> None:
    plan, goal = ask.plan, ask.plan.goals[int(place.partition("/")[0])]
    plan.chosen = {key: row for key, row in plan.chosen.items() if not _same_goal(key, place)}
    plan.described = {key: said for key, said in plan.described.items() if not _same_goal(key, place)}
    goal.this_one, goal.unresolved, goal.intent.time_range = {}, {}, None


def _same_goal(key: str, place: str) -> bool:
    return key.partition("/")[0] == place.partition("/")[0]

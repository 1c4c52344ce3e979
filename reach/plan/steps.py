"""Carry out one step of a goal."""

from dataclasses import dataclass, field, replace
from typing import Any

from jmespath.exceptions import JMESPathError

from reach import lang
from reach.catalog import Contract, Step
from reach.catalog.base import expression
from reach.catalog.integrity import names_used
from reach.catalog.route import missing_arguments
from reach.plan.attachments import for_a_peer, holding, item_label, visible
from reach.plan.fanout import run_for_each
from reach.plan.goal_run import Failed, GoalRun
from reach.plan.identifiers import identifiers_in
from reach.plan.labels import label_of
from reach.plan.lookups import as_declared, complete, sources_of
from reach.plan.row_selection import Candidates, narrow, rows_in
from reach.text import fold
from reach.types.collaboration import ATTACHMENT, FanoutItem
from reach.types.plan import ArgumentQuestion, CallResult, Option, PlannedCall, RowSource


class NoRowFound(Exception):
    """The step found no row to go on with."""


@dataclass(slots=True)
class StepHistory:
    """What a goal's steps have left behind so far."""

    # The row that each `pick` step stands for.
    rows: dict[str, Option] = field(default_factory=dict)
    # Steps whose values the user has not yet seen in a preview.
    unseen: set[str] = field(default_factory=set)
    # What was left out of an attachment or of a fan-out, in the user's language.
    omissions: list[str] = field(default_factory=list)


def inputs_of(step: Step) -> set[str]:
    """The ids of the earlier steps that it reads."""
    sources = [step.when, step.for_each, step.attach, *step.with_.values()]
    return set().union(*map(names_used, sources)) - {"request", *(["item"] if step.for_each else [])}


def evaluate(source: str, run: GoalRun, **values: Any) -> Any:
    """A JMESPath expression over the request, the steps so far and `values`."""
    try:
        return expression(source).search({"request": run.goal.intent.target, **run.outcome.values, **values})
    except JMESPathError:
        # A function met a value of the wrong type: the result does not hold what the step hoped for.
        return None


def run_step(run: GoalRun, step: Step, contract: Contract, place: str, trail: StepHistory) -> Any:
    """The step's value. Raises `Blocked`, `Failed` or `NoRowFound`."""
    if step.id and (contract.delegates or not contract.writes):
        trail.unseen.add(step.id)
    if step.pick and place in run.plan.chosen:
        return _take(step, place, run.remember(place, run.plan.chosen[place]), trail)
    if step.for_each:
        return _for_each_in_step(run, step, contract, place, trail)
    arguments = _arguments(run, step, contract, trail)
    # What the user has since said at a preview outweighs the result.
    if (reference := run.goal.reference) and reference.argument not in arguments and not run.goal.not_these:
        items = [
            FanoutItem(label=item.label, arguments=arguments | item.arguments) for item in reference.items
        ]
        if reference.each:
            return _for_each(run, contract, items, place)
        arguments = items[0].arguments
    try:
        # If dispatch will refuse the call, the user is not first asked for its arguments.
        rows = complete(run, contract, arguments, place) if run.context.allowed(contract) else {}
    finally:
        run.outcome.arguments |= {name: value for name, value in arguments.items() if name != ATTACHMENT}
    if contract.writes or contract.delegates:
        made = run.result(_write(run, step, contract, arguments, place, rows, trail))
    elif name := _given_a_list(contract, step, arguments):
        return _for_each(
            run, contract, [FanoutItem(arguments=arguments | {name: v}) for v in arguments[name]], place
        )
    else:
        period = run.period if contract.returns.time_field and not step.pick else None
        made = run.read(contract, arguments, period)
    if step.pick and made.envelope.ok:
        return _pick(run, step, contract, made, place, trail)
    return _values(run, [made])[0]


def _values(run: GoalRun, made: list[CallResult]) -> list[Any]:
    run.outcome.calls += made
    if not all(call.envelope.ok for call in made):
        raise Failed
    return [call.untrimmed if call.untrimmed is not None else call.envelope.data for call in made]


def _arguments(
    run: GoalRun, step: Step, contract: Contract, trail: StepHistory, **item: Any
) -> dict[str, Any]:
    properties = contract.open_params.get("properties", {})
    target = run.goal.intent.target
    # A capability gets all that was given for it, so that validation can name a wrong argument.
    arguments = {n: v for n, v in target.items() if n in properties or run.route.spec is None}
    for name, source in step.with_.items():
        value = evaluate(source, run, **item)
        if value is not None:
            arguments[name] = as_declared(value, properties.get(name, {}))
    if contract.delegates:
        arguments.setdefault("text", run.goal.intent.text)
        if source := step.attach or ("item" if item else ""):
            arguments[ATTACHMENT] = _attachment(run, evaluate(source, run, **item), trail)
    return arguments


def _attachment(run: GoalRun, value: Any, trail: StepHistory) -> str:
    """Raises `NoRowFound`: a peer that is sent nothing would answer about nothing."""
    if value is None or value in ([], {}, ""):
        raise NoRowFound
    language = run.plan.language
    attachment = for_a_peer(holding(visible(value, run.route.contracts)), run.context.catalog, language)
    if attachment.trimmed:
        trail.omissions += [
            lang.message("agents.handed_on_in_part", language).format(trimmed=attachment.trimmed)
        ]
    return attachment.as_text()


def _given_a_list(contract: Contract, step: Step, arguments: dict[str, Any]) -> str | None:
    """The argument of a read that was given a list where it takes one value."""
    properties = contract.params.get("properties", {})
    lists = (n for n in step.with_ if isinstance(arguments.get(n), list) and not step.pick)
    return next((n for n in lists if properties[n].get("type") in ("string", "integer", "number")), None)


def _for_each_in_step(run: GoalRun, step: Step, contract: Contract, place: str, trail: StepHistory) -> Any:
    """A peer's results name their items, since JMESPath cannot pair two lists."""
    found = evaluate(step.for_each or "", run)
    listed = holding(found).rows if isinstance(found, dict) else found
    listed = listed if isinstance(listed, list) else [] if found is None else [found]
    if not listed:
        raise NoRowFound
    language, most = run.plan.language, run.context.catalog.settings.limits.max_calls
    if len(listed) > most:
        trail.omissions += [
            lang.message("agents.items_left_out", language).format(shown=most, total=len(listed))
        ]
    listed = listed[:most]
    items = [
        FanoutItem(label=item_label(item), arguments=_arguments(run, step, contract, trail, item=item))
        for item in listed
    ]
    values = _for_each(run, contract, items, place)
    if not contract.delegates:
        return values
    return [{"item": item, **value} for item, value in zip(listed, values, strict=True)]


def _for_each(run: GoalRun, contract: Contract, items: list[FanoutItem], place: str) -> list[Any]:
    for number, item in enumerate(items if run.context.allowed(contract) else ()):
        missing = missing_arguments(contract.open_params, item.arguments)
        # What is looked up may depend on the item; what the user is asked for is asked once.
        own = any(sources_of(run.context, run.goal, contract, name, (contract.id,)) for name in missing)
        complete(run, contract, item.arguments, f"{place}/{number}" if own else place)
    return _values(run, run_for_each(run, contract, items, place))


def _write(
    run: GoalRun,
    step: Step,
    contract: Contract,
    arguments: dict[str, Any],
    place: str,
    rows: dict[str, Option],
    trail: StepHistory,
) -> PlannedCall:
    """Keyed by its place, so that no later pass can make it a second time."""
    labels = {name: option.label for name, option in rows.items()}
    used: set[str] = set()
    for name, source in step.with_.items():
        used |= names_used(source)
        for option in (trail.rows[id] for id in names_used(source) if id in trail.rows):
            if name in contract.lookup or name in identifiers_in(arguments, contract.params):
                lookup = contract.lookup.get(name)
                labels[name] = label_of(option.row, lookup.label if lookup else None)
    guessed = bool(rows or used & trail.unseen or (run.goal.confirm and not contract.delegates))
    trail.unseen -= used
    return PlannedCall(place, contract.id, arguments, confirm=guessed and contract.writes, labels=labels)


def _pick(
    run: GoalRun, step: Step, contract: Contract, made: CallResult, place: str, trail: StepHistory
) -> Any:
    wanted = run.still_wanted(rows_in(made.untrimmed))
    rows = _named_rows(run, step, wanted)
    source = RowSource(capability=contract.id, arguments=made.arguments)
    everything = Candidates(rows, None, None, contract.returns.time_field, source=source)
    found = narrow(everything, run.clues(run.goal.intent.target), run.period, run.context.zone)
    if rows is not wanted:
        # Its identifier outweighs whatever else was said of a row.
        found = replace(found, rows=found.rows or rows, doubt=None)
    if step.pick == "all":
        run.period = None if contract.returns.time_field else run.period
        return _keep_all(run, contract, made, [] if found.doubt == "none_in_period" else found.rows)
    if not found.rows:
        raise NoRowFound
    if not run.reliable(made):
        # A partial list may lack the row that was meant, so there the user chooses even among one.
        found = replace(found, doubt="unreliable_rows")
    elif step.pick == "latest" and not found.doubt and place not in run.plan.described:
        found = replace(found, rows=found.rows[:1])
    return _take(step, place, run.choose(ArgumentQuestion(key=place, capability=contract.id), found), trail)


def _keep_all(
    run: GoalRun, contract: Contract, made: CallResult, rows: list[dict[str, Any]]
) -> list[dict[str, Any]]:
    if not run.reliable(made):
        run.outcome.calls.append(made)
        raise Failed
    shown = rows[: contract.returns.maxItems]
    narrowed = made.envelope.model_copy(
        update={"data": shown, "trimmed": {"total": len(rows), "shown": len(shown)}}
    )
    run.outcome.calls.append(made.model_copy(update={"envelope": narrowed}))
    return rows


def _named_rows(run: GoalRun, step: Step, rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """If the request gave an identifier that a later step takes from this one, only its row will do."""
    named = identifiers_in(run.goal.intent.target, run.route.params)
    for later in run.route.steps:
        for name, source in later.with_.items():
            if name in named and step.id and names_used(source) == {step.id}:
                wanted = fold(str(named[name]))
                rows = [row for row in rows if fold(str(evaluate(source, run, **{step.id: row}))) == wanted]
    return rows


def _take(step: Step, place: str, option: Option, trail: StepHistory) -> Any:
    trail.rows[step.id or place] = option
    return option.row

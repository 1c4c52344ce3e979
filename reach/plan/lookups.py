"""Find a call's missing arguments in the results of reads, or ask for them."""

from dataclasses import replace
from typing import Any

from reach import lang
from reach.catalog import Contract
from reach.catalog.route import missing_arguments
from reach.plan.goal_run import Blocked, Failed, GoalRun, PlanContext
from reach.plan.identifiers import identifiers_in, may_come_from_a_row
from reach.plan.row_selection import Candidates, narrow, rows_in
from reach.rows import field_of
from reach.text import fold
from reach.types.plan import ArgumentQuestion, Goal, Option, RowSource
from reach.words import terms

MAX_CHAIN = 3
MAX_SOURCES = 3
_GENERIC_NAMES = frozenset(lang.words("rows.generic_fields"))
_VERBS = frozenset(terms(" ".join(lang.words("rows.operations"))))


def complete(
    run: GoalRun, contract: Contract, arguments: dict[str, Any], place: str, chain: tuple[str, ...] = ()
) -> dict[str, Option]:
    """Fill in `arguments`, and return the rows that supplied any. `chain` is who is waiting on this call."""
    rows: dict[str, Option] = {}
    chain = (*chain, contract.id)
    properties = contract.open_params.get("properties", {})
    arguments |= {n: run.plan.given[f"{place}/{n}"] for n in properties if f"{place}/{n}" in run.plan.given}
    while missing := missing_arguments(contract.open_params, arguments):
        either = contract.open_params.get("oneOfRequired", ())
        names = [n for n in either if n not in arguments] if missing[0] in either else []
        names = [missing[0]] if missing[0] in contract.open_params.get("required", ()) else names
        name = next((n for n in names if sources_of(run.context, run.goal, contract, n, chain)), missing[0])
        option = _row_for(run, contract, name, arguments, f"{place}/{name}", chain)
        arguments[name] = as_declared(
            field_of(option.row, _value_field(contract, name)), properties.get(name, {})
        )
        rows[name] = option
    if contract.auth.level == "dangerous" and place not in run.plan.made:
        for name in (contract.lookup.keys() & arguments.keys()) - rows.keys():
            _check_it_exists(run, contract, name, arguments, f"{place}/{name}")
    return rows


def _check_it_exists(run: GoalRun, contract: Contract, name: str, known: dict[str, Any], key: str) -> None:
    """Ask again for an id that its lookup does not list, before an approver is troubled with it."""
    source = run.context.catalog.capabilities[contract.lookup[name].capability]
    arguments = _arguments_for(run.context, run.goal, source, known)
    if key in run.plan.given or not source.adapter or missing_arguments(source.open_params, arguments):
        return
    made = run.read(source, arguments)
    listed = {
        fold(str(field_of(row, _value_field(contract, name))))
        for row in rows_in(made.untrimmed, _value_field(contract, name))
    }
    is_whole = (made.envelope.ok or made.envelope.error_type == "not_found") and run.reliable(made)
    if is_whole and not isinstance(known[name], list) and fold(str(known[name])) not in listed:
        schema = contract.params.get("properties", {}).get(name, {})
        raise run.ask(
            ArgumentQuestion(
                key=key, capability=contract.id, argument=name, argument_schema=schema, why="none_found"
            )
        )


def as_declared(value: Any, schema: dict[str, Any]) -> Any:
    """A value in the type that a schema declares: one system's 77 is another's "77"."""
    if schema.get("type") == "string" and type(value) is int:
        return str(value)
    if schema.get("type") == "integer" and isinstance(value, str) and value.isdecimal() and value[0] != "0":
        return int(value)
    return [value] if schema.get("type") == "array" and not isinstance(value, list) else value


def _value_field(contract: Contract, name: str) -> str:
    lookup = contract.lookup.get(name)
    return (lookup and lookup.value) or name


def _row_for(
    run: GoalRun, contract: Contract, name: str, known: dict[str, Any], key: str, chain: tuple[str, ...]
) -> Option:
    if key in run.plan.chosen:
        return run.remember(key, run.plan.chosen[key])
    schema = contract.params.get("properties", {}).get(name, {})
    question = ArgumentQuestion(key=key, capability=contract.id, argument=name, argument_schema=schema)
    found: list[Candidates] = []
    blocked = False
    for source in sources_of(run.context, run.goal, contract, name, chain):
        try:
            candidates = _candidates(run, contract, name, source, known, key, chain)
        except Blocked:
            blocked = True
            continue
        question.why = "none_found" if candidates else "unreliable"
        found += [candidates] if candidates and candidates.rows else []
    if blocked:
        raise Blocked
    if not found:
        raise run.ask(question)
    best = max(found, key=lambda candidates: (not candidates.doubt, candidates.pointed_at))
    return run.choose(question, best)


def sources_of(
    context: PlanContext, goal: Goal, contract: Contract, name: str, chain: tuple[str, ...]
) -> list[Contract]:
    """The reads that may supply an argument."""
    capabilities = context.catalog.capabilities
    if len(chain) > MAX_CHAIN or not may_come_from_a_row(contract, name):
        return []
    if name in contract.lookup:
        declared = capabilities[contract.lookup[name].capability]
        return [declared] if declared.adapter and declared.id not in chain else []
    offers = [
        source
        for id in goal.sources
        if (source := capabilities.get(id)) and id not in chain and _offers(source, name, contract)
    ]
    ready = [s for s in offers if not missing_arguments(s.open_params, _arguments_for(context, goal, s, {}))]
    chained = [
        source
        for source in offers
        if name not in source.open_params.get("required", ())
        and all(
            sources_of(context, goal, source, n, (*chain, source.id))
            for n in missing_arguments(source.open_params, {})
        )
    ]
    return ready[:MAX_SOURCES] or chained[:1]


def _offers(source: Contract, name: str, needer: Contract) -> bool:
    if source.writes or source.adapter is None or name not in (source.returns.fields or ()):
        return False
    return name not in _GENERIC_NAMES or bool(set(terms(source.id)) & set(terms(needer.id)) - _VERBS)


def _arguments_for(
    context: PlanContext, goal: Goal, source: Contract, known: dict[str, Any]
) -> dict[str, Any]:
    """Only identifiers and what the read requires: a write's new `status` is no filter for the search."""
    schema = source.open_params
    needed = {*schema.get("required", ()), *schema.get("oneOfRequired", ())}
    said = context.read_arguments(goal.intent.text, schema)
    known = {**goal.intent.target, **known}
    usable = {n: v for n, v in (said | known).items() if n in needed} | identifiers_in(said | known, schema)
    wanted = schema.get("properties", {})
    return {n: v for n, v in usable.items() if n in wanted and str(v) not in goal.not_these}


def _candidates(
    run: GoalRun,
    contract: Contract,
    name: str,
    source: Contract,
    known: dict[str, Any],
    key: str,
    chain: tuple[str, ...],
) -> Candidates | None:
    """None if the result is not one to rely on."""
    arguments = _arguments_for(run.context, run.goal, source, known)
    complete(run, source, arguments, f"{key}/{source.id}", chain)
    made = run.read(source, arguments)
    lookup = contract.lookup.get(name)
    label_field = lookup.label if lookup else None
    value_field = _value_field(contract, name)
    read = RowSource(
        capability=source.id, arguments=arguments, value_field=value_field, label_field=label_field
    )
    found = Candidates([], value_field, label_field, source.returns.time_field, source=read)
    if made.envelope.error_type in ("not_found", "business_error"):
        return found
    if not made.envelope.ok:
        if lookup is None:
            return None
        run.outcome.calls.append(made)
        raise Failed
    if not run.reliable(made):
        return None
    named = identifiers_in(known, contract.params)
    rows = [
        row
        for row in run.still_wanted(rows_in(made.untrimmed, found.value_field, label_field))
        if all(
            fold(str(row[n])) == fold(str(v))
            for n, v in named.items()
            if n in row and n not in _GENERIC_NAMES
        )
    ]
    everything, clues = replace(found, rows=rows), run.clues({**known, **arguments})
    found = narrow(everything, clues, run.period, run.context.zone)
    if found.doubt == "none_in_period" and _takes_the_period(contract, known):
        # "The site's deploys last week": the period is about the deploys, not the site.
        found = narrow(everything, clues, None, run.context.zone)
    return found if made.complete or found.pointed_at else replace(found, doubt="unreliable_rows")


def _takes_the_period(contract: Contract, known: dict[str, Any]) -> bool:
    dated = any(
        isinstance(value, str) and value[:4].isdecimal() and value[4:5] == "-" for value in known.values()
    )
    return dated or bool(contract.returns.time_field and not contract.writes)

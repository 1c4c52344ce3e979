"""Make one step's call once for each item of a list: together, and under one preview if it needs any."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from reach import jsonio, lang
from reach.catalog import Contract
from reach.plan.attachments import one_line
from reach.plan.goal_run import Blocked, GoalRun
from reach.privacy.asks import values_to_hide
from reach.privacy.spellings import MASK, replaced
from reach.types.collaboration import ATTACHMENT, FanoutItem
from reach.types.plan import CallResult, PlannedCall

MAX_SHOWN_CHARS = 1000


def run_for_each(run: GoalRun, contract: Contract, items: list[FanoutItem], place: str) -> list[CallResult]:
    """The results in the items' order; only the first, if the user did not agree. Raises `Blocked`."""
    if not (contract.writes or contract.delegates):
        period = run.period if contract.returns.time_field else None
        return _together(items, [partial(run.read, contract, item.arguments, period) for item in items])
    calls = [
        PlannedCall(f"{place}/{jsonio.digest(item.arguments)}", contract.id, item.arguments) for item in items
    ]
    if contract.needs_confirmation or (contract.writes and not contract.delegates):
        first, preview = calls[0], _preview(run, contract, items)
        # Its key stands for the whole list, so that a yes to one list never covers another.
        for call in [call for call in calls if call.key == first.key]:
            call.key = f"{place}/{jsonio.digest(preview)}"
        first.preview, first.confirm = preview, True
        made = run.result(first)
        if not made.envelope.attempts or made.envelope.replayed:
            run.outcome.skipped += [contract.id] if len(items) > 1 else []
            return [made]
        for call in calls[1:]:
            call.agreed = True
    return _together(items, [partial(run.result, call) for call in calls])


def _together(items: list[FanoutItem], calls: list[Callable[[], CallResult]]) -> list[CallResult]:
    """Every call is planned before any is waited for."""
    results = []
    for item, call in zip(items, calls, strict=True):
        with suppress(Blocked):
            results.append(call().model_copy(update={"item": item.label}))
    if len(results) < len(calls):
        raise Blocked
    return results


def _preview(run: GoalRun, contract: Contract, items: list[FanoutItem]) -> str:
    """Every argument of every call: first those that they share, then each item with its own."""
    language, first = run.plan.language, items[0].arguments
    shared = {n: v for n, v in first.items() if all(item.arguments.get(n) == v for item in items)}

    def details(arguments: dict[str, Any]) -> str:
        words = [
            lang.message("agents.with_its_row", language)
            if name == ATTACHMENT
            else f"{name.replace('_', ' ')} {_shown(value)}"
            for name, value in arguments.items()
        ]
        return f" ({', '.join(words)})" if words else ""

    lines = [
        f"{number}. {item.label}{details({n: v for n, v in item.arguments.items() if n not in shared})}"
        for number, item in enumerate(items, 1)
    ]
    name = run.context.catalog.routes[contract.id].name(language)
    text = lang.message("agents.for_each", language).format(
        name=name, count=len(items), shared=details(shared), list="\n".join(lines)
    )
    hidden = [value for item in items for value in values_to_hide(item.arguments, contract)]
    return replaced(text, dict.fromkeys(hidden, MASK))


def _shown(value: Any) -> str:
    text = jsonio.as_text(value)
    return one_line(text[:MAX_SHOWN_CHARS]) + ("…" if len(text) > MAX_SHOWN_CHARS else "")

"""Past requests through today's catalog, on their recorded results."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from reach.adapters.base import Outgoing, Spec
from reach.catalog import Catalog
from reach.catalog.cases import Case, ScriptedResult
from reach.engine import Reach
from reach.errors import InputError
from reach.privacy.spellings import MASK
from reach.tuning.editing.routes import case_file
from reach.tuning.evaluation import evaluate
from reach.tuning.logged import LoggedCall, caller_of, logged_calls
from reach.tuning.sandbox import simulated_engine
from reach.types.envelope import FINAL
from reach.types.event import Event

_AS_SCRIPTED = {
    "business_error": "business_error", "invalid_argument": "business_error", "not_found": "not_found",
    "forbidden": "denied", "timeout": "timeout", "outcome_unknown": "timeout",
}  # fmt: skip


@dataclass(frozen=True)
class ReplayOutcome:
    """What came of a request. A spreadsheet knows only its actions."""

    actions: list[str]
    arguments: list[dict[str, Any]] | None = None
    calls: list[str] | None = None
    status: str | None = None


@dataclass(frozen=True)
class Replayed:
    """One request, as it went then and as it goes now."""

    id: str
    text: str
    before: ReplayOutcome
    after: ReplayOutcome
    # Calls with no recorded result, which got their contract's example.
    unrecorded: list[str] = field(default_factory=list)

    @property
    def differs(self) -> bool:
        """Whether it now goes another way."""
        return self.before != self.after


async def replay_turns(reach: Reach, turns: Iterable[Event]) -> list[Replayed]:
    """Ask logged messages again: each in its own session, in order, as its own caller and at its own time."""
    recorded: dict[str, LoggedCall] = {}
    unrecorded: list[str] = []
    redact = reach.observer.redactor.redact

    def script(call: Outgoing[Spec]) -> ScriptedResult | None:
        given = redact(call.arguments, call.contract.params)
        for past in recorded.values():
            same = past.capability == call.contract.id and given.items() <= past.arguments.items()
            if same and past.outcome.status in FINAL and past.outcome.attempt:
                return _scripted(past.outcome)
        unrecorded.append(call.contract.id)
        return None

    replayed = []
    async with simulated_engine(reach.catalog, reach.index, script) as today:
        for turn in turns:
            recorded, unrecorded = logged_calls(await reach.observer.events(id=turn.id)), []
            ctx = today.context(
                caller_of(turn, reach.catalog), user=turn.user, session=turn.session, now=turn.detail["now"]
            )
            answer = await today.ask(turn.detail["text"], ctx)
            (again, *_) = reversed(await today.observer.events(id=answer.id, kind="ask"))
            before = _handling(
                turn, [recorded[id].capability for id in turn.detail["calls"] if id in recorded]
            )
            after = _handling(again, [step.capability for step in answer.steps])
            replayed.append(
                Replayed(turn.id, turn.detail["text"], before, _as_masked(after, before), unrecorded)
            )
    return replayed


def _scripted(outcome: Event) -> ScriptedResult:
    error = (
        None
        if outcome.status == "succeeded"
        else _AS_SCRIPTED.get(outcome.error_type or "", "upstream_error")
    )
    detail = outcome.detail
    return ScriptedResult.model_validate(
        {"result": detail.get("data"), "error": error, "code": detail.get("raw_code")}
    )


def _handling(event: Event, calls: list[str]) -> ReplayOutcome:
    intents = event.detail["intents"]
    return ReplayOutcome([i["action"] for i in intents], [i["target"] for i in intents], calls, event.status)


def _as_masked(after: ReplayOutcome, before: ReplayOutcome) -> ReplayOutcome:
    """What the log has masked cannot be read again, and is no difference."""
    if after.actions != before.actions or not after.arguments or not before.arguments:
        return after
    arguments = [
        now | {name: value for name, value in then.items() if MASK in str(value)}
        for now, then in zip(after.arguments, before.arguments, strict=True)
    ]
    return ReplayOutcome(after.actions, arguments, after.calls, after.status)


async def replay_cases(reach: Reach, cases: Iterable[Case]) -> list[Replayed]:
    """Route old requests, beside the tools that people chose for them."""
    return [
        Replayed(v.case.id or str(number), v.text, ReplayOutcome(v.expected), ReplayOutcome(v.acted))
        for number, v in enumerate(await evaluate(reach.catalog, reach.index, cases), 1)
    ]


def save_case(catalog: Catalog, text: str, expect: list[str] | None) -> Path:
    """Save a regression case, in a file of its own so that two people's cases never conflict."""
    if expect is None:
        raise InputError("It is not known what that request meant. Say so with --expect.")
    file, source = case_file(catalog, text, expect)
    path = catalog.root / file
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(source, "utf-8")
    return path

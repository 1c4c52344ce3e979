"""The loop: plan, dispatch, and plan again, until the ask ends or has to wait."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from zoneinfo import ZoneInfo

from reach import jsonio
from reach.catalog.catalog import may_use
from reach.engine.flow import resolve_references
from reach.engine.services import Services
from reach.engine.session.lock import LockedSession
from reach.engine.session.records import Ask
from reach.engine.turn import assisted
from reach.engine.turn.handoff import redirect_to_peer
from reach.engine.turn.parallel import call_together
from reach.engine.turn.tasks import TaskResolver
from reach.errors import NotFoundError
from reach.limits import LONG_TEXT_CHARS
from reach.parse import find_arguments
from reach.plan import PlanContext, advance, narrow_to_period
from reach.plan.tasks import note_agreement
from reach.privacy.asks import sensitive_in
from reach.privacy.results import masked_data
from reach.reply import value_name
from reach.rows import is_long
from reach.types.envelope import CallOptions, Envelope
from reach.types.plan import CallResult, PlannedCall, Progress
from reach.types.request import RequestContext, new_id

MAX_SAVED_RESULT_BYTES = 64 * 1024


def plan_context(services: Services, ctx: RequestContext) -> PlanContext:
    """What the planner needs to know of the catalog and the caller."""
    zone = ZoneInfo(services.catalog.settings.timezone)
    return PlanContext(
        services.catalog, zone, partial(may_use, ctx.who), partial(find_arguments, now=ctx.now)
    )


@dataclass(slots=True)
class Runner:
    """Carries one ask's plan forward."""

    locked: LockedSession
    ask: Ask
    ctx: RequestContext

    def __post_init__(self) -> None:
        # The calls of one ask are several, so a key that came with it cannot be any one call's.
        self.ctx = replace(
            self.ctx, ask_id=self.ask.id, language=self.ask.plan.language, idempotency_key=None
        )
        self.ask.brought = sorted({*self.ask.brought, *self.ctx.who.credentials})

    async def run(self) -> Progress:
        """Plan and dispatch until the ask ends or pauses. Calls that are left need the user's credentials."""
        plan, context = self.ask.plan, plan_context(self.locked.services, self.ctx)
        plan.resolved = {number: r for number, r in plan.resolved.items() if r.state != "asking"}
        redirect_to_peer(self.ask, self.locked, self.ctx)
        while True:
            # A long list or text is searched on a thread, so that other requests go on meanwhile.
            long = any(is_long(made.untrimmed) for made in plan.made.values())
            long |= sum(len(goal.intent.text) for goal in plan.goals) > LONG_TEXT_CHARS
            next = await asyncio.to_thread(advance, plan, context) if long else advance(plan, context)
            if resolve_references(self.ask, next, self.locked.session, context.catalog, self.ctx):
                continue
            plan.chosen |= next.chosen
            calls = [call for call in next.calls if not self._lacks_credential(call)]
            if next.tasks:
                await self._resolve(next.tasks[0])
            elif calls:
                await self._make(calls, context)
            elif await assisted.go_on(self.locked, self.ask, next, self.ctx):
                plan = self.ask.plan
            else:
                self.ask.question = next.question
                return next

    async def _resolve(self, number: int) -> None:
        plan = self.ask.plan
        resolver = TaskResolver(self.locked, plan, number, self.ctx)
        plan.resolved[number] = resolution = await resolver.resolve()
        if resolver.question:
            plan.questions[number] = resolver.question
        for envelope in resolver.reads.steps():
            plan.made[f"{number}/read/{envelope.id}"] = CallResult(arguments={}, envelope=envelope)
            if self.ctx.progress:
                self.ctx.progress("call", envelope)
        if resolution.state == "answered":
            self.locked.session.memory.note_rows(resolver.task.resource, resolution.rows, resolution.total)

    async def refresh(self) -> bool:
        """Catch up with calls that went on without us; true if any has moved."""
        dispatcher, plan, moved = self.locked.services.dispatcher, self.ask.plan, bool(self.ask.started)
        for key, call_id in list(self.ask.started.items()):
            with suppress(NotFoundError):
                self.note(key, await dispatcher.get(call_id, self.ctx))
        for key, made in [item for item in plan.made.items() if item[1].waiting]:
            look = dispatcher.resume if self.ctx.who.credentials else dispatcher.get
            try:
                envelope = await look(made.envelope.id, self.ctx)
            except NotFoundError:
                envelope = made.envelope.model_copy(
                    update={"status": "unknown", "error_type": "outcome_unknown"}
                )
            moved |= _as_shown(envelope) != _as_shown(made.envelope)
            self.note(key, envelope)
        return moved

    def note(self, key: str, envelope: Envelope, call: PlannedCall | None = None) -> None:
        """Record a call's latest state in the plan and in the session's context."""
        earlier = self.ask.plan.made.get(key)
        arguments = call.arguments if call else earlier.arguments if earlier else {}
        made = CallResult(
            arguments=arguments, envelope=envelope, untrimmed=envelope.full_data, complete=envelope.complete
        )
        self.ask.plan.made[key] = made
        self.ask.started.pop(key, None)
        if earlier:
            note_agreement(self.ask.plan, key, earlier.envelope, envelope)
        if "/write/" in key:
            self.locked.reads = None
        if not made.waiting:
            self.locked.session.memory.note_result(
                envelope, self.locked.services.catalog.find(envelope.capability)
            )
        if self.ctx.progress:
            self.ctx.progress("call", envelope)

    def lighten(self, next: Progress) -> None:
        """Drop large results before the plan is saved. Rows that were only chosen from can be read again."""
        shown = {call.envelope.id for outcome in next.outcomes for call in outcome.calls}
        has_steps = any(len(outcome.values) + (outcome.state == "open") > 1 for outcome in next.outcomes)
        for made in self.ask.plan.made.values():
            if len(jsonio.dumps(made.untrimmed)) > MAX_SAVED_RESULT_BYTES:
                if made.envelope.id not in shown:
                    made.untrimmed, made.forgotten = None, True
                elif not has_steps:
                    made.untrimmed = made.envelope.data

    def _lacks_credential(self, call: PlannedCall) -> bool:
        upstream = self.locked.services.catalog.capabilities[call.capability].upstream
        return upstream in self.ask.brought and upstream not in self.ctx.who.credentials

    async def _make(self, calls: list[PlannedCall], context: PlanContext) -> None:
        contracts = [context.catalog.capabilities[call.capability] for call in calls]
        unrepeatable = [call.key for call, c in zip(calls, contracts, strict=True) if c.writes or c.delegates]
        if unrepeatable:
            for key in unrepeatable:
                self.ask.started.setdefault(key, new_id())
            await self.locked.save_now(self.ask)
        if all(call.agreed for call in calls) and not self.ctx.trace_path:
            # The rows of a bulk write have a limit of their own.
            self.ctx.budget.calls += len(calls)
        options = partial(self._options, context=context)
        envelopes = await call_together(self.locked.services, calls, self.ctx, options)
        for call, envelope in zip(calls, envelopes, strict=True):
            self.note(call.key, envelope, call)

    def _options(self, call: PlannedCall, context: PlanContext) -> CallOptions:
        contract, session = context.catalog.capabilities[call.capability], self.locked.session
        remembered = {
            n: session.labels[str(v)] for n, v in call.arguments.items() if str(v) in session.labels
        }
        spoken = {
            name: word
            for name, schema in contract.params.get("properties", {}).items()
            if "enum" in schema and isinstance(value := call.arguments.get(name), str)
            if (word := value_name(value, schema, self.ctx.language)) != value
        }
        time_field, narrow = contract.returns.time_field, None
        if call.period and time_field:
            narrow = partial(narrow_to_period, time_field=time_field, period=call.period, zone=context.zone)
        return CallOptions(
            id=self.ask.started.get(call.key),
            confirm=call.confirm,
            in_words=True,
            fresh=call.fresh,
            labels=remembered | spoken | call.labels,
            narrow=narrow,
            preview=call.preview,
            agreed=call.agreed,
            background=self._background() if contract.delegates else None,
        )

    def _background(self) -> str:
        catalog = self.locked.services.catalog
        # This turn's words are in the context already, and are masked there only when it ends.
        hidden = sensitive_in([goal.intent for goal in self.ask.plan.goals], catalog)
        context = self.locked.session.memory.use(catalog.settings.limits.context_tokens)
        return str(masked_data(context, catalog, hidden))


def _as_shown(envelope: Envelope) -> tuple[object, ...]:
    return envelope.status, envelope.question, envelope.preview

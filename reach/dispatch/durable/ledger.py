"""Loads and saves the calls that outlive a request. Each save is one compare-and-set on the whole record.

Whatever must hold together with a state rides in the same batch: its keys, its events, the time of its
next check, and the messages that it owes. So no crash can leave one without the others.
"""

import time
from dataclasses import replace

from reach.dispatch.call import RUNNING, SETTLED, CallRecord
from reach.dispatch.guards import repeats
from reach.dispatch.run import Run, owned_key
from reach.dispatch.state import DispatchState
from reach.store import Get, Op, Schedule, Swap
from reach.types.envelope import FINAL
from reach.types.request import RequestContext

# The queues: calls by when they next need looking at; the approvers' two lists; messages owed.
DUE, TO_DECIDE, TO_SETTLE, OUTBOX = "calls", "approvals", "unknown", "outbox"
# A running call whose server has not renewed it for this long has been interrupted.
LEASE_S = 15.0
REDELIVER_S = 40.0
SETTLED_S = 24 * 3600


class VersionConflict(Exception):
    """Someone else changed the call, or took one of its keys, first. Nothing of this save counts."""


def record_of(call_id: str) -> Get:
    """Return the op that reads a call's record."""
    return Get(f"call:{call_id}")


async def load(state: DispatchState, call_id: str, ctx: RequestContext | None = None) -> Run | None:
    """Load a call as its owner's work. The owner's own `ctx` lends it credentials, rights and a deadline."""
    raw = await state.store.one(record_of(call_id))
    if raw is None:
        return None
    call = CallRecord.decode(raw)
    own = call.owner.context(state.catalog)
    present = ctx is not None and call.owner.is_(ctx.who)
    if ctx and present:
        own.who = replace(ctx.who, attributes=own.who.attributes)
        own.deadline, own.budget = ctx.deadline, ctx.budget
    found = state.target_as_agreed(call.capability, call.version, call.terms)
    in_an_ask = bool(ctx and present and ctx.ask_id)
    return Run(state, call, own, found, stored=raw, stored_status=call.status, in_an_ask=in_an_ask)


async def save(run: Run, *claims: Swap, durable: bool = False) -> None:
    """Store a call as it is now, if every claim holds. Raises `VersionConflict` or `StoreError`."""
    await SaveBatch(run, claims).commit(durable)


class SaveBatch:
    """The ops of one save, built once so that it can be tried again."""

    def __init__(self, run: Run, claims: tuple[Swap, ...] = ()) -> None:
        self.run, call = run, run.call
        gathered = run.drain()
        settles = call.status in SETTLED
        if settles:
            _erase(call)
        elif call.status in RUNNING:
            call.due = time.time() + LEASE_S
        self.messages, listing = _messages_for(run), _listings(run)
        self.record = call.encode()
        self.conditions = len(claims) + 1
        self.ops: list[Op] = [
            *claims,
            Swap(record_of(call.id).key, run.stored, self.record, SETTLED_S if settles else repeats.OPEN_S),
            Schedule(DUE, call.id, call.due),
            *listing,
            # This server delivers them at once; the queue is for when it cannot.
            *[Schedule(OUTBOX, message, time.time() + REDELIVER_S) for message in self.messages],
            *gathered,
            *(repeats.release(call) if settles else ()),
        ]

    async def commit(self, durable: bool = False) -> None:
        """Run the save. Raises `VersionConflict`, or `StoreError`, after which it may be tried again."""
        run = self.run
        results = await run.state.store.run(*self.ops, durable=durable)
        if not results[self.conditions - 1]:
            raise VersionConflict
        run.stored, run.stored_status = self.record, run.call.status
        run.messages += self.messages


def parked_queue(ctx: RequestContext) -> str:
    """Name the queue of one user's calls that wait for their credential."""
    return owned_key("parked", ctx)


def _listings(run: Run) -> list[Op]:
    """Keeps each list that the call is or has been on in step with its state."""
    call = run.call
    stranded = call.status == "awaiting_confirmation" and not call.owner.can_confirm
    lists = {TO_DECIDE: stranded or call.status == "awaiting_approval", TO_SETTLE: call.status == "unknown"}
    call.was_listed |= any(lists.values())
    lists = lists if call.was_listed else {}
    if call.parked:
        call.parked = lists[parked_queue(run.ctx)] = call.status == "queued"
    return [Schedule(queue, call.id, call.changed_at if on else None) for queue, on in lists.items()]


def _messages_for(run: Run) -> list[str]:
    """Messages for `outbox`, as "kind status id"."""
    call, state = run.call, run.state
    if call.status == run.stored_status:
        return []
    kinds = []
    if call.status in ("awaiting_approval", "unknown"):
        kinds += [f"notify{number}" for number in range(len(state.catalog.settings.notify))]
    if call.status in FINAL:
        caller = state.catalog.settings.callers.get(call.owner.caller)
        if caller and caller.webhook and not run.owner_waits:
            kinds.append("caller")
        if call.owner.ask_id and state.on_settled and not run.in_an_ask:
            kinds.append("plan")
    return [f"{kind} {call.status} {call.id}" for kind in kinds]


def _erase(call: CallRecord) -> None:
    call.arguments = {}
    # Approvers can still see what they decided.
    if not call.was_listed:
        call.preview = None
    # A plan that carries on from this call still needs them.
    if not call.owner.ask_id:
        call.owner.attributes = {}
    call.background = call.answer = call.question = call.paused = call.accepted = call.due = None

"""Read a request as an ask would, tasks and all, and stop before anything is carried out."""

import time
from dataclasses import replace
from typing import Any, cast

from reach.catalog import Catalog
from reach.dispatch import Dispatcher
from reach.engine.services import Services
from reach.engine.session.lock import unlocked
from reach.engine.session.records import Session
from reach.engine.turn import parsing
from reach.engine.turn.task_parsing import with_tasks
from reach.jsonio import digest
from reach.retrieve import Index
from reach.types.answer import PlannedTask
from reach.types.envelope import CallOptions, Envelope
from reach.types.intent import Intent, Parse
from reach.types.request import Budget, RequestContext, new_id


class DryRunParser:
    """Parses requests as an ask does. With `reads`, it reads rows to link names, through every guard."""

    def __init__(self, services: Services, *, reads: bool = True) -> None:
        self._services, self._reads = services, reads
        self._made: dict[str, Envelope] = {}
        # Under an ask's id, the log does not take these reads for a caller's own calls.
        self._ask_id = new_id()

    @property
    def failed(self) -> dict[str, str]:
        """The reads that did not succeed, each with its hint."""
        return {e.capability: e.hint or e.status for e in self._made.values() if not e.ok}

    async def read(
        self,
        text: str,
        ctx: RequestContext,
        *,
        index: Index | None = None,
        session: Session | None = None,
        routed: Parse | None = None,
    ) -> Parse:
        """Parse a text. `index` may be an edited catalog's; `routed` is the router's parse, if at hand."""
        index = index or self._services.index
        services = replace(
            self._services, catalog=index.catalog, index=index, dispatcher=cast(Dispatcher, self)
        )
        limits = index.catalog.settings.limits
        ctx = replace(
            ctx,
            ask_id=self._ask_id,
            idempotency_key=None,
            budget=Budget(limits.max_calls),
            deadline=time.monotonic() + limits.deadline_ms / 1000,
        )
        locked = unlocked(services, ctx)
        locked.session = session or locked.session
        routed = routed or await parsing.parse_locally(services, text, locked.session, ctx)
        return parsing.as_acted_on(await with_tasks(locked, routed, ctx), index.catalog, ctx.now)

    async def call(
        self, name: str, arguments: dict[str, Any], ctx: RequestContext, options: CallOptions
    ) -> Envelope:
        """Stand in for the dispatcher. A read that fails has no rows, so the other words are still read."""
        key = digest(name, arguments, options.all_rows)
        if self._reads and key not in self._made:
            self._made[key] = await self._services.dispatcher.call(name, arguments, ctx, options)
        if key in self._made and self._made[key].ok:
            return self._made[key]
        return Envelope(id=new_id(), capability=name, status="succeeded", data=[], trace_id=ctx.trace_id)


def unused_in(parse: Parse) -> list[str]:
    """The words that neither the request as a whole nor any of its intents accounts for."""
    own = (words for one in parse.intent_list for words in (*one.unused, *one.unsure))
    return list(dict.fromkeys([*parse.unused, *own]))


def stands_for(intent: Intent, id: str, catalog: Catalog) -> bool:
    """Whether an intent is the route `id`. A query may use any of its resource's reads."""
    task = intent.task
    reads = (
        catalog.resources[task.resource].reads
        if task and not task.verb and task.resource in catalog.resources
        else ()
    )
    return id == intent.action or any(read.capability == id for read in reads)


def leads_to(parse: Parse, ids: list[str], catalog: Catalog) -> bool:
    """Whether a request would be acted on as these routes, in order."""
    intents = parse.intent_list if parse.decision == "act" else []
    return len(intents) == len(ids) and all(
        stands_for(one, id, catalog) for one, id in zip(intents, ids, strict=True)
    )


def tasks_in(parse: Parse) -> list[PlannedTask]:
    """What it asks of resources, as an answer's `plan` has it."""
    return [PlannedTask(task=one.task, links=one.links) for one in parse.intent_list if one.task]

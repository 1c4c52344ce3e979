"""The work on one message, from its words to the task's next state."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from typing import Any

from reach.catalog import Catalog
from reach.engine.reach import Reach
from reach.errors import BusyError, InputError, StoreError
from reach.plan.attachments import within_budget
from reach.privacy.asks import fit_to_keep, hidden_in
from reach.privacy.results import masked_answer
from reach.privacy.spellings import MASK, replaced
from reach.serve.a2a.incoming import IncomingMessage
from reach.serve.a2a.records import Records, TaskRecord
from reach.types.answer import Answer
from reach.types.request import RequestContext

log = logging.getLogger(__name__)
POLL_S = 0.2
CANCELED = "The task was cancelled."
LOST = "The work on this task was interrupted. Whether any of it was done is not known."


async def work_on(
    reach: Reach, record: TaskRecord, message: IncomingMessage, ctx: RequestContext
) -> TaskRecord:
    """Ask the engine, and save the task as its answer leaves it."""
    records = Records(reach, ctx.who)
    try:
        answer = await _ask(reach, records, record, message, ctx)
        if answer is None:
            record.end("canceled", CANCELED)
        else:
            await _take(reach, record, answer, ctx)
    except (BusyError, InputError) as error:
        # Nothing was started, so a question that was open still is.
        record.ended = None if record.answer else "refused"
        record.say(str(error))
    except Exception as error:
        # Not the message: it may quote a credential.
        log.error("Task %s was interrupted by %s.", record.id, type(error).__name__)
        record.end("lost", LOST)
    record.calls_left = ctx.budget.calls
    # The calls have been made: their true outcome must reach the asker even if it cannot be kept.
    with suppress(StoreError):
        await records.save(record)
    return record


def as_kept(answer: Answer, catalog: Catalog) -> Answer:
    """An answer as a task holds it: masked for a peer, and with no sensitive argument."""
    return masked_answer(fit_to_keep(answer, catalog), catalog)


async def _ask(
    reach: Reach, records: Records, record: TaskRecord, message: IncomingMessage, ctx: RequestContext
) -> Answer | None:
    """None if it was cancelled. Only a new request that is known to do nothing but read is cut short."""
    only_reads, tell = False, ctx.progress

    def note(kind: str, value: Any) -> None:
        nonlocal only_reads
        if kind == "parse" and record.answer is None:
            only_reads = not any(_may_write(intent.action, reach.catalog) for intent in value.intent_list)
        if tell:
            tell(kind, value)

    # Here it is a message's id that tells a repeat; one key may come with every message of a task.
    ctx = replace(ctx, progress=note, idempotency_key=None, attachment=message.attachment)
    background = message.delegation.background if message.delegation else None
    if message.attachment:
        # A model reads it as data, in place of the conversation that it came from.
        tokens = reach.catalog.settings.limits.context_tokens * 3 // 4
        background = within_budget(message.attachment, tokens, ctx.language).as_text()
    asking = asyncio.create_task(reach.ask(message.turn.text, ctx, background=background))
    while not asking.done():
        await asyncio.wait([asking], timeout=POLL_S)
        with suppress(StoreError):
            if not asking.done() and await records.must_stop(message.turn):
                ctx.cancelled.set()
                if only_reads:
                    asking.cancel()
                    await asyncio.wait([asking])
    if asking.cancelled() or (ctx.cancelled.is_set() and _came_to_nothing(asking.result(), reach.catalog)):
        return None
    return asking.result()


def _may_write(action: str, catalog: Catalog) -> bool:
    route = catalog.routes.get(action)
    if route is None or (route.spec and route.spec.handoff_to):
        return True
    return any(contract.writes or contract.delegates for contract in route.contracts)


def _came_to_nothing(answer: Answer, catalog: Catalog) -> bool:
    """Whether every call that might have written was called off."""
    endings = {step.error_type for step in answer.steps if _may_write(step.capability, catalog)}
    return endings == {"declined"}


async def _take(reach: Reach, record: TaskRecord, answer: Answer, ctx: RequestContext) -> None:
    *before, said = record.history
    hidden = hidden_in(answer, said.text, reach.catalog, question=before[-1].text if before else "")
    earlier, answer = record.answer, as_kept(answer, reach.catalog)
    record.answer = answer
    if earlier and earlier.id != answer.id:
        # A side question has been answered; if the task's own question is still open, so is the task.
        waiting = await reach.waiting_for(ctx)
        if waiting and waiting.id == earlier.id:
            record.answer = as_kept(waiting, reach.catalog)
    masks = dict.fromkeys(hidden, MASK)
    record.history = [turn.model_copy(update={"text": replaced(turn.text, masks)}) for turn in record.history]
    record.say(answer.reply)

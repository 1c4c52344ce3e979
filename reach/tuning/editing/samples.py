"""What an edit does to requests: those that it teaches, those that its editor types, and recent ones."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from reach.engine.ranking_queue import in_ranking_queue
from reach.observe import Observer
from reach.retrieve import Index, make_slice
from reach.tuning.dry_run import DryRunParser, leads_to, stands_for, tasks_in, unused_in
from reach.tuning.editing.edits import LabelledRequest
from reach.tuning.editing.effect import EditedCatalog
from reach.tuning.editing.files import FileChange
from reach.tuning.evaluation.baseline import CaseResult
from reach.tuning.wordings import unmasked, wording
from reach.types.answer import PlannedTask
from reach.types.event import Event
from reach.types.request import RequestContext
from reach.words import terms

ASKS_READ = 2_000
SAMPLED = 40


@dataclass(frozen=True)
class SampleParse:
    """What one catalog makes of a request."""

    decision: str
    actions: list[str]
    plan: list[PlannedTask]
    unused: list[str]
    slice: list[str]


@dataclass(frozen=True)
class BeforeAndAfter:
    """One request, before an edit and after it."""

    text: str
    before: SampleParse
    after: SampleParse
    differs: bool


async def compare_on(
    trial: EditedCatalog, text: str, reader: DryRunParser, ctx: RequestContext
) -> BeforeAndAfter:
    """Read a request with the live catalog and with the edited one."""

    async def understand(index: Index) -> SampleParse:
        parse = await reader.read(text, ctx, index=index)
        tools = await in_ranking_queue(partial(make_slice, index, text, allowed=lambda _: True))
        actions = [intent.action for intent in parse.intent_list]
        return SampleParse(
            parse.decision, actions, tasks_in(parse), unused_in(parse), [e.id for e in tools.capabilities]
        )

    before, after = await understand(trial.before), await understand(trial.after)
    return BeforeAndAfter(
        text,
        before,
        after,
        replace(before, slice=sorted(before.slice)) != replace(after, slice=sorted(after.slice)),
    )


async def try_lesson(
    trial: EditedCatalog, lesson: LabelledRequest, reader: DryRunParser, ctx: RequestContext
) -> CaseResult:
    """Find whether a lesson has worked, with other values for its masks than it was taught with."""
    parse, catalog = await reader.read(unmasked(lesson.text, 1), ctx, index=trial.after), trial.after.catalog
    acted, unused = parse.intent_list if parse.decision == "act" else [], unused_in(parse)
    if lesson.against:
        worked = not any(stands_for(intent, id, catalog) for intent in acted for id in lesson.against)
    else:
        worked = leads_to(parse, lesson.expect, catalog) and not unused
    got = ", ".join(intent.action for intent in acted) or parse.decision.replace("_", " ")
    got += f"; unused [{', '.join(unused)}]" if unused else ""
    return CaseResult(text=lesson.text, expected=lesson.expect, got=got, exact=worked, wrong_arguments=[])


async def recent_requests(observer: Observer, changes: Sequence[FileChange]) -> list[str]:
    """The latest distinct requests; first, those that have the words which `changes` add or remove."""
    return await asyncio.to_thread(_sampled, await observer.events(kind="ask", limit=ASKS_READ), changes)


def _sampled(asks: Sequence[Event], changes: Sequence[FileChange]) -> list[str]:
    touched: set[str] = set()
    for change in changes:
        before, after = (Counter(terms(text or "")) for text in (change.before, change.after))
        touched |= {*(before - after), *(after - before)}
    # Only a turn that was routed has a decision; "yes" and "more" mean nothing alone.
    routed = [
        ask.detail for ask in reversed(asks) if ask.detail.get("decision") and not ask.detail.get("corrects")
    ]
    texts = {wording(text): text for detail in routed if (text := detail.get("text"))}.values()
    shared = {text: touched.intersection(terms(text)) for text in texts}
    uses = Counter(term for found in shared.values() for term in found)
    ranked = sorted(texts, key=lambda text: -sum(1 / uses[term] for term in shared[text]))
    return [unmasked(text) for text in ranked[:SAMPLED]]

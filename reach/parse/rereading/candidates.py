"""The readings of one request that could be carried out, each with what it would come to."""

import asyncio
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from reach.parse.rereading.orders import possible_orders
from reach.parse.rereading.questions import possible_questions
from reach.parse.tasks.conditions import Condition
from reach.parse.tasks.order_readings import orders_about
from reach.parse.tasks.ranking import follow_ups, likely_resources
from reach.parse.tasks.readings import Reader, Reading
from reach.parse.tasks.signs import signs_of
from reach.query.trial import Trial, TryTask

MAX_RESOURCES = 5
# With no word for "all", an order is taken to be for no more rows than this.
MAX_UNLISTED = 12
# An order that comes to one of these is no rival to another reading.
_IN_VAIN = ("failed", "no_rows", "missing", "too_many", "incomplete")


@dataclass
class Candidate:
    """A reading, tried on the rows."""

    reading: Reading
    trial: Trial

    @cached_property
    def signs(self) -> list[str]:
        """The signs of a misreading that it shows."""
        return list(signs_of(replace(self.reading, found=len(self.trial.rows))))

    @cached_property
    def capabilities(self) -> set[str]:
        """Its verb's, or those that read its resource."""
        task = self.reading.task
        owner = self.reading.frame.schema.resources[task.resource]
        return {owner.verbs[task.verb].capability} if task.verb else {read.capability for read in owner.reads}

    @property
    def kind(self) -> str:
        """The kind of its verb, or `question`."""
        task = self.reading.task
        return self.reading.frame.schema.verb(task.resource, task.verb).kind if task.verb else "question"

    @property
    def identity(self) -> Hashable:
        """Two with the same task, that use each word alike, are one."""
        uses = tuple((item.start, item.end, item.role, item.target) for item in self.reading.frame.items)
        return self.reading.task.model_dump_json(), uses


async def candidates_for(reader: Reader, chosen: Reading | None, try_task: TryTask) -> list[Candidate]:
    """The reading that the rules have `chosen` comes first, whatever it comes to."""
    found = [Candidate(chosen, await try_task(chosen.task))] if chosen else []
    for reading in await asyncio.to_thread(list, _readings(reader, chosen)):
        if not reading.frame.items:
            continue
        trial = await try_task(reading.task)
        tried = [Candidate(reading, trial)]
        if trial.state == "several" and not reading.task.many and len(trial.rows) <= MAX_UNLISTED:
            every = replace(reading, task=reading.task.model_copy(update={"many": True}))
            tried.append(Candidate(every, await try_task(every.task)))
        found += [each for each in tried if each.trial.state not in _IN_VAIN]
        # A trial of rows that are at hand never waits, and other requests must go on.
        await asyncio.sleep(0)
    distinct: dict[Hashable, Candidate] = {}
    for candidate in found:
        distinct.setdefault(candidate.identity, candidate)
    return list(distinct.values())


def _readings(reader: Reader, chosen: Reading | None) -> Iterator[Reading]:
    likely = likely_resources(reader.linked, reader.segments, reader.conversation)
    resources = likely[:MAX_RESOURCES]
    may_ask = not (chosen and chosen.task.verb) or any(s.mood == "question" for s in reader.segments)
    yield from possible_questions(reader, resources, varied=may_ask)
    for order in (*orders_about(reader, likely), *possible_orders(reader, resources)):
        yield from _with_some_conditions(order)
    if (base := reader.conversation.answered) and not base.verb:
        following = replace(reader.conversation, base=base, answered=None, referents=[])
        yield from follow_ups(replace(reader, conversation=following), corrects=False)


def _with_some_conditions(order: Reading) -> Iterator[Reading]:
    """Some of what seems to describe an order's rows may be only its story. What is ruled out never is."""
    every, task = order.conditions, order.task
    if order.frame.schema.verb(task.resource, task.verb or "").row and not (every or task.query.limit):
        # Only the rules may take an order to be about every row, or about any.
        return
    yield _keeping(order, every)
    if len(every) > 1:
        yield from (_keeping(order, [c for c in every if c is not one]) for one in every if not one.negated)
    named = [condition for condition in every if condition.identifies or condition.negated]
    if named and len(named) < len(every) - 1:
        yield _keeping(order, named)


def _keeping(order: Reading, kept: list[Condition]) -> Reading:
    frame = order.frame.copy()
    for item in (item for condition in order.conditions if condition not in kept for item in condition.items):
        frame.items[item.place].role, frame.items[item.place].target = None, ""
    query = order.task.query.model_copy(update={"where": tuple(condition.clause for condition in kept)})
    return replace(order, task=order.task.model_copy(update={"query": query}), frame=frame, conditions=kept)

"""Resolve a goal's task: read its rows, and answer it or work out its writes."""

from contextlib import suppress
from functools import partial
from typing import Any

from reach.catalog import Catalog
from reach.engine.session.lock import LockedSession
from reach.engine.session.records import LastOrder
from reach.engine.turn.task_reads import TaskReads
from reach.errors import InputError
from reach.plan.row_writes import NoWrite, RowWrite
from reach.plan.task_writes import WritePlanner
from reach.plan.tasks import capability_of, check_task, selections_in, with_earlier_rows, write_key
from reach.privacy.asks import sensitive_in_task
from reach.query.clauses import all_of
from reach.query.fetching import NeedsCondition, ReadFailed, made_row
from reach.query.name_resolution import with_names_resolved
from reach.query.schema import schema_of
from reach.reply import Phrasebook, word_failure
from reach.reply.cells import Cells
from reach.reply.conditions import described
from reach.reply.listings import compact, word_result
from reach.reply.writes import row_in_words, word_change, word_preview, word_write
from reach.types.intent import Intent
from reach.types.plan import ArgumentQuestion, CallResult, Option, Plan
from reach.types.query import Clause
from reach.types.request import RequestContext
from reach.types.task import Focus, Resolution, Task, Value, Write

MAX_OPTIONS = 8
MAX_FOCUS = 4
# The end of the key of a question about which reading of an order is meant.
READING = "reading"


def intent_for(task: Task, catalog: Catalog, text: str, *, confidence: float = 1) -> Intent:
    """The intent that carries a task."""
    action = capability_of(task, schema_of(catalog))
    return Intent(
        action=action,
        confidence=confidence,
        requires_confirmation=bool(task.verb),
        text=text,
        task=task,
        plain=False,
    )


class TaskResolver:
    """Resolves one goal of a plan, on the rows as they are now."""

    def __init__(self, locked: LockedSession, plan: Plan, number: int, ctx: RequestContext) -> None:
        task = plan.goals[number].task
        assert task is not None
        self.plan, self.number, self.task, self.catalog = plan, number, task, locked.services.catalog
        self.reads = TaskReads.of(locked, ctx, fresh=bool(task.verb))
        self.tables, self.phrases = self.reads.tables, Phrasebook(self.catalog, plan.language)
        self.cells = Cells(self.tables, self.phrases)
        self.question: ArgumentQuestion | None = None

    async def resolve(self) -> Resolution:
        """If it is `asking`, `question` is set."""
        say = self.phrases.say
        try:
            check_task(self.task, self.tables.schema)
            earlier = {number: focus_after(self.plan, number, self.reads) for number in range(self.number)}
            if (task := with_earlier_rows(self.task, earlier, self.tables.schema)) is None:
                return Resolution(state="failed", text=say("skipped", names=self._name()))
            resolution = await (self._writes(task) if task.verb else self._answer(task))
            if resolution.writes and (rivals := await self._rival_writes(resolution, earlier)):
                resolution = self._ask_which([(self.task, resolution), *rivals])
        except NoWrite as reason:
            resolution = await self._no_write(reason)
        except ReadFailed as error:
            failed = CallResult(arguments={}, envelope=error.envelope)
            resolution = Resolution(state="failed", text=word_failure(failed, self.phrases))
        except NeedsCondition as error:
            things, name = self.cells.things(error.resource), error.field
            name = name and self.cells.heading(error.resource, name)
            text = (
                say("needs_condition", things=things, name=name)
                if name
                else say("cannot_list", things=things)
            )
            resolution = Resolution(state="failed", text=text)
        except InputError as error:
            resolution = Resolution(state="failed", text=say("bad_query", hint=str(error)))
        if resolution.state == "answered" and (age := self.reads.stale_for) is not None:
            resolution.text += f"\n{say('stale', age=round(age))}"
        return resolution

    def _name(self) -> str:
        return self.phrases.name(self.plan.goals[self.number].intent.action)

    async def _answer(self, task: Task) -> Resolution:
        query = await with_names_resolved(self.tables, task.resource, task.query)
        found = await self.tables.select(task.resource, query)
        self.reads.shows(task.resource, found)
        for_a_model = self.plan.goals[self.number].intent.stage == 2
        return await word_result(self.cells, task.resource, query, found, for_a_model=for_a_model)

    async def _writes(self, task: Task) -> Resolution:
        own = f"{self.number}/task/"
        chosen = {
            key.removeprefix(own): Clause.model_validate(option.row["where"])
            for key, option in self.plan.chosen.items()
            if key.startswith(own)
        }
        given = {
            key.removeprefix(own): Value(value=v) for key, v in self.plan.given.items() if key.startswith(own)
        }
        task = task.model_copy(update={"values": task.values | given})
        planner = WritePlanner(task, self.tables, chosen, self.catalog.settings.limits.max_bulk_rows)
        planned = await planner.writes()
        rows = [write.row for write in planned if write.row is not None]
        shown = self.cells.shown_fields(task.resource)
        await self.cells.prepare(task.resource, rows, shown)
        writes = [await self._in_words(task, write) for write in planned]
        return Resolution(
            state="ready",
            text=word_preview(writes, self.phrases),
            rows=[compact(self.cells, task.resource, row, shown) for row in rows],
            total=len(writes),
            writes=writes,
            focus=Focus(resource=task.resource, rows=[self.tables.pin(task.resource, row) for row in rows]),
        )

    async def _rival_writes(
        self, own: Resolution, earlier: dict[int, Focus | None]
    ) -> list[tuple[Task, Resolution]]:
        """The other readings of the order that could be carried out, each with an effect of its own."""
        found = {_effect_of(own): (self.task, own)}
        answered = any(
            key.startswith(f"{self.number}/task/") for key in (*self.plan.chosen, *self.plan.given)
        )
        for rival in () if answered else self.plan.goals[self.number].rivals:
            with suppress(NoWrite, ReadFailed, NeedsCondition, InputError):
                if task := with_earlier_rows(rival, earlier, self.tables.schema):
                    resolution = await self._writes(task)
                    found.setdefault(_effect_of(resolution), (rival, resolution))
        return list(found.values())[1:]

    def _ask_which(self, readings: list[tuple[Task, Resolution]]) -> Resolution:
        self.question = self._question(None)
        self.question.key, self.question.why = f"{self.number}/{READING}", "several"
        self.question.total = len(readings)
        self.question.options = [
            Option(row=task.model_dump(mode="json"), label=each.writes[0].text, description=each.text)
            for task, each in readings
        ]
        return Resolution(state="asking")

    async def _in_words(self, task: Task, write: RowWrite) -> Write:
        changes, verb = [], self.tables.schema.verb(task.resource, task.verb or "")
        for change in write.changes:
            if change.argument.refers_to and isinstance(change.after, list):
                await self.cells.prepare(change.argument.refers_to, change.after, ())
            replaces = change.replaces and verb.kind not in ("add", "remove")
            changes.append(
                word_change(self.cells, change.name, change.argument, change.after, change.before, replaces)
            )
        word = partial(word_write, self.cells, task.resource, task.verb or "", write.row, changes)
        stale = {
            self.tables.schema.state_field(task.resource),
            *(c.argument.field for c in write.changes),
        }
        return Write(capability=verb.capability, arguments=write.arguments, text=word(), done=word(stale))

    async def _no_write(self, reason: NoWrite) -> Resolution:
        say, cells, resource, rows = self.phrases.say, self.cells, reason.resource, reason.rows[:MAX_OPTIONS]
        await cells.prepare(resource, rows, [*cells.shown_fields(resource), *reason.query.fields])
        lines = [row_in_words(cells, resource, row, reason.query.fields) for row in rows]
        pins = [self.tables.pin(resource, row) for row in rows]
        focus = Focus(resource=resource, rows=pins) if pins else None
        if reason.why in ("already_so", "unmet") and (rows or reason.why == "unmet"):
            named = self.phrases.raw("group_separator").join(lines) or described(
                cells, resource, reason.query.where
            )
            return Resolution(state="stopped", text=say(reason.why, row=named), focus=focus)
        if reason.why == "too_many":
            most, things = self.catalog.settings.limits.max_bulk_rows, cells.things(resource)
            return Resolution(
                state="failed", text=say("too_many", count=len(reason.rows), things=things, most=most)
            )
        if reason.why != "missing" and not rows:
            things = described(cells, resource, reason.query.where)
            text = say("some_rows" if reason.why == "incomplete" else "no_such_rows", things=things)
            return Resolution(state="failed", text=text)
        self.question = self._question(reason.argument)
        if reason.why != "missing":
            self.question.why = "several" if reason.why == "several" else "unreliable_rows"
            self.question.total = len(reason.rows)
            self.question.options = [
                Option(
                    row={"where": pin.model_dump(mode="json", exclude_defaults=True)},
                    label=cells.name(resource, row),
                    description=line,
                )
                for row, pin, line in zip(rows, pins, lines, strict=True)
            ]
        return Resolution(state="asking", focus=focus if not reason.argument else None)

    def _question(self, name: str | None) -> ArgumentQuestion:
        argument = self.tables.schema.arguments(self.task.resource, self.task.verb or "").get(name or "")
        schema: dict[str, Any] = {"title": self.phrases.say("the_change")}
        if argument and name:
            schema = {
                "type": argument.type
                if argument.type in ("integer", "number", "boolean") and not argument.refers_to
                else "string"
            }
            schema["title"] = self.cells.word(name, argument.words)
            if argument.codes:
                # The planner takes a code's meaning for the code.
                meanings = {self.cells.word(c, w): [c, *w] for c, w in argument.codes.items()}
                schema |= {"type": "string", "enum": list(meanings), "synonyms": meanings}
        capability = self.plan.goals[self.number].intent.action
        key = f"{self.number}/task/{name or ''}"
        return ArgumentQuestion(
            key=key, goal=self.number, capability=capability, argument=name, argument_schema=schema
        )


def _effect_of(resolution: Resolution) -> str:
    calls = ((write.capability, sorted(write.arguments.items())) for write in resolution.writes)
    return str(sorted(map(str, calls)))


def focus_after(plan: Plan, number: int, reads: TaskReads) -> Focus | None:
    """The rows that a goal has shown, is about to change, or has changed or made. None if it failed."""
    task, resolution = plan.goals[number].task, plan.resolved.get(number)
    if task is None or resolution is None or resolution.state == "failed":
        return None
    if not resolution.writes or (resolution.focus and resolution.focus.rows):
        return resolution.focus
    tables, pins = reads.tables, []
    resource, verb = tables.schema.resource(task.resource), tables.schema.verb(task.resource, task.verb or "")
    for place, write in enumerate(resolution.writes):
        made = plan.made.get(write_key(number, place))
        row = made_row(resource, made.untrimmed) if made and made.envelope.ok else None
        if row is not None:
            pin = tables.pin(
                resource.id, {name: value for name, value in row.items() if name != resource.within}
            )
            under = [
                Clause(field=argument.field, value=write.arguments[name])
                for name, argument in verb.arguments.items()
                if resource.within
                and (argument.field or "").partition(".")[0] == resource.within
                and name in write.arguments
            ]
            pins.append(all_of([pin, *under]))
    return Focus(resource=resource.id, rows=pins) if pins else None


def remember_tasks(locked: LockedSession, plan: Plan, ctx: RequestContext) -> None:
    """Keep what "it" and a follow-up may mean in the next message."""
    session, catalog = locked.session, locked.services.catalog
    for number, goal in enumerate(plan.goals):
        if goal.task is None or sensitive_in_task(goal.task, catalog):
            session.last_task = session.last_order = None
            continue
        named = [value.of for value in reversed(goal.task.values.values()) if value.of and not value.of.field]
        found = [Focus(resource=rows.resource, where=rows.query.where) for rows in named if rows.goal is None]
        own = focus_after(plan, number, TaskReads.of(locked, ctx))
        # What was misread and found nothing is no thing to point back at.
        is_empty = not (own and own.rows)
        is_misread = bool(goal.intent.unused or (goal.unsure and is_empty))
        own = None if is_misread and is_empty else own
        for focus in (
            [own]
            if own and own.rows and goal.task.verb and goal.task.query.where
            else [*found, *filter(None, [own])]
        ):
            session.focus = [*(earlier for earlier in session.focus if earlier != focus), focus][-MAX_FOCUS:]
        stands_alone = all(rows.goal is None for rows in selections_in(goal.task))
        is_a_read = goal.task.verb is None and stands_alone and not (is_misread and is_empty)
        session.last_task, session.last_unused = goal.task if is_a_read else None, goal.intent.unused
        sent = plan.made.get(write_key(number, 0))
        is_understood = goal.task.verb and stands_alone and not (goal.intent.unused or goal.unsure)
        made = sent is not None and sent.envelope.status != "rejected"
        session.last_order = LastOrder(task=goal.task, made=made) if is_understood else None

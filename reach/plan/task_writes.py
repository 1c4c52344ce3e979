"""From a task with a verb to the rows and values that it means, on rows that have just been read."""

import re
from collections.abc import Iterator, Mapping
from contextlib import nullcontext, suppress
from datetime import datetime, time, timedelta
from decimal import Decimal
from functools import partial
from typing import Any, Literal

from reach import lang
from reach.catalog.resource import Argument, Attribute, Resource
from reach.errors import InputError
from reach.lang.calendar import shift
from reach.plan.call_arguments import CallBuilder
from reach.plan.implied_values import implied_ending, implied_values
from reach.plan.row_writes import ArgumentChange, NoWrite, RowWrite
from reach.query.clauses import equal_values, paths_in, through
from reach.query.effects import (
    UNSAID,
    field_set_by,
    fields_fixed_by,
    is_awaiting,
    later_states,
    rules_out,
)
from reach.query.evaluate import Row, evaluate
from reach.query.fetching import NeedsCondition, ReadFailed, combinations
from reach.query.name_resolution import clause_naming, code_for, with_names_resolved
from reach.query.schema import LABEL, words_of
from reach.query.tables import Tables, flattened
from reach.query.tokens import holds, keys_of
from reach.query.values import as_moment, as_number, as_text, comparable, is_missing, stored_time
from reach.rows import field_of
from reach.types.query import Clause, Query
from reach.types.task import Task, Value


class WritePlanner:
    """`chosen` holds the rows that the user has picked, by argument; the task's own is under ""."""

    def __init__(self, task: Task, tables: Tables, chosen: Mapping[str, Clause], most: int) -> None:
        self.task, self.tables, self.chosen, self.most = task, tables, chosen, most
        self.schema, self.resource = tables.schema, tables.schema.resource(task.resource)
        self.verb = self.schema.verb(task.resource, task.verb or "")
        self.arguments = self.schema.arguments(task.resource, task.verb or "")
        self.calls = CallBuilder(task, tables)

    async def writes(self) -> list[RowWrite]:
        """Raises `NoWrite`, and whatever reading the rows raises."""
        if self.verb.row:
            writes = await self._on_rows()
        else:
            await self._check_condition([])
            writes = [RowWrite(None, changes) for changes in self._each(await self._changes(None))]
        if len(writes) > self.most:
            raise NoWrite("too_many", self.resource.id, [write.row or {} for write in writes])
        for write in writes:
            write.arguments = await self.calls.arguments_for(write)
        return writes

    async def _on_rows(self) -> list[RowWrite]:
        resource, many = self.resource.id, self.task.many and "" not in self.chosen
        # With no order to pick them by, a limit says how many rows are meant, and not which.
        query = self.task.query
        count = query.limit if many and not query.order_by else None
        rows = await self._rows(resource, query.model_copy(update={"limit": None}) if count else query, "")
        fitting = len(rows)
        for name in _listed_names(query) if count and fitting < count else ():
            # It says which of the listed rows is not there.
            await self._rows(resource, Query(where=(*query.where, name)), "")
        rows = await self._check_condition(await self._for_each_namesake() or rows)
        if len(rows) > 10 * self.most:
            raise NoWrite("too_many" if many else "several", resource, rows)
        await self.tables.join(resource, rows, self.verb.row.values())
        ended = self.schema.codes_of_kind(resource, "ended")
        state = self.schema.state_field(resource) or ""
        if not self.task.values and all(self._is_done(r) and str(field_of(r, state)) in ended for r in rows):
            raise NoWrite("already_so", resource, rows)
        rows = [row for row in rows if not self._is_done(row, loosely=True)] or rows
        rows = self._not_past_it(rows) if len(rows) > 1 else rows
        if len(rows) > 1 and (not many or self._spares_ended_rows()):
            rows = self._open_for_each_name(rows)
        writes = []
        for row in rows:
            try:
                writes += [RowWrite(row, changes) for changes in self._each(await self._changes(row))]
            except NoWrite:
                if len(rows) > 1 and not many:
                    raise NoWrite("several", resource, rows) from None
                raise
        useful = [write for write in writes if not self._changes_nothing(write)]
        if not useful:
            raise NoWrite("already_so", resource, rows)
        touched = list({id(write.row): write.row or {} for write in useful}.values())
        if (len(touched) > 1 and not many) or (count and not len(touched) <= count <= fitting):
            raise NoWrite("several", resource, touched)
        return useful

    async def _for_each_namesake(self) -> list[Row]:
        """ "David's next visit" is not the soonest of any David's, so each one's own is found."""
        query, rows = self.task.query, []
        lists = ((c, c.field or "") for c in query.where if c.op == "in")
        names = (
            c
            for c, path in lists
            if path.endswith(LABEL) or "person" in self.schema.kinds(self.resource.id, path)
        )
        shared = next(names, None) if query.limit == 1 and "" not in self.chosen else None
        for name in _listed_names(Query(where=(shared,))) if shared else ():
            own = query.model_copy(update={"where": (*query.where, name)})
            rows += (await self.tables.select(self.resource.id, own)).result.rows
        return rows

    def _not_past_it(self, rows: list[Row]) -> list[Row]:
        """The rows that await the write; or else those that have not gone beyond the state that it brings."""
        resource, state = self.resource.id, self.schema.state_field(self.resource.id)
        asserted = Query(where=tuple(c for c in self.task.query.where if not rules_out(c)))
        if state is None or {state, self.resource.key} & set(paths_in(asserted)):
            return rows
        given = (
            v.value
            for n, v in self.task.values.items()
            if n in self.arguments and self.arguments[n].field == state
        )
        code = fields_fixed_by(self.resource, self.verb).get(state, next(given, None))
        codes = self.resource.fields[state].codes
        brought = str(code) if code is not None else next(filter(self._is_named_for, codes), "")
        awaiting = {c for c in codes if code is None and self._is_named_for(c) and is_awaiting(codes[c])}
        if ready := [row for row in rows if str(field_of(row, state)) in awaiting]:
            return ready
        later = later_states(self.schema, resource, brought)
        return [row for row in rows if str(field_of(row, state)) not in later] or rows

    def _open_for_each_name(self, rows: list[Row]) -> list[Row]:
        """The rows that have not ended. One that is all that a listed name has is meant all the same."""
        resource, query = self.resource.id, self.task.query
        kept = still_open(self.tables, resource, rows, query)
        for name in _listed_names(query) if self.task.many else ():
            named = evaluate(rows, Query(where=(name,)), partial(self.tables.column, resource)).rows
            kept = [*kept, *named] if len(named) == 1 and named[0] not in kept else kept
        return kept

    async def _rows(self, resource: str, query: Query, argument: str) -> list[Row]:
        if argument in self.chosen:
            query = Query(where=(self.chosen[argument],))
        query = await with_names_resolved(self.tables, resource, query)
        rows: list[Row] = []
        with suppress(NeedsCondition) if argument else nullcontext():
            found = await self.tables.select(resource, query)
            rows = [*found.result.rows, *found.result.ties]
            named = any(c.field == self.schema.resource(resource).key and c.op == "eq" for c in query.where)
            if not found.complete and not named and argument not in self.chosen:
                raise NoWrite("incomplete", resource, rows, query, argument or None)
        if not rows and argument:
            columns = partial(self.tables.column, resource)
            known = [*self.tables.seen(resource), *self.tables.embedded(resource)]
            rows = list(
                {str(self.tables.pin(resource, r)): r for r in evaluate(known, query, columns).rows}.values()
            )
        if not rows:
            raise NoWrite("no_rows", resource, query=query, argument=argument or None)
        return rows

    async def _check_condition(self, rows: list[Row]) -> list[Row]:
        """The rows for which `only_if` holds; if it is about other rows, all or none."""
        condition = self.task.only_if
        if condition is None:
            return rows
        query = await with_names_resolved(self.tables, condition.resource, condition.query)
        own = bool(rows) and condition.resource == self.resource.id
        where = (self.tables.pins(condition.resource, rows), *query.where) if own else query.where
        found = await self.tables.select(condition.resource, query.model_copy(update={"where": where}))
        if not found.complete:
            raise NoWrite("incomplete", condition.resource, query=query)
        if not found.result.rows:
            about = Query(where=query.where[:-1])
            shown = rows if own else (await self.tables.select(condition.resource, about)).result.rows
            raise NoWrite(
                "unmet", condition.resource, shown, Query(where=query.where, fields=tuple(paths_in(query)))
            )
        return found.result.rows if own else rows

    def _spares_ended_rows(self) -> bool:
        """Whether the verb is for rows that are under way: it changes one, works on one, or calls one off."""
        named = any(
            path in (LABEL, self.resource.key) or self.resource.fields.get(path, Attribute()).identifies
            for path in paths_in(self.task.query)
        )
        if named or self.verb.kind == "delete" or fields_fixed_by(self.resource, self.verb):
            return any(map(self._is_named_for, self.schema.codes_of_kind(self.resource.id, "dropped")))
        return True

    def _is_named_for(self, code: str) -> bool:
        codes = self.resource.fields[self.schema.state_field(self.resource.id) or ""].codes
        meanings = words_of(code, codes.get(code, ()))
        return any(holds(keys_of(meaning), keys_of(word)) for meaning in meanings for word in self.verb.words)

    def _is_done(self, row: Row, *, loosely: bool = False) -> bool:
        """Whether the row is in the state that the verb is named for: "cancel", for a cancelled one."""
        name = self.schema.state_field(self.resource.id)
        code = str(field_of(row, name)) if name else ""
        meanings = words_of(code, self.resource.fields[name].codes.get(code, ())) if name else ()
        reached = code in self.schema.codes_of_kind(self.resource.id, "ended") or any(
            lang.pattern("marks.a_state_reached").search(meaning) for meaning in meanings
        )
        # A state may be the verb without its object: 已还, of 还书.
        deeds = {w[0] for w in self.verb.words if len(w) == 2 and loosely and self.verb.kind == "action"}
        is_its_own = name and (self._is_named_for(code) or any(each[1:] in deeds for each in meanings))
        return bool(reached and is_its_own and not is_awaiting(meanings))

    async def _changes(self, row: Row | None) -> list[ArgumentChange]:
        changes: list[ArgumentChange] = []
        for name, value in self.verb.set.items():
            if (path := field_set_by(self.resource, self.verb, name)) and row is not None:
                argument = Argument(**self.resource.fields[path].model_dump(), field=path)
                changes.append(ArgumentChange(name, argument, value, field_of(row, path), replaces=True))
        # A parent first: the other references are looked for under it.
        values = await self._implied(row) | await self._implied_ending(row) | self.task.values
        for name in sorted(values, key=lambda name: name != self.resource.within):
            argument = self.arguments.get(name) or self.verb.arguments[name]
            change = ArgumentChange(name, argument, None)
            if row is not None and argument.field and self.verb.kind != "delete":
                refers = (
                    self.schema.attribute(self.resource.id, argument.field).refers_to and argument.refers_to
                )
                if refers:
                    await self.tables.join(self.resource.id, [row], [f"{argument.field}._label"], must=False)
                get = partial(self.tables.referred, self.resource.id, argument.field)
                change.before = (
                    get(row) if refers else self.tables.column(self.resource.id, argument.field).get(row)
                )
                change.replaces = self.verb.kind != "action" or self.verb.replaces
            change.after = await self._value(change, values[name], row, changes)
            changes.append(change)
        return [*changes, *self._end_moved_along(row, changes)] if row else changes

    def _end_moved_along(self, row: Row, changes: list[ArgumentChange]) -> Iterator[ArgumentChange]:
        """A row that is moved to its own end, or past it, keeps its length."""
        zone, until = self.tables.zone, self.resource.until
        name = next((name for name, one in self.arguments.items() if until and one.field == until), None)
        start = next((each for each in changes if each.argument.field == self.resource.time), None)
        if not (name and start and start.argument.is_time) or name in self.task.values:
            return
        stored = self.tables.column(self.resource.id, until or "").get(row)
        old, new, end = (as_moment(value, zone) for value in (start.before, start.after, stored))
        if old and new and end and (new > end or new == end != old) and self.arguments[name].is_time:
            moved = stored_time(new + (end - old), self.arguments[name], stored)
            yield ArgumentChange(name, self.arguments[name], moved, stored, replaces=start.replaces)

    async def _implied(self, row: Row | None) -> dict[str, Value]:
        """A call that writes a whole record leaves nothing to the system, so its fields must agree."""
        given = {name for name, value in self.task.values.items() if value.of or value.value is not None}
        is_whole = self.verb.replaces or self.verb.kind == "create"
        optional = any(not self.arguments[name].required for name in given & self.arguments.keys())
        if not (is_whole and optional and any(a.codes and n not in given for n, a in self.arguments.items())):
            return {}
        with suppress(NeedsCondition, ReadFailed):
            await self.tables.rows(self.resource.id, all_pages=False)
        found = implied_values(self.tables, self.resource.id, self.arguments, given, row)
        return {name: Value(value=code) for name, code in found.items() if name not in self.verb.set}

    async def _implied_ending(self, row: Row | None) -> dict[str, Value]:
        """To say how an open bill was paid is to say that it was."""
        if row is None or self.verb.kind != "update":
            return {}
        coded = (name for name, one in self.arguments.items() if one.codes and one.field)
        given = [name for name in coded if name in self.task.values and self.task.values[name].value]
        empty = [name for name in given if is_missing(field_of(row, self.arguments[name].field or ""))]
        if not empty:
            return {}
        with suppress(NeedsCondition, ReadFailed):
            await self.tables.rows(self.resource.id, all_pages=False)
        found = implied_ending(self.tables, self.resource.id, self.arguments, empty, row)
        return {name: Value(value=code) for name, code in found.items()}

    async def _value(
        self, change: ArgumentChange, value: Value, row: Row | None, earlier: list[ArgumentChange]
    ) -> Any:
        argument, given = change.argument, value.value
        if value == UNSAID:
            raise NoWrite("missing", self.resource.id, argument=change.name)
        if value.how == "copy":
            self.schema.check(self.resource.id, str(given))
            given = self.tables.column(self.resource.id, str(given)).get(row or {})
            if given is None:
                raise NoWrite("missing", self.resource.id, argument=change.name)
            return await self._value(change, Value(value=given), row, earlier)
        if (target := self.schema.target(argument)) and not (
            value.of and (value.of.field or value.of.resource != target.id)
        ):
            rows = await self._referred(change.name, target, value, row, earlier)
            return self._as_a_list(change, value, rows, lambda each: self.calls.key_of(argument, each))
        if value.of:
            rows = await self._rows(value.of.resource, value.of.query, change.name)
            path = value.of.field or self.schema.resource(value.of.resource).key or ""
            await self.tables.join(value.of.resource, rows, [path])
            found = list(dict.fromkeys(flattened(map(self.tables.column(value.of.resource, path).get, rows))))
            if len(found) != 1:
                why: Literal["several", "missing"] = "several" if found else "missing"
                raise NoWrite(why, value.of.resource, rows, argument=change.name)
            if target:
                return await self._value(change, Value(value=found[0], how=value.how), row, earlier)
            given = found[0]
        if argument.codes and not is_missing(given):
            given = (
                [code_for(argument, g) for g in given]
                if isinstance(given, list)
                else code_for(argument, given)
            )
        if argument.many:
            return self._as_a_list(change, value, list(flattened([given])), as_text)
        if argument.is_time and given is not None:
            if argument.type == "datetime" and row is None:
                # The other rows show how the system writes a time.
                with suppress(NeedsCondition, ReadFailed):
                    await self.tables.rows(self.resource.id, all_pages=False)
            return self._moment(change, value.how, given, row)
        if value.how in ("add", "multiply"):
            current, amount = as_number(change.before), as_number(given)
            if current is None or amount is None:
                raise NoWrite("missing", self.resource.id, argument=change.name)
            left, right = Decimal(repr(current)), Decimal(repr(amount))
            result = left + right if value.how == "add" else left * right
            return int(result) if result == int(result) else float(result)
        return given

    def _as_a_list(self, change: ArgumentChange, value: Value, items: list[Any], key: Any) -> list[Any]:
        if self.verb.kind != "update" or value.how not in ("append", "remove"):
            return items
        named = set(map(key, items))
        kept = [each for each in flattened([change.before]) if key(each) not in named]
        return kept if value.how == "remove" else [*kept, *items] if change.argument.many else items

    def _moment(self, change: ArgumentChange, how: str, given: Any, row: Row | None) -> Any:
        zone, current = self.tables.zone, as_moment(change.before, self.tables.zone)
        moment = None if how in ("add", "clock") else as_moment(given, zone)
        if current and how == "add":
            moment = _shifted(current, given)
        elif current and how == "clock":
            moment = datetime.combine(current.date(), time.fromisoformat(given), zone)
        elif current and moment and how == "day":
            moment = datetime.combine(moment.date(), current.timetz())
        elif how == "day" and self._lacks_its_hour(change.argument):
            moment = None
        if moment is None:
            if how == "set":
                raise InputError(f"`{change.name}` takes a date, such as 2027-03-01.")
            raise NoWrite("missing", self.resource.id, argument=change.name)
        sample = row or next(iter(self.tables.seen(self.resource.id)), {})
        like = self._spelled_like(change.name, moment) or field_of(
            sample, change.argument.field or change.name
        )
        return stored_time(moment, change.argument, like)

    def _lacks_its_hour(self, argument: Argument) -> bool:
        """Where every row starts at some hour of its day, a bare day is not taken for midnight."""
        if not (argument.required and argument.type == "datetime" and argument.field == self.resource.time):
            return False
        stored = (field_of(row, argument.field or "") for row in self.tables.seen(self.resource.id))
        hours = {moment.time() for value in stored if (moment := as_moment(value, self.tables.zone))}
        return len(hours) > 1 and time() not in hours and all(not h.minute % 5 + h.second for h in hours)

    def _spelled_like(self, name: str, moment: datetime) -> str | None:
        """A time without a zone, if the argument's schema shows that it takes one."""
        schema = (
            self.tables.catalog.capabilities[self.verb.capability].params.get("properties", {}).get(name, {})
        )
        spellings = (f"{moment:%Y-%m-%d %H:%M:%S}", f"{moment:%Y-%m-%d %H:%M}", f"{moment:%Y-%m-%dT%H:%M:%S}")
        if pattern := schema.get("pattern"):
            return next((spelling for spelling in spellings if re.fullmatch(pattern, spelling)), None)
        written = re.search(r"yyyy-mm-dd hh:mm(:ss)?", schema.get("description", ""), re.IGNORECASE)
        return spellings[not written[1]] if written else next(iter(schema.get("examples", ())), None)

    async def _referred(
        self, name: str, target: Resource, value: Value, row: Row | None, earlier: list[ArgumentChange]
    ) -> list[Row]:
        argument, found = self.arguments.get(name) or self.verb.arguments[name], []
        under = self._same_parent(target, row, earlier)
        queries = [value.of.query] if value.of else []
        for said in () if value.of else flattened([value.value]):
            queries.append(Query(where=(await clause_naming(self.tables, target, said, argument.by),)))
        for query in queries:
            rows = await self._rows(
                target.id, query.model_copy(update={"where": (*query.where, *under)}), name
            )
            listed = _listed(query)
            if len(rows) > listed and not (self.task.many and not self.verb.row):
                rows = still_open(self.tables, target.id, rows, query)
                if len(rows) > listed:
                    raise NoWrite("several", target.id, rows, argument=name)
            found += rows
        return found

    def _same_parent(self, target: Resource, row: Row | None, earlier: list[ArgumentChange]) -> list[Clause]:
        """A label or a milestone is looked for in the repository of the issue that is to get it."""
        within = self.resource.within
        parent = target.fields[target.within].refers_to if target.within else None
        if not within or not parent or self.resource.fields[within].refers_to != parent:
            return []
        made_under: list[Row] = next((change.after for change in earlier if change.name == within), [])
        rows = self.tables.referred(self.resource.id, within, row) if row else made_under
        return [through(target.within or "", self.tables.pin(parent, rows[0]))] if rows else []

    def _each(self, changes: list[ArgumentChange]) -> list[list[ArgumentChange]]:
        """Several rows for an argument that takes one mean a call for each."""
        spread = {
            c.name: c.after
            for c in changes
            if c.argument.refers_to
            and not c.argument.many
            and type(c.after) is list
            and c.name not in self.calls.lines
        }
        return [
            [
                ArgumentChange(c.name, c.argument, [chosen[c.name]], c.before, c.replaces)
                if c.name in chosen
                else c
                for c in changes
            ]
            for chosen in combinations({name: rows for name, rows in spread.items() if len(rows) > 1})
        ]

    def _changes_nothing(self, write: RowWrite) -> bool:
        if self.verb.kind in ("add", "remove"):
            sets = [
                (self._compared(c, c.before), self._compared(c, c.after)) for c in write.changes if c.replaces
            ]
            known = [
                c
                for c in write.changes
                if c.replaces and field_of(write.row, c.argument.field or "") is not None
            ]
            adds = self.verb.kind == "add"
            return bool(known) and all(
                after <= before if adds else after.isdisjoint(before) for before, after in sets
            )
        if self.verb.kind == "update" and not write.changes:
            raise NoWrite("missing", self.resource.id)
        same = (
            c.replaces and self._compared(c, c.before) == self._compared(c, c.after) for c in write.changes
        )
        return bool(write.changes) and all(same) and self.verb.kind != "create"

    def _compared(self, change: ArgumentChange, value: Any) -> set[Any]:
        convert, target = (
            comparable(change.argument, None, self.tables.zone),
            self.schema.target(change.argument),
        )
        if change.argument.type == "string" and not (change.argument.codes or target):
            convert = str
        items = (item for item in flattened([value]) if item != "")
        return {convert(field_of(v, target.key or "") if target and type(v) is dict else v) for v in items}


def _shifted(moment: datetime, step: float | str) -> datetime:
    """By seconds, or by months in ISO 8601's form. A day that the month lacks becomes its last."""
    if not isinstance(step, str):
        return moment + timedelta(seconds=step)
    if not (months := re.fullmatch(r"P(-?\d{1,3})M", step)):
        raise InputError("A time is moved by a number of seconds, or by months, such as P3M.")
    return shift(moment, int(months[1]), "month")


def still_open(tables: Tables, resource: str, rows: list[Row], query: Query) -> list[Row]:
    """Of several rows that fit, those that have not ended, unless the request says what state they are in."""
    name = tables.schema.state_field(resource)
    asserted = tuple(clause for clause in query.where if not rules_out(clause))
    if name is None or name in paths_in(Query(where=asserted)):
        return rows
    ended = tables.schema.codes_of_kind(resource, "ended")
    return [row for row in rows if str(field_of(row, name)) not in ended] or rows


def _listed_names(query: Query) -> list[Clause]:
    """A clause for each of the values that a description lists."""
    parts = (part for clause in query.where for part in (clause.any or [clause] * (clause.op == "in")))
    return [Clause(field=part.field, value=value) for part in parts for value in equal_values(part)]


def _listed(query: Query) -> int:
    """How many rows a description names outright: "Ada, Bo and Cy" are three."""
    return max((len(clause.any) for clause in query.where), default=1) or 1

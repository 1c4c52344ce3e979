"""A planned write as its call's arguments, with all that the call needs beside what is changed."""

from collections.abc import Collection, Mapping
from typing import Any

from reach.catalog.resource import Argument, Verb
from reach.errors import InputError
from reach.plan.row_writes import ArgumentChange, NoWrite, RowWrite
from reach.query.arguments import as_declared, members_listed
from reach.query.effects import (
    field_set_by,
    lines_of,
)
from reach.query.evaluate import Row
from reach.query.tables import Tables
from reach.query.values import in_layout
from reach.rows import field_of
from reach.types.task import Task


class CallBuilder:
    """Builds the calls of one task."""

    def __init__(self, task: Task, tables: Tables) -> None:
        self.tables, self.schema, self.resource = tables, tables.schema, tables.schema.resource(task.resource)
        self.verb = self.schema.verb(task.resource, task.verb or "")
        self.arguments = self.schema.arguments(task.resource, task.verb or "")
        given = [name for name in task.values if name in self.arguments]
        members = lines_of(tables.catalog.capabilities[self.verb.capability].params, given)
        has_several = any(type(task.values[n].value) is list and not self.arguments[n].many for n in members)
        # The arguments that are given a value for each line of one call.
        self.lines = members if has_several else []

    def key_of(self, argument: Argument, row: Row) -> Any:
        """What a reference sends to name a row."""
        return field_of(row, argument.by or self.schema.resource(argument.refers_to or "").key or "")

    async def arguments_for(self, write: RowWrite) -> dict[str, Any]:
        """Raises `NoWrite` if a required one has no value."""
        contract, row = self.tables.catalog.capabilities[self.verb.capability], write.row
        found = {
            name: self.tables.column(self.resource.id, path).get(row or {})
            for name, path in self.verb.row.items()
        }
        if None in found.values():
            raise InputError(f"The row lacks what `{contract.id}` needs to name it.")
        for change in write.changes:
            found |= await self._sent_for(change)
        found |= self.verb.set
        needed = contract.open_params.get("required", ())
        if row is not None and (self.verb.kind == "update" or self.verb.replaces):
            # What the call would otherwise clear, or refuse to go without, is sent as it is now.
            names = contract.open_params.get("properties", {}) if self.verb.replaces else needed
            found |= await self._untouched_lists(row, found) if self.verb.replaces else {}
            nested = [
                name
                for name in self.verb.arguments
                if "." in name and self.verb.replaces and name.partition(".")[0] not in found
            ]
            kept = {
                n: field_set_by(self.resource, self.verb, n) or n for n in (*names, *nested) if n not in found
            }
            kept = {
                n: path for n, path in kept.items() if not any(o.startswith(f"{n}.") for o in (*found, *kept))
            }
            if any(path.partition(".")[0] not in row for path in kept.values()):
                row = await self.tables.in_full(self.resource.id, row)
            current = {n: self.tables.column(self.resource.id, path).get(row) for n, path in kept.items()}
            # A field that is required and empty is sent empty.
            empty = {name for name in needed if kept.get(name) in row}
            found |= {name: value for name, value in current.items() if value is not None or name in empty}
            if self.verb.replaces:
                found = _other_members(contract.open_params, self.verb, row, found) | found
        for name, argument in self.arguments.items():
            sent_as = [name, name.partition(".")[0], *self._derived_from(name)]
            if argument.required and found.keys().isdisjoint(sent_as):
                raise NoWrite("missing", self.resource.id, argument=name)
        known = self.resource.fields | self.arguments
        found = {name: in_layout(value, known.get(name), self.tables.zone) for name, value in found.items()}
        return as_declared(self._in_lines(found), contract.params)

    def _in_lines(self, found: dict[str, Any]) -> dict[str, Any]:
        """With an object for each line. A value that only some line has cannot be placed."""
        columns = {name: found[name] for name in self.lines}
        if len({len(each) if type(each) is list else 0 for each in columns.values()}) > 1:
            raise InputError("Each line needs a value of its own.")
        params, lines = self.tables.catalog.capabilities[self.verb.capability].params, dict[str, Any]()
        for values in zip(*columns.values(), strict=True):
            for head, line in as_declared(dict(zip(columns, values, strict=True)), params).items():
                lines.setdefault(head, []).extend(line)
        return {name: value for name, value in found.items() if name not in columns} | lines

    async def _untouched_lists(self, row: Row, given: Collection[str]) -> dict[str, list[Row]]:
        """The lists of objects that a whole record must keep, such as an order's lines."""
        params = self.tables.catalog.capabilities[self.verb.capability].params
        touched = {name.partition(".")[0] for name in given}
        heads = {name.partition(".")[0] for name in self.verb.arguments if "." in name} - touched
        lists = {head: members for head in heads if len(members := members_listed(params, head)) > 1}
        if lists.keys() - row.keys():
            row = await self.tables.in_full(self.resource.id, row)
        return {
            head: [{name: each[name] for name in members if name in each} for each in row[head]]
            for head, members in lists.items()
            if type(row.get(head)) is list and all(type(each) is dict for each in row[head])
        }

    def _derived_from(self, reference: str) -> dict[str, str]:
        """The arguments that come from the row which a reference names, each with its path."""
        arguments = self.verb.arguments.items()
        return {name: a.field for name, a in arguments if a.field and a.field.startswith(f"{reference}.")}

    async def _sent_for(self, change: ArgumentChange) -> dict[str, Any]:
        if not (change.argument.refers_to and type(change.after) is list):
            return {change.name: change.after}
        if derived := self._derived_from(change.name):
            holder = {change.name: change.after[0]}
            await self.tables.join(self.resource.id, [holder], derived.values())
            return {
                name: self.tables.column(self.resource.id, path).get(holder) for name, path in derived.items()
            }
        keys = [self.key_of(change.argument, row) for row in change.after]
        return {
            change.name: keys if change.argument.many or change.name in self.lines else next(iter(keys), None)
        }


def _other_members(params: Mapping[str, Any], verb: Verb, row: Row, given: Collection[str]) -> dict[str, Any]:
    """What a wrapped body holds beside the verb's arguments, as the row has it: a list of objects, say."""
    fields = ((name, argument.field) for name, argument in verb.arguments.items() if argument.field)
    wrappers = {name.removesuffix(path) for name, path in fields if name.endswith(f".{path}")}
    found = {}
    for wrapper in wrappers:
        schema = params
        for part in wrapper.split(".")[:-1]:
            schema = schema.get("properties", {}).get(part, {})
        for member in schema.get("properties", {}):
            is_given = any(f"{name}.".startswith(f"{wrapper}{member}.") for name in given)
            if not is_given and row.get(member) is not None:
                found[f"{wrapper}{member}"] = row[member]
    return found

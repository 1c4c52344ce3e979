"""A system that holds a case's rows: it answers a resource's reads, and its verbs change the rows."""

from copy import deepcopy
from typing import Any

from reach.catalog import Catalog
from reach.catalog.cases import ScriptedResult
from reach.catalog.resource import Read, Resource, Verb
from reach.query.evaluate import Row
from reach.query.schema import schema_of
from reach.query.values import as_text
from reach.rows import field_of


class CaseRows:
    """A fake upstream. It filters by equality alone, since a query checks the rows that it gets."""

    def __init__(self, catalog: Catalog, rows: dict[str, tuple[Row, ...]]) -> None:
        self._schema = schema_of(catalog)
        self._rows = {self._schema.resource(id).id: list(deepcopy(given)) for id, given in rows.items()}

    def answer(self, capability: str, arguments: dict[str, Any]) -> ScriptedResult | None:
        """Answer a call from the rows; None if its capability belongs to none of the case's resources."""
        for resource in map(self._schema.resource, self._rows):
            for read in (*resource.reads, *filter(None, [resource.me])):
                if read.capability == capability:
                    return self._read(resource, read, arguments)
            if verbs := [verb for verb in resource.verbs.values() if verb.capability == capability]:
                return self._write(resource, verbs, arguments)
        return None

    def _read(self, resource: Resource, read: Read, arguments: dict[str, Any]) -> ScriptedResult:
        filters = {
            name: rule.field
            for name, rule in read.arguments.items()
            if rule.field and rule.op == "eq" and field_of(arguments, name) not in (None, read.set.get(name))
        }
        rows = deepcopy(self._fitting(resource, filters, arguments))
        gives_one = read.one or read is resource.me
        if gives_one and not rows:
            return ScriptedResult(error="not_found")
        result: Any = rows[0] if gives_one else rows
        for key in reversed(read.rows.split(".") if read.rows else []):
            result = {key: result}
        return ScriptedResult(result=result)

    def _write(self, resource: Resource, verbs: list[Verb], arguments: dict[str, Any]) -> ScriptedResult:
        # Several verbs may share a call, and only the general one says which field each argument sets.
        fields = {name: one.field for verb in verbs for name, one in verb.arguments.items() if one.field}
        fields = {name: name for verb in verbs for name in verb.set if name in resource.fields} | fields
        values = {
            field: value for name, field in fields.items() if (value := field_of(arguments, name)) is not None
        }
        rows, verb = self._rows[resource.id], verbs[0]
        if verb.kind == "create":
            key = {resource.key: len(rows) + 1} if resource.key else {}
            rows.append(key | {path: field_of(arguments, name) for name, path in verb.row.items()} | values)
            return ScriptedResult(result=deepcopy(rows[-1]))
        if not verb.row:
            return ScriptedResult()
        row = next(iter(self._fitting(resource, verb.row, arguments)), None)
        if row is None:
            return ScriptedResult(error="not_found")
        if verb.kind == "delete":
            rows.remove(row)
        elif verb.kind in ("update", "action"):
            row.update(values)
        return ScriptedResult(result=deepcopy(row))

    def _fitting(self, resource: Resource, paths: dict[str, str], arguments: dict[str, Any]) -> list[Row]:
        """The rows that hold, at each argument's path, its value or one of its values."""

        def fits(row: Row, name: str) -> bool:
            given = field_of(arguments, name)
            wanted = set(map(as_text, given if isinstance(given, list) else [given]))
            return not wanted.isdisjoint(map(as_text, self._values(resource, row, paths[name])))

        return [row for row in self._rows[resource.id] if all(fits(row, name) for name in paths)]

    def _values(self, resource: Resource, row: Row, path: str) -> list[Any]:
        """What a row has at a path. A reference may hold the other row, or its key."""
        steps, values = self._schema.steps(resource.id, path), [row]
        if len(steps) > 1 and path in row:
            return [row[path]]
        for step in steps:
            held = (field_of(value, step.name) for value in values)
            values = [item for value in held for item in (value if isinstance(value, list) else [value])]
            target = self._schema.target(step.attribute)
            key = step.attribute.by or (target and target.key) or ""
            if step is steps[-1]:
                return [field_of(value, key) if isinstance(value, dict) else value for value in values]
            others = self._rows.get(target.id, []) if target else []
            keys = [value for value in values if not isinstance(value, dict)]
            values = [value for value in values if isinstance(value, dict)]
            values += [other for other in others if field_of(other, key) in keys]
        return []

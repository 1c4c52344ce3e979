"""The rows that one request has read, and their fields, labels and references. It makes no call."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from typing import Any

from reach.catalog.resource import Attribute
from reach.query.clauses import all_of, any_of
from reach.query.evaluate import FieldAccessor, Row, plain_column
from reach.query.schema import LABEL, MINUS, PathField, Schema, joined
from reach.query.values import as_number, as_text, from_layout, is_missing
from reach.rows import field_of
from reach.types.query import Clause

MAX_SAMPLED = 300
_PLAIN = Attribute()


class RowCache:
    """Rows by their resource, with indexes that are built when a reference is first followed."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        # Tables that have been read whole, and every list of rows that has been read.
        self._whole: dict[str, list[Row]] = {}
        self._seen: dict[str, list[list[Row]]] = {}
        self._indexes: dict[tuple[str, str], dict[str | None, Row]] = {}
        self._values: dict[tuple[str, str], set[Any]] = {}
        # For each field that has `true_of`, the keys of the rows that it is true of.
        self._subsets: dict[tuple[str, str], set[str | None]] = {}

    def _note(self, resource: str, rows: list[Row]) -> None:
        for name, attribute in self.schema.resource(resource).fields.items():
            for row in rows if attribute.end_of else ():
                row.setdefault(name, _last_segment(field_of(row, attribute.end_of or "")))
        self._seen.setdefault(resource, []).append(rows)
        self._values.clear()
        for key in [key for key in self._indexes if key[0] == resource]:
            del self._indexes[key]

    def seen(self, resource: str) -> list[Row]:
        """The rows that have been read so far. One may be there twice."""
        return self._whole.get(resource) or [row for rows in self._seen.get(resource, ()) for row in rows]

    def sample(self, resource: str, path: str, most: int) -> Iterator[Any]:
        """What each of the first `most` of those rows has on a path."""
        rows = self.seen(resource)[:most]
        return map(self.column(resource, path).get, rows) if rows else iter(())

    def values_seen(self, resource: str, path: str) -> set[Any]:
        """The texts and whole numbers that the first of those rows have on a path."""
        if (resource, path) not in self._values:
            values = flattened(self.sample(resource, path, MAX_SAMPLED))
            self._values[resource, path] = {value for value in values if isinstance(value, str | int)}
        return self._values[resource, path]

    def embedded(self, resource: str) -> list[Row]:
        """The rows of a resource that have come inside other rows."""
        found: dict[Any, Row] = {}
        key = self.schema.resource(resource).key or ""
        for owner in self._seen:
            for name, attribute in self.schema.resources[owner].fields.items():
                if attribute.refers_to == resource:
                    values = flattened(map(plain_column(name).get, self.seen(owner)))
                    if attribute.label_in:
                        step = self.schema.steps(owner, name)[0]
                        values = (self._short_form(step, row) for row in self.seen(owner))
                    found |= {str(value.get(key, value)): value for value in values if type(value) is dict}
        return list(found.values())

    def _short_form(self, step: PathField, row: Row) -> Row | None:
        """The row that a reference names, as far as its key and the copy of its label tell."""
        attribute, target = step.attribute, self.schema.resource(step.attribute.refers_to or "")
        key, label = field_of(row, step.name), field_of(row, attribute.label_in or "")
        if is_missing(key) or is_missing(label) or not target.label:
            return None
        return {attribute.by or target.key or "": key, target.label[0]: label}

    def is_whole(self, resource: str) -> bool:
        """Whether every row has been read."""
        return resource in self._whole

    def _index(self, resource: str, by: str) -> dict[str | None, Row]:
        if (resource, by) not in self._indexes:
            get = plain_column(by).get
            self._indexes[resource, by] = {as_text(get(row)): row for row in self.seen(resource)}
        return self._indexes[resource, by]

    def _follower(self, step: PathField) -> Callable[[Row], Any]:
        """From a row to the row, or rows, that one of its references names."""
        target = self.schema.resource(step.attribute.refers_to or "")
        by, get = step.attribute.by or target.key or "", plain_column(step.name).get
        index = self._index(target.id, by)

        def row_of(value: Any) -> Row | None:
            if type(value) is not dict:
                return None if is_missing(value) else index.get(as_text(value)) or {by: value}
            # A key that is unique only under a parent does not find the whole row.
            return value if target.within else index.get(as_text(field_of(value, by))) or value

        if step.attribute.label_in:
            return lambda row: index.get(as_text(get(row))) or self._short_form(step, row) or row_of(get(row))
        return lambda row: [row_of(v) for v in value] if type(value := get(row)) is list else row_of(value)

    def column(self, resource: str, path: str) -> FieldAccessor:
        """A field, through the rows that `join` has read. A reference gives the key of its row."""
        if MINUS in path:
            (left, attribute), (right, _) = (self.column(resource, part) for part in path.split(MINUS, 1))
            return FieldAccessor(lambda row: _difference(left(row), right(row)), attribute)
        *references, last = self.schema.steps(resource, path)
        get = self._getter(last)
        for step in reversed(references):
            get = _composed(self._follower(step), get)
        return FieldAccessor(get, last.attribute)

    def _getter(self, step: PathField) -> Callable[[Row], Any]:
        label = step.resource.label
        if (
            step.name == LABEL
            and len(label) == 1
            and not step.resource.fields.get(label[0], _PLAIN).refers_to
        ):
            only = plain_column(label[0]).get
            return lambda row: (
                (value or None) if type(value := only(row)) is str else self.label(step.resource.id, row)
            )
        if step.name == LABEL:
            return partial(self.label, step.resource.id)
        if step.attribute.true_of:
            keys, key = self._subsets.get((step.resource.id, step.name)), step.resource.key or ""
            return lambda row: None if keys is None else as_text(field_of(row, key)) in keys
        get, target = plain_column(step.name).get, self.schema.target(step.attribute)
        if layout := step.attribute.layout:
            return lambda row: from_layout(get(row), layout)
        if target is None:
            return get
        by = step.attribute.by or target.key or ""

        def key_of(value: Any) -> Any:
            return field_of(value, by) if type(value) is dict else value

        return lambda row: list(map(key_of, value)) if type(value := get(row)) is list else key_of(value)

    def label(self, resource: str, row: Row) -> str | None:
        """What a person calls a row, from its own fields."""
        owner = self.schema.resources[resource]
        names = (name for name in owner.label if not owner.fields.get(name, _PLAIN).refers_to)
        parts = [str(value) for name in names if not is_missing(value := field_of(row, name))]
        return " ".join(parts) or None

    def referred(self, resource: str, path: str, row: Row) -> list[Row]:
        """The rows that a reference leads to from this one."""
        rows = [row]
        for step in self.schema.steps(resource, path):
            rows = list(flattened(map(self._follower(step), rows)))
        return rows

    def row_by(self, reference: Attribute, key: Any) -> Row:
        """The row that a reference's value names, as far as it has been read."""
        target = self.schema.resource(reference.refers_to or "")
        by = reference.by or target.key or ""
        if found := self._index(target.id, by).get(as_text(key)):
            return found
        inside = (row for row in self.embedded(target.id) if as_text(field_of(row, by)) == as_text(key))
        return next(inside, {by: key})

    def pin(self, resource: str, row: Row, path: str = "") -> Clause:
        """A clause that holds for this row alone."""
        owner = self.schema.resource(resource)
        plain = [
            name
            for name, field in owner.fields.items()
            if type(row.get(name)) in (str, int) and not field.many
        ]
        clauses = [
            Clause(field=joined(path, name), value=self.column(resource, name).get(row))
            for name in ([owner.key] if owner.key else plain[:8])
        ]
        for parent in self.referred(resource, owner.within, row)[:1] if owner.within else ():
            above = owner.fields[owner.within or ""].refers_to or ""
            clauses.append(self.pin(above, parent, joined(path, owner.within or "")))
        return all_of(clauses) if clauses else Clause(field=LABEL, op="is_null")

    def pins(self, resource: str, rows: Sequence[Row]) -> Clause:
        """A clause that holds for these rows alone."""
        return any_of([self.pin(resource, row) for row in rows])


def flattened(values: Iterable[Any]) -> Iterable[Any]:
    """The values and the items of those that are lists, without None."""
    for value in values:
        if type(value) is list:
            yield from (item for item in value if item is not None)
        elif value is not None:
            yield value


def _last_segment(address: Any) -> str:
    return str(address or "").rstrip("/").rpartition("/")[2]


def _composed(follow: Callable[[Row], Any], get: Callable[[Row], Any]) -> Callable[[Row], Any]:
    def composed(row: Row) -> Any:
        found = follow(row)
        if type(found) is list:
            return list(flattened(get(each) for each in found if each))
        return get(found) if found else None

    return composed


def _difference(left: Any, right: Any) -> float | None:
    first, second = as_number(left), as_number(right) or 0
    return None if first is None else float(Decimal(repr(first)) - Decimal(repr(second)))

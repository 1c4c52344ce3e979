"""The fields that a `data` contract lists, and the schema of the filter that they allow."""

from collections.abc import Mapping
from typing import Any, get_args

from pydantic import TypeAdapter, ValidationError, model_validator

from reach.catalog.base import Model, Name
from reach.catalog.resource import FieldType
from reach.types.query import Operator

SUMMABLE = ("integer", "number")
GROUPABLE = ("string", "integer", "boolean", "date")
_ORDERED = (*SUMMABLE, "date", "datetime")
STATISTIC_TYPES = {"sum": SUMMABLE, "avg": SUMMABLE, "min": _ORDERED, "max": _ORDERED}


class DataField(Model):
    """One of the fields that a `data` contract lists."""

    type: FieldType
    column: Name | None = None
    """Its name in the source, if that differs."""
    description: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_its_type_alone(cls, value: Any) -> Any:
        return {"type": value} if isinstance(value, str) else value


_FIELDS = TypeAdapter(dict[Name, DataField])


def with_filter(params: Mapping[str, Any], adapter: Mapping[str, Any]) -> dict[str, Any]:
    """`params`, with the filter's schema if they have no properties or just say `filter: {type: object}`."""
    properties = params.get("properties") or {"filter": {"type": "object"}}
    if properties.get("filter") != {"type": "object"}:
        return dict(params)
    try:
        fields = _FIELDS.validate_python(adapter.get("fields"))
    except ValidationError:
        # The adapter's own check reports this, with the line.
        fields = {}
    if not fields:
        return dict(params)
    return {**params, "type": "object", "properties": {**properties, "filter": _schema(fields)}}


def _schema(fields: Mapping[str, DataField]) -> dict[str, Any]:
    def some_of(names: list[str], description: str) -> dict[str, Any]:
        return {"type": "array", "items": {"type": "string", "enum": names}, "description": description}

    legend = "; ".join(f"{n}: {', '.join(filter(None, [f.type, f.description]))}" for n, f in fields.items())
    scalar = [{"type": "string"}, {"type": "number"}, {"type": "boolean"}]
    value = {"anyOf": [*scalar, {"type": "array", "items": {"anyOf": scalar}}]}
    # Inner conditions are spelled out less, to keep the tool small. The adapter checks them in full.
    text, names = {"type": "string"}, {"type": "array", "items": {"type": "string"}}
    inner = {
        "type": "array",
        "items": {"type": "object", "properties": {"field": text, "op": text, "value": value}},
    }
    condition = {
        "field": {"type": "string", "enum": list(fields), "description": legend},
        "op": {"type": "string", "enum": list(get_args(Operator))},
        "value": value,
        "other": text | {"description": "A field, in place of value"},
        "any": inner | {"description": "Alone: one must hold"},
    }
    form = {
        "where": {
            "type": "array",
            "items": {"type": "object", "properties": condition},
            "description": "All must hold",
        },
        "fields": some_of(list(fields), "By default, all"),
        "order_by": names
        | {"description": "Fields, `count`, `sum_FIELD` etc.; a leading - means descending"},
        "limit": {"type": "integer", "minimum": 1},
        "offset": {"type": "integer", "minimum": 0},
        "count": {"type": "boolean", "description": "Give the number of rows instead of the rows"},
    }
    types = {field.type for field in fields.values()}
    form |= {statistic: names for statistic, takes in STATISTIC_TYPES.items() if types.intersection(takes)}
    if summable := [name for name, field in fields.items() if field.type in SUMMABLE]:
        form["sum"] = some_of(summable, "Give totals instead of the rows")
    if groupable := [name for name, field in fields.items() if field.type in GROUPABLE]:
        form["group_by"] = some_of(groupable, "Figures for each value")
        form["having"] = inner | {"description": "Conditions on figures"}
        form["distinct"] = {"type": "boolean"}
    return {"type": "object", "properties": form, "additionalProperties": False}

"""Values as the arguments that a contract declares."""

import re
from datetime import datetime
from typing import Any

from reach import jsonio
from reach.catalog.resource import Attribute
from reach.catalog.schema import OPERATOR_FORMAT
from reach.inference.shape import LOCAL_TIME
from reach.query.values import as_number, stored_time


def as_declared(arguments: dict[str, Any], schema: dict[str, Any]) -> dict[str, Any]:
    """Arguments in the types that a contract declares, with dotted names made into objects."""
    found: dict[str, Any] = {}
    for name, value in arguments.items():
        into, properties = found, schema.get("properties", {})
        *outer, last = [name] if name in properties else name.split(".")
        for at, part in enumerate(outer, 1):
            own = _typed(properties.get(part, {}))
            if isinstance(value, list) and len(_typed(own.get("items", {})).get("properties", ())) == 1:
                # A list whose objects only wrap a value has one for each.
                rest, wrapper = name.split(".", at - 1)[-1], {"properties": {part: own}}
                into[part] = [as_declared({rest: item}, wrapper)[part][0] for item in value]
                break
            into, properties = _object_at(into, part, own)
        else:
            into[last] = _converted(value, properties.get(last, {}))
    return found


def members_listed(schema: dict[str, Any], name: str) -> list[str]:
    """The properties of each object, if an argument is a list of objects."""
    own = _typed(schema.get("properties", {}).get(name, {}))
    return list(_typed(own.get("items", {})).get("properties", ()))


def _object_at(into: dict[str, Any], name: str, schema: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    """The object under a name, or a list's one object, with its properties. A new one has its constants."""
    own = _typed(schema["items"]) if "items" in schema else schema
    properties = own.get("properties", {})
    choices = {
        n: p.get("enum") or [p.get("const")] for n, p in properties.items() if n in own.get("required", ())
    }
    new = {n: values[0] for n, values in choices.items() if len(values) == 1 and values[0] is not None}
    return into.setdefault(name, [new])[0] if "items" in schema else into.setdefault(name, new), properties


def _typed(schema: dict[str, Any]) -> dict[str, Any]:
    """The schema, or the first of its alternatives that is not null."""
    options = schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf") or ()
    return schema | next((option for option in options if option.get("type") != "null"), {})


def _converted(value: Any, schema: dict[str, Any]) -> Any:
    schema = _typed(schema)
    kinds = schema.get("type", ())
    kind = kinds if isinstance(kinds, str) else next((kind for kind in kinds if kind != "null"), None)
    if value is None or isinstance(value, dict):
        return value
    if schema.get("format") == OPERATOR_FORMAT:
        return f"eq.{jsonio.as_text(value)}"
    if schema.get("format") == LOCAL_TIME and re.fullmatch(r"\d\d:\d\d", str(value)):
        # Some systems refuse a time without its seconds.
        return f"{value}:00" if re.search(schema.get("pattern", ""), f"{value}:00") else value
    if kind == "array":
        return [
            _converted(item, schema.get("items", {}))
            for item in (value if isinstance(value, list) else [value])
        ]
    if isinstance(value, datetime):
        form = Attribute(type="datetime" if schema.get("format") == "date-time" else "date")
        return stored_time(value, Attribute(format="unix") if kind == "integer" else form)
    if kind in ("integer", "number") and (number := as_number(value)) is not None:
        return int(number) if number == int(number) else number
    if kind == "boolean" and isinstance(value, str):
        return {"true": True, "false": False}.get(value.lower(), value)
    return str(value) if kind == "string" and type(value) in (int, float) else value

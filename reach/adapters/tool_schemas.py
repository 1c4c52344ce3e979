"""Schemas as people and older drafts write them, made into JSON Schema 2020-12."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from reach.catalog.schema import map_subschemas, schema_fault
from reach.privacy.shapes import kind_of_field

Data = dict[str, Any]

_TYPES = {
    alias: name
    for name, aliases in {
        "string": "str text char date datetime file",
        "integer": "int long",
        "number": "float double decimal",
        "boolean": "bool",
        "array": "list tuple set arraylist",
        "object": "dict map hashmap",
        "null": "none",
    }.items()
    for alias in (name, *aliases.split())
}


def words(name: str) -> list[str]:
    """`listSiteDNSRecords` and `list_site_dns_records` have the same words."""
    spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", name)
    return re.findall(r"[^\W_]+", spaced.lower())


def hinted_level(hints: Any) -> str | None:
    """The level that an MCP tool's `annotations` state, if any."""
    if not isinstance(hints, dict):
        return None
    if hints.get("readOnlyHint") is True:
        return "read"
    if hints.get("destructiveHint") is True:
        return "dangerous"
    return "write" if hints.get("readOnlyHint") is False else None


def params_of(schema: Any, warn: Callable[[str], None]) -> Data:
    """A contract's `params`. A rule that cannot be enforced is dropped, with a warning."""
    params = {"type": "object", "properties": {}} | _tidy(schema)
    while fault := schema_fault(params):
        location, reason = fault
        if not _drop(params, list(location)):
            break
        warn(f"the rule at params.{'.'.join(map(str, location))} was dropped: {reason}")
    return params


def _drop(schema: Any, location: list[str | int]) -> bool:
    try:
        for part in location[:-1]:
            schema = schema[part]
        del schema[location[-1]]
    except (LookupError, TypeError):
        return False
    return True


@lru_cache(maxsize=20_000)
def looks_secret(name: str) -> bool:
    """Whether an imported field of this name is to be marked `sensitive`."""
    return kind_of_field(name) == "secret" or "".join(words(name)).endswith(("ssn", "cardnumber"))


def _tidy(schema: Any) -> Data:
    if isinstance(schema, str):
        schema = {"type": schema}
    if not isinstance(schema, dict):
        return {"not": {}} if schema is False else {}
    flagged = _flagged_as_required(schema.get("properties"))
    return _tidy_keywords(map_subschemas(schema, _tidy), flagged)


def _tidy_keywords(schema: Data, flagged: list[str]) -> Data:
    for key in [key for key, value in schema.items() if value is None and key not in ("const", "default")]:
        del schema[key]
    for key in ("$schema", "$id"):
        schema.pop(key, None)
    listed = schema.get("required")
    schema["required"] = list(
        dict.fromkeys([*map(str, listed if isinstance(listed, list) else ()), *flagged])
    )
    if not schema["required"]:
        del schema["required"]
    if isinstance(schema.get("items"), list):
        schema["prefixItems"] = schema.pop("items")
    if schema.get("enum") == []:
        del schema["enum"]
    _tidy_type(schema)
    _tidy_bounds(schema)
    _mark_secrets(schema)
    return schema


def _flagged_as_required(properties: Any) -> list[str]:
    named = properties.items() if isinstance(properties, dict) else ()
    return [name for name, inner in named if isinstance(inner, dict) and inner.get("required") is True]


def _tidy_type(schema: Data) -> None:
    nullable = schema.pop("nullable", False) is True
    written = schema.get("type", [])
    names = [
        _TYPES.get(next(iter(words(str(name).lower())), ""))
        for name in (written if isinstance(written, list) else [written])
    ]
    if not names or None in names:
        schema.pop("type", None)
        return
    names = list(dict.fromkeys([*names, *(["null"] if nullable else [])]))
    schema["type"] = names[0] if len(names) == 1 else names
    # Choices written on a list are meant for its items; as written, nothing could pass.
    choices = schema.get("enum")
    if names == ["array"] and isinstance(choices, list) and not any(isinstance(c, list) for c in choices):
        items = schema.get("items")
        schema["items"] = {"enum": schema.pop("enum")} | (items if isinstance(items, dict) else {})


def _tidy_bounds(schema: Data) -> None:
    for flag, bound in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):
        if isinstance(schema.get(flag), bool) and schema.pop(flag) and bound in schema:
            schema[flag] = schema.pop(bound)


def _mark_secrets(schema: Data) -> None:
    properties = schema.get("properties")
    for name, inner in properties.items() if isinstance(properties, dict) else ():
        if inner.get("format") == "password" or (looks_secret(name) and inner.get("type") != "boolean"):
            inner.setdefault("sensitive", True)

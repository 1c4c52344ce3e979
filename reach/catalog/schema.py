"""A contract's `params` as JSON Schema: its validator, and the one walk of its parts and references."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NoReturn
from urllib.parse import unquote

import jsonschema_rs

from reach.catalog.yamlio import Location

Schema = Mapping[str, Any]

_ONE_SCHEMA = (
    "items", "additionalItems", "unevaluatedItems", "contains", "additionalProperties",
    "unevaluatedProperties", "propertyNames", "not", "if", "then", "else",
)  # fmt: skip
_SCHEMA_LISTS = ("allOf", "anyOf", "oneOf", "prefixItems")
_NAMED_SCHEMAS = ("properties", "patternProperties", "dependentSchemas", "$defs", "definitions")
# The validator's engine is linear; where a look-around makes it backtrack, this bounds it.
_BOUNDED = jsonschema_rs.FancyRegexOptions(backtrack_limit=2_000)
_MOMENT = jsonschema_rs.Draft202012Validator({"format": "date-time"}, validate_formats=True)
# The `format` of a text that is an operator and a value, as in `eq.7`.
OPERATOR_FORMAT = "operator-and-value"


def _no_remote_references(uri: str) -> NoReturn:
    raise ValueError("only references inside the contract are followed")


def _is_a_moment(text: str) -> bool:
    return _MOMENT.is_valid(text) or _MOMENT.is_valid(f"{text}Z")


def validator_for(schema: Mapping[str, Any], *, local_times: bool = False) -> jsonschema_rs.Validator:
    """Build a validator that enforces `oneOfRequired` too. That is slow next to using it, so keep it.

    With `local_times`, a `date-time` may lack its zone: many systems declare one and keep their own time.
    """
    schema = dict(schema)
    if either := schema.pop("oneOfRequired", None):
        schema["allOf"] = [*schema.get("allOf", ()), {"anyOf": [{"required": [name]} for name in either]}]
    formats = {"date-time": _is_a_moment} if local_times else None
    return jsonschema_rs.Draft202012Validator(
        schema, formats=formats, validate_formats=True, retriever=_no_remote_references
    )


def schema_fault(schema: Mapping[str, Any]) -> tuple[Location, str] | None:
    """Where and why a schema is not valid; None if it is."""
    try:
        validator_for(schema)
    except (ValueError, jsonschema_rs.ReferencingError) as error:
        return getattr(error, "instance_path", []), str(error).splitlines()[0]
    return None


def referred_to(root: Any, reference: str) -> Any:
    """What a `$ref` such as `#/$defs/a~1b` or `#anchor` points at in `root`; None if nothing.

    A document of several files gives, as its root, the function that follows a reference.
    """
    if callable(root):
        return root(reference)
    if reference != "#" and not reference.startswith("#/"):
        keys, name = (
            (("$anchor", "$dynamicAnchor"), reference[1:]) if reference[:1] == "#" else (("$id",), reference)
        )
        return next((part for part in subschemas(root) if name in map(part.get, keys)), None)
    target = root
    for step in unquote(reference).split("/")[1:]:
        if isinstance(target, list):
            target = {str(place): item for place, item in enumerate(target)}
        target = target.get(step.replace("~1", "/").replace("~0", "~")) if isinstance(target, dict) else None
    return target


def map_subschemas(schema: dict[str, Any], change: Callable[[Any], Any]) -> dict[str, Any]:
    """A copy of `schema` with `change` applied to each schema directly inside it."""
    result = dict(schema)
    for key, value in schema.items():
        if key in _NAMED_SCHEMAS and isinstance(value, dict):
            result[key] = {name: change(inner) for name, inner in value.items()}
        elif key in (*_SCHEMA_LISTS, "items") and isinstance(value, list):
            result[key] = [change(inner) for inner in value]
        elif key in _ONE_SCHEMA and isinstance(value, dict):
            result[key] = change(value)
    return result


def subschemas(schema: Any) -> Iterator[Schema]:
    """The schema, and every schema that is written inside it, at any depth."""
    waiting = [schema]
    while waiting:
        if isinstance(part := waiting.pop(), dict):
            yield part
            map_subschemas(part, waiting.append)


def branches(schemas: Iterable[Any], root: Schema | Callable[[str], Any]) -> list[Schema]:
    """Every schema that may describe the same value as these: references, alternatives and conditions."""
    found: dict[int, Schema] = {}
    waiting = list(schemas)
    for part in waiting:
        if not isinstance(part, dict) or id(part) in found:
            continue
        found[id(part)] = part
        for key, inner in part.items():
            if key in ("$ref", "$dynamicRef") and isinstance(inner, str):
                waiting.append(referred_to(root, inner))
            elif key in ("allOf", "anyOf", "oneOf") and isinstance(inner, list):
                waiting += inner
            elif key in ("if", "then", "else"):
                waiting.append(inner)
            elif key == "dependentSchemas" and isinstance(inner, dict):
                waiting += inner.values()
    return list(found.values())


def member_branches(parts: list[Schema], key: str | int, root: Schema) -> list[Schema]:
    """The `branches` of one property or item of a value, given that value's own."""
    declared = [inner for part in parts for inner in _members(part, key)]
    rest = "unevaluatedItems" if isinstance(key, int) else "unevaluatedProperties"
    others = [part.get("contains") for part in parts] if isinstance(key, int) else []
    return branches([*(declared or (part.get(rest) for part in parts)), *others], root)


def _members(part: Schema, key: str | int) -> list[Any]:
    if isinstance(key, int):
        leading, rest = part.get("prefixItems", ()), part.get("items")
        if isinstance(rest, list):
            leading, rest = rest, part.get("additionalItems")
        return [leading[key]] if key < len(leading) else [] if rest is None else [rest]
    found = [inner for rule, inner in part.get("patternProperties", {}).items() if matcher(rule)(key)]
    if key in part.get("properties", ()):
        found.append(part["properties"][key])
    return found or ([part["additionalProperties"]] if "additionalProperties" in part else [])


def flattened(schema: Any, root: Schema, seen: tuple[str, ...] = ()) -> dict[str, Any]:
    """One schema in place of a schema, its `$ref` and its `allOf`. Those inside it are left as they are."""
    if not isinstance(schema, dict):
        return {}
    own = dict(schema)
    bases = [flattened(base, root, seen) for base in own.pop("allOf", ())]
    if isinstance(reference := own.pop("$ref", None), str) and reference not in seen:
        bases.append(flattened(referred_to(root, reference), root, (*seen, reference)))
    for base in bases:
        own = merged(base, own)
    return own


def merged(base: Schema, own: Schema) -> dict[str, Any]:
    """Both schemas' keywords, properties and required names. Where they differ, `own` wins."""
    both = {**base, **own}
    if "properties" in both:
        both["properties"] = base.get("properties", {}) | own.get("properties", {})
    if "required" in both:
        both["required"] = list(dict.fromkeys([*base.get("required", ()), *own.get("required", ())]))
    return both


@lru_cache(maxsize=4096)
def matcher(pattern: str) -> Callable[[str], bool]:
    """Tests a text against a contract's `pattern`. Python's own `re` could take for ever on one."""
    return jsonschema_rs.Draft202012Validator({"pattern": pattern}, pattern_options=_BOUNDED).is_valid

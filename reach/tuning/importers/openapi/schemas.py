"""A document's schemas as ones that stand alone in a contract."""

import re
from collections import deque
from typing import Any

from reach.catalog.schema import map_subschemas
from reach.inference.shape import LOCAL_TIME, without_empty
from reach.tuning.importers.imported import Data
from reach.tuning.importers.openapi.document import Document, mapping, reference_in, sequence
from reach.tuning.importers.openapi.wording import plain_words

# Past this many schemas in one contract, a reference stays a reference...
MAX_WRITTEN_OUT = 300
# ...and past this many, what it points at is left for the upstream to check.
MAX_SCHEMAS = 1500
MAX_DEPTH = 12
_CLOCK = r"^([01][0-9]|2[0-3]):[0-5][0-9]"
_KEPT = {
    *("type", "format", "enum", "const", "default", "description", "examples", "nullable", "deprecated"),
    *("pattern", "minLength", "maxLength", "contentMediaType"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
    *("items", "prefixItems", "minItems", "maxItems", "uniqueItems", "contains"),
    *("properties", "required", "additionalProperties", "patternProperties", "propertyNames"),
    *("minProperties", "maxProperties", "dependentRequired", "dependentSchemas"),
    *("allOf", "anyOf", "oneOf", "not", "if", "then", "else"),
}


def flattened(document: Document, node: Any, within: frozenset[str] = frozenset()) -> Data:
    """One schema with its reference followed and its `allOf` folded in; those inside it are untouched."""
    reference = reference_in(node)
    if reference in within or len(within) > MAX_DEPTH:
        return {}
    schema = dict(document.resolved(node))
    clashing = []
    for part in sequence(schema.pop("allOf", None)):
        inner = flattened(document, part, within | {reference} if reference else within)
        if any(key in schema and key in inner for key in ("anyOf", "oneOf", "not", "if", "allOf")):
            clashing.append(part)
            continue
        properties = mapping(schema.get("properties"))
        for name, more in mapping(inner.get("properties")).items():
            properties = properties | {
                name: {"allOf": [more, properties[name]]} if name in properties else more
            }
        required = [*sequence(schema.get("required")), *sequence(inner.get("required"))]
        schema = inner | schema | without_empty({"properties": properties, "required": required})
    return schema | ({"allOf": [*sequence(schema.get("allOf")), *clashing]} if clashing else {})


def writable(document: Document, schema: Data) -> Data:
    """Without the properties that only a reply has."""
    properties = mapping(schema.get("properties"))
    read_only = [name for name, inner in properties.items() if flattened(document, inner).get("readOnly")]
    if not read_only:
        return schema
    return schema | {
        "properties": {name: inner for name, inner in properties.items() if name not in read_only},
        "required": [name for name in sequence(schema.get("required")) if name not in read_only],
    }


class Inliner:
    """For one contract. References are written out, but for recursive ones, which go to `$defs`."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.was_cut = False
        self._count = 0
        self._names: dict[str, str] = {}
        self._waiting: deque[str] = deque()

    def inline(self, node: Any, within: tuple[str | None, ...] = ()) -> Any:
        """A schema with its references written out. `within` are the references that lead to it."""
        if isinstance(node, bool):
            return node
        self._count += 1
        references = [reference_in(part) for part in [node, *sequence(mapping(node).get("allOf"))]]
        is_far = bool(within) and (self._count > MAX_WRITTEN_OUT or len(within) > MAX_DEPTH)
        if references[0] and (references[0] in within or is_far):
            return self._by_name(references[0])
        if any(reference and (reference in within or is_far) for reference in references):
            # Folding this `allOf` in would never end.
            schema = mapping(node)
        else:
            schema = writable(self.document, flattened(self.document, node))
        return map_subschemas(_tidied(schema), lambda inner: self.inline(inner, (*within, *references)))

    def _by_name(self, reference: str) -> Data:
        if reference not in self._names:
            name = re.sub(r"\W+", "_", reference.rstrip("#").rpartition("/")[2], flags=re.ASCII) or "_"
            self._names[reference] = (
                name if name not in self._names.values() else f"{name}_{len(self._names)}"
            )
            self._waiting.append(reference)
        return {"$ref": f"#/$defs/{self._names[reference]}"}

    def definitions(self) -> Data:
        """The `$defs` that the schemas written so far refer to."""
        found = {}
        while self._waiting:
            reference = self._waiting.popleft()
            self.was_cut |= self._count > MAX_SCHEMAS
            found[self._names[reference]] = {} if self.was_cut else self.inline({"$ref": reference})
        return found


def _tidied(schema: Data) -> Data:
    kept = {key: value for key, value in schema.items() if key in _KEPT}
    examples = [*sequence(kept.pop("examples", None)), schema.get("example")]
    if scalars := [example for example in examples if isinstance(example, str | int | float)]:
        kept["examples"] = scalars[:1]
    if description := plain_words(kept.pop("description", None)):
        kept["description"] = description
    # JSON Schema's `time` needs a zone, which the systems that declare one do not keep.
    if kept.get("format") == "time" and not re.search(r"[Z+-]", str(kept.get("examples"))):
        kept |= {"format": LOCAL_TIME, "pattern": kept.get("pattern", _CLOCK)}
    if schema.get("x-nullable") is True:
        kept["nullable"] = True
    if kept.get("nullable") is True and isinstance(kept.get("enum"), list) and None not in kept["enum"]:
        kept["enum"] = [*kept["enum"], None]
    # A discriminator, which JSON Schema does not know, is what tells such alternatives apart.
    if "discriminator" in schema and "oneOf" in kept and "anyOf" not in kept:
        kept["anyOf"] = kept.pop("oneOf")
    return {key: kept[key] for key in sorted(kept, key=lambda key: (key != "type", key != "description"))}

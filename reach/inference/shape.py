"""A JSON Schema as inference sees it: references followed, and alternatives folded into one."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Any

from reach.catalog.schema import branches, referred_to

Data = dict[str, Any]
# OpenAPI's `format` for a time of day with no zone.
LOCAL_TIME = "time-local"
MAX_DEPTH = 12
# A field may be null in the first rows of a sample.
MAX_EXAMPLE_ITEMS = 25
_JSON_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string"}


class Shapes:
    """The schemas of one document. `target` gives what a `$ref` points at."""

    def __init__(self, target: Callable[[str], Any]) -> None:
        self.target = target
        self._by_node: dict[int | str, Shape] = {}

    def of(self, node: Any) -> "Shape":
        """The same shape for the same node, and for every bare reference to one schema."""
        key = (
            node["$ref"]
            if isinstance(node, dict) and len(node) == 1 and isinstance(node.get("$ref"), str)
            else id(node)
        )
        if key not in self._by_node:
            self._by_node[key] = Shape(node, self)
        return self._by_node[key]


class Shape:
    """One schema of a document; by default, a document of its own."""

    def __init__(self, node: Any, document: Shapes | None = None) -> None:
        self.node = node
        self._document = document or Shapes(lambda reference: referred_to(node, reference))
        self._parts = [part for part in branches([node], self._document.target) if part.get("type") != "null"]

    def get(self, keyword: str) -> Any:
        """A keyword's value, from the outermost part that has it."""
        if len(self._parts) == 1:
            return self._parts[0].get(keyword)
        return next((part[keyword] for part in self._parts if part.get(keyword) is not None), None)

    def _all(self, keyword: str, kind: type) -> list[Any]:
        return [part[keyword] for part in self._parts if isinstance(part.get(keyword), kind)]

    @cached_property
    def name(self) -> str:
        """What the document calls it; empty if it is written in place."""
        if references := self._all("$ref", str):
            return re.sub(r"\.(json|ya?ml)$", "", references[0].rstrip("#").rpartition("/")[2])
        return self.title if self.properties else ""

    @property
    def title(self) -> str:
        """Its `title`, or an empty text."""
        return str(self.get("title") or "")

    @cached_property
    def description(self) -> str:
        """Its `description`, or an empty text."""
        return str(self.get("description") or "").strip()

    @cached_property
    def properties(self) -> dict[str, "Shape"]:
        """The properties of all its parts."""
        found: dict[str, list[Any]] = {}
        for properties in self._all("properties", dict):
            for name, inner in properties.items():
                found.setdefault(str(name), []).append(inner)
        return {
            name: self._document.of(nodes[0] if len(nodes) == 1 else {"allOf": nodes})
            for name, nodes in found.items()
        }

    @cached_property
    def required(self) -> frozenset[str]:
        """The properties that it must have."""
        return frozenset(
            name for names in self._all("required", list) for name in names if isinstance(name, str)
        )

    @cached_property
    def item(self) -> "Shape":
        """What each of its items is, if it is a list; otherwise itself."""
        return self._document.of(self.get("items")) if self.type == "array" else self

    @property
    def wrapped_item(self) -> str | None:
        """The one property of a list's items, where that is an object: `[{"assignee": {…}}]`."""
        properties = self.item.properties if self.type == "array" else {}
        only = next(iter(properties)) if len(properties) == 1 else None
        return only if only and properties[only].type == "object" else None

    @cached_property
    def type(self) -> str | None:
        """Its first JSON type other than null; None if it says nothing of that."""
        for written in self._all("type", str) + self._all("type", list):
            for name in [written] if isinstance(written, str) else written:
                if name != "null":
                    return str(name).lower()
        if self.get("items") is not None:
            return "array"
        return "object" if self.properties else _JSON_TYPES.get(type(next(iter(self.choices), self.example)))

    @cached_property
    def choices(self) -> list[Any]:
        """The values that it lists, without null."""
        listed = [value for values in self._all("enum", list) for value in values]
        listed += [part["const"] for part in self._parts if "const" in part]
        return list(dict.fromkeys(value for value in listed if type(value) in _JSON_TYPES and value != ""))

    @property
    def titled_choices(self) -> dict[str, str]:
        """The meanings that `oneOf` with `const`, or a generator's extension, gives its values."""
        found = {
            str(p["const"]): p.get("title") or p.get("description") for p in self._parts[1:] if "const" in p
        }
        for key in ("x-enum-varnames", "x-enumNames", "x-enum-descriptions", "x-enumDescriptions"):
            names = self.get(key)
            if isinstance(names, list):
                found |= dict(zip(map(str, self.choices), names, strict=False))
            elif isinstance(names, dict):
                found |= {str(value): name for value, name in names.items()}
        return {value: name for value, name in found.items() if name and isinstance(name, str)}

    @property
    def example(self) -> Any:
        """Its first example, or None."""
        examples = self.get("examples")
        return examples[0] if isinstance(examples, list) and examples else self.get("example")

    @property
    def is_nullable(self) -> bool:
        """Whether it says that it may be null."""
        types = (part.get("type") for part in branches([self.node], self._document.target))
        return self.get("nullable") is True or any("null" in str(written) for written in types)

    @property
    def is_scalar(self) -> bool:
        """Whether it is neither a list nor an object."""
        return self.type not in ("array", "object")


def without_empty(data: Data) -> Data:
    """A mapping without the keys that say nothing."""
    return {key: value for key, value in data.items() if value not in (None, "", [], {})}


def schema_of(example: Any, depth: int = 0) -> Data:
    """The schema that a sample value suggests."""
    if depth > MAX_DEPTH:
        return {}
    if isinstance(example, dict):
        return {"type": "object", "properties": {k: schema_of(v, depth + 1) for k, v in example.items()}}
    if isinstance(example, list):
        items = [schema_of(item, depth + 1) for item in example[:MAX_EXAMPLE_ITEMS]]
        return {"type": "array", "items": {"anyOf": items}}
    return {"type": _JSON_TYPES[type(example)], "example": example} if type(example) in _JSON_TYPES else {}

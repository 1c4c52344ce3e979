"""What a document says of an operation's reply: its schema, its format and its secrets."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from reach.adapters.tool_schemas import looks_secret
from reach.inference import Endpoint
from reach.inference.envelope import payload_of
from reach.inference.names import says, split, squash
from reach.inference.shape import Shape, schema_of, without_empty
from reach.tuning.importers.imported import Data
from reach.tuning.importers.openapi.arguments import format_of
from reach.tuning.importers.openapi.document import Document, mapping
from reach.tuning.importers.openapi.operations import Operation

MAX_SCHEMAS_SEARCHED = 300


class SuccessResponse:
    """An operation's first successful response, in the media type that is best read."""

    def __init__(self, document: Document, operation: Operation, sample: Any = None) -> None:
        self._document, self._sample = document, sample
        self._media_type = min(operation.replies, key=format_of, default="application/json")
        self._media = mapping(operation.replies.get(self._media_type))

    @cached_property
    def shape(self) -> Shape:
        """Its schema; or, where that says nothing of its rows, what a sample or its example suggests."""
        shape = self._document.shape(self._media.get("schema"))
        example = self._sample or self._document.example(self._media)
        if isinstance(example, dict | list) and not ((found := payload_of(shape)) and found.row.properties):
            return Shape(schema_of(example))
        return shape

    @property
    def accept(self) -> str | None:
        """The `Accept` header to send, if the adapter's own will not do."""
        return (
            self._media_type if format_of(self._media_type)[0] >= 0 and "*" not in self._media_type else None
        )

    @property
    def block(self) -> Data:
        """The keys of the `adapter` block that say how to read it."""
        is_text = format_of(self._media_type)[1] == "text" and self._media_type.startswith("text/")
        return without_empty({"reply": "text" if is_text else None, "mask": self._secrets()})

    def _secrets(self) -> list[str]:
        found, shapes, seen = set(), [self.shape.item], set()
        for shape in shapes:
            for name, inner in shape.properties.items():
                if inner.type == "string" and (looks_secret(name) or inner.get("format") == "password"):
                    found.add(name)
                elif (
                    inner.item.type == "object"
                    and inner.item not in seen
                    and len(shapes) < MAX_SCHEMAS_SEARCHED
                ):
                    seen.add(inner.item)
                    shapes.append(inner.item)
        return sorted(found)


def unmask_membership_cards(endpoints: Sequence[Endpoint]) -> None:
    """A card's number that a GET filters by, on rows with no word of payment, is a library's or a club's."""
    for endpoint in endpoints:
        fields = [name for name in endpoint.adapter.get("mask", ()) if squash(name) == "cardnumber"]
        filters = [name for name in endpoint.inputs if split(name)[-2:] == ("card", "number")]
        if not (fields and filters and endpoint.method == "GET" and endpoint.payload):
            continue
        if not says(
            f"{endpoint.path} {endpoint.description} {_texts_of(endpoint.payload.row)}", "payment_cards"
        ):
            for other in (other for other in endpoints if other.family[:1] == endpoint.family[:1]):
                _unmask(other, fields[0])


def _texts_of(row: Shape, depth: int = 0) -> str:
    inner = row.properties.items() if depth < 2 else ()
    return " ".join(f"{name} {shape.description} {_texts_of(shape, depth + 1)}" for name, shape in inner)


def _unmask(endpoint: Endpoint, name: str) -> None:
    masked = [other for other in endpoint.adapter.pop("mask", ()) if other != name]
    endpoint.adapter |= without_empty({"mask": masked})
    for one in endpoint.inputs.values():
        if split(one.leaf)[-2:] == split(name):
            one.shape.node.pop("sensitive", None)

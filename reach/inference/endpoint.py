"""A capability as inference sees it: what its address names, what it takes, and what it gives."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from reach.catalog.schema import OPERATOR_FORMAT
from reach.inference.envelope import Payload, payload_of
from reach.inference.names import (
    Words,
    is_among,
    is_plural,
    named,
    says,
    singular,
    split,
    squash,
    type_noun,
    vocabulary,
)
from reach.inference.shape import Data, Shape

MAX_NESTING = 4
_PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
_PART = re.compile(r"\{[^{}]+\}|[^/{}:().=,']+")
_VERSION = re.compile(r"v\d\w*|\d*", re.IGNORECASE)
_EXTENSION = re.compile(r"\.(json|xml|do|action|\{format\})$")
# OData puts a namespace before an action, and the key's name before its value.
_ODATA_NOISE = re.compile(r"(?<=\)/)(\w+\.)+|(?<=[(,])\w+=")


@dataclass
class PathSegment:
    """A noun of an address, with the arguments after it that pick one row."""

    words: Words
    arguments: list[str] = field(default_factory=list)

    @property
    def noun(self) -> Words:
        """Its words, in the singular."""
        return singular(self.words)


@dataclass(frozen=True)
class EndpointArgument:
    """An argument, or a value inside one that is an object or a list of objects."""

    name: str
    shape: Shape
    required: bool

    @property
    def leaf(self) -> str:
        """Its own name, without those of the objects around it."""
        return self.name.rpartition(".")[2]

    @property
    def takes_an_operator(self) -> bool:
        """Whether it is a condition on rows, such as `eq.7`, and so never a value to write."""
        return bool(self.shape.get("format") == OPERATOR_FORMAT)

    @property
    def constant(self) -> Any:
        """The only value that it can have; None if there is a choice."""
        if (
            self.shape.type == "object"
            and not self.shape.properties
            and not self.shape.get("additionalProperties")
        ):
            return {} if self.name == "body" else None
        return self.shape.choices[0] if len(self.shape.choices) == 1 else None


class Endpoint:
    """`contract` is the plain data of a contract's file, and `reply` the schema of its result.

    A capability with no HTTP address is read by its id: `list_orders` and `order.list` are as `/orders/list`.
    """

    def __init__(self, contract: Data, reply: Shape) -> None:
        self.contract, self.reply = contract, reply
        self.id: str = contract["id"]
        self.adapter: Data = contract.get("adapter") or {}
        self.writes: bool = contract["auth"]["level"] != "read"
        self.path: str = self.adapter.get("path", "") if self.adapter.get("type") == "http" else ""
        self.method: str = self.adapter.get("method", "GET") if self.path else ""
        self.steps: list[PathSegment] = []
        # The words of the address that say what is done: `list`, `get`.
        self.operation: Words = ()
        # What the address says that it finds rows by: the `status` of `findByStatus`.
        self.finds_by: Words = ()
        self._read_address()

    def _read_address(self) -> None:
        address, _, query = self.path.partition("?")
        parts = _PART.findall(_ODATA_NOISE.sub("", _EXTENSION.sub("", address)))
        parts += [query.rpartition("=")[2]] if query and "{" not in query else []
        for part in parts or self.id.split("."):
            if placeholder := _PLACEHOLDER.fullmatch(part):
                self.steps = self.steps or [PathSegment(())]
                self.steps[-1].arguments.append(placeholder[1])
            elif not _VERSION.fullmatch(squash(part)) and squash(part) not in vocabulary("path_prefixes"):
                self._add_segment(split(part))
        if not self.steps and self.operation:
            self.steps, self.operation = [PathSegment(self.operation[-1:])], self.operation[:-1]

    def _add_segment(self, words: Words) -> None:
        """`listOrders`, `order_list` and `orders/list` all name orders, and list them."""
        if at := next((at + 1 for at, word in enumerate(words[:-1]) if word in vocabulary("by")), 0):
            words, self.finds_by = words[: at - 1], words[at:]
        start, end = 0, len(words)
        while start < end and words[start] in vocabulary("operation_words"):
            start += 1
        endings = vocabulary("operation_words" if start else "operation_endings")
        while start < end and words[end - 1] in endings:
            end -= 1
        # `/page-views` is a thing, where `/listOrders` is not.
        if start == 1 < end and words[0] in vocabulary("operation_nouns") and f"/{words[0]}-" in self.path:
            start = 0
        self.operation = (*words[:start], *words[end:]) or (self.operation if start == end else ())
        noun, last = words[start:end], self.steps[-1] if self.steps else None
        if noun and not (last and not last.arguments and last.noun == singular(noun)):
            self.steps.append(PathSegment(noun))

    @property
    def description(self) -> str:
        """Its contract's description."""
        return str(self.contract.get("description", ""))

    @property
    def titles(self) -> Words:
        """Its title in each language; or else its description."""
        title = self.contract.get("title") or self.description
        return tuple(title.values()) if isinstance(title, dict) else (title,)

    @property
    def noun(self) -> Words:
        """The last noun of its address."""
        return self.steps[-1].noun if self.steps else ()

    @cached_property
    def family(self) -> tuple[Words, ...]:
        """The nouns of its address, which the operations on one collection share."""
        return tuple(step.noun for step in self.steps)

    def does(self, kind: str) -> bool:
        """Whether its address has one of the words for `list`, `get`, `create`, `update` or `delete`."""
        return not vocabulary(f"{kind}_words").isdisjoint(self.operation)

    def is_titled(self, kind: str) -> bool:
        """Whether its title opens with a verb of `creating`, `adding`, `updating` or `deleting`."""
        return any(says(title, f"{kind}_summary") for title in self.titles)

    @property
    def deletes(self) -> bool:
        """Whether it deletes or undoes something."""
        return self.method == "DELETE" or self.does("delete")

    @cached_property
    def inputs(self) -> dict[str, EndpointArgument]:
        """What a caller may give, by dotted name."""
        found = _inputs(Shape(self.contract.get("params", {})), "", True, 0)
        settled = {*self.contract.get("bind", ()), *self.adapter.get("omit", ())}
        return {one.name: one for one in found if one.name not in settled}

    @cached_property
    def in_path(self) -> list[str]:
        """The arguments that its address holds."""
        return [name for step in self.steps for name in step.arguments if name in self.inputs]

    @cached_property
    def payload(self) -> Payload | None:
        """Its reply's row or rows; None if the reply is not described, or holds none."""
        is_keyed = bool(self.steps and self.steps[-1].arguments)
        return payload_of(self.reply, self.noun, is_keyed or self.writes or self._only_gets)

    @property
    def _only_gets(self) -> bool:
        return self.does("get") and not self.does("list") and not is_plural(self.steps[-1].words)

    @property
    def gives_many(self) -> bool:
        """Whether a read is a list; judged by its address if its reply is not described."""
        if self.payload:
            return self.payload.many
        if not self.steps or self.steps[-1].arguments:
            return False
        return self.is_named_as_a_list or is_plural(self.steps[-1].words)

    @property
    def is_named_as_a_list(self) -> bool:
        """Whether its address, its title or an argument for pages says that it lists."""
        has_pages = named((one.leaf for one in self.inputs.values()), "pagers") is not None
        return self.does("list") or has_pages or any(says(title, "listing_summary") for title in self.titles)

    @property
    def is_about_me(self) -> bool:
        """Whether it gives the user's own row: `/me`, `/user`, `/user/info`, `/users/current`."""
        if self.writes or not self.steps or self.payload is None or self.payload.many:
            return False
        if any(one.required or is_among(split(one.leaf)[-1:], "keys") for one in self.inputs.values()):
            return False
        nouns = (self.noun, type_noun(self.payload.row.name))
        is_said = any(says(title, "about_me") for title in self.titles) and bool(
            named(self.payload.row.properties, "keys", "person_labels")
        )
        return is_said or any(is_among(noun, "people") for noun in nouns) or is_among(self.noun, "me")

    @property
    def is_mine(self) -> bool:
        """Whether it is about only what is the user's: `/me/playlists`, `/user/repos`."""
        return any(is_among(step.words, "my") and not step.arguments for step in self.steps[:-1])

    @property
    def is_privileged(self) -> bool:
        """Whether it is for administrators."""
        return any(is_among(step.words, "privileged") for step in self.steps[:-1])


def _is_a_relationship(prefix: str) -> bool:
    return any(is_among(split(part), "field_wrappers") for part in prefix.split(".")[1:])


def _inputs(shape: Shape, prefix: str, is_required: bool, depth: int) -> Iterator[EndpointArgument]:
    optional = shape.properties.keys() - shape.required
    for name, inner in shape.properties.items():
        required = is_required and name in shape.required
        # An optional list of objects is left whole: nothing in it can be required.
        is_shallow = depth < MAX_NESTING and (required or depth < 2 or _is_a_relationship(prefix))
        if (is_shallow and (inner.type == "object" or required) and inner.item.properties) or (
            depth < MAX_NESTING and inner.wrapped_item
        ):
            # A body's only wrapper is needed even where the document does not say so.
            is_alone = optional == {name} and (len(shape.properties) == 1 if depth else name != "body")
            is_wrapper = is_required and is_alone
            below = 1 if inner.wrapped_item and depth < 2 else depth + 1
            yield from _inputs(inner.item, f"{prefix}{name}.", required or is_wrapper, below)
        else:
            yield EndpointArgument(prefix + name, inner, required)

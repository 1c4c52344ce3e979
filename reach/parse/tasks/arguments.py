"""A verb's arguments, as an order fills them."""

import re
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from reach.catalog.resource import Argument, Resource, Verb
from reach.parse.tasks.conditions import Description
from reach.parse.tasks.frame import Frame, Item
from reach.parse.tasks.lexicon import Meaning, grammar_says
from reach.parse.tasks.order_verbs import Predicate, is_signed
from reach.parse.tasks.references import clause_for
from reach.query.clauses import focus_clauses
from reach.query.effects import fields_fixed_by
from reach.query.tables import Tables, flattened
from reach.query.tokens import word_set
from reach.types.query import Query, Selection
from reach.types.task import Task, Value

# The rows that show what a field's values are like.
MAX_SAMPLED = 200
_CLOCK = re.compile(r"\d\d:\d\d")


def stored_values(tables: Tables, resource: str, path: str | None) -> list[Any]:
    """What some rows that have been read hold in a field."""
    rows = tables.seen(resource)[:MAX_SAMPLED] if path else []
    values = flattened(map(tables.column(resource, path or "").get, rows)) if rows else ()
    return [value for value in values if value not in (None, "")]


@dataclass(slots=True)
class Filling:
    """One reading's verb, and the values that it has been given so far."""

    frame: Frame
    verb_id: str
    predicate: Predicate
    values: dict[str, Value] = field(default_factory=dict)
    # An argument was given several rows, each for a call of its own.
    listed: bool = False
    _arguments: dict[str, Argument] | None = None

    def copy(self) -> "Filling":
        """One that can go another way from here."""
        return replace(self, frame=self.frame.copy(), values=dict(self.values))

    @property
    def resource(self) -> Resource:
        """The verb's resource."""
        return self.frame.schema.resources[self.frame.resource]

    @property
    def verb(self) -> Verb:
        """The verb."""
        return self.resource.verbs[self.verb_id]

    @property
    def base(self) -> Task | None:
        """The task that is being corrected."""
        return self.frame.conversation.base

    @property
    def fixed(self) -> dict[str, Any]:
        """The fields that the verb itself sets."""
        return fields_fixed_by(self.resource, self.verb)

    @property
    def essential(self) -> set[str | None]:
        """The fields that no row can be made without."""
        makers = (verb for verb in self.resource.verbs.values() if verb.kind == "create")
        return {
            argument.field for verb in makers for argument in verb.arguments.values() if argument.required
        }

    @property
    def changes_fields(self) -> bool:
        """Whether its values are all that the verb does."""
        return self.verb.kind in ("update", "add", "remove")

    @property
    def arguments(self) -> dict[str, Argument]:
        """Those that a request may give. A verb that sets a state leaves the row's other facts alone."""
        if self._arguments is None:
            found = self.frame.schema.arguments(self.frame.resource, self.verb_id).items()
            is_fixed = self.verb.replaces and self.fixed
            has_a_time = any(item.of("time") for item in self.frame.items)
            self._arguments = {
                name: each.model_copy(update={"format": "time"})
                if has_a_time and self.holds(each, _CLOCK)
                else each
                for name, each in found
                if not (is_fixed and each.required)
            }
        return self._arguments

    def holds(self, argument: Argument, form: re.Pattern[str]) -> bool:
        """Whether rows show that a text is a time of day or a month, though its description does not."""
        stored = (
            self.stored(argument.field)
            if argument.type == "string" and not (argument.format or argument.codes or argument.refers_to)
            else []
        )
        return bool(stored) and all(form.fullmatch(str(value)) for value in stored)

    @property
    def missing(self) -> list[str]:
        """The required arguments that nothing gives."""
        given = self.values.keys() | (self.base.values.keys() if self.base else set())
        needed = () if self.verb.replaces else self.arguments.items()
        return [name for name, argument in needed if argument.required and name not in given]

    @property
    def segments(self) -> list[list[Item]]:
        """The items, segment by segment."""
        return [list(items) for _, items in groupby(self.frame.items, lambda item: id(item.segment))]

    @property
    def action_words(self) -> list[Item]:
        """The items that order the verb."""
        return [item for item in self.frame.items if item.role == "action"]

    @property
    def renames(self) -> bool:
        """Whether the order gives a row another name."""
        said = {self.frame.text(item) for item in self.action_words}
        return self.is_ordered_by("rename") or bool(said & word_set("order_words.renames"))

    def is_ordered_by(self, *marks: str, but: str = "") -> bool:
        """Whether a word that orders the verb can be one of these marks, and not that other."""
        return any(item.mark(*marks) and not item.mark(but) for item in self.action_words)

    def is_needed(self, name: str) -> bool:
        """Whether an argument is required, is being corrected, or has been asked for."""
        return (self.arguments[name].required and not self.verb.replaces) or self.is_awaited(name)

    def is_awaited(self, name: str) -> bool:
        """Whether an argument is being corrected, or has been asked for."""
        return bool(self.base and name in self.base.values) or name == self.frame.conversation.expecting

    def meanings_for(self, item: Item, name: str) -> list[Meaning]:
        """An item's meanings that are about an argument: its words, its codes and its stored values."""
        path, resource = self.arguments[name].field, self.frame.resource
        about = (resource, "", path) if path else (resource, self.verb_id, name)
        return [m for m in item.meanings if (m.resource, m.verb, m.name) == about]

    def names_argument(self, item: Item, name: str) -> float:
        """How well an item is a word for an argument."""
        own = [m.quality for m in self.meanings_for(item, name) if m.kind == "field"]
        if is_signed(name, self.arguments[name]):
            # A step is of one of the row's own amounts: "800 points".
            measures = self.frame.schema.measures(self.frame.resource)
            own += [
                m.quality
                for m in item.of("field")
                if m.resource == self.frame.resource and m.name in measures
            ]
        quality = max([*own, self.frame.names_resource(item, self.arguments[name].refers_to or "")])
        is_best = quality >= item.best("field") - 0.2 and quality > item.best("name")
        if "." in name and self.frame.names_resource(item, self.frame.resource) > 0.9:
            # A wrapped argument has its resource's word in its name, as `ticket.requester_id` does.
            return 0
        # In "the tickets tagged vpn", the word describes rows.
        describes = self.verb.kind in ("add", "remove") and grammar_says("is_past", self.frame.text(item))
        return quality if item.role in (None, "action") and is_best and not describes else 0

    def stored(self, path: str | None) -> list[Any]:
        """What some rows that have been read hold in a field."""
        return stored_values(self.frame.tables, self.frame.resource, path)

    def give(self, name: str, value: Value, *items: Item | None, quality: float = 0.9) -> None:
        """Set an argument, and count the items that say it as used."""
        self.values[name] = value
        for item in items:
            if item and item.role is None:
                self.frame.take(item, "value", name, quality)

    def from_a_referent(self, target: str) -> Value | None:
        """The row of a resource that the conversation has just been about."""
        rows = Description(self.frame, target)
        for referent in reversed(self.frame.conversation.referents[-3:]):
            single = (
                referent.goal is not None
                or len(referent.focus.rows) == 1
                or (referent.focus.resource == target and not referent.focus.rows)
                or self.frame.has("them", "he", "it")
            )
            if single and referent.focus.resource == target:
                where = () if referent.goal is not None else focus_clauses(referent.focus)
                return Value(of=Selection(resource=target, query=Query(where=where), goal=referent.goal))
            if single and (found := clause_for(rows, referent)) and found[1] < 2:
                return Value(of=Selection(resource=target, query=Query(where=(found[0],))))
        return None

"""What a write does to rows, whatever its capability calls the arguments."""

from collections.abc import Iterable, Mapping
from typing import Any

from reach import lang
from reach.catalog.resource import Resource, Verb
from reach.query.arguments import members_listed
from reach.query.schema import Schema, words_of
from reach.types.query import Clause
from reach.types.task import Value

# A change of a field whose new value has yet to be asked for.
UNSAID = Value(how="add")


def field_set_by(resource: Resource, verb: Verb, argument: str) -> str | None:
    """The field that an argument of a verb's capability sets, as any verb with that capability tells."""
    siblings = (other for other in resource.verbs.values() if other.capability == verb.capability)
    told = (other.arguments[argument].field for other in siblings if argument in other.arguments)
    name = next(filter(None, told), argument)
    return name if name in resource.fields else None


def fields_fixed_by(resource: Resource, verb: Verb) -> dict[str, Any]:
    """The values that the verb itself gives to fields. Its other constants only shape the call."""
    return {path: value for name, value in verb.set.items() if (path := field_set_by(resource, verb, name))}


def lines_of(params: Mapping[str, Any], names: Iterable[str]) -> list[str]:
    """The arguments that are members of a list's objects, as those of an order's lines are."""
    return [
        n for n in names if n.count(".") == 1 and len(members_listed({**params}, n.partition(".")[0])) > 1
    ]


def is_awaiting(meanings: Iterable[str]) -> bool:
    """Whether a state is named for what is to be done next: awaiting review."""
    return any(map(lang.pattern("api.awaits").search, meanings))


def later_states(schema: Schema, resource: str, code: str) -> set[str]:
    """The states that a row reaches after this one. Documents list them in order, unless by the alphabet."""
    codes = schema.resource(resource).fields[schema.state_field(resource) or ""].codes
    order = list(codes)
    if code not in order[1:] or (order == sorted(order) and not code.isdecimal()):
        return set()
    is_reached = lang.pattern("marks.a_state_reached").search
    reached = {one for one in order if any(map(is_reached, words_of(one, codes[one])))}
    reached |= set(schema.codes_of_kind(resource, "ended"))
    # Any row may be called off, and one that waits or is owed has not got further.
    if code not in reached or code in schema.codes_of_kind(resource, "dropped"):
        return set()
    waiting = {*schema.codes_of_kind(resource, "pending"), *schema.codes_of_kind(resource, "owed")}
    return reached.intersection(order[order.index(code) + 1 :]) - waiting


def rules_out(clause: Clause) -> bool:
    """Whether a clause only says which rows are to be left alone."""
    return bool(clause.not_) or clause.op in ("ne", "not_in")

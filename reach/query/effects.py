"""What a write does to rows, whatever its capability calls the arguments."""

from typing import Any

from reach.catalog.resource import Resource, Verb
from reach.types.query import Clause


def field_set_by(resource: Resource, verb: Verb, argument: str) -> str | None:
    """The field that an argument of a verb's capability sets, as any verb with that capability tells."""
    siblings = (other for other in resource.verbs.values() if other.capability == verb.capability)
    told = (other.arguments[argument].field for other in siblings if argument in other.arguments)
    name = next(filter(None, told), argument)
    return name if name in resource.fields else None


def fields_fixed_by(resource: Resource, verb: Verb) -> dict[str, Any]:
    """The values that the verb itself gives to fields. Its other constants only shape the call."""
    return {path: value for name, value in verb.set.items() if (path := field_set_by(resource, verb, name))}


def rules_out(clause: Clause) -> bool:
    """Whether a clause only says which rows are to be left alone."""
    return bool(clause.not_) or clause.op in ("ne", "not_in")

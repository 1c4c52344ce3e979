"""The `type` beside each `id` of a JSON:API relationship, where a document leaves it open."""

import re
from collections.abc import Sequence

from reach.inference import Endpoint, Shape
from reach.inference.names import singular, split

_LINKAGE = re.compile(r"data\.relationships\.([^.]+)\.data\.type")


def fix_linkage_types(endpoints: Sequence[Endpoint]) -> None:
    """Give a relationship the type of the collection that it is named for, so nobody is asked for it."""
    types = {e.noun: type for e in endpoints if len(e.steps) == 1 and (type := _type_of(e))}
    for endpoint in endpoints:
        for one in endpoint.inputs.values():
            found = _LINKAGE.fullmatch(one.name)
            if found and not one.shape.choices and (type := types.get(singular(split(found[1])))):
                one.shape.node["enum"] = [type]
                # What was read of the schema is out of date.
                vars(one.shape).pop("choices")


def _type_of(endpoint: Endpoint) -> str | None:
    if endpoint.writes or not endpoint.payload or not endpoint.payload.many:
        return None
    own = endpoint.payload.row.properties.get("type", Shape({}))
    return str(own.choices[0]) if len(own.choices) == 1 else endpoint.path.rstrip("/").rpartition("/")[2]

"""Where an identifier can be looked up: `{site_id}` in the list at `/sites`."""

from collections import defaultdict
from collections.abc import Iterable

from reach.inference import Endpoint
from reach.inference.draft import Family
from reach.inference.endpoint import EndpointArgument
from reach.inference.names import Words, is_among, named, split, squash
from reach.inference.shape import without_empty
from reach.tuning.importers.imported import Data


class LookupFinder:
    """The reads that list something."""

    def __init__(self, endpoints: Iterable[Endpoint]) -> None:
        self._by_address: dict[tuple[Family, int], Endpoint] = {}
        self._by_noun: dict[str, list[Endpoint]] = defaultdict(list)
        lists = [
            e for e in endpoints if not e.writes and e.gives_many and e.steps and not e.steps[-1].arguments
        ]
        for endpoint in sorted(lists, key=lambda e: (len(_needs(e)), len(e.steps))):
            self._by_address.setdefault((endpoint.family, len(endpoint.in_path)), endpoint)
            self._by_noun["".join(endpoint.noun)].append(endpoint)

    def lookups(self, endpoint: Endpoint) -> Data:
        """A contract's `lookup` key."""
        own = (one for one in endpoint.inputs.values() if one.required and one.name == one.leaf)
        return {one.name: lookup for one in own if (lookup := self._lookup(endpoint, one))}

    def _lookup(self, endpoint: Endpoint, one: EndpointArgument) -> Data | None:
        said, sources, above = split(one.name), [], 0
        for at, step in enumerate(endpoint.steps):
            if step.arguments[:1] == [one.name] and (
                found := self._by_address.get((endpoint.family[: at + 1], above))
            ):
                sources.append(found)
            above += len(step.arguments)
        if len(said) > 1 and is_among(said[-1:], "keys", "identifier_endings", "labels_not_unique"):
            sources += filter(_fields, self._by_noun.get("".join(said[:-1]), ()))
        for source in sources:
            if (
                source is not endpoint
                and one.name not in _needs(source)
                and (value := _value(said, _fields(source)))
            ):
                label = named(_fields(source), "labels", "lookup_labels")
                return without_empty({"capability": source.id, "value": value, "label": label})
        return None


def _fields(endpoint: Endpoint) -> list[str]:
    return list(endpoint.payload.row.properties) if endpoint.payload else []


def _needs(endpoint: Endpoint) -> list[str]:
    return [one.name for one in endpoint.inputs.values() if one.required]


def _value(said: Words, fields: list[str]) -> str | None:
    """The field of a row that the parameter of these words takes."""
    if not fields:
        return "id" if said[-1:] == ("id",) else None
    spellings = {squash(name): name for name in fields}
    return next(filter(None, (spellings.get("".join(said[start:])) for start in range(len(said)))), None)

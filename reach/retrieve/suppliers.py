"""The reads that supply a capability's identifiers, so that a slice can hold a whole chain of calls."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from reach import lang
from reach.catalog.catalog import Catalog
from reach.catalog.contract import Contract
from reach.catalog.resource import Resource
from reach.retrieve.ranking.entry import words_of_name
from reach.words import terms

# How likely each is to be needed: the read that a `lookup` names, or that finds a row with no id in hand;
# a list that needs an id itself; and one of other rows that refer to these.
DIRECT = 0.9
NESTED = 0.15
REFERRING = 0.15
# The read at the address of a write holds what the write changes, and what it can remove.
SAME_ADDRESS = 0.6
# An identifier that a call can do without is needed this much less often.
OPTIONAL = 0.5
# Of each kind of supplier, no more than this many count.
MAX_OF_A_KIND = 3


class Supplier(NamedTuple):
    """A read whose rows hold a value for an argument."""

    id: str
    argument: str
    # From 0 to 1: how likely a request for the capability is to need it.
    weight: float


class Suppliers:
    """Worked out for each capability when it is first asked for."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._known: dict[str, list[Supplier]] = {}
        self._sources: dict[str, dict[str, float]] = {}

    def of(self, id: str) -> list[Supplier]:
        """A capability's suppliers, the likeliest first."""
        if id not in self._known:
            found = sorted(self._find(self._catalog.capabilities[id]), key=lambda each: each.weight)
            best = {
                each.id: each for each in found if each.id != id and each.id in self._catalog.capabilities
            }
            self._known[id] = sorted(best.values(), key=lambda each: -each.weight)
        return self._known[id]

    def details_named(self, text: str) -> Iterator[tuple[str, str]]:
        """Each resource that a text names, with the read that gives one of its rows."""
        return self._details(self._named_in(text))

    def details_after(self, id: str) -> Iterator[tuple[str, str]]:
        """The same for each resource that a read's rows only point to."""
        return self._details(self._pointed_to.get(id, ()))

    def _details(self, resources: Iterable[str]) -> Iterator[tuple[str, str]]:
        for resource in filter(None, map(self._catalog.resources.get, resources)):
            reads = (read.capability for read in resource.reads if read.one)
            yield from ((resource.id, id) for id in islice(reads, 1) if id in self._catalog.capabilities)

    @cached_property
    def _pointed_to(self) -> dict[str, list[str]]:
        pointed = defaultdict(list)
        for target, resources in sorted(self._referring.items()):
            for read in (read for resource in resources for read in resource.reads):
                pointed[read.capability].append(target)
        return pointed

    def _find(self, contract: Contract) -> Iterator[Supplier]:
        yield from (Supplier(lookup.capability, name, DIRECT) for name, lookup in contract.lookup.items())
        if contract.writes and (address := _address(contract)) and address in self._reads_at:
            yield Supplier(self._reads_at[address], "the rows", SAME_ADDRESS)
        stated = self._stated.get(contract.id, {})
        required = {*contract.open_params.get("required", ()), *contract.open_params.get("oneOfRequired", ())}
        for name, schema in _arguments(contract.open_params):
            if name not in required and not contract.writes:
                continue
            for resource in [stated[name]] if name in stated else self._guessed(contract, name, schema):
                for id, weight in self._sources_of(resource).items():
                    yield Supplier(id, name, weight * (1 if name in required else OPTIONAL))

    @cached_property
    def _stated(self) -> dict[str, dict[str, str]]:
        """For each capability, the resource that each of its arguments names a row of."""
        stated: dict[str, dict[str, str]] = defaultdict(dict)
        for resource in self._catalog.resources.values():
            paths = [
                (read.capability, name, own.field)
                for read in resource.reads
                for name, own in read.arguments.items()
            ]
            for verb in resource.verbs.values():
                paths += [(verb.capability, name, path) for name, path in verb.row.items()]
                for name, own in verb.arguments.items():
                    field = resource.fields.get(own.field or "")
                    if target := own.refers_to or (field and field.refers_to):
                        stated[verb.capability][name] = target
            for capability, name, path in paths:
                if path and (target := _named_by(resource, path)):
                    stated[capability][name] = target
        return stated

    @cached_property
    def _words(self) -> dict[str, set[str]]:
        """The resources that each single word names."""
        named = defaultdict(set)
        for resource in self._catalog.resources.values():
            for words in (resource.id, *resource.words) if resource.key else ():
                if len(own := terms(words_of_name(words))) == 1:
                    named[own[0]].add(resource.id)
        return named

    def _named_in(self, text: str) -> list[str]:
        return list(dict.fromkeys(id for term in terms(text) for id in sorted(self._words.get(term, ()))))

    def _guessed(self, contract: Contract, name: str, schema: dict[str, Any]) -> list[str]:
        """For an identifier that no resource accounts for: those that its name, or else its words, name."""
        words, description = words_of_name(name), str(schema.get("description", ""))
        is_identifier = lang.pattern("retrieval.identifier_name").search(words) or lang.pattern(
            "retrieval.identifier_description"
        ).search(description)
        if not is_identifier or "enum" in schema:
            return []
        found = self._named_in(words) or self._named_in(description)[:MAX_OF_A_KIND]
        return found or self._named_in(words_of_name(contract.id))[:1]

    @cached_property
    def _reads_at(self) -> dict[tuple[str | None, str], str]:
        """The read at each address."""
        reads = (contract for contract in self._catalog.capabilities.values() if not contract.writes)
        return {address: contract.id for contract in reads if (address := _address(contract))}

    @cached_property
    def _searches(self) -> dict[str, list[str]]:
        """For each resource, the reads of no resource that search for its rows by words."""
        owned = {read.capability for resource in self._catalog.resources.values() for read in resource.reads}
        searches = defaultdict(list)
        for contract in self._catalog.capabilities.values():
            names = map(words_of_name, contract.open_params.get("required", ()))
            if (
                contract.writes
                or contract.id in owned
                or not any(map(lang.pattern("retrieval.search_name").search, names))
            ):
                continue
            for resource in self._named_in(f"{words_of_name(contract.id)} {contract.description}"):
                searches[resource].append(contract.id)
        return searches

    @cached_property
    def _referring(self) -> dict[str, list[Resource]]:
        """For each resource, those that have no key of their own, and whose rows hold one of its rows."""
        referring = defaultdict(list)
        for resource in self._catalog.resources.values():
            for target in {
                own.refers_to for own in resource.fields.values() if own.refers_to and not resource.key
            }:
                referring[target].append(resource)
        return referring

    def _sources_of(self, id: str) -> dict[str, float]:
        if id not in self._sources and (resource := self._catalog.resources.get(id)):
            lists = [read.capability for read in resource.reads if not read.one]
            others = [read.capability for other in self._referring.get(id, ()) for read in other.reads]
            direct = [*self._searches.get(id, ()), *filter(self._needs_no_id, lists)]
            kinds = [
                (NESTED, lists),
                (REFERRING, list(filter(self._needs_no_id, others))),
                (DIRECT, [*([resource.me.capability] if resource.me else []), *direct]),
            ]
            self._sources[id] = {read: weight for weight, reads in kinds for read in reads[:MAX_OF_A_KIND]}
        return self._sources.get(id, {})

    def _needs_no_id(self, id: str) -> bool:
        contract = self._catalog.capabilities.get(id)
        return bool(
            contract and self._stated.get(id, {}).keys().isdisjoint(contract.open_params.get("required", ()))
        )


def _address(contract: Contract) -> tuple[str | None, str] | None:
    path = getattr(contract.adapter, "path", None)
    return (contract.upstream, path) if isinstance(path, str) else None


def _named_by(resource: Resource, path: str) -> str | None:
    """The resource that a path names a row of, if it is a key or a reference."""
    head = path.partition(".")[0]
    field = resource.fields.get(path) or resource.fields.get(head)
    if field and field.refers_to:
        return field.refers_to
    return resource.id if path == resource.key or (field and field.identifies) else None


def _arguments(schema: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, dict[str, Any]]]:
    """Each argument, and those directly inside an object, with dotted names."""
    for name, own in schema.get("properties", {}).items():
        if isinstance(own, dict):
            yield prefix + name, own
            yield from () if prefix else _arguments(own, f"{name}.")

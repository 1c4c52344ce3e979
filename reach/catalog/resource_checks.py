"""Checks resources against one another and their contracts, and drops the parts that are invalid."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from reach.catalog.contract import Contract
from reach.catalog.resource import Read, Resource, Verb
from reach.catalog.schema import branches, member_branches
from reach.catalog.validation import suggest
from reach.catalog.yamlio import Location

Resources = Mapping[str, Resource]
Contracts = Mapping[str, Contract]


class ResourceProblem(NamedTuple):
    """Something that a resource says and that cannot be so."""

    at: Location
    message: str
    fix: str
    # The part that cannot be used because of it.
    invalid_part: Location
    # The item, as `FOLDER/ID`, whose deletion or editing would explain it; None if the resource is at fault.
    cause: str | None = None


def check_resource(
    resource: Resource, resources: Resources, contracts: Contracts
) -> Iterator[ResourceProblem]:
    """Every path, capability, argument and level in a resource that leads nowhere."""
    return _Checker(resource, resources, contracts).all()


def without_invalid_parts(resources: Resources, contracts: Contracts) -> dict[str, Resource]:
    """The resources without the parts that do not fit, nor those that depend on such a part."""
    found = dict(resources)
    while invalid := {
        id: parts
        for id, one in found.items()
        if (parts := {tuple(m.invalid_part) for m in check_resource(one, found, contracts)})
    }:
        for id, parts in invalid.items():
            data = found[id].model_dump(exclude_unset=True, mode="json")
            # From the end, so that an index still means what it did.
            for part in sorted(parts, key=lambda part: [(str(type(key)), key) for key in part], reverse=True):
                _remove(data, part)
            found[id] = Resource.model_validate(data)
    return found


def _remove(data: Any, location: Location) -> None:
    for key in location[:-1]:
        data = data[key]
    del data[location[-1]]


class _Checker:
    def __init__(self, resource: Resource, resources: Resources, contracts: Contracts) -> None:
        self.resource, self.resources, self.contracts = resource, resources, contracts

    def all(self) -> Iterator[ResourceProblem]:
        resource = self.resource
        yield from self._fields()
        for key in ("key", "within", "time", "until"):
            yield from self._path([key], getattr(resource, key), [key])
        for key in ("label", "show"):
            for index, path in enumerate(getattr(resource, key)):
                yield from self._path([key, index], path, [key, index])
        if resource.within in resource.fields and not resource.fields[resource.within].refers_to:
            yield ResourceProblem(
                ["within"], f"`{resource.within}` is not a reference.", "Give it `refers_to`.", ["within"]
            )
        for index, read in enumerate(resource.reads):
            yield from self._read(["reads", index], read)
        if resource.me:
            yield from self._read(["me"], resource.me)
        for name, verb in resource.verbs.items():
            yield from self._verb(["verbs", name], verb)

    def _fields(self) -> Iterator[ResourceProblem]:
        # Rows come from the lists; a get may add to them, but a field that a list drops cannot be queried.
        reads = [read for read in self.resource.reads if not read.one] or self.resource.reads
        sources = [
            self.contracts[r.capability] for r in reads if r.capability in self.contracts and not r.inner
        ]
        gets = [self.contracts.get(read.capability) for read in self.resource.reads if read.one]
        for name, field in self.resource.fields.items():
            at: Location = ["fields", name]
            yield from self._reference(at, field.refers_to, field.by, at if field.refers_to else [*at, "by"])
            yield from self._path([*at, "end_of"], field.end_of, at)
            for key, read in (("true_of", field.true_of), ("listed_by", field.listed_by)):
                yield from (
                    (one._replace(invalid_part=at) for one in self._read([*at, key], read)) if read else ()
                )
            is_derived = field.end_of or field.true_of or field.listed_by or field.asked
            is_held = name != self.resource.within and not is_derived
            if is_held and sources and not any(_returns(c, name) for c in (*sources, *filter(None, gets))):
                message = f"`{sources[0].id}` does not return `{name}`."
                yield ResourceProblem(
                    at,
                    message,
                    "Add it to that capability's `returns.fields`.",
                    at,
                    f"capabilities/{sources[0].id}",
                )

    def _reference(
        self, at: Location, target: str | None, by: str | None, invalid_part: Location
    ) -> Iterator[ResourceProblem]:
        if target and target not in self.resources:
            fix = suggest(target, self.resources, f"Add resources/{target}.yaml.")
            yield ResourceProblem(
                [*at, "refers_to"],
                f"There is no resource `{target}`.",
                fix,
                invalid_part,
                f"resources/{target}",
            )
        elif target and by and by not in (fields := self.resources[target].fields):
            fix = suggest(by, fields, "Name one of its fields.")
            yield ResourceProblem([*at, "by"], f"`{target}` has no field `{by}`.", fix, invalid_part)

    def _path(self, at: Location, path: str | None, invalid_part: Location) -> Iterator[ResourceProblem]:
        owner = self.resource
        while path is not None and path not in owner.fields:
            first = next(
                (n for n, f in owner.fields.items() if f.refers_to and path.startswith(f"{n}.")), None
            )
            if first is None:
                fix = suggest(path, owner.fields, f"Add it under `fields` in the resource `{owner.id}`.")
                yield ResourceProblem(at, f"`{owner.id}` has no field `{path}`.", fix, invalid_part)
                return
            # A reference that leads nowhere is reported at its own field.
            if (target := self.resources.get(owner.fields[first].refers_to or "")) is None:
                return
            owner, path = target, path[len(first) + 1 :]

    def _capability(self, at: Location, name: str, writes: bool) -> Iterator[ResourceProblem]:
        cause = f"capabilities/{name}"
        if name not in self.contracts:
            fix = suggest(name, self.contracts, f"Add capabilities/{name}.yaml.")
            yield ResourceProblem([*at, "capability"], f"There is no capability `{name}`.", fix, at, cause)
        elif self.contracts[name].writes != writes:
            message = (
                f"`{name}` is a read, so it would run unconfirmed." if writes else f"`{name}` is not a read."
            )
            fix = "Name a write." if writes else "Name a capability with `auth.level: read`."
            yield ResourceProblem([*at, "capability"], message, fix, at, cause)

    def _read(self, at: Location, read: Read) -> Iterator[ResourceProblem]:
        if found := list(self._capability(at, read.capability, writes=False)):
            yield from found
            return
        contract = self.contracts[read.capability]
        if read.inner and not self.resource.within:
            yield ResourceProblem([*at, "inner"], "These rows live under no other.", "Add `within`.", at)
        elif read.inner:
            yield from self._path([*at, "inner"], f"{self.resource.within}.{read.inner}", at)
        for name, filter in read.arguments.items():
            here = [*at, "arguments", name]
            is_needed = read.one or name in read.each or _is_required(contract, name)
            yield from self._argument(here, contract, name, at if name in read.each else here)
            if filter.field is None and filter.op != "search":
                yield ResourceProblem(
                    here, f"`{name}` filters no field.", "Add `field`, or `op: search`.", here
                )
            yield from self._path([*here, "field"], filter.field, at if is_needed else here)
        for name in read.each.keys() - read.arguments.keys():
            yield ResourceProblem(
                [*at, "each", name], f"`{name}` is not a filter.", "Add it under `arguments`.", at
            )
        for name in read.set:
            yield from self._argument(
                [*at, "set", name], contract, name, [*at, "set", name] if name in contract.bind else at
            )
        yield from self._complete(at, contract, [*read.arguments, *read.set], "`arguments` or `set`")

    def _verb(self, at: Location, verb: Verb) -> Iterator[ResourceProblem]:
        if found := list(self._capability(at, verb.capability, writes=True)):
            yield from found
            return
        contract = self.contracts[verb.capability]
        for name, path in verb.row.items():
            yield from self._argument([*at, "row", name], contract, name, at)
            yield from self._path([*at, "row", name], path, at)
        for name in verb.set:
            yield from self._argument([*at, "set", name], contract, name, at)
        for name, argument in verb.arguments.items():
            here = [*at, "arguments", name]
            yield from self._argument(here, contract, name, here)
            # Without the field, what a whole record holds there would be cleared.
            invalid_part = at if verb.replaces or argument.required else here
            yield from self._path([*here, "field"], argument.field, invalid_part)
            yield from self._reference(here, argument.refers_to, argument.by, invalid_part)
        if verb.kind in ("delete", "add", "remove") and not verb.row:
            yield ResourceProblem([*at, "kind"], f"A `{verb.kind}` must say which row.", "Add `row`.", at)
        # An update takes what it lacks from the row as it was just read.
        if verb.kind != "update" and not verb.replaces:
            yield from self._complete(
                at, contract, [*verb.row, *verb.set, *verb.arguments], "`row`, `set` or `arguments`"
            )

    def _argument(
        self, at: Location, contract: Contract, name: str, invalid_part: Location
    ) -> Iterator[ResourceProblem]:
        cause, known = f"capabilities/{contract.id}", contract.open_params.get("properties", {})
        if name in contract.bind:
            yield ResourceProblem(
                at, f"`{contract.id}` binds `{name}` to the user.", "Remove it here.", invalid_part, cause
            )
        elif name not in known and not _has_member(contract.open_params, name):
            fix = suggest(name, known, "Declare it under the capability's `params.properties`.")
            yield ResourceProblem(at, f"`{contract.id}` has no argument `{name}`.", fix, invalid_part, cause)

    def _complete(
        self, at: Location, contract: Contract, given: Collection[str], keys: str
    ) -> Iterator[ResourceProblem]:
        params = contract.open_params
        named = {part for name in given for part in (name, name.partition(".")[0])}
        for name in params.get("required", ()):
            if name not in named:
                message = f"`{contract.id}` requires `{name}`, which nothing here gives."
                yield ResourceProblem(
                    [*at, "capability"], message, f"Add it under {keys}.", at, f"capabilities/{contract.id}"
                )


def _has_member(params: dict[str, Any], name: str) -> bool:
    """Whether a dotted name leads to a declared value, through objects and lists of them."""
    parts = branches([params], params)
    for key in name.split("."):
        parts = [*parts, *member_branches(parts, 0, params)]
        parts = branches((part.get("properties", {}).get(key) for part in parts), params)
    return bool(parts)


def _is_required(contract: Contract, name: str) -> bool:
    return name.partition(".")[0] in contract.open_params.get("required", ())


def _returns(contract: Contract, name: str) -> bool:
    """Whether a field survives `returns.fields`, which may name it, what holds it, or what it holds."""
    name = name.replace("[]", "")
    listed = (
        f".{field.replace('[]', '').replace('[*]', '')}." for field in contract.returns.fields or [name]
    )
    return any(f".{name}." in field or f".{name}.".startswith(field) for field in listed)

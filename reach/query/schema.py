"""A catalog's resources as a graph: paths through references, and what kind of thing a field holds."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from reach import lang
from reach.catalog import Catalog
from reach.catalog.resource import Argument, Attribute, Resource, Verb
from reach.errors import InputError
from reach.inference import inferred_resources
from reach.query.tokens import Keys, holds, keys_of, spelled_out

# The pseudo-field that holds a row's label.
LABEL = "_label"
# `a - b` is a path too: the difference of two fields.
MINUS = " - "
MAX_HOPS = 2


class PathField(NamedTuple):
    """One field on a path."""

    resource: Resource
    name: str
    attribute: Attribute


class Schema:
    """Never changed once built."""

    def __init__(self, resources: Mapping[str, Resource]) -> None:
        self.resources = dict(resources)
        self.steps = cache(self._steps)
        self.attribute = cache(self._attribute)
        self.routes_from = cache(self._routes_from)
        self.kinds = cache(self._kinds)
        self.arguments = cache(self._arguments)
        self.hops_from = cache(self._hops_from)
        self.fields_of_kind = cache(self._fields_of_kind)
        self.measures = cache(self._measures)
        self.state_field = cache(self._state_field)
        self.codes_of_kind = cache(self._codes_of_kind)

    def resource(self, id: str) -> Resource:
        """Raises `InputError` if there is none."""
        if id not in self.resources:
            raise InputError(f"There is no resource `{id}`.")
        return self.resources[id]

    def verb(self, resource: str, id: str) -> Verb:
        """Raises `InputError` if there is none."""
        verbs = self.resource(resource).verbs
        if id not in verbs:
            raise InputError(f"`{resource}` has no verb `{id}`. It has: {', '.join(verbs) or 'none'}.")
        return verbs[id]

    def _attribute(self, resource: str, path: str) -> Attribute:
        """What the field at the end of a path holds."""
        return self.steps(resource, path)[-1].attribute

    def target(self, attribute: Attribute) -> Resource | None:
        """The resource that a field refers to."""
        return self.resources.get(attribute.refers_to or "")

    def _steps(self, resource: str, path: str) -> tuple[PathField, ...]:
        """The fields that a path goes through. Its last may be one that the resource does not list."""
        owner, path = self.resource(resource), path.partition(MINUS)[0]
        if path not in owner.fields:
            for name, attribute in owner.fields.items():
                if path.startswith(f"{name}.") and self.target(attribute):
                    rest = self.steps(attribute.refers_to or "", path[len(name) + 1 :])
                    return (PathField(owner, name, attribute), *rest)
        return (PathField(owner, path, owner.fields.get(path) or Attribute()),)

    def check(self, resource: str, path: str) -> None:
        """Raises `InputError` for a path to a field that is not listed."""
        for part in path.split(MINUS):
            owner, name, _ = self.steps(resource, part)[-1]
            if name not in (*owner.fields, LABEL, owner.key):
                raise InputError(f"`{owner.id}` has no field `{name}`. It has: {', '.join(owner.fields)}.")

    def _routes_from(self, resource: str) -> dict[str, list[str]]:
        """For each resource that references lead to, the paths to it, shortest first. Its own is ""."""
        routes, edge = {resource: [""]}, [("", self.resources[resource])]
        for _ in range(MAX_HOPS):
            edge = [
                (joined(path, name), target)
                for path, owner in edge
                for name, attribute in owner.fields.items()
                if (target := self.target(attribute)) and not (path and target.id == resource)
            ]
            for path, target in edge:
                routes.setdefault(target.id, []).append(path)
            edge = [(path, target) for path, target in edge if target.id != resource]
        return routes

    def _hops_from(self, resource: str) -> dict[str, int]:
        """How many references lie between a resource and each that it leads to."""
        return {
            id: len(self.steps(resource, paths[0])) if paths[0] else 0
            for id, paths in self.routes_from(resource).items()
        }

    def _kinds(self, resource: str, path: str) -> frozenset[str]:
        """The kinds in `lexicon.kinds` that a field is of; for the path "", the resource itself."""
        if not path:
            owner = self.resources[resource]
            named = (
                kinds_of_field(name, field) for name, field in owner.fields.items() if name in owner.label
            )
            personal = (
                {"person"}
                if any("personal_name" in kinds for kinds in named)
                and any(f.format in ("phone", "email") for f in owner.fields.values())
                else set()
            )
            kinds = kinds_of(words_of(resource, owner.words))
            return kinds if "premises" in kinds else kinds | personal
        _, name, attribute = self.steps(resource, path)[-1]
        return kinds_of_field(name, attribute)

    def _arguments(self, resource: str, verb: str) -> dict[str, Argument]:
        """A verb's arguments, each completed from the field that it sets.

        Those that together name another row, such as an owner and a repository, are one reference.
        """
        found = {}
        for name, argument in self.verb(resource, verb).arguments.items():
            if argument.field and len(steps := self.steps(resource, argument.field)) > 1:
                reference = steps[0].attribute.model_dump()
                found[steps[0].name] = Argument(**reference, field=steps[0].name, required=argument.required)
                continue
            base = self.attribute(resource, argument.field) if argument.field else Attribute()
            own = argument.model_dump(exclude_unset=True)
            inherited = base.model_dump(exclude={"many", "identifies"})
            found[name] = Argument(**inherited | own | {"words": (*argument.words, *base.words)})
        return found

    def _fields_of_kind(self, resource: str, kind: str) -> list[str]:
        """The resource's own fields of a kind, those that lists show first."""
        return [
            name for name in by_prominence(self.resources[resource]) if kind in self.kinds(resource, name)
        ]

    def _measures(self, resource: str) -> list[str]:
        """The fields that can be added up, the main one first."""
        owner = self.resources[resource]
        return [n for n in by_prominence(owner) if is_measure(n, owner.fields[n]) and n != owner.key]

    def _state_field(self, resource: str) -> str | None:
        """The field that says how far along a row is."""
        fields = self.resources[resource].fields
        return next((name for name in self.fields_of_kind(resource, "state") if fields[name].codes), None)

    def _codes_of_kind(self, resource: str, kind: str) -> list[str]:
        """The state field's codes that `lexicon.states` lists under a kind: `ended`, `dropped`, `owed`."""
        name = self.state_field(resource)
        codes = self.resources[resource].fields[name].codes if name else {}
        wanted = _states(kind)
        found = [code for code, words in codes.items() if wanted & set(map(keys_of, words_of(code, words)))]
        # A row is "received" at its start where others follow, unless the states are listed by the alphabet.
        starts = kind == "ended" and len(found) > 1 and len(codes) > 3 and list(codes) != sorted(codes)
        return found[1:] if starts and found[0] == next(iter(codes)) else found


@lru_cache(maxsize=4)
def schema_of(catalog: Catalog) -> Schema:
    """The catalog's resources, and those that its other contracts imply.

    Nobody has reviewed the implied ones, so they only answer questions.
    """
    implied = {id: one.model_copy(update={"verbs": {}}) for id, one in inferred_resources(catalog).items()}
    return Schema(implied | dict(catalog.resources))


def capabilities_in(resources: Collection[Resource]) -> set[str]:
    """The capabilities that these resources read and write with."""
    return {capability for resource in resources for capability in resource.capabilities}


@lru_cache(maxsize=20_000)
def joined(*parts: str) -> str:
    """A path of several, any of which may be empty."""
    return ".".join(filter(None, parts))


def words_of(name: str, words: Iterable[str]) -> tuple[str, ...]:
    """What something is called: its words, and its name spelled out."""
    known = tuple(words)
    # A code's letter, such as the `A` of active, is as often an article or an initial.
    return known if known and len(name) == 1 else tuple(dict.fromkeys([*known, spelled_out(name)]))


def by_prominence(resource: Resource) -> list[str]:
    """Its fields, with those that lists show first."""
    return [name for name in dict.fromkeys([*resource.show, *resource.fields]) if name in resource.fields]


def is_measure(name: str, attribute: Attribute) -> bool:
    """Whether a number is an amount of something, and not a name or a code."""
    names_something = attribute.refers_to or attribute.codes or attribute.identifies or attribute.many
    numeric = attribute.type in ("integer", "number")
    return (
        numeric
        and not names_something
        and "identifier" not in kinds_of((spelled_out(name).rpartition(" ")[2],))
    )


def kinds_of_field(name: str, attribute: Attribute) -> frozenset[str]:
    """The kinds that a field's words, unit and format show."""
    return _kinds_of_field(name, attribute.words, attribute.unit, attribute.format)


@lru_cache(maxsize=20_000)
def _kinds_of_field(name: str, words: tuple[str, ...], *form: str | None) -> frozenset[str]:
    kinds = kinds_of((*words_of(name, words), *filter(None, form)))
    if "price" not in kinds:
        return kinds
    # A unit price counts no units, and a total price is no price of one.
    return kinds - {"price" if "total" in kinds else "quantity"}


@lru_cache(maxsize=20_000)
def kinds_of(words: tuple[str, ...]) -> frozenset[str]:
    """The kinds in `lexicon.kinds` that have a word within any of these."""
    phrases = list(map(keys_of, words))
    return frozenset(
        kind
        for keys in phrases
        for first in set(keys)
        for part, kind in _kinds().get(first, ())
        if holds(keys, part)
    )


@lru_cache(maxsize=1)
def _kinds() -> dict[str, list[tuple[Keys, str]]]:
    index: dict[str, list[tuple[Keys, str]]] = {}
    for kind, keys in _listed("lexicon.kinds"):
        index.setdefault(keys[0], []).append((keys, kind))
    return index


@cache
def _states(wanted: str) -> frozenset[Keys]:
    return frozenset(keys for kind, keys in _listed("lexicon.states") if kind == wanted)


def _listed(key: str) -> Iterator[tuple[str, Keys]]:
    return (
        (kind, keys) for kind, words in lang.table(key).items() for word in words if (keys := keys_of(word))
    )

"""A schema as the places that values can go."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from reach import jsonio, lang
from reach.catalog.schema import flattened, merged
from reach.parse.arguments.kinds import ArgumentKind, RangeEnd, dimension_of, kind_of, measure_of, role_of
from reach.parse.arguments.patterns import PatternMatcher, shape_of
from reach.parse.arguments.synonyms import like_label
from reach.parse.values.normalized import normalize, rx, stem
from reach.parse.values.units import Measure
from reach.parse.values.vocabulary import FUNCTION_WORDS
from reach.words import terms

MAX_NESTING = 3
MAX_SLOTS = 200
MAX_DESCRIPTION_CHARS = 400
# The terms that name no argument.
EMPTY_WORDS = frozenset([*map(stem, FUNCTION_WORDS), *terms(" ".join(lang.words("schema.empty_words")))])


@dataclass(frozen=True, eq=False)
class Slot:
    """One argument, with what its schema says about it."""

    # The keys from the top of the arguments; 0 stands for the one object of a list.
    path: tuple[str | int, ...]
    # For a list of plain values, the schema of one item.
    schema: dict[str, Any]
    many: bool
    required: bool
    # The words of the name, one space apart.
    name: str

    @cached_property
    def description(self) -> str:
        """Its description or title, in the form that rules match."""
        said = [self.schema.get(key) for key in ("description", "title")]
        return normalize(
            next((text for text in said if isinstance(text, str)), "")[:MAX_DESCRIPTION_CHARS]
        ).low

    @cached_property
    def kind(self) -> ArgumentKind:
        """The sort of value that it takes."""
        return kind_of(self.name, self.description, self.schema)

    @cached_property
    def role(self) -> RangeEnd | None:
        """Which end of a journey, a transfer or a range it is."""
        return role_of(self.name, self.description)

    @cached_property
    def bounded(self) -> str:
        """The name without the word or sign that makes it a bound: `created` for `created_after`."""
        return lang.pattern("schema.bound_words").sub("", self.name)

    @cached_property
    def measure(self) -> Measure | None:
        """Its unit, if the schema states one."""
        return measure_of(self.name, self.description)

    @cached_property
    def dimension(self) -> str | None:
        """What it measures."""
        return self.measure.dimension if self.measure else dimension_of(self.name, self.description)

    @cached_property
    def shape(self) -> PatternMatcher | None:
        """What its `pattern` accepts."""
        return shape_of(self.schema["pattern"]) if "pattern" in self.schema else None

    @cached_property
    def own_words(self) -> frozenset[str]:
        """The terms of its name."""
        words = frozenset(terms(self.name))
        return words - EMPTY_WORDS or words

    @cached_property
    def label(self) -> frozenset[str]:
        """The terms by which a user names this argument."""
        words = self.own_words | (frozenset(terms(str(self.schema.get("title", "")))) - EMPTY_WORDS)
        if counted := lang.pattern("schema.number_of").match(self.name):
            words -= set(terms(counted[0]))
        elif owner := lang.pattern("schema.belongs_to").search(self.name):
            # A city of an event is a city.
            words -= set(terms(self.name[owner.end() :]))
        # A short Chinese description is the only name that a Chinese user has for an English one.
        chinese = [term for term in terms(self._gist) if not term.isascii()]
        return like_label(words) | frozenset(chinese if len(chinese) <= 8 else ())

    @cached_property
    def about(self) -> frozenset[str]:
        """The other terms that describe it."""
        parents = " ".join(key for key in self.path[:-1] if isinstance(key, str))
        return like_label(set(terms(f"{self._gist} {parents}")) - EMPTY_WORDS) - self.label

    @cached_property
    def _gist(self) -> str:
        return lang.pattern("schema.aside").split(self.description, maxsplit=1)[0]

    def mentions(self, key: str) -> bool:
        """Whether "name: description" has one of the languages' patterns under a key."""
        return bool(lang.pattern(key).search(f"{self.name}: {self.description}"))

    def is_called(self, key: str) -> bool:
        """Whether the name has one of the languages' patterns under a key."""
        return bool(lang.pattern(key).search(self.name))

    def fits(self, text: str) -> bool:
        """Whether a text has the length and the pattern that it needs."""
        long_enough = self.schema.get("minLength", 1) <= len(text) <= self.schema.get("maxLength", len(text))
        return bool(long_enough and (self.shape is None or self.shape.accepts(text)))


@dataclass(frozen=True)
class Form:
    """A schema's arguments."""

    slots: tuple[Slot, ...]
    # For each nested object, innermost first: its path, and the keys that it cannot do without.
    # The object of a list needs them all, since a part of one suggests that the text lists several.
    objects: tuple[tuple[tuple[str | int, ...], tuple[str, ...]], ...]
    _by_kinds: dict[tuple[ArgumentKind, ...], list[Slot]] = field(default_factory=dict)

    @cached_property
    def own_words(self) -> frozenset[str]:
        """The terms of all their names."""
        return frozenset(term for slot in self.slots for term in slot.own_words)

    def of(self, *kinds: ArgumentKind) -> list[Slot]:
        """The arguments of these kinds."""
        if kinds not in self._by_kinds:
            self._by_kinds[kinds] = [slot for slot in self.slots if slot.kind in kinds]
        return self._by_kinds[kinds]


def form_of(schema: Mapping[str, Any]) -> Form:
    """The arguments of a schema."""
    return _form_of(jsonio.dumps(schema))


@lru_cache(maxsize=2048)
def _form_of(schema_json: bytes) -> Form:
    root = jsonio.loads(schema_json)
    slots: list[Slot] = []
    objects = []
    # Breadth first, so that the cap drops the deepest.
    queue: list[tuple[tuple[str | int, ...], dict[str, Any]]] = [((), _resolved(root, root))]
    for path, parent in queue:
        needed = [*parent.get("required", ()), *parent.get("oneOfRequired", ())]
        if path:
            objects.append((path, tuple(parent.get("properties" if path[-1] == 0 else "required", ()))))
        for name, own, many in _properties(parent, root):
            if len(slots) + len(queue) > MAX_SLOTS:
                break
            if own.get("type") != "object" and "properties" not in own:
                slots.append(Slot((*path, name), own, many, name in needed, _words_of(name)))
            elif len(path) < MAX_NESTING:
                queue.append(((*path, name, 0) if many else (*path, name), own))
    return Form(tuple(slots), tuple(reversed(objects)))


def _properties(parent: dict[str, Any], root: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any], bool]]:
    for name, declared in parent.get("properties", {}).items():
        own = _resolved(declared, root)
        many = own.get("type") == "array"
        if many:
            inherited = {key: own[key] for key in ("description", "title", "synonyms") if key in own}
            own = _resolved(own.get("items"), root) | inherited
        if own.get("type") not in ("array", "null") and not own.get("readOnly"):
            yield name, own, many


def _resolved(schema: Any, root: dict[str, Any], depth: int = 0) -> dict[str, Any]:
    """One plain schema: references followed, and "or null" dropped."""
    if not isinstance(schema, dict) or depth > MAX_NESTING:
        return {}
    own = flattened(schema, root)
    either = [part for part in own.get("anyOf") or own.get("oneOf") or () if part != {"type": "null"}]
    if either and all(isinstance(part, dict) and "const" in part for part in either):
        own = merged({"enum": [part["const"] for part in either]}, own)
    elif either and not own.get("properties"):
        own = merged(_resolved(either[0], root, depth + 1), own)
    if isinstance(own.get("type"), list):
        own["type"] = next((kind for kind in own["type"] if kind != "null"), "null")
    return own | ({"enum": [own["const"]]} if "const" in own else {})


def _words_of(name: str) -> str:
    return " ".join(rx(r"[\s_.\[\]-]+|(?<=[a-z])(?=[A-Z\d])").split(name)).lower().strip()

"""A resource while it is being inferred, and the set of them that one source has."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from reach import lang
from reach.inference.attributes import FieldDraft
from reach.inference.endpoint import Endpoint, EndpointArgument, PathSegment
from reach.inference.names import (
    Words,
    from_grammars,
    is_abbreviation,
    is_among,
    is_initials,
    is_key_like,
    is_short_for,
    named,
    says,
    singular,
    spelled_out,
    split,
    squash,
    type_noun,
)
from reach.inference.shape import Data, Shape

Family = tuple[Words, ...]
MAX_NOUN_WORDS = 3
# An object with no more properties than this may be the short form of a row.
MAX_SHORT_FORM = 3


class FieldDrafts(dict[str, FieldDraft]):
    """A resource's fields by name, which are also found by their spellings."""

    def __setitem__(self, name: str, found: FieldDraft) -> None:
        vars(self).clear()
        super().__setitem__(name, found)

    def __delitem__(self, name: str) -> None:
        vars(self).clear()
        super().__delitem__(name)

    @cached_property
    def by_spelling(self) -> dict[str, FieldDraft]:
        """Of several with one spelling, the first."""
        return {
            name: one
            for one in reversed(self.values())
            for name in (squash(one.name), one.name, one.spelling)
        }


@dataclass(eq=False)
class ResourceDraft:
    """The evidence for one resource, and what has been concluded from it."""

    # What its schema, or else its address, calls it.
    noun: Words
    shapes: list[Shape] = field(default_factory=list)
    lists: list[Endpoint] = field(default_factory=list)
    gets: list[Endpoint] = field(default_factory=list)
    # The lists of a special subset of its rows, such as the overdue ones.
    subsets: list[Endpoint] = field(default_factory=list)
    me: Endpoint | None = None
    # Those that create, update or delete it.
    writes: list[Endpoint] = field(default_factory=list)
    # Its rows are known only from inside another's.
    is_held: bool = False
    # The list of its parent that holds them, if only one does.
    holder: FieldDraft | None = None
    # It is another resource's rows in a role, such as a repository's collaborators, and is only listed.
    is_a_view: bool = False

    id: str = ""
    words: Words = ()
    fields: FieldDrafts = field(default_factory=FieldDrafts)
    key: str | None = None
    label: Words = ()
    time: str | None = None
    until: str | None = None
    parent: "ResourceDraft | None" = None
    within: str | None = None
    # The fields that its own addresses pick a row by.
    locators: list[str] = field(default_factory=list)
    # The fields that hold a row's own address, where other rows refer to it by that.
    addresses: set[str] = field(default_factory=set)
    reads: list[Data] = field(default_factory=list)
    verbs: dict[str, Data] = field(default_factory=dict)

    @property
    def endpoints(self) -> list[Endpoint]:
        """Its lists, then its gets."""
        return [*self.lists, *self.gets]

    @cached_property
    def nouns(self) -> list[Words]:
        """What its schemas and addresses call it. Asked for only once its reads are settled."""
        is_a_part = not self.lists and not any(e.steps[-1].arguments for e in self.gets)
        by_address = (
            []
            if is_a_part and len(self.noun) > 1
            else [
                e.noun
                for e in self.endpoints
                if not is_initials(e.noun) and not is_among(e.noun, "sure_list_words")
            ]
        )
        return list(dict.fromkeys(filter(None, [self.noun, *by_address])))

    @cached_property
    def own_words(self) -> frozenset[str]:
        """The words of its nouns."""
        return frozenset(word for noun in self.nouns for word in noun)

    @property
    def is_of_people(self) -> bool:
        """Whether its rows are people who use the system."""
        return self.me is not None or self.is_a_view or is_among(self.noun[-1:], "people")

    @property
    def scalars(self) -> list[FieldDraft]:
        """Its fields that hold one plain value."""
        return [found for found in self.fields.values() if found.is_scalar]

    @property
    def handle(self) -> str | None:
        """The text that its own addresses pick a row by, such as a login."""
        return next((name for name in self.locators if self.fields[name].identifies), None)

    def field_spelled(self, *spellings: str) -> FieldDraft | None:
        """The field of the first of these names that it has, with or without its own noun in front."""
        known = self.fields.by_spelling
        return next(
            (known[p + name] for name in spellings for p in self._prefixes if p + name in known), None
        )

    @cached_property
    def _prefixes(self) -> list[str]:
        return ["", *("".join(noun[start:]) for noun in self.nouns for start in range(len(noun)))]

    def field_listed(self, vocabulary: str) -> FieldDraft | None:
        """Its plain field that comes first in a word list."""
        found = self.field_spelled(*lang.words(f"api.{vocabulary}"))
        return found if found and found.is_scalar else None

    def is_named_in(self, found: FieldDraft) -> bool:
        """Whether a field's first word opens with a word for the resource, as "order number" does."""
        return any(first.startswith(word) for first in found.words[:1] for word in self.words)

    def unowned(self, said: Words) -> Words:
        """The words of a name without those for this resource: `number`, of an order's `order_number`."""
        return tuple(word for word in said if word not in self.own_words)

    def is_called(self, word: str) -> bool:
        """Whether a word, in either number, is one of those of its nouns."""
        return self.own_words.issuperset(singular((word,)))

    def in_role(self, role: str) -> list[FieldDraft]:
        """The field that its contract states to be its `key`, `label` or `time`, if any."""
        return [found for found in self.scalars if found.shape.get("x-role") == role]

    def ancestors(self) -> Iterator[tuple[str, "ResourceDraft"]]:
        """Each resource that it lives under, nearest first, with the path to it."""
        draft, path = self, ""
        while draft.parent:
            path = f"{path}.{draft.within}".lstrip(".")
            draft = draft.parent
            yield path, draft


class ResourceDrafts(list[ResourceDraft]):
    """All of a source's resources, once it is settled which there are."""

    # The one currency of its amounts, if it has only one.
    currency: str | None = None
    # Whether it counts all its amounts in cents.
    counts_cents = False

    @cached_property
    def proper(self) -> list[ResourceDraft]:
        """Those that can be referred to and changed: all but the views."""
        return [draft for draft in self if not draft.is_a_view]

    @cached_property
    def _ranked(self) -> list[ResourceDraft]:
        """Where several answer to one name, the later wins."""
        return sorted(self.proper, key=lambda draft: (not draft.lists, -len(draft.endpoints)))[::-1]

    @cached_property
    def _by_family(self) -> dict[Family, ResourceDraft]:
        return {endpoint.family: draft for draft in self._ranked for endpoint in draft.endpoints}

    @cached_property
    def _by_noun(self) -> dict[str, ResourceDraft]:
        by_address = {"".join(noun): draft for draft in self._ranked for noun in draft.nouns}
        in_full = {"".join(spelled_out(draft.noun)): draft for draft in self._ranked}
        return in_full | by_address | {"".join(draft.noun): draft for draft in self._ranked}

    @cached_property
    def _by_schema(self) -> dict[str, ResourceDraft]:
        return {shape.name: draft for draft in self._ranked for shape in draft.shapes if shape.name}

    @cached_property
    def _by_id(self) -> dict[str | None, ResourceDraft]:
        return {draft.id: draft for draft in self}

    @cached_property
    def people(self) -> ResourceDraft | None:
        """The resource whose rows are the system's users."""
        listed = {"".join(draft.noun): draft for draft in self.proper if draft.endpoints}
        own = next((draft for draft in self if draft.me), None)
        if own and own.endpoints:
            return own
        staff = [draft for draft in listed.values() if _is_of_staff(draft)]
        return listed.get(named(listed, "people") or "") or own or (staff[0] if len(staff) == 1 else None)

    @cached_property
    def by_role(self) -> dict[str, list[ResourceDraft]]:
        """The resources whose rows may have a role or a type, by each word for one."""
        found = defaultdict(list)
        for draft in self.proper:
            role = draft.field_listed("roles")
            for word in {word for words in role.codes.values() for word in words} if role else ():
                found[word].append(draft)
        return found

    def by_id(self, id: str | None) -> ResourceDraft | None:
        """The resource that a field refers to."""
        return self._by_id.get(id)

    def called(self, noun: Words) -> ResourceDraft | None:
        """The resource of this noun."""
        return self._by_noun.get("".join(singular(noun))) or self._by_noun.get(
            "".join(singular(spelled_out(noun)))
        )

    @cached_property
    def _by_identifier(self) -> dict[str, list[ResourceDraft]]:
        found = defaultdict(list)
        for draft in self.proper:
            for one in draft.scalars if not draft.is_held else ():
                if one.identifies or one.name == draft.key:
                    is_its_own = one.name in draft.locators or draft.is_named_in(one)
                    found[one.spelling].append((not is_its_own, draft.label in ((), (draft.key,)), draft))
        return {
            name: [draft for *_, draft in sorted(ranked, key=lambda entry: entry[:2])]
            for name, ranked in found.items()
        }

    def keyed_by(self, spelling: str) -> list[ResourceDraft]:
        """The resources that have a key or an identifier of this name, the likeliest owner first."""
        return self._by_identifier.get(spelling, [])

    def worded(self, noun: Words) -> ResourceDraft | None:
        """The one resource that its summaries call so: a stock item, where the address says `stock`."""
        found = [
            draft
            for draft in self.proper
            if " ".join(noun) in draft.words
            or any(" ".join(noun) in from_grammars("nouns", e.titles[0]) for e in draft.lists)
        ]
        return found[0] if len(found) == 1 else None

    def abbreviated(self, noun: Words) -> ResourceDraft | None:
        """The one resource that a shorter noun can mean."""
        short = singular(noun)
        found = [draft for draft in self.proper if is_short_for(short, draft.noun)]
        if not found and is_initials(short):
            found = [draft for draft in self.proper if is_abbreviation(short[0], "".join(draft.noun))]
        return found[0] if len(found) == 1 else None

    def named_in(self, words: Words) -> tuple[ResourceDraft, Words] | None:
        """The resource that some of these words name, and the rest of them: `cancel order` names an order."""
        for size in range(MAX_NOUN_WORDS, 0, -1):
            for start in range(len(words) - size + 1):
                if (draft := self.called(words[start : start + size])) and not draft.is_held:
                    return draft, (*words[:start], *words[start + size :])
        return None

    def of_schema(self, name: str) -> ResourceDraft | None:
        """The resource whose rows have the schema of this name."""
        return self._by_schema.get(name)

    def kind_of(self, row: Shape, said: Words) -> ResourceDraft | None:
        """The resource that an object is a row of, where a field of these words holds it."""
        held = next((draft for draft in self if draft.is_held and draft.shapes[0].node is row.node), None)
        if found := held or self.of_schema(row.name):
            return found if found.is_held or _is_picked_out(found, row) else None
        tags = row.properties["type"].choices if "type" in row.properties else []
        nouns = [*(split(str(tag)) for tag in tags[:1] if len(tags) == 1), type_noun(row.name), said]
        # A `usual_doctor` is a doctor.
        nouns += [said[1:]] if len(said) > 1 and len(row.properties) <= MAX_SHORT_FORM else []
        found = next(filter(None, map(self.called, nouns)), None)
        found = found or (self.people if is_among(singular(said), "person_roles") else None)
        return found if found and _is_picked_out(found, row) else None

    def at(self, steps: list[PathSegment]) -> ResourceDraft | None:
        """The resource that is read at this address."""
        return self._by_family.get(tuple(step.noun for step in steps))

    def picked_by(self, steps: list[PathSegment]) -> ResourceDraft | None:
        """The resource that an address's last step picks a row of."""
        by_argument = (self.called(split(name)[:-1] or split(name)) for name in steps[-1].arguments[-1:])
        return self.at(steps) or self.called(steps[-1].noun) or next(by_argument, None)

    def named_by(self, argument: EndpointArgument) -> ResourceDraft | None:
        """The resource that an argument such as `ticket_id` or `channel` picks a row of."""
        said = split(argument.leaf)
        return (
            self.called(said[:-1] if is_among(said[-1:], "keys") else said)
            if argument.shape.is_scalar
            else None
        )

    def parent_of(self, endpoint: Endpoint) -> ResourceDraft | None:
        """The resource that it needs a row of: by its address, or for a list, by a required argument."""
        if picking := [at for at, step in enumerate(endpoint.steps[:-1]) if step.arguments]:
            return self.picked_by(endpoint.steps[: picking[-1] + 1])
        needed = (one for one in endpoint.inputs.values() if one.required and endpoint.gives_many)
        return (
            None
            if endpoint.writes
            else next(filter(None, (self.picked_in(endpoint, i) for i in needed)), None)
        )

    def picked_in(self, endpoint: Endpoint, argument: EndpointArgument) -> ResourceDraft | None:
        """The resource that a list's argument picks a row of: an order, in `/order/track?id=`."""
        is_bare = is_among(split(argument.leaf), "keys") and len(endpoint.steps) > 1
        return self.called(endpoint.steps[-2].noun) if is_bare else self.named_by(argument)


def _is_of_staff(draft: ResourceDraft) -> bool:
    """Whether its rows, which nobody creates here, have names and what only those who work somewhere have."""
    properties = draft.shapes[0].properties
    has_a_name = named(properties, "whole_names", "given_names")
    is_a_role = is_among(draft.noun[-1:], "staff_roles") or says(draft.noun[-1], "agent_noun")
    return bool(is_a_role and has_a_name and named(properties, "staff_facts"))


def _is_picked_out(draft: ResourceDraft, row: Shape) -> bool:
    """Whether an object holds enough to tell which of a resource's rows it is."""
    shared = [name for shape in draft.shapes for name in shape.properties if name in row.properties]
    # What has `part_id` where a part has `id` is a line that refers to one.
    pointers = (name for name in row.properties if name not in shared and is_key_like(split(name)))
    if any(singular(split(name)[:-1]) in draft.nouns for name in pointers):
        return False
    return any(is_among(split(name)[-1:], "keys", "handles", "numbers") for name in shared)

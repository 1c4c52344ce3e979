"""One way to cut a request into items, and the account of which of them have been used."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from operator import itemgetter

from reach.parse.tasks.lexicon import Kind, Meaning
from reach.parse.tasks.linking import LinkedText
from reach.parse.tasks.segments import Segment
from reach.query.schema import Schema, joined
from reach.query.tables import Tables
from reach.query.tokens import word_set
from reach.types.task import Focus, Link, Task

# What a reference costs, of a word's worth.
HOP = 0.12
# What a word is worth that is harmless to pass over, and one that is a mark.
PASSED_OVER, MARK = 0.3, 0.75
_PER_ITEM = 0.04


@dataclass(frozen=True, slots=True)
class Referent:
    """Rows that a pronoun may mean. `goal` is set if an earlier part of this request has yet to make them."""

    focus: Focus
    goal: int | None = None


@dataclass(slots=True)
class Conversation:
    """What a request may lean on."""

    now: datetime
    # Oldest first.
    referents: list[Referent] = field(default_factory=list)
    # The task that a fragment would follow up or correct.
    base: Task | None = None
    # The last question, whose answer may have named the person that "she" now means.
    answered: Task | None = None
    # The argument that the user has been asked for.
    expecting: str | None = None
    # The names that the user goes by.
    user_names: tuple[str, ...] = ()
    # The router's probability for each capability.
    priors: dict[str, float] = field(default_factory=dict)


class _Index:
    """One list of meanings, arranged for what every rule of every reading asks about it."""

    __slots__ = ("best", "kinds", "marks", "meanings", "paths", "resources")

    def __init__(self, meanings: list[Meaning]) -> None:
        self.meanings = meanings
        self.kinds: dict[Kind, list[Meaning]] = {}
        self.marks: dict[str, Meaning] = {}
        # The best quality of each kind, and as a word for each resource.
        self.best: dict[Kind, float] = {}
        self.resources: dict[str, float] = {}
        self.paths: dict[tuple[str, Kind, str], list[tuple[float, str, Meaning]]] = {}
        for meaning in meanings:
            kind, quality = meaning.kind, meaning.quality
            self.kinds.setdefault(kind, []).append(meaning)
            if quality > self.best.get(kind, 0):
                self.best[kind] = float(quality)
            if kind == "mark":
                self.marks.setdefault(meaning.name, meaning)
            elif kind == "resource" and quality > self.resources.get(meaning.resource, 0):
                self.resources[meaning.resource] = quality


_NO_MEANINGS = _Index([])


@dataclass(slots=True, eq=False)
class Item:
    """A stretch of the request, with those of its meanings that this reading can use."""

    start: int
    end: int
    meanings: list[Meaning]
    segment: Segment
    weight: float
    # It is back-story: it may help, and is not missed if it does not.
    soft: bool = False
    place: int = 0
    role: str | None = None
    target: str = ""
    quality: float = 0.0
    gain: float = 0.0
    _index: _Index = field(default=_NO_MEANINGS, repr=False)

    def use_as(self, other: "Item") -> None:
        """Take on the use that the same item has in another frame."""
        self.role, self.target, self.quality, self.gain = other.role, other.target, other.quality, other.gain

    def index(self) -> _Index:
        """Its meanings as they are now. A rule gives it a new list, and never changes one in place."""
        if self._index.meanings is not self.meanings:
            self._index = _Index(self.meanings)
        return self._index

    def of(self, kind: Kind) -> list[Meaning]:
        """Its meanings of one kind."""
        return self.index().kinds.get(kind, [])

    def mark(self, *names: str) -> Meaning | None:
        """The first of these marks that it can be."""
        marks = self.index().marks
        for name in names if marks else ():
            if name in marks:
                return marks[name]
        return None

    def best(self, *kinds: Kind) -> float:
        """The quality of its best meaning of these kinds."""
        qualities, best = self.index().best, 0.0
        for kind in kinds:
            if kind in qualities and qualities[kind] > best:
                best = qualities[kind]
        return best

    @property
    def gives_the_order(self) -> bool:
        """Whether it stands where an order's verb does."""
        return self.start in self.segment.verbs_at


class Frame:
    """The items of one request, for one resource and perhaps one of its verbs."""

    def __init__(
        self, linked: LinkedText, tables: Tables, conversation: Conversation, resource: str, items: list[Item]
    ) -> None:
        self.linked, self.tables, self.conversation, self.resource = linked, tables, conversation, resource
        self.schema: Schema = tables.schema
        self.items = [
            Item(i.start, i.end, i.meanings, i.segment, i.weight, i.soft, n, _index=i.index())
            for n, i in enumerate(items)
        ]
        # Added to the score for how well the parts fit together.
        self.bonus = 0.0
        # A time that may be past or to come is past, whatever the rows suggest.
        self.looks_back = False
        # The reading is a question, so it may lean further on guesses than a write.
        self.asks = False

    def copy(self) -> "Frame":
        """A frame that can go another way from here."""
        other = Frame(self.linked, self.tables, self.conversation, self.resource, self.items)
        for own, theirs in zip(self.items, other.items, strict=True):
            theirs.use_as(own)
        other.bonus, other.asks = self.bonus, self.asks
        return other

    def text(self, item: Item) -> str:
        """An item's words, in lower case."""
        return self.linked.low(item.start, item.end)

    def previous_word(self, item: Item) -> str:
        """The token before an item, in lower case; empty at the text's start."""
        return self.linked.low(max(item.start - 1, 0), item.start)

    def next_word(self, item: Item) -> str:
        """The token after an item in its segment, in lower case; empty at the segment's end."""
        return self.linked.low(item.end, min(item.end + 1, item.segment.end))

    def says_a_state(self, item: Item) -> bool:
        """Whether 的 or "'s" follows it, so that it describes rows."""
        return self.next_word(item) in word_set("marks.after_a_description")

    def codes_inside(self, item: Item) -> list[Meaning]:
        """The resource's own codes that are a part of a time: the 下午 of 周五下午."""
        inside = (
            found
            for (start, end), found in self.linked.meanings.items()
            if item.start < start and end == item.end
        )
        return [
            m
            for found in inside
            for m in found
            if m.kind == "code" and m.resource == self.resource and m.quality > 0.9
        ]

    def take(self, item: Item, role: str, target: str = "", quality: float = MARK) -> None:
        """Count an item as used."""
        item.role, item.target, item.quality = role, target, quality
        item.gain = item.weight * quality * (0.6 if item.soft else 1)

    def doubt(self, *items: Item) -> None:
        """Count items as not understood after all."""
        for item in items:
            item.role, item.gain, item.meanings = None, 0, [Meaning("literal", "doubt")]

    def items_saying(self, key: str, group: str | int = 0) -> list[Item]:
        """The items that one of the languages' patterns, or a group of it, touches."""
        found = self.linked.search(key)
        if found is None or (group and group not in found.groupdict()):
            return []
        start, end = self.linked.span_of(*found.span(group)) or (0, 0)
        return [item for item in self.items if item.start < end and start < item.end]

    def marked_as(self, target: str) -> list[Item]:
        """The items that were used for something."""
        return [item for item in self.items if item.target == target]

    def free(self, *, soft: bool | None = False) -> Iterator[Item]:
        """The items not yet used: of the request proper, of its back-story, or with None of both."""
        return (item for item in self.items if item.role is None and soft in (None, item.soft))

    def marked(self, *names: str) -> list[Item]:
        """The free items of the request proper that can be one of these marks."""
        return [
            i
            for i in self.items
            if i.role is None and not i.soft and not i.index().marks.keys().isdisjoint(names)
        ]

    def has(self, *names: str) -> bool:
        """Whether any item of the request proper, used or not, can be one of these marks."""
        for item in self.items:
            if not item.soft and (marks := item.index().marks) and not marks.keys().isdisjoint(names):
                return True
        return False

    def before(self, item: Item, within: int = 1) -> list[Item]:
        """The items before it in its segment, nearest first."""
        near = self.items[item.place - within if item.place > within else 0 : item.place]
        return [i for i in reversed(near) if i.segment is item.segment]

    def after(self, item: Item, within: int = 1) -> list[Item]:
        """The items after it in its segment, nearest first."""
        return [i for i in self.items[item.place + 1 : item.place + 1 + within] if i.segment is item.segment]

    def around(self, item: Item, within: int = 2) -> list[Item]:
        """The items near it in its segment, nearest first, and the earlier of two as near."""
        return sorted(
            [*self.before(item, within), *self.after(item, within)], key=lambda i: abs(i.place - item.place)
        )

    def paths(self, item: Item, resource: str, kind: Kind = "field") -> list[tuple[float, str, Meaning]]:
        """The fields, reached from a resource, that an item's meanings are about; the likeliest first."""
        index, key = item.index(), (resource, kind, self.resource)
        if kind not in index.kinds:
            return []
        if key not in index.paths:
            index.paths[key] = self._paths(item, resource, kind)
        return list(index.paths[key])

    def _paths(self, item: Item, resource: str, kind: Kind) -> list[tuple[float, str, Meaning]]:
        routes, found = self.schema.routes_from(resource), []
        # The word for the rows themselves is no part of some field's name.
        least = self.names_resource(item, self.resource) - 0.2 if kind == "field" else 0
        for meaning in item.of(kind):
            for rank, prefix in enumerate(
                routes.get(meaning.resource, ())[:4] if not meaning.verb and meaning.quality > least else ()
            ):
                hops = len(self.schema.steps(resource, prefix)) if prefix else 0
                if kind == "field" and ((hops > 1 and meaning.quality < 0.8) or (hops and least > 0.7)):
                    continue
                found.append(
                    (meaning.quality - HOP * hops - 0.01 * rank, joined(prefix, meaning.name), meaning)
                )
        return sorted(found, key=lambda each: -each[0])

    def field_among(
        self, items: Sequence[Item], resource: str, fits: Callable[[str], object]
    ) -> tuple[Item, str, float] | None:
        """The first of these items that is free and names a field that fits."""
        for item in items:
            if item.role is not None:
                continue
            found = [(q, path) for q, path, _ in self.paths(item, resource) if fits(path)]
            if len(found) == 1:
                quality, path = found[0]
                return item, path, quality
            if found:
                # Two parts of one field's name outweigh a synonym: "sold the most seats".
                near = (o for o in self.around(item, 3) if o.role is None and not o.of("mark"))
                allied = {
                    path for other in near for _, path, m in self.paths(other, resource) if m.quality < 0.9
                }
                quality, path = max(found, key=lambda each: each[0] + 0.2 * (each[1] in allied))
                return item, path, quality
        return None

    def names_resource(self, item: Item, resource: str) -> float:
        """How well an item is a word for a resource."""
        return item.index().resources.get(resource, 0)

    def links(self) -> list[Link]:
        """What each used item was taken for."""
        return [
            Link.model_validate({"text": self.linked.raw(i.start, i.end), "role": i.role, "target": i.target})
            for i in self.items
            if i.role and i.role != "passed"
        ]


def _length_bonus(length: int, weight: float, usable: list[tuple[float, Meaning]]) -> float:
    """Several words that are all of one name, or of one mark, are seldom so by chance."""
    return (
        0.15 * (weight > 2 and any(m.kind == "name" and m.quality > 0.8 for _, m in usable))
        + 0.2 * (weight > 2 and any(m.kind == "mark" for _, m in usable))
        + 0.2 * (length == 2 and any(m.name in ("overdue", "overspent") for _, m in usable))
        + 0.25 * (length > 2 and any(m.kind == "light" for _, m in usable))
    )


def cut_into_items(
    linked: LinkedText, segments: Sequence[Segment], worth: Callable[[Meaning], float]
) -> list[Item]:
    """The stretches, none overlapping, whose meanings are worth most. `worth` is 0 for the unusable."""
    heads = any(segment.is_head for segment in segments)
    segment_at = {place: segment for segment in segments for place in range(segment.start, segment.end)}
    ending: dict[int, list[tuple[int, float, list[Meaning]]]] = {}
    for (start, end), meanings in linked.meanings.items():
        usable = [(value, meaning) for meaning in meanings if (value := worth(meaning)) > 0]
        if usable and start in segment_at and end - 1 in segment_at:
            weight = linked.weight(start, end)
            long = _length_bonus(end - start, weight, usable) if end - start > 1 else 0
            gain = (max(usable, key=itemgetter(0))[0] + long) * max(weight, 0.2) - _PER_ITEM
            ending.setdefault(end, []).append((start, gain, [meaning for _, meaning in usable]))
    best: list[tuple[float, int, list[Meaning]]] = [(0, 0, [])]
    for end in range(1, len(linked.tokens) + 1):
        ways = [(best[start][0] + gain, start, meanings) for start, gain, meanings in ending.get(end, ())]
        best.append(max([(best[end - 1][0], end - 1, []), *ways], key=itemgetter(0)))
    items, end = [], len(linked.tokens)
    while end:
        _, start, meanings = best[end]
        if start in segment_at and (meanings or not linked.is_small(start)):
            segment = segment_at[start]
            soft = heads and segment.mood == "statement" and not any(m.kind == "text" for m in meanings)
            items.append(Item(start, end, meanings, segment, max(linked.weight(start, end), 0.2), soft))
        end = start
    return items[::-1]

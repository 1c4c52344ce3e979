"""How a catalog says that its routes are asked for."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from reach import lang
from reach.catalog.catalog import Catalog
from reach.catalog.route import Route
from reach.parse.arguments.choices import phrases_of
from reach.parse.arguments.slots import EMPTY_WORDS, MAX_DESCRIPTION_CHARS, Form, Slot, form_of
from reach.parse.values.normalized import NormalizedText, normalize, rx, stem
from reach.parse.values.times import lean_of
from reach.words import split_camel, terms

MAX_EXAMPLES = 60
# A word that this share of a language's examples use is the route's own; the rest name things.
USUAL_SHARE = 0.3
_WISHES = frozenset(terms(" ".join(lang.words("references.wishes"))))


@dataclass
class RouteWording:
    """The words by which one route is asked for."""

    route: Route
    # The terms in the names of the catalog's writes.
    rival_words: frozenset[str] = frozenset()
    # The terms in the names of all its routes.
    other_names: frozenset[str] = frozenset()

    @cached_property
    def form(self) -> Form:
        """Its arguments."""
        return form_of(self.route.params)

    @cached_property
    def examples(self) -> list[NormalizedText]:
        """The first of its examples."""
        return [normalize(example) for example in self.route.examples[:MAX_EXAMPLES]]

    @cached_property
    def title_words(self) -> frozenset[str]:
        """The terms of its id and title."""
        return frozenset(terms(_name_of(self.route))) - EMPTY_WORDS

    @cached_property
    def action_words(self) -> frozenset[str]:
        """The terms that name the action itself: those of its id and title, and its examples' usual ones."""
        words = set(self.title_words)
        for english in (True, False):
            own = [set(terms(example.low)) for example in self.examples if example.low.isascii() == english]
            uses = Counter(term for example in own for term in example)
            words.update(term for term, count in uses.items() if count >= max(USUAL_SHARE * len(own), 2))
        words.update(term for named in self._kinds.values() for term in named)
        if not self.examples:
            words.update(terms(self.route.description)[: 1 if self.route.description.isascii() else 6])
        return frozenset(term for term in words - EMPTY_WORDS - _WISHES if not any(map(str.isdigit, term)))

    @cached_property
    def _kinds(self) -> dict[str, set[str]]:
        """The terms for each kind of a write: which ticket to open is as much the action as opening one."""
        kinds: dict[str, set[str]] = {}
        for slot in self.form.of("choice") if self.route.writes else ():
            if slot.required and slot.is_called("references.kind_argument"):
                for key, phrase in phrases_of(slot).items():
                    kinds.setdefault(str(phrase.value), set()).update(terms("".join(key)))
        return kinds

    def verbs_for(self, arguments: Mapping[str, Any]) -> frozenset[str]:
        """The terms that name one call of it: a repair is not also called an exchange."""
        given = set(map(str, arguments.values()))
        return self.action_words.difference(*(t for kind, t in self._kinds.items() if kind not in given))

    @cached_property
    def thing_words(self) -> frozenset[str]:
        """The terms for the records that it acts on: the "order" of `order_no`."""
        return frozenset(term for slot in self.form.of("identifier") for term in slot.label)

    @cached_property
    def asking(self) -> frozenset[str]:
        """The terms that say what to do, as opposed to what to do it with."""
        return self.action_words | frozenset(terms(self.route.description[:200].partition(". ")[0]))

    @cached_property
    def verbs(self) -> frozenset[str]:
        """The action's terms, less those for what it acts on."""
        return self.action_words - self.thing_words

    @cached_property
    def own_name(self) -> frozenset[str]:
        """The words of its id and title as spelled: in "create a booking", "booking" is no gerund."""
        return frozenset(rx("[a-z]+").findall(split_camel(_name_of(self.route)).lower()))

    @cached_property
    def described_by(self) -> frozenset[str]:
        """The terms of its name, its description and its arguments' names."""
        labels = (term for slot in self.form.slots for term in slot.label)
        return self.title_words.union(terms(self.route.description[:MAX_DESCRIPTION_CHARS]), labels)

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """Every term that the catalog uses of it, in its examples too."""
        said = (term for example in self.examples for term in terms(example.low))
        about = (term for slot in self.form.slots for term in slot.about)
        return self.described_by.union(self.action_words, said, about)

    @cached_property
    def identifying(self) -> list[Slot]:
        """The arguments that say which record is meant."""
        return [
            slot
            for slot in self.form.slots
            if len(slot.path) == 1 and not slot.schema.get("sensitive")
            and (slot.kind == "identifier" or slot.path[0] in self.looked_up)
        ]  # fmt: skip

    @cached_property
    def lists(self) -> bool:
        """Whether it is known to give a list of rows."""
        named = not set(terms(_name_of(self.route))).isdisjoint(map(stem, lang.words("accounting.listing")))
        return not self.route.writes and (named or self.narrows_by_time)

    @cached_property
    def looks_ahead(self) -> bool:
        """Whether its examples are about days that are to come."""
        leans = [lean_of(example.low) for example in self.examples]
        return leans.count(1) > 2 * leans.count(-1)

    @property
    def runs_unseen(self) -> bool:
        """Whether its first write is made with nobody's yes."""
        first = next((contract for contract in self.route.contracts if contract.writes), None)
        return first is not None and not (
            first.needs_confirmation or first.delegates or first.auth.level == "dangerous"
        )

    @property
    def does_something(self) -> bool:
        """False for a mere label, which takes no arguments and is only handed back."""
        return self.runs_here or bool(self.form.slots)

    @cached_property
    def looked_up(self) -> frozenset[str]:
        """The arguments that a read supplies."""
        return frozenset(name for contract in self.route.contracts for name in contract.lookup)

    @property
    def runs_here(self) -> bool:
        """False for a route that is only handed back, as the labels of a classifier are."""
        return any(contract.adapter for contract in self.route.contracts)

    @property
    def narrows_by_time(self) -> bool:
        """Whether a time range filters its result, as opposed to pointing out a record."""
        route = self.route
        return not route.writes and not route.spec and any(c.returns.time_field for c in route.contracts)

    def is_named_in(self, text: str, *, verb_only: bool = False) -> bool:
        """Whether a text has a word for the action."""
        words = self.verbs if verb_only else self.action_words
        return not words.isdisjoint(terms(text))

    def verb_opens(self, text: str) -> bool:
        """Whether the text begins with a word for the action, as "track OD2" does."""
        return not self.verbs.isdisjoint(terms(text)[:1])

    def cues_in(self, low: str, key: str) -> list[tuple[int, int]]:
        """Where a text has a pack's pattern, unless that opens with the action's name, as "keep it" may."""
        matches = lang.pattern(key).finditer(low)
        return [found.span() for found in matches if self.title_words.isdisjoint(terms(found[0])[:1])]

    def spans_in(self, low: str) -> list[tuple[int, int]]:
        """Where the text has the words that ask for this route."""
        words = [
            word.span() for word in rx("[a-z]{2,}(?![\\w-])").finditer(low) if stem(word[0]) in self.asking
        ]
        return words + [
            (at, at + 2)
            for at in range(len(low))
            if not low[at].isascii() and low[at : at + 2] in self.asking
        ]

    def has_example(self, test: Callable[[NormalizedText], object]) -> bool:
        """Whether one of its examples passes a test."""
        return any(map(test, self.examples))


def _name_of(route: Route) -> str:
    title = route.title or ""
    return " ".join([route.id, *([title] if isinstance(title, str) else title.values())])


_KNOWN: WeakKeyDictionary[Catalog, dict[str, RouteWording]] = WeakKeyDictionary()


def wording_of(catalog: Catalog, action: str) -> RouteWording:
    """A route's wording. Its parts are worked out when they are first needed."""
    if catalog not in _KNOWN:
        writes = (_name_of(route) for route in catalog.routes.values() if route.writes)
        rivals = frozenset(terms(" ".join(writes))) - EMPTY_WORDS
        names = frozenset(terms(" ".join(map(_name_of, catalog.routes.values())))) - EMPTY_WORDS
        _KNOWN[catalog] = {id: RouteWording(route, rivals, names) for id, route in catalog.routes.items()}
    return _KNOWN[catalog][action]

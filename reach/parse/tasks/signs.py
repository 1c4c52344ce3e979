"""Find the signs that a reading is not what was meant, though it leaves no word unused.

No sign proves anything. `confidence.py` has what each was found to be worth.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from reach.parse.tasks.accounting import FAMILIAR, gives_what_is_left
from reach.parse.tasks.frame import Item
from reach.parse.tasks.lexicon import OF_THE_CATALOG, Kind, Meaning, grammar_says
from reach.parse.tasks.linking import matches
from reach.parse.tasks.readings import Reading
from reach.query.clauses import comparisons, paths_in
from reach.query.schema import LABEL, PathField
from reach.query.tokens import word_set

# A link of this quality is by the catalog's own word; below the other, it is a guess.
EXACT, LOOSE = 0.95, 0.7
# More rows than these are a long list, and a large change.
LONG, LARGE = 10, 5
_TAKEN_BY: dict[str, tuple[Kind, ...]] = {
    "row": ("name",),
    "condition": ("code", "name", "field"),
    "field": ("field", "resource"),
    "query": ("field",),
    "resource": ("resource", "verb", "field"),
    "action": ("verb", "code", "resource"),
    "value": ("code", "name", "field", "resource"),
}


@dataclass(frozen=True, slots=True)
class _Used:
    """An item that was taken for something of the catalog's."""

    item: Item
    role: str
    meaning: Meaning
    # The fields that its target goes through.
    steps: tuple[PathField, ...]

    @property
    def is_a_label(self) -> bool:
        """Whether it names a row, which is often done in part."""
        return (self.meaning.kind, self.meaning.name) == ("name", LABEL)


class _Evidence:
    """A reading's items, sorted by what was made of them."""

    def __init__(self, reading: Reading) -> None:
        self.reading, self.frame, self.linked = reading, reading.frame, reading.frame.linked
        self.task, self.query = reading.task, reading.task.query
        self.asks = reading.task.verb is None
        left = [i for i in self.frame.items if i.role in (None, "passed") and not i.segment.widens]
        content = [item for item in left if not self.linked.all_small(item.start, item.end)]
        self.passed = [i for i in content if not (i.soft or i.of("mark") or self._is_known_harmless(i))]
        self.told = [item for item in content if item.soft]
        self.marks = [item for item in left if item.of("mark") and not item.soft]
        self.used = [used for item in self.frame.items if (used := self._as_used(item))]
        self.moods = {item.segment.mood for item in self.frame.items}

    def _is_known_harmless(self, item: Item) -> bool:
        """Whether it is mere courtesy, a count of what was named, or a word of the team's own examples."""
        said = self.frame.text(item)
        is_courtesy = said in word_set("literal.polite") or said in word_set("marks.courtesy")
        return is_courtesy or item.quality == FAMILIAR or bool(item.of("number"))

    def best_anywhere(self, item: Item, *kinds: Kind) -> float:
        """The quality of its best meaning, also of those that this reading cannot reach."""
        return self.linked.best_at(item.start, item.end, *(kinds or OF_THE_CATALOG))

    def _as_used(self, item: Item) -> _Used | None:
        if item.role not in _TAKEN_BY or item.best("number", "time", "literal", "text"):
            return None
        meanings = [meaning for meaning in item.meanings if meaning.kind in _TAKEN_BY[item.role]]
        has_a_path = item.target and item.role in ("row", "condition", "field", "query")
        steps = self.frame.schema.steps(self.task.resource, item.target) if has_a_path else ()
        target = (steps[-1].resource.id, steps[-1].name) if steps else None
        own = [meaning for meaning in meanings if (meaning.resource, meaning.name) == target]
        best = max(own or meanings, key=lambda meaning: meaning.quality, default=None)
        return _Used(item, item.role, best, steps) if best else None

    def taken(self, *roles: str, where: Callable[[_Used], object] = bool) -> list[Item]:
        """The items that were used in one of these roles, or in any, and that pass a test."""
        return [used.item for used in self.used if (not roles or used.role in roles) and where(used)]

    def marked(self, *names: str) -> list[Item]:
        return [item for item in self.marks if item.mark(*names)]

    @cached_property
    def loose(self) -> list[Item]:
        """The words that were passed over, or linked by anything but the catalog's own word."""
        return [*self.passed, *self.taken(where=lambda u: u.meaning.quality < EXACT and not u.is_a_label)]

    @cached_property
    def is_pinned(self) -> bool:
        return any(item.role == "row" and "." not in item.target for item in self.frame.items)

    @cached_property
    def is_unnamed(self) -> bool:
        """Whether neither the kind of row nor a row of that kind is named."""
        nouns = (item for item in self.frame.items if item.role == "resource")
        is_named = any(self.frame.names_resource(noun, self.task.resource) > 0.8 for noun in nouns)
        return not (self.is_pinned or is_named or self.taken("condition", "row", where=self._is_a_kind))

    def _is_a_kind(self, used: _Used) -> bool:
        """The plural of a code or a tag is a word for the rows that have it: "cats", "bugs"."""
        is_its_own = len(used.steps) == 1 or (len(used.steps) == 2 and used.steps[0].attribute.many)
        said = self.frame.text(used.item)
        return is_its_own and used.meaning.quality >= EXACT and grammar_says("is_plural", said)

    @cached_property
    def coverage(self) -> float:
        """How much of the request proper is explained."""
        proper = [i for i in self.frame.items if not (i.soft or i.mark("purpose") or i.segment.widens)]
        return sum(item.gain for item in proper) / (sum(item.weight for item in proper) or 1)


# A sign's name, and its words; or, for one about the whole reading, whether it holds.
Sign = tuple[str, list[Item] | bool]


def signs_of(reading: Reading) -> dict[str, list[Item]]:
    """Each sign that the reading shows, with the words that it is about."""
    evidence = _Evidence(reading)
    own = (_in_a_question, _in_an_answer) if evidence.asks else (_in_an_order,)
    found = (sign for signs in (_in_passed_words, _in_links, _in_the_whole, *own) for sign in signs(evidence))
    return {name: about if isinstance(about, list) else evidence.loose for name, about in found if about}


def _in_passed_words(e: _Evidence) -> Iterator[Sign]:
    text = e.frame.text

    def joins_two(joint: Item) -> bool:
        return len(sides := e.frame.around(joint, 1)) == 2 and sides[0].target == sides[1].target != ""

    def says_nothing(joint: Item) -> bool:
        """ "Every" is heeded by a list or a bulk order, and an opening "then" by the cut before it."""
        is_of_all = e.task.many or (e.asks and not e.query.gives_figures)
        return joins_two(joint) or bool(
            is_of_all if joint.mark("each") else joint.mark("then") and not joint.place
        )

    yield "word_passed", e.passed if e.asks else []
    yield "word_passed_in_an_order", [] if e.asks else e.passed
    yield "several_words_passed", e.passed if len(e.passed) > 1 else []
    yield "character_passed", [item for item in e.passed if item.of("light") and len(text(item)) == 1]
    yield "verb_passed", [item for item in e.passed if grammar_says("is_past", text(item))]
    yield "known_word_passed", [item for item in e.passed if e.best_anywhere(item) > LOOSE]
    yield "known_word_in_the_story", [item for item in e.told if e.best_anywhere(item) > 0.85]
    is_sorted = e.query.order_by and not e.query.limit
    gaps = [] if e.asks and gives_what_is_left(e.frame) and not e.query.count else e.marked("gap")
    yield "comparison_passed", [*gaps, *e.marked("increase", "decrease", "full", "compare", "later", "off")]
    yield "direction_passed", e.marked("to", "from") if e.asks and not is_sorted else []
    yield "pronoun_passed", e.marked("he", "it", "them", "one")
    yield "joint_passed", [item for item in e.marked("or", "each", "then") if not says_nothing(item)]
    yield "action_passed", e.marked("action", "update", "delete") if e.asks else []


def _in_links(e: _Evidence) -> Iterator[Sign]:
    frame, resource = e.frame, e.task.resource

    def is_outbid(used: _Used) -> bool:
        return e.best_anywhere(used.item) > used.meaning.quality + 0.08

    def is_another_noun(used: _Used) -> bool:
        return e.best_anywhere(used.item, "resource") > 0.75 and not frame.names_resource(used.item, resource)

    def fits_two_fields(used: _Used) -> bool:
        found = frame.paths(used.item, resource)
        return len(found) > 1 and found[0][0] - found[1][0] < 0.05 and found[0][1] != found[1][1]

    def is_inexact(used: _Used) -> bool:
        said = frame.text(used.item)
        return used.meaning.kind == "code" and all(said != code.data for code in used.item.of("code"))

    def is_to_come(used: _Used) -> bool:
        return matches("before_a_deed", e.linked.low(used.item.segment.start, used.item.start))

    def is_a_part(used: _Used) -> bool:
        return used.meaning.kind == "name" and not used.meaning.data

    def is_of_an_unnamed_row(used: _Used) -> bool:
        """Not so in "tickets of customers in York", which says whose town it is."""
        if len(used.steps) < 2 or used.steps[-1].name == LABEL or used.role == "row":
            return False
        owner = used.steps[-1].resource.id
        return all(frame.names_resource(noun, owner) < EXACT for noun in frame.marked_as(used.item.target))

    def is_everyday(used: _Used) -> bool:
        is_spelled = used.meaning.kind == "code" and not is_inexact(used)
        return bool(used.item.best("light", "mark")) and not is_spelled

    yield "field_inexact", e.taken("field", "query", where=lambda u: u.meaning.quality < EXACT)
    yield "field_guessed", e.taken("field", "query", where=lambda u: u.item.quality < LOOSE)
    yield "noun_guessed", e.taken("resource", where=lambda u: u.item.quality < LOOSE)
    yield "state_inexact", e.taken("condition", where=is_inexact)
    yield "state_by_its_opposite", e.taken(where=lambda u: u.meaning.negated)
    yield "state_to_come", e.taken("condition", "field", where=is_to_come)
    yield "part_of_a_text", e.taken("condition", where=is_a_part)
    yield "name_of_several", e.taken("row", "condition", where=lambda u: len(u.meaning.values) > 1)
    yield "by_the_thesaurus", e.taken("condition", "field", "resource", where=lambda u: u.meaning.indirect)
    yield "better_meaning_unused", e.taken("row", "condition", "field", "resource", where=is_outbid)
    yield "noun_taken_for_a_field", e.taken("field", where=is_another_noun)
    yield "two_fields_fit", e.taken("field", "condition", "query", where=fits_two_fields)
    yield "two_references_away", e.taken(where=lambda u: len(u.steps) > 2)
    yield "field_of_another_row", e.taken(where=is_of_an_unnamed_row)
    yield "everyday_word_linked", e.taken("row", "condition", "field", "value", where=is_everyday)


def _in_the_whole(e: _Evidence) -> Iterator[Sign]:
    priors, owner = e.frame.conversation.priors, e.frame.schema.resources[e.task.resource]
    capabilities = [owner.verbs[e.task.verb].capability] if e.task.verb else owner.capabilities
    prior = max((priors.get(id, 0) for id in capabilities), default=0)
    yield "rival_as_good", e.reading.margin < 0.1
    yield "rival_near", e.reading.margin < 0.5
    yield "little_explained", e.coverage < LOOSE
    yield "many_loose_words", len(e.loose) > 2
    is_routed_elsewhere = max(priors.values(), default=0) > prior + 0.3
    yield "question_routed_elsewhere" if e.asks else "order_routed_elsewhere", is_routed_elsewhere


def _in_a_question(e: _Evidence) -> Iterator[Sign]:
    query, paths = e.query, paths_in(e.query)
    is_indirect = all("." in (part.field or "") for part in comparisons(query.where))

    def is_dropped(used: _Used) -> bool:
        return not any(path.startswith(used.item.target) for path in paths)

    yield "kind_unsaid", e.is_unnamed
    yield "kind_unsaid_of_a_count", e.is_unnamed and query.count
    yield "kind_unsaid_of_a_ranking", e.is_unnamed and bool(query.order_by)
    yield "only_about_another_row", e.is_unnamed and is_indirect
    yield "story_or_order_beside", bool(e.moods & {"statement", "order"})
    yield "sum_through_a_reference", any("." in path for _, path in query.statistics)
    yield "amount_unsaid", bool(query.statistics) and not e.taken("field", "query")
    yield "people_ranked", bool(query.group_by) and e.frame.has("who")
    yield "field_dropped", e.taken("field", where=is_dropped)


def _in_an_answer(e: _Evidence) -> Iterator[Sign]:
    """An empty, a long or a single result is often right, so it tells only against a loose reading."""
    frame, query, found = e.frame, e.query, e.reading.found
    is_loose, is_a_list = bool(e.loose) or e.is_unnamed, not (query.gives_figures or query.order_by)
    picks = frame.has("who", "which") and not frame.has("all", "each", "and")
    # A list is too long for want of a condition, which no synonym for its rows or its states could be.
    may_lack_one = is_loose and bool(e.passed or e.is_unnamed or query.fields)
    is_a_record = e.is_pinned and is_a_list and not query.fields
    yield "nothing_found", is_loose and found == 0
    yield "long_list", may_lack_one and is_a_list and (found or 0) > LONG
    yield "count_of_one", is_loose and query.count and found == 1
    yield "which_gives_every_row", may_lack_one and is_a_list and picks and not query.where
    yield "record_for_a_fact", is_a_record and e.linked.says("asks_for_a_fact")


def _in_an_order(e: _Evidence) -> Iterator[Sign]:
    items, verb = e.frame.items, e.frame.schema.verb(e.task.resource, e.task.verb or "")
    actions, values = ([item for item in items if item.role == role] for role in ("action", "value"))
    is_unsaid = all(item.best("verb") < 0.85 for item in actions)
    yield "news", "order" not in e.moods
    yield "verb_guessed", actions if is_unsaid and verb.kind in ("action", "create") else []
    yield "verb_by_the_thesaurus", e.taken("action", where=lambda u: u.meaning.indirect)
    yield "verb_from_the_story", [item for item in actions if item.soft]
    yield "value_from_the_story", [item for item in values if item.soft]
    yield "text_from_leftovers", [item for item in values if not item.meanings]
    is_loose = bool(e.loose or e.told) or not e.query.where
    yield "large_change", is_loose and e.task.many and (e.reading.found or 0) > LARGE

"""Pair the items of an order with a verb's arguments. A change is made only on positive evidence."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from reach.parse.tasks.argument_times import fill_the_other_half, is_a_time, is_main_time
from reach.parse.tasks.argument_values import MIN_SAMPLES, Candidate, candidates, is_in_scale, word_parts
from reach.parse.tasks.arguments import Filling
from reach.parse.tasks.frame import Item
from reach.parse.tasks.lexicon import SYNONYM, grammar_says
from reach.parse.tasks.order_moods import is_free_text
from reach.parse.tasks.order_verbs import extends, is_called, says_to, sole_field_of
from reach.query.schema import LABEL, kinds_of_field
from reach.query.tokens import word_set
from reach.query.values import as_moment
from reach.types.query import Clause, Query, Selection
from reach.types.task import Value

# A pair at least this sure is taken in every variant of a reading, and one below the other in none.
MARKED, UNLIKELY = 1.5, 0.3
# What a pair needs, for a verb that makes a row and for an action on one.
LEAST_TO_MAKE, LEAST_TO_ACT = 0.55, 0.75
# Two arguments that an item fits this nearly alike are both read, so that the user is asked.
TIED = 0.03
MAX_VARIANTS = 4
_LEADS = ("to", "from", "by", "for", "until")


class Pair(NamedTuple):
    """An item as the value of an argument."""

    score: float
    item: Item
    name: str
    value: Value
    quality: float
    # The argument's word, and the preposition before the value.
    word: Item | None = None
    lead: Item | None = None


def variants(filling: Filling) -> list[list[Pair]]:
    """Each choice of which items are values. The others are left to say what row is meant."""
    pairs, verb = _pairs(filling), filling.verb
    if not verb.row or verb.kind == "action":
        return _with_rivals([p for p in pairs if p.score >= (LEAST_TO_ACT if verb.row else LEAST_TO_MAKE)])
    best = {pair.item: pair.score for pair in reversed(pairs)}
    singles = [p for p in pairs if p.score > max(UNLIKELY, best[p.item] - TIED)][:MAX_VARIANTS]
    lists = [
        [pair, *(p for p in pairs if p.name == pair.name and p.item.of("name") and p is not pair)]
        if filling.arguments[pair.name].many
        else [pair]
        for pair in singles
    ]
    marked = [pair for pair in pairs if pair.score >= MARKED]
    if verb.kind != "update":
        marked = [pair for pair in pairs if pair.score >= LEAST_TO_ACT]
    several = [marked] if len({pair.item for pair in marked}) > 1 else []
    return [*several, *lists, []]


def _with_rivals(pairs: list[Pair]) -> list[list[Pair]]:
    """The pairs, and the same in another order if one item fits two arguments alike and no other does."""
    for pair in pairs:
        tied = [
            p
            for p in pairs
            if p.item is pair.item and p.name != pair.name and abs(p.score - pair.score) < TIED
        ]
        is_best = all(p.score < pair.score + TIED for p in pairs if p.item is pair.item)
        if (
            is_best
            and tied
            and all(p.item is pair.item for p in pairs if p.name in (pair.name, tied[0].name))
        ):
            return [pairs, [tied[0], *pairs]]
    return [pairs]


def take(filling: Filling, pair: Pair) -> bool:
    """Give an argument its value. False if the item, the argument or its word is already taken."""
    frame, argument, earlier = filling.frame, filling.arguments[pair.name], filling.values.get(pair.name)
    item, value = frame.items[pair.item.place], pair.value
    cues = [frame.items[cue.place] for cue in (pair.word, pair.lead) if cue]
    if item.role and item.segment.mood != "condition":
        return False
    if earlier:
        if not (earlier.of and value.of and _continues_a_list(filling, pair.name, item)):
            return False
        parts = (*(earlier.of.query.where[0].any or earlier.of.query.where[:1]), *value.of.query.where)
        rows = Selection(resource=earlier.of.resource, query=Query(where=(Clause(any=parts),)))
        value, filling.listed = earlier.model_copy(update={"of": rows}), filling.listed or not argument.many
    filling.values[pair.name] = value
    frame.take(item, "value", pair.name, pair.quality)
    if item.of("time"):
        fill_the_other_half(filling, item, argument)
    for other in frame.before(item) if item.of("literal") else ():
        # The character that a code has taken in: the 苏 of 苏A3B775.
        if value.value == frame.linked.raw(other.start, item.end):
            filling.give(pair.name, value, other)
    if value.how in ("add", "multiply"):
        cues += [other for other in frame.after(item) if other.mark("off")]
    # The "points" of "8 points" are the argument's, whatever row has that word in its name.
    for other in frame.after(item) if item.of("number") and argument.type in ("integer", "number") else ():
        is_its_word = any(m.kind == "field" for m in filling.meanings_for(other, pair.name))
        cues += [other] * (is_its_word and other.start == item.end and 0 < other.best("name") < 0.9)
    for cue in cues:
        filling.give(pair.name, value, cue, quality=max(cue.best("field", "resource"), 0.6))
    return True


def _continues_a_list(filling: Filling, name: str, item: Item) -> bool:
    """Whether an item is one more name of a list: "Ada, Bo and Cy"."""
    frame = filling.frame
    taken = [other for other in frame.marked_as(name) if other.role == "value" and other.of("name")]
    gaps = (frame.items[min(o.place, item.place) + 1 : max(o.place, item.place)] for o in taken)
    touches = any(other.end == item.start or other.start == item.end for other in taken)
    beside = any(all(i.mark("and") or i.of("name") for i in gap) and (gap or not touches) for gap in gaps)
    by_label = any(m.name == LABEL or m.data for m in item.of("name")) and any(
        i.mark("and") for i in frame.items
    )
    return (
        beside
        and by_label
        and (not item.soft or frame.has("them", "all"))
        and (filling.arguments[name].many or filling.verb.kind != "update")
    )


def possible_pairs(filling: Filling) -> list[Pair]:
    """The pairs whose forms fit, with or without evidence; the surest first."""
    found = [
        pair
        for item in filling.frame.free()
        if item.segment.mood != "exception" and not (item.segment.mood == "condition" and filling.verb.row)
        for name in filling.arguments
        if name not in filling.values
        for pair in _pairs_of(filling, item, name, evident=False)
    ]
    return sorted(found, key=lambda pair: -pair.score + (not _may_be_a_value(filling, pair.item)))


def _pairs(filling: Filling) -> list[Pair]:
    """Every way that a free item could be an argument's value, the surest first."""
    unfilled = [n for n in filling.arguments if n not in filling.values and not _is_to_stay(filling, n)]
    found = [
        pair
        for item in filling.frame.free(soft=None)
        if _may_be_a_value(filling, item)
        for name in unfilled
        for pair in _pairs_of(filling, item, name)
    ]
    says_its_own = any(
        # "Add them to stock" names the field, and no value.
        says_to(filling.frame, i)
        and any(o.best("field") < 0.9 or o.best("code", "name") for o in filling.frame.after(i, 2))
        for i in filling.frame.items
        if not i.soft
    )
    if filling.changes_fields and filling.action_words:
        # A word of the story that is only like a code does not say what an order is to set.
        found = [p for p in found if not (p.item.soft and p.item.of("code") and p.quality < SYNONYM)]
    if filling.changes_fields and (
        says_its_own or any(not p.item.soft and p.score > UNLIKELY for p in found)
    ):
        # Back-story gives a change its value only if the order itself gives none.
        found = [pair for pair in found if not pair.item.soft]
    return sorted(found, key=lambda pair: -pair.score)


def _is_to_stay(filling: Filling, name: str) -> bool:
    """With "same price", no number is the price. "Same time" leaves the day free to change."""
    kept = (m for item in filling.frame.marked_as("same") for m in filling.meanings_for(item, name))
    return not is_a_time(filling.arguments[name]) and any(m.kind == "field" and m.quality > 0.9 for m in kept)


def _may_be_a_value(filling: Filling, item: Item) -> bool:
    frame, on_a_row, before = filling.frame, bool(filling.verb.row), filling.frame.before(item)
    is_ruled_out = (
        item.segment.mood == "exception" or item.segment.withheld or any(o.mark("not") for o in before)
    )
    is_tested = item.segment.mood == "condition" and (on_a_row or not item.of("name"))
    is_pointed_at = any(other.mark("one") and other.start == item.end for other in frame.after(item))
    # In 改成紧急的 it is what the row becomes.
    is_the_outcome = any(says_to(frame, other) for other in before) and not frame.after(item)
    describes = item.best("code", "name", "field") and (
        is_pointed_at or (frame.says_a_state(item) and not is_the_outcome)
    )
    is_its_number = any(not m.data.unit for m in item.of("number")) and any(
        o.end == item.start
        and (o.mark("hash") or frame.names_resource(o, frame.resource) > 0.9)
        and not o.of("field")
        for o in before
    )
    is_a_flag = bool(item.of("field")) and item.segment.mood != "exception"
    describes = describes or any(
        grammar_says("is_past", frame.text(o)) and o.of("field") for o in before if item.of("name")
    )
    is_a_bound = item.of("number") and any(o.mark("gte_after", "lte_after") for o in frame.after(item))
    # In "finish her two lessons", the number counts the rows.
    counts_rows = item.of("number") and any(
        o.start == item.end and frame.names_resource(o, frame.resource) > 0.7 for o in frame.after(item)
    )
    describes = (
        describes or is_a_bound or bool(counts_rows and filling.fixed) or _is_an_adjective(filling, item)
    )
    return not ((is_ruled_out and not is_a_flag) or is_tested or (on_a_row and (describes or is_its_number)))


def _is_an_adjective(filling: Filling, item: Item) -> bool:
    """In "make the draft products live", the first state is what they are."""
    frame = filling.frame
    has_its_noun = any(
        frame.names_resource(o, frame.resource) > 0.9 for o in frame.after(item) if o.start == item.end
    )
    is_led = any(other.mark("to") for other in frame.before(item, 2))
    return (
        bool(item.of("code"))
        and has_its_noun
        and not is_led
        and any(
            o.best("code") > 0.8 or says_to(frame, o) or _is_a_flag(filling, o) for o in frame.after(item, 8)
        )
    )


def _is_a_flag(filling: Filling, item: Item) -> bool:
    flags = (name for name, argument in filling.arguments.items() if argument.type == "boolean")
    return any(filling.names_argument(item, name) > 0.9 for name in flags)


def _words_beside(filling: Filling, item: Item) -> list[Item]:
    """The word that goes with a number: the one before it, unless each follows its own: "2 adults 3 kids"."""
    frame = filling.frame
    if not item.of("number"):
        return []
    before = frame.before(item, len(frame.items))
    turns = takewhile(lambda each: each[1].of("number" if each[0] % 2 else "field"), enumerate(before))
    follows = len(list(turns)) % 2 == 0
    after = [other for other in frame.after(item) if other.start == item.end and other.of("field")]
    return after if after and follows else before[:1]


def _is_anothers(filling: Filling, item: Item, name: str) -> bool:
    """Whether the word that goes with a number is that for another argument."""
    is_a_code = any(meaning.name == "code" for meaning in item.of("literal")) and not item.of("name")
    words = filling.frame.before(item) if is_a_code else _words_beside(filling, item)
    named = {
        n
        for word in words
        for n in filling.arguments
        if filling.names_argument(word, n) > 0.6 and not word.role
    }
    return (
        bool(named)
        and name not in named
        and any(
            (filling.arguments[n].type in ("integer", "number") and not filling.arguments[n].refers_to)
            or "identifier" in kinds_of_field(n, filling.arguments[n])
            or (is_a_code and is_free_text(filling.arguments[n]))
            for n in named
        )
    )


def _pairs_of(filling: Filling, item: Item, name: str, *, evident: bool = True) -> Iterator[Pair]:
    if _is_anothers(filling, item, name):
        return
    for found in candidates(filling, item, name):
        (word, named), lead = _word_for(filling, item, name), _lead_of(filling, item)
        if word and word.segment is not item.segment and item.of("literal") and found.typed:
            # An address needs no word, and one so far off is for something else.
            word, named = None, 0
        if word and _names_another_better(filling, word, name):
            continue
        pair = Pair(0, item, name, found.value, found.quality, word, lead)
        if evident and not (word or filling.is_awaited(name) or _is_evident(filling, pair, found)):
            continue
        if lead and lead.mark("from") and filling.verb.kind == "update" and found.value.how != "remove":
            # It is what the field is changed from.
            continue
        if (
            word
            and abs(word.place - item.place) > 1
            and item.best("name")
            and _is_in_scale(filling, pair) is False
        ):
            # It is some row's number, and nothing like this amount.
            continue
        on_a_row = bool(filling.verb.row)
        follows_the_verb = any(other.place < item.place for other in filling.action_words)
        yield pair._replace(
            score=found.fit
            + named
            + _support(filling, pair)
            + 0.3 * filling.is_needed(name)
            + 0.6 * filling.is_awaited(name)
            + 0.1 * found.quality
            + on_a_row * (0.05 * follows_the_verb - 0.3 * item.soft)
        )


def _names_another_better(filling: Filling, word: Item, name: str) -> bool:
    """Where a row has a price and a cost, "price" is no synonym for the cost."""
    numbers = {
        n: filling.names_argument(word, n)
        for n, a in filling.arguments.items()
        if a.type in ("integer", "number") and not a.refers_to
    }
    return bool(filling.verb.row) and numbers.get(name, 1) < 0.9 and max(numbers.values()) > 0.99


def _word_for(filling: Filling, item: Item, name: str) -> tuple[Item | None, float]:
    """The word that names the argument, and what that is worth: most just before the value."""
    frame = filling.frame
    for other in _words_beside(filling, item):
        if other.place > item.place and filling.names_argument(other, name):
            return other, 1
    for other in frame.after(item) if item.of("number") and not frame.after(item, 2)[1:] else ():
        # A part of one argument's name will do, straight after its number: "3,000 down".
        having = [n for n, a in filling.arguments.items() if frame.text(other) in word_parts(n, a)]
        if having == [name] and not (other.role or filling.verb.row):
            return other, 0.9
    for other in frame.around(item, 2):
        if filling.names_argument(other, name) and not _is_an_adjective(filling, other):
            return other, 0.9 + 0.1 * (other.place == item.place - 1) + 0.05 * (other.place == item.place + 1)
    for other in (other for other in frame.items if not _is_an_adjective(filling, other)):
        # A resource's word may be about any of its rows, and a word beside a number is about that number.
        is_spoken_for = (other.of("resource") and filling.arguments[name].refers_to) or (
            item.of("number") and any(o.of("number") and not o.of("name") for o in frame.around(other, 1))
        )
        if other is not item and filling.names_argument(other, name) > 0.6 and not is_spoken_for:
            return other, 0.5
    return None, 0


def _lead_of(filling: Filling, item: Item) -> Item | None:
    """The preposition before a value, or before the noun that goes with it."""
    before = filling.frame.before(item, 2)
    past_a_noun = bool(before and before[0].best("field", "resource", "light"))
    near = (other for other in before[: 1 + past_a_noun] if other.soft == item.soft)
    return next((other for other in near if other.mark(*_LEADS) or says_to(filling.frame, other)), None)


def _is_evident(filling: Filling, pair: Pair, found: Candidate) -> bool:
    """Whether something shows that a value is for this argument, though no word names it."""
    argument, verb = filling.arguments[pair.name], filling.verb
    if argument.refers_to and pair.item.mark("given"):
        return True
    if not verb.row or filling.is_needed(pair.name):
        return _is_in_scale(filling, pair) is not False or found.typed
    if verb.kind == "action":
        # An optional argument that the row has too is a value only apart from the words for the row.
        apart = all(other.segment.start < pair.item.segment.start for other in filling.action_words)
        describes = argument.field and (argument.codes or argument.refers_to or pair.item.of("name"))
        # Nothing more need be said of a row that has its key: "ship 4206 fedex".
        follows_a_key = any(
            o.best("number", "literal") and o.end == pair.item.start for o in filling.frame.before(pair.item)
        )
        return not describes or bool(pair.lead or apart or (follows_a_key and found.typed))
    if _takes_anothers_place(filling, pair):
        return True
    if found.typed or (_was_asked_about(filling, pair.name) and _is_led(filling, pair)):
        return True
    if is_a_time(argument):
        return _is_led(filling, pair) and _is_the_time_meant(filling, pair.name) and _may_move(filling, pair)
    if argument.type in ("integer", "number") and not argument.refers_to:
        return _is_led(filling, pair) and _is_the_amount_meant(filling, pair)
    if argument.refers_to:
        return _is_the_reference_meant(filling, pair)
    if argument.many:
        return verb.kind != "update" or pair.value.how != "set"
    renames = filling.renames and argument.field in filling.resource.label
    # Before the verb, 给 says whose row it is.
    follows = all(word.place < pair.item.place for word in filling.action_words)
    return renames or bool(follows and pair.lead and pair.item.of("name") and not pair.item.of("text"))


def _takes_anothers_place(filling: Filling, pair: Pair) -> bool:
    """In "a lift instead of the facial", both are values of one argument, and the first is the new one."""
    frame = filling.frame
    joints = (item for item in frame.after(pair.item, 4) if item.mark("from") and item.mark("renewed"))
    return any(any(candidates(filling, old, pair.name)) for joint in joints for old in frame.after(joint))


def _was_asked_about(filling: Filling, name: str) -> bool:
    """Whether the last answer gave just this field, which "make it 12" is then about."""
    frame, asked = filling.frame, filling.frame.conversation.answered
    is_its_own = asked and asked.resource == frame.resource and frame.has("it")
    return bool(asked and is_its_own and asked.query.fields == (filling.arguments[name].field,))


def _is_led(filling: Filling, pair: Pair) -> bool:
    """Whether a value is a step from the row's own, follows "to", or is all that follows the verb."""
    frame = filling.frame
    if pair.lead and pair.lead.mark("from", "for") and not pair.item.of("time"):
        return False
    if (pair.lead and not pair.lead.mark("from")) or pair.value.how in ("add", "multiply"):
        return True
    is_set = any(frame.text(word) in word_set("order_words.sets") for word in filling.action_words)
    is_bare = pair.item.of("number") and not (pair.item.of("name") or frame.after(pair.item))
    if is_set and is_bare and any(other.of("name") for other in frame.before(pair.item)):
        return True
    before = [other for other in frame.before(pair.item, 3) if not other.mark("it", "them")][:1]
    is_last = bool(pair.value.of) or not any(
        o.best("name", "resource", "code") for o in frame.after(pair.item, 3)
    )
    return is_last and any(o.role == "action" and o.mark("update") and not o.mark("delete") for o in before)


def _is_the_time_meant(filling: Filling, name: str) -> bool:
    """An extension is of the end. Any other move is of the row's main time, or of its only one."""
    argument, owner = filling.arguments[name], filling.resource
    alike = {
        n: a
        for n, a in filling.arguments.items()
        if is_a_time(a) and (a.format == "time") == (argument.format == "time")
    }
    if extends(filling.frame) and (ends := [n for n, a in alike.items() if is_called(n, a, "ends")]):
        return name in ends
    if main := [n for n, a in alike.items() if is_main_time(filling, a)]:
        return name in main
    is_placed = (
        argument.format != "time"
        and owner.time
        and "created" not in filling.frame.schema.kinds(owner.id, owner.time)
    )
    return (
        not (is_placed and len(alike) > 1)
        and not (is_called(name, argument, "ends") and len(alike) > 1)
        and "birth" not in kinds_of_field(name, argument)
    )


def _may_move(filling: Filling, pair: Pair) -> bool:
    """A time before a noun describes that: "to the Sunday class". Nor is a record of the past put off."""
    frame, now = filling.frame, filling.frame.conversation.now
    if any(
        o.start == pair.item.end and o.best("resource") > 0.5 and not frame.names_resource(o, frame.resource)
        for o in frame.after(pair.item)
    ):
        return False
    stored = filling.stored(filling.arguments[pair.name].field)
    moments = [moment for value in stored if (moment := as_moment(value, frame.tables.zone))]
    new = as_moment(pair.value.value, frame.tables.zone) if pair.value.how in ("set", "day") else None
    is_a_record = len(moments) > MIN_SAMPLES and frame.tables.is_whole(frame.resource) and max(moments) <= now
    return not (is_a_record and new and new > now)


def _is_the_amount_meant(filling: Filling, pair: Pair) -> bool:
    """A bare number is for an amount if it is like that one's values, and like no more prominent one's."""
    measures = filling.frame.schema.measures(filling.frame.resource)
    in_scale = _is_in_scale(filling, pair)
    is_unsure = in_scale is None and pair.value.how == "set" and len(measures) > 1
    if filling.arguments[pair.name].field not in measures or in_scale is False or is_unsure:
        return False
    argument = filling.arguments[pair.name]
    # To "reprice" a row changes its price.
    verbs = [filling.frame.text(word) for word in filling.action_words]
    told = [
        n
        for n, a in filling.arguments.items()
        for w in a.words
        if len(w) > 3 and any(v.endswith(w) for v in verbs)
    ]
    if told:
        return pair.name in told
    if len(measures) > 1 and is_called(pair.name, argument, "only_by_name"):
        return False
    others = (sole_field_of(filling.frame, verb) for verb in filling.resource.verbs)
    if any(other and "price" in kinds_of_field(other.field or "", other) for other in others):
        # A price that has a verb of its own is still what a bare number most likely is.
        return False
    if pair.value.how != "set" or {"price", "total", "limit"} & kinds_of_field(pair.name, argument):
        return True
    changeable = {each.field for each in filling.arguments.values()}
    rivals = (name for name in measures[: measures.index(argument.field or "")] if name not in changeable)
    return all(is_in_scale(filling, name, pair.value.value) is False for name in rivals)


def _is_in_scale(filling: Filling, pair: Pair) -> bool | None:
    argument = filling.arguments[pair.name]
    is_an_amount = argument.type in ("integer", "number") and not (argument.refers_to or argument.codes)
    is_set = pair.value.how == "set" and (
        filling.changes_fields
        or not filling.verb.row
        or (filling.predicate != "own" and sole_field_of(filling.frame, filling.verb_id))
    )
    return is_in_scale(filling, argument.field, pair.value.value) if is_an_amount and is_set else None


def _is_the_reference_meant(filling: Filling, pair: Pair) -> bool:
    """A row follows "to", or is put in a list or taken out. To assign is to change who is responsible."""
    holders = [n for n, a in filling.arguments.items() if "assignee" in kinds_of_field(n, a)]
    is_someone = "person" in filling.frame.schema.kinds(filling.arguments[pair.name].refers_to or "", "")
    if pair.value.how == "remove" or filling.verb.kind == "remove":
        return True
    if holders and is_someone and pair.name not in holders:
        return False
    argument = filling.arguments[pair.name]
    is_free = argument.many or not (pair.item.mark("he") or argument.field in filling.essential)
    follows = any(word.place < pair.item.place for word in filling.action_words)
    is_given = follows and (filling.is_ordered_by("assign") or _is_led(filling, pair))
    return bool(
        (pair.lead and not pair.lead.mark("from"))
        or (filling.is_ordered_by("add") and is_free)
        or (is_given and (is_free or not filling.is_ordered_by("add")))
        or (
            _is_put_on(filling, pair.item)
            and (pair.name in holders or (is_someone and _takes_one_person(filling)))
        )
    )


def _is_put_on(filling: Filling, item: Item) -> bool:
    """To "put Otis on" a row makes him the one who is responsible for it."""
    frame = filling.frame
    return (
        frame.next_word(item) in word_set("order_words.put_on")
        and any(o.role == "action" and o.mark("update") for o in frame.before(item))
        # With hours of his own, he gets a new row.
        and not any(m.data[1].clock for o in frame.items for m in o.of("time"))
        and not any(o.best("field", "code") > o.best("name", "resource") for o in frame.after(item))
    )


def _takes_one_person(filling: Filling) -> bool:
    targets = (argument.refers_to for argument in filling.arguments.values() if argument.refers_to)
    return sum("person" in filling.frame.schema.kinds(target, "") for target in targets) == 1


def _support(filling: Filling, pair: Pair) -> float:
    """What the preposition, and the argument's own kind, say for a pair or against it."""
    frame, argument, lead = filling.frame, filling.arguments[pair.name], pair.lead
    kinds = kinds_of_field(pair.name, argument)
    support = (0.3 * frame.has("assign") + 0.05) * ("assignee" in kinds) + 0.05 * ("destination" in kinds)
    support += 0.2 * bool(not pair.word and _is_in_scale(filling, pair))
    support += 1.2 * (not pair.word and _was_asked_about(filling, pair.name))
    support += 1.2 * _takes_anothers_place(filling, pair)
    if lead is None:
        return support
    # The one time that an action takes is where the row is moved to, and no end of a period.
    is_moved = filling.verb.row and lead.mark("to") and sum(map(is_a_time, filling.arguments.values())) == 1
    is_of_a_period = pair.item.of("time") and filling.verb.kind != "update" and not is_moved
    if is_of_a_period and lead.mark("from", "to", "until"):
        starts = "start" in kinds or is_called(pair.name, argument, "starts")
        return support + (0.9 if starts == bool(lead.mark("from")) else -0.3)
    if lead.mark("for") and "assignee" in kinds and not filling.verb.row:
        # A new row is made for whoever wants it, and not for whoever is to work on it.
        return support - 0.15
    if lead.mark("from"):
        return support + (-0.3 if filling.verb.kind == "remove" else 1 if "source" in kinds else -1)
    if not says_to(frame, lead):
        return support
    origins = (o for o in frame.items[: pair.item.place] if any(m.mark("from") for m in frame.before(o)))
    support += 0.5 * any(m.resource == argument.refers_to for o in origins for m in o.of("name"))
    becomes = filling.verb.kind == "update" or "destination" in kinds or filling.predicate == "implied"
    return support + (-1 if "source" in kinds else 0.9 if becomes else 0.1)

"""The rules that a reading of an order must keep. One that breaks a veto is no reading at all."""

from collections.abc import Callable
from dataclasses import dataclass

from reach import lang
from reach.parse.tasks.argument_reasons import reasons_of
from reach.parse.tasks.arguments import Filling
from reach.parse.tasks.conditions import Condition, Description
from reach.parse.tasks.frame import Frame
from reach.parse.tasks.lexicon import CHARACTER
from reach.parse.tasks.linking import Span
from reach.parse.tasks.order_clashes import clashes
from reach.parse.tasks.order_moods import is_free_text
from reach.parse.tasks.order_verbs import is_called, list_verb_kind, says_to, sole_field_of
from reach.query.schema import LABEL, kinds_of_field
from reach.query.tokens import word_set

# What a required argument costs that nothing gives.
MISSING = 0.3


@dataclass(frozen=True, slots=True)
class Order:
    """A whole reading of an order: its verb and values, and what it says of rows."""

    filling: Filling
    rows: Description
    many: bool

    @property
    def frame(self) -> Frame:
        """Its items."""
        return self.filling.frame

    @property
    def names_its_resource(self) -> bool:
        """Whether any word is one for the kind of row."""
        return any(self.frame.names_resource(item, self.frame.resource) for item in self.frame.items)

    @property
    def is_vague(self) -> bool:
        """Whether no word names its verb, its kind of row, or a field or state that it sets."""
        said = (item.best("field", "code", "resource") for item in self.frame.items if item.role == "value")
        return self.filling.predicate != "own" and not (self.names_its_resource or any(said))


def _changes_a_time_by_deleting(order: Order) -> bool:
    """To "drop Friday's shift" is not to move it to Friday."""
    filling = order.filling
    sets_a_time = any(item.role == "value" and item.of("time") for item in order.frame.items)
    deletes = filling.is_ordered_by("delete") and not order.frame.has("to", "by")
    return filling.verb.kind == "update" and sets_a_time and deletes


def _makes_something_unnamed(order: Order) -> bool:
    """With no word for the verb or for what it makes, only a full set of values shows that it is meant."""
    filling = order.filling
    too_few = filling.missing or (filling.verb.kind == "create" and len(filling.values) < 2)
    has_its_code = any(item.role == "value" and item.best("code") > 0.9 for item in order.frame.items)
    is_named = order.names_its_resource or any(i.best("verb", "resource") > 0.5 for i in filling.action_words)
    return bool(too_few) and not (filling.verb.row or is_named or (has_its_code and len(filling.values) > 2))


def _implies_too_little(order: Order) -> bool:
    """With no verb at all, it takes two telling values, or one that is recorded or follows "to"."""
    filling, frame = order.filling, order.frame
    values = [item for item in frame.items if item.role == "value"]
    texts = {name for name, argument in filling.arguments.items() if is_free_text(argument)}
    telling = sum(bool(item.best("number", "code", "time")) for item in values if item.target not in texts)
    is_led = (
        filling.verb.row
        and all(item.meanings for item in values)
        and any(item.best("time", "code", "name") for item in values)
        and any(item.mark("to", "until") for item in (*values, *filling.action_words))
    )
    is_an_outcome = any(
        item.best("code") > 0.8
        and filling.arguments[item.target].field == frame.schema.state_field(frame.resource)
        for item in values
        if filling.verb.row and item.target in filling.arguments
    )
    is_asked_for = (
        filling.verb.kind == "create"
        and sum(bool(value.of) for value in filling.values.values()) > 1
        and any(item.of("time") for item in values)
        and frame.linked.search("order_words.asks_for_one")
    )
    enough = is_asked_for or is_led or is_an_outcome or telling >= (1 if frame.has("record") else 2)
    is_a_change = sole_field_of(frame, filling.verb_id) and not filling.is_ordered_by("assign", but="update")
    if filling.predicate == "generic" and (is_a_change or list_verb_kind(filling.verb)):
        return bool(filling.missing) or not values
    return filling.predicate == "implied" and (bool(filling.missing) or not enough)


def _deletes_a_kind_unsaid(order: Order) -> bool:
    """Lena has rows of many kinds. A deletion names its kind or its row, or two things that the row ties."""
    rows, filling = order.rows, order.filling
    is_named = any(
        (c.identifies and rows.is_own(c.path)) or c.first.mark("it", "them", "one") for c in rows.conditions
    )
    is_named |= any(
        rows.is_own(c.path) and c.first.best("name") > 0.9 and other.mark("one")
        for c in rows.required
        for other in order.frame.after(c.last)
    )
    is_a_link = not filling.resource.label and len({c.path.partition(".")[0] for c in rows.conditions}) > 1
    is_generic = filling.verb.kind == "delete" and (
        filling.predicate != "own" or filling.is_ordered_by("delete")
    )
    return is_generic and not (is_named or is_a_link or order.names_its_resource)


def _shows_nothing_of_a_row(order: Order) -> bool:
    """With no word for the verb, the kind of row or the row itself, "which one?" has nothing to offer."""
    rows = order.rows
    return bool(order.filling.verb.row) and order.is_vague and not (rows.conditions or rows.limit)


def _deletes_what_holds_it(order: Order) -> bool:
    """To take something off a row is not to delete that row."""
    frame, rows = order.frame, order.rows
    return order.filling.verb.kind == "delete" and any(
        other.mark("off", "from") and any(word.place < other.place - 1 for word in order.filling.action_words)
        for condition in rows.required
        if condition.identifies
        and rows.is_own(condition.path)
        and not condition.first.mark("it", "them", "one")
        for other in frame.before(condition.first, 2)
    )


def _acts_on_the_owner(order: Order) -> bool:
    """In "delete Lena's time off", the object is something of hers, and she is to stay."""
    frame, rows = order.frame, order.rows
    return not order.filling.changes_fields and any(
        not any(
            o.role or frame.names_resource(o, frame.resource) or o.mark("one")
            for o in frame.after(condition.last, 4)
        )
        for condition in rows.required
        if condition.identifies and rows.is_own(condition.path) and frame.says_a_state(condition.last)
        if frame.after(condition.last) and not condition.last.of("ordinal")
    )


def _sets_another_field(order: Order) -> bool:
    """In "the balance of Acme", the field is Acme's own. No other, there or on a row tied to it, will do."""
    frame, filling = order.frame, order.filling
    setting = {filling.arguments[name].field for name in filling.values} | filling.fixed.keys()
    for condition in (c for c in order.rows.required if c.identifies and not c.negated):
        names = (
            m for item in condition.items for m in item.of("name") if m.name == LABEL and m.quality > 0.9
        )
        owners = {meaning.resource for meaning in names}
        said = [
            (span, m)
            for span, found in frame.linked.meanings.items()
            for m in found
            if m.kind == "field" and m.resource in owners and m.quality > 0.95 and not m.verb
            if _is_said_of(frame, span, condition) and not _is_its_noun_or_verb(filling, span)
        ]
        tested = {c.path.partition(".")[0] for c in order.rows.conditions}
        is_used = any(m.resource == frame.resource and m.name in setting | tested for _, m in said)
        words = [word for name in filling.values for word in filling.arguments[name].words]
        # 家长 is a field, and a part of 家长手机号 too.
        is_a_part = any(
            frame.linked.low(*span) in word for span, _ in said for word in words if not word.isascii()
        )
        if said and not (is_used or is_a_part):
            return True
    return False


def _sets_anothers_address(order: Order) -> bool:
    """A new phone number for Ada is hers, and not that of someone on a row that only refers to her."""
    filling, schema = order.filling, order.frame.schema
    forms = {filling.arguments[name].format for name in filling.values} & {"phone", "email"}
    named = (
        schema.steps(order.frame.resource, c.path)[-1].resource for c in order.rows.conditions if c.identifies
    )
    is_theirs = any(field.format in forms for owner in named for field in owner.fields.values())
    is_elsewhere = not (
        order.names_its_resource or any(map(order.rows.is_own, (c.path for c in order.rows.conditions)))
    )
    return filling.verb.kind == "update" and is_theirs and is_elsewhere


def _overwrites_a_text_with_a_note(order: Order) -> bool:
    """What is noted "on Ada's job" does not take the place of its description."""
    frame, filling = order.frame, order.filling
    notes = any(item.mark("record") and item.role != "value" for item in frame.items)
    return (notes and filling.verb.kind == "update") and any(
        item.of("text") and frame.marked_as(name) == [item] and "note" not in kinds_of_field(name, argument)
        for name, argument in filling.arguments.items()
        for item in frame.marked_as(name)
    )


def _counts_rows_never_listed(order: Order) -> bool:
    """ "The first one" is a place in a list that was shown, and not the earliest of any rows."""
    frame, shown = order.frame, order.frame.conversation.referents[-1:]
    is_a_place = any(
        item.role == "query" and item.of("ordinal") and other.mark("one")
        for item in frame.items
        for other in frame.after(item)
    )
    return is_a_place and any(referent.focus.resource != frame.resource for referent in shown)


def _is_said_of(frame: Frame, span: Span, condition: Condition) -> bool:
    name, low = next(item for item in condition.items if item.of("name")), frame.linked.low
    before, after = lang.pattern("order_words.field_of"), lang.pattern("order_words.its_field")
    # "The note on Ada's booking" is the booking's.
    owns_the_row = frame.says_a_state(name) and any(
        frame.names_resource(other, frame.resource) > 0.8 for other in frame.after(name, 3)
    )
    return bool(
        (span[1] < name.start and before.fullmatch(low(span[1], name.start)) and not owns_the_row)
        or (
            name.end <= span[0]
            and after.fullmatch(low(name.end, span[0]))
            and (name.end < span[0] or not low(*span).isascii())
        )
    )


def _is_its_noun_or_verb(filling: Filling, span: Span) -> bool:
    frame = filling.frame
    covering = (item for item in frame.items if item.start <= span[0] and span[1] <= item.end)
    return any(
        frame.names_resource(item, frame.resource) > 0.8
        or (item.role == "action" and filling.predicate == "own")
        or (item.role in ("row", "condition") and item.end - item.start > span[1] - span[0])
        for item in covering
    )


def _changes_a_row_not_yet_made(order: Order) -> bool:
    """To "give her a call" is about no call that exists, and nor is a "new order for Ada"."""
    frame, required = order.frame, order.rows.required
    indefinite = (frame.previous_word(c.first) in word_set("order_words.indefinite") for c in required)
    is_new = any(
        other.best("resource") > max(0.9, other.best("field") - 0.03)
        or (other.role == "condition" and other.best("code") > 0.9)
        for word in order.filling.action_words
        if frame.text(word) in word_set("order_words.new")
        for other in frame.after(word)
    )
    is_any = any(indefinite) and not any(condition.identifies for condition in required)
    return order.filling.verb.kind == "update" and (is_new or is_any)


def _acts_on_a_flag(order: Order) -> bool:
    """In 取消它的加急 the object is the row's flag, and the row itself is to stay."""
    frame = order.frame
    return not order.filling.changes_fields and any(
        isinstance(condition.clause.value, bool)
        and frame.previous_word(condition.first) in word_set("marks.after_a_description")
        and not any(other.best("resource") or other.mark("one") for other in frame.after(condition.last))
        and not frame.says_a_state(condition.last)
        for condition in order.rows.required
    )


def _empties_what_a_row_needs(order: Order) -> bool:
    """To take someone off a row that cannot be made without them is to delete that row."""
    filling = order.filling
    removed = (filling.arguments[name] for name, value in filling.values.items() if value.how == "remove")
    return any(not argument.many and argument.field in filling.essential for argument in removed)


def _rewrites_a_list_needlessly(order: Order) -> bool:
    """A verb that adds to a list, or takes from it, is used in place of writing the whole list anew."""
    filling, kinds = order.filling, {"append": "add", "remove": "remove"}
    return any(
        verb.kind == kinds.get(value.how)
        and filling.arguments[name].field in (a.field for a in verb.arguments.values())
        for name, value in filling.values.items()
        for verb in filling.resource.verbs.values()
    )


def _changes_a_row_never_shown(order: Order) -> bool:
    """With no word of another kind of row, "it" is the row that was shown, and not one tied to it."""
    values = (item for item in order.frame.items if item.role == "value" and not item.soft)
    said = (item.best("field", "code", "resource") for item in values)
    is_its_own = order.filling.predicate == "own" or max(said, default=0) > 0.7
    return not is_its_own and _points_past_what_was_shown(order) > 0


def _makes_what_exists(order: Order) -> bool:
    """To "put them on V8" makes no row that is called V8."""
    filling, frame = order.filling, order.frame
    objects = (other for word in filling.action_words for other in frame.after(word))
    points_back = any(other.mark("it", "them", "he") and other.role != "value" for other in objects)
    return (
        filling.verb.kind == "create"
        and points_back
        and len(filling.values) < 2
        and not order.names_its_resource
    )


def _deletes_by_a_chance_word(order: Order) -> bool:
    """A part of a verb's title, such as what it applies to, is no word for deleting or taking away."""
    words = order.filling.action_words
    by_chance = words and all(0 < word.best("verb") < 0.75 and not word.of("mark") for word in words)
    takes_away = any((argument.scale or 1) < 0 for argument in order.filling.arguments.values())
    return (order.filling.verb.kind == "delete" or takes_away) and bool(by_chance)


def _makes_what_something_is_put_on(order: Order) -> bool:
    """To put parts "on Ada's job" makes no job."""
    frame = order.frame
    owners = (
        owner
        for noun in frame.items
        if frame.names_resource(noun, frame.resource) > 0.9
        for owner in frame.before(noun, 1 + any(o.best("name", "time") for o in frame.before(noun)))
        if frame.says_a_state(owner)
    )
    return order.filling.verb.kind == "create" and any(
        frame.previous_word(owner) in word_set("order_words.put_on") for owner in owners
    )


def _rests_on_a_character(order: Order) -> bool:
    """One character of an action's name orders nothing, if its only values are pronouns."""
    values = [item for item in order.frame.items if item.role == "value"]
    by_chance = all(0 < word.best("verb") <= CHARACTER for word in order.filling.action_words)
    is_an_action = order.filling.verb.kind == "action" and bool(values)
    return is_an_action and by_chance and all(item.mark("it", "one") for item in values)


def _tells_of_rows_in_general(order: Order) -> bool:
    """News is of rows that it names. "Failed inspections this month" only describes some."""
    frame, conditions = order.frame, order.rows.conditions
    is_news = all(item.segment.mood != "order" for item in frame.items)
    is_named = any(c.identifies or c.first.of("name") for c in conditions)
    is_several = order.rows.listed or order.filling.listed or frame.has("all", "each", "them")
    is_general = not is_named or (order.many and not is_several)
    return (
        is_news
        and bool(order.filling.verb.row)
        and is_general
        and (order.many or order.filling.changes_fields or bool(order.rows.order_by))
    )


def _takes_its_rows_for_a_value(order: Order) -> bool:
    """In "revoke every licence Ada holds" the name says which rows, and without it all would be meant."""
    frame, values = order.frame, order.filling.values
    names = (i for i in frame.items if i.role == "value" and i.of("name") and i.target in values)
    nouns = [item for item in frame.items if item.of("resource")]
    return (order.many and bool(order.filling.verb.row) and not order.rows.conditions) and any(
        noun.end <= name.start and not frame.linked.low(noun.end, name.start)
        for name in names
        for noun in nouns
    )


def _describes_a_row_just_made(order: Order) -> bool:
    """A row that the request itself makes needs no describing, so those words are more of its values."""
    conditions = order.rows.conditions
    is_new = any(c.clause.among and c.clause.among.goal is not None for c in conditions)
    is_its_own = any(
        r.goal is not None and r.focus.resource == order.frame.resource
        for r in order.frame.conversation.referents
    )
    return is_new and is_its_own and len(conditions) > 1 and not order.frame.items[0].segment.sequel


def _changes_every_row_unasked(order: Order) -> bool:
    """ "Them all" are rows that were spoken of. It takes their noun, or "everything", to mean every row."""
    frame, rows = order.frame, order.rows
    has_its_noun = any(frame.names_resource(item, frame.resource) for item in frame.items if not item.soft)
    is_unbounded = order.many and bool(order.filling.verb.row) and not (rows.conditions or rows.limit)
    return is_unbounded and not has_its_noun and (frame.has("them") or any(item.soft for item in frame.items))


def _makes_one_of_it(order: Order) -> bool:
    """To "send it out" is to do something with that row, and to make no other."""
    filling, frame = order.filling, order.frame
    objects = (other for word in filling.action_words for other in frame.after(word))
    is_unnamed = filling.predicate == "generic" and not order.names_its_resource
    is_shown = any(each.focus.resource == frame.resource for each in frame.conversation.referents[-1:])
    is_all = (is_shown or len(filling.values) < 2) and any(other.mark("it") for other in objects)
    return filling.verb.kind == "create" and is_unnamed and is_all


def _picks_rows_by_what_they_become(order: Order) -> bool:
    """In "mark them as delivered" no row is delivered yet."""
    frame = order.frame
    return order.filling.verb.kind == "update" and any(
        c.first.of("code") and not frame.after(c.last) and other.mark("to") and not other.role
        for c in order.rows.required
        if c.path == frame.schema.state_field(frame.resource)
        for other in frame.before(c.first)
    )


def _gives_time_to_no_end(order: Order) -> bool:
    """To "give her till Friday" moves the end of a row that she has, and changes nothing else."""
    filling = order.filling
    if not order.frame.linked.search("order_words.gives_time"):
        return False
    moved = [filling.arguments[name] for name in filling.values]
    is_an_extension = filling.verb.kind == "update" or not (filling.missing or _moves_no_end(order))
    return not (filling.verb.row and is_an_extension and len(moved) == 1 and moved[0].is_time)


def _picks_rows_by_what_it_is_made(order: Order) -> bool:
    """In "make her active" and 恢复营业, the state is what a row is to have, and picks none."""
    frame = order.frame
    for condition in order.rows.required:
        item = condition.first
        before = [other for other in frame.before(item, 3) if not other.mark("it", "he", "all")][:1]
        is_last = item.of("code") and not frame.linked.weight(item.end, item.segment.end)
        if is_last and any(other.role == "action" and other.mark("update") for other in before):
            return True
    return False


def _only_notes_its_reason(order: Order) -> bool:
    """To "cancel it, reason: ill" is not to write a note."""
    filling = order.filling
    if not (filling.changes_fields and filling.frame.items_saying("order_words.states_a_reason")):
        return False
    notes = (
        n for n in reasons_of(filling, filling.verb_id) if not is_called(n, filling.arguments[n], "reasons")
    )
    return filling.values.keys() <= set(notes)


def _clashes(order: Order) -> bool:
    return clashes(order.filling, order.rows)


# These only ask for more evidence, so the second look may overrule them.
_ONLY_DOUBTS = (
    _makes_something_unnamed,
    _implies_too_little,
    _shows_nothing_of_a_row,
    _changes_a_row_never_shown,
    _tells_of_rows_in_general,
)
MAY_BE_OVERRULED = frozenset(veto.__name__ for veto in _ONLY_DOUBTS)
# A correction keeps the verb of the order that it corrects, so these are not asked of it.
VETOES: tuple[Callable[[Order], bool], ...] = (
    *_ONLY_DOUBTS,
    _changes_a_time_by_deleting,
    _deletes_a_kind_unsaid,
    _deletes_what_holds_it,
    _acts_on_the_owner,
    _sets_another_field,
    _counts_rows_never_listed,
    _sets_anothers_address,
    _overwrites_a_text_with_a_note,
    _changes_a_row_not_yet_made,
    _acts_on_a_flag,
    _empties_what_a_row_needs,
    _rewrites_a_list_needlessly,
    _makes_what_exists,
    _deletes_by_a_chance_word,
    _makes_what_something_is_put_on,
    _rests_on_a_character,
    _takes_its_rows_for_a_value,
    _describes_a_row_just_made,
    _changes_every_row_unasked,
    _makes_one_of_it,
    _picks_rows_by_what_they_become,
    _gives_time_to_no_end,
    _picks_rows_by_what_it_is_made,
    _only_notes_its_reason,
    _clashes,
)


def _picks_rows_by_the_outcome(order: Order) -> float:
    """What follows "to", or ends "move them …", is what rows become, and not what they are."""
    frame, filling = order.frame, order.filling
    after_a_move = any(
        c.first.of("code")
        and c.first.end >= c.first.segment.end - 1
        and o.role == "action"
        and o.mark("update")
        for c in order.rows.required
        for o in frame.before(c.first)
    )
    takes_it = filling.verb.kind == "update" or any(
        argument.refers_to and name not in filling.values for name, argument in filling.arguments.items()
    )
    return 0.8 * (after_a_move + (takes_it and _describes_after_to(order)))


def _describes_after_to(order: Order) -> bool:
    """Whether a condition follows "to", though no value does."""
    frame = order.frame
    leads = [item for item in frame.items if says_to(frame, item) and item.role != "condition"]
    roles = {other.role for lead in leads for other in frame.after(lead)}
    return (
        not roles.isdisjoint(("row", "condition"))
        and not any(lead.role == "value" for lead in leads)
        and "value" not in roles
    )


def _lacks_values(order: Order) -> float:
    return MISSING * len(order.filling.missing)


def _names_no_row(order: Order) -> float:
    """One row can be asked for, and "all" is a description; a bare plural is most likely no order."""
    if not order.filling.verb.row or order.rows.conditions or order.rows.limit or order.filling.base:
        return 0
    return 0.2 if order.frame.has("all") or not order.many else 1


def _points_past_what_was_shown(order: Order) -> float:
    """A pronoun is more likely the row that was shown than one that is tied to it."""
    rows = order.rows
    pointers = (
        c for c in rows.conditions if c.first.of("ordinal") or c.first.mark("it", "them", "one", "he")
    )
    is_tied = any(
        not rows.is_own(c.path) or (c.clause.among and c.clause.among.resource != rows.resource)
        for c in pointers
        if c.identifies and not rows.frame.schema.resources[rows.resource].within
    )
    return 0.15 * (is_tied and not order.names_its_resource)


def _moves_no_end(order: Order) -> float:
    """What is kept "till Friday" is more likely a row that has an end than one that has only a day."""
    filling, frame = order.filling, order.frame
    times = {name: a for name, a in filling.arguments.items() if a.is_time and name in filling.values}
    is_extended = any(item.role == "value" and item.mark("until") for item in frame.items)
    has_an_end = any(is_called(n, a, "ends") or "due" in kinds_of_field(n, a) for n, a in times.items())
    return 0.5 * bool(filling.verb.row and times and is_extended and not has_an_end)


def _makes_what_is_handed_over(order: Order) -> float:
    """To "give Fiona's trim to Jade" is to hand over one that she has."""
    frame, filling = order.frame, order.filling
    is_owned = any(
        i.role == "value" and frame.says_a_state(i) for w in filling.action_words for i in frame.after(w)
    )
    return 0.5 * (filling.verb.kind == "create" and filling.is_ordered_by("assign") and is_owned)


def _loses_whom_it_is_about(order: Order) -> float:
    """ "Her" is the person that the story names, so a reading with no use for that name is a poor one."""
    frame = order.frame
    people = [
        item
        for item in frame.items
        if item.soft
        and any(
            m.name == LABEL and m.quality > 0.8 and "person" in frame.schema.kinds(m.resource, "")
            for m in frame.linked.meanings.get((item.start, item.end), ())
            if m.kind == "name"
        )
    ]
    is_pointed_at = any(item.mark("he") and not (item.soft or item.mark("them")) for item in frame.items)
    return 0.4 * (is_pointed_at and len(people) == 1 and people[0].role is None)


# Each gives what it costs a reading's score.
PENALTIES: tuple[Callable[[Order], float], ...] = (
    _picks_rows_by_the_outcome,
    _lacks_values,
    _names_no_row,
    _moves_no_end,
    _makes_what_is_handed_over,
    _loses_whom_it_is_about,
    _points_past_what_was_shown,
)

"""Writes that the request's own words, or the rows, speak against."""

from datetime import date

from reach import lang
from reach.parse.tasks.argument_values import is_in_scale
from reach.parse.tasks.arguments import Filling
from reach.parse.tasks.conditions import Description
from reach.parse.tasks.frame import Item
from reach.parse.tasks.lexicon import SYNONYM
from reach.parse.tasks.order_verbs import is_signed
from reach.query.effects import lines_of
from reach.query.schema import LABEL, kinds_of_field
from reach.query.tokens import word_set
from reach.query.values import as_moment, as_number


def clashes(filling: Filling, rows: Description) -> bool:
    """Whether the reading would do something other than what was asked."""
    return (
        _records_what_is_to_come(filling)
        or _takes_money_that_is_given_back(filling)
        or _sets_a_state_unasked(filling)
        or _adds_to_an_old_row(filling)
        or _makes_a_row_for_each_line(filling)
        or _makes_a_row_that_waits(filling)
        or _sets_a_field_beside_the_tested(filling, rows)
    )


def _day_of(filling: Filling, value: object) -> date | None:
    moment = as_moment(value, filling.frame.tables.zone)
    return moment.date() if moment else None


def _records_what_is_to_come(filling: Filling) -> bool:
    """To "collect it tomorrow" is not to say that it has been collected."""
    frame, schema = filling.frame, filling.frame.schema
    code = str(filling.fixed.get(schema.state_field(frame.resource) or ""))
    ended, dropped = (schema.codes_of_kind(frame.resource, kind) for kind in ("ended", "dropped"))
    today = frame.conversation.now.date()
    return (code in ended and code not in dropped) and any(
        (_day_of(filling, value.value) or today) > today
        and not any(item.of("field") for item in frame.marked_as(name))
        for name, value in filling.values.items()
        if filling.arguments[name].is_time and value.how in ("set", "day")
    )


def _takes_money_that_is_given_back(filling: Filling) -> bool:
    """A refund is no payment, unless the verb, its kind of row or one of its values says so."""
    gives_back, frame = lang.pattern("order_words.gives_back"), filling.frame
    said = [item for item in filling.frame.items_saying("order_words.gives_back") if not item.soft]
    if filling.changes_fields or not said or any(i.role in ("value", "row", "condition") for i in said):
        return False
    amounts = [(n, a) for n, a in filling.arguments.items() if n in filling.values and not is_signed(n, a)]
    own = " ".join((*filling.verb.words, *filling.resource.words, filling.verb_id, frame.resource))
    is_for_that = gives_back.search(own) or lang.pattern("order_words.pays_out").search(own)
    return not is_for_that and any(a.required and "money" in kinds_of_field(n, a) for n, a in amounts)


def _sets_a_state_unasked(filling: Filling) -> bool:
    """To "switch them to prepaid" activates nobody, and nor does "current staff", though each word can."""
    frame, words = filling.frame, filling.action_words

    def says_something_else(word: Item) -> bool:
        is_an_update = word.mark("update") and any(i.role == "value" and i.mark("to") for i in frame.items)
        has_its_noun = any(frame.names_resource(o, frame.resource) for o in frame.after(word))
        describes = word.of("field") and word.of("light") and has_its_noun and not word.mark("action")
        return 0 < word.best("verb") <= SYNONYM and bool(is_an_update or describes)

    return bool(filling.fixed and words) and all(map(says_something_else, words))


def _adds_to_an_old_row(filling: Filling) -> bool:
    """ "A new order for Ada" is not the one that she has."""
    frame = filling.frame
    nouns = [
        noun
        for word in frame.items
        if frame.text(word) in word_set("order_words.new")
        and frame.previous_word(word) in word_set("order_words.indefinite")
        for noun in frame.after(word)
        if not any(frame.names_resource(o, frame.resource) for o in (noun, *frame.after(noun)))
    ]
    return any(
        frame.names_resource(noun, value.of.resource) > 0.9
        and all(clause.field != LABEL for clause in value.of.query.where)
        for noun in nouns
        for value in filling.values.values()
        if value.of and value.of.goal is None
    )


def _makes_a_row_for_each_line(filling: Filling) -> bool:
    """Goods that are listed go on one order, and each needs a quantity of its own."""
    listed = [n for n, v in filling.values.items() if v.of and any(c.any for c in v.of.query.where)]
    params = filling.frame.tables.catalog.capabilities[filling.verb.capability].params
    return filling.listed and bool(lines_of(params, listed))


def _makes_a_row_that_waits(filling: Filling) -> bool:
    """To "put Ada on Friday's late shift" makes none, if that very shift has nobody yet."""
    frame, schema, arguments = filling.frame, filling.frame.schema, filling.arguments
    if filling.verb.kind != "create" or filling.is_ordered_by("create", but="update"):
        return False
    people = [
        n for n in filling.values if (to := arguments[n].refers_to) and "person" in schema.kinds(to, "")
    ]
    plain = {n: v.value for n, v in filling.values.items() if not v.of and arguments[n].field}
    if len(people) != 1 or len(plain) < 2 or len(plain) + 1 < len(filling.values):
        return False
    held = {n: frame.tables.column(frame.resource, arguments[n].field or n).get for n in (*plain, *people)}
    return any(arguments[name].is_time for name in plain) and any(
        not held[people[0]](row) and all(str(held[name](row)) == str(value) for name, value in plain.items())
        for row in frame.tables.seen(frame.resource)
    )


def _sets_a_field_beside_the_tested(filling: Filling, rows: Description) -> bool:
    """In "if the price is over 90, make it 80", a number that no word places is the price."""
    frame = filling.frame
    tested = {c.path for c in rows.conditions if c.first.segment.mood == "condition" and rows.is_own(c.path)}
    tested &= set(frame.schema.measures(frame.resource))
    return filling.verb.kind == "update" and any(
        filling.arguments[name].field not in tested and is_in_scale(filling, path, number)
        for name, value in filling.values.items()
        if value.how == "set" and (number := as_number(value.value)) and not filling.arguments[name].codes
        if not any(item.of("field") for item in frame.marked_as(name))
        for path in tested
    )

"""What one item of an order would be, as the value of one argument."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from reach import lang
from reach.catalog.resource import Argument, Resource
from reach.parse.tasks.amounts import stored_number, unit_fit
from reach.parse.tasks.argument_times import is_a_time, is_main_time, shift_in, time_in
from reach.parse.tasks.arguments import Filling, stored_values
from reach.parse.tasks.frame import Item
from reach.parse.tasks.lexicon import Meaning
from reach.parse.tasks.linking import matches
from reach.parse.tasks.order_moods import is_free_text
from reach.parse.tasks.order_switches import switch_of
from reach.parse.tasks.order_verbs import is_called, is_signed, says_to, sole_field_of
from reach.parse.values.quantities import Quantity
from reach.parse.values.units import MEASURES, MULTIPLES
from reach.query.clauses import one_of
from reach.query.effects import UNSAID
from reach.query.schema import LABEL, kinds_of_field, words_of
from reach.query.tables import Tables
from reach.query.tokens import word_set
from reach.query.values import as_number
from reach.types.query import Query, Selection
from reach.types.task import Value

# A number this many times beyond all that a field holds is not meant for it.
OUT_OF_SCALE = 5
MIN_SAMPLES = 3
LONG_NUMBER = 7
_MONTH = re.compile(r"\d{4}-\d\d")
_WITH_A_UNIT = re.compile(r"(\d+(?:\.\d+)?)([a-z]{2,})")
_NO_TEXT = Argument(type="boolean")
_PHONE = re.compile(r"\+?(?:[ ()-]*\d){7,15}")


class Candidate(NamedTuple):
    """A value that an item could give."""

    value: Value
    # How well the item says it, and how well its form suits the argument.
    quality: float
    fit: float
    # Its form alone shows which argument it is for: a code, an address, a unit.
    typed: bool = False


def candidates(filling: Filling, item: Item, name: str) -> Iterator[Candidate]:
    """Each value that an item could give to an argument."""
    argument, number = filling.arguments[name], number_in(item)
    only_adds = filling.is_ordered_by("add", but="update") and not filling.is_ordered_by("assign")
    if filling.verb.kind == "update" and only_adds and not (argument.many or number or argument.format):
        return
    if target := filling.frame.schema.target(argument):
        found = _rows(filling, item, argument, target)
    elif argument.codes:
        found = _codes(filling, item, name)
    elif argument.type == "boolean":
        found = _flags(filling, item, name)
    elif argument.type in ("integer", "number"):
        found = _amounts(filling, item, name)
    elif item.of("time") and filling.holds(argument, _MONTH):
        found = _months(filling, item)
    elif is_a_time(argument):
        found = _times(filling, item, argument)
    else:
        found = _texts(filling, item, name)
    for each in found:
        value = _relative(filling, each.value, item, argument)
        if is_signed(name, argument):
            if any(other.mark("to") for other in filling.frame.before(item)):
                # It is the new total, and no step.
                continue
            value = _with_its_sign(filling, value)
        if (
            not (number and argument.type in ("integer", "number") and _is_a_share(number, argument))
            or value.how == "multiply"
        ):
            yield each._replace(value=value)


def number_in(item: Item) -> Quantity | None:
    """The quantity that an item is. A small number in words, with no unit, may be a mere article."""
    said = (m for m in item.of("number") if m.data.value >= 10 or m.data.unit or not m.data.in_words)
    return next((meaning.data for meaning in said), None)


def word_parts(name: str, argument: Argument) -> set[str]:
    """The single words that an argument's names are made of."""
    return {word for each in words_of(name, argument.words) for word in each.split()}


def is_in_scale(filling: Filling, path: str | None, value: float) -> bool | None:
    """Whether a number is like those that a field holds. None if too few rows have been read to tell."""
    return is_in_scale_of(filling.frame.tables, filling.frame.resource, path, value)


def is_in_scale_of(tables: Tables, resource: str, path: str | None, value: float) -> bool | None:
    """The same, for any resource."""
    sizes = [abs(number) for number in map(as_number, stored_values(tables, resource, path)) if number]
    if len(sizes) < MIN_SAMPLES or not value:
        return None
    if (
        value % 1
        and not any(size % 1 for size in sizes)
        and tables.schema.attribute(resource, path or "").type == "integer"
    ):
        return False
    return min(sizes) / OUT_OF_SCALE <= abs(value) <= max(sizes) * OUT_OF_SCALE


def _rows(filling: Filling, item: Item, argument: Argument, target: Resource) -> Iterator[Candidate]:
    frame, number = filling.frame, number_in(item)
    names = [
        m
        for m in item.of("name")
        if m.resource == target.id
        and (m.data or not item.of("text"))
        and (
            m.name in (LABEL, target.key)
            or target.fields[m.name].identifies
            or (
                m.quality > 0.7
                and not target.fields[m.name].format
                and (argument.required or not target.label)
            )
        )
    ]
    own = (m.quality for m in item.of("name") if (m.resource, m.name) == (frame.resource, LABEL))
    names = [m for m in names if m.name == LABEL] if filling.verb.row and max(own, default=0) > 0.9 else names
    if best := max(names, key=lambda m: m.quality, default=None):
        # A row may be called by its month: "move it to July", of a magazine's issues.
        is_a_month = best.name == LABEL and best.quality > 0.8 and _follows_a_preposition(filling, item)
        rival = item.best("resource") if is_a_month else item.best("resource", "time")
        # A whole code is no part of some row's key.
        rival = rival if best.name == LABEL or best.data else max(rival, item.best("code"))
        is_a_name = best.quality >= rival - 0.05 and not item.mark("i")
        if (is_a_name and not (number and number.value < 10 and best.quality < 0.95)) or (
            item.mark("me", "i") and _follows_a_preposition(filling, item)
        ):
            rows = Selection(resource=target.id, query=Query(where=(one_of(best.name, best.values),)))
            # A row's own name is better evidence than a text that it holds.
            is_its_own = best.name in (LABEL, target.key) or best.data
            yield Candidate(Value(of=rows), best.quality, 0.7 if is_its_own else 0.55)
    is_a_key = number and number.digits.isdecimal() and not ((target.within and argument.required) or names)
    if number and is_a_key and any(frame.names_resource(o, target.id) > 0.6 for o in frame.before(item)):
        yield Candidate(Value(value=int(number.digits)), 0.9, 0.7)
    is_someone = item.mark("he") and filling.verb.row and "person" in frame.schema.kinds(target.id, "")
    names_a_row = any(other.of("name") or other.of("number") for other in frame.free())
    if is_someone and names_a_row and (person := filling.from_a_referent(target.id)):
        yield Candidate(person, 0.9, 0.5)
    if item.mark("nobody") and filling.verb.kind == "update":
        yield Candidate(Value(value=[] if argument.many else None), 0.9, 0.5)


def _follows_a_preposition(filling: Filling, item: Item) -> bool:
    before = filling.frame.previous_word(item)
    return before in word_set("marks.prepositions") or any(
        o.mark("to", "for") for o in filling.frame.before(item)
    )


def _codes(filling: Filling, item: Item, name: str) -> Iterator[Candidate]:
    least, allowed = max(0.6, item.best("resource") - 0.1), filling.arguments[name].codes
    codes = [m for m in filling.meanings_for(item, name) if m.kind == "code" and m.quality > least]
    # What "is clean" or 修好了 does not need cleaning, and is not 维修中.
    is_over = matches("has_come_about", filling.frame.linked.low(item.segment.start, item.segment.end))
    codes = [m for m in codes if m.quality > 0.95 or not (is_over and matches("still_to_come", str(m.data)))]
    for best in sorted(codes, key=lambda m: (m.negated, -m.quality))[:1]:
        # Of two codes, the opposite of one is the other: "unblock".
        is_left = any(other.mark("off") and not other.role for other in filling.frame.before(item))
        negated = best.negated != (is_left and filling.is_ordered_by("remove"))
        values = [code for code in allowed if (code in best.values) != negated]
        # A sign after a code may make it another: B+.
        signed = filling.frame.linked.low(item.start, min(item.end + 1, item.segment.end))
        values = [code for code in allowed if signed[-1] in "+-" and str(code).lower() == signed] or values
        if negated and (is_left or item.mark("off")) and len(values) > 1:
            # A row that is taken off one state goes back to that which most are in.
            stored = list(map(str, filling.stored(filling.arguments[name].field)))
            values = [code for code in values if 2 * stored.count(str(code)) > len(stored)]
        if len(values) == 1 and (item.gives_the_order or item.mark("off") or not best.negated):
            yield Candidate(Value(value=values[0]), best.quality, 0.7, typed=True)


def _flags(filling: Filling, item: Item, name: str) -> Iterator[Candidate]:
    words = [m for m in filling.meanings_for(item, name) if m.kind == "field" and m.quality > 0.6]
    is_its_noun = filling.frame.names_resource(item, filling.frame.resource) > 0.9
    if not is_its_noun and (best := max(words, key=lambda m: m.quality, default=None)):
        is_denied = any(other.mark("not", "none", "off") for other in filling.frame.before(item, 3))
        # In "take it out of service", the flag is where the row is taken.
        opening = filling.frame.linked.tokens[item.start].text
        is_a_place = opening in word_set("marks.particles")
        is_removed = filling.is_ordered_by("remove", but="update") and not is_a_place
        off = is_denied or is_removed or filling.is_ordered_by("off")
        if switch := switch_of(filling.frame.linked, item.start, item.end):
            _, off = switch
        yield Candidate(Value(value=best.negated == off), best.quality, 0.6, typed=True)


def _amounts(filling: Filling, item: Item, name: str) -> Iterator[Candidate]:
    argument, number = filling.arguments[name], number_in(item)
    kinds = kinds_of_field(name, argument)
    joined = _WITH_A_UNIT.fullmatch(filling.frame.text(item))
    if joined and not number and joined[2] in word_parts(name, argument):
        # "7.2kW" looks like a code, but its letters are in the argument's name.
        yield Candidate(Value(value=as_number(joined[1])), 0.9, 1.1, typed=True)
    if item.mark("double", "half") and filling.verb.kind == "update":
        yield Candidate(Value(value=2 if item.mark("double") else 0.5, how="multiply"), 0.8, 0.3)
    if "identifier" in kinds and filling.verb.row and not argument.required:
        # Which row's key it is, nothing tells.
        return
    if number and _is_a_share(number, argument):
        is_a_step = filling.frame.has("increase", "decrease") or _is_taken_off(filling, item)
        if filling.verb.kind == "update" and is_a_step:
            # It is a step or nothing: `_relative` gives it its value.
            yield Candidate(Value(value=0), 0.9, 0.3)
        return
    if number is None or number.upper or (fit := unit_fit(number, argument, kinds)) < 0:
        return
    if _is_no_such_amount(filling, name, number):
        return
    if "duration" in kinds and number.measure and not argument.unit and not _names_its_unit(name, number):
        # Nothing says whether it counts seconds or hours.
        return
    counted = filling.frame.next_word(item)
    if counted.isalpha() and not counted.isascii() and any(counted in w[-2:] for w in argument.words):
        # 2个人 are of an argument whose name has that character.
        fit = 1
    stored = stored_number(number, argument)
    if stored is None or (argument.type == "integer" and not isinstance(stored, int)):
        return
    is_bare = not number.measure and stored == number.value
    if (
        is_bare
        and argument.unit in MULTIPLES
        and stored >= 1000
        and not is_in_scale(filling, argument.field, stored)
    ):
        # Beside prices of 236 万元, "5000" is more likely in 元.
        return
    counts = (
        "quantity" in kinds
        and not number.measure
        and (
            number.unit
            or any(o.best("name") > 0.8 and o.start == item.end for o in filling.frame.after(item))
        )
    )
    leaning = 0.1 * bool({"quantity", "money"} & kinds or argument.required) + 0.4 * bool(counts)
    yield Candidate(
        Value(value=stored),
        0.9,
        0.3 + 0.8 * fit + leaning,
        typed=fit > 0 or bool(counts and filling.verb.kind != "update"),
    )


def _is_no_such_amount(filling: Filling, name: str, number: Quantity) -> bool:
    """What was lost is not what was counted, and 一只 is no weight or sum."""
    argument = filling.arguments[name]
    if is_called(name, argument, "counted") and lang.pattern("order_words.loses").search(
        filling.frame.linked.text.low
    ):
        return not filling.frame.linked.search("order_words.remains")
    kinds = kinds_of_field(name, argument)
    is_an_article = number.in_words and number.value == 1 and not number.measure
    if is_an_article and not (filling.verb.row or argument.required) and "limit" in kinds:
        # 排一节课 gives the lesson no size.
        return True
    counts_things = number.in_words and number.value < 10 and number.unit and not number.measure
    return bool(
        counts_things
        and {"money", "weight"} & kinds
        and "quantity" not in kinds
        and number.unit != argument.unit
    )


def _names_its_unit(name: str, number: Quantity) -> bool:
    return any(MEASURES.get(word) == number.measure for each in words_of(name, ()) for word in each.split())


def _is_a_share(number: Quantity, argument: Argument) -> bool:
    """Whether a number is a percentage, of an amount that is none itself."""
    is_in_percent = argument.unit == "%" or "percent" in kinds_of_field(argument.field or "", argument)
    return bool(number.measure and number.measure.dimension == "percent") and not is_in_percent


def _times(filling: Filling, item: Item, argument: Argument) -> Iterator[Candidate]:
    main = 0.1 * is_main_time(filling, argument)
    if shift := shift_in(filling, item, argument):
        yield Candidate(shift, 0.9, 1.6 + main)
    if value := time_in(filling, item, argument):
        yield Candidate(value, 0.9, 0.5 + main)


def _months(filling: Filling, item: Item) -> Iterator[Candidate]:
    """Of a month that may be past or to come, the nearer."""
    now = filling.frame.conversation.now.replace(tzinfo=None)
    periods = (when.stretch for when in item.of("time")[0].data.values())
    if firsts := [period.first for period in periods if period and period.unit == "month"]:
        yield Candidate(Value(value=f"{min(firsts, key=lambda first: abs(first - now)):%Y-%m}"), 0.9, 0.8)


def _texts(filling: Filling, item: Item, name: str) -> Iterator[Candidate]:
    argument, typed = filling.arguments[name], filling.frame.linked.raw(item.start, item.end)
    kinds, is_prose = kinds_of_field(name, argument), argument.format == "prose"
    labels = [n for n, a in filling.arguments.items() if a.field in filling.resource.label]
    is_label = name in labels or (not labels and "title" in kinds)
    # A text that follows the word for a field is that field's: "findings: none", 妈妈叫刘芸.
    fields = {
        m.name
        for word in filling.frame.before(item)
        for m in word.of("field")
        if m.resource == filling.frame.resource and m.quality > 0.75 and word.end == item.start
        if not word.of("resource")
        and word.role is None
        and is_free_text(filling.resource.fields.get(m.name, _NO_TEXT))
    }
    for meaning in item.of("text") if not fields or argument.field in (*fields, None) else ():
        suits = argument.field in fields or {"title": is_label, "prose": is_prose}.get(
            meaning.name, is_label or is_prose
        )
        if suits or is_prose or (meaning.name == "quote" and not argument.format):
            # A long text must not outweigh the words around it.
            quality = 0.9 if meaning.name == "quote" else 0.65
            yield Candidate(
                Value(value=_text_of(meaning)), quality, 0.3 + 0.7 * suits, typed=is_prose and suits
            )
    if argument.format == "phone" and item.best("literal", "number") and _PHONE.fullmatch(typed):
        yield Candidate(Value(value=typed), 0.9, 1.1, typed=True)
        return
    for meaning in item.of("literal"):
        if argument.format == meaning.name:
            yield Candidate(Value(value=meaning.data), 0.9, 1.1, typed=True)
        elif meaning.name == "code" and not argument.format and item.best("name") < 0.95:
            cited = argument.identifies or is_label or "identifier" in kinds
            is_moved = "place" in kinds and _is_moved_to_a_code(filling, item, argument)
            code = Value(value=_whole_code(filling, item, argument))
            yield Candidate(code, 0.9, 0.6 if cited or is_moved else -0.3, typed=is_moved)
    opens_a_name = filling.frame.linked.raw(item.end, min(item.end + 1, item.segment.end)).istitle()
    if typed.isdecimal() and item.of("number") and not (argument.format or "person" in kinds or opens_a_name):
        # A long number may be like those that the field holds, as a parcel's is.
        is_alike = (
            len(typed) > LONG_NUMBER
            and not item.of("name")
            and any(
                str(each).isdecimal() and abs(len(str(each)) - len(typed)) < 3
                for each in filling.stored(argument.field)
            )
        )
        yield Candidate(Value(value=typed), 0.85, 0.7 if is_alike else -0.4)
    if not argument.format and argument.field not in filling.resource.label:
        for meaning in (m for m in filling.meanings_for(item, name) if m.kind == "name" and m.data):
            value = typed if typed in meaning.values else meaning.values[0]
            yield Candidate(Value(value=value), meaning.quality, 0.4 if filling.verb.row else 0.5)


def _is_moved_to_a_code(filling: Filling, item: Item, argument: Argument) -> bool:
    """Whether it follows "to", and the field's places are codes too: "move it to C-06"."""
    stored = list(map(str, filling.stored(argument.field)))
    are_codes = bool(stored) and all(" " not in each and any(map(str.isdigit, each)) for each in stored)
    return are_codes and any(says_to(filling.frame, other) for other in filling.frame.before(item))


def _text_of(meaning: Meaning) -> str:
    """A text without what is left of the words that bring it in: the 上： of 备注上：."""
    opening = (
        lang.pattern("order_words.opens_a_text").match(meaning.data) if meaning.name == "prose" else None
    )
    return str(meaning.data[opening.end() if opening else 0 :])


def _whole_code(filling: Filling, item: Item, argument: Argument) -> str:
    """A code with the character before it, if the field's own values open with one: 苏A3B775."""
    linked, stored = filling.frame.linked, list(map(str, filling.stored(argument.field)))
    prefixed = stored and all(not value[0].isascii() and value[1:].isascii() for value in stored)
    before = linked.tokens[max(item.start - 1, 0)]
    is_free = not any(o.end == item.start and o.mark("to") for o in filling.frame.before(item))
    return linked.raw(item.start - bool(prefixed and is_free and before.kind == "han"), item.end)


def _with_its_sign(filling: Filling, value: Value) -> Value:
    """A step is down if the order takes away: "write off 15"."""
    words = [item for item in filling.frame.items if not item.soft]
    takes = any(word.mark("decrease", "remove") and not word.mark("increase") for word in words)
    return Value(value=-abs(value.value)) if takes and value.how == "set" else value


def _is_taken_off(filling: Filling, item: Item) -> bool:
    """Whether a number is what a row is to lose: "take 50 off", "drop it by 50"."""
    frame = filling.frame
    is_a_step = any(o.mark("off", "from") for o in frame.after(item, 2)) or any(
        o.mark("by", "off") or (o.mark("remove") and not o.mark("update")) for o in frame.before(item)
    )
    return is_a_step and filling.is_ordered_by("remove")


def _relative(filling: Filling, value: Value, item: Item, argument: Argument) -> Value:
    """Make "by 2" and "add 2" start from what the row holds; "to 2" does not."""
    frame = filling.frame
    is_a_change = not argument.refers_to and sole_field_of(frame, filling.verb_id) == argument
    if not (filling.verb.kind == "update" or is_a_change) or value.how != "set":
        return value
    if argument.many or argument.refers_to:
        removes = filling.is_ordered_by("remove", but="update")
        adds = argument.many and filling.is_ordered_by("add", but="assign")
        return value.model_copy(update={"how": "remove" if removes else "append" if adds else "set"})
    is_an_amount = item.of("number") and argument.type in ("integer", "number") and not argument.codes
    is_reached = frame.previous_word(item) in word_set("order_words.reaches")
    # The 到 of 到货60支 leads to no number.
    known = takewhile(lambda other: other.meanings or frame.text(other).isascii(), frame.before(item, 2))
    if not is_an_amount or is_reached or any(other.mark("to") for other in known):
        return value
    near = [*frame.around(item, 2), *filling.action_words]
    way = next((other for other in near if other.mark("increase", "decrease")), None)
    if (is_taken := _is_taken_off(filling, item)) or way:
        sign, number = 1 if way and way.mark("increase") and not is_taken else -1, number_in(item)
        if number and _is_a_share(number, argument):
            return Value(value=float(1 + sign * number.value / 100), how="multiply")
        return Value(value=sign * value.value, how="add")
    # A change with no direction cannot be made, and must not become the new value.
    return UNSAID if any(other.mark("by") for other in frame.before(item)) else value

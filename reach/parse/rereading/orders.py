"""Every order that a request's words could fill, whether or not a rule finds evidence for it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations, islice

from reach.parse.tasks.argument_pairs import Pair, possible_pairs
from reach.parse.tasks.argument_remarks import is_courtesy
from reach.parse.tasks.argument_values import number_in
from reach.parse.tasks.arguments import Filling
from reach.parse.tasks.order_linking import as_for_an_order
from reach.parse.tasks.order_moods import is_free_text, moods_for_an_order
from reach.parse.tasks.order_readings import is_withheld, order_reading, prepared
from reach.parse.tasks.order_verbs import claim_loosely, claim_verb, is_signed
from reach.parse.tasks.readings import Reader, Reading
from reach.query.schema import kinds_of_field
from reach.types.task import Value

# For one verb: the values tried alone, those tried together, a field's codes, and its readings in all.
MAX_SINGLES, MAX_TOGETHER, MAX_CODES, MAX_FILLINGS = 8, 4, 8, 28
Choice = tuple[Filling, list[Pair]]


def possible_orders(reader: Reader, resources: Iterable[str]) -> Iterator[Reading]:
    """The text as each verb of these resources, with its story heeded as the order itself is."""
    linked = as_for_an_order(reader.linked)
    segments = moods_for_an_order(linked, reader.segments)
    reader = replace(reader, linked=linked, segments=segments, heeds_the_story=True)
    if all(segment.mood == "question" or segment.withheld for segment in segments) or is_withheld(reader):
        return
    for resource in resources:
        for verb in reader.tables.schema.resources[resource].verbs:
            filling = _filling(reader, resource, verb)
            choices = _changes(filling) if filling.changes_fields else _calls(filling)
            for each, pairs in islice(choices, MAX_FILLINGS if filling.frame.items else 0):
                if reading := order_reading(reader, each.copy(), pairs, heed_vetoes=False):
                    yield reading


def _filling(reader: Reader, resource: str, verb: str) -> Filling:
    frame = reader.frame_for(resource, verb)
    claimed = frame.copy()
    if (predicate := claim_verb(claimed, verb)) and predicate != "implied":
        return prepared(Filling(claimed, verb, predicate))
    claim_loosely(frame, verb)
    return prepared(Filling(frame, verb, "own"))


def _changes(filling: Filling) -> Iterator[Choice]:
    """An update sets one field, or a few; any other word may say which row is meant."""
    pairs = possible_pairs(filling)
    best = _one_each(pairs)[:MAX_TOGETHER]
    yield filling, []
    yield from ((filling, [each]) for pair in pairs[:MAX_SINGLES] for each in _steps(filling, pair))
    yield from ((filling, list(some)) for some in combinations(best, 2))
    yield from [(filling, best)] * (len(best) > 2)
    yield from ((each, []) for each in _with_a_code_unsaid(filling, filling.arguments))


def _calls(filling: Filling) -> Iterator[Choice]:
    """Any other verb takes all the values that fit it, or all but one."""
    pairs = possible_pairs(filling)
    best = _one_each(pairs)
    yield filling, pairs
    yield from ((each, pairs) for each in _with_a_reason(filling))
    for pair in best[::-1][:MAX_TOGETHER]:
        yield filling, [other for other in pairs if other.item is not pair.item]
    yield from [(filling, [pair for pair in best if filling.is_needed(pair.name)])] * (len(best) > 1)
    yield from ((filling, [pair, *pairs]) for pair in [p for p in pairs if p not in best][:MAX_TOGETHER])
    yield from ((filling, [each, *pairs]) for pair in best for each in _steps(filling, pair)[1:])
    lacking = [name for name in filling.missing if all(pair.name != name for pair in pairs)]
    yield from ((each, pairs) for each in _with_a_code_unsaid(filling, lacking))


def _one_each(pairs: list[Pair]) -> list[Pair]:
    """The surest pairs that share no item and no argument."""
    kept: list[Pair] = []
    for pair in pairs:
        if all(other.item is not pair.item and other.name != pair.name for other in kept):
            kept.append(pair)
    return kept


def _steps(filling: Filling, pair: Pair) -> list[Pair]:
    """A number may be the new value, or a step up or down."""
    argument, amount = filling.arguments[pair.name], pair.value.value
    if not (number_in(pair.item) and isinstance(amount, int | float)) or argument.codes or argument.refers_to:
        return [pair]
    if filling.frame.has("increase", "decrease") and (pair.value.how == "add" or amount < 0):
        # Its direction is said.
        return [pair]
    if is_signed(pair.name, argument):
        return [pair, pair._replace(value=Value(value=-amount))]
    if filling.verb.kind != "update" or pair.value.how == "multiply" or argument.type == "boolean":
        return [pair]
    steps = [Value(value=sign * abs(amount), how="add") for sign in (1, -1)]
    return [pair, *(pair._replace(value=step) for step in steps if step != pair.value)]


def _with_a_code_unsaid(filling: Filling, names: Iterable[str]) -> Iterator[Filling]:
    """A state or a flag may be told in words that the catalog lacks: "it's back from the garage"."""
    state = filling.frame.schema.state_field(filling.frame.resource)
    for name in names:
        argument = filling.arguments[name]
        is_telling = argument.field == state or filling.is_needed(name)
        codes = argument.codes if is_telling and len(argument.codes) <= MAX_CODES else ()
        for value in (True, False) if argument.type == "boolean" else codes:
            yield replace(filling, values=filling.values | {name: Value(value=value)})


def _with_a_reason(filling: Filling) -> Iterator[Filling]:
    """A clause apart from the verb may be the reason that it takes, though it names the row as well."""
    reasons = [
        name
        for name, argument in filling.arguments.items()
        if is_free_text(argument)
        and name not in filling.values
        and "reason" in kinds_of_field(name, argument)
    ]
    linked = filling.frame.linked
    for items in filling.segments if reasons and len(filling.segments) > 1 else ():
        segment = items[0].segment
        is_free = not (any(item.role for item in items) or is_courtesy(linked, segment))
        if segment.mood in ("statement", "fragment") and is_free:
            words = [
                place for place in range(segment.start, segment.end) if linked.tokens[place].kind != "mark"
            ]
            is_of_the_row = any(item.best("name") > 0.8 for item in items)
            each = filling.copy()
            said = [] if is_of_the_row else [each.frame.items[item.place] for item in items]
            each.give(reasons[0], Value(value=linked.raw(words[0], words[-1] + 1)), *said, quality=0.5)
            yield each

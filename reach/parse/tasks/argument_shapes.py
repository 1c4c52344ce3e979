"""Give a stretch of an order to the text argument whose stored values it is most like."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise

from rapidfuzz.distance import Indel

from reach import lang
from reach.parse.tasks.arguments import Filling
from reach.parse.tasks.frame import Item
from reach.parse.tasks.order_moods import is_free_text
from reach.parse.tasks.order_verbs import is_called
from reach.query.schema import LABEL, kinds_of_field
from reach.query.tokens import word_set
from reach.text import HAN
from reach.types.task import Value

# How like a field's values a stretch must be, and by how much more than it is like any other's.
ALIKE, MARGIN = 0.7, 0.08
# How many times longer or shorter than all of them it may be.
LONGER = 2
# What it adds that all its words are among the field's, that it is required, and that it is named.
SHARED, REQUIRED, NAMED = 0.3, 0.12, 0.4
MAX_COMPARED = 40
LONGEST_NAME = 4
_WORD = re.compile(rf"[{HAN}]|[^\s,，{HAN}]+")
Run = list[Item]
Choice = tuple[float, str, Run]


def reserve_numbered_texts(filling: Filling) -> None:
    """The number of "18 Mill Lane" is no amount, so such a stretch is taken before any is paired."""
    if filling.verb.row and filling.verb.kind != "update":
        return
    runs = list(_proper_runs(filling))
    for run in runs:
        shape = _shape(_typed(filling, run))
        is_mixed = len(shape) > 1 and {"9", "X"} & set(shape) and set(shape) != {"9"}
        if is_mixed and not run[0].role and (not filling.verb.row or _is_a_new_value(filling, run)):
            for _, name, part in _best_cut(filling, run):
                _give(filling, name, _continued(filling, name, part, runs))


def fill_by_shape(filling: Filling) -> None:
    """What stands by itself among a new row's values: "New client: Ada Quill, Millbrook"."""
    for run in [*_proper_runs(filling), *_plain_runs(filling)]:
        if not any(item.role for item in run) and _stands_alone(filling, run):
            for _, name, part in _best_cut(filling, run):
                _give(filling, name, part)


def trim_a_name(filling: Filling) -> None:
    """Where every row has a short name, a long one has more in it: 宏图印务的卢晓峰."""
    for name, value in list(filling.values.items()):
        argument, samples = filling.arguments[name], _samples(filling, name)
        is_someone = is_free_text(argument) and {"person", "personal_name"} & kinds_of_field(name, argument)
        are_short = len(samples) > 2 and all(_shape(each) in ("hh", "hhh", "Sh", "Shh") for each in samples)
        if not (is_someone and are_short and _shape(str(value.value)).count("h") > LONGEST_NAME):
            continue
        said = lang.pattern("order_words.someone_of").fullmatch(value.value)
        if said and (other := _argument_for(filling, said[1], is_sure=True)):
            filling.values |= {name: Value(value=said[2]), other[1]: Value(value=said[1])}
        else:
            del filling.values[name]
            filling.frame.doubt(*filling.frame.marked_as(name))


@lru_cache(maxsize=10_000)
def _shape(text: str) -> str:
    """A letter for each word: a number, a code, capitals, a capital, none, a character, or a surname."""
    words = _WORD.findall(text)
    shape = "".join(map(_class_of, words))
    is_a_name = shape in ("hh", "hhh") and lang.pattern("names.surname").match(text)
    return "S" + shape[1:] if is_a_name else shape


def _class_of(word: str) -> str:
    if any(map(str.isdigit, word)):
        return "9" if re.fullmatch(r"[\d/-]+[a-z]?", word) else "X"
    if re.match(f"[{HAN}]", word):
        return "h"
    return "U" if word.isupper() else "A" if word[0].isupper() else "a"


def _samples(filling: Filling, name: str) -> list[str]:
    argument = filling.arguments[name]
    stored = list(dict.fromkeys(map(str, filling.stored(argument.field))))[:MAX_COMPARED]
    # With no rows to go by, an address is still known by its form.
    usual = lang.entries("order_words.an_address") if is_called(name, argument, "addresses") else ()
    return stored or list(map(str, usual))


def _argument_for(
    filling: Filling, text: str, near: Run | None = None, way: str = "", *, is_sure: bool
) -> tuple[float, str] | None:
    """The one argument that a text is most like. Unless it is surely a value, its shape is not enough."""
    shape = _shape(text.title() if text.islower() and text[0].isdigit() else text)
    words, found = set(_WORD.findall(text.lower())), []
    for name, argument in filling.arguments.items():
        is_open = is_free_text(argument) and not argument.format and name not in filling.values
        if not (is_open and (samples := _samples(filling, name))):
            continue
        fits = sorted((Indel.normalized_similarity(shape, _shape(each)) for each in samples), reverse=True)
        closest = fits[: max(len(fits) // 4, 1)]
        shared = len(words & set(_WORD.findall(" ".join(samples).lower()))) / len(words)
        is_named = any(filling.names_argument(item, name) > 0.7 for item in near or ()) or bool(
            way and is_called(name, argument, way)
        )
        is_required = name in filling.missing
        likeness, sizes = sum(closest) / len(closest), list(map(len, samples))
        is_alike = likeness >= ALIKE and min(sizes) / LONGER <= len(text) <= max(sizes) * LONGER
        if is_alike and (is_sure or is_named or is_required or shared >= 0.5):
            found.append((likeness + SHARED * shared + REQUIRED * is_required + NAMED * is_named, name))
    best, *rest = sorted(found, reverse=True) or [(0, "")]
    return best if found and all(score < best[0] - MARGIN for score, _ in rest) else None


def _best_cut(filling: Filling, run: Run) -> list[Choice]:
    """A run as one value, or as two where its shape changes: "Halifax HX2 8ZP"."""
    frame = filling.frame
    near = frame.items if filling.verb.row else [i for i in frame.items if i.segment is run[0].segment]
    near = [item for item in near if item not in run]
    lead = next((o for o in frame.before(run[0]) if o.mark("from", "to") and not filling.verb.row), None)
    way = "" if not lead else "starts" if lead.mark("from") else "arrives"

    def choice(part: Run) -> Choice | None:
        text = _typed(filling, part)
        found = _argument_for(filling, text, near, way, is_sure=not {"a", "h"} >= set(_shape(text)))
        return (*found, part) if found else None

    cuts = [[choice(run)]]
    for place, (first, second) in enumerate(pairwise(run), 1):
        meeting = _shape(_typed(filling, [first, second]))
        if "AX" in meeting or "A9" in meeting or "U9" in meeting:
            cuts.append([choice(run[:place]), choice(run[place:])])
    whole = ([each for each in cut if each] for cut in cuts if all(cut))
    distinct = (cut for cut in whole if len({name for _, name, _ in cut}) == len(cut))
    return max(distinct, key=lambda cut: min(each[0] for each in cut) - MARGIN * len(cut), default=[])


def _proper_runs(filling: Filling) -> Iterator[Run]:
    """Words in capitals, codes and numbers that stand together, and are no other kind of value."""
    frame = filling.frame

    is_careless = frame.linked.text.raw[1:].islower()

    def is_proper(item: Item) -> bool:
        opens = frame.previous_word(item) in ("", ".", "!", "?") and not item.best("number", "literal")
        # Where nothing has a capital, a phrase that opens with a number is taken as if it had.
        is_listed = is_careless and frame.linked.tokens[item.segment.start].kind == "number"
        is_capital = set(_shape(_typed(filling, [item]))) <= set("9XUA") or (
            is_listed and item.best("field", "resource", "mark") < 0.9
        )
        return is_capital and not (opens or item.mark("i")) and _may_be_a_text(filling, item)

    for items in filling.segments:
        runs: list[Run] = []
        for item in filter(is_proper, items):
            if runs and frame.linked.low(runs[-1][-1].end, item.start) in ("", "'s", "&", "-"):
                runs[-1].append(item)
            elif not any(filling.names_argument(item, name) > 0.9 for name in filling.arguments):
                runs.append([item])
        yield from (run for run in runs if not all(item.best("number", "light", "mark") for item in run))


def _plain_runs(filling: Filling) -> Iterator[Run]:
    """Words that mean nothing but a part of some stored text."""

    def is_plain(item: Item) -> bool:
        is_known = any(m.kind != "name" and m.quality > 0.7 for m in item.meanings)
        return not (is_known or item.soft) and _may_be_a_text(filling, item)

    for items in filling.segments:
        yield from (list(run) for plain, run in groupby(items, is_plain) if plain)


def _may_be_a_text(filling: Filling, item: Item) -> bool:
    frame = filling.frame
    own = max(
        (m.quality for m in item.of("name") if m.resource == frame.resource and m.name != LABEL), default=0
    )
    rows = (m.quality for m in item.of("name") if m.name == LABEL)
    return not (
        item.role
        or item.best("time", "text")
        or item.best("code") > 0.9
        or item.segment.withheld
        or item.segment.mood in ("condition", "exception")
        or max(rows, default=0) > max(own, 0.85)
        or any(m.name != "code" for m in item.of("literal"))
        or any(m.data.unit or m.data.measure or m.data.in_words for m in item.of("number"))
    )


def _is_a_new_value(filling: Filling, run: Run) -> bool:
    """In a change, it ends its clause and is brought in as a value. Otherwise it says which row."""
    frame = filling.frame
    is_led = any(o.mark("to") for o in frame.before(run[0])) or (
        frame.previous_word(run[0]) in word_set("order_words.is")
    )
    is_stored = len(run) == 1 and any(m.data for m in run[0].of("name"))
    return (
        is_led
        and not is_stored
        and not any(o.best("name", "field", "resource") for o in frame.after(run[-1]))
    )


def _stands_alone(filling: Filling, run: Run) -> bool:
    """Whether its segment has nothing else but small words, and a word for an argument."""
    frame = filling.frame
    return run[0].segment.start > 0 and all(
        (frame.linked.all_small(item.start, item.end) and not item.mark("not", "none"))
        or any(filling.names_argument(item, name) > 0.7 for name in filling.arguments)
        for item in frame.items
        if item.segment is run[0].segment and item not in run
    )


def _continued(filling: Filling, name: str, part: Run, runs: list[Run]) -> Run:
    """A value goes on past a comma if the field's own values do: "9 Elm Road, York"."""
    commas = sorted(each.count(",") for each in _samples(filling, name))
    for run in runs:
        has_room = _typed(filling, part).count(",") < commas[len(commas) // 2]
        if has_room and filling.frame.linked.low(part[-1].end, run[0].start) == ",":
            part = [*part, *run]
    return part


def _give(filling: Filling, name: str, run: Run) -> None:
    frame = filling.frame
    near = frame.items if filling.verb.row else frame.around(run[0]) + frame.after(run[-1])
    words = [item for item in near if item not in run and filling.names_argument(item, name) > 0.7]
    leads = [item for item in frame.before(run[0]) if item.mark("to", "from")]
    filling.give(name, Value(value=_typed(filling, run)), *run, quality=0.75)
    filling.give(name, filling.values[name], *words[:1], *leads)


def _typed(filling: Filling, run: Run) -> str:
    return filling.frame.linked.raw(run[0].start, run[-1].end)

"""Find where a name or another text that an order gives begins and ends."""

from collections.abc import Iterator
from itertools import dropwhile, groupby

from reach.parse.tasks.arguments import Filling
from reach.parse.tasks.frame import Item
from reach.parse.tasks.order_moods import is_free_text
from reach.query.schema import LABEL
from reach.query.tokens import word_set
from reach.types.task import Value

MAX_ITEMS = 24
Run = list[Item]


def texts_of(filling: Filling) -> list[str]:
    """The arguments that take free text."""
    return [name for name, argument in filling.arguments.items() if is_free_text(argument)]


def free_runs(filling: Filling) -> Iterator[Run]:
    """The runs of items that a text may take. A code that has given a value may be in the text as well."""
    frame = filling.frame

    def is_free(item: Item) -> bool:
        is_apart = all(word.segment is not item.segment for word in filling.action_words)
        tells_more = item.role == "value" and item.of("code") and is_apart
        return bool(tells_more or not item.role) and frame.names_resource(item, frame.resource) <= 0.8

    for items in filling.segments:
        segment = items[0].segment
        verbs = (item for item in items if item.gives_the_order and not item.role)
        orders = segment.mood == "order" and any(
            frame.linked.best_at(i.start, i.end, "verb") > 0.8 for i in verbs
        )
        if not (orders or segment.withheld or segment.mood in ("condition", "exception", "question")):
            runs = (_trimmed(filling, list(run)) for free, run in groupby(items, is_free) if free)
            yield from filter(None, runs)


def _trimmed(filling: Filling, run: Run) -> Run:
    """A run without the small words at its ends. A denial is a part of what it says."""
    kept = [
        place for place, item in enumerate(run) if item.mark("not", "none") or not is_all_small(filling, item)
    ]
    kept = list(dropwhile(lambda place: run[place].mark("called", "says"), kept))
    return run[kept[0] : kept[-1] + 1] if kept else []


def fills_its_segment(filling: Filling, run: Run) -> bool:
    """Whether a run is all of its segment, but for small words."""
    others = (item for item in filling.frame.items if item.segment is run[0].segment and item not in run)
    return not any(item.role or not is_all_small(filling, item) for item in others)


def is_all_small(filling: Filling, item: Item) -> bool:
    """Whether an item is only punctuation and function words."""
    return filling.frame.linked.all_small(item.start, item.end)


def is_capital(filling: Filling, item: Item) -> bool:
    """Whether an item is written as a name is."""
    typed = filling.frame.linked.raw(item.start, item.end)
    return typed[0].isupper() and not (item.best("time", "text") or item.mark("i"))


def past_its_subject(filling: Filling, run: Run) -> Run:
    """The name that a story opens with says whose row is meant, so a text leaves it free."""
    is_a_name = run and run[0].soft and any(m.name == LABEL and m.quality > 0.8 for m in run[0].of("name"))
    return run[1:] if is_a_name and filling.verb.row and len(run) > 1 else run


def name_at(filling: Filling, items: Run) -> Run:
    """The name that these items open with, if they do."""
    frame = filling.frame
    is_han = bool(items) and frame.linked.tokens[items[0].start].kind == "han"
    run = _unspaced_name(filling, items) if is_han else _spaced_name(filling, items)
    return [] if all(frame.names_resource(item, frame.resource) for item in run) else run


def _spaced_name(filling: Filling, items: Run) -> Run:
    """Words that are unknown or in capitals, and stand together."""
    run = Run()
    for item in items:
        known = item.best("mark", "time", "number", "literal", "resource", "code", "light") > 0.7
        is_plain = (known or item.best("field") > 0.8 or item.soft) and not is_capital(filling, item)
        if item.role or is_plain or (run and item.start > run[-1].end):
            break
        run.append(item)
    return run


def _unspaced_name(filling: Filling, items: Run) -> Run:
    """Any character may be in a Chinese name, so it runs to a space, a mark, or a word that gives a value."""
    frame, run = filling.frame, Run()

    def brings_it_in(item: Item) -> bool:
        is_one = any(meaning.data.value == 1 for meaning in item.of("number"))
        return not item.role and bool(
            is_one
            or item.mark("create", "takes_an_object")
            or frame.names_resource(item, frame.resource) > 0.8
        )

    for item in dropwhile(brings_it_in, items):
        is_a_word = item.end - item.start > 1 and (
            item.best("field", "code", "verb") > 0.8 or item.of("mark")
        )
        is_apart = run and not frame.linked.low(run[-1].end - 1, item.start + 1).isalnum()
        is_a_value = item.best("time", "literal") or any(not m.data.in_words for m in item.of("number"))
        if item.role or is_a_word or is_apart or is_a_value or (run and item.mark("then")):
            break
        run.append(item)
    # In 送来一个椰子水 the name comes after the article.
    run = run[
        max(
            (
                place + 1
                for place, item in enumerate(run)
                if item.of("number") and item.of("number")[0].data.unit
            ),
            default=0,
        ) :
    ]
    return run if any(not item.meanings for item in run) else []


def take_text(filling: Filling, name: str, run: Run, *cues: Item | None, quality: float = 0.6) -> None:
    """Give an argument the words of a run, as they were typed."""
    linked, end = filling.frame.linked, run[-1].end
    if len(run) == 2 and run[1].of("literal") and filling.frame.text(run[0]) in word_set("order_words.codes"):
        run, cues = run[1:], (run[0], *cues)
    # A Chinese name may end in a character that is also a small word.
    following = [token.text for token in linked.tokens[end : end + 2]]
    ends_there = (
        following
        and following[0].isalpha()
        and not following[0].isascii()
        and not "".join(following[1:]).isalnum()
    )
    end += bool(ends_there and linked.is_small(end) and following[0] not in word_set("marks.final_particles"))
    start, segment = run[0].start, run[0].segment
    # Or open with one: the 太 of 太仓港.
    if word := linked.words.get(start):
        start = max([word[0].start, *(i.end for i in filling.frame.items if i.end <= start)])
    if linked.tokens[start].kind == "han" and fills_its_segment(filling, run):
        start = max(
            [segment.start, *(cue.end for cue in cues if cue and cue.mark("towards") and cue.end <= start)]
        )
        end = segment.end - (linked.tokens[segment.end - 1].kind == "mark")
    value = Value(value=linked.raw(start, end))
    filling.give(name, value, *run, quality=quality)
    filling.give(name, value, *cues)

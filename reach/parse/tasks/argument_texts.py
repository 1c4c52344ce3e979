"""Give a verb's names and descriptions the words of an order that nothing else explains."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from reach import lang
from reach.parse.tasks.argument_remarks import fill_a_reason_told_first, fill_a_remark
from reach.parse.tasks.argument_shapes import fill_by_shape, reserve_numbered_texts, trim_a_name
from reach.parse.tasks.arguments import Filling
from reach.parse.tasks.frame import Item
from reach.parse.tasks.order_verbs import is_called
from reach.parse.tasks.text_runs import (
    MAX_ITEMS,
    Run,
    fills_its_segment,
    free_runs,
    is_all_small,
    is_capital,
    name_at,
    past_its_subject,
    take_text,
    texts_of,
)
from reach.query.schema import LABEL, kinds_of_field
from reach.query.tokens import word_set
from reach.types.task import Value

MAX_NAME_TOKENS = 4


def reserve_a_description(filling: Filling) -> None:
    """Take the texts whose words might otherwise be paired with other arguments."""
    _reserve_a_clause(filling)
    reasons = [name for name in texts_of(filling) if is_called(name, filling.arguments[name], "reasons")]
    if reasons and filling.frame.items_saying("order_words.that_is_why"):
        fill_a_reason_told_first(filling, reasons[0])
    reserve_numbered_texts(filling)
    _reserve_a_phrase(filling)


def _reserve_a_clause(filling: Filling) -> None:
    """What a note is to say: "put a note on Rex that he jumps fences"."""
    frame, linked = filling.frame, filling.frame.linked
    said = linked.search("order_words.note_that")
    noun, text = (linked.span_of(*said.span(1)), linked.span_of(*said.span(2))) if said else (None, None)
    word = next((item for item in frame.items if noun and item.start <= noun[0] < item.end), None)
    if not (word and text):
        return
    run = [item for item in frame.items if item.start >= text[0] - 1]
    is_the_row = not filling.verb.row and frame.names_resource(word, frame.resource) > 0.8
    for name in (n for n in texts_of(filling) if filling.arguments[n].format == "prose"):
        is_its_word = is_the_row or filling.names_argument(word, name) > 0.7
        if (
            is_its_word
            and run
            and not any(item.segment.sequel and item.segment is not word.segment for item in run)
        ):
            filling.give(name, Value(value=linked.raw(*text)), *run, quality=0.7)
            filling.give(name, filling.values[name], None if is_the_row else word)
            return


def _reserve_a_phrase(filling: Filling) -> None:
    """A phrase of its own after the order is the one text that it needs, whatever rows have its words."""
    required = [name for name in filling.missing if name in texts_of(filling)]
    if len(required) != 1 or not _takes_any_words(filling, required[0]) or filling.base:
        return
    for run in free_runs(filling) if not filling.verb.row or filling.predicate == "own" else ():
        follows = all(word.segment.end <= run[0].start for word in filling.action_words)
        gives_a_value = any(
            item.best("number", "time", "literal", "text")
            or item.best("code") > 0.9
            or (
                item is not run[0]
                and is_capital(filling, item)
                and filling.arguments[required[0]].format != "prose"
            )
            or any(m.name == LABEL and m.quality > 0.8 for m in item.of("name"))
            or any(filling.names_argument(item, name) > 0.8 for name in filling.arguments)
            for item in run
        )
        is_a_phrase = (
            run[0].segment.mood != "statement"
            and not run[0].segment.sequel
            and fills_its_segment(filling, run)
            and len(run) > 1
        )
        if (
            filling.action_words
            and follows
            and is_a_phrase
            and not gives_a_value
            and any(not i.meanings for i in run)
        ):
            if not any(item.of("text") for item in filling.frame.items):
                take_text(filling, required[0], run, quality=0.7)
            return


def _takes_any_words(filling: Filling, name: str) -> bool:
    """Whether an argument is a description, and no name of a person or a place, nor a code."""
    argument = filling.arguments[name]
    is_someone = argument.field in filling.resource.label and "person" in filling.frame.schema.kinds(
        filling.frame.resource, ""
    )
    names = {"person", "personal_name", "place", "identifier"} & kinds_of_field(name, argument)
    return argument.format == "prose" or not (
        is_someone or "identifier" in names or (names and argument.field not in filling.resource.label)
    )


def fill_texts(filling: Filling) -> None:
    """Fill those that the order names, a new row's label, one that is required, and then a reason."""
    texts = texts_of(filling)
    for name in texts:
        if name not in filling.values and not (
            _fill_after_a_colon(filling, name) or _add_to_a_list(filling, name)
        ):
            _fill_by_its_word(filling, name)
    for name in texts:
        if name not in filling.values and is_called(name, filling.arguments[name], "towns"):
            _fill_a_town(filling, name)
    if filling.verb.kind in ("add", "remove") and len(texts) == 1 and not filling.values:
        _fill_a_tag(filling, texts[0])
    if filling.changes_fields:
        return
    if filling.verb.kind == "create" and _says_what_is_made(filling):
        _fill_the_label(filling, texts)
        _take_a_count_from_a_label(filling, texts)
        fill_by_shape(filling)
    for name in filling.missing if filling.verb.row and filling.frame.marked("for") else ():
        if filling.arguments[name].format == "prose" and _says_what_is_made(filling):
            fill_a_remark(filling, name)
    required = [name for name in filling.missing if name in texts]
    if len(required) == 1 and _says_what_is_made(filling):
        _fill_with_what_is_left(filling, required[0])
    trim_a_name(filling)
    if prose := [n for n in texts if filling.arguments[n].format == "prose" and n not in filling.values]:
        fill_a_remark(filling, prose[0])


def _says_what_is_made(filling: Filling) -> bool:
    """Any words make a text, so something else must show what is wanted."""
    frame = filling.frame
    if filling.verb.row:
        return filling.predicate == "own" or filling.base is not None
    if filling.base or filling.predicate == "own":
        return True
    if any(frame.names_resource(item, frame.resource) > 0.4 for item in frame.items):
        return True
    has_an_address = any(filling.arguments[name].format in ("email", "phone") for name in filling.values)
    if (
        has_an_address
        and "person" in frame.schema.kinds(frame.resource, "")
        and filling.is_ordered_by("create")
    ):
        return True
    # With no word for the row, its other values must be nearly all that it needs.
    has_its_code = any(item.role == "value" and item.of("code") for item in frame.items)
    least = 3 if filling.is_ordered_by("add", "update") else 2
    has_its_rows = any(value.of for value in filling.values.values()) and len(filling.values) >= least
    lacking = [name for name in filling.missing if name in texts_of(filling)]
    is_one_name = len(lacking) == 2 and all("name" in name.lower() for name in lacking)
    return (has_its_code and (len(lacking) < 2 or is_one_name)) or (
        has_its_rows and len(filling.missing) == 1
    )


def _fill_after_a_colon(filling: Filling, name: str) -> bool:
    """A row's text that is named before a colon is all that follows: "a warning on Rex: bites"."""
    frame, tokens = filling.frame, filling.frame.linked.tokens
    colon = next((place for place, token in enumerate(tokens) if token.text == ":"), len(tokens))
    word = next((i for i in frame.items if i.end <= colon and filling.names_argument(i, name) > 0.7), None)
    run = [item for item in frame.items if item.end > colon]
    is_free = not any(item.role or item.start < colon or item.segment.sequel for item in run)
    has_its_row = any(i.best("name", "number") or i.mark("it", "he") for i in frame.items if i.end <= colon)
    is_for_a_row = filling.verb.row and (has_its_row or not frame.has("renewed"))
    if not (is_for_a_row and word and run and is_free and run[-1].segment.end == len(tokens)):
        return False
    filling.give(name, Value(value=frame.linked.raw(colon + 1, len(tokens))), *run, quality=0.65)
    filling.give(name, filling.values[name], word)
    return True


def _fill_by_its_word(filling: Filling, name: str) -> None:
    """What follows the argument's word, or the "to" after it: "change the title to Head of Sales"."""
    frame, argument, changes = filling.frame, filling.arguments[name], filling.verb.kind == "update"
    word = next((item for item in frame.items if filling.names_argument(item, name) > 0.6), None)
    renames = argument.field in filling.resource.label and filling.renames
    later = frame.items[word.place + 1 :] if word else frame.items if renames else []
    lead = next((i for i in later if i.mark("to") and i.role in (None, "action") and not i.soft), None)
    if changes and word and not lead and not frame.text(word).isascii():
        # In 目的港改悉尼 the verb brings the value in.
        lead = next((i for i in frame.after(word) if i.role == "action" and i.mark("update")), None)
    if changes and word and not lead and frame.has("renewed"):
        # "The new host is Ray Finch"
        gaps = pairwise((word, *later))
        lead = next(
            (i for i, o in gaps if frame.linked.low(i.end, o.start) in word_set("order_words.is")), None
        )
        later, lead = (frame.after(lead, MAX_ITEMS) if lead else []), None
        if run := name_at(filling, later):
            take_text(filling, name, run, word)
    if not lead and not filling.verb.row and "destination" in kinds_of_field(name, argument):
        lead = next(
            (i for i in frame.marked("towards", "to") if name_at(filling, frame.after(i, MAX_ITEMS))), None
        )
    if changes:
        rest = frame.after(lead, MAX_ITEMS) if lead else []
        # A title may have any small word in it.
        ends = () if renames and "title" in argument.words else ("and", "for", "from")
        run = list(takewhile(lambda i: not (i.role or (i.mark(*ends) and frame.text(i).isascii())), rest))
    else:
        start = lead or (word if word and word.role is None else None)
        run = name_at(filling, frame.after(start, MAX_ITEMS)) if start else []
    if not all(item.best("number", "literal", "time") or is_all_small(filling, item) for item in run):
        take_text(filling, name, run, word, lead)


def _add_to_a_list(filling: Filling, name: str) -> bool:
    """The one unknown word of "tag it with urgent" or "add a summer tag" joins those that the row has."""
    if not (filling.verb.kind == "update" and filling.arguments[name].many and filling.is_ordered_by("add")):
        return False
    frame = filling.frame
    word = next((item for item in frame.items if filling.names_argument(item, name) > 0.9), None)
    unknown = [item for item in frame.free() if not item.meanings]
    if not (word and len(unknown) == 1):
        return False
    item = unknown[0]
    is_led = frame.linked.low(item.start - 1, item.start) in word_set("order_words.before_a_tag")
    is_its_object = any(o.role == "action" for o in frame.before(item)) and any(
        o.mark("to") and o.place < word.place for o in frame.after(item)
    )
    if item.end == word.start or is_its_object or (is_led and word.role == "action"):
        filling.give(name, Value(value=frame.linked.raw(item.start, item.end), how="append"), item, word)
    return name in filling.values


def _take_a_count_from_a_label(filling: Filling, texts: list[str]) -> None:
    """A new row's name may open with the quantity that it lacks: "750 flyers"."""
    lacking = [n for n in filling.missing if "quantity" in kinds_of_field(n, filling.arguments[n])]
    labels = [
        n for n in texts if n in filling.values and filling.arguments[n].field in filling.resource.label
    ]
    if len(lacking) == len(labels) == 1:
        count, _, rest = str(filling.values[labels[0]].value).partition(" ")
        if count.isdecimal() and rest and filling.arguments[lacking[0]].type == "integer":
            filling.values |= {lacking[0]: Value(value=int(count)), labels[0]: Value(value=rest)}


def _fill_a_town(filling: Filling, name: str) -> None:
    """A proper name after "based in" or "moved to". For a new row, "in" is enough."""
    frame, linked = filling.frame, filling.frame.linked
    for item in frame.free(soft=None):
        said = lang.pattern("order_words.before_a_town").search(linked.low(item.segment.start, item.start))
        if not said or item.meanings or not is_capital(filling, item):
            continue
        run = name_at(filling, [item, *frame.after(item, MAX_ITEMS)])
        words = len(said[0].split())
        is_last = run and not linked.weight(run[-1].end, item.segment.end)
        if is_last and (words > 1 or not filling.verb.row):
            take_text(
                filling, name, run, *(o for o in frame.before(item, 2) if o.start >= item.start - words)
            )
            return


def _fill_a_tag(filling: Filling, name: str) -> None:
    """An unknown word straight after the verb, or after "as", is what goes in the list."""
    frame = filling.frame
    with_it = (i for i in frame.items if frame.next_word(i) in word_set("order_words.before_a_tag"))
    for lead in (*filling.action_words, *frame.marked("to"), *with_it):
        run = name_at(filling, frame.after(lead, MAX_ITEMS))
        if run and not any(item.meanings for item in run):
            take_text(filling, name, run, lead if lead.mark("to") else None)
            return


def _fill_the_label(filling: Filling, texts: list[str]) -> None:
    """A proper name, the words after the noun or "about", or a segment that has nothing else."""
    frame, owner = filling.frame, filling.resource
    parts = [n for n in texts if "name" in n.lower() and filling.arguments[n].required] if owner.label else []
    labels = [n for n in texts if filling.arguments[n].field in owner.label] or parts * (len(parts) == 2)
    is_given = any(
        name in filling.values or (filling.is_awaited(name) and name not in filling.missing)
        for name in labels
    )
    is_a_code = any("identifier" in kinds_of_field(name, filling.arguments[name]) for name in labels)
    runs = _labels_in(filling, labels[0]) if labels and not is_given else ()
    if run := next((r for r in runs if r and (not is_a_code or _has_its_form(filling, labels[0], r))), None):
        about = [o for o in frame.before(run[0]) if frame.text(o) in word_set("order_words.about")]
        take_text(filling, labels[0], run, *about)
    given = [name for name in labels if name in filling.values]
    if len(labels) == 2 and len(given) == 1:
        first, _, last = str(filling.values[given[0]].value).rpartition(" ")
        filling.values |= {labels[0]: Value(value=first), labels[1]: Value(value=last)} if first else {}


def _labels_in(filling: Filling, name: str) -> Iterator[Run]:
    """The runs that may be a label, the surest first. An optional one is not guessed from loose words."""
    frame = filling.frame
    yield from (_topic_after(filling, item) for item in frame.free())
    for item in frame.free(soft=None):
        if is_capital(filling, item) and item.start and not item.gives_the_order:
            yield name_at(filling, [item, *frame.after(item, MAX_ITEMS)])
    if filling.arguments[name].required or not any(a.required for a in filling.arguments.values()):
        nouns = (item for item in frame.items if item.role or item.best("resource", "light"))
        yield from (name_at(filling, frame.after(item, MAX_ITEMS)) for item in nouns)
        yield from (items for items in filling.segments if all(map(_is_a_plain_word, items)))
        yield from (
            name_at(filling, items) for items in filling.segments if not frame.text(items[0]).isascii()
        )


def _topic_after(filling: Filling, item: Item) -> Run:
    if filling.frame.text(item) not in word_set("order_words.about"):
        return []
    return list(takewhile(lambda other: not other.role, filling.frame.after(item, MAX_ITEMS)))


def _fill_with_what_is_left(filling: Filling, name: str) -> None:
    """The longest stretch with a word that means nothing to the catalog: 折弯机[漏油了]，报个修."""
    runs = [
        past_its_subject(filling, run)
        for run in free_runs(filling)
        if any(not i.meanings or i.role or _is_only_in_a_text(filling, i, name) for i in run)
        and (_takes_any_words(filling, name) or _has_its_form(filling, name, run))
        and not lang.pattern("order_words.only_reports").search(filling.frame.text(run[-1]))
    ]
    if run := max(
        runs, key=lambda run: (not all(i.role for i in run), run[-1].end - run[0].start), default=None
    ):
        openers = [o for o in filling.frame.before(run[0]) if o.mark("called", "says", "for")]
        take_text(filling, name, run, *openers, quality=0.5)


def _is_only_in_a_text(filling: Filling, item: Item, name: str) -> bool:
    """Whether a word is known only because some row's text has it too."""
    names = item.of("name")
    is_a_part = len(names) == len(item.meanings) and all(m.name != LABEL and not m.data for m in names)
    return bool(names) and (is_a_part or bool(filling.meanings_for(item, name)))


def _has_its_form(filling: Filling, name: str, run: Run) -> bool:
    """Whether a stretch is nothing but a name, for a person, or has a number, for a place or a code."""
    if {"place", "identifier"} & kinds_of_field(name, filling.arguments[name]):
        return any(item.best("number", "literal") for item in run)
    is_proper = all(is_capital(filling, item) or not filling.frame.text(item).isascii() for item in run)
    return is_proper and name_at(filling, run) == run and run[-1].end - run[0].start <= MAX_NAME_TOKENS


def _is_a_plain_word(item: Item) -> bool:
    return not item.role and not item.best("mark", "light", "number", "time", "literal")

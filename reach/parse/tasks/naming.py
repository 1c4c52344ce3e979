"""Conditions from names, codes and quoted texts."""

import re
from collections.abc import Iterator
from functools import partial

from reach import lang
from reach.parse.tasks.conditions import Description
from reach.parse.tasks.frame import Frame, Item
from reach.parse.tasks.lexicon import SYNONYM, Meaning, grammar_says
from reach.parse.tasks.linking import matches
from reach.parse.tasks.segments import WRITE_MARKS
from reach.query.clauses import any_of, comparisons, one_of
from reach.query.schema import LABEL, joined
from reach.query.tokens import holds, keys_of, word_set
from reach.types.query import Clause

# A word beside a name that says which field it is of.
CUE = 0.5
_BETWEEN_ENTRIES = re.compile(r"[,，、;；/(（]| - ")


def read_names(rows: Description, items: list[Item]) -> None:
    """Each item that is best taken for a row's name, a stored value or a code."""
    for item in items:
        _read_a_kind(rows, item)
        if item.role is None and (choice := max(_choices(rows, item), key=lambda c: c[0], default=None)):
            _, quality, path, meaning, cue = choice
            alike = [m for _, p, m in rows.frame.paths(item, rows.resource, meaning.kind) if p == path]
            same = [m for m in alike if m.negated == meaning.negated and m.quality >= meaning.quality - 0.03]
            values = [value for each in same for value in (*each.values, *_also_holding(rows.frame, each))]
            if not cue and _is_a_deed(rows, item, path, meaning):
                _read_a_deed(rows, item, path, values[0], quality)
                continue
            clause = one_of(path, dict.fromkeys(values))
            if not cue and (sides := _other_sides(rows, item, path)):
                clause = Clause(
                    any=tuple(clause.model_copy(update={"field": each}) for each in (path, *sides))
                )
            step = rows.frame.schema.steps(rows.resource, path)[-1]
            identifies = step.name in (LABEL, step.resource.key) or step.attribute.identifies
            rows.add(
                rows.not_yet(clause) if meaning.negated else clause,
                item,
                identifies=identifies,
                quality=quality,
            )
            # One of several ways to the name, on which no row has it, is a poor guess.
            hops = len(rows.frame.schema.steps(rows.resource, path)) - 1
            ways = {p for _, p, _ in rows.frame.paths(item, rows.resource, "name") if p.count(".") <= hops}
            rows.conditions[-1].guessed = (
                meaning.kind == "name"
                and not cue
                and (
                    hops > 1 or (hops == 1 and len(ways) > 1 and bool(rows.frame.tables.seen(rows.resource)))
                )
                and not _occurs(rows, path, meaning)
            )
            if cue and cue.role is None:
                rows.conditions[-1].items.append(cue)
                rows.frame.take(cue, "condition", path, max(cue.best("field", "resource") - 0.1, 0.5))


def _read_a_kind(rows: Description, item: Item) -> None:
    """ "Vans" may stand for vehicles, but where a vehicle's type can be `van`, they are only those."""
    frame = rows.frame
    if not 0.5 < frame.names_resource(item, rows.resource) <= SYNONYM or item.of("code") or item.role:
        return
    for m in frame.linked.meanings.get((item.start, item.end), ()):
        is_exact = m.kind == "code" and m.resource == rows.resource and m.quality > 0.95 and not m.verb
        if is_exact and m.name != frame.schema.state_field(m.resource):
            frame.take(item, "resource", rows.resource, m.quality)
            rows.add(one_of(m.name, m.values), item)
            return


def _also_holding(frame: Frame, name: Meaning) -> list[str]:
    """The other notes and lists that have all of a value in them: "nuts" are in "eggs, nuts"."""
    if name.kind != "name" or name.data is not True or name.name == LABEL:
        return []
    attribute, said = frame.schema.attribute(name.resource, name.name), keys_of(name.values[0])
    texts = frame.tables.values_seen(name.resource, name.name) if not attribute.identifies else ()
    return sorted(
        text
        for text in texts
        if type(text) is str
        and name.values[0].lower() in text.lower()
        and (
            holds(keys_of(text), said)
            if attribute.format == "prose"
            else said in map(keys_of, _BETWEEN_ENTRIES.split(text))
        )
    )


def _is_a_deed(rows: Description, item: Item, path: str, code: Meaning) -> bool:
    """Whether a state's word tells what someone did, which rows that have moved on since were part of too."""
    frame, schema, said = rows.frame, rows.frame.schema, rows.frame.text(item)
    if code.kind != "code" or code.negated or not frame.asks or path != schema.state_field(rows.resource):
        return False
    if code.values[0] in schema.codes_of_kind(rows.resource, "ended") or frame.has("not", "none", "except"):
        return False
    if said.isascii():
        start = item.segment.start
        subject = next((other for other in frame.before(item) if other.best("name") > 0.7), None)
        before = (
            frame.linked.low(start, subject.start) + " x" if subject else frame.linked.low(start, item.start)
        )
        has_an_object = frame.next_word(item) in word_set("lexicon.articles")
        return grammar_says("is_past", said) and bool(
            lang.pattern("lexicon.before_a_deed").search(before)
            or (has_an_object and lang.pattern("lexicon.asks_for_a_doer").search(before))
        )
    # The 修 of 修过 is what every 维修单 is for.
    nouns = "".join(schema.resources[rows.resource].words)
    return (
        said[0] in nouns
        and said[0] in str(code.data)
        and bool(_is_initial(frame, code) or lang.pattern("lexicon.state_in_progress").search(code.data))
        and not lang.pattern("lexicon.marked_as_a_state").search(said)
        and frame.previous_word(item) not in word_set("lexicon.before_a_state_in_progress")
        and frame.next_word(item) not in word_set("lexicon.after_a_state_in_progress")
    )


def _read_a_deed(rows: Description, item: Item, path: str, code: str, quality: float) -> None:
    """The rows in that state or a later one. Any row may have been submitted, even one that was refused."""
    frame, schema = rows.frame, rows.frame.schema
    codes = list(schema.attribute(rows.resource, path).codes)
    if (
        code == codes[0]
        or code in schema.codes_of_kind(rows.resource, "pending")
        or not frame.text(item).isascii()
    ):
        frame.take(item, "resource", rows.resource, quality)
    else:
        dropped = schema.codes_of_kind(rows.resource, "dropped")
        since = [code, *(later for later in codes[codes.index(code) + 1 :] if later not in dropped)]
        rows.add(one_of(path, since), item, quality=quality)


def _is_initial(frame: Frame, code: Meaning) -> bool:
    return code.values[:1] == tuple(frame.schema.attribute(code.resource, code.name).codes)[:1]


def _other_sides(rows: Description, item: Item, path: str) -> list[str]:
    """A row may be on either of two like references: a home team and an away team."""
    frame, steps = rows.frame, rows.frame.schema.steps(rows.resource, path)
    if len(steps) != 2 or any(other.mark("from", "to") for other in frame.before(item)):
        return []
    first, last = steps
    noun = keys_of(next(iter(first.attribute.words), ""))[-1:]
    return [
        joined(name, last.name)
        for name, field in first.resource.fields.items()
        if name != first.name
        and field.refers_to == first.attribute.refers_to
        and not field.by
        and noun
        and keys_of(next(iter(field.words), ""))[-1:] == noun
        and "person" not in frame.schema.kinds(rows.resource, name)
    ]


def _choices(rows: Description, item: Item) -> Iterator[tuple[float, float, str, Meaning, Item | None]]:
    frame = rows.frame
    ways = [*frame.paths(item, rows.resource, "name"), *frame.paths(item, rows.resource, "code")]
    if not ways:
        return
    rival = max(item.best("resource"), item.best("literal") - 0.15, item.best("number", "field") - 0.1)
    # Rows with no date keep their period as a text or a code: "Q1", "Friday".
    fields = frame.schema.resources[rows.resource].fields.values()
    is_undated = item.of("time") and not any(field.is_time for field in fields)
    # In "which landlord", the word is the reference's own, though the row that it names has it as a role too.
    as_a_field = max((quality for quality, _, _ in frame.paths(item, rows.resource)), default=0)
    referring = {
        id
        for m in item.of("field")
        if m.quality > 0.95 and not m.verb and m.name != LABEL and _is_called(frame, item, m)
        for id in (m.resource, frame.schema.attribute(m.resource, m.name).refers_to)
    }
    is_referred_to = any(
        m.name == LABEL and m.data is True and path.count(".") == 1 and _occurs(rows, path, m)
        for _, path, m in frame.paths(item, rows.resource, "name")
    )
    base = frame.conversation.base
    followed = (
        {part.field for part in comparisons(base.query.where)}
        if base and base.resource == rows.resource
        else set()
    )
    cues = _cues_around(rows, item)
    for quality, path, meaning in ways:
        cue, is_code = _cue(frame, item, path, meaning, cues) if cues else None, meaning.kind == "code"
        if (
            is_code
            and not cue
            and not rows.is_own(path)
            and (item.of("light") or _is_their_state(rows, item) or _is_loosely_a_state(frame, meaning))
        ):
            continue
        if is_code and not cue and "." in path and quality < as_a_field:
            continue
        if is_code and meaning.resource in referring and not _says_it_is_a_code(rows, cue, path):
            continue
        as_a_time = 0 if is_undated and rows.is_own(path) and path != LABEL else item.best("time")
        is_outdone = meaning.quality < max(rival, as_a_time) - 0.02 and not _is_named_by_its_month(
            frame, item, meaning
        )
        if (is_outdone and not (cue and not item.of("resource"))) or _is_no_condition(
            rows, item, meaning, cue
        ):
            continue
        if not (cue or is_code or meaning.data or meaning.name == LABEL) and as_a_field > meaning.quality:
            continue
        prefix = path.removesuffix(meaning.name).rstrip(".")
        if (
            prefix
            and not (cue or is_code or meaning.data or meaning.name == LABEL)
            and item.end - item.start == 1
            and meaning.quality < 0.75
        ):
            # One word of some text of another row is there by chance.
            continue
        kinds = frame.schema.kinds(rows.resource, prefix or path)
        leaning = (
            0.05 * ("assignee" in kinds)
            - 0.02 * ("creator" in kinds)
            + 0.1 * ("person" not in kinds and _is_led_to(frame, item, kinds))
            + 0.1 * ("category" in kinds and _is_before_its_noun(rows, item))
            + 0.01 * is_code
            - 0.2 * (is_code and meaning.data != frame.text(item) and item.best("name") > 0.95)
            + 0.2 * (path in followed)
            # A text of the row's own may repeat the name of a row that it refers to: who is to receive it.
            - 0.1 * (not is_code and not prefix and meaning.name != LABEL and is_referred_to)
            - 0.05 * frame.schema.attribute(rows.resource, prefix or path).many
        )
        yield (
            quality + leaning + CUE * bool(cue) + 0.15 * _occurs(rows, path, meaning),
            quality,
            path,
            meaning,
            cue,
        )


def _is_led_to(frame: Frame, item: Item, kinds: frozenset[str]) -> bool:
    """Whether "to" stands before a destination, or "from" before a source."""
    ways = (("to", "destination"), ("from", "source"))
    return any(kind in kinds and other.mark(way) for other in frame.before(item) for way, kind in ways)


def _is_their_state(rows: Description, item: Item) -> bool:
    """The "active" of "active campaigns" is said of the campaigns, though their clients have such a code."""
    return bool(item.mark("open", "ended")) and _is_before_its_noun(rows, item)


def _is_loosely_a_state(frame: Frame, code: Meaning) -> bool:
    """In an order, "she bought one elsewhere" does not say that some other row is `sold`."""
    return not frame.asks and code.quality <= SYNONYM and code.name == frame.schema.state_field(code.resource)


def _is_before_its_noun(rows: Description, item: Item) -> bool:
    nouns = (other for other in rows.frame.after(item) if other.start == item.end)
    return any(rows.frame.names_resource(noun, rows.resource) > 0.8 for noun in nouns)


def _is_named_by_its_month(frame: Frame, item: Item, name: Meaning) -> bool:
    """Where a row is called "July 2027", as an edition or a period is, "July" is that row."""
    called = re.compile(rf"{re.escape(frame.text(item))} \d{{4}}", re.IGNORECASE)
    return name.name == LABEL and len(name.values) == 1 and bool(called.fullmatch(str(name.values[0])))


def _is_called(frame: Frame, item: Item, field: Meaning) -> bool:
    """Whether an item is the very noun for a reference, and no form of it such as "assigned"."""
    attribute = frame.schema.attribute(field.resource, field.name)
    return bool(attribute.refers_to) and frame.text(item).removesuffix("s") in attribute.words


def _says_it_is_a_code(rows: Description, cue: Item | None, path: str) -> bool:
    """Any cue will do for a row's own field. For another row's, it must be that field's very word."""
    return cue is not None and (
        "." not in path
        or any(p == path and m.quality > 0.9 for _, p, m in rows.frame.paths(cue, rows.resource))
    )


def _opens_a_question(frame: Frame, item: Item) -> bool:
    """The 有 of 有哪些 is no value, though some field has it as a code."""
    return (
        item.end - item.start == 1
        and frame.linked.is_small(item.start)
        and any(other.start == item.end and other.mark("which", "count") for other in frame.after(item))
    )


def _is_no_condition(rows: Description, item: Item, meaning: Meaning, cue: Item | None) -> bool:
    frame, said = rows.frame, rows.frame.text(item)
    if item.mark("me", "i"):
        return meaning.data != "me" or not (
            cue
            or item.mark("me")
            or item.segment.mood == "exception"
            or (item.mark("mine") and _is_the_only_one(rows, item))
        )
    if item.of("ordinal") and any(len(r.focus.rows) > 1 for r in frame.conversation.referents[-1:]):
        return True
    if not cue and _opens_a_question(frame, item):
        return True
    following = frame.after(item)
    if item.of("number") and any(other.mark("gte_after", "lte_after") for other in following):
        return True
    if (
        item.gives_the_order
        and item.mark("open")
        and following
        and (
            following[0].best("name", "literal") > 0.7
            or frame.linked.tokens[item.end].text in word_set("lexicon.articles")
        )
    ):
        return True
    if meaning.kind == "name":
        if (
            not (cue or meaning.data)
            and meaning.name != LABEL
            and frame.names_resource(item, rows.resource) > 0.6
        ):
            return True
        shapes = any(m.name not in WRITE_MARKS for m in item.of("mark"))
        orders = item.gives_the_order and bool(item.of("verb") or item.mark("action"))
        return not cue and not meaning.data and (shapes or orders)
    if any(
        m.data and frame.names_resource(item, m.resource) > 0.7
        for o in following
        for m in o.of("name")
        if m.name == LABEL
    ):
        return True
    if _is_yet_to_happen(frame, item, meaning) and not cue:
        return True
    # "Cancel" is an order, though its stem is that of the code `cancelled`.
    if (
        item.gives_the_order
        and said != meaning.data
        and (
            not meaning.negated
            or (said.isascii() and not grammar_says("is_past", said) and bool(item.mark("action")))
        )
        and (item.of("verb") or item.mark("action"))
    ):
        return said.isascii() or item.best("verb") > 0.6

    def is_a_date(path: str) -> bool:
        return frame.schema.attribute(rows.resource, path).is_time

    date = frame.field_among([item], rows.resource, is_a_date)
    asked_when = any(other.mark("when") and other.segment is item.segment for other in frame.items)
    is_initial = _is_initial(frame, meaning)
    timed = any(o.of("time") for o in frame.around(item, 2))
    dated = date and (
        (asked_when and date[2] > 0.6) or (timed and date[2] > 0.8 and (said != meaning.data or is_initial))
    )
    if (
        meaning.quality < 0.95
        and item.best("resource") > meaning.quality - 0.1
        and frame.names_resource(item, rows.resource)
    ):
        return True
    weak = meaning.quality < (
        0.9
        if item.of("light") and not said.isascii() and len(said) > 1
        else 0.8
        if item.of("light")
        else 0.7
        if item.of("mark") or item.of("field")
        else 0
    )
    return bool(dated) or weak


def _is_the_only_one(rows: Description, item: Item) -> bool:
    """Whether no one else is named, whose rows they could be."""
    schema = rows.frame.schema
    return not any(
        m.quality > 0.8 and m.name == LABEL and "person" in schema.kinds(m.resource, "")
        for other in rows.frame.items
        if other is not item and other.role != "value"
        for m in other.of("name")
    )


def _is_yet_to_happen(frame: Frame, item: Item, code: Meaning) -> bool:
    """ "Who is arriving" and "what is left to pay" are not about what has arrived, or been paid."""
    said = frame.text(item)
    if code.negated and said.isascii() and matches("going_on", said):
        # Who is "paying" is not the opposite of unpaid.
        return True
    if not (said.isascii() and grammar_says("is_past", str(code.data))) or code.negated:
        return False
    before = frame.linked.low(item.segment.start, item.start)
    is_a_noun = before.rpartition(" ")[2] in word_set("marks.before_a_noun")
    is_a_verb = frame.asks and matches("before_a_bare_verb", before)
    is_a_verb &= not (is_a_noun or grammar_says("is_past", said))
    return matches("going_on", said) or (is_a_verb and keys_of(said) == keys_of(code.data))


def _cues_around(rows: Description, item: Item) -> list[tuple[Item, set[str]]]:
    """The words near a name that may say which field it is of, each with the paths that it may mean."""
    frame = rows.frame
    return [
        (other, {path for quality, path, _ in frame.paths(other, rows.resource) if quality > 0.4})
        for other in frame.around(item, 3)
        if other.role in (None, "condition")
        and (as_a_word := other.best("field", "resource"))
        and other.best("name") < as_a_word + 0.05
        and not (other.gives_the_order and other.mark("action"))
        and frame.names_resource(other, rows.resource) < 0.95
        and not other.mark("except", "not")
    ]


def _cue(
    frame: Frame, item: Item, path: str, meaning: Meaning, cues: list[tuple[Item, set[str]]]
) -> Item | None:
    prefix = path.removesuffix(meaning.name).rstrip(".")
    label = frame.schema.resources[meaning.resource].label if meaning.name == LABEL else ()
    wanted = [path, prefix, *(joined(prefix, name) for name in label)]
    for other, paths in cues:
        # In "Owen's landlord", the landlord is not Owen.
        if prefix and other.start == item.end + 1 and frame.linked.tokens[item.end].text == "'s":
            continue
        if not paths.isdisjoint(wanted):
            return other if other.role is None or other.target == path else None
        near = abs(other.place - item.place) == 1 and other.role is None
        if near and prefix and meaning.name == LABEL and frame.names_resource(other, meaning.resource):
            return other
    return None


def _occurs(rows: Description, path: str, meaning: Meaning) -> bool:
    """Whether a row that has been read has this value on this path."""
    return not rows.frame.tables.values_seen(rows.resource, path).isdisjoint(meaning.values)


def read_literals(rows: Description, items: list[Item]) -> None:
    """A quotation, an address or a code that no row read so far holds."""
    frame, owner = rows.frame, rows.frame.schema.resources[rows.resource]
    for item in items:
        said = next((m for m in item.meanings if m.data and (m.kind == "literal" or m.name == "quote")), None)
        if item.role or said is None:
            continue
        text_field = frame.field_among(
            frame.around(item, 4),
            rows.resource,
            lambda p: frame.schema.attribute(rows.resource, p).type == "string",
        )
        formed = [name for name, field in owner.fields.items() if field.format == said.name]
        cited = [
            n
            for n, f in owner.fields.items()
            if f.type == "string" and (f.identifies or n == owner.key) and not f.format
        ]
        if text_field and (said.name == "quote" or text_field[0] in frame.before(item)):
            rows.add(
                Clause(field=text_field[1], op="contains", value=said.data), item, text_field[0], quality=0.6
            )
        elif formed or (
            said.name == "code" and cited and not item.soft and not frame.tables.is_whole(rows.resource)
        ):
            name = (formed or sorted(cited, key=lambda name: name == owner.key))[0]
            rows.add(Clause(field=name, value=said.data), item, identifies=True, quality=0.5)


def read_mentions(rows: Description) -> None:
    """Words that some text of the row is to hold: "issues mentioning VAT"."""
    frame, owner = rows.frame, rows.frame.schema.resources[rows.resource]
    texts = [
        n for n, f in owner.fields.items() if f.type == "string" and (n in owner.label or f.format == "prose")
    ]
    for mark in frame.marked("contains"):
        run = _words_after(frame, mark)
        whole_row = any(
            m.data and m.name == LABEL and m.resource != rows.resource for i in run for m in i.of("name")
        )
        if (
            mark.role
            or not run
            or whole_row
            or all(item.of("light") or item.of("resource") or item.of("field") for item in run)
        ):
            continue
        quote = next((m.data for m in run[0].of("text")), None)
        words = quote or frame.linked.raw(run[0].start, run[-1].end)
        held = [m for m in run[0].of("name") if m.resource == rows.resource] if len(run) == 1 else []
        named = frame.field_among(frame.around(mark, 3), rows.resource, partial(_some_row_holds, rows, words))
        if held and frame.tables.is_whole(rows.resource):
            # The rows that have it as a whole word: "VAT" is not in "Avatar".
            clause = any_of([one_of(m.name, m.values) for m in held])
        elif names := [named[1]] if named else texts:
            clause = any_of([Clause(field=name, op="contains", value=words) for name in names])
        else:
            continue
        rows.add(clause, mark, *run, quality=0.8 if held or quote else 0.6)


def _some_row_holds(rows: Description, words: str, name: str) -> bool:
    field = rows.frame.schema.resources[rows.resource].fields.get(name)
    texts = (str(row.get(name)).lower() for row in rows.frame.tables.seen(rows.resource)[:1000])
    return field is not None and field.type == "string" and any(words.lower() in text for text in texts)


def _words_after(frame: Frame, mark: Item) -> list[Item]:
    run: list[Item] = []
    for item in frame.after(mark, 5):
        if not run and item.mark("contains"):
            continue
        if (
            item.role
            or (item.of("mark") and not item.of("name"))
            or item.of("time")
            or (run and item.start > run[-1].end)
        ):
            break
        run.append(item)
    return run

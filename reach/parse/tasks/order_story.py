"""What an order says beside its verb, its rows and its values: a story, a reason, an old value."""

from reach import lang
from reach.parse.tasks.argument_remarks import REMARK
from reach.parse.tasks.arguments import Filling
from reach.parse.tasks.conditions import Condition, Description
from reach.parse.tasks.frame import Frame, Item
from reach.parse.tasks.lexicon import Meaning, grammar_says
from reach.parse.tasks.naming import read_names
from reach.parse.tasks.order_verbs import orders_one
from reach.parse.tasks.references import clause_for
from reach.parse.tasks.state_conditions import the_present
from reach.parse.tasks.time_conditions import falls_today, is_an_event
from reach.query.clauses import equal_values, one_of
from reach.query.schema import LABEL, kinds_of_field, words_of
from reach.query.tokens import holds, keys_of, word_set
from reach.types.query import Clause

# With one of these marks, a phrase may change what is ordered, and is no mere reason.
_LIMITING = (
    "not none nobody except except_after if unless only half double gt gte lt lte most least before after "
    "since until later earlier to from"
)
# What stands for each character of a used word, in the patterns for qualifiers.
USED = "□"


def pass_over_what_adds_nothing(filling: Filling) -> None:
    """Use up the words that say no more than the preview will: an old value, "from today", "if not yet"."""
    frame = filling.frame
    for mark in frame.marked("from") if filling.verb.kind == "update" else ():
        # In "from 80 to 90" the first number is the old value.
        old, to = [*frame.after(mark, 2), mark, mark][:2]
        if old.role is None and old.of("number") and to.role == "value":
            frame.take(old, "value")
    for item in [item for item in frame.free(soft=None) if item.of("time")]:
        marks = [o for o in frame.around(item, 1) if o.mark("since_after", "since", "from")]
        # Of "today's orders are all packed", the day says which.
        picks_rows = any(other.mark("all") for other in frame.after(item, 8))
        is_news = item.segment.mood == "statement" and filling.verb.kind == "action" and not picks_rows
        is_now = (marks and filling.fixed) or (is_news and not frame.says_a_state(item))
        if is_now and falls_today(item.of("time")[0].data[1], frame.conversation.now):
            for each in (item, *marks[:1]):
                frame.take(each, "query", "now", 0.9)
    for item in frame.marked("least", "next") if filling.verb.kind == "create" else ():
        # A new row's place among its kind is no value: "book his first lesson".
        is_a_place = item.of("ordinal") or item.mark("next")
        is_owned = any(other.mark("he") or frame.says_a_state(other) for other in frame.before(item))
        has_its_noun = any(frame.names_resource(other, frame.resource) > 0.9 for other in frame.after(item))
        if is_a_place and is_owned and has_its_noun:
            frame.take(item, "query", "same")
    needless = lang.pattern("order_words.needless")
    # Only a value to compare with lets the planner tell which rows are that way already.
    can_tell = bool(filling.values or filling.fixed)
    for item in [item for item in frame.free() if can_tell or item.segment.mood != "condition"]:
        if needless.fullmatch(frame.linked.low(item.segment.start, item.segment.end)):
            frame.take(item, "query", "if")


def pass_over_old_values(filling: Filling) -> None:
    """In "3 hours, not 2.5", what a value is not says nothing more."""
    frame = filling.frame
    for mark in frame.marked("not") if filling.values else ():
        for item in [other for other in frame.after(mark, 3) if other.role or not other.of("light")][:1]:
            if item.role is None and item.best("number", "time", "name"):
                frame.take(item, "value")
                frame.take(mark, "value")
            elif item.role == "value" and item.of("field"):
                frame.take(mark, "value")
        flags = (name for name, value in filling.values.items() if value.value is False)
        if any(item in frame.after(mark, 3) for name in flags for item in frame.marked_as(name)):
            frame.take(mark, "value")


def reserve_its_noun(filling: Filling) -> None:
    """The word for the rows themselves is no state or field: "her application" may be at any stage."""
    frame = filling.frame
    values = {argument.field for argument in filling.arguments.values() if not argument.refers_to}

    def stays(meaning: Meaning) -> bool:
        is_its_field = meaning.resource == frame.resource and (
            meaning.quality > 0.8 or meaning.name in values
        )
        return bool(meaning.verb) or (is_its_field if meaning.kind == "field" else meaning.kind != "code")

    for item in frame.free(soft=None):
        if filling.verb.row and _is_its_own_record(frame, item):
            frame.take(item, "resource", frame.resource, 0.7)
        elif frame.names_resource(item, frame.resource) > 0.9 and not any(
            o.mark("to") for o in frame.before(item)
        ):
            item.meanings = list(filter(stays, item.meanings))
            if grammar_says("is_plural", frame.text(item)):
                item.meanings = [m for m in item.meanings if m.kind != "field" or m.verb or m.name in values]


def _is_its_own_record(frame: Frame, item: Item) -> bool:
    """Where no kind of row or field is called so, "Ada's account" is Ada."""
    if frame.text(item) not in word_set("order_words.its_own_record"):
        return False
    names = {(m.resource, m.name) for owner in frame.before(item) for m in owner.of("name")}
    is_owned = (frame.resource, LABEL) in names or any(owner.mark("he") for owner in frame.before(item))
    return is_owned and frame.linked.best_at(item.start, item.end, "resource", "field") <= 0.9


def _said_by(frame: Frame, key: str) -> list[Item]:
    """The free items that a pattern's matches hold."""
    found = lang.pattern(f"order_words.{key}").finditer(frame.linked.text.low)
    spans = [span for match in found if (span := frame.linked.span_of(*match.span()))]
    return [
        i for i in frame.free(soft=None) if any(start <= i.start and i.end <= end for start, end in spans)
    ]


def _is_priced_so(filling: Filling) -> bool:
    """Whether "34 an hour" fits the verb's prices: none of them is for another length of time."""
    said = filling.frame.linked.search("order_words.rate")
    prices = [
        (n, a) for n, a in filling.arguments.items() if "money" in kinds_of_field(n, a) and a.type != "string"
    ]
    names = " ".join(word for name, argument in prices for word in words_of(name, argument.words))
    periods = lang.table("order_words.periods").values()
    named = [words for words in periods if any(word in names for word in words)]
    fits = said and (not named or any(word in said[0] for words in named for word in words))
    return filling.verb.kind == "update" and bool(prices and fits)


def reserve_set_phrases(filling: Filling) -> None:
    """ "Same price" gives no price, and "that day" makes the story's day a part of the order."""
    frame = filling.frame
    kept = _said_by(frame, "unchanged") if filling.verb.row or filling.base else []
    for item in (
        *kept,
        *(item for item in _said_by(frame, "ceases") if frame.text(item).isascii() and not item.mark("not")),
    ):
        frame.take(item, "query", "same", 0.8)
    for item in _said_by(frame, "rate") if _is_priced_so(filling) else ():
        frame.take(item, "query", "rate", 0.8)
    pointing = _said_by(frame, "that_day")
    told = [
        item
        for item in frame.free(soft=None)
        if pointing and item.of("time") and item.end < pointing[0].start
    ]
    if len(told) == 1:
        told[0].soft = False
    # With no story, it is the row's own day, which a bare hour leaves as it is.
    if len(told) == 1 or (filling.verb.row and not told and any(i.of("time") for i in frame.items)):
        for item in pointing:
            frame.take(item, "query", "that day", 0.8)


def doubt_other_orders(filling: Filling) -> None:
    """Of several orders in one request, each must give this verb or its value, and name no other field."""
    frame = filling.frame
    segments = [items for items in filling.segments if items[0].segment.mood == "order"]
    for items in segments if len(segments) > 1 and not filling.base else ():
        roles = {item.role for item in items}
        verbs = [item for item in items if item.gives_the_order and item.role != "action"]
        is_sure = items[0].segment.sequel or any(
            i.mark("update", "delete") or i.best("verb", "code") > 0.8 for i in verbs
        )
        if "value" in roles:
            continue
        if filling.verb.row and any(frame.names_resource(item, frame.resource) > 0.5 for item in items):
            # 开个维修单 asks for a new row, whatever the next order does to it.
            frame.doubt(*(item for item in items if orders_one(frame, item)))
        if "action" not in roles and is_sure:
            frame.doubt(*(item for item in verbs if not frame.says_a_state(item)))
        elif roles <= {"action", None}:
            frame.doubt(*(item for item in items if not item.role and item.best("field") > 0.8))


def qualifiers_in(filling: Filling) -> list[str]:
    """The small words that hedge an order, bound its value or put it off, and that no rule has used."""
    frame, linked = filling.frame, filling.frame.linked
    low = list(linked.text.low)
    for item in frame.items:
        # A remark is made of whatever was left, so it explains nothing.
        if item.role not in (None, "passed") and item.quality > REMARK:
            start, end = linked.tokens[item.start].start, linked.tokens[item.end - 1].end
            low[start:end] = USED * (end - start)
    text, spans = "".join(low), [(frame.items[0].segment, frame.items[-1].segment, "puts_off")]
    for items in filling.segments:
        if not items[0].soft or any(item.role in ("action", "value") for item in items):
            spans.append((items[0].segment, items[0].segment, "qualifiers"))
    return [
        linked.text.raw[slice(*said.span())]
        for first, last, key in spans
        for said in lang.pattern(f"order_words.{key}").finditer(
            text, linked.tokens[first.start].start, linked.tokens[last.end - 1].end
        )
    ]


def doubt_a_start(rows: Description) -> None:
    """Beside a row's own name, "from January" tells no rows apart: it says when the order is to begin."""
    frame = rows.frame
    for condition in rows.required if rows.is_pinned else ():
        is_a_time = any(item.of("time") for item in condition.items)
        if is_a_time and any(
            o.mark("since", "since_after", "from") for i in condition.items for o in (i, *frame.before(i))
        ):
            rows.conditions.remove(condition)
            frame.doubt(*condition.items)


def heed_a_ranking(rows: Description) -> None:
    """ "Last time" is not to come. And a superlative picks no row by an amount that nothing points to."""
    frame = rows.frame
    for path in (each.lstrip("-") for each in rows.order_by[:1]):
        said = [item for item in frame.marked_as(path) if item.role == "query"]
        attribute = frame.schema.attribute(rows.resource, path)
        is_bare = len(said) == 1 and (mark := said[0].mark("most", "least")) and not mark.data
        if is_bare and not {"money", "size"} & frame.schema.kinds(rows.resource, path):
            frame.doubt(*said)
        elif attribute.is_time and any(lang.pattern("order_words.bygone").match(frame.text(i)) for i in said):
            until = the_present(frame, rows.resource, path)
            rows.add(Clause(field=path, op="lte", value=until), *said).optional = False


def drop_today(rows: Description) -> None:
    """Beside a person's name, "today" is when the order is given, and not the day that she joined."""
    frame = rows.frame
    for condition in (
        list(rows.conditions) if rows.is_pinned and not is_an_event(frame, rows.resource) else ()
    ):
        times = condition.first.of("time")
        is_bare = len(condition.items) == 1 and condition.first.segment.mood != "condition"
        if is_bare and times and falls_today(times[0].data[1], frame.conversation.now):
            rows.conditions.remove(condition)
            frame.take(condition.first, "query", "now", 0.9)


def widen_a_part_of_a_name(rows: Description) -> None:
    """ "Sarah's order" may be one that a Sarah placed, as well as one that has her name in some text."""
    frame = rows.frame
    for condition in rows.required:
        item = condition.first
        found = [(path, m) for _, path, m in frame.paths(item, rows.resource, "name") if not m.data]
        is_a_text = rows.is_own(condition.path) and not (condition.identifies or condition.negated)
        known, said = equal_values(condition.clause), keys_of(frame.text(item))
        is_a_part = (
            known and item.of("name") and all(len(str(each)) > len(frame.text(item)) for each in known)
        )
        if is_a_text and is_a_part and len(condition.items) == 1:
            # Every text that has the words fits, and not only the shortest.
            texts = frame.tables.values_seen(rows.resource, condition.path)
            holding = sorted(text for text in texts if type(text) is str and holds(keys_of(text), said))
            condition.clause = one_of(condition.path, dict.fromkeys([*known, *holding]))
        if len(condition.items) == 1 and is_a_text and any(path == condition.path for path, _ in found):
            owners = [
                one_of(path, m.values)
                for path, m in found
                if m.name == LABEL and m.quality > 0.8 and len(frame.schema.steps(rows.resource, path)) == 2
            ]
            if owners and frame.says_a_state(item):
                condition.clause = Clause(any=(condition.clause, *owners))


def words_of_other_things(frame: Frame) -> list[Item]:
    """The words that an order passed over, though they name a thing: the catalog's own, or "a call"."""

    def names_a_thing(item: Item) -> bool:
        meanings = frame.linked.meanings.get((item.start, item.end), ())
        article = frame.previous_word(item) if frame.text(item).isascii() else ""
        is_known = any(m.kind in ("code", "resource") and m.quality > 0.95 for m in meanings)
        return not item.mark("create", "renewed") and (
            is_known or article in word_set("order_words.indefinite")
        )

    passed = (item for item in frame.items if item.role == "passed" and not item.soft)
    return [i for i in passed if not frame.linked.all_small(i.start, i.end) and names_a_thing(i)]


def pass_over_a_linked_noun(filling: Filling, rows: Description) -> None:
    """A row that only ties two others may be called by either: "take Priya off Sunday's game"."""
    frame, owner = filling.frame, filling.resource
    ends = [owner.fields[path].refers_to for path in filling.essential if path in owner.fields]
    ends = [end for end in ends if end]
    for item in list(frame.free()) if len(ends) > 1 and not owner.label and len(rows.conditions) > 1 else ():
        if quality := max(frame.names_resource(item, end or "") for end in ends):
            frame.take(item, "resource", quality=quality - 0.2)


def pass_over_its_own_reference(filling: Filling, rows: Description) -> None:
    """A noun may be the row's own reference: "send PO-1 to the supplier", "stop autopay on Ada's units"."""
    frame, schema = filling.frame, filling.frame.schema
    settable = {argument.field for argument in filling.arguments.values()}
    said = [item for item in frame.items if item.role == "value" and item.best("field") > 0.9]
    for name, field in filling.resource.fields.items():
        target = schema.target(field)
        if not target or field.many:
            continue
        for item in list(frame.free()):
            if frame.names_resource(item, target.id) < 0.9:
                continue
            lead = frame.linked.low(max(item.start - 2, 0), item.start)
            is_where_it_goes = (
                filling.predicate == "own"
                and rows.is_pinned
                and name not in settable
                and lang.pattern("order_words.to_its_own").fullmatch(lead)
            )
            is_not_its_field = said and not any(m.resource == target.id for i in said for m in i.of("field"))
            is_owned = any(o.role == "row" and frame.says_a_state(o) for o in frame.before(item))
            if is_where_it_goes or (filling.verb.kind == "update" and is_not_its_field and is_owned):
                frame.take(item, "query", "same", 0.6)


def require_the_story(rows: Description) -> None:
    """An order for several rows means all that its story names, and never more than its story describes."""
    frame, named = rows.frame, {condition.path for condition in rows.required if condition.identifies}
    if frame.has("all", "each") and not rows.required:
        told = (item for item in frame.free(soft=True) if item.best("code") > 0.8)
        read_names(rows, [item for item in told if frame.says_a_state(item)])
        needed = rows.conditions
    elif _is_of_the_story(rows):
        read_names(rows, [item for item in frame.free(soft=True) if item.best("code") > 0.9])
        needed = rows.conditions
        for item in frame.marked("them") if needed else ():
            frame.take(item, "row", "them")
            rows.listed = True
    else:
        needed = [c for c in rows.conditions if c.identifies and c.path in named and frame.has("them", "all")]
    for condition in needed:
        condition.optional = False
        for item in condition.items:
            item.soft = False


def _is_of_the_story(rows: Description) -> bool:
    """Whether "them" is the rows that the story has just called "both" or "all"."""
    frame = rows.frame
    told = [item for item in frame.items if item.soft]
    is_all = any(item.mark("all") for item in told) and any(
        frame.names_resource(i, rows.resource) for i in told
    )
    return is_all and bool(frame.marked("them")) and not rows.conditions


def heed_pointers(filling: Filling) -> None:
    """A story that opens with a row's number or its place in a list says which row the order is about."""
    frame = filling.frame
    is_a_list = any(len(referent.focus.rows) > 1 for referent in frame.conversation.referents)
    names_a_row = any(item.best("name", "number") > 0.7 for item in frame.free())
    for item in frame.free(soft=None):
        if is_a_list and item.of("ordinal") and (item.soft or any(o.mark("one") for o in frame.after(item))):
            item.meanings, item.soft = item.of("ordinal"), False
        is_a_key = any(not (m.data.unit or m.data.in_words) for m in item.of("number"))
        opens = all(
            other.mark("and") or (other.of("number") and not other.soft)
            for other in frame.items[: item.place]
        )
        if is_a_key and opens and not (names_a_row or item.segment.withheld):
            item.soft = False
        # An amount that stands for its row says which: "David's £45", 950件那单.
        is_owned = any(o.of("name") and frame.says_a_state(o) for o in frame.before(item))
        is_pointed_at = any(o.mark("one") and o.start == item.end for o in frame.after(item))
        # After a list, so does whatever stands before "the one": 插座那个修好了.
        picks = is_a_list and is_pointed_at and item.best("name", "code", "time")
        if picks or (any(m.data.unit for m in item.of("number")) and (is_owned or is_pointed_at)):
            item.soft = item.soft and item.segment.withheld


def narrow_by_the_story(filling: Filling, rows: Description) -> None:
    """Let a story's codes, though not its states, tell rows apart: "he disputes the minibar, void it"."""
    frame, state = filling.frame, filling.frame.schema.state_field(filling.frame.resource)
    told = [
        item
        for item in frame.free(soft=True)
        if any(m.quality > 0.85 and m.resource == frame.resource and m.name != state for m in item.of("code"))
    ]
    read_names(rows, told)


def drop_the_outcome(filling: Filling, rows: Description) -> None:
    """In "she finished 310, close it", the state is what the order records, and picks no row."""
    arguments = filling.arguments
    becoming = filling.fixed | {arguments[name].field or "": v.value for name, v in filling.values.items()}
    for condition in list(rows.conditions):
        is_apart = all(word.segment is not condition.first.segment for word in filling.action_words)
        said = [str(value) for value in equal_values(condition.clause)]
        is_the_outcome = is_apart and said == [str(becoming.get(condition.path))]
        if condition.first.segment.mood != "condition" and (
            is_the_outcome or _tells_of_the_deed(filling, condition)
        ):
            rows.conditions.remove(condition)
            for item in condition.items:
                filling.frame.take(item, "action", filling.verb_id, 0.6)


def _tells_of_the_deed(filling: Filling, condition: Condition) -> bool:
    """Whether a statement's state has a word of the verb itself: "she's all done, mark her complete"."""
    frame, item = filling.frame, condition.first
    is_a_state = item.of("code") and not (item.of("name") or condition.negated or frame.says_a_state(item))
    return bool(is_a_state and item.segment.mood == "statement") and any(
        (m.kind, m.resource, m.name) == ("verb", frame.resource, filling.verb_id)
        for (start, end), found in frame.linked.meanings.items()
        if start < item.end and item.start < end
        for m in found
    )


def bind_pronouns(filling: Filling, rows: Description) -> None:
    """After a name, "him" is that person again; and in "take the filter off it", "it" is what was shown."""
    frame = filling.frame
    for item in frame.marked("he", "it", "them"):
        if any(other.role == "condition" and other.best("name") > 0.8 for other in frame.items[: item.place]):
            frame.take(item, "passed")
    for item in frame.marked("it"):
        is_an_object = frame.previous_word(item) in word_set("marks.prepositions")
        for referent in frame.conversation.referents[-1:] if is_an_object and not frame.after(item) else ():
            if referent.focus.resource != frame.resource and (found := clause_for(rows, referent)):
                rows.add(found[0], item, identifies=True)


def heed_names_in_the_story(filling: Filling) -> None:
    """A proper name in the story of a new row may be one of its texts, and must not be lost."""
    unfilled = (argument for name, argument in filling.arguments.items() if name not in filling.values)
    if any(a.type == "string" and not (a.codes or a.refers_to or a.format) for a in unfilled):
        for item in list(filling.frame.free(soft=True)):
            typed = filling.frame.linked.raw(item.start, item.end)
            if (
                typed[0].isupper()
                and item.start > item.segment.start
                and not item.best("name", "time", "mark")
            ):
                item.soft = False


def weigh_asides(filling: Filling, rows: Description, *, many: bool) -> None:
    """A phrase apart from the order is back-story, unless it may be a value or may narrow several rows."""
    frame = filling.frame
    takes_more = any(
        name not in filling.values and argument.format != "prose"
        for name, argument in filling.arguments.items()
    )
    for items in filling.segments:
        left = [item for item in items if not item.role]
        ordering = [word for word in filling.action_words if word.segment.mood == "order"]
        # What an "and" joins to an order is one as well.
        if (
            items[0].segment.mood != "fragment"
            or not ordering
            or ordering[0].segment.sequel
            or items[0].segment.sequel
        ):
            continue
        leads = items[-1].place < ordering[0].place
        is_a_list = rows.listed or all(item.of("time") for item in items if item.role)
        is_a_list |= bool(frame.marked_as("that day"))
        narrows = many and not (leads and is_a_list) and not _is_a_bare_reason(frame, items)
        is_inert = all(map(_is_inert, left)) or (leads and bool(frame.marked_as("that day")))
        if rows.conditions and not narrows and (leads or not takes_more) and is_inert:
            for item in left:
                item.soft = True
        elif takes_more and left == items and not leads:
            frame.doubt(*(item for item in left if not item.meanings))


def _is_a_bare_reason(frame: Frame, items: list[Item]) -> bool:
    """Several words, none of them known or a proper name, with nothing that ties them to the rows."""
    linked, segment = frame.linked, items[0].segment
    words = [place for place in range(segment.start, segment.end) if linked.tokens[place].kind != "mark"]
    known = ("resource", "field", "code", "name", "mark", "number", "time", "literal")
    return linked.weight(segment.start, segment.end) > 1.5 and not any(
        linked.is_small(place)
        or linked.best_at(place, place + 1, *known)
        or linked.raw(place, place + 1).istitle()
        for place in words
    )


def _is_inert(item: Item) -> bool:
    counts = any(not m.data.in_words or m.data.value > 1 for m in item.of("number"))
    says_more = counts or item.best("time", "literal", "text", "ordinal") or item.best("name", "code") > 0.7
    return not (says_more or item.mark(*_LIMITING.split()))

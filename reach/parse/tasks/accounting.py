"""Find the words that a reading leaves, and that could change the outcome."""

from collections import Counter

from reach.parse.tasks.frame import MARK, PASSED_OVER, Frame, Item
from reach.parse.tasks.lexicon import grammar_says
from reach.parse.tasks.linking import matches
from reach.parse.tasks.segments import WRITE_MARKS
from reach.parse.tasks.time_conditions import falls_today
from reach.parse.values.quantities import Quantity
from reach.query.schema import LABEL
from reach.query.tokens import word_set

# What a word is worth that is passed over, and that the examples of the capability have.
FAMILIAR = 0.5
# A request means something else without one of these.
_SIGNIFICANT = (
    "not",
    "none",
    "nobody",
    "unassigned",
    "except",
    "except_after",
    "if",
    "unless",
    "gt",
    "gte",
    "lt",
    "lte",
    "gte_after",
    "lte_after",
    "between",
    "before",
    "after",
    "since",
    "until",
    "before_after",
    "after_after",
    "since_after",
    "most",
    "least",
    "avg",
    "max",
    "min",
    "count",
    "how_much",
    "sum",
    "distinct",
    "asc",
    "desc",
    "overdue",
    "overspent",
    "upcoming",
    "next",
    "open",
    "ended",
    "owe",
    "why",
    "when",
    "where",
    "how",
    "double",
    "half",
    "daypart",
    "pending",
    "past",
    "from_now",
    "out_of_stock",
    "low_stock",
)
_HARMLESS = (
    "read",
    "which",
    "all",
    "each",
    "only",
    "one",
    "and",
    "then",
    "or",
    "to",
    "from",
    "by",
    "for",
    "it",
    "them",
    "he",
    "i",
    "again",
    "anywhere",
    "hash",
    "contains",
    "consequence",
    "renewed",
    "contents",
    "off",
    "later",
    "earlier",
    "full",
    "gap",
    "there",
    "lapsed",
    "purpose",
    "in_stock",
)


def leftovers(frame: Frame, capabilities: list[str], *, writes: bool) -> list[Item]:
    """The items that are left and that matter. The others are counted as passed over."""
    # An order such as "note that down" has all its content in the story before it.
    bare = writes and not any(
        i.role in ("row", "value") and not i.soft and not i.mark("it", "he", "them") for i in frame.items
    )
    found = any(item.role in ("row", "value") for item in frame.items)
    narrowed = any(item.role == "row" or (item.soft and item.role) for item in frame.items)
    left = []
    for item in list(frame.free(soft=None)):
        told = bare and (
            any(not meaning.data.in_words for meaning in item.of("number"))
            or (not found and frame.linked.best_at(item.start, item.end, "name", "literal") > 0.79)
        )
        familiar = not taught_by(frame, item).isdisjoint(capabilities)
        told |= item.soft and not (writes or narrowed) and _would_narrow(frame, item)
        if told if item.soft else _matters(frame, item, familiar, writes):
            left.append(item)
        else:
            known = familiar and not item.of("mark")
            frame.take(item, "passed", quality=0 if item.soft else _worth_passed(item, known))
    return left


def _would_narrow(frame: Frame, item: Item) -> bool:
    """Whether a story before a question names a row or gives a bound: "she needs 3 beds, what is free?"."""
    leads = any(not other.soft and other.place > item.place for other in frame.items)
    is_a_bound = item.of("number") and any(
        o.mark("gt", "gte", "lt", "lte", "gte_after", "lte_after") for o in frame.around(item, 2)
    )
    is_a_name = any(
        m.name == LABEL and m.resource == frame.resource and m.quality > 0.8 for m in item.of("name")
    )
    return leads and bool(is_a_bound or is_a_name or item.best("literal") > 0.7)


def _worth_passed(item: Item, familiar: bool) -> float:
    if item.mark("read") and (item.place == 0 or item.end - item.start > 1):
        return MARK + 0.1
    return (
        0.6
        if item.end - item.start > 1 and (item.of("mark") or item.of("light"))
        else FAMILIAR
        if familiar
        else PASSED_OVER
    )


def _matters(frame: Frame, item: Item, familiar: bool, writes: bool) -> bool:
    small = frame.linked.all_small(item.start, item.end)
    if any(meaning.name == "doubt" for meaning in item.of("literal")):
        return True
    if (
        item.gives_the_order
        and item.segment.mood == "order"
        and (item.mark("action") or item.best("verb") > 0.6)
    ):
        base = frame.conversation.base
        ordered = any(other.role == "action" for other in frame.items) or bool(base and base.verb)
        is_light = (
            item.of("light") or small or (ordered and item.mark("create", "update") and not item.of("verb"))
        )
        return not (item.mark("read") or (is_light and (ordered or not frame.text(item).isascii())))
    if (
        not writes
        and item.gives_the_order
        and item.segment.mood == "order"
        and (
            (item.mark("update") and item.mark("to"))
            or (item.mark("delete", "remove") and frame.text(item).isascii())
        )
    ):
        return True
    if item.mark("takes_an_object"):
        return not writes and not frame.has("read", "sort", "asc", "desc")
    if item.mark("expired") and not item.of("field"):
        return not frame.has("when")
    if item.mark("before_after", "after_after", "since_after") and not any(
        o.of("time") or o.of("number") or o.of("verb") for o in frame.before(item)
    ):
        return False
    if writes and item.of("time") and _is_today(frame, item):
        return False
    if item.mark("who"):
        return not writes and not any(other.role or other.of("resource") for other in frame.before(item))
    if item.mark("compare"):
        named = Counter(other.target for other in frame.items if other.role == "row")
        return 2 not in named.values() and not any(other.role == "condition" for other in frame.after(item))
    if item.mark("off") and not writes and len(frame.after(item, 2)) < 2:
        # "Who is off?" is about a state.
        return not any(other.role == "condition" for other in frame.around(item, 1))
    if item.mark("open") and not item.place and any(other.role == "row" for other in frame.after(item)):
        # To open a row that has no such state is to look at it.
        return writes or frame.linked.best_at(item.start, item.end, "verb") > 0.9
    if item.mark("gt") and small and writes and not frame.linked.best_at(item.end, item.end + 1, "number"):
        # "Swap it over" has no bound.
        return any(other.of("number") or other.of("field") for other in frame.after(item, 2))
    if item.mark("not") and not writes and _only_asks_why_not(frame, item):
        return False
    if item.mark("overdue") and not item.of("light"):
        return True
    if (
        item.mark("or")
        and any(o.role == "condition" for o in frame.around(item, 1))
        and all(o.role != "condition" for o in frame.before(item, 2))
        != all(o.role != "condition" for o in frame.after(item, 2))
    ):
        # Only one of two alternatives was understood.
        return True
    if item.mark("full") and not writes and not (item.of("light") and frame.after(item)):
        return True
    if item.mark("gap") and not writes and not gives_what_is_left(frame):
        return True
    if item.mark(*_SIGNIFICANT) and not (item.mark("open") and item.gives_the_order):
        return not (item.of("light") or (small and not item.mark("not", "none", "if", "gt", "lt", "open")))
    if item.mark("he") and not (writes or item.mark("them")):
        told = () if frame.conversation.referents else ("condition", "query")
        return not any(other.role in ("row", *told) for other in frame.items)
    if item.mark("lapsed") and not frame.after(item):
        return True
    if item.mark("it") and not writes and not frame.linked.weight(item.end, len(frame.linked.tokens)):
        return not (
            frame.conversation.base
            or any(other.role in ("row", "condition", "resource") for other in frame.items)
        )
    if item.mark("one") and not (writes or frame.conversation.base) and frame.text(item).isascii():
        # "The urgent ones" are of no kind, unless a word or an earlier answer says which.
        said = (
            o
            for o in frame.items
            if o.role in ("resource", "row") or (o.role and o.segment is not item.segment)
        )
        return not any(said)
    if item.mark("me"):
        owned = any(
            "person" in frame.schema.kinds(frame.resource, name)
            for name in frame.schema.resources[frame.resource].fields
        )
        return (owned and not writes) or any(meaning.data == "me" for meaning in item.of("name"))
    if item.mark("it", "he", "them") and writes:
        # A write must know what it is about.
        described = any(o.role == "condition" for o in frame.items) and any(
            o.role == "resource" and o.place < item.place for o in frame.items
        )
        return not (described or frame.conversation.base) and not any(
            (other.role in ("row", "value") or (other.role == "condition" and other.soft))
            and other.segment.mood != "exception"
            for other in frame.items
        )
    if (
        item.of("light")
        or small
        or (
            item.of("resource")
            and any(o.of("number") and o.of("number")[0].data.in_words for o in frame.before(item))
        )
    ):
        return False
    if item.of("time") or item.of("literal") or item.of("text") or item.of("ordinal"):
        return True
    if number := item.of("number"):
        return not _only_counts(frame, item, number[0].data)
    if item.mark(*_HARMLESS) or (item.mark(*WRITE_MARKS - {"action"}) and writes):
        return False
    # "Did we issue", "were created": that rows were made is no condition on them.
    return not (item.mark("create") and item.segment.mood == "question") and not _is_harmless(
        frame, item, familiar
    )


def _only_asks_why_not(frame: Frame, denial: Item) -> bool:
    """In "why isn't Ada in?" nothing is ruled out: the reason is on the row that is named."""
    is_answered = any(other.target == "why" and other.quality > 0.8 for other in frame.before(denial))
    return is_answered and any(other.role == "row" for other in frame.items)


def gives_what_is_left(frame: Frame) -> bool:
    """Whether the rows or the field that a question is about are themselves what remains."""
    paths = ["", *(item.target for item in frame.items if item.role in ("field", "query") and item.target)]
    kinds = frozenset().union(*(frame.schema.kinds(frame.resource, path) for path in paths))
    return bool(kinds & {"stock", "quantity", "owed", "balance"}) or any(
        item.role == "condition" and item.target == frame.schema.state_field(frame.resource)
        for item in frame.items
    )


def _is_today(frame: Frame, item: Item) -> bool:
    when, now = item.of("time")[0].data[1], frame.conversation.now
    return (
        not when.clock
        and not when.part
        and falls_today(when, now)
        and not frame.has("not", "until", "before", "after")
    )


def _only_counts(frame: Frame, item: Item, quantity: Quantity) -> bool:
    """Whether a number says only how many things were named: "all three"."""
    beside = any(other.mark("all") or other.of("resource") for other in frame.around(item, 1))
    named = Counter(o.target for o in frame.items if o.role in ("row", "value") and o.of("name"))
    # In Chinese a count has its classifier: 三套房 are three, and 三房 is a size.
    beside &= frame.text(item).isascii() or bool(quantity.unit)
    if quantity.in_words and (quantity.value == 1 or beside):
        return not quantity.measure
    return (
        not quantity.measure and bool(quantity.unit or quantity.in_words) and quantity.value in named.values()
    )


def _is_harmless(frame: Frame, item: Item, familiar: bool) -> bool:
    """An unknown word. It matters if it may name a row or tell one kind of row from another."""
    linked = frame.linked
    # It names something that this reading cannot reach.
    elsewhere = any(
        m.quality > (0.7 if m.kind != "resource" else 0.55) and m.kind in ("name", "resource", "code")
        for (start, end), found in linked.meanings.items()
        if start <= item.start and item.end <= end
        for m in found
    )
    if _names_a_foreign_field(frame, item):
        return True
    if frame.asks and not elsewhere and (_is_an_aside(frame, item) or _cannot_narrow(frame, item)):
        return True
    if not elsewhere and _says_what_a_name_is(frame, item):
        return not linked.raw(item.start, item.end)[0].isupper()
    if linked.tokens[item.start].kind == "han":
        beside = [
            other
            for other in frame.around(item, 1)
            if not other.meanings and (other.end == item.start or other.start == item.end)
        ]
        asked = any(
            o.end == item.start and (o.mark("which", "count") or o.of("number")) for o in frame.before(item)
        )
        counted = any(
            o.end == item.start
            and (o.mark("which", "count", "all", "it", "them") or o.of("number") or o.of("ordinal"))
            for o in frame.before(item)
        )
        if counted and frame.text(item) in word_set("lexicon.classifiers"):
            return True
        describes = frame.says_a_state(item) and frame.previous_word(item) in word_set("marks.before_a_state")
        # 下架 is a verb, though 下 alone is a small word.
        describes |= not linked.weight(item.end, item.segment.end) and frame.previous_word(item) in word_set(
            "marks.opens_a_verb"
        )
        return not (elsewhere or asked or describes) and (
            familiar or _is_a_harmless_character(frame, item, alone=not beside)
        )
    word, typed = frame.text(item), linked.raw(item.start, item.end)
    if (typed[0].isupper() and item.start > item.segment.start) or item.best("name") > 0.7:
        return False
    qualifies = any(
        frame.names_resource(other, frame.resource) > 0.6 and other.start == item.end
        for other in frame.after(item)
    )
    if familiar:
        return not qualifies
    # A verb that only ties the rows to a value: "directed by Ben Jones", "issued in July".
    ties = any(other.role in ("row", "condition", "value") for other in frame.around(item, 2))
    return (
        not elsewhere
        and ties
        and not qualifies
        and (
            grammar_says("is_past", word)
            or (
                grammar_says("is_inflected", word)
                and (
                    not grammar_says("is_plural", word)
                    or matches("before_a_verb", linked.low(item.segment.start, item.start))
                )
            )
        )
    )


def _is_an_aside(frame: Frame, item: Item) -> bool:
    """Whether a word is in a phrase that leads up to a whole question, and has nothing that is known."""
    phrase = [other for other in frame.items if other.segment is item.segment]
    roles = {o.role for o in frame.items if o.segment.mood == "question" and o.place > item.place}
    is_whole = "resource" in roles and not roles.isdisjoint(("row", "condition"))
    is_known = any(o.role not in (None, "passed") or o.best("name", "code", "number", "time") for o in phrase)
    return item.segment.mood == "fragment" and len(phrase) > 1 and is_whole and not is_known


def _cannot_narrow(frame: Frame, item: Item) -> bool:
    """One named row and one plainly named field are a whole question: "how long do I allow for a perm?"."""
    named = [other for other in frame.items if other.role == "row"]
    asked = [o for o in frame.items if o.role == "field" or (o.role == "query" and o.mark("how_much"))]
    if len(named) != 1 or len(asked) != 1 or named[0].target != LABEL or frame.has("and", "or", "not", "if"):
        return False
    field, says_its_kind = asked[0], any(mark.data for mark in asked[0].of("mark"))
    is_plain = field.quality > 0.84 and "." not in field.target and (field.role == "field" or says_its_kind)
    touches = any(other.end == item.start or other.start == item.end for other in (field, *named))
    return is_plain and not (touches or frame.linked.raw(item.start, item.end).istitle())


def _is_a_harmless_character(frame: Frame, item: Item, *, alone: bool) -> bool:
    """A part of a small word, or of a word that is otherwise understood; or a word of its own, if alone."""
    word, kind = frame.linked.words.get(item.start, (range(0), ""))
    others = [o for o in frame.items if o is not item and o.start < word.stop and word.start < o.end]
    says_where = matches(
        "says_where",
        frame.linked.low(item.segment.start, min(max(word.stop, item.end + 1), item.segment.end)),
    )
    if (
        says_where
        or kind in ("function", "adverb")
        or any(
            o.role not in (None, "passed")
            and o.quality > 0.7
            and (o.end - o.start > 1 or o.role == "field")
            and not o.of("mark")
            for o in others
        )
    ):
        return True
    return alone and item.end - item.start == 1 and (not word or any(o.role == "action" for o in others))


def _names_a_foreign_field(frame: Frame, item: Item) -> bool:
    """Unknown characters straight before a code, where the catalog has only English for the code's field."""
    following = next((other for other in frame.after(item, 2) if other.meanings), None)
    if (
        following is None
        or following.role != "condition"
        or not following.of("code")
        or frame.text(item).isascii()
    ):
        return False
    touches = following.start - item.start == following.place - item.place
    return touches and all(map(str.isascii, frame.schema.attribute(frame.resource, following.target).words))


def _says_what_a_name_is(frame: Frame, item: Item) -> bool:
    """A noun straight after a name, in a request that has its own point: "cancel the Acme gig"."""
    place = item.place - (
        item.place > 1 and not frame.items[item.place - 1].meanings and not frame.text(item).isascii()
    )
    name = frame.items[place - 1] if place else None
    run = [other for other in frame.items[place : place + 3] if not other.meanings]
    return (
        name is not None
        and name.role in ("row", "condition")
        and name.best("name") > 0.6
        and name.end == frame.items[place].start
        and (len(run) == 2 or frame.text(item).isascii())
        and not grammar_says("is_plural", frame.text(item))
        and not (
            frame.linked.best_at(item.start, item.end, "field")
            and any(o.role == "field" for o in frame.after(item))
        )
        and any(other.role in ("action", "field", "resource") for other in frame.items)
    )


def taught_by(frame: Frame, item: Item) -> set[str]:
    """The capabilities whose examples have this word."""
    token, low, taught = frame.linked.tokens[item.start], frame.linked.text.low, frame.linked.lexicon.taught
    pairs = (low[token.start : token.start + 2], low[max(token.start - 1, 0) : token.start + 1])
    terms = pairs if token.kind == "han" else (token.key,) * (item.end - item.start == 1)
    return {id for term in terms for id in taught.get(term, ())}


def is_loose(frame: Frame, item: Item) -> bool:
    """Whether a word was passed over without being known to be harmless, or was linked only by a guess."""
    if item.role == "passed":
        small = frame.linked.all_small(item.start, item.end)
        return not (small or item.of("light") or (item.of("mark") and not item.mark("action", *_SIGNIFICANT)))
    return (
        item.role in ("row", "condition", "field", "action", "resource")
        and item.quality < 0.7
        and not item.of("mark")
    )


def in_words(frame: Frame, items: list[Item]) -> list[str]:
    """The items as they were typed, with neighbours joined."""
    spans: list[list[int]] = []
    for item in items:
        if spans and spans[-1][1] == item.start:
            spans[-1][1] = item.end
        else:
            spans.append([item.start, item.end])
    return [frame.linked.raw(start, end) for start, end in spans]

"""Cut a linked request into segments, and say what each does: ask, order, tell or restrict."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from typing import Literal

from reach import lang
from reach.parse.tasks.lexicon import CHARACTER, Meaning, grammar_says
from reach.parse.tasks.linking import LinkedText, Span, matches
from reach.query.schema import LABEL
from reach.query.tokens import word_set

Mood = Literal["question", "order", "statement", "fragment", "condition", "exception"]
WRITE_MARKS = frozenset(
    {
        "create",
        "update",
        "assign",
        "delete",
        "add",
        "remove",
        "increase",
        "decrease",
        "action",
        "record",
        "double",
        "half",
    }
)
_PAUSES = ",，;。!?\n.—"


@dataclass(slots=True)
class Segment:
    """Tokens `start` to `end`."""

    start: int
    end: int
    mood: Mood = "fragment"
    # Where an order's verb may begin.
    verbs_at: set[int] = field(default_factory=set)
    # It follows "then" or "and", so it may be a request of its own.
    sequel: bool = False
    # It says what is not to be done.
    withheld: bool = False
    # It only widens the request, and tells of nothing that has happened.
    widens: bool = False

    @property
    def is_head(self) -> bool:
        """Whether it asks for something."""
        return self.mood in ("question", "order")


def split_segments(linked: LinkedText) -> list[Segment]:
    """The segments, in order."""
    cuts = sorted({0, *_cuts(linked), len(linked.tokens)})
    segments = [Segment(start, end) for start, end in pairwise(cuts)]
    segments = [segment for segment in segments if linked.weight(segment.start, segment.end)]
    for segment in segments:
        _classify(linked, segment)
    for segment, following in pairwise(segments):
        if following.mood == "question" and _is_the_users_errand(linked, segment):
            segment.mood, segment.withheld = "statement", True
        elif following.mood == "order" and _only_says_which(linked, segment, following):
            segment.mood = "fragment"
    for place, segment in enumerate(segments):
        if any(earlier.mood != "fragment" for earlier in segments[:place]) and _only_adds(linked, segment):
            segment.mood, segment.verbs_at = "fragment", set()
    last_order = max((segment.start for segment in segments if segment.mood == "order"), default=0)
    for segment in segments:
        if segment.mood == "fragment" and segment.start < last_order and _tells_loosely(linked, segment):
            segment.mood = "statement"
    for segment, following in pairwise(segments):
        if segment.start < last_order and not following.sequel and _is_an_anecdote(linked, segment):
            segment.mood = "statement"
    return segments


def _only_adds(linked: LinkedText, segment: Segment) -> bool:
    """Whether what looks like a further order is a detail of the clause before: 扣3分, "new bulb"."""

    def is_a_detail(place: int) -> bool:
        found = linked.meanings.get((place, place + 1), ())
        if linked.tokens[place].kind == "han":
            is_an_amount = any(m.kind == "field" and m.quality >= 0.8 for m in found)
            return is_an_amount and linked.best_at(place + 1, place + 2, "number") > 0.9
        rest = range(place + 1, segment.end)
        return any(m.name == "renewed" for m in found) and not any(
            linked.best_at(p, p + 1, "resource", "field", "code", "verb") > 0.7 for p in rest
        )

    return segment.mood == "order" and not segment.sequel and all(map(is_a_detail, segment.verbs_at))


def _only_says_which(linked: LinkedText, segment: Segment, order: Segment) -> bool:
    """Whether what looks like a question is the object of the order after it."""
    return (
        segment.mood == "question"
        and bool(lang.pattern("order_words.any_of_them").match(linked.low(segment.start, segment.end)))
        and min(order.verbs_at) == order.start
        and linked.best_at(order.start + 1, order.start + 2, "name", "resource", "number") <= 0.7
    )


def _is_an_anecdote(linked: LinkedText, segment: Segment) -> bool:
    """In Chinese: a name, and then unknown words that neither order nor describe: 青禾校服催得紧."""
    text, places = linked.low(segment.start, segment.end), range(segment.start, segment.end)
    if segment.mood not in ("fragment", "order") or text.isascii() or matches("ordering", text):
        return False
    known = ("name", "resource", "field", "code", "time", "number", "literal")
    unknown = [p for p in places if not linked.is_small(p) and linked.best_at(p, p + 1, *known, "verb") < 0.7]
    verbs = (
        found
        for (start, end), found in linked.meanings.items()
        if start in segment.verbs_at and end - start > 1
    )
    return (
        linked.best_at(segment.start, segment.start + 1, "name") > 0.8
        and len(unknown) > 1
        and not any(_gives_an_order(meaning) for found in verbs for meaning in found)
        and not lang.pattern("order_words.ends_a_description").search(text)
    )


def _is_the_users_errand(linked: LinkedText, segment: Segment) -> bool:
    """In "I need to ring Ada, what's her number?", the user is to do it, since the system cannot."""
    can_be_done = any(linked.best_at(place, place + 1, "verb") > 0.8 for place in segment.verbs_at)
    return not can_be_done and matches("own_errand", linked.low(segment.start, segment.end))


def _tells_loosely(linked: LinkedText, segment: Segment) -> bool:
    """Whether a fragment has the shape of a clause: "Ada's ill", or a name and a verb in the past."""
    is_past = any(
        grammar_says("is_past", linked.tokens[place].text) and linked.best_at(place - 1, place, "name") > 0.7
        for place in range(segment.start + 1, segment.end)
        if linked.tokens[place].kind == "word"
    )
    return is_past or bool(lang.pattern("order_words.tells").search(linked.low(segment.start, segment.end)))


def _marked(linked: LinkedText, *names: str) -> list[Span]:
    found = linked.meanings.items()
    return [span for span, meanings in found if any(m.kind == "mark" and m.name in names for m in meanings)]


def _cuts(linked: LinkedText) -> Iterator[int]:
    tokens = linked.tokens
    whole = [
        span
        for span, meanings in linked.meanings.items()
        if any(m.kind not in ("text", "light") or m.name == "quote" for m in meanings)
    ]

    def is_free(place: int) -> bool:
        return not any(start < place < end for start, end in whole)

    for place, token in enumerate(tokens):
        abbreviated = token.text == "." and place and tokens[place - 1].text in word_set("lexicon.titles")
        inside = any(start <= place < end for start, end in linked.sealed)
        dash = linked.text.low[max(token.start - 1, 0) : token.end + 1] == " - "
        if (
            (token.text in _PAUSES or dash)
            and not abbreviated
            and not inside
            and is_free(place)
            and is_free(place + 1)
            and not _is_in_a_list(linked, place)
        ):
            yield place + 1
    # In Chinese the subject stands before its "if".
    conditions = [span for span in _marked(linked, "if", "unless") if tokens[span[0]].kind == "word"]
    has_an_if = bool(_marked(linked, "if"))
    consequences = [
        (start, end)
        for start, end in _marked(linked, "consequence")
        if has_an_if
        or linked.low(end, min(end + 1, len(tokens))) not in word_set("order_words.names_a_value")
    ]
    yield from (
        start for start, _ in (*conditions, *_marked(linked, "except"), *consequences) if is_free(start)
    )
    for _, end in _marked(linked, "except"):
        yield from [
            p for p in range(end, len(tokens) - 1) if linked.low(p, p + 2) in word_set("marks.the_others")
        ][:1]
    for start, end in _marked(linked, "and", "then"):
        if start and end < len(tokens) and is_free(start) and _opens_a_request(linked, start, end):
            yield start
    yield from _order_after_a_condition(linked, conditions)
    for place, token in enumerate(tokens[1:-1], 1):
        if token.text in word_set("order_words.therefore") and any(
            _verb_places(linked, Segment(place, len(tokens)))
        ):
            yield place


def _is_in_a_list(linked: LinkedText, place: int) -> bool:
    """Whether a comma stands between rows of one kind: "Ada, Bo and Cy have left", "8043, 8044 and 8047"."""
    if linked.tokens[place].text not in ",，":
        return False
    rows = {
        (start, end, m.resource or len(linked.low(start, end)))
        for (start, end), found in linked.meanings.items()
        for m in found
        if (m.kind == "name" and m.name == LABEL and m.quality > 0.8)
        or (m.kind == "number" and linked.low(start, end).isdecimal() and m.data.value > 99)
    }

    text = [token.text for token in linked.tokens]
    for kind in {kind for _, end, kind in rows if end == place}:
        # What follows, with one letter for each row of that kind.
        inside = {p for start, end, other in rows if other == kind for p in range(start, end)}
        rest = "".join("x" if p in inside else text[p] for p in range(place, len(text)))
        if lang.pattern("marks.rest_of_a_list").match(rest):
            return True
    return False


def _order_after_a_condition(linked: LinkedText, conditions: list[Span]) -> list[int]:
    """An opening "if" with no comma ends at a bare verb that has an object: "if it is late cancel it"."""
    tokens = linked.tokens
    if not any(start == 0 for start, _ in conditions) or any(t.text in _PAUSES for t in tokens[:-1]):
        return []
    return [
        start
        for (start, end), found in sorted(linked.meanings.items())
        if 2 < start < end < len(tokens)
        and any(map(_gives_an_order, found))
        and tokens[end].text in word_set("marks.before_an_object")
        and not (
            grammar_says("is_inflected", tokens[start].text) or grammar_says("is_past", tokens[start].text)
        )
        and tokens[start - 1].text not in word_set("marks.before_a_plain_verb")
    ][-1:]


def _opens_a_request(linked: LinkedText, start: int, end: int) -> bool:
    """Whether the joining word at `start` has an order or a question after it."""
    following = linked.tokens[end]
    if (start, end) in _marked(linked, "then") or following.text in word_set("marks.opens_a_question"):
        return True
    if (end, end + 2) in _marked(linked, "read") and (end + 1, end + 2) in _marked(linked, "i"):
        return True
    verb = min(_verb_places(linked, Segment(end, len(linked.tokens))), default=None)
    return following.kind == "word" and verb is not None and not _is_a_noun(linked, verb)


def _is_a_noun(linked: LinkedText, place: int) -> bool:
    """After "and", a field's word that ends the clause, or has "of" after it, is no verb."""
    found = linked.meanings.get((place, place + 1), ())
    following = linked.tokens[place + 1] if place + 1 < len(linked.tokens) else None
    alone = following is None or following.kind == "mark" or following.text in word_set("marks.after_a_noun")
    return alone and any(meaning.kind in ("field", "resource", "name", "code") for meaning in found)


def _gives_an_order(meaning: Meaning) -> bool:
    return meaning.kind == "verb" or (meaning.kind == "mark" and meaning.name in WRITE_MARKS)


def _verb_places(linked: LinkedText, segment: Segment) -> Iterator[int]:
    """In English an order opens with its verb. In Chinese it may stand anywhere that it is not a state."""
    tokens, first = linked.tokens, segment.start
    while first < segment.end - 1 and (
        tokens[first].kind == "mark" or tokens[first].text in word_set("marks.lead_in")
    ):
        first += 1
    anywhere = any(token.kind == "han" for token in tokens[segment.start : segment.end])
    for (start, end), meanings in linked.meanings.items():
        if not (segment.start <= start and end <= segment.end and any(map(_gives_an_order, meanings))):
            continue
        if (
            _is_a_verb_here(linked, segment, start, end)
            if anywhere
            else start == first
            and not grammar_says("is_inflected", tokens[start].text)
            and not _is_an_adjective(linked, start, end)
            and not _opens_news(linked, segment, start, end)
            and not any(first == start and last > end for first, last in _marked(linked, "sum"))
        ):
            yield start


def _opens_news(linked: LinkedText, segment: Segment, start: int, end: int) -> bool:
    """A clause may open with a noun that is a verb too: "order no for Ada is 12", "invoice 7 paid"."""
    is_a_field = any(
        first == start and last > end and any(m.kind == "field" and m.quality > 0.9 for m in found)
        for (first, last), found in linked.meanings.items()
    )
    if is_a_field and matches("statement", linked.low(end, segment.end)):
        return True
    is_a_row = end + 1 < segment.end and linked.best_at(start, end, "resource") > 0.9
    return (
        is_a_row
        and linked.tokens[end].kind == "number"
        and grammar_says("is_past", linked.tokens[end + 1].text)
        and linked.best_at(end + 1, end + 2, "verb", "code") > 0.9
    )


def _is_an_adjective(linked: LinkedText, start: int, end: int) -> bool:
    """A verb that only describes the noun after it: "open bugs", "credit history"."""
    is_a_state = any(
        m.kind == "code" and m.data == linked.low(start, end) for m in linked.meanings[start, end]
    )
    following = linked.low(end, min(end + 1, len(linked.tokens)))
    is_a_noun = linked.best_at(start, end, "resource", "field") > 0.6 and following in word_set(
        "marks.noun_after_a_verb"
    )
    plain = takewhile(lambda place: not linked.is_small(place), range(end, min(end + 3, len(linked.tokens))))
    nouns = (place for place in plain if linked.best_at(place, place + 1, "name") < 0.95)
    return (
        is_a_noun
        or following in word_set("marks.stands_for_rows")
        or (is_a_state and any(grammar_says("is_plural", linked.tokens[p].text) for p in nouns))
    )


def _is_a_verb_here(linked: LinkedText, segment: Segment, start: int, end: int) -> bool:
    # One character of a verb is followed by what follows the whole verb.
    whole = max(
        last
        for (first, last), found in linked.meanings.items()
        if first == start and any(map(_gives_an_order, found))
    )
    if whole > end and lang.pattern("marks.state_after").match(linked.low(whole, segment.end)):
        return False
    if linked.best_at(start, whole, "resource") > 0.9 and matches(
        "cites_a_row", linked.low(whole, segment.end)
    ):
        return False
    before, after = (
        linked.low(max(segment.start, start - 3), start),
        linked.low(end, min(segment.end, end + 3)),
    )
    for (first, last), others in linked.meanings.items():
        if not (first <= start and end <= last and last - first > end - start):
            continue
        describes = linked.low(last, min(last + 1, segment.end)) in word_set("marks.after_a_description")
        is_of_a_verb = end - start == 1 and any(m.kind == "verb" and m.quality > 0.9 for m in others)
        is_its_noun = is_of_a_verb and any(
            m.quality > {"resource": 0.7, "field": 0.9}.get(m.kind, 1) for m in others
        )
        if is_its_noun and not _is_a_verb_here(linked, segment, first, last):
            return False
        if not any(map(_gives_an_order, others)) and any(
            m.quality > 0.7 and m.kind != "text" and (m.kind != "code" or first < start or describes)
            for m in others
        ):
            return False
    is_pointed_at = any(last == start for _, last in _marked(linked, "one"))
    if (
        is_pointed_at
        and linked.best_at(start, end, "resource") > 0.9
        and _has_more_to_say(linked, segment, end)
    ):
        return False
    is_a_field = linked.best_at(start, end, "field") > max(0.99, linked.best_at(start, end, "verb"))
    is_ranked = any(first == end for first, _ in _marked(linked, "most", "least"))
    if (
        is_a_field
        and (is_ranked or not matches("ordering", linked.low(segment.start, segment.end)))
        and not linked.best_at(end, end + 1, "number")
        and not linked.best_at(start - 1, start, "number")
    ):
        return False
    if before[-1:] in word_set("marks.after_a_description") and linked.best_at(
        start, end, "resource", "field"
    ) > max(0.55, linked.best_at(start, end, "verb") - 0.25):
        return False
    if (
        0 < linked.best_at(start, end, "verb") <= min(0.84, linked.best_at(start, end, "resource"))
        and end - start > 1
        and not any(m.kind == "mark" for m in linked.meanings[start, end])
    ):
        # 配件 is only the object in the verb 配件入库.
        return False
    if linked.best_at(start, end, "name") > 0.7 > linked.best_at(start, end, "verb"):
        return False
    if _is_a_chance_character(linked, start, end):
        return False
    return not (matches("state_before", before) or lang.pattern("marks.state_after").match(after))


def _has_more_to_say(linked: LinkedText, segment: Segment, end: int) -> bool:
    """Whether more than an ending follows a word, which is then not its clause's verb."""
    return not matches("after_a_predicate", linked.low(end, segment.end))


def _is_a_chance_character(linked: LinkedText, start: int, end: int) -> bool:
    """One character of a verb is none where it is the "to" of 推到, or a part of another word: 出差."""
    found = linked.meanings[start, end]
    if any(_gives_an_order(m) and m.quality > CHARACTER for m in found):
        return False
    is_a_noun = any(m.kind == "resource" and m.quality > 0.8 for m in found)
    if is_a_noun or any(last == end and first < start for first, last in _marked(linked, "it", "one")):
        # The 车 of 用车 is a thing, and the 件 of 那件 only counts.
        return True
    word, _ = linked.words.get(start, (range(0), ""))
    rest = linked.low(end, word.stop) if word and word.start == start else ""
    is_of_a_word = bool(word) and not (rest and linked.all_small(end, word.stop))
    is_whole = linked.best_at(word.start, word.stop, "verb") > 0 if word else False
    return any(m.kind == "mark" and m.name == "to" for m in found) or (is_of_a_word and not is_whole)


def _classify(linked: LinkedText, segment: Segment) -> None:
    tokens, text = linked.tokens, linked.without_names(segment.start, segment.end)
    words = [place for place in range(segment.start, segment.end) if tokens[place].kind != "mark"]

    def holds(*names: str) -> list[Span]:
        inside = (s for s in _marked(linked, *names) if segment.start <= s[0] and s[1] <= segment.end)
        return [s for s in inside if tokens[s[0]].kind != "han" or not linked.is_within_a_longer(s, "name")]

    def opens_with(*names: str) -> bool:
        return any(start == words[0] for start, _ in holds(*names))

    def leads(start: int) -> bool:
        before = (tokens[place].text for place in words if place < start)
        return tokens[start].kind == "han" or word_set("marks.lead_in").issuperset(before)

    segment.sequel = opens_with("and", "then")
    verbs = set(_verb_places(linked, segment))
    reads = [
        span
        for span in holds("read")
        if leads(span[0])
        and not linked.is_within_a_longer(span, "verb")
        and not (tokens[span[0]].kind == "han" and linked.is_within_a_longer(span, "resource"))
        and not lang.pattern("order_words.has_looked").match(linked.low(span[1], segment.end))
    ]
    # "Check in" is a verb of the catalog's, though "check" only asks.
    sure = [
        (a, b)
        for (a, b), found in linked.meanings.items()
        if a in verbs
        and any(
            (m.kind == "verb" and m.quality > 0.8)
            or (m.name in WRITE_MARKS and b - a > 1 + (m.name != "action"))
            for m in found
        )
    ]
    outdone = (
        bool(reads)
        and tokens[reads[0][0]].kind == "word"
        and (
            any(a == reads[0][0] and b >= max(e for _, e in reads) for a, b in sure)
            or (
                min(verbs, default=0) >= max(e for _, e in reads)
                and linked.low(min(verbs) - 1, min(verbs)) == "to"
            )
        )
    )
    ends_in_exception = any(
        end >= words[-1] - 1 and not matches("tells_after", linked.low(end, segment.end))
        for _, end in holds("except_after")
    )
    if holds("if", "unless") and (opens_with("if", "unless") or not text.isascii()):
        segment.mood = "condition"
    elif _leaves_out(linked, segment, holds("except_after")):
        segment.mood = "exception"
    elif (verbs and matches("withheld", linked.low(segment.start, min(verbs) + 1))) or (
        lang.pattern("marks.withheld").match(linked.low(words[0], segment.end))
        and not ends_in_exception
        and not matches("question", text)
    ):
        # What is not to be done is back-story to whatever else is asked.
        segment.mood, segment.withheld = "statement", True
    elif (
        segment.start
        and (not verbs or matches("includes_ones", text))
        and matches("includes", text)
        and not (segment.sequel or matches("question", text))
    ):
        segment.mood, segment.widens = "statement", True
    elif opens_with("except") or ends_in_exception:
        segment.mood = "exception"
    elif segment.start and opens_with("only") and not (verbs or matches("question", text)):
        # "Only show the open ones" narrows the request before it.
        segment.mood = "fragment"
    elif (matches("question", text) and not matches("polite_order", text)) or (reads and not outdone):
        segment.mood = "question"
    elif verbs and (
        tokens[min(verbs)].kind == "word" or matches("ordering", text) or not matches("statement", text)
    ):
        segment.mood, segment.verbs_at = "order", verbs
    elif holds("takes_an_object") and (towards := holds("to")):
        # 把它划到销售部: whatever the verb is, it changes something.
        segment.mood, segment.verbs_at = "order", {max(towards[0][0] - 1, segment.start)}
    elif _tells(linked, segment) or _ends_in_a_flag(linked, segment):
        segment.mood, segment.verbs_at = "statement", verbs


def _tells(linked: LinkedText, segment: Segment) -> bool:
    """Whether a clause has a main verb. One inside "that are urgent" only describes some rows."""
    text = linked.without_names(segment.start, segment.end)
    phrase = linked.opening_phrase(segment.start, segment.end)
    of_several = any(grammar_says("is_plural", linked.tokens[place].text) for place in phrase)
    main = lang.pattern("marks.relative_clause").sub("", text) if of_several else text
    for (start, end), found in linked.meanings.items():
        is_a_field = any(m.kind == "field" and m.quality > 0.95 for m in found)
        if is_a_field and end == segment.end and not linked.best_at(start, end, "code", "verb") > 0.9:
            # "The claim's reported date" is one of its fields.
            main = main.removesuffix(f"'s {linked.low(start, end)}")
    return matches("statement", main)


def _leaves_out(linked: LinkedText, segment: Segment, marks: list[Span]) -> bool:
    """不算离职的: a word that more often follows what it leaves out may open the clause."""
    text = linked.low(segment.start, segment.end)
    return any(start == segment.start for start, _ in marks) and matches("leaves_out", text)


def _ends_in_a_flag(linked: LinkedText, segment: Segment) -> bool:
    """In Chinese, a yes-or-no field after its row is what the row is to become: 那单加急."""
    schema = linked.lexicon.schema
    return any(
        start > segment.start
        and end <= segment.end
        and linked.tokens[start].kind == "han"
        and matches("after_a_predicate", linked.low(end, segment.end))
        and any(
            m.kind == "field"
            and m.quality > 0.9
            and not m.verb
            and (
                schema.attribute(m.resource, m.name).type == "boolean"
                or any((o.kind, o.resource, o.name) == ("code", m.resource, m.name) for o in found)
            )
            for m in found
        )
        for (start, end), found in linked.meanings.items()
    )


def only_records(linked: LinkedText, segment: Segment) -> bool:
    """Whether an order only asks for what was just told to be written down: "update that"."""
    return bool(lang.pattern("order_words.bare_order").fullmatch(linked.low(segment.start, segment.end)))


def split_requests(segments: list[Segment]) -> list[list[Segment]]:
    """The segments in groups of one request each. A condition goes with the order beside it."""
    groups: list[list[Segment]] = [[]]
    for place, segment in enumerate(segments):
        leads = segment.mood == "condition" and place + 1 < len(segments) and segments[place + 1].is_head
        begun = any(earlier.is_head for earlier in groups[-1])
        continues = segment.sequel and segment.mood == "fragment"
        if begun and (segment.is_head or leads or continues):
            groups.append([])
        groups[-1].append(segment)
    return groups

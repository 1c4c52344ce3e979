"""Link stretches of a request to values: times, numbers, codes and texts to write."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from reach import lang
from reach.parse.tasks.lexicon import Meaning
from reach.parse.tasks.linking import LinkedText, matches
from reach.parse.values.literals import find_addresses, find_codes, find_quotes
from reach.parse.values.normalized import ClaimedSpans
from reach.parse.values.quantities import Quantity, find_quantities
from reach.parse.values.times import read_times
from reach.query.tokens import keys_of, word_set

# It opens with a zero or a plus, as no amount or date does.
_SPACED_PHONE = re.compile(r"(?<![\w.:/-])(?:0\d{1,4}|\+\d{1,3})(?:[ -]\d{2,6}){1,4}(?![\w:/-])", re.ASCII)
_CLAUSE_ENDS = ",，;。!?\n"


def link_values(linked: LinkedText) -> None:
    """Link quotations, addresses, times, codes and numbers, of which none may overlap another."""
    text, taken = linked.text, ClaimedSpans(len(linked.text.low))
    found: list[tuple[int, int, Meaning, bool]] = []
    for quote in find_quotes(text):
        if taken.claim(quote.start, quote.end):
            found.append((quote.start, quote.end, Meaning("text", "quote", data=quote.text), True))
    for mention in find_addresses(text, taken) if "@" in text.low or any(map(str.isdigit, text.low)) else ():
        if mention.form != "path":
            found.append(
                (mention.start, mention.end, Meaning("literal", mention.form, data=mention.text), True)
            )
    for match in _SPACED_PHONE.finditer(text.low):
        if sum(map(str.isdigit, match[0])) >= 9 and taken.claim(*match.span()):
            found.append((*match.span(), Meaning("literal", "phone", data=match[0]), True))
    # Whether "Friday" is past or to come depends on the rows, so it is read both ways.
    times = read_times(text, linked.now, 1, despite_tense=True)
    ahead = {(when.start, when.end): when for when in times.found}
    for unread in times.unread:
        # A shift such as "push it back by 3 days" is read from its own words.
        shifts = matches("shifts", text.low[unread.start : unread.end])
        if not shifts and taken.claim(unread.start, unread.end):
            found.append((unread.start, unread.end, Meaning("literal", "unread", quality=0.5), False))
    for when in read_times(text, linked.now, -1, despite_tense=True).found if ahead else ():
        if taken.claim(when.start, when.end):
            both = {-1: when, 1: ahead.get((when.start, when.end), when)}
            found.append((when.start, when.end, Meaning("time", data=both), bool(when.clock)))
    for when in times.found:
        # "Thursday the 18th" may fit only the days ahead.
        if taken.claim(when.start, when.end):
            found.append((when.start, when.end, Meaning("time", data={-1: when, 1: when}), bool(when.clock)))
    for code in find_codes(text, taken):
        found.append((code.start, code.end, Meaning("literal", "code", quality=0.8, data=code.text), True))
    for quantity in map(partial(_without_a_false_unit, linked), find_quantities(text, taken)):
        quality = 0.6 if quantity.in_words and not quantity.measure else 0.95
        found.append((quantity.start, quantity.end, Meaning("number", quality=quality, data=quantity), False))
    for start, end, meaning, sealed in found:
        if span := linked.span_of(start, end):
            linked.meanings[span].append(meaning)
            linked.sealed += [span] if sealed else []
            if meaning.kind == "number" and meaning.data.upper:
                _link_ends(linked, *span, meaning)


def _without_a_false_unit(linked: LinkedText, quantity: Quantity) -> Quantity:
    """After a space, a classifier may open the next word: 500 支付宝."""
    span, at = linked.span_of(quantity.end - 1, quantity.end), quantity.end - 2
    opens_a_word = span and span[0] in linked.words and quantity.unit not in word_set("order_words.counters")
    is_apart = len(quantity.unit) == 1 and not quantity.measure and linked.text.low[at] == " "
    return replace(quantity, end=at, unit="") if is_apart and opens_a_word else quantity


def _link_ends(linked: LinkedText, start: int, end: int, span: Meaning) -> None:
    """In "set ticket 2 to 50", the two numbers are no range."""
    upper = linked.span_of(span.data.upper.start, span.data.upper.end)
    if (
        upper == (start + 2, end)
        and linked.tokens[start + 1].kind != "mark"
        and not matches("opens_a_range", linked.low(max(start - 1, 0), start + 1))
    ):
        linked.add(
            start,
            start + 1,
            replace(span, data=replace(span.data, upper=None, digits=linked.low(start, start + 1))),
        )
        linked.add(*upper, replace(span, data=span.data.upper))


def link_rates(linked: LinkedText) -> None:
    """In a question about a price, "per seat" only says what the price is of."""
    for match in (
        lang.pattern("marks.rate").finditer(linked.text.low)
        if matches("about_a_price", linked.text.low)
        else ()
    ):
        unit = linked.lexicon.phrases.get(keys_of(match[0])[1:], ())
        groups = any(m.kind == "resource" and m.quality > 0.9 for m in unit) and matches(
            "adds_up", linked.text.low
        )
        if not groups and (span := linked.span_of(*match.span())):
            linked.meanings[span].append(Meaning("light"))
            linked.sealed.append(span)


def link_purposes(linked: LinkedText) -> None:
    """In a question, what the answer is wanted for says nothing of it: "for the annual report"."""
    for match in lang.pattern("marks.purpose").finditer(linked.text.low):
        span = linked.span_of(*match.span())
        if span and span[1] - span[0] < len(linked.tokens) - 2:
            inside = (
                m for (a, b), found in linked.meanings.items() if span[0] <= a and b <= span[1] for m in found
            )
            if not any(m.kind in ("resource", "code", "time", "verb") and m.quality > 0.9 for m in inside):
                linked.meanings[span].append(Meaning("mark", "purpose"))


def link_texts(linked: LinkedText) -> None:
    """What follows a colon, "saying" or "called" may be a text to write, up to any likely end."""
    openers = [(p, p + 1, "colon") for p, token in enumerate(linked.tokens) if token.text == ":" and p]
    for (start, end), found in list(linked.meanings.items()):
        openers += [(start, end, m.name) for m in found if m.kind == "mark" and m.name in ("says", "called")]
    for start, first, opener in openers:
        while first < len(linked.tokens) and linked.tokens[first].text in ":,，":
            first += 1
        quoted = any(
            first <= a <= first + 3 * (opener == "says" and b == len(linked.tokens))
            and linked.tokens[a].kind == "mark"
            for a, b in linked.sealed
        )
        if first == len(linked.tokens) or quoted or any(a < start < b for a, b in linked.sealed):
            continue
        if opener != "called":
            whole = linked.raw(first, len(linked.tokens))
            linked.add(start, len(linked.tokens), Meaning("text", "prose", quality=1.05, data=whole))
        for end, last in _ends_of_a_name(linked, first) if opener != "says" else ():
            linked.add(
                start,
                end,
                Meaning("text", "title", quality=0.9 if last else 0.85, data=linked.raw(first, end)),
            )


def _ends_of_a_name(linked: LinkedText, first: int) -> Iterator[tuple[int, bool]]:
    """Each place where a name may end, and whether it must."""
    for end in range(first + 1, len(linked.tokens) + 1):
        following = [token.text for token in linked.tokens[end : end + 2]] or ["\n"]
        next_order = following[0] in word_set("lexicon.conjunctions") and following[-1] in word_set(
            "lexicon.actions"
        )
        last = following[0] in _CLAUSE_ENDS or following == ["."] or next_order
        if last or following[0] in word_set("marks.ends_a_name"):
            yield end, last
        if last:
            return

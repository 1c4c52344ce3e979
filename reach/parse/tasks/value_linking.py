"""Link stretches of a request to values: times, numbers, codes and texts to write."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from reach import lang
from reach.lang.patterns import by_name
from reach.parse.tasks.lexicon import Meaning, marks
from reach.parse.tasks.linking import LinkedText, matches
from reach.parse.values.literals import find_addresses, find_codes, find_quotes
from reach.parse.values.normalized import ClaimedSpans, normalize
from reach.parse.values.quantities import Quantity, find_quantities
from reach.parse.values.times import read_times
from reach.parse.values.units import Measure
from reach.query.tokens import keys_of, word_set

# It opens with a zero or a plus, as no amount or date does.
_SPACED_PHONE = re.compile(r"(?<![\w.:/-])(?:0\d{1,4}|\+\d{1,3})(?:[ -]\d{2,6}){1,4}(?![\w:/-])", re.ASCII)
_CONTACT = re.compile(r" (?:[+(]?\d[\d ()-]{8,}\d|\S+@\S)")
_MONEY = Measure("money", Decimal(1))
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
        words = text.low[unread.start : unread.end]
        shifts = matches("shifts", words) or any(p.search(text.low) for p in by_name("times.moves").values())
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
    rate = None
    for said in find_quantities(text, taken):
        if rate and said.start < rate.end():
            continue
        quantity = _in_whole_money(_without_a_false_unit(linked, said))
        is_plain = quantity.measure or quantity.unit in word_set("lexicon.function_words")
        if not is_plain and quantity.unit in linked.lexicon.amounts_opening:
            # The 座 of 七座 says which field is meant, where one is called 座位数.
            found.append((quantity.end - 1, quantity.end, Meaning("light"), False))
            quantity = replace(quantity, end=quantity.end - 1, unit="")
        is_a_price = quantity.measure.dimension == "money" if quantity.measure else not quantity.unit
        if rate := lang.pattern("amounts.per_unit").match(text.low, quantity.end) if is_a_price else None:
            quantity = replace(quantity, end=rate.end(), measure=quantity.measure or _MONEY)
        quality = 0.6 if quantity.in_words and not quantity.measure else 0.95
        found.append((quantity.start, quantity.end, Meaning("number", quality=quality, data=quantity), False))
    for start, end, meaning, sealed in found:
        if span := linked.span_of(start, end):
            linked.meanings[span].append(meaning)
            linked.sealed += [span] if sealed else []
            if meaning.kind == "number" and meaning.data.upper:
                _link_ends(linked, *span, meaning)
    _link_bare_months(linked, taken)
    _link_marks_by_pattern(linked)
    for match in lang.pattern("references.last_row").finditer(text.low):
        if span := linked.span_of(*match.span()):
            linked.add(*span, Meaning("ordinal", data=-1))


def _in_whole_money(quantity: Quantity) -> Quantity:
    """A field that names no currency is still not kept in cents or in tenners."""
    measure = quantity.measure
    if not measure or measure.dimension != "money" or measure.size == 1:
        return quantity
    return replace(
        quantity,
        value=quantity.value * measure.size,
        measure=measure._replace(size=Decimal(1)),
        upper=quantity.upper and _in_whole_money(quantity.upper),
    )


def _link_bare_months(linked: LinkedText, taken: ClaimedSpans) -> None:
    """ "April" is a month in "April deliveries", unless it is better read as a name."""
    for match in lang.pattern("times.bare_month").finditer(linked.text.plain):
        span = linked.span_of(*match.span())
        if span and taken.free(*match.span()) and match[1] not in word_set("lexicon.function_words"):
            said = normalize(f"{lang.words('times.before_a_month')[0]} {match[0]}")
            both = {way: read_times(said, linked.now, way).found[0] for way in (-1, 1)}
            linked.add(*span, Meaning("time", quality=0.7, data=both))


def _link_marks_by_pattern(linked: LinkedText) -> None:
    """Words that point at a row or move a time, which only the words beside them show: 那趟, 延一周."""
    for key, also in (("references.pointers", ()), ("times.moves", ("update",))):
        for name, pattern in by_name(key).items():
            for span in filter(None, (linked.span_of(*m.span()) for m in pattern.finditer(linked.text.low))):
                known = marks().get(tuple(token.text for token in linked.tokens[span[0] : span[1]]), ())
                for mark, _, kind in (each.partition(".") for each in (name, *also)):
                    if (meaning := Meaning("mark", mark, data=kind or None)) not in known:
                        linked.add(*span, meaning)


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
    for match in lang.pattern("marks.rate").finditer(linked.text.low) if linked.says("about_a_price") else ():
        unit = linked.lexicon.phrases.get(keys_of(match[0])[1:], ())
        groups = any(m.kind == "resource" and m.quality > 0.9 for m in unit) and linked.says("adds_up")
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
        last = following[0] in _CLAUSE_ENDS or _ends_a_sentence(linked, end) or next_order
        last = last or bool(_CONTACT.match(linked.text.low, linked.tokens[end - 1].end))
        if last or following[0] in word_set("marks.ends_a_name"):
            yield end, last
        if last:
            return


def _ends_a_sentence(linked: LinkedText, place: int) -> bool:
    """Whether a token is a full stop, and not the dot of "St. Ives", "J. Doe" or "v1.2"."""
    if linked.tokens[place].text != ".":
        return False
    word, after = linked.raw(place - 1, place), linked.text.after(linked.tokens[place].end, 1)
    is_short = len(word) == 1 or word.lower() in word_set("lexicon.titles")
    return not after or (
        after.isspace() and not (is_short or lang.pattern("names.abbreviation").fullmatch(word))
    )

"""Identifiers and other values that show by their form. Ordinary words are never one."""

from collections.abc import Iterator
from re import Match

from reach import lang
from reach.lang.patterns import composed
from reach.parse.arguments.claims import ENOUGH, MARGIN, MAX_CLAIMS_A_SLOT, ValueClaim
from reach.parse.arguments.context import NAMED, ExtractionContext
from reach.parse.arguments.patterns import PatternMatcher
from reach.parse.arguments.slots import Slot
from reach.parse.values.literals import TOKEN, Mention
from reach.parse.values.normalized import rx
from reach.parse.values.vocabulary import is_everyday
from reach.words import terms

BY_PATTERN = 5.0
BY_FORM = 3.5
MAX_TOKEN_CHARS = 200
MIN_PHONE_DIGITS = 7
_SAID_TO_BE = r"<cues.id_word><cues.said_to_be>([a-z][\w-]*)"
_UUID = r"(?i)[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}"
# How many Chinese characters to try on each side of a token.
_CHINESE_AFFIXES = ((1, 0), (0, 1), (2, 0), (0, 2), (1, 1), (0, 3), (2, 1))

# A start, an end, and a way to spell what lies between.
Spelling = tuple[int, int, str]


def claim_identifiers(context: ExtractionContext) -> Iterator[ValueClaim]:
    """Each code, number or address, for each argument that it could be."""
    for slot in context.form.of("identifier"):
        if slot.shape and slot.shape.is_telling:
            yield from _by_pattern(context, slot, slot.shape)
        else:
            yield from _by_label(context, slot)
    for slot in context.form.of("email", "url", "path", "ip", "phone"):
        yield from _by_form(context, slot)


def _by_form(context: ExtractionContext, slot: Slot) -> Iterator[ValueClaim]:
    for start, end, form, text in context.addresses:
        if form == slot.kind or (slot.kind, form) == ("path", "url"):
            cues = context.named_before(slot, start, end) / 3 + context.by_role(slot, start, end) / 4
            yield ValueClaim(slot, start, end, text, BY_FORM + cues)
    for start, end, _, text in (*_bare_numbers(context), *context.codes) if slot.kind == "phone" else ():
        if len(text) >= MIN_PHONE_DIGITS and text.replace("-", "").isdigit():
            mobile = lang.pattern("cues.mobile_number").fullmatch(text)
            yield ValueClaim(
                slot, start, end, text, context.named_before(slot, start, end) + (ENOUGH if mobile else 0)
            )


def _by_pattern(context: ExtractionContext, slot: Slot, shape: PatternMatcher) -> Iterator[ValueClaim]:
    position = 0
    for start, end, typed in _spellings(context, shape):
        value = shape.spelling(typed) if start >= position and len(typed) <= MAX_TOKEN_CHARS else None
        if value is None or not _may_be_one(context, slot, (start, end, typed), value):
            continue
        position = end
        named = max(context.named_before(slot, start, end), context.named_after(slot, start, end) / 2)
        score = (NAMED if typed.isdigit() else BY_PATTERN) + named / 3 + context.by_role(slot, start, end) / 2
        yield ValueClaim(slot, start, end, value, score)


def _may_be_one(context: ExtractionContext, slot: Slot, spelling: Spelling, value: str) -> bool:
    start, end, typed = spelling
    if typed.isdigit():
        return not context.numbers_another_thing(slot, start, end) and start not in context.measured
    if not (typed.isalpha() and typed.isascii()):
        return True
    # Three letters may be an airport, or just a word.
    if is_everyday(typed.lower()):
        return typed.isupper() and not context.text.plain.isupper()
    return (
        typed == value
        or context.named_before(slot, start, end) >= NAMED
        or context.by_role(slot, start, end) > 0
    )


def _spellings(context: ExtractionContext, shape: PatternMatcher) -> Iterator[Spelling]:
    """Each token as typed, and then as it may have been meant: "OD 1000 0001", "sku1001", "#77"."""
    plain = context.text.plain
    tokens = list(rx(TOKEN).finditer(plain))
    addresses = {address.start: address for address in context.addresses}
    for at, token in enumerate(tokens):
        start, end = token.span()
        if token[0][0].isdigit() and not context.dated.free(start, end):
            continue
        if address := addresses.get(start) or addresses.get(start - 1):
            yield address.start, address.end, address.text
        yield start, end, token[0]
        for left, right in _CHINESE_AFFIXES if shape.has_chinese else ():
            if left <= start:
                yield start - left, end + right, plain[start - left : end + right]
        if plain[start - 1 : start] in ("#", "+", "@", "$"):
            yield start - 1, end, plain[start - 1 : end]
        yield from _rejoined(tokens[at : at + 4])
        if not token[0].isalpha() and len(token[0]) <= MAX_TOKEN_CHARS:
            yield from _respelled(start, token[0])


def _rejoined(tokens: list[Match[str]]) -> Iterator[Spelling]:
    for count in range(2, len(tokens) + 1):
        last = tokens[count - 1]
        if last.string[tokens[count - 2].end() : last.start()] != " " or last[0].isalpha():
            return
        parts = [token[0] for token in tokens[:count]]
        yield from ((tokens[0].start(), last.end(), joint.join(parts)) for joint in ("", "-", " "))


def _respelled(start: int, token: str) -> Iterator[Spelling]:
    end = start + len(token)
    yield start, end, token.replace("-", "")
    yield start, end, rx(r"^([A-Za-z]+)(?=\d)").sub(r"\1-", token)
    # "no.OD1", "OD1/OD2"
    for part in rx(r"[^/:.]+").finditer(token):
        if part[0] != token and not part[0].isdigit():
            yield start + part.start(), start + part.end(), part[0]


def _bare_numbers(context: ExtractionContext) -> list[Mention]:
    return [
        Mention(q.start, q.end, "digits", q.digits)
        for whole in context.quantities
        for q in whole.operands or [whole]
        if q.digits.isdigit() and q.end - q.start == len(q.digits) and context.dated.free(q.start, q.end)
    ]


def _candidates(context: ExtractionContext) -> list[Mention]:
    quotes = [quote for quote in context.quotes if " " not in quote.text]
    spelled = [
        Mention(*match.span(1), "words", context.text.plain[match.start(1) : match.end(1)])
        for match in composed(_SAID_TO_BE).finditer(context.text.low)
        if not is_everyday(match[1]) and not rx(r"[\d_]").search(match[1])
    ]
    phones = [address for address in context.addresses if address.form == "phone"]
    capitals = [name for name in context.names if name.text.isupper() and " " not in name.text]
    quoted = {quote.start + 1 for quote in quotes}
    others = (*context.codes, *_bare_numbers(context), *spelled, *phones, *capitals)
    return quotes + [mention for mention in others if mention.start not in quoted]


def _by_label(context: ExtractionContext, slot: Slot) -> Iterator[ValueClaim]:
    for mention in _candidates(context)[: MAX_CLAIMS_A_SLOT + 1]:
        start, end = mention.start, mention.end
        value = as_identifier(slot, mention.text)
        if value is not None and not context.numbers_another_thing(slot, start, end):
            yield ValueClaim(
                slot, start, end, value, _evidence(context, slot, mention) + context.by_role(slot, start, end)
            )


def _evidence(context: ExtractionContext, slot: Slot, mention: Mention) -> float:
    start, end = mention.start, mention.end
    named = context.named_before(slot, start, end)
    alone = len(context.form.of("identifier")) == 1
    marked = context.text.before(start, 1) == "#" or context.precedes("cues.id_mark", end)
    if mention.form == "digits" and not marked and len(mention.text) < 5:
        return _short_number(context, slot, mention, named)
    if not marked and not rx(r"\d.*\d.*\d|^(?=.{6}).*\d.*\d").search(mention.text[:MAX_TOKEN_CHARS]):
        # "The EU site" and "site 'blog'" give names. It takes a digit, or a word such as "id", to make an id.
        said_so = lang.pattern("cues.id_word").search(context.text.before(start, 16))
        return named + 2 if named >= NAMED and (said_so or rx(r"\d").search(mention.text)) else 0.0
    named = max(named, context.named_after(slot, start, end) if mention.form != "digits" else 0)
    return named + (ENOUGH if alone and (slot.required or mention.form == "code") else ENOUGH - MARGIN)


def _short_number(context: ExtractionContext, slot: Slot, mention: Mention, named: float) -> float:
    if context.precedes("cues.counted_noun", mention.end):
        # "Order 3 speakers"
        return 0.0
    if named >= NAMED or not slot.required or not slot.label.isdisjoint(terms(context.text.low[:400])):
        return max(named, ENOUGH - MARGIN)
    # "Refund 77" could give the order or the amount; "delete 7" can only give the id.
    return ENOUGH - (MARGIN / 2 if len(context.form.slots) > 1 else 0)


def as_identifier(slot: Slot, typed: str) -> str | int | None:
    """What was typed as this argument's value, if it has the right form."""
    if slot.schema.get("type") in ("integer", "number"):
        return int(typed) if rx(r"0|[1-9]\d{0,59}").fullmatch(typed) else None
    if slot.schema.get("format") == "uuid" and not rx(_UUID).fullmatch(typed):
        return None
    value = slot.shape.spelling(typed) if slot.shape else typed
    return value if value and slot.fits(value) else None

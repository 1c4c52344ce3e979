"""One text beside one schema: what it mentions, and what the words around each mention say."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import NamedTuple, cast

from reach import lang
from reach.lang.calendar import Lean
from reach.lang.patterns import by_name, composed, names_matching
from reach.parse.arguments.kinds import RangeEnd
from reach.parse.arguments.slots import EMPTY_WORDS, Form, Slot
from reach.parse.values.literals import Mention, find_addresses, find_codes, find_quotes
from reach.parse.values.names import find_names
from reach.parse.values.neighbours import UnreadableSpan
from reach.parse.values.normalized import ClaimedSpans, NormalizedText, rx, stem
from reach.parse.values.quantities import Quantities, Quantity, read_quantities
from reach.parse.values.ranges import range_of
from reach.parse.values.times import lean_of, read_times
from reach.parse.values.vocabulary import RECORDS
from reach.types.intent import TimeRange
from reach.words import terms

# The weight of each sign that a value belongs to an argument; `claims.ENOUGH` is what it takes.
NAMED = 3.0
DESCRIBED = 1.5
NEARBY = 1.0
SAME_ROLE = 2.0
OTHER_ROLE = -6.0

_LINK = r"(?: ?<cues.link>){0,4} ?$"
_NAMED_RECORDS = RECORDS - set(map(stem, lang.words("vocabulary.number_words")))


class SurroundingWords(NamedTuple):
    """The words on either side of a value."""

    # The terms on either side within the same phrase, nearest first.
    before: list[str]
    after: list[str]
    # The little words between the value and those before it.
    link: str
    role: RangeEnd | None

    @property
    def linked(self) -> bool:
        """Whether a word such as "is" ties the value to the words before it."""
        return bool(lang.pattern("cues.explicit_link").search(self.link))


@dataclass
class ExtractionContext:
    """A text and a schema, with the values that the text mentions."""

    text: NormalizedText
    form: Form
    now: datetime
    # The terms that ask for the action, which are therefore no values.
    asking: Collection[str] = ()
    lean: Lean = 0
    _around: dict[tuple[int, int], SurroundingWords] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # Surer forms go first, and the others keep off their characters.
        self.taken = ClaimedSpans(len(self.text.low))
        self.addresses = find_addresses(self.text, self.taken)
        described = " ".join(f"{s.name} {s.description}" for s in self.form.of("date", "moment"))
        self.lean = lean_of(described) or self.lean
        # With nothing else to go by, the "Friday" of a single date is the one to come.
        single = any(slot.role is None for slot in self.form.of("date", "moment"))
        if not self.lean and single and lang.pattern("times.weekday").search(self.text.low):
            self.lean = 1
        times = read_times(self.text, self.now, self.lean)
        self.times = [when for when in times.found if self.taken.free(when.start, when.end)]
        self.unread_times = [lost for lost in times.unread if self._is_own(lost)]
        self.dated = ClaimedSpans(len(self.text.low))
        for when in self.times:
            self.dated.claim(when.start, when.end)
        self.codes = [c for c in find_codes(self.text, self.taken) if self.dated.free(c.start, c.end)]

    @cached_property
    def time_range(self) -> TimeRange | None:
        """The one range that the text covers; None if any time in it cannot be read."""
        return None if self.unread_times else range_of(self.times, self.text, self.now)

    @cached_property
    def quotes(self) -> list[Mention]:
        """The quotations."""
        return find_quotes(self.text)

    @cached_property
    def _quantities(self) -> Quantities:
        return read_quantities(self.text, self.taken)

    @cached_property
    def quantities(self) -> list[Quantity]:
        """Those outside quotations, whether or not they could be read whole."""
        quoted = [quote for quote in self.quotes[:64] if not rx(r"[-\d$., %]+").fullmatch(quote.text)]
        return [
            q
            for q in self._quantities.every
            if not any(quote.start < q.start < quote.end for quote in quoted)
        ]

    @cached_property
    def shares(self) -> list[UnreadableSpan]:
        """Amounts that are said only as a share of another: "half"."""
        return [share for share in self._quantities.shares if self.is_loose(share.start, share.end)]

    def _is_own(self, unread: UnreadableSpan) -> bool:
        """Whether it is the request's own words: no part of an address or a quotation."""
        return not self.taken.covers(unread.start, unread.end) and not self._quoted.covers(
            unread.start, unread.end
        )

    @cached_property
    def measured(self) -> set[int]:
        """Where the digits of each quantity with a unit start."""
        return {self.text.low.find(q.digits, q.start) for q in self.quantities if q.unit}

    @cached_property
    def names(self) -> list[Mention]:
        """The capitalised names that are no part of another value."""
        return [name for name in find_names(self.text, self.dated) if self.is_loose(name.start, name.end)]

    @cached_property
    def _quoted(self) -> ClaimedSpans:
        quoted = ClaimedSpans(len(self.text.low))
        for quote in self.quotes:
            quoted.claim(quote.start, quote.end)
        return quoted

    def is_loose(self, start: int, end: int) -> bool:
        """Whether these characters are plain words: not part of a date, code, address or quotation."""
        return self.taken.free(start, end) and self.dated.free(start, end) and self._quoted.free(start, end)

    def follows(self, key: str, position: int) -> bool:
        """Whether one of the languages' patterns under a key is found in what stands before a position."""
        return bool(lang.pattern(key).search(self.text.before(position)))

    def precedes(self, key: str, position: int) -> bool:
        """Whether one of the languages' patterns under a key starts at a position."""
        return bool(lang.pattern(key).match(self.text.low, position))

    def around(self, start: int, end: int) -> SurroundingWords:
        """The words on either side of a stretch."""
        if (start, end) not in self._around:
            self._around[start, end] = _around(self.text, start, end)
        return self._around[start, end]

    def named_before(self, slot: Slot, start: int, end: int) -> float:
        """How plainly the words before a value name `slot`: "order number 77", "amount: 50"."""
        before = self.around(start, end).before
        if not before:
            return 0.0
        described = sum(term in slot.about for term in before[:4])
        named = sum(term in slot.label for term in before[:4])
        extra = 0.75 * (named - (before[0] in slot.label)) + 0.25 * described
        if before[0] in slot.label:
            return NAMED + extra + 0.5 * (before[0] in slot.own_words)
        if before[0] in slot.about:
            return DESCRIBED + extra
        return NEARBY + extra - 0.75 if named else extra

    def named_after(self, slot: Slot, start: int, end: int, reach: int = 2) -> float:
        """The same for the words after it: "3 rooms", "the east warehouse"."""
        for distance, term in enumerate(self.around(start, end).after[:reach]):
            if term in slot.label:
                return NAMED + 0.5 * (term in slot.own_words) - distance * 0.75
        return DESCRIBED if set(self.around(start, end).after[:1]) & slot.about else 0.0

    def by_role(self, slot: Slot, start: int, end: int) -> float:
        """How well "from" or "to" before a value fits `slot`."""
        role = self.around(start, end).role
        return 0.0 if not (role and slot.role) else SAME_ROLE if role == slot.role else OTHER_ROLE

    def numbers_another_thing(self, slot: Slot, start: int, end: int) -> bool:
        """As "customer 42" does, when the argument is an order or an amount."""
        if lang.pattern("cues.loose_link").search(self.around(start, end).link):
            return False
        before = self.around(start, end).before[:2]
        own = slot.label | slot.about
        records = [term for term in before if term in _NAMED_RECORDS]
        return bool(records and before[0] in RECORDS and own.isdisjoint(records))


def _around(text: NormalizedText, start: int, end: int) -> SurroundingWords:
    before, after = text.before(start), text.after(end, 32)
    link = composed(_LINK).search(before)
    assert link
    phrase = lang.pattern("cues.phrase_break").split(before[: link.start()])[-1]
    following = composed("<cues.phrase_break>|<cues.preposition>").split(
        composed("^<cues.before_noun>*").sub("", after), 1
    )[0]
    roles = [role for role, pattern in by_name("cues.roles_after").items() if pattern.match(after)]
    roles += names_matching("cues.roles", before[-28:])
    words = terms(phrase)[::-1]
    # An argument may be named by a little word, as in "a = 1".
    named = rx(r"\b([a-z]{1,4}) ?[=:] ?$").search(before)
    return SurroundingWords(
        [named[1], *words[1:]] if named and named[1] in EMPTY_WORDS else words,
        terms(following),
        link[0],
        cast(RangeEnd, roles[0]) if roles else None,
    )

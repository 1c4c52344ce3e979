"""The words beside a value. One that could change the value, and that no rule read, leaves it unread."""

from re import Match, Pattern
from typing import Literal, NamedTuple

from reach import lang
from reach.lang.patterns import by_name
from reach.parse.values.normalized import NormalizedText

REACH_BEFORE = 64
REACH_AFTER = 40
_NO_MARKS = str.maketrans("«»", '""')


class UnreadableSpan(NamedTuple):
    """A stretch that looks like a value, and cannot be read whole."""

    start: int
    end: int
    # A `date` leaves the time of day alone, and a `time` does not. A `share` is of an amount left unsaid.
    kind: Literal["date", "time", "amount", "share"]


class Neighbours:
    """A value amid its text, as `before «value» after`, which is what the languages' patterns match."""

    def __init__(self, text: NormalizedText, start: int, end: int) -> None:
        self._start, self._end = start, end
        pieces = (text.before(start, REACH_BEFORE), text.low[start:end], text.after(end, REACH_AFTER))
        before, value, after = (piece.translate(_NO_MARKS) for piece in pieces)
        self._offset = start - len(before)
        self._framed = f"{before}«{value}»{after}"

    def search(self, pattern: Pattern[str]) -> Match[str] | None:
        """The first match of a pattern."""
        return pattern.search(self._framed)

    def has(self, key: str) -> Match[str] | None:
        """The first match of the languages' patterns under a key."""
        return self.search(lang.pattern(f"{key}"))

    def named(self, key: str) -> tuple[str, Match[str]] | None:
        """The first name under a key whose pattern matches, and its match."""
        return next(
            ((name, found) for name, own in by_name(key).items() if (found := self.search(own))), None
        )

    def span(self, match: Match[str]) -> tuple[int, int]:
        """Where the text has the value together with the words of a match."""
        start, end = self._offset + match.start(), self._offset + match.end() - len("«»")
        return min(start, self._start), max(end, self._end)

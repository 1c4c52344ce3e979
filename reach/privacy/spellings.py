"""Finds known values in a text or a number, however they are spelled."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from urllib.parse import quote, quote_plus

from reach import lang
from reach.jsonio import dumps

# A find's start and end, and its kind or its replacement.
LabelledSpan = tuple[int, int, str]

MASK = "***"
# Anything shorter is replaced only where it stands alone, so hiding `100` leaves `A1000` whole.
ANYWHERE_FROM = 9
_WIDE = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: 0x20, 0xA0: 0x20, 0x2013: 0x2D}
_SEPARATORS = " \t\n-.,_()"
_WITHOUT_SEPARATORS = str.maketrans("", "", _SEPARATORS)


def narrow(text: str) -> str:
    """Full-width letters and digits as plain ones, each in its own place."""
    return text if text.isascii() else text.translate(_WIDE)


@cache
def _digits() -> dict[str, str]:
    return {word: digit for digit, words in lang.table("privacy.digits").items() for word in words}


@cache
def digit_word() -> re.Pattern[str]:
    """A digit that is spelled out, in any language."""
    spaced = "|".join(filter(str.isascii, _digits()))
    words = [rf"(?<![a-z])(?:{spaced})(?![a-z])", *(word for word in _digits() if not word.isascii())]
    return re.compile("|".join(words), re.IGNORECASE | re.ASCII)


def compact(text: str) -> str:
    """The same for every spelling of a value: `802 468`, `802-468` and `eight zero two 468`."""
    in_digits = digit_word().sub(lambda match: _digits()[match[0].lower()], narrow(text))
    return in_digits.translate(_WITHOUT_SEPARATORS).casefold()


def encodings(value: str) -> set[str]:
    """As it is, and as a URL or a JSON text would carry it."""
    value = value.encode(errors="replace").decode()
    return {value, quote(value, safe=""), quote_plus(value), dumps(value).decode()[1:-1]}


class KnownValues:
    """Values to hide, each with what replaces it."""

    def __init__(self, replacements: Mapping[str, str] | None = None) -> None:
        self._by_key: dict[str, str] = {}
        self._as_given: set[str] = set()
        for value, replacement in (replacements or {}).items():
            self.add(value, replacement)

    def __bool__(self) -> bool:
        return bool(self._by_key)

    def add(self, value: str, replacement: str) -> None:
        """It replaces what an earlier spelling of the value was given."""
        self._as_given.add(narrow(value).casefold())
        for spelling in (value,) if value.isascii() and value.isalnum() else encodings(value):
            if key := compact(spelling):
                self._by_key[key] = replacement

    def get(self, value: str) -> str | None:
        """The replacement of a whole value."""
        return self._by_key.get(compact(value))

    def for_number(self, number: float) -> str | None:
        """The replacement of a value that has become a number, and may have lost its leading zeros."""
        text = str(number).removesuffix(".0")
        if not text.isdigit():
            return self.get(text) if text in self._as_given else None
        paddings = range(4 if len(text) >= 3 else 1)
        return next(filter(None, (self._by_key.get("0" * zeros + text) for zeros in paddings)), None)

    def find(self, text: str) -> Iterator[LabelledSpan]:
        """Each place where one stands, with its replacement. They may overlap."""
        if not self._by_key:
            return
        whole = compact(text)
        if not (keys := [key for key in self._by_key if key in whole]):
            return
        text = narrow(text)
        # For each character of the compact text, the part of the text that it stands for.
        places = [unit.span() for unit in _unit().finditer(text) for _ in _length_of(unit[0])]
        for key in keys:
            at = whole.find(key)
            while at >= 0:
                start, end = places[at][0], places[at + len(key) - 1][1]
                if self._stands_alone(text, start, end, key):
                    yield start, end, self._by_key[key]
                at = whole.find(key, at + 1)

    def _stands_alone(self, text: str, start: int, end: int, key: str) -> bool:
        if len(key) >= ANYWHERE_FROM or not key.isascii():
            return True
        found = text[start:end]
        # `12.50` is not the PIN 1250.
        if len(key) <= 4 and re.search("[.,\n(]", found) and found.casefold() not in self._as_given:
            return False
        neighbour = r"\d" if key.isdigit() and len(key) >= 4 else r"[A-Za-z\d]"
        return not re.search(neighbour, text[max(start - 1, 0) : start] + text[end : end + 1], re.ASCII)

    def mask(self, text: str) -> str:
        """The text with each of them replaced."""
        return replace_spans(text, self.find(text))


@cache
def _unit() -> re.Pattern[str]:
    return re.compile(f"{digit_word().pattern}|[^{re.escape(_SEPARATORS)}]", re.IGNORECASE | re.ASCII)


def _length_of(unit: str) -> str:
    """A text as long as the unit's compact form."""
    return unit.casefold() if len(unit) == 1 else "0"


def replace_spans(text: str, spans: Iterable[LabelledSpan]) -> str:
    """Spans that overlap become one, with the replacement of the first that is longest."""
    pieces, done = [], 0
    for start, end, replacement in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= done:
            pieces += [text[done:start], replacement]
        done = max(done, end)
    return "".join([*pieces, text[done:]]) if pieces else text


def replaced(text: str, replacements: Mapping[str, str]) -> str:
    """The text with each value replaced, in any of its spellings."""
    return KnownValues(replacements).mask(text)

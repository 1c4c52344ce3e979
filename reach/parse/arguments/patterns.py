"""A contract's `pattern`, tried against what a user typed."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product

from reach import lang
from reach.catalog.schema import matcher
from reach.parse.values.normalized import rx

MAX_SPELLINGS = 32


class PatternMatcher:
    """What a pattern accepts. Python's own `re` never runs it, since that can take for ever."""

    def __init__(self, pattern: str) -> None:
        self.accepts = matcher(pattern)
        self._any_case = matcher(f"(?i){pattern}")
        self._literals = {word.lower(): word for word in rx(r"(?<![\\A-Za-z])[A-Za-z]{2,}").findall(pattern)}
        self.has_chinese = not pattern.isascii() or "\\u" in pattern or "\\p" in pattern
        # A pattern that takes any word or any small number does not tell its values from the rest of a text.
        self.takes_words = any(map(self.accepts, lang.words("cues.plain_words")))
        self.is_telling = not self.takes_words and not any(map(self.accepts, ("2", "25", "250", "2025")))
        prefix = rx(r"\^([A-Za-z_-]+)[\[\\]").match(pattern)
        self.prefix = prefix[1] if prefix else ""

    def spelling(self, typed: str) -> str | None:
        """`typed` in the letter case that the pattern accepts."""
        if not self._any_case(typed):
            return None
        return next(filter(self.accepts, self._spellings(typed)), None)

    def _spellings(self, typed: str) -> Iterator[str]:
        yield from (typed, typed.upper(), typed.lower())
        parts = [self._cases(part) for part in rx("([A-Za-z]+)").split(typed)]
        yield from map("".join, islice(product(*parts), MAX_SPELLINGS))

    def _cases(self, part: str) -> list[str]:
        if literal := self._literals.get(part.lower()):
            return [literal]
        return list(dict.fromkeys((part, part.upper(), part.lower(), part.capitalize())))


@lru_cache(maxsize=4096)
def shape_of(pattern: str) -> PatternMatcher:
    """What a pattern accepts."""
    return PatternMatcher(pattern)

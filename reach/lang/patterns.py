"""Regular expressions built from the languages' entries."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from reach import lang


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of these words, the longest first."""
    return "|".join(map(re.escape, sorted(set(words), key=lambda word: (-len(word), word)))) or "(?!)"


@cache
def composed(template: str) -> re.Pattern[str]:
    """A pattern in which each `<topic.name>` stands for every language's patterns under that key."""
    return re.compile(lang.expanded(template), re.ASCII)


@cache
def by_name(key: str) -> Mapping[str, re.Pattern[str]]:
    """The patterns under a key, by name, in the order in which they are first written."""
    sources: dict[str, list[str]] = {}
    for entry in lang.entries(key):
        for name, found in entry.items():
            sources.setdefault(name, []).extend(found if isinstance(found, list) else [found])
    return {name: composed("|".join(f"(?:{source})" for source in found)) for name, found in sources.items()}


def names_matching(key: str, text: str) -> Iterator[str]:
    """The names under a key whose patterns are found in a text."""
    return (name for name, pattern in by_name(key).items() if pattern.search(text))

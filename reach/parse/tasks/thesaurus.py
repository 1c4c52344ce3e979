"""Other words for a catalog's own: the languages' synonyms, and what people say for a system's words."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from reach import lang
from reach.query.tokens import Keys, keys_of


@cache
def synonyms(name: str) -> dict[Keys, set[Keys]]:
    """For each phrase in one of the lexicon's lists of groups, those that may stand for it."""
    found: dict[Keys, set[Keys]] = defaultdict(set)
    for group in (group for groups in lang.entries(f"lexicon.{name}") for group in groups):
        phrases = set(map(keys_of, lang.listed(group)))
        for phrase in phrases:
            found[phrase] |= phrases - {phrase}
    return found


@cache
def aliases() -> dict[str, frozenset[str]]:
    """For each way to write a value, all the ways: a country, its code and its nationality."""
    groups = [frozenset(lang.listed(group)) for groups in lang.entries("lexicon.aliases") for group in groups]
    found: dict[str, frozenset[str]] = {}
    for group in groups:
        found |= {word: found.get(word, frozenset()) | group for word in group}
    return found


def said_for(keys: Keys, section: str) -> Iterator[str]:
    """What people say for a system's phrase, by one section of the thesaurus."""
    for entry in _section(section).get(keys, ()):
        yield from lang.listed(entry)


@cache
def known_words() -> frozenset[str]:
    """Every word of the thesaurus. One of them is no slip of another word."""
    tables = (
        entries
        for name in ("things", "fields", "states", "actions")
        for entries in lang.entries(f"thesaurus.{name}")
    )
    return frozenset(
        re.findall(r"[a-z]+", " ".join(f"{key} {entry}" for table in tables for key, entry in table.items()))
    )


@cache
def known_verbs() -> frozenset[str]:
    """Every verb of the thesaurus, whatever it is said for."""
    tables = lang.entries("thesaurus.actions")
    return frozenset(verb for table in tables for row in table.items() for verb in lang.listed(" ".join(row)))


@cache
def _section(name: str) -> dict[Keys, list[str]]:
    found: dict[Keys, list[str]] = defaultdict(list)
    for entries in lang.entries(f"thesaurus.{name}"):
        for key, entry in entries.items():
            found[keys_of(str(key).replace("_", " "))].append(entry)
    return found

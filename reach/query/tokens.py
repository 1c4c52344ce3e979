"""Text as the tokens that are linked: words by their stems, numbers, and single Chinese characters."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from reach import lang
from reach.text import HAN, fold
from reach.words import split_camel, stems

Keys = tuple[str, ...]
_TOKEN = re.compile(
    rf"(?P<han>[{HAN}])|(?P<number>\d+)|(?P<word>'[a-z]{{1,2}}\b|[^\W\d_{HAN}]+)|(?P<mark>\S|\n)"
)


class TextToken(NamedTuple):
    """`key` is what it is matched by."""

    start: int
    end: int
    text: str
    key: str
    kind: Literal["han", "number", "word", "mark"]


def tokenize(low: str) -> list[TextToken]:
    """The tokens of a text that is already in one width and letter case."""
    return [
        TextToken(*match.span(), match[0], key_of(match[0]) if match["word"] else match[0], match.lastgroup)  # type: ignore[arg-type]
        for match in _TOKEN.finditer(low)
    ]


@lru_cache(maxsize=50_000)
def key_of(word: str) -> str:
    """A word's stem, which an irregular form shares with its base: paid and pay."""
    if word[0] == "'" or lang.pattern("lexicon.own_stem").fullmatch(word):
        return word
    return "".join(stems(_base_forms().get(word, word))) or word


@lru_cache(maxsize=1)
def _base_forms() -> dict[str, str]:
    return {form: base for base, forms in lang.table("lexicon.irregular").items() for form in forms}


@lru_cache(maxsize=100_000)
def keys_of(text: str) -> Keys:
    """The keys of a phrase or a stored value, without its punctuation."""
    return tuple(token.key for token in tokenize(fold(text).replace("’", "'")) if token.kind != "mark")


@lru_cache(maxsize=20_000)
def spelled_out(name: str) -> str:
    """A name from a schema as words: `dueDate` is "due date"."""
    return " ".join(re.split(r"[\s_.-]+", split_camel(name))).strip().lower()


def holds(keys: Keys, part: Keys) -> bool:
    """Whether `part` is a stretch of `keys`."""
    if part and part[0] not in keys:
        return False
    return any(keys[at : at + len(part)] == part for at in range(len(keys) - len(part) + 1))


@lru_cache(maxsize=64)
def word_set(key: str) -> frozenset[str]:
    """One of the languages' word lists."""
    return frozenset(lang.words(key))

"""A text as the words and pairs of words that are matched."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from reach import lang
from reach.text import HAN
from reach.words import character_pairs, simplified, stems


def _known(key: str) -> frozenset[str]:
    return frozenset(term for word in lang.words(f"retrieval.{key}") for term in stems(word) or [word])


STOP_WORDS = _known("stop_words")
ACTIONS = _known("actions")
CHANGES = _known("changes")
BUYS = _known("buys")

_HAN_RUN = re.compile(f"[{HAN}]+")
_SPACE_IN_HAN = re.compile(f"(?<=[{HAN}]) +(?=[{HAN}])")
_LATIN = re.compile(r"(?<![\da-z-])[a-zà-ÿ]{2,}(?![\da-z-])", re.IGNORECASE)
_OTHER_SCRIPT = re.compile(r"[^\W\d_\x00-\u024f]")
_IDENTIFIER = re.compile(r"(?<![A-Za-z0-9])([A-Za-z]{1,8})[-_]?[0-9][0-9A-Za-z-]*")
_OPAQUE = re.compile(r"(?<![A-Za-z0-9_-])(?=(?:[A-Za-z_-]{0,8}[0-9]){5})[A-Za-z0-9_-]{7,}")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


@dataclass(frozen=True, slots=True)
class BagOfWords:
    """The terms of one text."""

    # English stems and single Chinese characters.
    words: list[str]
    # Neighbouring stems, neighbouring characters, and plurals.
    pairs: list[str]


def bag_of(text: str) -> BagOfWords:
    """The words and pairs of a text."""
    words = [word for word in stems(text) if not word.isdigit()]
    pairs = list(map(" ".join, pairwise([word for word in words if word not in STOP_WORDS])))
    # A stem hides what tells "list orders" from "get order".
    pairs += [f"{word.lower()}+" for word in lang.pattern("retrieval.plural").findall(text)]
    if not text.isascii():
        for run in _HAN_RUN.findall(lang.pattern("retrieval.filler").sub(" ", text)) or _HAN_RUN.findall(
            text
        ):
            words += run
            pairs += character_pairs(run)
    return BagOfWords(words, pairs)


def canonical(text: str, nouns: Mapping[str, str]) -> str:
    """One width, one script, and no identifiers: `nouns` says what those with a known prefix stand for."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.encode(errors="ignore").decode())
        text = simplified(_SPACE_IN_HAN.sub("", text))
    if nouns:
        # In Chinese, an English noun would match the routes' names and not their examples.
        said = nouns if is_latin(text) else {prefix: prefix for prefix in nouns}
        text = _IDENTIFIER.sub(lambda found: _noun(found, said), text)
    return " ".join(_OPAQUE.sub(lambda found: found[0] if _DATE.match(found[0]) else "123", text).split())


def _noun(identifier: re.Match[str], nouns: Mapping[str, str]) -> str:
    noun = nouns.get(identifier[1].casefold())
    if noun is None:
        return identifier[0]
    just_said = identifier.string[max(identifier.start() - 24, 0) : identifier.start()].casefold()
    return "" if noun in just_said else f" {noun} "


def is_latin(text: str) -> bool:
    """Whether it is mostly in the Latin alphabet; two letters of another script count as a word."""
    return text.isascii() or 2 * len(_LATIN.findall(text)) > len(_OTHER_SCRIPT.findall(text)) * 1.5

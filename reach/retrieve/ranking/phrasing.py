"""Evidence from how examples are phrased: small words and word order, which the other evidence plays down."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise

import numpy as np

from reach.models.encoder_base import Vectors
from reach.models.encoder_cache import unit
from reach.retrieve.ranking.entry import IndexedRoute
from reach.retrieve.ranking.postings import Floats, Integers, joined_ranges, padded_ranges
from reach.retrieve.ranking.regression import nearest, votes

WIDTH = 1024
CODES = 1 << 18
SHARPNESS = 1.0
TINY = 1e-9
# Phrases that fall in one column cancel out on average.
_SIGNS = np.tile(np.repeat(np.array([-1, 1], np.int8), WIDTH), CODES // (2 * WIDTH))


@lru_cache(maxsize=200_000)
def _code(phrase: str) -> int:
    return zlib.crc32(phrase.encode()) % CODES


def _codes(words: Sequence[str]) -> list[int]:
    return list(map(_code, {*words, *map(" ".join, pairwise(["^", *words]))}))


class PhraseIndex:
    """An index of the examples' words and word pairs, small words included."""

    def __init__(self, entries: Sequence[IndexedRoute]) -> None:
        taught = [entry.bags if len(entry.bags) > 1 else () for entry in entries]
        self._starts = np.cumsum([0, *map(len, taught)])
        texts = [_codes(bag.words) for bags in taught for bag in bags]
        self._codes = np.fromiter(chain.from_iterable(texts), np.int64)
        self._code_starts = np.cumsum([0, *map(len, texts)])
        # Most codes are of no example, and are all equally rare.
        self._weights = _SIGNS * np.float32(1 + np.log(len(texts) + 1))
        seen, counts = np.unique(self._codes, return_counts=True)
        self._weights[seen] = _SIGNS[seen] * (1 + np.log((len(texts) + 1) / (counts + 1)))
        lines, codes = self._phrases(np.arange(len(texts)))
        self._lengths = np.sqrt(np.bincount(lines, self._weights[codes] ** 2, len(texts))) + TINY

    def votes(self, words: Sequence[str], rows: Integers) -> Floats:
        """The vote of the nearest examples for each of the routes at `rows`."""
        texts, present = padded_ranges(self._starts, rows)
        owners, slots = present.nonzero()
        if not len(owners):
            return np.zeros(len(rows))
        texts = texts[owners, slots]
        asked = np.array(_codes(words), np.int64)
        request = unit(self._vectors(0 * asked, asked, 1)[0])
        lines, codes = self._phrases(texts)
        products = np.bincount(lines, self._weights[codes] * request[codes % WIDTH], len(texts))
        cosines = (products / self._lengths[texts]).astype(np.float32)
        # Only the nearest texts are worth whole vectors.
        near = nearest(cosines)
        vectors = self._vectors(*self._phrases(texts[near]), len(near))
        between = vectors @ vectors.T
        lengths = np.sqrt(between.diagonal()) + TINY
        return votes(between / np.outer(lengths, lengths), cosines[near], owners[near], len(rows), SHARPNESS)

    def _phrases(self, texts: Integers) -> tuple[Integers, Integers]:
        """For each phrase of these texts: which of them it is in, and its code."""
        starts = self._code_starts[texts]
        places, lines = joined_ranges(starts, self._code_starts[texts + 1] - starts)
        return lines, self._codes[places]

    def _vectors(self, lines: Integers, codes: Integers, count: int) -> Vectors:
        vectors = np.zeros((count, WIDTH), np.float32)
        np.add.at(vectors.reshape(-1), lines * WIDTH + codes % WIDTH, self._weights[codes])
        return vectors

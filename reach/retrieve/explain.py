"""What the index shows to those who tune a catalog."""

import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from reach.models.encoder_base import Vectors
from reach.models.encoder_cache import unit
from reach.retrieve.ranking.scoring import EncodedQuery, Scorer
from reach.retrieve.ranking.terms import STOP_WORDS, bag_of
from reach.types.ranking import RouteCandidate

EXAMPLES_SHOWN = 3
FAINT_SIMILARITY = 0.15
WORD_BUCKETS = 512
ROWS_AT_ONCE = 512


@dataclass(frozen=True, slots=True)
class Match:
    """Why a route ranks where it does."""

    id: str
    # Log-odds against "none of these".
    score: float
    confidence: float
    # BM25, where a word that only this route has is worth about 1.
    lexical: float
    # The cosine to the route's texts; None if there is no encoder, or it cannot read the text.
    semantic: float | None
    words: list[str]
    examples: list[str]
    # The counter-example or `when_not_to_use` that pushed it down, if one did.
    against: str | None


def matches_of(scorer: Scorer, query: EncodedQuery, candidates: Mapping[int, RouteCandidate]) -> list[Match]:
    """The evidence on each candidate, given by its row."""
    bm25 = scorer.lexical.bm25(query.terms)
    semantic, point = scorer.semantic, query.point
    return [
        Match(
            id=candidate.id,
            score=candidate.score,
            confidence=candidate.confidence,
            lexical=float(bm25[row]),
            semantic=float(semantic.centres[row] @ point.meaning) if semantic and point else None,
            words=_as_typed(scorer.lexical.matched(query.terms, row), query.text),
            examples=_nearest_examples(scorer, query, row),
            against=scorer.counter_penalty(query, row)[1],
        )
        for row, candidate in candidates.items()
    ]


def _as_typed(terms: Sequence[str], text: str) -> list[str]:
    """Stems as the request spelled them, and no single character that a pair already shows."""
    spellings = {stem: word for word in re.findall(r"[A-Za-z]+", text) for stem in bag_of(word).words}
    paired = "".join(term for term in terms if len(term) > 1)
    return [spellings.get(term, term) for term in terms if len(term) > 1 or term not in paired]


def _nearest_examples(scorer: Scorer, query: EncodedQuery, row: int) -> list[str]:
    entry = scorer.entries[row]
    examples = entry.route.examples
    similarity = scorer.similarity(query, entry.examples)
    return [
        examples[at] for at in np.argsort(-similarity)[:EXAMPLES_SHOWN] if similarity[at] > FAINT_SIMILARITY
    ]


def word_vectors(texts: Sequence[str]) -> Vectors:
    """Unit vectors whose cosine is about the share of words in common."""
    vectors = np.zeros((len(texts), WORD_BUCKETS), np.float32)
    for vector, text in zip(vectors, texts, strict=True):
        for word in set(bag_of(text).words):
            code = zlib.crc32(word.encode())
            vector[code % WORD_BUCKETS] += (0.25 if word in STOP_WORDS else 1) * (1 if code >> 31 else -1)
    return unit(vectors)


def confusable_pairs(vectors: Vectors, limit: int) -> list[tuple[int, int, float]]:
    """Each row with its nearest neighbour, the nearest pairs first."""
    pairs = {}
    for start in range(0, len(vectors) if len(vectors) > 1 else 0, ROWS_AT_ONCE):
        cosines = vectors[start : start + ROWS_AT_ONCE] @ vectors.T
        np.fill_diagonal(cosines[:, start:], -2)
        for at, nearest in enumerate(cosines.argmax(axis=1).tolist()):
            pairs[min(start + at, nearest), max(start + at, nearest)] = min(
                max(float(cosines[at, nearest]), 0), 1
            )
    return sorted(((a, b, alike) for (a, b), alike in pairs.items()), key=lambda pair: -pair[2])[:limit]

"""The routes of a catalog, ready to be ranked against a text."""

import logging
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from reach.catalog.catalog import Catalog
from reach.errors import ModelError
from reach.health import CircuitBreaker
from reach.models.encoder_base import Encoder, Encoding, Vectors
from reach.models.encoder_cache import unit
from reach.models.ranking_pool import parallel_map
from reach.retrieve.explain import Match, confusable_pairs, matches_of, word_vectors
from reach.retrieve.ranking.entry import entries_of, identifier_nouns
from reach.retrieve.ranking.network import Weights, load_weights
from reach.retrieve.ranking.scoring import EncodedQuery, Scorer
from reach.retrieve.ranking.segmentation import (
    SHORT_TOKENS,
    RankedClause,
    groups_of,
    joint_inputs,
    pieces_of,
    with_focus,
)
from reach.retrieve.ranking.semantic import SemanticIndex
from reach.retrieve.ranking.space import EmbeddingSpace
from reach.retrieve.ranking.terms import canonical
from reach.retrieve.suppliers import Suppliers
from reach.text import count_tokens
from reach.types.ranking import Ranking, RequestPart

log = logging.getLogger(__name__)
TEXTS_CACHED = 256
# After an embedding service fails, requests are matched by their words for this long.
ENCODER_REST_S = 10
# With this many routes, ranking is mostly numpy's work, which two threads can share.
TWO_THREADS_FROM = 10_000


@dataclass(frozen=True, slots=True)
class RankedText:
    """A text's parts, each with its ranking."""

    parts: tuple[RequestPart, ...]
    # The pieces of the text, if it has several, whether or not they became parts.
    clauses: tuple[RankedClause, ...] = ()


class Index:
    """Ranks a catalog's routes. It is never changed once built, so any thread may query it."""

    def __init__(
        self, catalog: Catalog, encoder: Encoder | None, previous: "Index | None", fitted: Weights
    ) -> None:
        self.catalog = catalog
        self.encoder = encoder
        self._nouns: dict[str, str] = identifier_nouns(catalog)
        known = previous.scorer.entries if previous and previous._nouns == self._nouns else ()
        entries = entries_of(catalog, self._nouns, {entry.route.id: entry for entry in known})
        self._rows = {entry.route.id: row for row, entry in enumerate(entries)}
        self._semantic: SemanticIndex | None = None
        if encoder and entries:
            before = previous and previous._semantic
            before = before if before and before.space.encoder.name == encoder.name else None
            self._semantic = SemanticIndex(entries, EmbeddingSpace(encoder), before)
        self.scorer: Scorer = Scorer(entries, self._semantic, fitted)
        self.suppliers = Suppliers(catalog)
        self._cache: dict[str, RankedText] = {}
        self._encoder_breaker = CircuitBreaker(1, ENCODER_REST_S)

    @classmethod
    def build(cls, catalog: Catalog, encoder: Encoder | None, previous: "Index | None" = None) -> "Index":
        """Index a catalog; only what differs from `previous` is embedded again. Raises ModelError."""
        with _one_thread():
            return cls(catalog, encoder, previous, load_weights())

    def rank(self, text: str, limit: int | None = None) -> Ranking:
        """Rank a text as one request."""
        with _one_thread():
            return Ranking(self.scorer.rank(self.query(text)).candidates[:limit], self.scorer.ambiguity)

    def parts(self, text: str) -> tuple[RequestPart, ...]:
        """The text as one request or several, each ranked."""
        return self.segment(text).parts

    def segment(self, text: str) -> RankedText:
        """Cut a text into parts, and rank each. A request is parsed and then sliced, so the last are kept."""
        if segmented := self._cache.get(text):
            return segmented
        with _one_thread():
            segmented = self._segment(text)
        if len(self._cache) >= TEXTS_CACHED:
            self._cache.clear()
        if not self._encoder_breaker.wait_s:
            self._cache[text] = segmented
        return segmented

    def _segment(self, text: str) -> RankedText:
        pieces = pieces_of(text)
        if len(pieces) < 2 or not self._rows or self.scorer.equal_to(canonical(text, self._nouns)):
            return RankedText((RequestPart(0, len(text), self.scorer.rank(self.query(text))),))
        edges = [0, *(piece.start for piece in pieces[1:]), len(text)]
        texts = [text[piece.start : piece.end] for piece in pieces]
        encodings = self._encoded(texts)
        queries = map(self._query, texts, encodings)
        rankings = (parallel_map if len(self._rows) >= TWO_THREADS_FROM else map)(self.scorer.rank, queries)
        clauses = list(map(RankedClause, pieces, texts, rankings))

        def ranked(group: range) -> Ranking:
            if len(group) == 1:
                return clauses[group[0]].ranking
            words = text if len(group) == len(pieces) else text[edges[group[0]] : pieces[group[-1]].end]
            if count_tokens(text) <= SHORT_TOKENS:
                query = self.query(words)
            else:
                query = self._query(words, [one for at in group for one in encodings[at]])
            return with_focus(self.scorer.rank(query), clauses[group.start : group.stop])

        groups = groups_of(
            clauses, joint_inputs(clauses, self.similarity, len(self._rows)), self.scorer.fitted.joint
        )
        ends = [*(pieces[group[-1]].end for group in groups[:-1]), len(text)]
        parts = [
            RequestPart(edges[group[0]], end, ranked(group)) for group, end in zip(groups, ends, strict=True)
        ]
        return RankedText(tuple(parts), tuple(clauses))

    def query(self, text: str) -> EncodedQuery:
        """A text, ready to be scored."""
        return self._query(text, self._encoded([text])[0])

    def _query(self, text: str, encodings: Sequence[Encoding]) -> EncodedQuery:
        text = canonical(text, self._nouns)
        space = self._semantic and self._semantic.space
        point = space.point(encodings) if space and encodings and space.reads(text) else None
        return EncodedQuery(text, self.scorer.lexical.terms_of(text), point)

    def _encoded(self, texts: Sequence[str]) -> list[list[Encoding]]:
        """For each text its encoding, or nothing if it cannot have one."""
        texts = [canonical(text, self._nouns) for text in texts]
        found: dict[str, Encoding] = {}
        if self._semantic and not self._encoder_breaker.wait_s:
            space = self._semantic.space
            readable = [text for text in texts if text and space.reads(text)]
            try:
                found = dict(zip(readable, space.encoder.encode(readable) if readable else (), strict=True))
            except ModelError as error:
                log.warning("%s Requests are matched by their words alone for now.", error)
                self._encoder_breaker.record_failure()
        return [[found[text]] if text in found else [] for text in texts]

    def similarity(self, first: str, second: str) -> float:
        """How alike two routes are: 1 for the same, near 0 for unrelated ones."""
        rows = self._rows[first], self._rows[second]
        if self._semantic:
            return float(self._semantic.centres[rows[0]] @ self._semantic.centres[rows[1]])
        one, other = (set(self.scorer.entries[row].bags[0].words) for row in rows)
        return 2 * len(one & other) / max(len(one) + len(other), 1)

    def order(self, text: str) -> list[str]:
        """Every route, best first by the first-pass score: for listing past the candidates."""
        if not self._rows:
            return []
        with _one_thread():
            query = self.query(text)
            scores = self.scorer.first_pass(query, self.scorer.lexical.bm25(query.terms))
        return [self.scorer.entries[row].route.id for row in np.argsort(-scores, kind="stable").tolist()]

    def explain(self, text: str, limit: int = 8) -> list[Match]:
        """Why each of the best routes ranks where it does."""
        query = self.query(text)
        candidates = self.scorer.rank(query).candidates[:limit]
        return matches_of(self.scorer, query, {self._rows[found.id]: found for found in candidates})

    def embed(self, texts: Sequence[str]) -> Vectors:
        """A unit vector for each text, for comparing texts with each other. It works with no encoder too."""
        points = [self.query(text).point for text in texts]
        words = word_vectors([canonical(text, self._nouns) for text in texts])
        if not self._semantic:
            return words
        meanings = np.zeros((len(texts), self._semantic.centres.shape[1]), np.float32)
        for at, point in enumerate(points):
            if point:
                meanings[at], words[at] = point.meaning, 0
        return np.hstack([meanings, words])

    def confusable(self, limit: int = 50) -> list[tuple[str, str, float]]:
        """The pairs of routes that are most alike, each with its likeness, from 0 to 1."""
        entries = self.scorer.entries
        vectors = word_vectors([" ".join(entry.texts) for entry in entries])
        if self._semantic:
            unread = [not self._semantic.space.reads(entry.texts[0]) for entry in entries]
            vectors = unit(np.hstack([self._semantic.centres, vectors * np.array(unread)[:, None]]))
        return [
            (entries[a].route.id, entries[b].route.id, alike)
            for a, b, alike in confusable_pairs(vectors, limit)
        ]


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


def _one_thread() -> AbstractContextManager[Any]:
    """These matrices are small: more BLAS threads would only spin, and take the cores from calls."""
    limited: AbstractContextManager[Any] = _thread_pools().limit(limits=1)
    return limited

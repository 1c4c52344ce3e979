"""Scores one stretch of text: finds candidates, gathers the evidence on each, and weighs it."""

import math
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from reach.lang.patterns import composed
from reach.privacy.shapes import find_personal
from reach.retrieve.ranking.ambiguity import ambiguity
from reach.retrieve.ranking.entry import IndexedRoute
from reach.retrieve.ranking.features import LEXICAL, REQUEST, SEMANTIC
from reach.retrieve.ranking.keywords import Keywords, Named, raised
from reach.retrieve.ranking.lexical import LexicalIndex, WeightedTerms, cosine, standardised
from reach.retrieve.ranking.network import Weights
from reach.retrieve.ranking.phrasing import PhraseIndex
from reach.retrieve.ranking.postings import Floats, Integers
from reach.retrieve.ranking.read_write_prior import penalties
from reach.retrieve.ranking.semantic import SemanticIndex
from reach.retrieve.ranking.space import TextVectors
from reach.types.ranking import Ranking, RouteCandidate

CANDIDATES = 16
# In finding candidates, a standard deviation of BM25 is worth this much cosine.
BM25_WORTH = 0.03
# In log-odds: for saying an example word for word, and for each unit of cosine by which a
# counter-example is nearer than the route's own texts.
VERBATIM = 6.0
COUNTER_PENALTY = 25.0
# A candidate this far behind the best need not be pushed down.
FAR_BEHIND = 10.0
# So many of the routes of a domain whose keyword is said become candidates, by this lead on the others.
CANDIDATES_A_DOMAIN = 4
KEYWORD_LEAD = 1000.0


@dataclass(frozen=True, slots=True)
class EncodedQuery:
    """A text, ready to be scored."""

    text: str
    terms: WeightedTerms
    # None if there is no encoder, or it cannot read the text.
    point: TextVectors | None


@dataclass(frozen=True, slots=True)
class CandidateFeatures:
    """The candidates for one query, and their measures."""

    rows: Integers
    # A line for each candidate: its features, how far each is behind the best, and the request's own.
    inputs: Floats


class Scorer:
    """Scores queries against the routes of one catalog."""

    def __init__(
        self, entries: Sequence[IndexedRoute], semantic: SemanticIndex | None, fitted: Weights
    ) -> None:
        self.entries = entries
        self.lexical = LexicalIndex(entries)
        self.phrasing = PhraseIndex(entries)
        self.keywords = Keywords(entries)
        self.semantic = semantic
        self.fitted = fitted
        self._verbatim: dict[str, set[int]] = {}
        for row, entry in enumerate(entries):
            for text in entry.texts[1:]:
                self._verbatim.setdefault(_example_key(text), set()).add(row)
        self.ambiguity = ambiguity(entries, semantic.separation if semantic else None)
        self._terms_of = lru_cache(maxsize=4096)(self.lexical.terms_of)

    def first_pass(self, query: EncodedQuery, bm25: Floats) -> Floats:
        """A cheap score for every route."""
        if self.semantic and query.point:
            return self.semantic.cosines_to(query.point) + BM25_WORTH * standardised(bm25)
        return bm25.copy()

    def evidence(self, query: EncodedQuery, named: Named = ()) -> CandidateFeatures:
        """Find the candidates, and measure each."""
        terms, bm25 = query.terms, self.lexical.bm25(query.terms)
        first_pass = self.first_pass(query, bm25)
        for rows_named, _ in named:
            first_pass[rows_named[np.argsort(-first_pass[rows_named])[:CANDIDATES_A_DOMAIN]]] += KEYWORD_LEAD
        first_pass[list(self.equal_to(query.text))] = np.inf
        rows = np.sort(np.argpartition(-first_pass, min(CANDIDATES, len(first_pass)) - 1)[:CANDIDATES])
        measures: dict[str, Any] = self.lexical.features(terms, rows, bm25)
        measures["phrasing_votes"] = self.phrasing.votes(terms.words_in_order, rows)
        names: tuple[str, ...] = LEXICAL
        if self.semantic and query.point:
            measures |= self.semantic.features(query.point, rows)
            names = (*LEXICAL, *SEMANTIC)
        features = np.array([measures[name] for name in names]).T
        words = terms.weights * terms.is_word
        request = {
            "request_weight": math.log(min(max(words.sum(), 0.5), 30)),
            "known_share": words @ terms.known / max(words.sum(), 1e-9),
            "unknown_weight": math.log1p(min(float(words @ (1 - terms.known)), 8)),
            "acts_on_unknown": terms.acts_on_unknown,
            "routes": math.log(min(len(self.entries), 5000)),
            "other_script": not terms.latin,
            "multilingual": bool(self.semantic and query.point and self.semantic.space.multilingual),
        }
        behind = features - features.max(axis=0)
        repeated = np.tile([request[name] for name in REQUEST], (len(rows), 1))
        return CandidateFeatures(rows, np.hstack([features, behind, repeated]))

    def rank(self, query: EncodedQuery) -> Ranking:
        """The best few routes for a query, each with its probability."""
        named = self.keywords.routes_named(query.text)
        if not query.terms.spelled or not (query.point or query.terms.known.any() or named):
            return Ranking(())
        evidence = self.evidence(query, named)
        odds = (self.fitted.meaning if query.point else self.fitted.words)(evidence.inputs)
        odds = raised(odds, evidence.rows, named)
        odds -= penalties(query.text, query.terms, [self.entries[row] for row in evidence.rows], odds)
        equal_to = self.equal_to(query.text)
        floor = odds.max() - FAR_BEHIND
        for at, row in enumerate(evidence.rows.tolist()):
            if row in equal_to:
                odds[at] = max(odds[at], floor + FAR_BEHIND, 0) + VERBATIM
            elif self.entries[row].against and odds[at] > floor:
                odds[at] -= self.counter_penalty(query, row)[0]
        top = max(odds.max(), 0)
        powers = np.exp(odds - top)
        chances = powers / (powers.sum() + math.exp(-top))
        found = zip(evidence.rows.tolist(), odds.tolist(), chances.tolist(), strict=True)
        candidates = [
            RouteCandidate(self.entries[row].route.id, score, chance) for row, score, chance in found
        ]
        return Ranking(tuple(sorted(candidates, key=lambda candidate: -candidate.score)), self.ambiguity)

    def equal_to(self, text: str) -> Set[int]:
        """The routes with this text as an example or title, but for articles, marks and personal data."""
        return self._verbatim.get(_example_key(text), frozenset())

    def similarity(self, query: EncodedQuery, texts: Sequence[str]) -> Floats:
        """The cosine to some of the catalog's texts: by meaning if it can be read, else by words."""
        if self.semantic and query.point:
            return self.semantic.to_texts(query.point, texts).astype(np.float64)
        return np.array([cosine(query.terms, self._terms_of(text)) for text in texts])

    def counter_penalty(self, query: EncodedQuery, row: int) -> tuple[float, str | None]:
        """How far the route is pushed down by what it is not for, and by which text."""
        entry = self.entries[row]
        if not entry.against:
            return 0.0, None
        similarity = self.similarity(query, entry.against)
        own = self.similarity(query, entry.texts)
        excess = float(similarity.max() - max(own.max(), 0))
        if similarity.max() > 0.97:
            excess = 1.0
        return (
            (COUNTER_PENALTY * excess, entry.against[int(similarity.argmax())]) if excess > 0 else (0.0, None)
        )


def _example_key(text: str) -> str:
    # An example holds made-up personal data, and stands for the same words with anybody's.
    untouched = len(text)
    for start, end, kind in sorted(find_personal(text), reverse=True):
        if end <= untouched:
            text, untouched = f"{text[:start]} {kind} {text[end:]}", start
    return " ".join(composed("<retrieval.incidental>|[.,?!。]").sub(" ", text.casefold()).split()) or text

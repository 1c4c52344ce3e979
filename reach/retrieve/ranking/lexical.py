"""Evidence from the words themselves: BM25 over routes, and likeness to each single text."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rank_bm25 import BM25Okapi

from reach import lang
from reach.retrieve.ranking.entry import IndexedRoute
from reach.retrieve.ranking.postings import Floats, Integers, Postings, keys_of, padded_ranges
from reach.retrieve.ranking.terms import ACTIONS, BUYS, STOP_WORDS, bag_of, is_latin

STOP_WORD_WEIGHT = 0.25
# A catalog's counts are taken as if it had this many more routes, so that a tiny one's mean little.
UNSEEN_ROUTES = 10
TINY = 1e-9
_STOP_WORD_KEYS = keys_of(sorted(STOP_WORDS))


class _Statistics(BM25Okapi):  # type: ignore[misc]
    def _calc_idf(self, counts: dict[str, int]) -> None:
        # The library's own formula is zero or negative for a match among one or two documents.
        self.idf = {term: math.log((self.corpus_size + 1) / (n + 0.5)) for term, n in counts.items()}


@dataclass(frozen=True, slots=True)
class WeightedTerms:
    """A request's distinct terms, its words and then its pairs, with arrays to match."""

    spelled: list[str]
    keys: Integers
    # 1, or less for a word that says little.
    importance: Floats
    # The importance, times how few routes hold the term.
    weights: Floats
    is_word: Floats
    known: Floats
    words_in_order: list[str]
    latin: bool

    @property
    def acts_on_unknown(self) -> bool:
        """Whether a verb such as "book" is followed by a thing that the catalog never mentions."""
        known = dict(zip(self.spelled, self.known.tolist(), strict=True))
        words = ["", *(word for word in self.words_in_order if word not in STOP_WORDS)]
        verbs = (
            ACTIONS | BUYS
            if lang.pattern("retrieval.buys_a_thing").match(" ".join(self.words_in_order))
            else ACTIONS
        )
        # A Chinese verb is two characters.
        return any(
            (word in verbs or before + word in verbs) and not known[after]
            for before, word, after in zip(words, words[1:], words[2:], strict=False)
        )


class LexicalIndex:
    """An index of the routes' words."""

    def __init__(self, entries: Sequence[IndexedRoute]) -> None:
        self._routes = Postings([entry.terms for entry in entries])
        self._bm25 = self._folded(_Statistics([entry.terms for entry in entries])) if entries else np.zeros(0)
        self._texts = Postings([bag.words + bag.pairs for entry in entries for bag in entry.bags])
        self._names = Postings([entry.name_words for entry in entries])
        self._starts = np.cumsum([0, *(len(entry.bags) for entry in entries)])
        self._owners = np.repeat(np.arange(len(entries)), np.diff(self._starts))
        self._latin = np.array([is_latin(text) for entry in entries for text in entry.texts])
        self._text_norms = np.sqrt(self._texts.totals(slice(None), self._weights_in(self._texts) ** 2)) + TINY
        self._name_weights = self._names.totals(slice(None), self._weights_in(self._names)) + TINY
        self._summary_lengths = np.log(np.clip([len(entry.bags[0].words) for entry in entries], 2, 60))

    def _folded(self, statistics: BM25Okapi) -> Floats:
        """Each posting's share of a BM25 score, as a fraction of what the rarest term would give."""
        keys, idf = keys_of(list(statistics.idf)), np.array(list(statistics.idf.values()))
        rarity = self._routes.spread(idf[keys.argsort()] / idf.max())
        lengths = np.array(statistics.doc_len)[self._routes.documents] / statistics.avgdl
        counts, k1, b = self._routes.counts, statistics.k1, statistics.b
        folded: Floats = rarity * counts * (k1 + 1) / (counts + k1 * (1 - b + b * lengths))
        return folded

    def _rarity(self, frequencies: Integers) -> Floats:
        return 1 - np.log(np.maximum(frequencies, 1)) / math.log(2 * (self._routes.size + UNSEEN_ROUTES))

    def _weights_in(self, postings: Postings) -> Floats:
        importance = np.where(np.isin(postings.terms, _STOP_WORD_KEYS), STOP_WORD_WEIGHT, 1)
        return postings.spread(importance * self._rarity(self._routes.frequencies(postings.terms)))

    def terms_of(self, text: str) -> WeightedTerms:
        """A text's terms, weighted by this catalog."""
        bag = bag_of(text)
        words = dict.fromkeys(bag.words)
        spelled = [*words, *dict.fromkeys(bag.pairs)]
        keys = keys_of(spelled)
        importance = np.array([STOP_WORD_WEIGHT if term in STOP_WORDS else 1.0 for term in spelled])
        frequencies = self._routes.frequencies(keys)
        is_word, known = (np.arange(len(keys)) < len(words)).astype(float), (frequencies > 0).astype(float)
        weights = importance * self._rarity(frequencies)
        return WeightedTerms(spelled, keys, importance, weights, is_word, known, bag.words, is_latin(text))

    def bm25(self, terms: WeightedTerms) -> Floats:
        """The BM25 score of every route."""
        places, asked = self._routes.find(terms.keys)
        return self._routes.totals(places, self._bm25[places] * terms.importance[asked])

    def features(self, terms: WeightedTerms, rows: Integers, bm25: Floats) -> dict[str, Floats]:
        """The measures of each of the routes at `rows`."""
        words = terms.weights * terms.is_word
        pairs = terms.weights - words
        held = self._held(terms, rows)
        covered = held @ words
        actions = np.array([term in ACTIONS for term in terms.spelled], np.float64)
        return {
            "bm25": np.log1p(bm25[rows]),
            "bm25_share": bm25[rows] / (bm25.max() + TINY),
            "bm25_z": np.log1p(np.maximum(standardised(bm25)[rows], 0)),
            "words_covered": covered / (words.sum() + TINY),
            "known_words_covered": covered / (words @ terms.known + TINY),
            "pairs_covered": held @ pairs / (pairs.sum() + TINY),
            "name_covered": self._names.overlap(terms.keys, words)[rows] / self._name_weights[rows],
            "other_action": np.minimum((1 - held) @ actions, 1),
            "same_action": np.minimum(held @ actions, 1),
            "summary_length": self._summary_lengths[rows],
        } | self._text_features(terms, rows)

    def _text_features(self, terms: WeightedTerms, rows: Integers) -> dict[str, Floats]:
        places, asked = self._texts.find(terms.keys)
        texts, present = padded_ranges(self._starts, rows)
        shared = present * self._texts.totals(places, terms.weights[asked] ** 2)[texts]
        norms = self._text_norms[texts]
        similarity = shared / (norms * math.sqrt(terms.weights @ terms.weights))
        ordered = np.sort(similarity, axis=1)
        phrasings = np.maximum((present * (self._latin[texts] == terms.latin)).sum(axis=1), 1)
        # A key term is in many of the route's texts, and in few of any other's.
        counts = self._counts(self._owners[self._texts.documents[places]], asked, rows, len(terms.keys))
        purity = counts / (np.bincount(asked, minlength=len(terms.keys)) + 0.5)
        keyness = purity * np.sqrt(np.minimum(counts / phrasings[:, None], 1)) * terms.importance
        return {
            "summary_words": similarity[:, 0],
            "nearest_words": ordered[:, -1],
            "near_words": ordered[:, -3:].sum(axis=1) / np.minimum(phrasings, 3),
            "mean_words": similarity.sum(axis=1) / phrasings,
            "text_covered": (shared / norms**2).max(axis=1),
            "weight_covered": np.log1p((shared**2 / norms**2).max(axis=1)),
            "phrasings": np.log(np.minimum(phrasings, 12)),
            "best_key": keyness.max(axis=1),
            "best_key_pair": (keyness * (1 - terms.is_word)).max(axis=1),
            "keys": np.log1p(keyness.sum(axis=1)),
            "repeated_key": ((counts > 1) * purity * terms.importance).max(axis=1),
        }

    def _held(self, terms: WeightedTerms, rows: Integers) -> Floats:
        """Which of the terms each route holds."""
        places, asked = self._routes.find(terms.keys)
        return self._counts(self._routes.documents[places], asked, rows, len(terms.keys)).astype(float)

    def _counts(self, owners: Integers, asked: Integers, rows: Integers, width: int) -> Integers:
        """Postings, given by their routes and terms, as a table of `rows` by terms."""
        slots = np.full(self._routes.size, len(rows))
        slots[rows] = np.arange(len(rows))
        cells = np.bincount(slots[owners] * width + asked, minlength=(len(rows) + 1) * width)
        return cells.reshape(-1, width)[:-1]

    def matched(self, terms: WeightedTerms, row: int) -> list[str]:
        """The terms that the route holds, weightiest first."""
        held = self._held(terms, np.array([row]))[0] * terms.weights
        return [terms.spelled[at] for at in np.argsort(-held, kind="stable") if held[at] > STOP_WORD_WEIGHT]


def cosine(first: WeightedTerms, second: WeightedTerms) -> float:
    """How alike two texts are by their weighted terms."""
    weights = dict(zip(second.spelled, second.weights.tolist(), strict=True))
    shared = sum(weights.get(term, 0.0) ** 2 for term in first.spelled)
    return shared / (math.sqrt((first.weights @ first.weights) * (second.weights @ second.weights)) + TINY)


def standardised(scores: Floats) -> Floats:
    """In standard deviations, as if some routes that match nothing stood beside these."""
    size = len(scores) + UNSEEN_ROUTES
    mean = float(scores.sum()) / size
    return (scores - mean) / (math.sqrt(max(float(scores @ scores) / size - mean**2, 0)) + 0.05)

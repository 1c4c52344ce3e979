"""Group requests by similarity, and put first the one whose answer would teach the most."""

import asyncio
import heapq
from collections.abc import Iterator, Sequence

import numpy as np

from reach.models.encoder_base import Vectors
from reach.retrieve import Index
from reach.retrieve.explain import word_vectors
from reach.tuning.inbox.doubts import Doubt

# Requests this alike (a cosine) are shown as one group.
ALIKE = 0.75
# An example is taken to help the requests that are more alike to it than this, the nearer the more.
HELPS_FROM = 0.5
# A person's word on a request comes before any guess of ours.
_RANK = {"reported": 0, "corrected": 1, "unclear": 2, "out_of_scope": 2}
# A listing waits for this many texts to be encoded, and no more.
ENCODED_AT_ONCE = 25
# The rest are encoded once that listing has been sent.
START_AFTER_S = 2


class RequestVectors:
    """Vectors for comparing texts: by meaning, or by their words while many are still being encoded."""

    def __init__(self) -> None:
        self._encoder: object = None
        self._by_meaning: dict[str, Vectors] = {}
        self._by_words: dict[str, Vectors] = {}
        # The work in the background, if there has been any.
        self.encoding: asyncio.Task[None] | None = None

    async def vectors(self, texts: Sequence[str], index: Index) -> Vectors:
        """One row for each text. Those of other texts are forgotten."""
        if self._encoder is not index.encoder:
            self._encoder, self._by_meaning = index.encoder, {}
        known = self._by_meaning
        for text in known.keys() - set(texts):
            del known[text]
        new = [text for text in texts if text not in known]
        if len(new) <= ENCODED_AT_ONCE:
            await self._encode(new, index, known)
            self._by_words = {}
            return np.array([known[text] for text in texts])
        by_words = {text: self._by_words[text] for text in texts if text in self._by_words}
        unseen = [text for text in texts if text not in by_words]
        self._by_words = by_words | dict(
            zip(unseen, await asyncio.to_thread(word_vectors, unseen), strict=True)
        )
        if self.encoding is None or self.encoding.done():
            self.encoding = asyncio.create_task(self._encode(new, index, known, START_AFTER_S))
        return np.array([self._by_words[text] for text in texts])

    @staticmethod
    async def _encode(texts: list[str], index: Index, into: dict[str, Vectors], after_s: float = 0) -> None:
        await asyncio.sleep(after_s)
        for start in range(0, len(texts), ENCODED_AT_ONCE):
            some = texts[start : start + ENCODED_AT_ONCE]
            into.update(zip(some, await asyncio.to_thread(index.embed, some), strict=True))


def groups_of(doubts: Sequence[Doubt], vectors: Vectors) -> Iterator[list[Doubt]]:
    """Group greedily: each group's first request is the one that most helps those not yet helped."""
    similarity = vectors @ vectors.T
    np.fill_diagonal(similarity, 1)
    # One request repeated by a script must not outweigh a subject that many people raise.
    need = np.array([doubt.count**0.5 for doubt in doubts])
    helped, free = np.full(len(doubts), HELPS_FROM), np.ones(len(doubts), bool)

    def priority(at: int) -> tuple[int, float, int]:
        return _RANK[doubts[at].reason], -float(np.maximum(similarity[at] - helped, 0) @ need), at

    queue = sorted(map(priority, range(len(doubts))))
    while queue:
        at = heapq.heappop(queue)[2]
        if not free[at]:
            continue
        # Gains only shrink, so one that still leads when it is worked out afresh is the best.
        if queue and (fresh := priority(at)) > queue[0]:
            heapq.heappush(queue, fresh)
            continue
        free[at] = False
        others = np.flatnonzero(free & (similarity[at] >= ALIKE))
        free[others], helped = False, np.maximum(helped, similarity[at])
        yield [doubts[at], *(doubts[other] for other in others[np.argsort(-similarity[at, others])])]

"""The requests that most need a person's word, from the event log."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Literal

from reach.catalog import Catalog
from reach.engine import Reach
from reach.jsonio import digest, dumps, loads
from reach.retrieve import Index
from reach.store import Append, ReadLog
from reach.text import fold
from reach.tuning.evaluation import cases_of
from reach.tuning.inbox.doubts import Doubt, Reason, doubts_in
from reach.tuning.inbox.grouping import RequestVectors, groups_of
from reach.tuning.inbox.proposals import ProposedExample, proposals_in
from reach.tuning.inbox.rechecking import Rechecker
from reach.tuning.inbox.unused import UnusedWord, unused_words
from reach.tuning.wordings import unmasked, wording
from reach.types.event import Event

ASKS_READ = 10_000
# Similarity is worked out for every pair.
MAX_DOUBTS = 2_000
# How many unused words lead the list of everything.
LEADING_WORDS = 3
# Another worker's event may be stored this long after the time that it bears.
LOG_LAG_S = 10
DISMISSED = "inbox-dismissed"

Tab = Reason | Literal["unused", "proposed"]


@dataclass(frozen=True)
class Group:
    """Requests that are alike. The first stands for the others."""

    requests: list[Doubt]
    # What the first may have meant, by today's catalog: (id, confidence).
    guesses: list[tuple[str, float]]


@dataclass(frozen=True)
class InboxPage:
    """One page of the inbox."""

    groups: list[Group]
    words: list[UnusedWord]
    proposals: list[ProposedExample]
    more: bool
    # For each tab. What today's catalog gets right is found only as it is listed.
    counts: dict[str, int]


class Inbox:
    """Lists what is still open, and keeps what editors have dismissed."""

    def __init__(self, reach: Reach) -> None:
        self._reach = reach
        self._turn = asyncio.Lock()
        self.text_vectors = RequestVectors()
        self._asks: list[Event] = []
        self._checker: Rechecker | None = None

    async def read(self, limit: int = 20, tab: Tab | None = None) -> InboxPage:
        """The first `limit` entries of one tab, or of all."""
        observer, index = self._reach.observer, self._reach.index
        feedback = await observer.events(kind="feedback", limit=MAX_DOUBTS)
        marks = await self._reach.store.one(ReadLog(DISMISSED, None, ASKS_READ))
        dismissed = {name: at for name, at in dict(loads(mark) for _, mark in reversed(marks)).items() if at}
        async with self._turn:
            asks = await self._latest_asks()
            doubts, words, proposals = await asyncio.to_thread(
                _still_open, asks, feedback, dismissed, index.catalog
            )
            if self._checker is None or self._checker.index() is not index:
                self._checker = Rechecker(self._reach, index)
            counts = Counter[str](doubt.reason for doubt in doubts)
            counts.update(unused=len(words), proposed=len(proposals))
            if tab == "proposed":
                return InboxPage([], [], proposals[:limit], len(proposals) > limit, dict(counts))
            shown = await self._checker.first_unused(
                words, limit if tab == "unused" else LEADING_WORDS, counts
            )
            if tab == "unused":
                return InboxPage([], shown, [], counts["unused"] > len(shown), dict(counts))
            groups: list[Group] = []
            for group in await self._groups(doubts, index, tab):
                if len(groups) == limit:
                    return InboxPage(groups, [] if tab else shown, [], True, dict(counts))
                requests = await self._checker.unmended(group)
                counts -= Counter(d.reason for d in group) - Counter(d.reason for d in requests)
                if requests:
                    groups.append(Group(requests, await self._checker.guesses(requests[0].text)))
            return InboxPage(groups, [] if tab else shown, [], False, dict(counts))

    async def dismiss(self, texts: Sequence[str], restore: bool = False, *, words: bool = False) -> None:
        """Hide these wordings, or these unused `words`, for as long as the log keeps an event."""
        keep_s = self._reach.catalog.settings.limits.event_ttl_days * 24 * 3600
        marks = [dumps([_mark(text, words), None if restore else time.time()]) for text in texts]
        await self._reach.store.run(*(Append(DISMISSED, mark, keep_s) for mark in marks))

    async def _latest_asks(self) -> list[Event]:
        """Oldest first. Only what is new since the last listing is read."""
        now, limits = time.time(), self._reach.catalog.settings.limits
        since = self._asks[-1].at - LOG_LAG_S if self._asks else None
        new = await self._reach.observer.events(kind="ask", since=since, limit=ASKS_READ)
        for ask in new:
            ask.detail.pop("reply", None)
        kept = (
            ask for ask in self._asks if since and now - limits.event_ttl_days * 24 * 3600 < ask.at < since
        )
        self._asks = [*kept, *new][-ASKS_READ:]
        return self._asks

    async def _groups(self, doubts: list[Doubt], index: Index, tab: Tab | None) -> Iterator[list[Doubt]]:
        places = [place for place, doubt in enumerate(doubts) if tab in (None, doubt.reason)]
        if not places:
            return iter(())
        vectors = await self.text_vectors.vectors([doubt.text for doubt in doubts], index)
        groups = groups_of([doubts[place] for place in places], vectors[places])
        # Finding the first takes most of the time, so that is done off the event loop.
        return chain([await asyncio.to_thread(next, groups)], groups)


def _mark(text: str, is_a_word: bool = False) -> str:
    # The marks are stored, so this must not follow changes to `wording`.
    folded = " ".join(fold(text).split()).rstrip(".?!。 ")
    return digest("word", folded) if is_a_word else digest(folded)


def _is_open(doubt: Doubt, cases: dict[str, list[str]], dismissed: dict[str, float]) -> bool:
    """A case or a dismissal closes a doubt, until a person says otherwise of it."""
    expected = cases.get(wording(unmasked(doubt.text)))
    if expected is not None and doubt.expected in (None, expected):
        return False
    hidden_at = dismissed.get(_mark(doubt.text))
    return hidden_at is None or (doubt.reason == "reported" and doubt.at > hidden_at)


def _still_open(
    asks: list[Event], feedback: list[Event], dismissed: dict[str, float], catalog: Catalog
) -> tuple[list[Doubt], list[UnusedWord], list[ProposedExample]]:
    cases = {wording(case.text): [call.tool for call in case.expect or ()] for case in cases_of(catalog)}
    doubts = (doubt for doubt in doubts_in(asks, feedback) if _is_open(doubt, cases, dismissed))
    words = [word for word in unused_words(reversed(asks)) if _mark(word.word, True) not in dismissed]
    proposals = [
        p
        for p in proposals_in(reversed(asks))
        if p.action in catalog.routes and _mark(p.text) not in dismissed
    ]
    if proposals:
        taught = {wording(text) for route in catalog.routes.values() for text in route.examples}
        proposals = [proposal for proposal in proposals if wording(unmasked(proposal.text)) not in taught]
    return list(islice(doubts, MAX_DOUBTS)), words, proposals

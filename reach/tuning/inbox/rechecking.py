"""Whether today's catalog has come to understand what the log says that it did not."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from weakref import ref

from reach.engine import Reach
from reach.engine.ranking_queue import in_ranking_queue
from reach.retrieve import Index
from reach.tuning.dry_run import DryRunParser, leads_to, unused_in
from reach.tuning.inbox.doubts import Doubt
from reach.tuning.inbox.unused import UnusedWord
from reach.tuning.wordings import unmasked, wording
from reach.types.intent import Parse

GUESSES = 3
# A word is taken to be understood once this many of its requests are.
CHECKED = 3
MAX_REMEMBERED = 10_000


class Rechecker:
    """Reads each text once for one catalog. It calls no upstream, so it knows no row by name."""

    def __init__(self, reach: Reach, index: Index) -> None:
        self._reach, self.index = reach, ref(index)
        self._parses: dict[str, Parse] = {}
        self._guesses: dict[str, list[tuple[str, float]]] = {}

    async def first_unused(
        self, words: Iterable[UnusedWord], limit: int, counts: Counter[str]
    ) -> list[UnusedWord]:
        """The first `limit` words that are still unused. Those passed over are taken off `counts`."""
        found: list[UnusedWord] = []
        for word in words:
            if len(found) == limit:
                break
            for text in list(word.requests)[:CHECKED]:
                if _leaves(await self._read(text), [word.word]):
                    found.append(word)
                    break
            else:
                counts["unused"] -= 1
        return found

    async def unmended(self, group: list[Doubt]) -> list[Doubt]:
        """A group from its first request that still goes wrong, which vouches for those after it."""
        for place, doubt in enumerate(group):
            if not self._is_mended(doubt, await self._read(doubt.text)):
                return group[place:]
        return []

    async def guesses(self, text: str) -> list[tuple[str, float]]:
        """The likeliest routes, each with its confidence."""
        if text not in self._guesses:
            ranking = await in_ranking_queue(partial(self._reach.index.rank, unmasked(text, 1), GUESSES))
            self._guesses[text] = [(guess.id, guess.confidence) for guess in ranking.candidates]
        return self._guesses[text]

    async def _read(self, text: str) -> Parse:
        if len(self._parses) >= MAX_REMEMBERED:
            self._parses.clear()
            self._guesses.clear()
        if text not in self._parses:
            reader = DryRunParser(await self._reach.start(), reads=False)
            # With other values for its masks than a lesson was taught with.
            self._parses[text] = await reader.read(unmasked(text, 1), self._reach.context())
        return self._parses[text]

    def _is_mended(self, doubt: Doubt, parse: Parse) -> bool:
        catalog = self._reach.catalog
        if parse.decision == "act":
            # A guess that is only previewed is no surer than it was.
            guessed = any(
                not (one.plain or one.task) and one.action in doubt.actions for one in parse.intent_list
            )
            if doubt.expected is None:
                return not (guessed or _leaves(parse, doubt.unused))
            return leads_to(parse, doubt.expected, catalog) and not _leaves(parse, doubt.unused)
        if parse.decision != "out_of_scope" or doubt.expected:
            return False
        against = (catalog.routes[id].counter_examples for id in doubt.actions if id in catalog.routes)
        taught = wording(unmasked(doubt.text)) in (wording(text) for texts in against for text in texts)
        return taught or (doubt.expected == [] and bool(doubt.actions))


def _leaves(parse: Parse, words: Iterable[str]) -> bool:
    """Whether any of these words is unused still. With no rows, a name may have joined it in one phrase."""
    unused = [wording(phrase) for phrase in unused_in(parse)]
    return any(wording(word) in phrase for word in words for phrase in unused)

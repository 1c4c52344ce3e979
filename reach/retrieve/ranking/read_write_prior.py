"""Whether a request sounds like a read or a write. The public sets mark neither, so this is not fitted."""

from collections.abc import Sequence

import numpy as np

from reach import lang
from reach.retrieve.ranking.entry import IndexedRoute
from reach.retrieve.ranking.lexical import WeightedTerms
from reach.retrieve.ranking.postings import Floats
from reach.retrieve.ranking.terms import ACTIONS, CHANGES, STOP_WORDS

# In log-odds: against the other kind when both are within `CLOSE`, and against a read that is told to change.
PRIOR = 1.2
CLOSE = 3.0
CANNOT_CHANGE = 5.0


def opening_verb(words: Sequence[str]) -> str | None:
    """The verb that opens a request: as in "I want to return the chair", and not in "return policy"."""
    at = next((at for at, word in enumerate(words) if word not in STOP_WORDS), len(words))
    first, second = (*words[at : at + 2], "", "")[:2]
    if not first.isascii():
        return first + second if first + second in ACTIONS else None
    is_verb = (not second or second in STOP_WORDS or first in CHANGES) and (
        not at or words[at - 1] not in lang.words("retrieval.possessives")
    )
    return first if first in ACTIONS and is_verb else None


def penalties(text: str, terms: WeightedTerms, entries: Sequence[IndexedRoute], odds: Floats) -> Floats:
    """What to take off the odds of each of these candidates."""
    asks = bool(lang.pattern("retrieval.question").search(text))
    verb = None if asks else opening_verb(terms.words_in_order)
    buys = not asks and bool(lang.pattern("retrieval.buys_a_thing").match(text))
    if not (asks or verb or buys):
        return np.zeros(len(odds))
    writes = np.array([entry.route.writes for entry in entries])
    reads = ~writes & np.array([bool(entry.route.contracts) for entry in entries])
    fitting, other = (reads, writes) if asks else (writes, reads)
    close = (fitting & (odds > odds.max() - CLOSE)).any() and (asks or terms.latin)
    found: Floats = PRIOR * (other & close)
    if buys or verb in CHANGES:
        untaught = np.array([buys or verb not in entry.terms for entry in entries])
        found += CANNOT_CHANGE * (reads & untaught)
    return found

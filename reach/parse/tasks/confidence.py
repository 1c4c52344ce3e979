"""How likely a reading is to be what was meant, by the signs that it shows.

Each sign adds a risk, which `benchmarks/fit_doubt` has fitted on systems that were new to the reader.
"""

import json
import math
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from reach.parse.tasks.accounting import in_words
from reach.parse.tasks.readings import Reading
from reach.parse.tasks.signs import signs_of

FITTED = Path(__file__).with_name("risks.json")
# The risk of a reading that shows no sign.
BASE = "any_reading"
# A wrong answer is taken to do three times the harm of a needless doubt.
LEAST_CONFIDENCE = 0.75


class Assessment(NamedTuple):
    """A reading's confidence, and the reasons for it."""

    confidence: float
    # The riskiest first.
    signs: list[str]
    # If the confidence is too low to stand on: the words that are most in doubt.
    unsure: list[str]
    # The words that the task does not heed.
    unused: list[str]


@cache
def risks() -> dict[str, float]:
    """What each sign adds to the negative logarithm of the confidence."""
    return dict(json.loads(FITTED.read_bytes()))


def confidence_by_signs(signs: Iterable[str]) -> float:
    """That of a reading which uses every word."""
    return math.exp(-sum(risks()[sign] for sign in (BASE, *signs)))


def assess(reading: Reading) -> Assessment:
    """One that leaves words unused is in doubt already, and gets only the share that it has used."""
    found, frame = signs_of(reading), reading.frame
    signs = sorted(found, key=lambda sign: -risks()[sign])
    confidence = confidence_by_signs(signs) if reading.confidence is None else reading.confidence
    if reading.unused:
        used = sum(link.role != "unused" for link in reading.links)
        confidence *= used / (used + len(reading.unused))
        if reading.found == 0 and set(reading.unused) <= set(reading.guessed):
            # They were heeded, but "nothing found" must not rest on them.
            return Assessment(confidence, signs, list(dict.fromkeys(reading.unused)), [])
        return Assessment(confidence, signs, [], reading.unused)
    if confidence >= LEAST_CONFIDENCE and not reading.is_doubted:
        return Assessment(confidence, signs, [], [])
    words = sorted(next((found[sign] for sign in signs if found[sign]), ()), key=lambda item: item.place)
    whole = frame.linked.raw(frame.items[0].start, frame.items[-1].end)
    return Assessment(confidence, signs, in_words(frame, words) or [whole], [])

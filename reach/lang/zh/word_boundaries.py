"""Chinese is written without spaces, so its words are found by a dictionary."""

import re
from collections.abc import Iterator
from typing import Literal

from reach.text import HAN

WordClass = Literal["noun", "adverb", "function", "other"]
# By the first letter of the dictionary's tag.
_CLASSES: dict[str, WordClass] = {"n": "noun", "d": "adverb", **dict.fromkeys("cpueyofs", "function")}


def words_in(text: str) -> Iterator[tuple[int, int, WordClass]]:
    """Where each dictionary word of several characters starts and ends, and its class."""
    for run in re.finditer(f"[{HAN}]+", text):
        # Its dictionary takes a tenth of a second to load, which English does not need.
        from rjieba import tag

        start = run.start()
        for word, label in tag(run[0], False):
            if len(word) > 1:
                yield start, start + len(word), _CLASSES.get(label[:1], "other")
            start += len(word)

"""Words what dispatch says of a call, in the language of whoever made it."""

from collections.abc import Collection
from difflib import get_close_matches
from typing import Any

from reach import lang


def say(key: str, language: str, /, **values: Any) -> str:
    """Return the message under a key of the topic `hints`, filled in."""
    return lang.message(f"hints.{key}", language).format(**values)


def suggestion(wrong: str, known: Collection[str], language: str) -> str | None:
    """Return a question that names the closest known name; None if none is close."""
    close = get_close_matches(wrong.lower(), known, n=1, cutoff=0.7)
    return say("did_you_mean", language, name=close[0]) if close else None

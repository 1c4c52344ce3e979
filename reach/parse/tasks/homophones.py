"""Chinese is typed by sound, so its commonest slip is another character that sounds the same."""

import re
from collections.abc import Iterable
from functools import cache

from anyascii import anyascii

from reach.parse.tasks.linking import LinkedText
from reach.query.tokens import TextToken

_sound_of = cache(anyascii)


def with_a_homophone_mended(linked: LinkedText, texts: Iterable[str], width: int) -> list[TextToken] | None:
    """The tokens, if one character is all that keeps `width` of them from being in these texts."""
    low = linked.text.low
    unknown = [place for place in linked.unexplained(0.7) if linked.tokens[place].kind == "han"]
    if width > 2:
        # The wrong character may be a word of its own, beside an unknown one or a part of a name.
        parts = (
            span
            for span, found in linked.meanings.items()
            if any(m.kind == "name" and not m.data for m in found) and linked.best_at(*span, "name") < 0.9
        )
        near = {place + step for place in unknown for step in (-1, 0, 1)}
        near |= {place for start, end in parts for place in (start - 1, end)}
        unknown = [p for p, token in enumerate(linked.tokens) if p in near and token.kind == "han"]
    windows = [
        (place, at, low[start : start + width])
        for place in unknown
        for at in range(width)
        if 0 <= (start := linked.tokens[place].start - at) <= len(low) - width
    ]
    whole = "\n".join(texts) if windows else ""
    windows = [(place, at, said) for place, at, said in windows if said not in whole]
    found = {
        (place, character)
        for place, at, said in windows
        for character in re.findall(f"{re.escape(said[:at])}(.){re.escape(said[at + 1 :])}", whole)
        if character != said[at] and _sound_of(character) == _sound_of(said[at])
    }
    return linked.mended(found)

"""Chinese is typed by sound, so its commonest slip is another character that sounds the same."""

import re
from collections.abc import Iterable
from functools import cache

from anyascii import anyascii

from reach.parse.tasks.linking import LinkedText
from reach.query.tokens import TextToken

_sound_of = cache(anyascii)


def with_a_homophone_mended(linked: LinkedText, texts: Iterable[str], width: int) -> list[TextToken] | None:
    """The tokens, if one unknown character is all that keeps `width` of them from being in these texts."""
    low = linked.text.low
    unknown = [place for place in linked.unexplained(0.7) if linked.tokens[place].kind == "han"]
    windows = [
        (place, at, low[start : start + width])
        for place in unknown
        for at in range(width)
        if 0 <= (start := linked.tokens[place].start - at) <= len(low) - width
    ]
    whole = "\n".join(texts) if windows else ""
    found = {
        (place, character)
        for place, at, said in windows
        for character in re.findall(f"{re.escape(said[:at])}(.){re.escape(said[at + 1 :])}", whole)
        if character != said[at] and _sound_of(character) == _sound_of(said[at])
    }
    return linked.mended(found)

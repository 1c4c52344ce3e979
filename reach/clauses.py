"""Where a request may be cut, and what each piece sounds like. Nothing here knows a catalog."""

import re
from dataclasses import dataclass
from typing import Literal

from reach import lang

# What stands before a piece. `sequel` is a word such as "then" or "also", with any marks around it.
Connective = Literal["start", "comma", "and", "comma_and", "stop", "sequel"]
# `asks`: an order, a wish or a question. `tells`: a statement. `trails`: a phrase that cannot stand alone.
PieceMood = Literal["asks", "tells", "trails", "unknown"]


_QUOTED = r"""(?<!\w)'[^'\n]{1,200}'(?!\w)|"[^"\n]{1,200}"|“[^”]{1,200}”|《[^》]{1,200}》"""
_BRACKETED = r"\([^()]{1,200}\)|（[^（）]{1,200}）|\[[^\[\]]{1,200}\]|\{[^{}]{1,200}\}"


def _source(name: str) -> str:
    return lang.source(f"clauses.{name}")


_CUT = re.compile(
    rf"(?P<whole>{_QUOTED}|{_BRACKETED}|\d[,，]\d|{_source('abbreviation')})"
    + "".join(f"|(?P<{name}>{_source(name)})" for name in ("sequel", "comma_and", "and", "marks")),
    re.IGNORECASE,
)
_LEAD_IN = re.compile(rf"\W*(?:(?:{_source('lead_in')})\W*)*", re.IGNORECASE)
_ASKS, _TELLS, _CONDITION, _ORDER, _TRAILS = (
    re.compile(_source(name), re.IGNORECASE) for name in ("asks", "tells", "condition", "order", "trails")
)


@dataclass(frozen=True, slots=True)
class Piece:
    """A stretch of a request between two cuts."""

    start: int
    end: int
    joint: Connective
    mood: PieceMood


def split_clauses(text: str) -> list[Piece]:
    """The pieces in order, without the words and marks between them. Quotes and brackets stay whole."""
    pieces: list[Piece] = []
    start = 0
    joint: Connective = "start"
    for cut in (*_CUT.finditer(text), None):
        if cut and cut.lastgroup == "whole":
            continue
        stretch = text[start : cut.start() if cut else len(text)]
        if any(map(str.isalnum, stretch)):
            start += len(stretch) - len(stretch.lstrip())
            words = stretch.strip()
            mood = "asks" if cut and cut[0][0] in "?？" and not pieces else mood_of(words)
            pieces.append(Piece(start, start + len(words), joint if pieces else "start", mood))
        if cut:
            start, joint = cut.end(), _joint_of(cut)
    return pieces


def mood_of(words: str) -> PieceMood:
    """What one piece sounds like."""
    words = _LEAD_IN.sub("", words, count=1)
    if _CONDITION.match(words):
        return "trails"
    if _ASKS.search(words):
        return "asks"
    if _TELLS.match(words):
        return "tells"
    return "trails" if not words or _TRAILS.match(words) else "unknown"


def is_order(words: str) -> bool:
    """Whether it opens with a verb, as "cancel it" does."""
    return bool(_ORDER.match(words))


def _joint_of(cut: re.Match[str]) -> Connective:
    match cut.lastgroup:
        case "sequel" | "comma_and" | "and" as joint:
            return joint
    return "comma" if cut[0][0] in ",，" else "stop"

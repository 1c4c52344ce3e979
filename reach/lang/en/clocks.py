"""Times of day in English, and in digits."""

import re
from datetime import time
from re import Match

from reach.lang.calendar import Clock, ClockRule
from reach.lang.en.numerals import COUNT, count_of

_PART = r"(?:morning|afternoon|evening|night)"
_HALF = r" ?(?P<half>[ap])(?:\.m\.?|\.? ?m\b)"
_CLOCK = (
    r"(?<![\w:.$-])(?:(?:a )?(?P<offset>half|quarter"
    rf"|{COUNT}(?= past| minutes? (?:past|to|till?)\b)"
    r"|(?<!from )(?<!for )(?<!my )(?<!the )(?:twenty[ -]five|twenty|ten|five)(?= to| till?\b| after))"
    rf"(?: minutes?)? (?P<way>past|to|till?|after) )?(?P<hour>{COUNT}|noon|midday|midnight)"
    r"(?:(?::|\.(?=\d\d ?[ap]\.?m\b))(?P<minute>\d\d)(?::(?P<second>\d\d))?"
    rf"| (?:oh )?(?P<spoken>(?<=oh )[a-z]+|(?=[a-z]+(?:teen|ty)\b|ten\b){COUNT}))?(?P<sharp> ?o['\" ]?clock)?"
    rf"(?:{_HALF}|(?![\w:]|\.\d))"
)
_SPACED = rf"(?<=\bat )(?P<hour>\d\d?) ?(?P<minute>[0-5]\d){_HALF}"
_RANGE_END = r"(?<=[\dm]-)(?P<hour>\d\d?)(?::(?P<minute>\d\d)|(?= ?[ap]m\b))(?: ?(?P<half>[ap])m\b)?(?![\d:])"
_NAMED = {"noon": 12, "midday": 12, "midnight": 24, "half": 30, "quarter": 15}
_ENDS_PHRASE = r" ?(?:$|[.?!\0]|,(?!\d{3})|(?:on|to|for|and|please|sharp)\b)"
_HALF_PAST = rf"(?<!\ba )\bhalf (?P<hour>(?!\d{{3}}){COUNT})(?={_ENDS_PHRASE}| (?:in the|at|with|instead)\b)"
_ANOTHER = rf" ?(?:-|to|and|until|till) ?(?:{COUNT}(?::\d\d| ?[ap]\.?m\b| o'?clock)|noon|midnight)"


def _is_a_clock(match: Match[str]) -> bool:
    """Whether a bare number is an hour: "at 7", "7 in the evening", the 2 of "2-4pm"."""
    before, after = match.string[max(match.start() - 12, 0) : match.start()], match.string[match.end() :][:32]
    if re.match(rf" (?:in the|at) {_PART}\b", after) or re.search(rf"\b{_PART} $", before):
        return bool(re.match(rf"{_ENDS_PHRASE}| in | at ", after))
    if re.match(_ANOTHER, after):
        return after[0] == "-" or bool(re.search(r"(?:\b(?:from|between)|(?:days?|morrow),?) $", before))
    return bool(re.search(r"\bat $", before) and re.match(_ENDS_PHRASE, after))


def _clock(match: Match[str]) -> Clock | None:
    said = match.groupdict()
    half, named = said["half"], _NAMED.get(said["hour"])
    # "Five to ten" is a range more often than a time.
    spoken = said.get("sharp") or said.get("way") == "past" or said.get("offset") in ("half", "quarter")
    if not (half or named or said["minute"] or spoken or _is_a_clock(match)):
        return None
    hour, minute = named or count_of(said["hour"]), count_of(said["minute"] or said.get("spoken") or "0")
    fixed = bool(half or named or hour > 12 or said["hour"][0] == "0")
    if hour > 24 or minute > 59 or (half == "a" and hour > 12):
        if half:
            raise ValueError("no such time")
        return None
    if half and hour <= 12:
        hour = hour % 12 + 12 * (half == "p")
    minutes = hour * 60 + minute
    if way := said.get("way"):
        offset = _NAMED.get(said["offset"]) or count_of(said["offset"])
        minutes += offset if way in ("past", "after") else -offset
    at = time(*divmod(minutes % 1440, 60), int(said.get("second") or 0))
    # "9:30" is read on the 24-hour clock, unless the text names a part of the day.
    return Clock(*match.span(), at, fixed or bool(said["minute"]), fixed, minutes >= 1440)


def _half_past(match: Match[str]) -> Clock | None:
    hour = count_of(match["hour"])
    return Clock(*match.span(), time(hour, 30), False, False) if 0 < hour <= 12 else None


# Each group of rules, after what a text must hold for any of them to match.
RULES: list[tuple[str, list[ClockRule]]] = [
    (
        r"\d:\d|[ap]\.? ?m\b|clock|noon|midday|night|morning|evening|past|quarter|\bat ",
        [(_SPACED, _clock), (_CLOCK, _clock), (_RANGE_END, _clock)],
    ),
    ("half ", [(_HALF_PAST, _half_past)]),
]

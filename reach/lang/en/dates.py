"""Days and periods in English, and dates in digits."""

import re
from re import Match

from reach.lang.calendar import (
    Modifier,
    Period,
    Rule,
    Today,
    away,
    date_in,
    day,
    day_of_month,
    months_in,
    moved,
    nth_day,
    on_weekday,
    rolling,
    weekday,
    weekend,
    whole,
)
from reach.lang.en.durations import DURATION, UNIT, duration_of, unit_of
from reach.lang.en.numerals import ORDINAL, count_of

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
_WEEKDAY = (
    r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|tues?|thu(?:rs?)?|fri"
    r"|(?:(?<=on )|(?<=last )|(?<=next )|(?<=this )|(?<=\bto )|(?<=for )|(?<=until ))(?:mon|wed|sat)"
    r"|(?:mon|wed|sat|sun)(?= (?:at )?\d\d?(?:[:.]\d| ?[ap]m\b|st\b|nd\b|rd\b|th\b)))\b"
)
_DAY = rf"(?:{ORDINAL}|\d{{1,2}})\b"
_NOT_A_DAY = r"(?![:.]\d| ?(?:[ap]\.?m\b|%|people|persons|days|nights|tickets|orders|items))"
_YEAR = r"(?:1[5-9]|2[01])\d\d\b"
_WHICH = r"(?:this coming|this past|this|last|next|previous|current|coming|following)"
_ON_WEEKDAY = rf"(?:{_WHICH} )?(?P<weekday>{_WEEKDAY}),? "
_STEPS = {
    "last": -1,
    "previous": -1,
    "this past": -1,
    "next": 1,
    "coming": 1,
    "following": 1,
    "this coming": 1,
}
_IN_YEAR = rf"(?:(?:[,?]? ?| of | in )({_YEAR})|,? (?:of )?(this|last|next) year)?"
_TOMORROW = "tomorrow|tomorow|tommorow|tommorrow|tmrw"
_NEAR_DAYS = {"yesterday": -1, "last night": -1, **dict.fromkeys(_TOMORROW.split("|"), 1)}
_EDGE, _END = r"(?<![\w./-])", r"(?![\w/]|[.-]\d)"


def _month_number(name: str) -> int:
    return _MONTHS.index(name[:3]) + 1


def _checked(match: Match[str], date: Period) -> Period:
    return on_weekday(date, _WEEKDAYS.index(match["weekday"][:3])) if match["weekday"] else date


def _year(digits: str | None, which: str | None, today: Today) -> int | None:
    return int(digits) if digits else today.now.year + _STEPS.get(which, 0) if which else None


def _in_digits(match: Match[str], today: Today) -> Period:
    first, second, year = int(match[1]), int(match[3]), int(match[4]) if match[4] else None
    if match[2] == "." or first > 12:
        first, second = second, first
    elif second <= 12 and first != second:
        raise ValueError("day and month could be either way round")
    return date_in(year + 2000 if year and year < 100 else year, first, second, today)


def _day_span(match: Match[str], today: Today) -> Period:
    month, first, last = match["month"], count_of(match["first"]), count_of(match["last"])
    start = date_in(int(match["year"] or 0), _month_number(month), first, today).first
    if last <= first:
        raise ValueError("not a span of days")
    return Period(start, day(start.year, start.month, last).last)


def _ordinal_span(match: Match[str], today: Today) -> Period:
    first = day_of_month(count_of(match[1]), None, today).first
    return Period(first, day_of_month(count_of(match[2]), None, Today(first, 1)).last)


def _weekday(match: Match[str], today: Today) -> Period:
    number, which, week = _WEEKDAYS.index(match[3][:3]), match[2], match[1] or match[4]
    if week or which in ("next", "following"):
        return weekday(today.now, number, _STEPS.get(week or which, 0))
    if _STEPS.get(which) == -1:
        return weekday(today.now, number, 0 if number < today.now.weekday() else -1)
    if which in _STEPS:
        return weekday(today.now, number, 0 if number > today.now.weekday() else 1)
    if which and number >= today.now.weekday():
        return weekday(today.now, number, 0)
    return today.choose(lambda weeks: weekday(today.now, number, weeks))


def _rolling(match: Match[str], today: Today) -> Period:
    ahead = match[1] in ("next", "coming", "upcoming") or (match[1] == "within" and today.lean > 0)
    words = re.sub("^couple(?: of)?", "2", re.sub("^few", "3", match[2]))
    return rolling(duration_of(f"1 {words}" if re.match(UNIT, words) else words), 1 if ahead else -1, today)


def _month_by_name(match: Match[str], today: Today) -> Period:
    month, step = _month_number(match[2]), _STEPS.get(match[1] or "", 0)
    year = _year(match[3], match[4], today)
    if match[1] and not year:
        year = today.now.year + (step if (month - today.now.month) * step <= 0 else 0)
    return months_in(year, month, "month", today)


def _quarter(match: Match[str], today: Today) -> Period:
    year = _year(match[1] or match[4], match[5], today)
    return months_in(year, count_of(match[2] or match[3]) * 3 - 2, "quarter", today)


def _edge_of(match: Match[str], today: Today) -> Period:
    period = whole(today.now, unit_of(match[3]), _STEPS.get(match[2], 0))
    return whole(period.last if match[1] in ("end", "last day") else period.first, "day")


def _holiday(match: Match[str], today: Today) -> Period:
    month, number = _HOLIDAYS[match[1]]
    if match[2]:
        month, number = (month, number - 1) if number > 1 else (12, 31)
    return date_in(None, month, number, today)


_IN_DIGITS: list[Rule] = [
    (
        rf"{_EDGE}({_YEAR})([-/.])(\d\d?)\2(\d\d?)(?:(?=t\d\d:)|{_END})",
        lambda m, _: day(int(m[1]), int(m[3]), int(m[4])),
    ),
    (rf"{_EDGE}(\d\d?)([-/.])(\d\d?)\2({_YEAR}|(?<=/)\d\d){_END}", _in_digits),
    (
        rf"{_EDGE}({_YEAR})[-/](0\d|1[0-2]){_END}(?!-)",
        lambda m, t: months_in(int(m[1]), int(m[2]), "month", t),
    ),
    (
        r"(?:(?<=on )|(?<=by )|(?<=since )|(?<=until )|(?<=from )|(?<=to )|(?<=due ))"
        rf"(\d\d?)(/)(\d\d?)(){_END}",
        _in_digits,
    ),
]
_TO = r" ?(?:-|to|through|thru|until|till) ?(?:the )?"
_WITH_MONTH: list[Rule] = [
    (
        rf"\b({_YEAR}),? ({_MONTH})\.? ({_DAY}){_NOT_A_DAY}",
        lambda m, _: day(int(m[1]), _month_number(m[2]), count_of(m[3])),
    ),
    (
        rf"\b(?P<month>{_MONTH})\.? (?P<first>{_DAY}){_TO}(?P<last>{_DAY}){_NOT_A_DAY}(?! (?:of )?{_MONTH})"
        rf"(?:,? (?P<year>{_YEAR}))?",
        _day_span,
    ),
    (
        rf"(?<![a-z]{{3}} (?=\d\d? -))\b(?P<first>{_DAY}){_TO}(?P<last>{_DAY}) (?:of )?(?P<month>{_MONTH})"
        rf"(?! \d\d?\b)(?:,? (?P<year>{_YEAR}))?",
        _day_span,
    ),
    (
        rf"\b(?:{_ON_WEEKDAY})?({_MONTH})\.?,? ?(?:the )?({_DAY}){_NOT_A_DAY}{_IN_YEAR}",
        lambda m, t: _checked(m, date_in(_year(m[4], m[5], t), _month_number(m[2]), count_of(m[3]), t)),
    ),
    (
        rf"\b(?:{_ON_WEEKDAY})?(?:the )?({ORDINAL}|\d\d?)(?: of | day of |[ -]?)({_MONTH})"
        rf"(?! (?:be|have|not|i)\b)-?{_IN_YEAR}",
        lambda m, t: _checked(m, date_in(_year(m[4], m[5], t), _month_number(m[3]), count_of(m[2]), t)),
    ),
    (
        r"\b(?:(last|this|next) |(?<=\bin )|(?<=\bof )|(?<=\bto )|(?<=for )|(?<=and )|(?<=from )"
        r"|(?<=since )|(?<=until )|(?<=\bvs )|(?<=versus )"
        r"|(?<=during )|(?<=before )|(?<=after )|(?<=through )|(?<=between )|(?<=about )"
        rf"|(?=[a-z]+,? {_YEAR})"
        rf"|(?=(?:january|february|september|october|november|december)\b))"
        rf"({_MONTH})(?<!this may)(?<!and may)(?! (?:be|have|not|i)\b){_IN_YEAR}",
        _month_by_name,
    ),
]
_WITH_WEEKDAY: list[Rule] = [
    (
        rf"\b(?:({_WHICH}) week(?:'s|,| on)? |({_WHICH}) )?({_WEEKDAY})(?:,? (?:of )?({_WHICH}) week\b)?",
        _weekday,
    ),
]
_NUMBERED: list[Rule] = [
    (
        rf"(?<![a-z] )\b(\d\d?(?:st|nd|rd|th)){_TO}(\d\d?(?:st|nd|rd|th))(?= ?(?:$|[,.?!;)]))",
        _ordinal_span,
    ),
    (
        rf"\b(?:the )?({ORDINAL}),? (?:day )?(?:of |in )?(the|{_WHICH}) month\b",
        lambda m, t: day_of_month(count_of(m[1]), None if m[2] == "the" else _STEPS.get(m[2], 0), t),
    ),
    (
        rf"\b(?:{_ON_WEEKDAY}(?:the )?|the |(?<=\bon ))(\d\d?(?:st|nd|rd|th))\b"
        r"(?= ?(?:$|[,.?!;-]|(?:at|to|and|for|in|from|please|with|until|till|through|i|around|by|if|so|but"
        r"|on)\b))",
        lambda m, t: _checked(m, day_of_month(count_of(m[2]), None, t)),
    ),
    (
        rf"\b(?:({_YEAR})[ -])?(?:q([1-4])|(?:the )?"
        rf"(first|second|third|fourth|1st|2nd|3rd|4th) quarter)\b{_IN_YEAR}",
        _quarter,
    ),
]
_RELATIVE: list[Rule] = [
    (
        rf"\b(?:yesterday|today|{_TOMORROW}|tonight|last night|this (?:morning|afternoon|arvo|evening|noon))"
        r"(?='?s?\b)",
        lambda m, t: whole(t.now, "day", _NEAR_DAYS.get(m[0], 0)),
    ),
    (
        r"\bthe (week|month|quarter|year) (before last|after next)\b",
        lambda m, t: whole(t.now, unit_of(m[1]), 2 if m[2][0] == "a" else -2),
    ),
    (rf"\b(?:the )?(end|start|beginning|last day) of (the|{_WHICH}) (week|month|quarter|year)\b", _edge_of),
    (
        r"\b(?:the )?(last|past|previous|recent|next|coming|upcoming) "
        rf"({DURATION}|(?:few|couple(?: of)?) {UNIT})",
        _rolling,
    ),
    (rf"\b(within) ({DURATION})", _rolling),
    (
        r"\b(?:the )?(past|last(?= hour| minute\b(?! \w))|next(?= hour)|(?<=in the )last|(?<=over the )last)"
        r" ((?:minute|hour|day|week|month|quarter|year)\b(?: and a half)?)",
        _rolling,
    ),
    (rf"\b({DURATION}) (?:ago|back)\b", lambda m, t: away(duration_of(m[1]), -1, t)),
    (rf"\b(?:in )?({DURATION}) from now\b", lambda m, t: away(duration_of(m[1]), 1, t)),
    (rf"\bin ({DURATION})(?:'?s?'? time\b)?", lambda m, t: away(duration_of(m[1]), 1, t)),
    (
        rf"\b({_WHICH}|the) weekend\b",
        lambda m, t: weekend(None if m[1] == "the" else 0 if "coming" in m[1] else _STEPS.get(m[1], 0), t),
    ),
    (
        rf"\b({_WHICH}) (week|month|quarter|year)(?='?s?\b)",
        lambda m, t: whole(t.now, unit_of(m[2]), _STEPS.get(m[1], 0)),
    ),
    (
        r"\b(?:([ymq])td|(year|month|quarter|week)[ -]to[ -]date)\b",
        lambda m, t: Period(
            whole(t.now, unit_of(m[2] or {"y": "year", "m": "month", "q": "quarter"}[m[1]])).first, t.now
        ),
    ),
]
_YEARS: list[Rule] = [
    (
        rf"(?:(?<=\bin )|(?<=since )|(?<=during )|(?<=year )|(?<=before )|(?<=after ))({_YEAR}){_END}",
        lambda m, t: months_in(int(m[1]), 1, "year", t),
    ),
]
_HOLIDAYS = {
    "christmas": (12, 25), "xmas": (12, 25), "boxing": (12, 26), "new year": (1, 1), "halloween": (10, 31),
    "valentine": (2, 14),
}  # fmt: skip
_ON_HOLIDAYS: list[Rule] = [
    (
        # Elsewhere it describes something: "for the Christmas party".
        r"(?:(?<=\bon )|(?<=\bby )|(?<=\bto )|(?<=since )|(?<=until )|(?<=till )|(?<=from )|(?<=before )"
        rf"|(?<=after ))({'|'.join(_HOLIDAYS)})(?:'?s)?(?: day|( eve))?"
        r"(?= ?(?:$|[,.?!]|(?:at|to|and|for|please)\b))",
        _holiday,
    ),
]
# Each group of rules, after what a text must hold for any of them to match.
RULES = [
    (r"\d[-/.]\d", _IN_DIGITS),
    (r"jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec", _WITH_MONTH),
    (r"\d(?:st|nd|rd|th)|month|quarter|q[1-4]", _NUMBERED),
    (r"day|tue|thu|fri|mon|wed|sat|sun", _WITH_WEEKDAY),
    (
        r"day|tomm?orr?ow|tmrw|night|morning|arvo|evening|noon|week|month|quarter|year|hour|min|sec|td\b"
        r"|\d ?(?:h|hrs?|d)(?![a-z])",
        _RELATIVE,
    ),
    (r"\d{4}", _YEARS),
    (r"christmas|xmas|new year|halloween|boxing|valentine", _ON_HOLIDAYS),
]


def _offset(match: Match[str], period: Period, _: Today) -> Period | None:
    lead, words, way = match["lead"], match["length"], match["way"]
    if way == "from":
        a_start = lead == "for" and period.unit == "second"
        if a_start or re.search(r"» (?:to|until|till|through)\b", match.string):
            # "For two hours from 3pm" gives a length, and when it starts.
            return None
        scheduled = re.search(r"schedul|\bset\b|appointment|meeting|remind|\bdue\b|deliver", match.string)
        if period.unit == "second" or (lead == "for" and not scheduled):
            raise ValueError("either an offset or a length")
    if lead not in (None, "in", "for") or (match["one"] not in (None, "day", period.unit)):
        raise ValueError("'the 3 days before' is a stretch, which may or may not hold its end")
    sign = -1 if way in ("before", "prior to", "ahead of", "earlier than") else 1
    return moved(period, duration_of(words or f"1 {match['one']}"), sign)


def _weekday_beside(match: Match[str], period: Period, _: Today) -> Period | None:
    if period.unit != "day":
        return None
    number, sign = _WEEKDAYS.index(match[1][:3]), -1 if match[2] == "before" else 1
    return whole(period.first, "day", sign * ((sign * (number - period.first.weekday()) - 1) % 7 + 1))


def _nth(match: Match[str], period: Period, _: Today) -> Period:
    number = None if match[2] == "day" else _WEEKDAYS.index(match[2][:3])
    return nth_day(period, -1 if match[1] in ("last", "final") else count_of(match[1]), number)


def _edge(match: Match[str], period: Period, _: Today) -> Period:
    return period if period.unit == "day" else nth_day(period, -1 if match[1] == "end" else 1)


def _week_of(_: Match[str], period: Period, __: Today) -> Period:
    if period.unit != "day":
        raise ValueError("a longer period has several weeks")
    return whole(period.first, "week")


def _rest_of(_: Match[str], period: Period, today: Today) -> Period:
    if not period.first <= today.now <= period.last:
        raise ValueError("it has not begun, or is over")
    return Period(today.now, period.last)


MODIFIERS: list[Modifier] = [
    (
        rf"\b(?:(?:(?P<lead>in|for|the|first|last|next|past|every|within) )?(?P<length>{DURATION})"
        r"|(?:the )?(?P<one>day|week|month|year)(?! from))"
        r" (?P<way>from|after|before|prior to|ahead of|following|later than|earlier than) (?:the )?«",
        _offset,
    ),
    (
        rf"» ?(plus|\+|minus|less|-) ?({DURATION})",
        lambda m, period, _: moved(period, duration_of(m[2]), 1 if m[1] in ("plus", "+") else -1),
    ),
    (rf"\bthe ({_WEEKDAY}) (after|before|following) (?:the )?«", _weekday_beside),
    (rf"\b(?:the )?({ORDINAL}|last|final) ({_WEEKDAY}|day) (?:of|in) «", _nth),
    (r"\b(?:the )?(end|start|beginning) of (?:(?:the )?day )?«", _edge),
    (r"(?<!first )(?<!last )\b(?:the )?week (?:of|commencing) «", _week_of),
    (r"\bthe rest of «", _rest_of),
]

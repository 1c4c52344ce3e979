"""Stored values in the form in which they are compared: numbers, moments and folded text."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, tzinfo
from typing import Any

from reach.catalog.resource import Attribute
from reach.text import fold

# As seconds this would be the year 5138, so larger Unix times are milliseconds.
_MILLISECONDS_FROM = 10**11
_NUMBER = re.compile(r"\s*[$¥€£]?(-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)\s?%?\s*")
_MONTH = re.compile(r"\d{4}[-/]\d\d")
_DAY = re.compile(r"\d{4}[-/]\d\d[-/]\d\d")
_WCF_DATE = re.compile(r"/Date\((-?\d+)(?:[-+]\d{4})?\)/")
_SPELLED_DATES = ("%B %d, %Y", "%B%d,%Y", "%d %B %Y", "%b %d, %Y", "%d %b %Y")


def is_missing(value: Any) -> bool:
    """Whether a field holds nothing."""
    return value is None or value == "" or value == []


def as_number(value: Any) -> int | float | None:
    """A number, or a text that is only one. None for anything else."""
    if type(value) in (int, float):
        return value  # type: ignore[no-any-return]
    if not isinstance(value, str) or not (match := _NUMBER.fullmatch(value[:64])):
        return None
    digits = match[1].replace(",", "")
    return float(digits) if "." in digits else int(digits)


def as_moment(value: Any, zone: tzinfo) -> datetime | None:
    """ISO 8601, a Unix time or a date with its month's name, in `zone`."""
    with suppress(ValueError, OverflowError, OSError):
        if isinstance(value, str) and value[:1] == "/" and (match := _WCF_DATE.fullmatch(value)):
            return datetime.fromtimestamp(int(match[1]) / 1000, UTC).astimezone(zone)
        if isinstance(value, str) and len(value) in (10, 13) and value.isdecimal():
            value = int(value)
        if type(value) in (int, float):
            seconds = value / 1000 if value >= _MILLISECONDS_FROM else value
            return datetime.fromtimestamp(seconds, UTC).astimezone(zone) if value else None
        if isinstance(value, str) and value[:4].isdecimal():
            text = f"{value}-01" if len(value) == 7 and _MONTH.fullmatch(value) else value
            moment = datetime.fromisoformat(text.strip().replace("/", "-"))
            return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)
    for form in _SPELLED_DATES if isinstance(value, str) and value[-4:].isdecimal() else ():
        with suppress(ValueError):
            return datetime.strptime(value, form).replace(tzinfo=zone)
    return None


def from_layout(value: Any, layout: str) -> Any:
    """A time in ISO 8601. Zeros stand for none; what else does not fit the layout is left as it is."""
    if is_missing(value) or not str(value).strip("0/-.: "):
        return None
    with suppress(ValueError):
        moment = datetime.strptime(str(value), layout)
        return moment.isoformat() if "%H" in layout else moment.date().isoformat()
    return value


def in_layout(value: Any, attribute: Attribute | None, zone: tzinfo) -> Any:
    """A time in ISO 8601 as a field or an argument with a `layout` takes it."""
    if attribute and attribute.layout and isinstance(value, str) and (moment := as_moment(value, zone)):
        return moment.strftime(attribute.layout)
    return value


def is_day(value: Any) -> bool:
    """Whether it is a date with no time of day."""
    return isinstance(value, str) and bool(_DAY.fullmatch(value))


def as_day(value: Any, zone: tzinfo) -> date | None:
    """The day on which a moment falls in `zone`."""
    moment = as_moment(value, zone)
    return moment and moment.date()


def as_text(value: Any) -> str | None:
    """The form in which ids, codes and names are equal: 7 is "7", and letter case does not count."""
    if type(value) is str:
        return value.lower() if value.isascii() else fold(value)
    if type(value) is float and value.is_integer():
        return str(int(value))
    return None if value is None else str(value).lower()


def comparable(attribute: Attribute, like: Any, zone: tzinfo) -> Callable[[Any], Any]:
    """How to convert a field's values, and `like` itself, so that they compare. None is not comparable."""
    if attribute.format == "month":
        return lambda value: (day := as_day(value, zone)) and day.replace(day=1)
    if attribute.type == "date" or is_day(like):
        return lambda value: as_day(value, zone)
    if attribute.type == "datetime" or (isinstance(like, str) and _DAY.match(like)):
        return lambda value: as_moment(value, zone)
    if attribute.type == "boolean" or isinstance(like, bool):
        return lambda value: None if value is None else as_text(value) in ("true", "1")
    if attribute.refers_to or attribute.codes:
        return as_text
    return as_number if attribute.type != "string" or type(like) in (int, float) else as_text


def stored_time(moment: datetime, attribute: Attribute, like: Any = None) -> Any:
    """A moment as a field stores it. `like` is a value that the field holds now."""
    if attribute.format in ("unix", "unix_ms"):
        return int(moment.timestamp()) * (1000 if attribute.format == "unix_ms" else 1)
    if attribute.format == "time":
        return f"{moment:%H:%M}"
    if attribute.format == "month":
        return f"{moment:%Y-%m}"
    if attribute.type == "date":
        return moment.date().isoformat()
    if isinstance(like, str) and re.fullmatch(r"[\d-]{10}[ T][\d:]{5,8}", like):
        return moment.replace(tzinfo=None).isoformat(like[10], "seconds")[: len(like)]
    return moment.isoformat(timespec="seconds")

"""A field's type decides how a value is read, whoever gives it."""

from datetime import date, datetime, time, tzinfo
from decimal import Decimal
from typing import Any

from reach.adapters.messages import ErrorText
from reach.adapters.sql.values import as_number
from reach.catalog.resource import FieldType

MAX_DIGITS = 38
_TRUTH = {"true": True, "false": False, "1": True, "0": False}


def typed(value: Any, kind: FieldType, zone: tzinfo) -> Any:
    """A str, Decimal, bool, date or aware datetime. Raises `ValueError` if `value` is not of that kind."""
    try:
        match kind, value:
            case "string", str() | int() if not isinstance(value, bool):
                # Encoding refuses half of a surrogate pair, as every source would.
                if b"\0" not in str(value).encode():
                    return str(value)
            case "integer" | "number", str() | int() | float() | Decimal() if not isinstance(value, bool):
                number = Decimal(str(value))
                if number.is_finite() and (kind == "number" or number == number.to_integral_value()):
                    return _bounded(number)
            case "boolean", str() | int():
                return _TRUTH[str(value).lower()]
            case "date", str() | date():
                moment = datetime.fromisoformat(str(value))
                if moment.time() == time():
                    return moment.date()
            case "datetime", str() | date():
                moment = datetime.fromisoformat(str(value))
                return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)
    except (ArithmeticError, KeyError, ValueError):
        pass
    raise ValueError(ErrorText(f"is_not_{kind}"))


def _bounded(number: Decimal) -> Decimal:
    if not number:
        return Decimal()
    if abs(number.adjusted()) >= MAX_DIGITS:
        raise ValueError
    return number


def shown(value: Any, kind: FieldType, zone: tzinfo) -> Any:
    """A stored value as JSON."""
    if value is None or (kind, type(value)) in (("string", str), ("integer", int), ("boolean", bool)):
        return value
    value = typed(value, kind, zone)
    if isinstance(value, Decimal):
        return as_number(value)
    return value.isoformat() if isinstance(value, date) else value


def native(value: Any) -> Any:
    """For sources that take no decimals."""
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    return value.isoformat() if isinstance(value, date) else value

"""Read an answer to a preview that changes a value by what it now is: "a day later", "one more"."""

from collections.abc import Mapping
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from reach import lang
from reach.lang.patterns import by_name
from reach.parse.arguments.kinds import ArgumentKind
from reach.parse.arguments.slots import Form
from reach.parse.values.normalized import normalize
from reach.parse.values.numbers import find_numbers

_SIGNS = {"more": 1, "fewer": -1, "later": 1, "earlier": -1}
_FACTORS = {"half": Decimal("0.5"), "double": Decimal(2)}


def amended(words: str, form: Form, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments that such words change. Empty unless they say nothing else, and it is plain which."""
    low = lang.pattern("answers.around_a_step").sub("", normalize(words).low)
    step = next((name for name, pattern in by_name("answers.steps").items() if pattern.fullmatch(low)), None)
    said = list(find_numbers(low))
    size = said[0].value if said else Decimal(1)
    kind: ArgumentKind = (
        "date" if step in ("later", "earlier") else "choice" if step == "swapped" else "number"
    )
    slots = [slot for slot in form.of(kind) if len(slot.path) == 1 and slot.path[0] in arguments]
    names = [str(slot.path[0]) for slot in slots]
    if step == "swapped":
        alike = len(slots) == 2 and slots[0].schema.get("enum") == slots[1].schema.get("enum")
        return {names[0]: arguments[names[1]], names[1]: arguments[names[0]]} if alike else {}
    if step is None or len(slots) != 1 or len(said) > 1:
        return {}
    old = arguments[names[0]]
    if kind == "date":
        days = int(size) * _SIGNS[step] * (7 if lang.pattern("answers.a_week").search(low) else 1)
        try:
            return {names[0]: (date.fromisoformat(str(old)) + timedelta(days)).isoformat()}
        except (ValueError, OverflowError):
            return {}
    new = Decimal(str(old)) * _FACTORS[step] if step in _FACTORS else Decimal(str(old)) + _SIGNS[step] * size
    is_whole = new == int(new)
    fits = new > 0 and (is_whole or slots[0].schema.get("type") != "integer")
    return {names[0]: int(new) if is_whole else float(new)} if fits else {}

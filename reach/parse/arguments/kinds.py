"""What sort of value a property takes, judged from its type, name and description."""

from collections.abc import Mapping
from typing import Any, Literal, cast

from reach import lang
from reach.lang.patterns import any_of, by_name, composed, names_matching
from reach.parse.values.normalized import rx
from reach.parse.values.units import CENT, FIELD_UNITS, Measure

ArgumentKind = Literal[
    "choice",
    "flag",
    "number",
    "date",
    "time",
    "moment",
    "period",
    "identifier",
    "email",
    "url",
    "path",
    "ip",
    "phone",
    "address",
    "place",
    "person",
    "category",
    "product",
    "prose",
    "name",
]
# Which end of a journey, a transfer or a range.
RangeEnd = Literal["from", "to"]

_FORMATS: dict[str, ArgumentKind] = {
    "date": "date",
    "time": "time",
    "date-time": "moment",
    "email": "email",
    "uri": "url",
    "url": "url",
    "uuid": "identifier",
    "ipv4": "ip",
}
_UNITS = any_of(FIELD_UNITS.keys() - set(lang.words("units.ambiguous")))
_UNIT_IN_NAME = rf"<schema.unit_ends_name>({_UNITS})$|<schema.unit_counted>({_UNITS})$"
_UNIT_IN_DESCRIPTION = rf"<schema.unit_described>({_UNITS})(?![a-z/])"


def _kind_by(key: str, words: str) -> ArgumentKind | None:
    kind = next(names_matching(key, words), None)
    return "number" if kind == "count" else cast(ArgumentKind | None, kind)


def kind_of(name: str, description: str, schema: Mapping[str, Any]) -> ArgumentKind:
    """The sort of value that a property takes."""
    values = {str(value).lower() for value in schema.get("enum", ()) if value is not None}
    if schema.get("type") == "boolean" or values in ({"true", "false"}, {"yes", "no"}):
        return "flag"
    if values:
        return "number" if all(rx(r"\d{1,6}").fullmatch(value) for value in values) else "choice"
    if schema.get("format") in _FORMATS:
        return _FORMATS[schema["format"]]
    named = _kind_by("schema.kinds", name)
    if schema.get("type") in ("integer", "number"):
        if lang.pattern("schema.unix_time").search(f"{name} {description}"):
            return "moment"
        counts = lang.pattern("schema.described_count").search(description)
        return "identifier" if named == "identifier" and not counts else "number"
    if named in ("time", "date") and lang.pattern("schema.date_and_time").search(description):
        return "moment"
    if named == "time" and ("yyyy" in description or lang.pattern("schema.instant").search(description)):
        return "date" if "yyyy" in description else "moment"
    kind = named or _kind_by("schema.described_kinds", description) or "name"
    return "identifier" if "pattern" in schema and kind not in ("date", "time", "moment", "number") else kind


def role_of(name: str, description: str) -> RangeEnd | None:
    """Which end of a journey, a transfer or a range a property is."""
    gist = description.partition(". ")[0]
    for key, words in (("bound_roles", name), ("roles", name), ("described_roles", gist)):
        matches = ((own.search(words), role) for role, own in by_name(f"schema.{key}").items())
        if found := [(match.start(), role) for match, role in matches if match]:
            return cast(RangeEnd, min(found)[1])
    return None


def measure_of(name: str, description: str) -> Measure | None:
    """The unit that a number is wanted in: `weight_kg`, "in minutes"."""
    match = composed(_UNIT_IN_NAME).search(name) or composed(_UNIT_IN_DESCRIPTION).search(description)
    if match:
        return FIELD_UNITS[match[match.lastindex or 1]]
    return CENT if lang.pattern("schema.in_cents").search(description) else None


def dimension_of(name: str, description: str) -> str | None:
    """What a number measures, where its unit is not stated."""
    if lang.pattern("schema.year").search(name):
        return "year"
    for words in (name, description.partition(". ")[0]):
        if lang.pattern("schema.a_count").search(words):
            return "count"
        if found := next(names_matching("schema.dimensions", words), None):
            return found
    return None

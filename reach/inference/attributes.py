"""What a schema says of one field or argument: its type, its unit and its words."""

import re
from copy import copy
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache

from reach import lang
from reach.inference.codes import codes_of
from reach.inference.names import (
    Words,
    distinct,
    from_grammars,
    is_among,
    is_initials,
    is_key_like,
    is_plural,
    language_of,
    says,
    singular,
    spelled_out,
    split,
    squash,
    vocabulary,
    written_out,
)
from reach.inference.shape import LOCAL_TIME, Data, Shape

CENTS = 100
# A Unix time past this is in milliseconds.
MAX_SECONDS = 10**11
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_MONTH = re.compile(r"(?:19|20)\d\d-(?:0[1-9]|1[012])")
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d.*")
_CLOCK = re.compile(r"\d\d:\d\d(:\d\d)?")
_LAYOUT = re.compile(
    r"(?<![a-z])((?:yy|cc)yymmdd|yyyy\.mm\.dd|(?:dd[-/.]?mm|mm[-/.]?dd)[-/.]?yyyy)"
    r"( ?hh:?mm(?::?ss)?)?(?![a-z])"
)
_DECIMAL = re.compile(r"-?\d+\.\d+")
_FORMATS = {
    "email": "email",
    "uri": "url",
    "url": "url",
    "uri-reference": "url",
    "time": "time",
    LOCAL_TIME: "time",
    "phone": "phone",
}
_PLAIN_KEYWORDS = {"type", "description", "format"}
_NUMERIC_FORMATS = ("decimal", "double", "float", "number", "money", "currency", "int64", "uint64", "int32")


@dataclass(eq=False)
class FieldDraft:
    """An attribute while it is being inferred."""

    name: str
    shape: Shape
    type: str = "string"
    words: Words = ()
    format: str | None = None
    layout: str | None = None
    unit: str | None = None
    scale: int | None = None
    owed_if_negative: bool = False
    codes: dict[str, Words] = field(default_factory=dict)
    refers_to: str | None = None
    by: str | None = None
    many: bool = False
    identifies: bool = False
    end_of: str | None = None
    label_in: str | None = None
    detail: bool = False
    asked: bool = False
    listed_by: Data | None = None
    true_of: Data | None = None
    # It repeats a field of a row that another field refers to.
    is_a_copy: bool = False

    @cached_property
    def _parts(self) -> list[str]:
        """The parts of its name, without the wrappers around it."""
        parts = self.name.split(".")
        kept = [part for part in parts if not is_among(split(part), "field_wrappers")]
        return kept if kept and (kept[-1] == parts[-1] or self.is_embedded) else [*kept, parts[-1]]

    @cached_property
    def said(self) -> Words:
        """The words of its name."""
        said, titled = split(" ".join(self._parts)), split(self.shape.title if not self.shape.name else "")
        # A title may show where the words of `pettype` part, or what `stuid` is short for.
        is_spelled_out = "".join(titled) == "".join(said) or (
            is_key_like(titled) and self.name.lower().endswith("id")
        )
        if len(said) == 1 < len(titled) and is_spelled_out and self.shape.title.isascii():
            return titled
        text = self.shape.description or (self.shape.title if not self.shape.title.isascii() else "")
        if (is_initials(said) and not text.isascii()) or from_grammars("transcribed", text, said):
            return _explained(said, text)
        return written_out(said, text)

    @cached_property
    def spelling(self) -> str:
        """Its name as the word lists spell it."""
        return "".join(self.said)

    @property
    def depth(self) -> int:
        """How many objects of their own it is inside: 1 for `address.city`."""
        return len(self._parts) - 1

    @property
    def is_time(self) -> bool:
        """Whether it holds a day or a moment."""
        return self.type in ("date", "datetime")

    @property
    def is_embedded(self) -> bool:
        """Whether it holds whole rows, and not their keys."""
        return self.shape.item.type == "object"

    @property
    def is_scalar(self) -> bool:
        """Whether it holds one plain value."""
        return not self.many and not self.is_embedded

    def data(self) -> Data:
        """Its entry in a resource's file, without what is so by default."""
        data = {
            "type": self.type if self.type != "string" else None,
            "words": list(self.words),
            **{key: getattr(self, key) for key in ("format", "layout", "unit", "scale", "owed_if_negative")},
            "codes": {value: list(words) for value, words in self.codes.items()},
            **{key: getattr(self, key) for key in ("refers_to", "by", "label_in", "many", "identifies")},
            **{key: getattr(self, key) for key in ("end_of", "detail", "asked", "true_of", "listed_by")},
        }
        return {key: value for key, value in data.items() if value}


def _explained(said: Words, description: str) -> Words:
    """A name of initials, such as `lxdh`, with the English word for what its description says that it is."""
    heading = next(iter(from_grammars("heading", description)), "")
    for meaning, endings in lang.table("api.heading_meanings").items():
        if heading.endswith(endings) and said != (meaning,):
            return (meaning,) if heading in endings or meaning == "name" else (*said, meaning)
    return written_out(said)


def field_of(name: str, shape: Shape) -> FieldDraft:
    """All that can be told from the name and the schema alone."""
    # A large source writes one schema out in hundreds of contracts.
    node = shape.node if isinstance(shape.node, dict) else {"": None}
    if all(keyword in _PLAIN_KEYWORDS and type(value) is str for keyword, value in node.items()):
        known = copy(_plain_field(name, tuple(node.items())))
        known.shape = shape
        return known
    return _field_of(name, shape)


@lru_cache(maxsize=20_000)
def _plain_field(name: str, schema: tuple[tuple[str, str], ...]) -> FieldDraft:
    return _field_of(name, Shape(dict(schema)))


def _field_of(name: str, shape: Shape) -> FieldDraft:
    found = FieldDraft(name, shape, many=shape.type == "array", codes=codes_of(shape))
    text = f"{shape.title if not shape.title.isascii() else ''} {shape.description}".strip()
    if layout := _layout_of(found, text):
        found.type, found.layout = "datetime" if "%H" in layout else "date", layout
    elif shape.item.type in ("integer", "number"):
        found.type, found.format = _number_type(found, text)
    elif shape.item.type in ("string", None):
        type, found.format = _text_type(found, text)
        is_a_time = shape.get("x-role") == "time" and type != "date"
        found.type = "string" if shape.get("x-exact") else "datetime" if is_a_time else type
    elif shape.item.type == "boolean":
        found.type = "boolean"
    if found.type in ("integer", "number") and not shape.item.choices and not is_key_like(found.said):
        found.unit, found.scale = _unit_of(found.said, text, is_coded=bool(found.codes))
        found.owed_if_negative = says(text, "owed_if_negative")
    # A rating may explain its ends, and is still a number.
    is_a_scale = found.type == "integer" and (is_among(found.said[-1:], "ratings") or says(text, "a_scale"))
    is_a_scale |= found.type == "integer" and _are_ends_of_a_scale(found.codes)
    if found.type not in ("string", "integer") or found.format or found.unit or is_a_scale:
        found.codes = {}
    # With codes, `status_id` is the status.
    if found.codes and len(found.said) == 2 and is_among(found.said[1:], "code_endings"):
        found.said = found.said[:1] if is_among(found.said[:1], "states", "kinds", "grades") else found.said
        found.spelling = "".join(found.said)
    if not found.codes and found.type == "string" and says(text, "yes_or_no"):
        found.codes = {"Y": ("Y",), "N": ("N",)}
    found.codes = _usual_meanings(found) or found.codes
    found.words = distinct([*_without_its_currency(found), *_words_of(found)])
    # `is_active` may be a number, of which the document says no more.
    is_a_flag = is_among(found.said[:1], "flag_openings") or is_among(found.said[-1:], "flag_endings")
    is_a_flag = (is_a_flag and len(found.said) > 1) or says(text, "one_or_zero")
    is_a_flag |= sorted(found.codes.items()) == [("0", ("0",)), ("1", ("1",))] and not is_among(
        found.said[-1:], "states", "kinds", "grades", "person_facts"
    )
    if found.type == "integer" and is_a_flag and all(words == (code,) for code, words in found.codes.items()):
        found.codes = {"1": ("yes",), "0": ("no",)}
    found.codes = _answers(found) or found.codes
    return found


def _are_ends_of_a_scale(codes: dict[str, Words]) -> bool:
    """ "1 is the most urgent, 5 the least" leaves out the numbers between."""
    ends = [int(code) for code, words in codes.items() if code.isdecimal() and says(words[0], "scale_ends")]
    explained = [code for code, words in codes.items() if words != (code,)]
    return len(ends) == len(explained) == 2 and abs(ends[0] - ends[1]) > 1


def _layout_of(found: FieldDraft, text: str) -> str | None:
    """How its description, or its example, says that a time is written, if not as in ISO 8601."""
    item = found.shape.item
    if item.type not in ("string", "integer") or found.many or item.get("format") in ("date", "date-time"):
        return None
    if stated := _LAYOUT.search(f"{text} {item.get('format')}".lower()):
        day = stated[1].replace("ccyy", "yyyy").replace("yyyy", "%Y").replace("mm", "%m").replace("dd", "%d")
        return day + (stated[2] or "").replace("hh", "%H").replace("mm", "%M").replace("ss", "%S")
    is_a_day = is_among(found.said[-1:], "days") or says(text, "day_heading")
    return "%Y%m%d" if is_a_day and re.fullmatch(r"(?:19|20)\d{6}", str(item.example)) else None


def _usual_meanings(found: FieldDraft) -> dict[str, Words]:
    """Letters that need no explaining: the `M` and `F` of a sex, the `AM` of any field."""
    if not found.codes or any(words != (code,) for code, words in found.codes.items()):
        return {}
    sizes = lang.table("api.sizes")
    usual = sizes if len(found.codes) > 2 and "S" in found.codes else lang.table("api.letter_codes")
    keys = {code: (f"{found.said[-1]}_{code.lower()}", code.lower()) for code in found.codes if found.said}
    meanings = {code: usual.get(own) or usual.get(bare, ()) for code, (own, bare) in keys.items()}
    return {code: (*words, code) for code, words in meanings.items()} if all(meanings.values()) else {}


def _number_type(found: FieldDraft, text: str) -> tuple[str, str | None]:
    item, said = found.shape.item, found.said
    is_stated = "unix" in str(item.get("format")) or item.get("format") == "timestamp" or says(text, "unix")
    # Only a moment needs so wide a number, where a `wait_time` is a few minutes.
    is_wide = item.get("format") == "int64" or says(text, "milliseconds")
    is_a_time = is_among(said[-1:], "times") and len(said) > 1 and is_wide
    is_a_time = is_a_time and (is_among(said[:1], "moment_openings") or says(text, "event_time"))
    is_named_so = (is_a_time or _names_a_moment(said)) and not says(text, "duration") and not found.codes
    if is_key_like(said) or not (is_stated or is_named_so):
        return item.type or "number", None
    is_large = isinstance(item.example, int) and item.example > MAX_SECONDS
    return "datetime", "unix_ms" if is_large or says(f"{text} {' '.join(said)}", "milliseconds") else "unix"


def _text_type(found: FieldDraft, text: str) -> tuple[str, str | None]:
    item, said = found.shape.item, found.said or ("",)
    format, sample = str(item.get("format") or "").lower(), str(item.example)
    if format.endswith(("date-time", "datetime")) or _MOMENT.fullmatch(sample) or says(text, "moment_format"):
        return "datetime", None
    if format == "date" or _DAY.fullmatch(sample) or says(text, "day_format"):
        return "date", None
    if (
        format == "year-month"
        or says(text, "month_format")
        or (_MONTH.fullmatch(sample) and not is_among(said[-1:], "days"))
        or (says(f"{' '.join(said)} {text}", "month_names") and _takes_only_months(item, text))
    ):
        return "date", "month"
    if format in _FORMATS or _CLOCK.fullmatch(sample) or says(text, "clock_format"):
        return "string", _FORMATS.get(format, "time")
    endings = {said[-1], *singular(said)[-1:], "".join(said[-2:])}
    named_so = next((name for name, words in lang.table("api.formats").items() if endings & set(words)), None)
    if item.choices or (found.codes and named_so != "url"):
        return "string", None
    # A text that is only called a date may be written in any way.
    is_explained = bool(found.shape.description) or not item.title
    if says(text, "day_heading") or (is_explained and len(said) > 1 and is_among(said[-1:], "days")):
        return "date", None
    if item.type is None and len(said) > 1 and is_among(said[-1:], "day_endings"):
        return "date", None
    # A start or an end may as well be a time of day.
    is_a_time = (says(text, "moment_heading") and not is_among(said, "clock_names")) or (
        not text and len(said) == 2 and is_among(said[-1:], "times") and not is_among(said[:1], "not_moments")
    )
    is_a_moment = _names_a_moment(said) and not is_among(said[-1:], "days")
    is_a_moment |= len(said) > 1 and is_among(said[-1:], "time_zones")
    if is_among(said[-2:], "not_numbers"):
        return "string", None
    if is_a_moment or (is_a_time and vocabulary("period_ends").isdisjoint(said)):
        return "datetime", None
    if _is_numeric_text(item, said, text):
        return "number", None
    return "string", named_so or ("prose" if says(text, "prose_heading") else None)


def _takes_only_months(item: Shape, text: str) -> bool:
    """Whether its pattern, or the example in its description, is of a year and a month."""
    is_shown = re.search(rf"(?<![\d-]){_MONTH.pattern}(?![\d-])", text)
    return bool(
        is_shown or re.fullmatch(r"\^?\\d\{4\}-(?:\\d\{2\}|\(.*1\[0-2\]\))\$", str(item.get("pattern")))
    )


def _names_a_moment(said: Words) -> bool:
    return is_among(said, "moments") or (len(said) > 1 and is_among(said[-1:], "moment_endings", "days"))


def _is_numeric_text(item: Shape, said: Words, text: str) -> bool:
    if is_key_like(said) or is_among(said[-1:], "identifier_endings", "not_numbers"):
        return False
    pattern = str(item.get("pattern") or "")
    allows_only_decimals = (
        r"\." in pattern and re.search(r"\\d|0-9", pattern) and not re.search(r"a-z|A-Z|\\w", pattern)
    )
    return (
        str(item.get("format")).lower() in _NUMERIC_FORMATS
        or bool(allows_only_decimals or _DECIMAL.fullmatch(str(item.example)))
        or says(text, "decimal")
        or says(text, "money_heading")
        or is_among(spelled_out(said)[-2:], "money_phrases")
        or (is_among(spelled_out(said)[-1:], "money") and not is_among(said[-2:], "not_numbers"))
        or any(first_match(key, text.lower()) for key in ("currencies", "minor_units") if not text.isascii())
        or (is_among(said[-1:], "money", "quantities") and not is_among(said[-2:], "not_numbers"))
    )


def _unit_of(said: Words, text: str, is_coded: bool = False) -> tuple[str | None, int | None]:
    # The name goes last, in brackets, where a pattern can tell it from the description.
    spoken = f"{text} ({' '.join(said)})".lower()
    is_money = not vocabulary("money").isdisjoint(said) and vocabulary("counts").isdisjoint(said)
    # `total_spaces` counts spaces.
    if said[:1] == ("total",) and is_plural(said) and not is_among(singular(said)[-1:], "money", "takings"):
        is_money = False
    is_money |= is_among(spelled_out(said)[-2:], "money_phrases")
    is_money |= says(" ".join(said), "money_names")
    is_money = is_money and not says(text, "a_count")
    is_money |= says(text, "money_heading") or says(text, "sum_heading")
    currency, minor, unit = (first_match(key, spoken) for key in ("currencies", "minor_units", "units"))
    # The word for a cent is also that for a point and for a minute.
    if is_money and says(text, "minor_unit"):
        minor = minor or next(iter(lang.entries("api.minor_units", language_of(text))[0]))
    if stated := lang.pattern("api.stated_unit").search(text.lower()):
        unit = unit or stated[1]
    if len(said) > 1 and said[-1] in lang.words("api.units_in_names") and "per" not in said:
        unit = unit or said[-1]
    if is_coded and not is_among(said[-1:], "money"):
        return None, None
    if minor:
        return currency or minor, CENTS
    return currency or ("money" if is_money and unit != "%" else unit), None


@lru_cache(maxsize=20_000)
def first_match(key: str, text: str) -> str | None:
    """The first of the `units`, `currencies` or `minor_units` that a text in lower case names."""
    return next((unit for unit, pattern in _patterns(key) if pattern.search(text)), None)


@cache
def _patterns(key: str) -> list[tuple[str, re.Pattern[str]]]:
    return [
        (unit, re.compile(source))
        for entry in reversed(lang.entries(f"api.{key}"))
        for unit, source in entry.items()
    ]


def _words_of(found: FieldDraft) -> Words:
    shape = found.shape
    own = from_grammars("field_names", " ".join(found.said))
    # What comes through a reference to an object describes that type, and not this field.
    if found.is_embedded:
        is_its_own = found.many and not shape.name
        said = from_grammars("heading", shape.description) if is_its_own else ()
        return distinct([*(word for word in said if not word.isascii()), *own])
    is_titled = not shape.name and squash(shape.title) != squash(found.name.rpartition(".")[2])
    titles = shape.title.split(" / ") if is_titled else ()
    titled = [word for title in titles for word in from_grammars("heading", title)]
    # A description may open by explaining one of the values.
    meanings = {*found.codes, *(word for words in found.codes.values() for word in words)}
    is_about_values = found.type == "boolean" and says(shape.description, "opens_with_a_truth")
    is_about_values |= re.split(r"\s*[=:/(]\s*", shape.description)[0] in found.codes
    heads = [
        w for w in from_grammars("heading", shape.description) if w not in meanings and not is_about_values
    ]
    local = [word for word in heads if language_of(word) != lang.DEFAULT]
    # 工长的员工编号 is the foreman, who is one of the staff.
    local[:0] = lang.pattern("api.role_of_a_key").findall(shape.description)[:1]
    # A description may write out a name that is short for it.
    fuller = [word for word in heads if word.isascii() and _is_short_for(found.said, word)]
    return distinct(
        [*titled, *local, *fuller, *own, *(word for word in heads if not first_match("currencies", word))]
    )


def _without_its_currency(found: FieldDraft) -> Words:
    """`price_minor` is the price, as it is shown in whole units."""
    is_in_the_name = found.unit and len(found.said) > 1 and found.said[-1] in lang.words("api.money_endings")
    is_explained = not found.shape.description.isascii()
    return (
        from_grammars("field_names", " ".join(found.said[:-1])) if is_in_the_name and not is_explained else ()
    )


def _is_short_for(said: Words, heading: str) -> bool:
    words = heading.split()
    pairs = zip(said, words, strict=False)
    is_cut = any(is_initials((word,)) and not is_among([word], "plain_short_words") for word in said)
    return is_cut and len(said) <= len(words) and all(ours[0] == theirs[0] for ours, theirs in pairs)


def _answers(found: FieldDraft) -> dict[str, Words]:
    """A code that means only yes or no is said as the field is: `deleted`, `not deleted`."""
    meanings = {
        code: is_among([words[0].lower()], "affirmative")
        for code, words in found.codes.items()
        if is_among([words[0].lower()], "affirmative", "negative")
    }
    if len(meanings) != 2 or len(found.codes) != 2 or not found.words:
        return {}
    state = found.words[0]
    return {
        code: from_grammars("holding" if holds else "not_holding", state) for code, holds in meanings.items()
    }

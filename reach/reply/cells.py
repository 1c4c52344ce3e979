"""A resource's rows and values in words: names for ids, meanings for codes, and units."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from reach import lang
from reach.catalog.resource import Attribute, Resource
from reach.privacy.detector import is_secret_field
from reach.query.evaluate import Row
from reach.query.row_cache import flattened
from reach.query.schema import LABEL, MINUS, by_prominence, joined, words_of
from reach.query.tables import Tables
from reach.query.tokens import spelled_out
from reach.query.values import as_moment, as_number, as_text, is_day, is_missing
from reach.reply.phrases import Phrasebook
from reach.reply.rendering import inline
from reach.rows import field_of
from reach.text import Language, language_of, one_line

MAX_CELL_CHARS = 300
MAX_SHOWN_FIELDS = 6
MAX_HELD_FIGURES = 2
# A longer key is a machine's: it is shown only for a row that has no other name.
MAX_KEY_CHARS = 10
MASK = "***"
_BETWEEN_OWNERS = " / "


class Cells:
    """Words for one request's tables, in one language."""

    def __init__(self, tables: Tables, phrases: Phrasebook) -> None:
        self.tables, self.schema, self.phrases = tables, tables.schema, phrases

    def is_secret(self, path: str) -> bool:
        """Whether a field or an argument is one that no reply shows."""
        return is_secret_field(path, self.tables.catalog)

    def word(self, name: str, words: Iterable[str]) -> str:
        """The first of something's words that is in the user's language."""
        return word_in(self.phrases.language, name, words)

    def things(self, resource: str, count: int = 2) -> str:
        """What so many rows of a resource are called."""
        return self.plural(self.word(resource, self.schema.resource(resource).words), count)

    def plural(self, word: str, count: int = 2) -> str:
        """A noun, for so many."""
        for grammar in lang.grammars("inflection") if count != 1 else ():
            word = getattr(grammar, "plural", str)(word)
        return word

    def listed(self, texts: Iterable[str]) -> str:
        """Several texts, parted as the user's language parts a list."""
        return self.phrases.raw("separator").join(texts)

    def heading(self, resource: str, path: str) -> str:
        """What a field is called, with the reference that leads to it."""
        if MINUS in path:
            left, right = (self.heading(resource, part) for part in path.split(MINUS, 1))
            return self.phrases.say("difference", left=left, right=right)
        steps = self.schema.steps(resource, path)
        named = [
            s for s in steps if s.name != LABEL and not (s is not steps[0] and (s.name,) == s.resource.label)
        ]
        words = [self.word(step.name, step.attribute.words) for step in named[-2:]]
        return " ".join(dict.fromkeys(words)) or self.things(resource, 1)

    def shown_fields(self, resource: str) -> list[str]:
        """The few fields that a list shows."""
        owner = self.schema.resource(resource)
        return list(owner.show or [n for n in by_prominence(owner) if n != owner.key][:MAX_SHOWN_FIELDS])

    async def prepare(self, resource: str, rows: Sequence[Row], paths: Iterable[str]) -> None:
        """Read the rows whose names these fields will show. If that fails, their ids are shown."""
        wanted: list[str] = []
        for path in {*paths, *self._naming_fields(self.schema.resource(resource))}:
            attribute = self.schema.attribute(resource, path)
            target = self.schema.target(attribute)
            inner = self._parts(target) if target else []
            if target and (inner or not attribute.label_in):
                named = (joined(n, LABEL) if target.fields[n].refers_to else n for n in inner)
                wanted += [joined(path, name) for name in (*named, LABEL)]
            wanted.append(path)
        await self.tables.join(resource, rows, wanted, must=False)

    def _parts(self, owner: Resource) -> list[str]:
        """The fields, beyond its label, that a mention of a row shows."""
        if owner.is_held:
            return [
                name for name in self.shown_fields(owner.id) if name in owner.fields and name != owner.within
            ]
        return self._naming_fields(owner)

    def _naming_fields(self, owner: Resource) -> list[str]:
        """What names a row that has no name of its own: the first rows that it refers to."""
        references = [
            n for n in (*owner.label, *owner.show) if n in owner.fields and owner.fields[n].refers_to
        ]
        most = 1 if _has_only_a_number(owner) else 2
        own = references[:most] if _has_only_a_number(owner) or set(owner.label) <= set(references) else []
        return list(dict.fromkeys([*own, *filter(None, [owner.within])]))

    def name(self, resource: str, row: Row, depth: int = 0) -> str:
        """A row in a few words. A number is followed by whose it is: INV-7 (Acme)."""
        owner = self.schema.resource(resource)
        label = clipped(self.tables.label(resource, row) or "")
        key = self.tables.column(resource, owner.key).get(row) if owner.key else None
        if not label and _is_cited_by_key(owner) and key is not None:
            label = f"#{clipped(str(key))}"
        if label and (depth or not _has_only_a_number(owner)):
            return label
        parts = [self.cell(resource, n, row, depth + 1) for n in self._naming_fields(owner) if depth < 2]
        whose = _BETWEEN_OWNERS.join(filter(None, parts))
        if label:
            return self.phrases.say("aside", text=label, aside=whose) if whose else label
        return whose or clipped(inline(key) if key is not None else "")

    def title(self, resource: str, row: Row, *, numbered: bool = False) -> str:
        """What opens a row's line: the number or code that people cite, and its label.

        `numbered` gives the key in any case, to tell rows of one name apart.
        """
        owner = self.schema.resource(resource)
        label = clipped(self.tables.label(resource, row) or "")
        key = self.tables.column(resource, owner.key).get(row) if owner.key else None
        if key is None or str(key) in label or owner.fields.get(owner.key or "", Attribute()).refers_to:
            return label
        has_a_code = any(owner.fields[n].identifies for n in self.shown_fields(resource) if n in owner.fields)
        # People cite a ticket by its number, and a person by name.
        is_cited = owner.within or (not has_a_code and (numbered or self._has_a_subject(owner)))
        is_cited = is_cited or not label or _is_cited_by_key(owner)
        if (label or has_a_code) and (not is_cited or len(str(key)) > MAX_KEY_CHARS):
            return label
        return f"{'#' if type(key) is int else ''}{clipped(str(key))} {label}".strip()

    def _has_a_subject(self, owner: Resource) -> bool:
        said = spelled_out(owner.label[0].rpartition(".")[2]) if owner.label else ""
        return said in lang.words("cells.subjects") and bool(self.schema.state_field(owner.id))

    def line(
        self,
        resource: str,
        row: Row,
        paths: Iterable[str],
        asked: Collection[str] = (),
        *,
        numbered: bool = False,
    ) -> str:
        """A row on one line. An empty field is left out, unless it was asked for."""
        owner, say = self.schema.resource(resource), self.phrases.say
        title = self.title(resource, row, numbered=numbered)
        cells = {path: self.cell(resource, path, row) for path in paths}
        details, told = [], {title}
        for path, text in cells.items():
            attribute = self.schema.attribute(resource, path)
            if attribute.refers_to and not attribute.many:
                others = [other for p, other in cells.items() if p != path and len(other) > 1]
                text = self._mention(resource, path, row, others)
            in_title = (
                path == LABEL
                or (path in owner.label and text in title)
                or (path == owner.key and f"#{text}" in title)
            )
            is_a_name = attribute.type == "string" and not attribute.codes and as_number(text) is None
            repeats = text in told and len(text) > 2 and is_a_name and not is_day(text)
            if not in_title and (path in asked or (text and not repeats)):
                heading = self.heading(resource, path)
                text = (
                    text.removesuffix(f" {attribute.unit}")
                    if heading.endswith(attribute.unit or " ")
                    else text
                )
                # "Not active" needs no heading.
                is_whole = len(attribute.codes) == 2 and all(
                    heading in w[0] for w in attribute.codes.values() if w
                )
                labelled = say("labelled", name=heading, value=text or say("empty_value"))
                details.append(text if is_whole and text else labelled)
                told.add(text)
        joined_details = self.phrases.raw("group_separator").join(dict.fromkeys(details))
        return (
            say("row_line", name=title, details=joined_details)
            if title and details
            else title or joined_details
        )

    def _mention(self, resource: str, path: str, row: Row, others: Sequence[str]) -> str:
        """A reference beside other cells, without what they say already."""
        text, short = self.cell(resource, path, row), self.cell(resource, path, row, depth=1)
        target = self.schema.target(self.schema.attribute(resource, path))
        if target and not target.label and set(text.split(_BETWEEN_OWNERS)) <= set(others):
            titles = (self.title(target.id, one) for one in self.tables.referred(resource, path, row))
            return next(filter(None, titles), text)
        return short if any(other in text.removeprefix(short) for other in others) else text

    def cell(self, resource: str, path: str, row: Row, depth: int = 0) -> str:
        """One field of a row."""
        get, attribute = self.tables.column(resource, path)
        if self.is_secret(path):
            return MASK
        if (target := self.schema.target(attribute)) and MINUS not in path:
            if get(row) == 0 and len(self.tables.row_by(attribute, 0)) == 1:
                # Many systems write 0 for no row, and none has this key.
                return ""
            name = self._held_row if attribute.many and target.is_held and not depth else self.name
            names = (name(target.id, each, depth) for each in self.tables.referred(resource, path, row))
            return self.listed(filter(None, names)) or self.value(Attribute(), get(row))
        if unit := self._unit_in(resource, path, row):
            attribute = attribute.model_copy(update={"unit": unit})
        return self.value(attribute, get(row))

    def _held_row(self, resource: str, row: Row, depth: int) -> str:
        """A row that another holds, such as an order's line: its name and its figures."""
        owner, measures = self.schema.resource(resource), self.schema.measures(resource)[:MAX_HELD_FIGURES]
        texts = (
            self.cell(resource, n, row, depth + 1)
            for n in self._parts(owner)
            if n not in measures and n != owner.key
        )
        name = clipped(self.tables.label(resource, row) or "") or next(filter(None, texts), "")
        figures = self.listed(
            f"{self.heading(resource, path)} {text}"
            for path in measures
            if (text := self.cell(resource, path, row))
        )
        return self.phrases.say("aside", text=name, aside=figures) if name and figures else name or figures

    def _unit_in(self, resource: str, path: str, row: Row) -> str | None:
        """The currency of an amount, or the unit of a quantity, where each row says its own."""
        owner = self.schema.resource(resource)
        field = owner.fields.get(path)
        if field is None or field.type not in ("integer", "number") or field.unit not in (None, "money"):
            return None
        if not field.unit and "quantity" not in self.schema.kinds(resource, path):
            return None
        name = field_among(owner, "currency_fields" if field.unit else "unit_fields")
        text = self.value(owner.fields[name], field_of(row, name)) if name else ""
        return (text.upper() if field.unit else text) if 0 < len(text) <= MAX_KEY_CHARS else None

    def value(self, attribute: Attribute, value: Any) -> str:
        """A stored value as people read it."""
        if isinstance(value, list):
            return self.listed(self.value(attribute, item) for item in flattened(value))
        if is_missing(value):
            return ""
        if target := self.schema.target(attribute):
            return self.name(
                target.id, value if isinstance(value, dict) else self.tables.row_by(attribute, value)
            )
        if code := next((code for code in attribute.codes if as_text(code) == as_text(value)), None):
            return self.word(code, attribute.codes[code])
        if isinstance(value, bool):
            return self.phrases.say("true_value" if value else "false_value")
        if attribute.is_time and (moment := as_moment(value, self.tables.zone)):
            if attribute.format == "month":
                return f"{moment:%Y-%m}"
            whole_day = attribute.type == "date" or (moment.hour, moment.minute) == (0, 0)
            return f"{moment:%Y-%m-%d}" if whole_day else f"{moment:%Y-%m-%d %H:%M}"
        if attribute.format == "time" and re.fullmatch(r"\d\d:\d\d:00", str(value)):
            return str(value).removesuffix(":00")
        if attribute.type in ("integer", "number") and (number := as_number(value)) is not None:
            return _amount(number, attribute)
        return clipped(inline(value))


def word_in(language: Language, name: str, words: Iterable[str]) -> str:
    """The first of something's words that is in a language; with none, its first."""
    known = words_of(name, words)
    return next((word for word in known if language_of(word, language) == language), known[0])


def field_among(owner: Resource, names: str) -> str | None:
    """The first of a resource's fields that has a name from this word list."""
    spellings = lang.words(f"cells.{names}")
    return next((name for name in owner.fields if spelled_out(name.rpartition(".")[2]) in spellings), None)


def _is_cited_by_key(owner: Resource) -> bool:
    key = owner.fields.get(owner.key or "")
    return key is not None and key.identifies and key.type == "integer"


def _has_only_a_number(owner: Resource) -> bool:
    """Whether its label is a code that says nothing of the row, as a booking's is and a room's is not."""
    if not owner.label:
        return _is_cited_by_key(owner)
    codes = [owner.fields[name] for name in owner.label if name in owner.fields]
    is_coded = bool(codes) and all(field.identifies and not field.format for field in codes)
    return is_coded and owner.time is not None and bool(owner.show)


def _amount(number: float, attribute: Attribute) -> str:
    number = number / attribute.scale if attribute.scale else number
    digits = f"{number:.6f}".rstrip("0").rstrip(".") if isinstance(number, float) else str(number)
    whole, _, fraction = digits.partition(".")
    if (
        attribute.unit
        and (attribute.scale or len(fraction) == 1)
        and attribute.unit in lang.words("lexicon.currencies")
    ):
        digits = f"{whole}.{fraction:0<2}"
    if attribute.unit in (None, "money"):
        return digits
    return f"{digits}%" if attribute.unit == "%" else f"{digits} {attribute.unit}"


def clipped(text: str, most: int = MAX_CELL_CHARS) -> str:
    """A value on one line, cut short if it is long."""
    return one_line(text).strip() if len(text) <= most else f"{one_line(text[: most - 1])}…"

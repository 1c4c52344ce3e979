"""A resource's rows and values in words: names for ids, meanings for codes, and units."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from reach import lang
from reach.catalog.resource import Attribute, Resource
from reach.privacy.detector import is_secret_field
from reach.query.evaluate import Row
from reach.query.schema import LABEL, MINUS, by_prominence, joined, words_of
from reach.query.tables import Tables, flattened
from reach.query.values import as_moment, as_number, as_text, is_day, is_missing
from reach.reply.phrases import Phrasebook
from reach.reply.rendering import inline
from reach.text import language_of

MAX_CELL_CHARS = 300
MAX_SHOWN_FIELDS = 6
# A longer key is a machine's: it is shown only for a row that has no other name.
MAX_KEY_CHARS = 10
MASK = "***"


class Cells:
    """Words for one request's tables, in one language."""

    def __init__(self, tables: Tables, phrases: Phrasebook) -> None:
        self.tables, self.schema, self.phrases = tables, tables.schema, phrases

    def is_secret(self, path: str) -> bool:
        """Whether a field or an argument is one that no reply shows."""
        return is_secret_field(path, self.tables.catalog)

    def word(self, name: str, words: Iterable[str]) -> str:
        """The first of something's words that is in the user's language."""
        known, language = words_of(name, words), self.phrases.language
        return next((word for word in known if language_of(word, language) == language), known[0])

    def things(self, resource: str, count: int = 2) -> str:
        """What so many rows of a resource are called."""
        return self.plural(self.word(resource, self.schema.resource(resource).words), count)

    def plural(self, word: str, count: int = 2) -> str:
        """A noun, for so many."""
        for grammar in lang.grammars("inflection") if count != 1 else ():
            word = getattr(grammar, "plural", str)(word)
        return word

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
            target = self.schema.target(self.schema.attribute(resource, path))
            inner = (
                [
                    joined(name, LABEL) if self.schema.attribute(target.id, name).refers_to else name
                    for name in self._naming_fields(target)
                ]
                if target
                else []
            )
            wanted += [path, *(joined(path, name) for name in (*inner, LABEL))] if target else [path]
        await self.tables.join(resource, rows, wanted, must=False)

    def _naming_fields(self, owner: Resource) -> list[str]:
        """What names a row that has no label of its own: the first rows that it refers to."""
        references = [
            name
            for name in owner.label or owner.show
            if name in owner.fields and owner.fields[name].refers_to
        ]
        return list(dict.fromkeys([*references[:2], *filter(None, [owner.within])]))

    def name(self, resource: str, row: Row, depth: int = 0) -> str:
        """A row in a few words."""
        owner = self.schema.resource(resource)
        if label := self.tables.label(resource, row):
            return one_line(label)
        parts = (
            [self.cell(resource, n, row, depth + 1) for n in self._naming_fields(owner)] if depth < 2 else []
        )
        key = self.tables.column(resource, owner.key).get(row) if owner.key else None
        return " / ".join(filter(None, parts)) or one_line(inline(key) if key is not None else "")

    def title(self, resource: str, row: Row) -> str:
        """What opens a row's line: the number or code that people cite, and its label."""
        owner = self.schema.resource(resource)
        label = one_line(self.tables.label(resource, row) or "")
        key = self.tables.column(resource, owner.key).get(row) if owner.key else None
        cited = label or any(
            owner.fields[n].identifies for n in self.shown_fields(resource) if n in owner.fields
        )
        if (
            key is None
            or str(key) in label
            or (cited and (not owner.within or len(str(key)) > MAX_KEY_CHARS))
        ):
            return label
        return f"{'#' if type(key) is int else ''}{one_line(str(key))} {label}".strip()

    def line(self, resource: str, row: Row, paths: Iterable[str], asked: Iterable[str] = ()) -> str:
        """A row on one line. An empty field is left out, unless it was asked for."""
        owner, title, say = self.schema.resource(resource), self.title(resource, row), self.phrases.say
        details, told = [], {title}
        for path in dict.fromkeys(paths):
            text = self.cell(resource, path, row)
            in_title = (
                path == LABEL
                or (path in owner.label and text in title)
                or (path == owner.key and f"#{text}" in title)
            )
            repeats = (
                text in told
                and as_number(text) is None
                and self.schema.attribute(resource, path).type != "boolean"
                and len(text) > 2
                and not is_day(text)
            )
            if not in_title and (path in asked or (text and not repeats)):
                details.append(
                    say("labelled", name=self.heading(resource, path), value=text or say("empty_value"))
                )
                told.add(text)
        joined_details = self.phrases.raw("group_separator").join(details)
        return (
            say("row_line", name=title, details=joined_details)
            if title and details
            else title or joined_details
        )

    def cell(self, resource: str, path: str, row: Row, depth: int = 0) -> str:
        """One field of a row."""
        get, attribute = self.tables.column(resource, path)
        if self.is_secret(path):
            return MASK
        if (target := self.schema.target(attribute)) and MINUS not in path:
            names = (self.name(target.id, each, depth) for each in self.tables.referred(resource, path, row))
            return ", ".join(filter(None, names)) or self.value(Attribute(), get(row))
        return self.value(attribute, get(row))

    def value(self, attribute: Attribute, value: Any) -> str:
        """A stored value as people read it."""
        if isinstance(value, list):
            return ", ".join(self.value(attribute, item) for item in flattened(value))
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
        if attribute.type in ("integer", "number") and (number := as_number(value)) is not None:
            return _amount(number, attribute)
        return one_line(inline(value))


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
    return f"{digits} {attribute.unit}" if attribute.unit and attribute.unit != "money" else digits


def one_line(text: str, most: int = MAX_CELL_CHARS) -> str:
    """With nothing invisible and no line break, so that a value cannot pose as the reply's own words."""
    if not text.isprintable():
        text = "".join(" " if unicodedata.category(c) in ("Cc", "Cf", "Zl", "Zp") else c for c in text)
    return text.strip() if len(text) <= most else f"{text[: most - 1]}…"

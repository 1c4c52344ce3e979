"""The one detector: which fields are not for everyone, and where a text holds a sensitive value."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache, partial

from reach import lang
from reach.catalog import Catalog, Contract
from reach.catalog.schema import Schema, matcher
from reach.privacy.schema import has_marks, marked_properties
from reach.privacy.shapes import find_personal, kind_of_field, wording
from reach.privacy.spellings import LabelledSpan, compact, digit_word, narrow
from reach.words import split_camel, terms

SENSITIVE = "sensitive"
MAX_FIELD_NAME = 64
MAX_NAMES_KEPT = 4096
# A value may be typed in this many groups of characters.
MAX_GROUPS = 19
MIN_CODE_DIGITS = 4
MIN_PHONE_DIGITS = 6
_WORD = re.compile(r"[\w@+-]+(?:\.[\w@-]+)*", re.ASCII)
_DATE_OR_DECIMAL = re.compile(r"\d{4}-\d\d-\d\d.*|\d+\.\d\d?")
_VALUE = r"(?:\"([^\"]{1,256})\"|'([^']{1,256})'|(?![*<\[])([!#-&(-+\--:<-~]{2,256}(?<![.?!}])))"


class SensitiveField:
    """A property that some contract marks `sensitive`, and what its values look like."""

    def __init__(self, name: str, schema: Schema) -> None:
        title = schema.get("title", "")
        self.name = name
        self.labels = [name, *filter(None, title.values() if isinstance(title, dict) else [title])]
        self.kind = kind_of_field(name)
        self.is_shaped = _is_named(name, "shaped_names")
        self.is_numeric = schema.get("type") in ("integer", "number") or _is_named(name, "numeric_names")
        # A pattern that takes any word does not tell its values from the rest of a text.
        pattern = schema.get("pattern")
        self.has_pattern = pattern is not None
        self.pattern = (
            pattern if pattern and not any(map(matcher(pattern), ("ab", "abcd", "Abcde"))) else None
        )

    @property
    def has_a_shape(self) -> bool:
        """Otherwise any word could be its value."""
        return self.has_pattern or self.is_shaped

    def spelling(self, typed: str) -> str | None:
        """What was typed as the pattern accepts it, without the spaces that were put in."""
        if self.pattern is None:
            return None
        if not _has_digit(joined := compact(typed)):
            return typed if matcher(self.pattern)(typed) else None
        spellings = (typed, typed.upper(), typed.lower(), joined.upper(), joined)
        return next(filter(matcher(self.pattern), spellings), None)

    def as_argument(self, typed: str) -> str:
        """What was typed, without any spaces that the pattern refuses."""
        spelling = self.spelling(narrow(typed))
        return spelling if spelling and len(spelling) != len(typed) else typed

    def is_one_off(self, typed: str) -> bool:
        """Whether one digit more or less would fit the pattern. A short number often would, by chance."""
        joined = compact(typed)
        if self.pattern is None or sum(map(str.isdigit, joined)) <= MIN_CODE_DIGITS:
            return False
        return any(map(matcher(f"(?i){self.pattern}"), (joined + "0", joined[:-1])))

    def resembles(self, typed: str, *, is_sought: bool) -> bool:
        """Whether it could be a mistyped value. If the text names the field and no value, any code could."""
        joined = compact(typed)
        digits = sum(map(str.isdigit, joined))
        if self.pattern and digits >= 3:
            return any(map(matcher(f"(?i){self.pattern}"), _near(joined, self.pattern)))
        if self.is_shaped:
            return joined.lstrip("+").isdigit() and digits >= MIN_PHONE_DIGITS
        if self.is_numeric and joined.isdigit():
            return digits >= MIN_CODE_DIGITS
        return is_sought and not self.pattern and digits > 0 and len(joined) >= MIN_CODE_DIGITS


class Detector:
    """Knows a catalog's sensitive properties by name: what one contract hides, another must not show."""

    def __init__(self, contracts: Iterable[Contract]) -> None:
        self._by_contract: dict[str, list[SensitiveField]] = {}
        for contract in contracts:
            if has_marks(contract.params):
                own = self._by_contract.setdefault(contract.id, [])
                own += [SensitiveField(*found) for found in marked_properties(contract.params)]
        every = (field for fields in self._by_contract.values() for field in fields)
        self.fields = list({(f.name, f.pattern, *f.labels): f for f in every}.values())
        self._keys = {_key(field.name) for field in self.fields}
        self._kinds: dict[str, str | None] = {}
        # Names seen so far that hide nothing, each with whether it is an id's. Every read is logged, so it
        # must be quick.
        self.plain_names: dict[str, bool] = {}

    def marks_any(self, contracts: Iterable[Contract]) -> bool:
        """Whether one of these has a sensitive argument."""
        return any(contract.id in self._by_contract for contract in contracts)

    def kind_of(self, name: str) -> str | None:
        """What a field holds: `sensitive`, `secret`, a kind of personal data, or `record` for an id."""
        if name not in self._kinds:
            if len(name) > MAX_FIELD_NAME:
                return None
            if len(self._kinds) > MAX_NAMES_KEPT:
                self._kinds = {}
                self.plain_names.clear()
            kind = self._kinds[name] = SENSITIVE if _key(name) in self._keys else kind_of_field(name)
            if kind in (None, "record") and name.isidentifier():
                self.plain_names[name] = kind == "record"
            return kind
        return self._kinds.get(name)

    def find(self, text: str) -> list[LabelledSpan]:
        """In any text: personal data and secrets by their shape, and sensitive values by name or pattern."""
        spans = find_personal(text)
        if not self.fields:
            return spans
        text = narrow(text)
        named = self._named_in(text)
        spans += (span for field in named for span in _labelled(text, field, is_typed=False))
        # Bare digits are more likely an id or an amount, unless the text names the field.
        for field in self._with_letters if not named else self.fields:
            for word in _WORD.finditer(text) if field.pattern and _has_digit(text) else ():
                if (field in named or not word[0].isdigit()) and field.spelling(word[0]):
                    spans.append((*word.span(), SENSITIVE))
        return spans

    def typed_values(
        self, text: str, about: Iterable[Contract] = (), question: str = "", plain: Collection[str] = ()
    ) -> Iterator[str]:
        """The sensitive values in a user's text, also those that are negated, corrected or mistyped.

        `about` are the contracts that it may ask for, and `question` is what it may answer. `plain` are
        values known to be harmless, which only a field's name beside them makes sensitive.
        """
        typed, text, harmless = text, narrow(text), set(map(compact, plain))
        asked, named = self.asked_for(question), self._named_in(text)
        likely = {field.name for contract in about for field in self._by_contract.get(contract.id, ())}
        groups = list(_groups(text)) if self.fields else []
        # Most are words with no digit in any spelling, which only a pattern can pick out.
        spelled = [text[words[0][0] : words[-1][1]] for words in groups]
        plain_words = {word for word in set(spelled) if not _has_digit(compact(word))}
        for field in self.fields:
            labelled = list(_labelled(text, field, is_typed=True)) if field in named else []
            yield from (field.as_argument(typed[start:end]) for start, end, _ in labelled)
            is_named = field in asked or field in named
            fitting = set(filter(matcher(field.pattern), plain_words)) if field.pattern else set()
            for words, word in zip(groups, spelled, strict=True):
                if word in plain_words and word not in fitting:
                    continue
                spans = _in_group(
                    text, words, field, is_named or field.name in likely, is_named and not labelled
                )
                guesses = (field.as_argument(typed[start:end]) for start, end in spans)
                yield from (value for value in guesses if compact(value) not in harmless)
        if any(not (f.pattern or f.is_numeric) for f in asked) and len(text.split()) <= 4 and "?" not in text:
            yield typed.strip()
        elif asked:
            yield from (v for v in spelled if len(v) >= 3 and _has_digit(v) and compact(v) not in harmless)

    def asked_for(self, question: str) -> list[SensitiveField]:
        """The fields that a reply's last line asks the user for."""
        last_line = narrow(question).strip().rpartition("\n")[2]
        if not self.fields or not re.search(rf"\?|{wording('request')}", last_line):
            return []
        asked = set(terms(last_line))
        return [f for f in self.fields if any(asked.issuperset(terms(name) or [""]) for name in f.labels)]

    def _named_in(self, text: str) -> list[SensitiveField]:
        if not self.fields or not self._any_label.search(text):
            return []
        return [field for field in self.fields if _label(tuple(field.labels)).search(text)]

    @cached_property
    def _any_label(self) -> re.Pattern[str]:
        return _label(tuple({label for field in self.fields for label in field.labels}))

    @cached_property
    def _with_letters(self) -> list[SensitiveField]:
        return [f for f in self.fields if f.pattern and re.search(r"(?<!\\)[A-Za-z]|\\w", f.pattern)]


@lru_cache(maxsize=4)
def detector_for(catalog: Catalog) -> Detector:
    """The catalog's detector."""
    return Detector(catalog.contracts)


def is_secret_field(name: str, catalog: Catalog) -> bool:
    """Whether a field's value stays out of the rows and previews that the user is shown. It may be dotted."""
    return any(detector_for(catalog).kind_of(part) in (SENSITIVE, "secret") for part in name.split("."))


def _key(name: str) -> str:
    return re.sub(r"[\s_.-]", "", name).casefold()


def _is_named(name: str, key: str) -> bool:
    return not set(terms(" ".join(lang.words(f"privacy.{key}")))).isdisjoint(terms(name))


def _has_digit(text: str) -> bool:
    return re.search(r"\d", text) is not None


def _near(typed: str, pattern: str) -> Iterator[str]:
    """With a letter in place of a digit, one or two characters too few or too many, or no prefix."""
    prefix = match[1] if (match := re.match(r"\^([A-Za-z_-]+)", pattern)) else ""
    rest = typed.removeprefix(prefix.lower())
    mended, letters = re.subn(r"\D", "0", rest)
    for body in (typed, prefix + (mended if letters <= 1 else rest)):
        yield from (body, body + "0", body + "00", body[:-1], body[:-2])


@lru_cache(maxsize=1024)
def _label(labels: tuple[str, ...]) -> re.Pattern[str]:
    names = ("[ _-]?".join(map(re.escape, re.split("[ _-]", split_camel(label)))) for label in labels)
    return re.compile(rf"(?<![a-z])(?:{'|'.join(names)})(?![a-z])", re.IGNORECASE | re.ASCII)


@lru_cache(maxsize=1024)
def _after_label(labels: tuple[str, ...], takes_words: bool) -> re.Pattern[str]:
    """A value after its name: `pin 1234`, `"pin": "abc"`, and if it takes words, `my pin is abc`."""
    code = r"((?=[a-z+-]{0,20}\d)[\w+-]{1,256}(?: \d{2,8}\b){0,8}(?<![a-z][a-z])|\w{0,64}\d\w{0,64})"
    link = rf"\"? ?[:=] ?|{wording('link')}"
    before_word = link if takes_words else r"\"? ?[:=] ?"
    return re.compile(
        rf"{_label(labels).pattern}(?:(?:{link}| )?(\d(?: ?\d){{2,39}})(?![!-+/-~]|[-.]\w)"
        rf"|(?:{before_word}){_VALUE}|(?:{link}| )?{code})",
        re.IGNORECASE | re.ASCII,
    )


@cache
def _after_correction() -> re.Pattern[str]:
    return re.compile(rf"{wording('correction')}{_VALUE}(?=\s*(?:$|[^\w\s]))", re.ASCII)


def _labelled(text: str, field: SensitiveField, *, is_typed: bool) -> Iterator[LabelledSpan]:
    takes_words = is_typed and not field.has_a_shape
    matches = list(_after_label(tuple(field.labels), takes_words).finditer(text))
    if matches and takes_words:
        matches += _after_correction().finditer(text, matches[0].end())
    for match in matches:
        start, end = match.span(match.lastindex or 0)
        if end - start >= 3:
            yield start, end, SENSITIVE


@cache
def _token() -> re.Pattern[str]:
    spelled = digit_word().pattern
    return re.compile(
        rf"(?:(?:{spelled})[ -]?){{3,40}}(?:{spelled})|{_WORD.pattern}", re.IGNORECASE | re.ASCII
    )


def _groups(text: str) -> Iterator[list[tuple[int, int]]]:
    """Each word alone, but those that hold digits and stand side by side together."""
    group: list[tuple[int, int]] = []
    for word in _token().finditer(text):
        if _DATE_OR_DECIMAL.fullmatch(word[0]):
            continue
        is_code = _has_digit(word[0])
        if group and not (is_code and text[group[-1][1] : word.start()] in (" ", ",", " - ")):
            yield group
            group = []
        if is_code:
            group.append(word.span())
        else:
            yield [word.span()]
    if group:
        yield group


def _in_group(
    text: str, words: Sequence[tuple[int, int]], field: SensitiveField, is_likely: bool, is_sought: bool
) -> Iterator[tuple[int, int]]:
    """The runs of words that fit the field's pattern; failing those, the runs that resemble its values."""
    tests: list[Callable[[str], object]] = [field.spelling] if field.pattern else []
    if is_likely or field.pattern:
        tests.append(partial(field.resembles, is_sought=is_sought) if is_likely else field.is_one_off)
    first = 0
    while tests and first < len(words):
        start, ends = words[first][0], range(first, min(first + MAX_GROUPS, len(words)))[::-1]
        fitting = (last for test in tests for last in ends if test(text[start : words[last][1]]))
        if (last := next(fitting, None)) is not None:
            yield start, words[last][1]
            first = last
        first += 1

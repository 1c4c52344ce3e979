"""The values that a field takes, and the words for each, from its schema and its description."""

import re
from functools import lru_cache
from itertools import takewhile

from reach import lang
from reach.inference.names import (
    Words,
    distinct,
    from_grammars,
    is_among,
    language_of,
    says,
    split,
    vocabulary,
)
from reach.inference.shape import Shape

MAX_CODES = 60
MAX_TEXT_CHARS = 2000
MAX_GLOSS_CHARS = 30
# Unlisted numbers are codes only if the lowest is at most this.
MAX_FIRST_CODE = 10
MAX_GLOSS_WORDS = 4
_STOP = r",;，；、。|/\n()（）\[\]【】"
_QUOTES = " `'\"*"
_SIGN = r"->|=>|[-=:：–—.)）(（]"
_WORD = "A-Za-z0-9_"
_NUMBERED = rf"(?<![{_WORD}.~-])(-?\d{{1,3}})(?![\d~%]|\.\d|[A-Za-z]+\d)"
_LETTERED = (
    rf"(?<![{_WORD}])([A-Z][A-Z0-9_]*|[a-z][a-z0-9_]*(?=[`'\"]*\s*[-=:：]\s*[^\x00-\x7f]))(?![{_WORD}~])"
)
_MARKUP = re.compile(r"</?[a-z]+\s*/?>")
_TABLE_ROW = re.compile(r"^\| *`?(\w+)`? *\| *([^|\n]+?) *\|.*$", re.MULTILINE)
# "H(igh)"
_INITIAL = re.compile(r"\b([A-Z])\(([a-z]{2,})\)")
_RANGE = re.compile(rf"([A-Za-z]*)(\d{{1,2}})\s*[~～]\s*\1(\d{{1,2}})\s*[-=:：]?\s*([^{_STOP}]+)")


def codes_of(shape: Shape) -> dict[str, Words]:
    """Empty unless the values are listed, or the description explains or lists at least two."""
    item = shape.item
    if item.type == "boolean" or len(item.choices) > MAX_CODES:
        return {}
    text = "\n".join(distinct([shape.description, item.description]))[:MAX_TEXT_CHARS] or shape.title
    text = _INITIAL.sub(r"\1=\1\2", _TABLE_ROW.sub(r"\1=\2", _MARKUP.sub("\n", text)))
    values = [str(value) for value in item.choices if not says(str(value), "no_value")]
    ranges = _ranges(text)
    glosses = (
        _explained(text, tuple(value for value in values if value not in ranges), item.type)
        | item.titled_choices
    ) or _in_parallel(text, values)
    glosses = _whole_week(glosses)
    values = values or list(glosses) or (_listed(text) if item.type == "string" else [])
    shared = _shared_opening([str(value) for value in item.choices])
    synonyms = shape.get("synonyms") if isinstance(shape.get("synonyms"), dict) else {}
    return {
        value: distinct(
            [*(ranges.get(value) or _words(value[shared:], glosses.get(value))), *_texts(synonyms.get(value))]
        )
        for value in values
    }


def _whole_week(glosses: dict[str, str]) -> dict[str, str]:
    """A description gives only the first and the last of a week's days."""
    ends = [(code, gloss.strip(" ….").lower()) for code, gloss in glosses.items() if code.isdecimal()]
    week = lang.words("api.weekdays", language_of(ends[0][1])) if len(ends) == len(glosses) == 2 else ()
    if not week or ends[0][1] not in week or int(ends[1][0]) - int(ends[0][0]) != len(week) - 1:
        return glosses
    first, start = int(ends[0][0]), week.index(ends[0][1])
    return {str(first + n): week[(start + n) % len(week)] for n in range(len(week))}


def _shared_opening(values: list[str]) -> int:
    """The length of the `ORDER_STATUS_` that protocol buffers put before each value."""
    columns = zip(*(value.split("_")[:-1] for value in values), strict=False)
    opening = "_".join(words[0] for words in takewhile(lambda words: len(set(words)) == 1, columns))
    is_a_name = len(values) > 1 and is_among(split(opening)[-1:], "states", "kinds", "grades")
    return len(opening) + 1 if is_a_name else 0


def _texts(written: object) -> list[str]:
    return list(map(str, written)) if isinstance(written, list) else [str(written)] if written else []


def _words(value: str, gloss: str | None) -> Words:
    own = (
        ""
        if _is_a_number(value)
        else value.lower()
        if re.search(r"\d\.\d", value)
        else " ".join(split(value))
    )
    # In "received: in, and awaiting review", the gloss is cut short.
    if gloss is None or (own and gloss in vocabulary("particles")):
        return (value if len(value) <= 3 and value.isupper() else own or value,)
    if _is_a_number(value) and gloss.isupper() and len(gloss) <= 3:
        return (gloss,)
    gloss = " ".join(split(gloss)) if re.fullmatch(r"\w+", gloss, re.ASCII) else gloss
    own = own if len(own) > 2 else ""
    # A value that is itself a word comes before a gloss in the same language.
    return distinct([own, gloss.lower()] if language_of(gloss) == language_of(own) else [gloss, own])


def _is_a_number(value: str) -> bool:
    return value.lstrip("-").isdecimal()


@lru_cache(maxsize=4096)
def _explained(text: str, values: Words, type: str | None) -> dict[str, str]:
    """`0 draft, 1 sent`, `A=active; B=blocked`, `draft (0), sent (1)`, in any punctuation."""
    if values:
        choices = "|".join(map(re.escape, sorted(values, key=len, reverse=True)))
        patterns = [rf"(?<![{_WORD}~.])({choices})(?![{_WORD}~])"]
    else:
        patterns = [_NUMBERED, *([_LETTERED] if type == "string" else [])]
    for pattern in patterns if text else ():
        for found in (_glosses_after(text, pattern, bool(values)), _glosses_before(text, pattern)):
            numbers = [int(value) for value in found if _is_a_number(value)]
            if len(set(found.values())) >= min(2, len(values) or 2) and (
                values or min(numbers, default=0) <= MAX_FIRST_CODE
            ):
                return found
    return {}


def _glosses_after(text: str, pattern: str, is_listed: bool) -> dict[str, str]:
    marks = list(re.finditer(pattern, text))
    means = lang.source("api.means")
    found: dict[str, str] = {}
    for mark, end in zip(marks, [*(mark.start() for mark in marks[1:]), len(text)], strict=False):
        after = re.match(rf"[{_QUOTES}]*(?:({_SIGN})|({means}))?\s*([^{_STOP}]*)", text[mark.end() : end])
        assert after is not None
        gloss = re.split(r"\.(?:\s|$)|\s-\s", after[3])[0].strip(f"{_QUOTES}\t-:：")
        gloss = lang.pattern("api.last_joint").sub("", gloss)
        # With no sign between them, words after a word are only the rest of a sentence.
        is_quoted = text[mark.end() : mark.end() + 1] in ("'", '"', "`")
        is_joined = (
            after[1]
            or (after[2] and (is_listed or is_quoted))
            or _is_a_number(mark[1])
            or not gloss.isascii()
        )
        if is_joined and _is_a_gloss(gloss, is_signed=bool(after[1]) and is_listed):
            found.setdefault(mark[1], gloss)
    return found


def _glosses_before(text: str, pattern: str) -> dict[str, str]:
    found = {}
    for mark in re.finditer(rf"[(（=:：-]\s*{pattern}", text):
        opening = text[max(mark.start() - MAX_GLOSS_CHARS - 1, 0) : mark.start()]
        if _is_a_gloss(gloss := re.split(rf"[{_STOP}:：=\d]", opening)[-1].strip()):
            found[mark[1]] = gloss
    return found


def _is_a_gloss(text: str, *, is_signed: bool = False) -> bool:
    is_short = len(text) <= MAX_GLOSS_CHARS and len(text.split()) <= MAX_GLOSS_WORDS
    return is_short and any(map(str.isalpha, text)) and (is_signed or not says(text, "not_a_gloss"))


@lru_cache(maxsize=4096)
def _ranges(text: str) -> dict[str, Words]:
    """`G1~G3: grades 1 to 3` explains three values at once."""
    return {
        f"{prefix}{number}": from_grammars("in_range", gloss.strip(), (str(number),))
        for prefix, first, last, gloss in (_RANGE.findall(text) if "~" in text or "～" in text else ())
        for number in range(int(first), int(last) + 1)
    }


def _in_parallel(text: str, values: list[str]) -> dict[str, str]:
    """A description that lists as many meanings as there are values gives them in the same order."""
    meanings = from_grammars("listed_meanings", text)
    is_parallel = len(meanings) == len(values) and set(values).isdisjoint(meanings)
    pairs = dict(zip(values, meanings, strict=False))
    # In one language, a value is taken to be short for its meaning.
    is_alike = all(
        not meaning.isascii() or value[0].lower() == meaning[0].lower() for value, meaning in pairs.items()
    )
    return pairs if is_parallel and is_alike else {}


def _listed(text: str) -> list[str]:
    """The values of "One of: open, closed or all"."""
    values = from_grammars("listed_values", text)
    return list(values) if len(set(values) - vocabulary("every")) > 1 else []

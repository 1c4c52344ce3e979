"""Small facts about text that every layer needs."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any

from reach import lang
from reach.rows import field_of

# The name of a folder in `reach.lang`.
Language = str
# One text for every language, or one for each: {"en": ..., "zh": ...}.
Localized = str | Mapping[str, str]

HAN = "\u3400-\u4dbf\u4e00-\u9fff"
_HAN = re.compile(f"[{HAN}]")
PLACEHOLDER = re.compile(r"\{([\w.-]+)\}")


def fold(text: str) -> str:
    """The form in which texts are compared: one width, one letter case."""
    return unicodedata.normalize("NFKC", text).casefold()


def one_line(text: str) -> str:
    """Blank out line breaks and invisible characters, so that a value cannot pose as a reply's own words."""
    if text.isprintable():
        return text
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cf", "Zl", "Zp") else c for c in text)


def language_of(text: str, default: Language = lang.DEFAULT) -> Language:
    """The language of a text. One that does not show, as in an id or a number, is `default`."""
    found = lang.candidates(text)
    if len(found) < 2:
        return found[0] if found else default
    return max(found, key=lambda code: (lang.common_words(text, code), code == default))


def localized(text: Localized, language: str) -> str:
    """The wording for one language, or else for the default one, or else the first."""
    if isinstance(text, str):
        return text
    return text.get(language) or text.get(lang.DEFAULT) or next(iter(text.values()), "")


def count_tokens(text: str) -> int:
    """An estimate that needs no tokenizer: a token per Chinese character, or per four others."""
    han = 0 if text.isascii() else len(_HAN.findall(text))
    return han + (len(text) - han + 3) // 4


def fill(template: str, values: Mapping[str, Any], show: Callable[[Any], str] = str) -> str | None:
    """Put `values` in place of `{name}` and `{name.field}`; None if one of them is absent."""
    found = {name: field_of(values, name) for name in PLACEHOLDER.findall(template)}
    if any(value is None for value in found.values()):
        return None
    return PLACEHOLDER.sub(lambda match: show(found[match[1]]), template)

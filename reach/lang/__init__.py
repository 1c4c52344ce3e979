"""All that belongs to one human language, behind one interface.

A language is a folder. Its word lists, patterns and messages are YAML files, one a topic, and its grammar is
Python modules. A key is `topic.name`. Without a `language`, every language's entries are given together,
since people mix them.
"""

import re
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar

import yaml

# The language that replies fall back to.
DEFAULT = "en"
_KEY = re.compile(r"<(\w+\.\w+)>")


class _Loader(yaml.CSafeLoader):
    """Reads `no` and `on` as the words that they are: only JSON's scalars are typed."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]


for _tag, _form in {
    "int": r"-?(0|[1-9]\d*)",
    "float": r"-?\d+\.\d+",
    "bool": "true|false",
    "null": "null|",
}.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"(?:{_form})$"), None)


@cache
def languages() -> tuple[str, ...]:
    """The codes of the installed languages."""
    found = {pack.parent.name for folder in __path__ for pack in Path(folder).glob("*/__init__.py")}
    return tuple(sorted(found, key=lambda code: (code != DEFAULT, code)))


@cache
def topic(name: str, language: str) -> dict[str, Any]:
    """One language's file on a topic; empty if it has none."""
    for folder in __path__:
        if (file := Path(folder, language, f"{name}.yaml")).is_file():
            with file.open("rb") as stream:
                return dict(yaml.load(stream, _Loader) or {})
    return {}


@cache
def entries(key: str, language: str | None = None) -> list[Any]:
    """What each language has under a key, as written."""
    name, _, entry = key.partition(".")
    topics = (topic(name, code) for code in ([language] if language else languages()))
    return [found[entry] for found in topics if found.get(entry) is not None]


def listed(entry: Any) -> list[str]:
    """An entry as words. A text is split at spaces, and `_` stands for a space inside a phrase."""
    if isinstance(entry, list):
        return [str(word) for word in entry]
    return [word.replace("_", " ") for word in str(entry).split()]


@cache
def words(key: str, language: str | None = None) -> tuple[str, ...]:
    """The words and phrases under a key."""
    return tuple(word for entry in entries(key, language) for word in listed(entry))


@cache
def table(key: str, language: str | None = None) -> dict[str, tuple[str, ...]]:
    """The word lists under a key, by name."""
    merged: dict[str, tuple[str, ...]] = {}
    for entry in entries(key, language):
        for name, found in entry.items():
            merged[name] = (*merged.get(name, ()), *listed(found))
    return merged


@cache
def source(key: str, language: str | None = None) -> str:
    """Any of the regular expressions under a key, as text to build a larger one from.

    In one of them, `<topic.name>` stands for the patterns under that key.
    """
    found = [p for entry in entries(key, language) for p in (entry if isinstance(entry, list) else [entry])]
    return expanded("|".join(f"(?:{one})" for one in found) or "(?!)")


def expanded(template: str) -> str:
    """A pattern's text, with every language's patterns under that key in place of each `<topic.name>`."""
    return _KEY.sub(lambda key: f"(?:{source(key[1])})", template)


@cache
def pattern(key: str, language: str | None = None) -> re.Pattern[str]:
    """The `source` of a key, compiled. A Chinese character counts as a word boundary."""
    return re.compile(source(key, language), re.ASCII)


def message(key: str, language: str) -> str:
    """A text for people, in their language if it has one."""
    return str((entries(key, language) or entries(key, DEFAULT))[0])


@cache
def grammars(name: str) -> tuple[ModuleType, ...]:
    """The module of this name from each language that has one."""
    has = (code for code in languages() if any(Path(p, code, f"{name}.py").is_file() for p in __path__))
    return tuple(import_module(f"{__name__}.{code}.{name}") for code in has)


def candidates(text: str) -> list[str]:
    """The languages of the script that most of a text is in; none if it has no words."""
    counts = {code: len(pattern("language.word", code).findall(text)) for code in languages()}
    # Latin words turn up in every language, so a tie goes to the other script.
    best = max(reversed(counts), key=counts.__getitem__)
    script = entries("language.script", best)
    return [code for code in counts if counts[best] and entries("language.script", code) == script]


def common_words(text: str, language: str) -> int:
    """How many of a language's common words a text has."""
    return len(set(re.findall(r"\w+", text.casefold())).intersection(words("language.common", language)))

"""Anything like a secret, in text that a model or a user sees."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from reach import lang
from reach.catalog import Catalog
from reach.catalog.catalog import CatalogItem
from reach.catalog.yamlio import Location
from reach.privacy.redactor import Redactor

SEEN = {
    "title", "description", "when_not_to_use", "params", "examples", "counter_examples", "keywords",
    "preview", "reply", "hints", "fields", "reads", "verbs",
}  # fmt: skip
_WITH_A_DIGIT = r"(?=[\w+/=.~-]{0,200}\d)"
_LIKE_A_SECRET = re.compile(
    r"\b(?:sk|rk)[-_][\w-]{16,}|\b(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|AIza|hf_)[\w-]{16,}"
    r"|\b(?:AKIA|ASIA)[A-Z0-9]{16}\b|\beyJ[\w-]{8,}\.[\w-]{8,}\.|-----BEGIN [A-Z ]{0,20}PRIVATE KEY"
    r"|://[^\s/:@]{1,64}:[^\s/@]{3,128}@"
    rf"|(?i:\b(?:bearer|basic) ){_WITH_A_DIGIT}[\w+/=.~-]{{16,}}"
    rf"""|(?i:{lang.source("api.secret_names")})"""
    rf"""(?:{lang.source("api.equals")})["']?{_WITH_A_DIGIT}\S{{6,}}"""
)


def secrets_in(item: CatalogItem, catalog: Catalog) -> Iterator[Location]:
    """Where an item holds something that looks like a secret."""
    for at, text in _texts(item.model_dump(include=SEEN), ()):
        if _LIKE_A_SECRET.search(text) or _redactor(catalog).secrets_out(text) != text:
            yield at


@lru_cache(maxsize=1)
def _redactor(catalog: Catalog) -> Redactor:
    return Redactor(catalog)


def _texts(value: Any, at: tuple[str | int, ...]) -> Iterator[tuple[Location, str]]:
    if isinstance(value, str):
        yield at, value
    elif isinstance(value, dict | list | tuple):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _texts(inner, (*at, key))

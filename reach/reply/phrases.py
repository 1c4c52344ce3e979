"""The built-in wording, and a team's own in its place."""

from collections.abc import Iterable
from dataclasses import dataclass

from reach import lang
from reach.catalog import Catalog
from reach.catalog.validation import suggest
from reach.errors import CatalogError
from reach.text import PLACEHOLDER, Language, fill, localized


def _built_in() -> dict[str, str]:
    return lang.topic("replies", lang.DEFAULT)


@dataclass(frozen=True, slots=True)
class Phrasebook:
    """Speaks for one catalog in one language."""

    catalog: Catalog
    language: Language

    def say(self, phrase: str, /, **values: object) -> str:
        """A reply by its name, with these values in it."""
        return (fill(self.raw(phrase), values) or "").strip()

    def raw(self, phrase: str) -> str:
        """A reply's template, or a piece of punctuation with its spaces."""
        own = self.catalog.settings.replies.get(phrase)
        template = own.get(self.language) if isinstance(own, dict) else own
        return template or lang.message(f"replies.{phrase}", self.language)

    def name(self, route_id: str) -> str:
        """What a route is called."""
        route = self.catalog.routes.get(route_id)
        return route.name(self.language) if route else route_id

    def names(self, route_ids: Iterable[str]) -> str:
        """What several routes are called, as a list in a sentence."""
        return self.raw("separator").join(map(self.name, route_ids))


def numbered(items: Iterable[str]) -> str:
    """One item a line, numbered from 1."""
    return "\n".join(f"{number}. {item}" for number, item in enumerate(items, 1))


def check_phrases(catalog: Catalog) -> None:
    """Raises `CatalogError` for a team's reply that has an unknown name or placeholder."""
    problems = []
    for name, wording in catalog.settings.replies.items():
        at = ["replies", name]
        if name not in _built_in():
            fix = suggest(name, _built_in(), f"Use one of {', '.join(_built_in())}.")
            problems.append(catalog.problem(catalog.settings, at, f"There is no reply `{name}`.", fix))
            continue
        known = set(PLACEHOLDER.findall(_built_in()[name]))
        used = {
            found
            for language in lang.languages()
            for found in PLACEHOLDER.findall(localized(wording, language))
        }
        if unknown := used - known:
            fix = f"Use only: {', '.join(sorted(known))}." if known else "This reply takes no values."
            problems.append(
                catalog.problem(catalog.settings, at, f"`{{{min(unknown)}}}` has no value here.", fix)
            )
    if problems:
        raise CatalogError(problems)

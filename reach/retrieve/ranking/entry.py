"""What the index reads of one route."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from reach import lang
from reach.catalog.catalog import Catalog
from reach.catalog.route import Route
from reach.lang.patterns import composed
from reach.retrieve.ranking.terms import BagOfWords, bag_of, canonical, is_latin
from reach.words import split_camel

MAX_SCHEMA_DEPTH = 4
_NAME_MARKS = re.compile(r"[_.\-/:\s]+(?:\d+\b|\d+(?=_))?")
_PREFIX = re.compile(r"\^?\(?([A-Za-z]{1,8})[-_]?\??(?:\[0-9|\\d)")
_SENTENCE_END = re.compile(r"(?<=[.;])\s+|[。；\n]")
# "For X, use other.tool": the other tool's name is no part of what this one is not for.
_POINTER = r"[,，:]?\s*<retrieval.pointer>?`?[A-Za-z]\w*[._][A-Za-z].*"


@dataclass(frozen=True, slots=True)
class IndexedRoute:
    """One route, as the texts and terms that are matched."""

    route: Route
    keywords: tuple[str, ...]
    name: str
    # Ways to say it: first the name and description, then the titles, then the examples.
    texts: tuple[str, ...]
    # The route's examples, one for one, as they are matched.
    examples: tuple[str, ...]
    # The first text, with the words of the parameters.
    detail: str
    # What it is not for: `when_not_to_use` and the counter-examples.
    against: tuple[str, ...]
    bags: tuple[BagOfWords, ...]
    name_words: list[str]
    # All that BM25 reads. English pairs have a score of their own; Chinese pairs stand for words.
    terms: list[str]


def entries_of(
    catalog: Catalog, nouns: Mapping[str, str], known: Mapping[str, IndexedRoute]
) -> list[IndexedRoute]:
    """An entry for each route. One in `known` is used again if its route has not changed."""
    entries = []
    for route in catalog.routes.values():
        if route.spec and not route.spec.stands_alone:
            continue
        domain = catalog.domains.get(route.domain or "")
        keywords = domain.keywords if domain else ()
        old = known.get(route.id)
        unchanged = old and old.keywords == keywords and old.route == route
        entries.append(old if old and unchanged else _entry(route, keywords, nouns))
    return entries


def identifier_nouns(catalog: Catalog) -> dict[str, str]:
    """The noun for each prefix: "od" stands for "order" if `order_no` has the pattern `^OD[0-9]{8}$`."""
    nouns: dict[str, str] = {}
    for contract in catalog.capabilities.values():
        for name, schema in contract.params.get("properties", {}).items():
            if "pattern" in schema and (prefix := _PREFIX.match(str(schema["pattern"]))):
                nouns.setdefault(
                    prefix[1].casefold(), lang.pattern("retrieval.number_word").sub("", words_of_name(name))
                )
    return nouns


def _entry(route: Route, keywords: tuple[str, ...], nouns: Mapping[str, str]) -> IndexedRoute:
    name = words_of_name(route.id)
    description = canonical(lang.pattern("retrieval.trigger").sub("", route.description), {})
    summary = name if description.casefold() in (name, "") else f"{name}: {description}"
    titles = route.title.values() if isinstance(route.title, dict) else [route.title or ""]
    examples = tuple(canonical(text, nouns) for text in route.examples)
    phrasings = [*(canonical(title, nouns) for title in titles), *examples]
    texts = tuple(dict.fromkeys(filter(None, (summary or route.id, *phrasings))))
    parameters = canonical(" ".join(_schema_words(route.params, MAX_SCHEMA_DEPTH)), {})
    # A domain's keywords fit all its members, so they would blur what examples tell apart.
    scripts = set(map(is_latin, examples))
    others = " ".join([parameters, *(word for word in keywords if is_latin(word) not in scripts)])
    bags = tuple(map(bag_of, texts))
    terms = [term for bag in (*bags, bag_of(others)) for term in bag.words + bag.pairs if " " not in term]
    against = [*_cases_in(route.when_not_to_use or ""), *route.counter_examples]
    return IndexedRoute(
        route=route,
        keywords=keywords,
        name=name,
        texts=texts,
        examples=examples,
        detail=f"{texts[0]} {parameters}".rstrip(),
        against=tuple(filter(None, (canonical(text, nouns) for text in against))),
        bags=bags,
        name_words=bag_of(name).words,
        terms=terms or [""],
    )


def words_of_name(name: str) -> str:
    """A name such as `getOrder` as lower-case words."""
    return _NAME_MARKS.sub(" ", name if name.islower() else split_camel(name)).strip().casefold()


def _cases_in(when_not_to_use: str) -> list[str]:
    sentences = _SENTENCE_END.split(when_not_to_use)
    return [
        lang.pattern("retrieval.warning").sub("", composed(_POINTER).sub("", sentence))
        for sentence in sentences
        if sentence
    ]


def _schema_words(schema: Any, depth: int) -> Iterator[str]:
    if not depth or not isinstance(schema, dict):
        return
    if isinstance(description := schema.get("description"), str):
        yield description
    if isinstance(values := schema.get("enum"), list):
        yield from map(str, values)
    if isinstance(synonyms := schema.get("synonyms"), dict):
        yield from (
            " ".join(map(str, said)) if isinstance(said, list) else str(said) for said in synonyms.values()
        )
    if "items" in schema:
        yield from _schema_words(schema["items"], depth)
    if isinstance(properties := schema.get("properties"), dict):
        for name, inner in properties.items():
            yield words_of_name(str(name))
            yield from _schema_words(inner, depth - 1)

"""The words for a resource or a verb that only a catalog's example requests teach."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping
from itertools import pairwise

from reach import lang
from reach.catalog.resource import Resource
from reach.query.tokens import Keys, keys_of, tokenize, word_set

MAX_EXAMPLES_READ = 50
MOSTLY = 0.75


def terms_of(example: str) -> Iterator[Keys]:
    """Its words and pairs of characters, less what looks like a name."""
    example = re.sub(r"\S+@\S+", "", example)
    tokens, small = tokenize(example.lower()), word_set("lexicon.function_words")
    for place, token in enumerate(tokens):
        if token.kind == "word" and not (place and example[token.start].isupper()):
            yield (token.key,)
    for one, other in pairwise(tokens):
        if one.kind == other.kind == "han" and one.end == other.start and not {one.text, other.text} <= small:
            yield one.key, other.key


def learned_words(
    resources: Mapping[str, Resource], examples: Mapping[str, tuple[str, ...]], known: Container[Keys]
) -> Iterator[tuple[Keys, str, str | None]]:
    """Each unknown term that the examples use of one resource; with its verb, if of one verb alone."""
    used: dict[Keys, Counter[str]] = defaultdict(Counter)
    # The only unknown word of some example, and a plural: "open reqs".
    nouns: set[Keys] = set()
    for capability, texts in examples.items():
        for text in texts[:MAX_EXAMPLES_READ]:
            unknown = {term for term in terms_of(text) if term not in known}
            for term in unknown:
                used[term][capability] += 1
            nouns |= unknown & _plurals_in(text) if len(unknown) == 1 else set()
    owners = {id: resource for resource in resources.values() for id in resource.capabilities}
    for term, counts in used.items():
        uses: Counter[str] = Counter()
        for capability in counts.keys() & owners.keys():
            uses[owners[capability].id] += counts[capability]
        if (owner := _spoken_of(resources, uses)) is None:
            continue
        verbs = [id for id, verb in owner.verbs.items() if verb.capability in counts]
        if len(counts) > 1 or (not verbs and (counts.total() > 1 or term in nouns)):
            yield term, owner.id, None
        elif len(verbs) == 1:
            yield term, owner.id, verbs[0]


def shown_verbs(
    resources: Mapping[str, Resource], examples: Mapping[str, tuple[str, ...]]
) -> Iterator[tuple[tuple[str, ...], str, str]]:
    """The words that stand where a verb does in a write's examples, with its resource and verb."""
    for resource in resources.values():
        nouns = set(map(keys_of, resource.words))
        for id, verb in resource.verbs.items():
            for text in examples.get(verb.capability, ())[:MAX_EXAMPLES_READ] if not verb.set else ():
                for words in _verbs_in(text.lower()):
                    # "Invoice Ada" makes one, but "invoice 7 paid" only names one.
                    if verb.kind == "create" or keys_of(words[0]) not in nouns:
                        yield words, resource.id, id


def _verbs_in(text: str) -> Iterator[tuple[str, ...]]:
    """The word that an example opens with, and its particle; or in Chinese, the one before an amount."""
    longer = [(a, b) for grammar in lang.grammars("word_boundaries") for a, b, _ in grammar.words_in(text)]
    for match in lang.pattern("lexicon.verb_of_an_example").finditer(text):
        rest = text[match.end() :].split()
        particles = [word for word in (*rest[:1], *rest[-1:]) if word in word_set("marks.particles")]
        if not any(start <= match.start() < end for start, end in longer):
            yield match[0], *particles[:1]


def _plurals_in(text: str) -> set[Keys]:
    grammars = [grammar for grammar in lang.grammars("inflection") if hasattr(grammar, "is_plural")]
    return {
        (token.key,) for token in tokenize(text.lower()) if any(g.is_plural(token.text) for g in grammars)
    }


def _spoken_of(resources: Mapping[str, Resource], uses: Counter[str]) -> Resource | None:
    """The one resource whose examples have a term, or that most of its other uses refer to."""

    def support(id: str) -> int:
        referring = (
            other for other in uses if id in (other, *(f.refers_to for f in resources[other].fields.values()))
        )
        return sum(uses[other] for other in referring)

    best = max(sorted(uses), key=lambda id: (support(id), uses[id]), default=None)
    return resources[best] if best and support(best) >= MOSTLY * uses.total() else None

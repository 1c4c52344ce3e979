"""Identifiers as words, and what the languages' grammars make of a document's texts."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from types import ModuleType

from reach import lang
from reach.words import split_camel

Words = tuple[str, ...]
MAX_EXPLAINING_WORDS = 4
MIN_COMPOUND_ENDING = 6
_KNOWN_SHORT_WORDS = (
    "keys",
    "identifier_endings",
    "function_words",
    "plain_short_words",
    "deadlines",
    "money",
)


@lru_cache(maxsize=50_000)
def split(name: str) -> Words:
    """The words of `dueDate`, `due_date` or `DUE-DATE`."""
    # Salesforce marks a custom name with `__c`.
    spaced = re.sub(r"(?<=\d)(?=[A-Z][a-z])", " ", split_camel(name.removesuffix("__c")))
    return tuple(re.findall(r"[^\W_]+", spaced.lower()))


@lru_cache(maxsize=50_000)
def squash(name: str) -> str:
    """One spelling for all the ways of writing a name."""
    return "".join(split(name))


@cache
def vocabulary(name: str) -> frozenset[str]:
    """One of the word lists of the languages' `api` topic."""
    return frozenset(lang.words(f"api.{name}"))


def is_among(words: Sequence[str], *lists: str) -> bool:
    """Whether a name of these words is in any of these word lists."""
    spelling = "".join(words)
    return spelling in _union(lists)


@cache
def _union(lists: Words) -> frozenset[str]:
    return frozenset().union(*map(vocabulary, lists))


def is_initials(words: Words) -> bool:
    """Whether a name is a few consonants, which say nothing by themselves."""
    return len(words) == 1 and bool(re.fullmatch(r"[b-df-hj-np-tv-z]{2,6}", words[0]))


@lru_cache(maxsize=50_000)
def written_out(said: Words, description: str = "") -> Words:
    """A name's words without abbreviations: `cust_nm` ends in name, and `dy_rt`, "Day rate", is that."""
    usual, times = lang.table("api.short_forms"), lang.table("api.short_times")
    words = [usual.get(word, (word,))[0] for word in said]
    if len(words) > 1 and words[0] in times and is_among(words[-1:], "time_words"):
        words[0] = times[words[0]][0]
    short = [word for word in words if re.fullmatch(r"[a-z][b-df-hj-np-tv-z]{1,4}|[a-z]{3}", word)]
    short = [word for word in short if not is_among([word], *_KNOWN_SHORT_WORDS)]
    # Three letters with a vowel are a word, unless the name is abbreviated elsewhere too.
    if tuple(words) == said and not any(is_initials((word,)) for word in short):
        return said
    opening = split(re.split(r"[.,;:(=]", description)[0])[:MAX_EXPLAINING_WORDS]
    return tuple(
        next((whole for whole in opening if _has_letters_of(word, whole)), word)
        if word in short and word not in opening
        else word
        for word in words
    )


def is_key_like(said: Words) -> bool:
    """Whether a name ends as that of a key does."""
    return is_among(singular(said)[-1:], "keys")


def named(names: Iterable[str], *lists: str) -> str | None:
    """The one of `names` that comes first in these word lists, however it is spelled."""
    spellings = {squash(name): name for name in reversed(list(names))}
    wanted = (word for key in lists for word in lang.words(f"api.{key}"))
    return next((spellings[word] for word in wanted if word in spellings), None)


@lru_cache(maxsize=50_000)
def says(text: str, pattern: str) -> bool:
    """Whether a text matches one of the patterns of the `api` topic."""
    return bool(lang.pattern(f"api.{pattern}").search(text.lower()))


def stated(text: str, what: str) -> str | None:
    """The `maximum`, `default` or `dictionary` that a description states, in lower case."""
    found = lang.pattern(f"api.stated_{what}").search(text.lower())
    return next(filter(None, found.groups())) if found else None


@lru_cache(maxsize=50_000)
def singular(words: Words) -> Words:
    """A noun phrase with its last word in the singular."""
    if not words:
        return ()
    # A compound, such as `salespeople`, changes as its last part does.
    irregular = (one for one in lang.table("api.plurals") if len(one) >= MIN_COMPOUND_ENDING)
    ending = next(filter(words[-1].endswith, irregular), words[-1])
    return (*words[:-1], words[-1].removesuffix(ending) + "".join(from_grammars("singular", ending)[:1]))


def is_plural(words: Words) -> bool:
    """Whether a noun phrase is in the plural."""
    return singular(words) != words


@lru_cache(maxsize=50_000)
def from_grammars(function: str, text: str, *more: Words) -> Words:
    """What a function of `lang/*/labels.py` finds in a text, in the language that the text is in."""
    return distinct(getattr(_grammar_of(text), function)(text, *more)) if text else ()


def language_of(text: str) -> str:
    """The code of the language that a text is in."""
    return _grammar_of(text).__name__.split(".")[-2]


@lru_cache(maxsize=50_000)
def _grammar_of(text: str) -> ModuleType:
    return next(grammar for grammar in reversed(lang.grammars("labels")) if grammar.is_written_in(text))


def distinct(texts: Iterable[str]) -> Words:
    """Each text that is not empty, once, in order."""
    return tuple(dict.fromkeys(filter(None, texts)))


def type_noun(name: str) -> Words:
    """The noun in a schema's name: `PurchaseOrderRespVO` and `v1.PurchaseOrder` are purchase orders."""
    words = list(split(name.rpartition(".")[2]))
    while words and (words[-1] in vocabulary("type_affixes") or words[-1].isdecimal()):
        words.pop()
    while words and (words[0] in vocabulary("type_prefixes") or re.fullmatch(r"v\d\w*", words[0])):
        words.pop(0)
    return singular(tuple(words))


def is_abbreviation(short: str, whole: str) -> bool:
    """Whether `dept` can stand for `department`: it opens alike, and has its letters in order."""
    return len(short) > 2 and _has_letters_of(short, whole)


def _has_letters_of(short: str, whole: str) -> bool:
    letters = iter(whole)
    return short[0] == whole[:1] and all(letter in letters for letter in short)


def spelled_out(words: Words) -> Words:
    """With the usual abbreviations written out."""
    return tuple(
        part for word in words for part in split(lang.table("api.abbreviations").get(word, (word,))[0])
    )


@lru_cache(maxsize=50_000)
def is_short_for(short: Words, whole: Words) -> bool:
    """Whether a path's noun can mean a type: `repo` a repository, `pull` a pull request."""
    one, other = "".join(short), "".join(whole)
    if not one or not other:
        return False
    return one == other or (len(one) > 2 and other.startswith(one)) or whole[-len(short) :] == short

"""Find the words of a request that stand for an earlier result, or that name a list to go through."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal

from reach import lang
from reach.clauses import split_clauses
from reach.words import simplified, terms

BackReferenceKind = Literal["each", "plural", "whole", "perhaps"]
_KINDS: tuple[BackReferenceKind, ...] = ("each", "plural", "whole", "perhaps")
_QUOTED = re.compile(r"""(?<!\w)'[^'\n]{1,500}'(?!\w)|"[^"]{1,2000}"|“[^”]{1,2000}”""")
# What follows a colon or a line break is the request's own material: "translate this: …".
_OWN_MATERIAL = re.compile(r"(?:[:\n](?![/\d])|：)\s*\S")


@dataclass(frozen=True, slots=True)
class BackReference:
    """Words that point back. Unless it is `sure`, they may point at something in the request itself."""

    kind: BackReferenceKind
    start: int
    end: int
    sure: bool


@cache
def patterns(name: str) -> tuple[re.Pattern[str], ...]:
    """Each language's patterns of this name, one by one, since they have groups of the same names."""
    entries = lang.entries(f"agents.{name}")
    sources = [source for entry in entries for source in (entry if isinstance(entry, list) else [entry])]
    return tuple(re.compile(source, re.ASCII | re.IGNORECASE | re.DOTALL) for source in sources)


def search(name: str, text: str) -> re.Match[str] | None:
    """The first place where any pattern of this name fits."""
    found = filter(None, (pattern.search(simplified(text)) for pattern in patterns(name)))
    return min(found, key=lambda match: match.start(), default=None)


def find_mention(text: str) -> BackReference | None:
    """The words that refer to a result, if there are any outside quotes."""
    bare = _QUOTED.sub(lambda quote: "#" * len(quote[0]), text)
    material = _OWN_MATERIAL.search(bare)
    for kind in _KINDS:
        if match := search(kind, bare[: material.start()] if material else bare):
            if material:
                return None
            # After another clause, or beside a quotation, the pronoun may have its noun at hand.
            first = all(piece.end > match.start() for piece in split_clauses(bare))
            return BackReference(kind, *match.span(), sure=first and bare == text and kind != "perhaps")
    return None


def is_object(text: str, mention: BackReference) -> bool:
    """Whether the words are a verb's object. "Comment on it" is about a thing, and does not hand it on."""
    return not search("preposition", text[: mention.start])


def moves_a_text(text: str, mention: BackReference) -> bool:
    """Whether the words are the object of a verb such as "send", "post" or "save"."""
    return is_object(text, mention) and search("transfer", text) is not None


def find_each_of(text: str, title: str) -> BackReference | None:
    """Find words such as "each issue", where `title` is that of a list of issues."""
    match = search("each_noun", text)
    if match and set(terms(match["noun"])) <= set(terms(title)):
        return BackReference("each", *match.span(), sure=False)
    return None


def requests_for_each(text: str) -> dict[str, str]:
    """For "the forecast for each of Paris and Rome": each item, and the request as if it named no other."""
    match = next(filter(None, (pattern.search(simplified(text)) for pattern in patterns("named_list"))), None)
    if match is None or find_mention(match[0]):
        return {}
    separator = "|".join(pattern.pattern for pattern in patterns("list_separator"))
    *items, last = (item.strip() for item in re.split(separator, text[slice(*match.span("list"))]))
    name = _last_item(last, items)
    before, after = text[: match.start("list")], last[len(name) :] + text[match.end("list") :]
    for marker in patterns("list_marker"):
        before, after = marker.sub("", before), marker.sub("", after)
    return {item: f"{before}{item}{after}" for item in (*items, name) if item}


def _last_item(words: str, others: list[str]) -> str:
    """The last item runs on into the rest of the request: "Rome tomorrow"."""
    if all(other[:1].isupper() for other in others) and (
        name := re.match(r"[A-Z]\S*(?: [A-Z\d]\S*)*", words)
    ):
        return name[0]
    end = search("list_end", words)
    return words[: end.start()] if end and end.start() else words

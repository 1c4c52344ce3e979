"""An operation's title, description and first examples: words that a person, and the router, can read."""

import html
import re
from functools import lru_cache
from typing import Any

from reach import lang
from reach.inference import Endpoint
from reach.inference.names import is_plural, says, split
from reach.tuning.importers.openapi.operations import Operation

MAX_CHARS = 300
MAX_TITLE_CHARS = 80
MAX_KINDS = 4
_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()]*\)")
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>|\*\*|`|^#+ ", re.MULTILINE)
_STOPS = (".", "。", "!", "?", "…")


def plain_words(text: Any) -> str:
    """The opening of a description, without markup, and without the asides that say nothing of its use."""
    return _opening(str(text or "")[: 10 * MAX_CHARS])


# A large document repeats each of its schemas' descriptions in hundreds of operations.
@lru_cache(maxsize=20_000)
def _opening(text: str) -> str:
    paragraphs = re.split(r"\n\s*\n", text)
    cleaned = (
        " ".join(html.unescape(_MARKUP.sub("", _LINK.sub(r"\1", part))).split()) for part in paragraphs
    )
    opening = next((part for part in cleaned if part and not says(part, "aside")), "")
    if len(opening) <= MAX_CHARS:
        return opening
    sentences = re.match(r".*[.。](?=\s|[^\x00-\x7f])", opening[:MAX_CHARS])
    return sentences[0] if sentences else opening[:MAX_CHARS].rsplit(" ", 1)[0] + "…"


def wording_of(operation: Operation, endpoint: Endpoint) -> tuple[str, str]:
    """A title and a description. Without a summary, they are made from the id and the address."""
    summary, details = (plain_words(operation.raw.get(key)) for key in ("summary", "description"))
    # Identifiers are English, whatever the document's language.
    grammar = lang.grammars("phrasings")[0]
    steps = [(step.words, bool(step.arguments)) for step in endpoint.steps if step.words]
    short = summary if len(summary) <= MAX_TITLE_CHARS else re.split(r"\. |。", summary)[0]
    if 0 < len(short) <= MAX_TITLE_CHARS:
        title = short.rstrip(".。")
    else:
        id = split(operation.id) if "operationId" in operation.raw else ()
        verb = (
            "list"
            if endpoint.gives_many and not endpoint.writes
            else (*endpoint.operation, endpoint.method.lower())[0]
        )
        title = grammar.title(id, verb, steps) or operation.id
    opening = summary or grammar.description(title, steps)
    if not details or details.rstrip(".") in opening:
        return title, _sentence(opening)
    return title, _sentence(details if opening.rstrip(".") in details else f"{_sentence(opening)} {details}")


def _sentence(text: str) -> str:
    return text if text.endswith(_STOPS) else f"{text}."


def examples_of(endpoint: Endpoint) -> list[str]:
    """Its neighbours differ from it by one verb or one plural, which only examples teach the router."""
    picked = [step.noun for step in endpoint.steps[:-1] if step.arguments]
    owner = " ".join(picked[-1]) if picked else ""
    examples = (
        example
        for title in _titles(endpoint)
        for grammar in lang.grammars("phrasings")
        for example in grammar.examples(title, owner, not endpoint.writes, endpoint.gives_many)
    )
    return list(dict.fromkeys([*examples, *_by_address(endpoint)]))


def _titles(endpoint: Endpoint) -> list[str]:
    """Its title, once for each verb of "Start/Resume", and for each thing that `/top/{type}` may list."""
    title = endpoint.titles[0]
    first, _, rest = title.partition(" ")
    last = endpoint.steps[-1] if endpoint.steps else None
    picked = [endpoint.inputs[name] for name in last.arguments if name in endpoint.inputs] if last else []
    kinds = [split(str(value)) for one in picked for value in one.shape.choices[:MAX_KINDS]]
    listed = [
        " ".join((first, *last.words, *kind))
        for kind in kinds
        if last and is_plural(kind) and not endpoint.writes
    ]
    return [*(f"{verb} {rest}" for verb in first.split("/")), *listed]


def _by_address(endpoint: Endpoint) -> list[str]:
    """`/player/play` is asked for as "play", though its title never says so."""
    last = endpoint.steps[-1] if len(endpoint.steps) > 1 else None
    if not endpoint.writes or endpoint.deletes or last is None or last.arguments or is_plural(last.words):
        return []
    is_new = endpoint.titles[0].isascii() and not set(last.words) & set(split(endpoint.titles[0]))
    return [" ".join(last.words)] if is_new and not last.words[-1].endswith("ing") else []

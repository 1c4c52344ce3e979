"""Which of a tool's arguments takes a result: a text as a whole, or a key from each row."""

from collections.abc import Mapping
from typing import Any

from reach import lang
from reach.catalog import Catalog, Contract
from reach.catalog.route import missing_arguments
from reach.engine.flow.references import BackReference, is_object, moves_a_text, search
from reach.plan import is_identifier
from reach.query.schema import schema_of
from reach.types.task import Task
from reach.words import terms

_NOT_FREE = ("enum", "pattern", "format", "sensitive")


def text_argument(
    contract: Contract, given: Mapping[str, Any], text: str, mention: BackReference
) -> str | None:
    """The argument that takes the result's words, unless the pronoun is likelier to mean a row."""
    schema = contract.open_params
    properties = schema.get("properties", {})
    free = {
        name: str(about.get("title", ""))
        for name, about in properties.items()
        if about.get("type") == "string" and about.keys().isdisjoint(_NOT_FREE)
        if _is_open(given.get(name), text[mention.start : mention.end])
    }
    if not (name := _likeliest(free)) or not is_object(text, mention):
        return None
    required, moves = name in schema.get("required", ()), moves_a_text(text, mention)
    carried = any(is_identifier(n, properties.get(n)) and str(v) not in text for n, v in given.items())
    if carried or _missing_keys(contract, given):
        return name if moves and required else None
    return name if moves or (required and not contract.writes and mention.kind != "perhaps") else None


def key_argument(
    contract: Contract, given: Mapping[str, Any], text: str, mention: BackReference
) -> str | None:
    """The one identifier that the call lacks, unless the text narrows the list."""
    keys = _missing_keys(contract, given)
    narrows = search("narrows_before", text[: mention.start]) or search(
        "narrows_after", text[mention.start :]
    )
    return keys[0] if len(keys) == 1 and not narrows else None


def text_argument_of_task(task: Task, catalog: Catalog, text: str, mention: BackReference) -> str | None:
    """The text that a task's verb needs, where the request puts a result in it: "post that as a comment"."""
    resource = schema_of(catalog).resources.get(task.resource)
    verb = resource.verbs.get(task.verb or "") if resource else None
    if verb is None or not moves_a_text(text, mention):
        return None
    words = text[mention.start : mention.end]
    return _likeliest(
        {
            name: " ".join(argument.words[:1])
            for name, argument in verb.arguments.items()
            if (value := task.values.get(name)) is None or (value.of is None and _is_open(value.value, words))
            if value is not None or argument.required
        }
    )


def _is_open(value: Any, words: str) -> bool:
    """Whether an argument has no value, or only the very words that refer to the result."""
    given, words = str(words if value is None else value).casefold(), words.casefold()
    return given.startswith(words) or words.endswith(given)


def _likeliest(titles: Mapping[str, str]) -> str | None:
    for word in lang.words("agents.text_arguments"):
        for name, title in titles.items():
            if terms(word)[-1:] in (terms(name)[-1:], terms(title)[-1:]):
                return name
    return None


def _missing_keys(contract: Contract, given: Mapping[str, Any]) -> list[str]:
    properties = contract.params.get("properties", {})
    missing = missing_arguments(contract.open_params, given)
    return [name for name in missing if is_identifier(name, properties.get(name))]

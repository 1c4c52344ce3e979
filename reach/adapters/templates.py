"""`{name}` in an `adapter` block stands for the argument of that name."""

from collections.abc import Iterator, Mapping
from typing import Any

from reach.adapters.base import Refused
from reach.adapters.messages import ErrorText
from reach.catalog import Contract
from reach.catalog.validation import LocatedProblem, suggest
from reach.jsonio import as_text
from reach.text import PLACEHOLDER

ABSENT: Any = object()


def sole_name(template: Any) -> str | None:
    """The argument's name, if the template is one placeholder and nothing else."""
    match = PLACEHOLDER.fullmatch(template) if isinstance(template, str) else None
    return match[1] if match else None


def names_in(template: Any) -> Iterator[str]:
    """The arguments that a template names."""
    if isinstance(template, str):
        yield from PLACEHOLDER.findall(template)
    elif isinstance(template, dict | list | tuple):
        for inner in template.values() if isinstance(template, dict) else template:
            yield from names_in(inner)


def render(template: Any, arguments: Mapping[str, Any]) -> Any:
    """A lone placeholder keeps its argument's type. What names an absent argument is left out."""
    if isinstance(template, dict):
        pairs = ((key, render(inner, arguments)) for key, inner in template.items())
        return {key: value for key, value in pairs if value is not ABSENT} or (ABSENT if template else {})
    if isinstance(template, list | tuple):
        return [value for inner in template if (value := render(inner, arguments)) is not ABSENT]
    if not isinstance(template, str):
        return template
    if name := sole_name(template):
        return arguments.get(name, ABSENT)
    if any(arguments.get(name) is None for name in PLACEHOLDER.findall(template)):
        return ABSENT
    return PLACEHOLDER.sub(lambda match: as_text(arguments[match[1]]), template)


def render_mapping(template: Mapping[str, Any], arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Renders a mapping, which stays one even if nothing is left of it."""
    rendered = render(template, arguments) if template else ABSENT
    return {} if rendered is ABSENT else rendered


def one_line(name: str, value: Any) -> str:
    """Text that is safe in a header."""
    text = as_text(value)
    if not text.isprintable() and any(character < " " or character == "\x7f" for character in text):
        raise Refused("invalid_argument", ErrorText("control_character", name=name))
    return text


def unknown_names(contract: Contract, key: str, template: Any) -> Iterator[LocatedProblem]:
    """Placeholders that name no argument."""
    known = {*contract.params.get("properties", {}), *contract.bind}
    for name in dict.fromkeys(names_in(template)):
        if name not in known:
            fix = suggest(name, known, "Declare it under `params.properties`.")
            yield [key], f"There is no argument `{name}`.", fix
    for name in _unquoted(template):
        if name in known:
            yield [key], f"YAML reads `{{{name}}}` as a mapping.", f'Put quotes around it: "{{{name}}}".'


def _unquoted(template: Any) -> Iterator[str]:
    if isinstance(template, dict) and list(template.values()) == [None]:
        yield from template
    elif isinstance(template, dict | list | tuple):
        for inner in template.values() if isinstance(template, dict) else template:
            yield from _unquoted(inner)

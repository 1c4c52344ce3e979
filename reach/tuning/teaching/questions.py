"""What the model is asked, and the form of its answer. It is sent descriptions and schemas, and no rows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator

from reach.assist.prompts import describe
from reach.catalog import Catalog, Contract
from reach.catalog.resource import Attribute, Resource
from reach.errors import InputError
from reach.jsonio import digest
from reach.query.schema import by_prominence, capabilities_in
from reach.text import language_of

CAPABILITIES_AT_ONCE = 12
MAX_FIELDS = 40
MAX_WORDS = 10
MAX_TEXT_CHARS = 200
MAX_DESCRIPTION_CHARS = 1500
# A language counts as the users' if this share of the catalog is written in it.
LEAST_SHARE = 0.2

_RULES = (
    "You teach a request parser how the people who use a system talk. Write in each of these languages: "
    "{languages}. Reply with one JSON object and nothing else. Leave out any key that you have nothing for.\n"
    '"capabilities": by id, {{"examples": 5 short, varied requests a language, as users type them, with '
    'invented names and values; "level": "read" if it changes nothing, "dangerous" if it moves money or '
    'destroys what cannot be had back, else "write"; for a change, "preview": {{language: a question that '
    "confirms it, with each required {{argument}}}}}}"
)
_RESOURCE_RULES = """
"words": what people call one such thing, in the singular, everyday synonyms too
"label": the fields that together name one row to a person, if any do
"fields": {field: what people call it}; "codes": {field: {code: words for that state}}
"verbs": {verb: the verbs and short phrases with which people ask for it}
Each of these is a list of words. Give no word that could as well mean another thing, field, code or verb.
"references": {field: thing} for any field that holds the id of another thing, and is not shown as "a thing"
"time": the date field that a bare "today" or "last week" is about, if any is"""


def _as_words(value: Any) -> list[str]:
    """Lists are taken by language or flat. Whatever is not one short line is left out."""
    if isinstance(value, dict):
        return [word for inner in value.values() for word in _as_words(inner)]
    texts = (
        " ".join(item.split())
        for item in (value if isinstance(value, list) else [value])
        if type(item) is str
    )
    return [text for text in texts if 0 < len(text) <= MAX_TEXT_CHARS and text.isprintable()][: 3 * MAX_WORDS]


WordList = Annotated[list[str], BeforeValidator(_as_words)]


class CapabilityLesson(BaseModel):
    """What the model says of one capability."""

    examples: WordList = []
    level: Literal["read", "write", "dangerous"] | None = None
    preview: dict[str, str] | str | None = None


class Lesson(BaseModel):
    """The model's answer to one question."""

    capabilities: dict[str, CapabilityLesson] = {}
    words: WordList = []
    label: WordList = []
    fields: dict[str, WordList] = {}
    codes: dict[str, dict[str, WordList]] = {}
    verbs: dict[str, WordList] = {}
    references: dict[str, WordList] = {}
    time: WordList = []


@dataclass(frozen=True, slots=True)
class TeachingPrompt:
    """One prompt: about a few capabilities, and perhaps the resource that they belong to."""

    resource: str | None
    capabilities: tuple[str, ...]
    rules: str
    text: str

    @property
    def key(self) -> str:
        """It changes with the schemas and the languages, and not with anything that is taught."""
        return digest(self.rules, self.text)

    @property
    def title(self) -> str:
        """A name for it, in a report."""
        return self.resource or self.capabilities[0]


def languages_of(catalog: Catalog) -> list[str]:
    """The languages in which the catalog's descriptions and examples are written."""
    counts = Counter(language_of(" ".join([r.description, *r.examples[:3]])) for r in catalog.routes.values())
    return sorted(code for code, count in counts.items() if count >= LEAST_SHARE * counts.total()) or ["en"]


def questions_for(
    catalog: Catalog, languages: Sequence[str], only: Sequence[str] = ()
) -> list[TeachingPrompt]:
    """A question for each resource, and for each few other capabilities. `only` holds ids of either."""
    if unknown := set(only) - catalog.capabilities.keys() - catalog.resources.keys():
        raise InputError(f"`{min(unknown)}` is neither a resource nor a capability.")
    rules = _RULES.format(languages=", ".join(languages))
    left = {id: c for id, c in catalog.capabilities.items() if catalog.file_of(c) and not c.delegates}
    groups: list[tuple[Resource | None, list[Contract]]] = [
        (resource, [left.pop(id) for id in sorted(capabilities_in([resource])) if id in left])
        for resource in catalog.resources.values()
    ]
    groups.append((None, sorted(left.values(), key=lambda contract: (contract.domain or "", contract.id))))
    questions = []
    for resource, contracts in groups:
        about = resource if resource and (not only or resource.id in only) else None
        wanted = [contract for contract in contracts if about or not only or contract.id in only]
        for start in range(0, max(len(wanted), bool(about)), CAPABILITIES_AT_ONCE):
            batch, first = wanted[start : start + CAPABILITIES_AT_ONCE], about if not start else None
            lines = [*_system(catalog), *(_resource(first) if first else ()), "Capabilities:"]
            lines += [describe(catalog.routes[contract.id])[:MAX_DESCRIPTION_CHARS] for contract in batch]
            ids, own_rules = tuple(contract.id for contract in batch), rules + _RESOURCE_RULES * bool(first)
            questions.append(TeachingPrompt(first.id if first else None, ids, own_rules, "\n".join(lines)))
    return questions


def _system(catalog: Catalog) -> Iterator[str]:
    if catalog.settings.description:
        yield f"System: {catalog.settings.description}"
    if catalog.resources:
        yield f"Its things: {', '.join(list(catalog.resources)[:100])}"


def _resource(resource: Resource) -> Iterator[str]:
    yield f"Thing: {resource.id}. {resource.description or ''}".strip()
    names = [name for name in by_prominence(resource) if resource.fields[name].format != "url"][:MAX_FIELDS]
    yield f"Fields: {'; '.join(_field(name, resource.fields[name]) for name in names)}"
    for name, verb in resource.verbs.items():
        fixed = "".join(f" {argument}={value}" for argument, value in verb.set.items())
        yield f"Verb {name}: {verb.capability}{fixed}"


def _field(name: str, attribute: Attribute) -> str:
    # A code's first word is the document's. Teaching only ever adds words after it.
    codes = [
        f"{code}={words[0]}" if words and code.isdigit() else code for code, words in attribute.codes.items()
    ]
    kind = f"a {attribute.refers_to}" if attribute.refers_to else "|".join(codes) or attribute.type
    return f"{name} ({kind})"

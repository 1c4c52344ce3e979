"""All that an editor can change. An edit names no file and no other key, so it can reach nothing else."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from reach.limits import MAX_TEXT_CHARS

Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_TEXT_CHARS)]
NonEmptyText = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TEXT_CHARS)
]
# What can be viewed, and so has a version. A `wording` is a request, and a `word` a part of one.
Subject = Literal["domain", "route", "resource", "wording", "word"]


class _Closed(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class ExpansionRule(_Closed):
    """One of a domain's expansion rules."""

    domains: list[NonEmptyText] = []
    capabilities: list[NonEmptyText] = []
    when: list[NonEmptyText] = []


class DomainText(_Closed):
    """The editable keys of a domain."""

    description: Text = ""
    keywords: list[NonEmptyText] = []
    expand: list[ExpansionRule] = []


class RouteText(_Closed):
    """The editable keys of a capability or an intent."""

    description: Text = ""
    when_not_to_use: Text = ""
    examples: list[NonEmptyText] = []
    counter_examples: list[NonEmptyText] = []
    # As the file has them; the catalog's own models check them.
    cases: list[dict[str, Any] | str] = []


class FieldText(_Closed):
    """What people call a field, and each of its stored values."""

    words: list[NonEmptyText] = []
    codes: dict[NonEmptyText, list[NonEmptyText]] = {}


class VerbText(_Closed):
    """How people ask for a verb."""

    words: list[NonEmptyText] = []


class NewVerb(_Closed):
    """A verb that sets one field to one value, through the update named by `through`."""

    words: list[NonEmptyText] = Field(min_length=1)
    through: str
    argument: str
    value: NonEmptyText


class ResourceText(_Closed):
    """The editable keys of a resource. Fields and verbs that are not named stay as they are."""

    words: list[NonEmptyText] = []
    show: list[NonEmptyText] = []
    fields: dict[str, FieldText] = {}
    verbs: dict[str, VerbText] = {}
    new_verbs: list[NewVerb] = []


class _Versioned(_Closed):
    # Of the subject as the editor saw it. An edit that only adds needs none.
    version: str = ""


class DomainEdit(_Versioned):
    """Changes the keys given in `text`."""

    kind: Literal["domain"]
    id: str
    text: DomainText


class RouteEdit(_Versioned):
    """Changes the keys given in `text`."""

    kind: Literal["route"]
    id: str
    text: RouteText


class ResourceEdit(_Versioned):
    """Changes the keys given in `text`."""

    kind: Literal["resource"]
    id: str
    text: ResourceText


class LabelledRequest(_Versioned):
    """A request, and what it should lead to: nothing, if it is out of scope."""

    kind: Literal["example", "counter_example", "case"]
    text: NonEmptyText
    expect: list[str] = []
    # For a counter-example: the routes that it must not lead to.
    against: list[str] = []


class WordTarget(_Closed):
    """What a word can stand for: a domain, a resource, or a resource's verb, field or code."""

    domain: str | None = None
    resource: str | None = None
    verb: str | None = None
    field: str | None = None
    code: str | None = None


class WordLesson(_Versioned):
    """A word, and what it stands for."""

    kind: Literal["word"]
    text: NonEmptyText
    means: WordTarget


Edit = Annotated[
    DomainEdit | RouteEdit | ResourceEdit | LabelledRequest | WordLesson, Field(discriminator="kind")
]

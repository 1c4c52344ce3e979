"""What the routes take and give, where no shared type says it already."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from reach import lang
from reach.limits import MAX_NAME_CHARS, MAX_TEXT_CHARS

MAX_TOKEN_TTL_S = 3600
# Many systems number their users.
_Id = Annotated[str, BeforeValidator(lambda value: str(value) if type(value) is int else value)]
_Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME_CHARS)]
# The engine enforces the limit, in its own words.
_Text = Annotated[str, Field(json_schema_extra={"minLength": 1, "maxLength": MAX_TEXT_CHARS})]


def _installed(language: str) -> str:
    if language not in lang.languages():
        raise ValueError(f"should be one of {', '.join(lang.languages())}")
    return language


_Language = Annotated[str, AfterValidator(_installed), Field(json_schema_extra={"enum": [*lang.languages()]})]


def _example(**fields: Any) -> ConfigDict:
    """What the docs page offers to send; otherwise it fills every field with "string"."""
    return ConfigDict(json_schema_extra={"examples": [fields]})


class Body(BaseModel):
    """What any request may carry."""

    # A misspelt `dry_run` must not run the call.
    model_config = ConfigDict(extra="forbid", strict=True) | _example(user="alice")

    user: _Id | None = Field(None, description="The end user, as the caller knows them.")
    session: _Id | None = Field(None, description="One conversation.")
    attributes: dict[str, Any] | None = Field(None, description="The user's, for `bind` and approval rules.")
    credentials: dict[str, str] | None = Field(None, description="The user's own, by upstream. Never stored.")
    trace_path: list[str] | None = Field(None, description="The agents that the request has passed.")
    now: str | None = Field(None, description="The user's time: ISO 8601 with an offset.")
    timezone: str | None = Field(None, description="Such as Asia/Shanghai.")
    language: _Language | None = Field(None, description="For previews and hints.")


class ParseBody(Body):
    """A request in words."""

    model_config = _example(text="What can you do?", user="alice")

    text: _Text


class TaskParseBody(ParseBody):
    """A request in words, to be read and not carried out."""

    tasks: bool = Field(False, description="Read rows to link names, and give the request's tasks as `plan`.")


class AskBody(ParseBody):
    """A request in words, to act on."""

    context: Literal["required", "optional", "one_shot"] = Field(
        "optional", description="How long this turn stays in the session's context."
    )


class SliceBody(Body):
    """A text or a chat to find capabilities for."""

    model_config = ParseBody.model_config

    text: _Text | None = None
    messages: list[dict[str, Any]] | None = Field(None, description="An OpenAI history, in place of `text`.")
    k: int | None = Field(None, ge=1, description="Replaces `max_tools`, and counts expansions.")
    always: list[str] | None = Field(None, description="Capabilities to include whatever the request.")
    offset: int = Field(0, ge=0, description="An earlier slice's `next_offset`.")


class CallBody(Body):
    """One call."""

    model_config = _example(capability="ID", arguments={}, user="alice")

    capability: str = Field(description="An id or a tool name.")
    arguments: dict[str, Any] = {}
    dry_run: bool = False


class DecisionBody(Body):
    """A yes or a no."""

    model_config = _example(approve=True, user="alice")

    approve: bool


class SettleBody(Body):
    """An approver's finding on an unknown write."""

    model_config = _example(succeeded=True)

    succeeded: bool = Field(description="Whether the write did happen.")


class ResumeBody(Body):
    """What a waiting call needs to go on."""

    answer: _Text | None = Field(None, description="The user's answer to a peer agent's question.")


class FeedbackBody(Body):
    """Where an ask should have gone."""

    model_config = _example(id="ID", expected="ID", user="alice")

    id: _Name = Field(description="The ask's id.")
    expected: _Name | list[_Name] | None = Field(description="The right action or actions; null for none.")


class TokenBody(Body):
    """The rights and the life of a token to mint."""

    model_config = _example(scopes=["order.*"], user="alice")

    scopes: list[_Name] = Field(min_length=1, max_length=1000, description="Within the caller's own.")
    roles: list[_Name] = Field(
        [], max_length=100, description="Of the caller's; not approver, admin or editor."
    )
    ttl_s: float = Field(900, gt=0, le=MAX_TOKEN_TTL_S)


class Token(BaseModel):
    """A minted token."""

    token: str
    user: str | None
    scopes: list[str]
    expires_at: str


class Capability(BaseModel):
    """A capability, as its caller sees it."""

    id: str
    tool_name: str
    version: str
    title: str | None
    description: str
    when_not_to_use: str | None
    domain: str | None
    level: Literal["read", "write", "dangerous"]
    requires_confirmation: bool
    deprecated: bool | str
    params: dict[str, Any]


class Capabilities(BaseModel):
    """The capabilities that a caller may use."""

    capabilities: list[Capability]


class SessionContext(BaseModel):
    """What a model would be told of a session."""

    items: list[dict[str, Any]]
    tokens: int


class Done(BaseModel):
    """A plain acknowledgement."""

    ok: bool = True


class Health(BaseModel):
    """A sign of life."""

    status: Literal["ok"] = "ok"
    capabilities: int
    catalog_problems: int = Field(description="Of a broken edit; the last good catalog is still serving.")

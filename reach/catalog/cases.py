"""Regression cases: what is said, and what should come of it."""

from typing import Any, Literal, Self

from pydantic import AwareDatetime, model_validator

from reach.catalog.base import Model, Name, Texts
from reach.types.answer import AskStatus


class ExpectedCall(Model):
    """A capability or an intent, and the arguments that it should get."""

    tool: Name
    arguments: dict[str, Any] | None = None
    """For each argument its value, or a list of acceptable ones, where "" means that it may be left out."""

    @model_validator(mode="before")
    @classmethod
    def _from_its_id(cls, value: Any) -> Any:
        return {"tool": value} if isinstance(value, str) else value


class ScriptedResult(Model):
    """What a capability answers while a case runs."""

    result: Any = None
    error: Literal["timeout", "upstream_error", "business_error", "denied", "not_found"] | None = None
    code: int | str | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_its_error(cls, value: Any) -> Any:
        return {"error": value} if isinstance(value, str) else value


class CaseTurn(Model):
    """One message, and what should come of it."""

    text: str
    expect: tuple[ExpectedCall, ...] | None = None
    """The intents, in order. Empty means that nothing should be acted on."""
    status: AskStatus | None = None
    calls: Texts | None = None
    """The capabilities of the answer's steps, in order."""
    writes: tuple[ExpectedCall, ...] | None = None
    """Every write that this turn sends, in any order, each with at least these arguments."""
    unused: Texts | None = None
    """The words that the answer should name as not understood."""
    reply_has: Texts = ()
    reply_lacks: Texts = ()

    @model_validator(mode="before")
    @classmethod
    def _from_shorter_forms(cls, value: Any) -> Any:
        if isinstance(value, dict):
            return value | {
                key: [value[key]] for key in ("expect", "writes") if isinstance(value.get(key), str)
            }
        return {"text": value} if isinstance(value, str) else value


class Case(CaseTurn):
    """A request or a conversation. With no `expect`, it should lead to the intent whose file holds it."""

    id: str | None = None
    text: str = ""
    turns: tuple[CaseTurn, ...] = ()
    """A conversation, in place of `text`."""
    script: dict[Name, ScriptedResult] = {}
    """By capability. The others answer with their contracts' `examples`."""
    rows: dict[Name, tuple[dict[str, Any], ...]] = {}
    """By resource: the rows that its reads give, and its verbs change."""
    user: str = "tester"
    now: AwareDatetime | None = None
    offered: Texts | None = None
    """With an empty `expect`: only these capabilities must not be acted on."""

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if bool(self.text.strip()) == bool(self.turns):
            raise ValueError("needs either `text` or `turns`")
        return self

    @property
    def conversation(self) -> tuple[CaseTurn, ...]:
        """Its turns; a lone `text` is one."""
        return self.turns or (self,)

    @property
    def needs_running(self) -> bool:
        """Whether it must go through the whole engine. Otherwise parsing it is enough."""
        checks_a_list = any(listed is not None for listed in (self.calls, self.writes, self.unused))
        return checks_a_list or any(
            (self.turns, self.script, self.rows, self.status, self.reply_has, self.reply_lacks)
        )

"""What passes between agents: a result that is handed on, the items of a fan-out, and a hand-off."""

import re
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from reach.jsonio import dumps
from reach.rows import at_path, rows_path

# The argument of a delegation that carries an attachment. No contract declares it.
ATTACHMENT = "attachment"
_LIST_ITEM = re.compile(r"^[ \t]*(?:[-*•]|\d{1,3}[.)])[ \t]+(\S.*)$", re.MULTILINE)


class Attachment(BaseModel, extra="forbid"):
    """A result that goes on to a peer or a tool."""

    title: str = ""
    # Set if it is not the whole result; it says what is missing.
    trimmed: str | None = None
    # How many rows the whole result has, if some were left out.
    total: int | None = None
    data: Any = None
    # The result as the user read it.
    text: str = ""

    @property
    def rows(self) -> list[Any] | None:
        """The list that it holds, if any: rows, plain values, or the bullets of a text."""
        if isinstance(self.data, list):
            return self.data
        if (path := rows_path(self.data)) is not None:
            return list(at_path(self.data, path))
        return (_LIST_ITEM.findall(self.text) or None) if self.data is None else None

    def as_text(self) -> str:
        """The part of a message that carries it: plain words if it has no data, and otherwise JSON."""
        if self.data is None:
            return f"{self.text}\n[{self.trimmed}]" if self.trimmed else self.text
        return dumps(self.model_dump(exclude={"text"}, exclude_defaults=True)).decode()

    @classmethod
    def from_text(cls, text: str) -> "Attachment":
        """The reverse of `as_text`. Any other text is taken as it is."""
        try:
            found = cls.model_validate_json(text)
        except ValidationError:
            return cls(text=text)
        return found.model_copy(update={"text": found.text or dumps(found.data).decode()})


class FanoutItem(BaseModel):
    """One call of a fan-out: its name in replies, and the arguments that are its own."""

    label: str = ""
    arguments: dict[str, Any]


class Reference(BaseModel):
    """Words of a request that stand for a result or a list, and what they have been resolved to."""

    words: str
    # The call is made once for each item.
    each: bool = False
    # The argument that takes the result or, for each row, the field of that name.
    argument: str = ATTACHMENT
    # pending: an earlier goal has yet to give the result. missing: there is nothing to refer to.
    state: Literal["pending", "resolved", "missing", "failed", "empty"] = "pending"
    items: list[FanoutItem] = []
    # Tells the user what was left out.
    note: str | None = None


class RecentResults(BaseModel):
    """What "that" and "each of them" stand for in a session's next message."""

    latest: Attachment | None = None
    # The list that `latest` was made from, if `latest` is no list itself.
    source: Attachment | None = None


class Handoff(BaseModel):
    """The peer that has a session's conversation."""

    capability: str
    name: str
    # The A2A context that all its messages share.
    context: str

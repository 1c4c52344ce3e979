"""What the console's routes take."""

from typing import Annotated, Literal

from pydantic import Field

from reach.limits import MAX_NAME_CHARS, MAX_TEXT_CHARS
from reach.serve.rest.bodies import Body, ParseBody
from reach.tuning.editing.edits import Edit, NonEmptyText, Subject
from reach.tuning.inbox import MAX_DOUBTS, Tab

_Id = Annotated[str, Field(max_length=MAX_NAME_CHARS)]


class IdBody(Body):
    """Names an ask, a call or a change."""

    id: _Id


class ExplainBody(ParseBody):
    """A request to explain."""

    # A logged ask, whose caller, user and time stand in for this request's.
    like: _Id | None = None
    # For one that is about to be asked: no read is made, and no model is called.
    quick: bool = False


class ConversationBody(Body):
    """The playground's session, and its asks that wait on somebody else."""

    waiting: list[_Id] = Field([], max_length=20)


class TextBody(Body):
    """Something whose editable text is wanted."""

    kind: Subject
    id: NonEmptyText


class EditsBody(Body):
    """Edits to preview or to save."""

    edits: list[Edit] = Field(min_length=1, max_length=500)
    # For a save: the texts of the cases that may break.
    accept: list[str] = []
    # For a preview: requests to try before and after, and whether recent ones are tried too.
    typed: list[NonEmptyText] = Field([], max_length=20)
    recent: bool = True


class UndoBody(IdBody):
    """A change to take back, and the texts of the cases that may break."""

    accept: list[str] = []


class ExportBody(Body):
    """The changes for a patch; by default, all that have not been exported."""

    ids: list[str] | None = None


class InboxBody(Body):
    """One tab of the inbox."""

    limit: int = Field(20, ge=1, le=MAX_DOUBTS)
    reason: Tab | None = None


class DismissBody(Body):
    """Requests, or unused `words`, to hide or to show again."""

    texts: list[str] = Field(min_length=1, max_length=MAX_DOUBTS)
    words: bool = False
    restore: bool = False


class TracesBody(Body):
    """A search of the event log."""

    text: str = Field("", max_length=MAX_TEXT_CHARS)
    # Whose requests; `user` would say who is searching.
    asked_by: _Id = ""
    kind: Literal["ask", "call"] | None = None
    before: float | None = None
    limit: int = Field(50, ge=1, le=1000)


class ApprovalsBody(Body):
    """A page of the calls that wait, and the ids of those that are on the approver's screen."""

    offset: int = Field(0, ge=0)
    limit: int = Field(20, ge=1, le=100)
    shown: list[_Id] = Field([], max_length=200)
    since: float | None = None


class DecisionsBody(Body):
    """A page of past decisions, older than the Unix time `before`."""

    before: float | None = None
    limit: int = Field(30, ge=1, le=100)


class DecideBody(IdBody):
    """An approver's word on a call."""

    verdict: Literal["approve", "decline", "done", "not_done"]


class HealthBody(Body):
    """The span of the charts."""

    hours: int = Field(24, ge=1, le=30 * 24)
    points: int = Field(24, ge=1, le=120)

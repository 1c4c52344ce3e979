"""What the loop keeps with an ask, and what a chat's caller adds to it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import BaseModel

from reach.context.history import INSTRUCTIONS, Message
from reach.types.answer import AskStatus
from reach.types.intent import Intent
from reach.types.query import Query
from reach.types.task import Task

# How the model's last words open. `withdraw` calls off the write that waits for a yes.
Mark = Literal["ask", "cannot", "partial", "withdraw", "done"]


class PendingCall(BaseModel):
    """A tool call of the model's whose goal is being run."""

    id: str
    # Its place among the round's goals. Calls that are alike share one.
    goal: int
    # To apply to the rows of a capability that belongs to no resource.
    query: Query | None = None


class GoalRecord(BaseModel):
    """How one goal of an earlier round ended."""

    round: int
    intent: Intent
    task: Task | None = None
    # What was done, and to what. Two goals that agree in both are two tries at one thing.
    action: str
    subject: str
    # The same for a verb and for the call behind it, on one row.
    identifiers: str = ""
    # Equal for goals that are the same in all.
    digest: str
    writes: bool
    status: AskStatus
    error_type: str | None = None
    # Our own words for it, by the keys under which an ask notes what the user has been told.
    data: dict[str, str] = {}
    cautions: dict[str, str] = {}
    # Its rows were stale, or not all there.
    doubtful: bool = False
    # A read that found nothing, which the model may have asked for wrongly.
    empty: bool = False
    # A read that templates would show badly: with ids for names, or as a long dump.
    needs_wording: bool = False
    # A write that no row called for, so that nothing was sent: its condition may simply not hold.
    moot: bool = False


class Ending(BaseModel):
    """Why the loop stopped."""

    # `final`: the last results are the answer. `broken`: the model failed. `handed_back`: it called
    # the caller's own tools.
    kind: Mark | Literal["answer", "final", "broken", "handed_back"]
    words: str = ""


class LoopState(BaseModel):
    """A model's work on one ask. It is stored while the ask waits, and dropped when the ask ends."""

    request: str
    # `cautious`: a small model, whose calls are weighed against stage 1's. `wording`: it has no tools.
    mode: Literal["trusted", "cautious", "wording"] = "trusted"
    # The request is whole in itself, so it may be proposed as an example.
    stands_alone: bool = False
    # As the model sees them. `hidden` holds what their placeholders stand for, in order.
    messages: list[Message] = []
    hidden: list[str] = []
    # What a value may come from: the user's own words; results and the replies that told of them; and
    # the instructions. The model's own calls, and our complaints about them, are in none of these.
    said: list[str] = []
    results: list[str] = []
    seen: list[str] = []
    # The routes that it has been given as tools.
    tools: list[str] = []
    # The routes that stage 1 read in the request, and those that the user said not to run.
    expected: list[str] = []
    withheld: list[str] = []
    # The conversation has a past, or the caller leads it: words alone may then be an answer.
    has_context: bool = False
    round: int = 0
    # Replies that could not be used.
    mistakes: int = 0
    pending: list[PendingCall] = []
    # The model has said that the results of its latest calls are the whole answer.
    is_final: bool = False
    records: list[GoalRecord] = []
    ending: Ending | None = None

    def tell(self, text: str, call: str | None = None) -> None:
        """Add the result of one of the model's calls, or a note of ours."""
        self.messages.append(
            {"role": "tool", "tool_call_id": call, "content": text}
            if call
            else {"role": "user", "content": text}
        )

    def offer(self, *routes: str | None) -> None:
        """Give the model these routes as tools, for the rest of the request."""
        self.tools = list(dict.fromkeys([*self.tools, *filter(None, routes)]))

    def without_hidden_values(self) -> "LoopState":
        """A copy that may outlive its ask. What its placeholders stand for is learned again from the chat."""
        blank = {"target": {}, "text": ""}
        records = [
            r.model_copy(update={"intent": r.intent.model_copy(update=blank), "task": None})
            for r in self.records
        ]
        return self.model_copy(update={"request": "", "hidden": [], "records": records, "ending": None})

    @property
    def question(self) -> str | None:
        """What the model has asked the user, while it waits for the answer."""
        return self.ending.words if self.ending and self.ending.kind == "ask" else None


@dataclass
class ChatClient:
    """A chat product's side of one turn: what it sent, and what goes back to it beside the reply."""

    # The history, up to and with the user's latest words.
    messages: Sequence[Message]
    # Its own tools, which only it can run.
    tools: Sequence[dict[str, Any]] = ()
    options: Mapping[str, Any] = field(default_factory=dict)
    # Given each sentence of the model's once it has been checked.
    on_text: Callable[[str], None] | None = None
    # What `on_text` has had of the model's latest reply.
    streamed: str = ""
    # The model's message that calls the caller's tools, and the loop as it then stood.
    handed_back: tuple[Message, LoopState] | None = None
    finish_reason: str = "stop"
    input_tokens: int = 0
    output_tokens: int = 0

    @property
    def leads(self) -> bool:
        """Whether it brings instructions or tools, which only a model can follow."""
        return bool(self.tools) or any(message["role"] in INSTRUCTIONS for message in self.messages)

    @property
    def tool_names(self) -> set[str]:
        """The names of its own tools."""
        return names_of(self.tools)


def names_of(tools: Sequence[Mapping[str, Any]]) -> set[str]:
    """The names of tools in OpenAI's format."""
    return {tool["function"]["name"] for tool in tools}

"""One turn of a chat: what came in, and what is said back."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from reach.assist import ChatClient, LoopState
from reach.context.history import INSTRUCTIONS, Message, paired, text_of, with_text, within
from reach.types.answer import Answer, AskStatus

# It ends every reply that waits for an answer, so that no two such replies read the same.
REFERENCE = re.compile(r" ?\(ref [0-9A-F]{12}\)")


@dataclass(frozen=True)
class Chat:
    """What a chat product sends for one turn."""

    messages: Sequence[Message]
    # The caller's own tools, which only the caller can run.
    tools: Sequence[dict[str, Any]] = ()
    # For the model: `temperature`, `tool_choice` and the like.
    options: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def answered(self) -> Sequence[Message]:
        """The history, up to and with the last reply."""
        return self.messages[: self._last(lambda role: role == "assistant", len(self.messages)) + 1]

    @cached_property
    def user_spoke(self) -> bool:
        """False if all that is new is what the caller's tools returned."""
        return any(message["role"] == "user" for message in self.messages[len(self.answered) :])

    @cached_property
    def turn_start(self) -> int:
        """Where the user's latest words begin. They may be spread over several messages."""
        last = self._last(lambda role: role == "user", len(self.messages))
        before = self._last(lambda role: role not in ("user", *INSTRUCTIONS), last)
        return next(at for at in range(before + 1, last + 1) if self.messages[at]["role"] == "user")

    @cached_property
    def text(self) -> str:
        """The user's latest words."""
        return "\n".join(text_of(m) for m in self.messages[self.turn_start :] if m["role"] == "user").strip()

    def for_a_model(self, budget_tokens: int) -> list[Message]:
        """The instructions, the earlier turns that fit, and this turn, without our references."""
        kept = [
            *within(paired(self.messages[: self.turn_start]), budget_tokens),
            *self.messages[self.turn_start :],
        ]
        return [_as_the_model_said(m) if m["role"] == "assistant" else m for m in kept]

    def _last(self, wanted: Callable[[str], bool], before: int) -> int:
        return next((at for at in reversed(range(before)) if wanted(self.messages[at]["role"])), -1)


def _as_the_model_said(reply: Message) -> Message:
    """Beside words alone, `reasoning_content` is our own lines of progress."""
    kept = {
        name: value for name, value in reply.items() if name != "reasoning_content" or reply.get("tool_calls")
    }
    return with_text(kept, partial(REFERENCE.sub, ""))


@dataclass
class ChatReply:
    """The reply. Streamed or not, its text is written once, piece by piece."""

    on_text: Callable[[str], None] | None = None
    text: str = ""
    # Calls for the caller to run, and whatever else the provider wants to see again.
    tool_calls: list[dict[str, Any]] = field(default_factory=list)
    provider_fields: dict[str, Any] = field(default_factory=dict)
    # Why the model stopped early: `length` or `content_filter`.
    cut_off: str | None = None
    input_tokens: int = 0
    output_tokens: int = 0
    session: str = ""
    answers: list[Answer] = field(default_factory=list)
    # While the caller runs its tools: the model's work on this turn so far.
    loop: LoopState | None = None
    _apart: bool = False

    def write(self, piece: str) -> None:
        """Add to the reply, and to its stream."""
        if piece := piece if self.text else piece.lstrip():
            piece, self._apart = ("\n\n" if self._apart and self.text else "") + piece, False
            self.text += piece
            if self.on_text:
                self.on_text(piece)

    def take(self, caller: ChatClient) -> None:
        """Take what the model left for the caller, besides words."""
        self.input_tokens, self.output_tokens = caller.input_tokens, caller.output_tokens
        self.cut_off = caller.finish_reason if caller.finish_reason in ("length", "content_filter") else None
        if caller.handed_back and (ending := caller.handed_back[1].ending) and ending.kind == "handed_back":
            message, self.loop = caller.handed_back
            self.tool_calls = message["tool_calls"]
            standard = ("role", "content", "tool_calls")
            self.provider_fields = {name: value for name, value in message.items() if name not in standard}

    def paragraph(self, text: str = "") -> None:
        """Add to the reply, after a blank line."""
        self._apart = True
        self.write(text)

    @property
    def message(self) -> Message:
        """The reply as an assistant's message."""
        calls = {"tool_calls": self.tool_calls} if self.tool_calls else {}
        content = self.text or (None if calls else "")
        return {**self.provider_fields, "role": "assistant", "content": content, **calls}

    @property
    def finish_reason(self) -> str:
        """In OpenAI's terms."""
        return self.cut_off or ("tool_calls" if self.tool_calls else "stop")

    @property
    def status(self) -> AskStatus:
        """How the request stands, as an ask's status."""
        return self.answers[-1].status if self.answers else "succeeded"

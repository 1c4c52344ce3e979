"""A reply as one response, or as the events that build it."""

import time
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from itertools import count
from typing import Any

from reach.context.history import Message
from reach.engine.chat.messages import ChatReply
from reach.errors import ReachError, StoreError
from reach.jsonio import dumps
from reach.serve.chat.responses.request import ResponseRequest
from reach.serve.chat.responses.store import ResponseStore, new_item_id
from reach.serve.chat.turns import LiveTurn, outcome_of

OutputItem = dict[str, Any]
# What a response repeats of its request, and the value of each that was not given.
_ECHOED: dict[str, Any] = {
    "instructions": None,
    "previous_response_id": None,
    "tools": [],
    "tool_choice": "auto",
    "parallel_tool_calls": True,
    "store": True,
    "metadata": {},
}
_INCOMPLETE = {"length": "max_output_tokens", "content_filter": "content_filter"}
# For the item that each kind of piece goes into: its list of parts, and the names in its events.
_STREAMED = {
    "message": ("content", "content_part", "output_text", {"content_index": 0}),
    "reasoning": ("summary", "reasoning_summary_part", "reasoning_summary_text", {"summary_index": 0}),
}


class ResponseWriter:
    """Writes one response, and keeps it unless its request says not to."""

    def __init__(
        self, asked: ResponseRequest, history: list[Message], store: ResponseStore, model: str
    ) -> None:
        echoed = {
            name: usual if asked.body.get(name) is None else asked.body[name]
            for name, usual in _ECHOED.items()
        }
        self._head = {"id": new_item_id("resp"), "object": "response", "created_at": int(time.time())}
        self._head |= {"model": model, "error": None, "incomplete_details": None, **echoed}
        self._history, self._store, self._numbers = history, store, count()

    async def whole(self, said: ChatReply) -> bytes:
        """The body of a reply that is not streamed."""
        words = [_with_text(_new_item("message"), said.text)] if said.text or not said.tool_calls else []
        return dumps(await self._finished(said, [*words, *_calls(said)]))

    async def stream(self, turn: LiveTurn) -> AsyncIterator[bytes]:
        """Progress goes as the summary of a reasoning item, which clients show apart from the answer."""
        for stage in ("created", "in_progress"):
            yield self._event(stage, response=self._head | {"status": "in_progress", "output": []})
        items: dict[str, tuple[int, OutputItem, list[str]]] = {}
        async for piece, text in turn.pieces():
            kind = "message" if piece == "text" else "reasoning"
            if kind not in items:
                items[kind] = len(items), _new_item(kind), []
                yield b"".join(self._opening(*items[kind][:2]))
            index, item, texts = items[kind]
            texts.append(text)
            yield self._about(index, item, f"{_STREAMED[kind][2]}.delta", delta=text, logprobs=[])
        try:
            said = turn.reply
        except ReachError as error:
            refusal = turn.refusal_for(error)
            fault = {"code": refusal.error_type, "message": refusal.hint}
            yield self._event(
                "failed", response=self._head | {"status": "failed", "output": [], "error": fault}
            )
            return
        output = [*(_with_text(item, "".join(texts)) for _, item, texts in items.values()), *_calls(said)]
        # It is kept first: a client may refer to an item as soon as it is done.
        response = await self._finished(said, output)
        for index, item in enumerate(output):
            yield b"".join(self._closing(index, item))
        yield self._event(response["status"], response=response)

    async def _finished(self, said: ChatReply, output: list[OutputItem]) -> dict[str, Any]:
        if self._head["store"]:
            items = {item["id"]: item for item in output if item["type"] != "reasoning"}
            # The calls have been made: their true answer must reach the user even if it cannot be kept.
            with suppress(StoreError):
                await self._store.save({str(self._head["id"]): [*self._history, said.message], **items})
        usage = {
            "input_tokens": said.input_tokens,
            "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
            "output_tokens": said.output_tokens,
            "output_tokens_details": {"reasoning_tokens": 0},
            "total_tokens": said.input_tokens + said.output_tokens,
        }
        reason = _INCOMPLETE.get(said.finish_reason)
        ending = (
            {"status": "incomplete", "incomplete_details": {"reason": reason}}
            if reason
            else {"status": "completed"}
        )
        return self._head | ending | {"output": output, "usage": usage, "reach": outcome_of(said)}

    def _opening(self, index: int, item: OutputItem) -> Iterator[bytes]:
        parts, part_event, _, _ = _STREAMED[item["type"]]
        yield self._event("output_item.added", output_index=index, item=item)
        yield self._about(index, item, f"{part_event}.added", part=_with_text(item, "")[parts][0])

    def _closing(self, index: int, item: OutputItem) -> Iterator[bytes]:
        if item["type"] == "function_call":
            empty, at = (
                item | {"arguments": "", "status": "in_progress"},
                {"item_id": item["id"], "output_index": index},
            )
            yield self._event("output_item.added", output_index=index, item=empty)
            yield self._event("function_call_arguments.delta", delta=item["arguments"], **at)
            yield self._event(
                "function_call_arguments.done", name=item["name"], arguments=item["arguments"], **at
            )
        else:
            parts, part_event, text_event, _ = _STREAMED[item["type"]]
            yield self._about(index, item, f"{text_event}.done", text=item[parts][0]["text"], logprobs=[])
            yield self._about(index, item, f"{part_event}.done", part=item[parts][0])
        yield self._event("output_item.done", output_index=index, item=item)

    def _about(self, index: int, item: OutputItem, name: str, /, **fields: Any) -> bytes:
        return self._event(
            name, item_id=item["id"], output_index=index, **_STREAMED[item["type"]][3], **fields
        )

    def _event(self, name: str, /, **fields: Any) -> bytes:
        body = {"type": f"response.{name}", "sequence_number": next(self._numbers), **fields}
        return b"event: response.%s\ndata: %s\n\n" % (name.encode(), dumps(body))


def _new_item(kind: str) -> OutputItem:
    if kind == "reasoning":
        return {"id": new_item_id("rs"), "type": kind, "summary": []}
    return {
        "id": new_item_id("msg"),
        "type": kind,
        "role": "assistant",
        "status": "in_progress",
        "content": [],
    }


def _with_text(item: OutputItem, text: str) -> OutputItem:
    if item["type"] == "reasoning":
        return item | {"summary": [{"type": "summary_text", "text": text}]}
    return item | {
        "status": "completed",
        "content": [{"type": "output_text", "text": text, "annotations": []}],
    }


def _calls(said: ChatReply) -> list[OutputItem]:
    return [
        {"id": new_item_id("fc"), "type": "function_call", "status": "completed", "call_id": call["id"]}
        | {name: call["function"][name] for name in ("name", "arguments")}
        for call in said.tool_calls
    ]

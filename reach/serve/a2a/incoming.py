"""What a message asks for, and the hops that its metadata names."""

import json
from dataclasses import dataclass
from typing import Any

from a2a.types import Message, Part
from a2a.utils import errors
from google.protobuf.json_format import MessageToDict, MessageToJson
from pydantic import ValidationError

from reach.adapters.agent.wire import EXTENSION, Delegation
from reach.errors import InputError
from reach.jsonio import as_text
from reach.limits import MAX_NAME_CHARS, check_text
from reach.serve.a2a.records import HistoryMessage
from reach.types.collaboration import Attachment


@dataclass(frozen=True, slots=True)
class IncomingMessage:
    """A message that has been checked."""

    turn: HistoryMessage
    task_id: str
    context_id: str
    delegation: Delegation | None
    attachment: Attachment | None


def incoming(message: Message) -> IncomingMessage:
    """Its plain text parts are the request. Its data is an attachment, and is never read as a request."""
    words = [part.text for part in message.parts if part.HasField("text") and not _is_attached(part)]
    if not words or any(part.HasField("raw") or part.HasField("url") for part in message.parts):
        raise errors.ContentTypeNotSupportedError("This agent reads a request in text, and no files.")
    if len(message.message_id) > MAX_NAME_CHARS:
        raise errors.InvalidParamsError(f"The messageId is longer than {MAX_NAME_CHARS} characters.")
    text, marked = "\n".join(words), MessageToDict(message.metadata).get(EXTENSION)
    try:
        check_text(text)
        delegation = None if marked is None else Delegation.model_validate(marked)
    except InputError as error:
        raise errors.InvalidParamsError(str(error)) from None
    except ValidationError:
        raise errors.InvalidParamsError(f"The metadata under {EXTENSION} is malformed.") from None
    turn = HistoryMessage(id=message.message_id, role="user", text=text)
    attached = [_attachment(part) for part in message.parts if _is_attached(part)]
    if len(attached) > 1:
        rows = [one.text if one.data is None else one.data for one in attached]
        attached = [Attachment(data=rows, text="\n".join(one.text for one in attached))]
    return IncomingMessage(turn, message.task_id, message.context_id, delegation, next(iter(attached), None))


def _is_attached(part: Part) -> bool:
    return part.HasField("data") or EXTENSION in part.metadata


def _attachment(part: Part) -> Attachment:
    if part.HasField("text"):
        return Attachment.from_text(part.text)
    # A data part's numbers are floats, and 7.0 is no id.
    data = json.loads(
        MessageToJson(part.data), parse_float=lambda n: int(f) if (f := float(n)).is_integer() else f
    )
    return Attachment(data=data, text=as_text(data))


def context_fields(body: Any) -> dict[str, Any]:
    """The session and the path of a JSON-RPC request that nothing has validated yet."""
    params = _object(body, "params")
    message = _object(params, "message")
    places = [_object(message, "metadata"), _object(params, "metadata")]
    places += [_object(place, EXTENSION) for place in places]
    paths = [
        _names(place[key]) for place in places for key in ("trace_path", "reach.trace_path") if place.get(key)
    ]
    fields = {
        "session": message.get("contextId") or message.get("context_id"),
        "trace_path": max(paths, key=len, default=None),
    }
    return {name: value for name, value in fields.items() if value}


def _object(parent: Any, key: str) -> dict[str, Any]:
    value = parent.get(key) if isinstance(parent, dict) else None
    return value if isinstance(value, dict) else {}


def _names(path: Any) -> list[str]:
    names = path.split(",") if isinstance(path, str) else path
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise InputError("The metadata's `trace_path` must be a list of names.")
    return [name.strip() for name in names if name.strip()]

"""Whether a reply that arrived well reports a success, and which part of it is the result."""

import asyncio
import re
from collections.abc import Iterable
from typing import Any

from jmespath.exceptions import JMESPathError

from reach.adapters.base import OutcomeUnknown, Outgoing, Refused, Result, Spec
from reach.adapters.messages import ErrorText
from reach.adapters.verdict import WriteJudge, key_of, notice_in, read_failed, read_is_partial
from reach.catalog.base import Expression, Texts, expression
from reach.collector import put_off_full_collections
from reach.errors import InputError
from reach.jsonio import as_text
from reach.limits import MAX_REPLY_BYTES
from reach.privacy.masker import mask_fields
from reach.types.decimals import loads_keeping_digits
from reach.types.large_json import LARGE_BYTES, loads_large

MAX_MESSAGE_CHARS = 2000
MAX_MESSAGES = 10
_CODE_KEYS = ("errcode", "code", "errorcode")
_MESSAGE_KEYS = (
    "message", "msg", "errmsg", "errordescription", "errormessage", "detail", "error", "title",
    "errors", "reason",
)  # fmt: skip
_IDENTIFIER = re.compile(r"[\w.-]{1,64}", re.ASCII)


class ReplySpec(Spec):
    """The keys that say how a reply is judged, and what of it is returned."""

    success: Expression | None = None
    """JMESPath over the reply; false is a business error."""
    result: Expression | None = None
    """JMESPath that picks and renames what is returned."""
    error_code: Expression | None = None
    """Where a failure's code is, if it is under none of the usual names."""
    error_message: Expression | None = None
    mask: Texts = ()
    """Fields of the result, at any depth, whose values are secrets."""


def result_of(reply: Any, call: Outgoing[Any]) -> Result:
    """Judges a reply, and picks its result. Raises `Refused`, or `OutcomeUnknown` if it is unclear."""
    spec, contract = call.spec, call.contract
    if spec.success:
        failed = not holds(spec.success, reply)
    else:
        failed = not contract.writes and read_failed(reply, contract.returns.fields or ())
    if failed:
        raise _failure(reply, spec)
    notice = check_write(reply, call) if contract.writes else None
    data = search(spec.result, reply) if spec.result else reply
    complete = contract.writes or not read_is_partial(reply)
    return Result(mask_fields(data, spec.mask), complete, notice=notice)


def check_write(reply: Any, call: Outgoing[Any]) -> str | None:
    """Raises if anything in a write's reply speaks against a success. Gives what else the reply says."""
    contract, block = call.contract, vars(call.spec)
    spec = call.spec if isinstance(call.spec, ReplySpec) else ReplySpec(type=call.spec.type)
    titles = contract.title.values() if isinstance(contract.title, dict) else [contract.title or ""]
    renamed = {new: call.arguments.get(name) for name, new in block.get("rename", {}).items()}
    judge = WriteJudge(
        [contract.id, *titles, block.get("path", "")],
        [call.arguments, renamed, block.get("body"), block.get("query")],
        rule=spec.success,
        returned=contract.returns.fields or (),
        patches=block.get("method") == "PATCH",
    )
    reply = mask_fields(reply, spec.mask)
    if (objection := judge.objection(reply)) is None:
        return (notice := notice_in(reply)) and shortened(notice)
    code = code_in(reply, spec)
    if objection.kind == "failed" or str(code) in contract.hints:
        raise _failure(reply, spec, objection.words)
    said = "" if (message := message_in(reply, spec)) in objection.words else f"; {message}"
    words = shortened(objection.words + said).rstrip(".")
    raise OutcomeUnknown(ErrorText("not_confirmed", words=words), code=code, retryable=False)


def _failure(reply: Any, spec: ReplySpec, words: str = "") -> Refused:
    message = message_in(reply, spec) or ErrorText("reported_failure", words=shortened(words))
    return Refused("business_error", message, code=code_in(reply, spec), in_body=True)


def search(source: str, reply: Any) -> Any:
    """Applies a JMESPath expression to a reply."""
    try:
        return expression(source).search(reply)
    except (JMESPathError, TypeError):
        raise unreadable(ErrorText("reply_shape", source=source)) from None


def holds(source: str, reply: Any) -> bool:
    """In JMESPath, zero is true."""
    value = search(source, reply)
    return value is not False and value not in (None, "", [], {})


def unreadable(message: str, code: int | str | None = None) -> OutcomeUnknown:
    """The error for a reply that cannot be used."""
    return OutcomeUnknown(message, code=code, retryable=False)


def too_large() -> OutcomeUnknown:
    """The error for a reply over the size limit."""
    return unreadable(ErrorText("reply_too_large", megabytes=MAX_REPLY_BYTES >> 20))


async def result_in(raw: bytes, call: Outgoing[Any]) -> Result:
    """`result_of` a reply that is JSON or text. A large one is read off the event loop."""
    if len(raw) > LARGE_BYTES:
        return await asyncio.to_thread(lambda: result_of(json_or_text(raw), call))
    return result_of(json_or_text(raw), call)


def loads_reply(raw: bytes) -> Any:
    """A reply's JSON. While a large one is read, other threads can run."""
    if len(raw) <= LARGE_BYTES:
        return loads_keeping_digits(raw)
    put_off_full_collections()
    return loads_large(raw)


def json_or_text(raw: bytes) -> Any:
    """For protocols that do not say which they carry. Only an object or a list is taken for JSON."""
    if len(raw) > MAX_REPLY_BYTES:
        raise too_large()
    if raw.lstrip()[:1] in (b"{", b"["):
        try:
            return loads_reply(raw)
        except InputError:
            pass
    return raw.decode(errors="replace").rstrip("\r\n") or None


def code_in(reply: Any, spec: ReplySpec) -> int | str | None:
    """A failure's own code, which selects from the contract's `hints`."""
    if spec.error_code:
        found = [search(spec.error_code, reply)]
    else:
        error = _first_of(reply, ["error", "errors"])
        error = error[0] if isinstance(error, list) else error
        found = [_first_of(part, [key]) for part in (reply, error) for key in _CODE_KEYS]
        found.append(error if isinstance(error, str) and _IDENTIFIER.fullmatch(error) else None)
    return next((code for code in found if type(code) in (int, str)), None)


def message_in(reply: Any, spec: ReplySpec) -> str:
    """A failure's own words."""
    if spec.error_message:
        reply = search(spec.error_message, reply)
    return shortened(_words_of(reply))


def _words_of(value: Any) -> str:
    if isinstance(value, dict):
        return _words_of(_first_of(value, _MESSAGE_KEYS))
    if isinstance(value, list):
        return "; ".join(_words_of(item) or as_text(item) for item in value[:MAX_MESSAGES])
    return "" if value is None or value is True else as_text(value)


def _first_of(node: Any, keys: Iterable[str]) -> Any:
    fields = {key_of(name): value for name, value in node.items()} if isinstance(node, dict) else {}
    return next((fields[key] for key in keys if fields.get(key)), None)


def shortened(message: str, most: int = MAX_MESSAGE_CHARS) -> str:
    """Cut between words: half of a secret would slip past redaction."""
    message = message.strip()
    if len(message) <= most:
        return message
    return re.sub(r"(?<![!-~])[!-~]*\Z", "", message[:most]) + "…"


def hop_error(data: Any) -> Refused | None:
    """The upstream may be another Agent-Reach, which ended a circle; the first asker is to be told."""
    if (
        not isinstance(data, dict)
        or "trace_id" not in data
        or data.get("status") not in ("failed", "rejected")
    ):
        return None
    steps = data.get("steps")
    for envelope in [data, *(steps if isinstance(steps, list) else ())]:
        if isinstance(envelope, dict) and envelope.get("error_type") in ("loop_detected", "hop_limit"):
            return Refused(
                envelope["error_type"], shortened(str(envelope.get("hint") or envelope["error_type"]))
            )
    return None

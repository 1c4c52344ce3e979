"""What an HTTP reply says: its data, or the kind of failure."""

import re
import time
from codecs import BOM_UTF8
from email.utils import mktime_tz, parsedate_tz
from typing import Any

from reach.adapters.base import AdapterError, NotSent, OutcomeUnknown, Outgoing, Refused
from reach.adapters.encodings import widest_encoding
from reach.adapters.http.markup import SoapFault, read_xml, soap_content
from reach.adapters.http.spec import HttpSpec
from reach.adapters.http.transport import HttpResponse
from reach.adapters.messages import ErrorText
from reach.adapters.outcome import code_in, hop_error, loads_reply, message_in, shortened, unreadable
from reach.adapters.verdict import acknowledges
from reach.errors import InputError
from reach.types.envelope import ErrorType

_WEB_PAGE = re.compile(rb"<(!doctype\s+html|html|head|body)[\s>]", re.IGNORECASE)
_JSON_LINES = re.compile(r"ndjson|jsonl|json-seq|json-lines|stream\+json")
_XML_ENCODING = re.compile(rb"<\?xml[^>]*?\sencoding\s*=\s*[\"']([\w.-]+)")
_XML_FAILURES = ("error", "errors", "fault", "exception", "errorresponse")
_REFUSALS: dict[int, ErrorType] = {
    **dict.fromkeys((301, 307, 308, 405, 406, 407, 415, 426, 501, 505), "misconfigured"),
    **dict.fromkeys((400, 413, 414, 422, 431), "invalid_argument"),
    **dict.fromkeys((404, 410), "not_found"),
    **dict.fromkeys((409, 412), "conflict"),
    508: "loop_detected",
}


def data_of(call: Outgoing[HttpSpec], reply: HttpResponse) -> Any:
    """The content of a 2xx reply."""
    try:
        data = _decoded(call, reply)
    except InputError as error:
        raise unreadable(ErrorText("reply_unusable", cause=error), reply.status) from None
    if isinstance(data, SoapFault):
        raise _soap_error(call, data)
    if circle := hop_error(data):
        raise circle
    return data


def _decoded(call: Outgoing[HttpSpec], reply: HttpResponse) -> Any:
    spec, content = call.spec, reply.content.removeprefix(BOM_UTF8)
    start = content[:1024].lstrip()
    if not start and not content.strip():
        if spec.success and reply.status != 204:
            raise InputError(ErrorText("reply_empty"))
        return None
    if spec.reply == "text":
        return _text(reply)
    kind = reply.content_type
    declares_other = reply.charset not in (None, "utf-8")
    if "json" in kind or start[:1] in (b"{", b"["):
        content = _text(reply).encode() if declares_other else content
        return loads_reply(_as_one_list(content) if _JSON_LINES.search(kind) else content)
    if _WEB_PAGE.search(start) or (kind == "text/html" and spec.format != "soap"):
        raise InputError(ErrorText("reply_web_page"))
    if "xml" in kind or start.startswith(b"<?xml") or spec.format == "soap":
        declared = _XML_ENCODING.match(start)
        # The parser reads Unicode's encodings itself, and no other of several bytes.
        is_other = declares_other or (declared and not declared[1].lower().startswith(b"utf"))
        text = _text(reply, declared[1].decode() if declared else "utf-8") if is_other else content
        name, data = read_xml(text.lstrip(), spec.xml)
        if spec.format == "soap" or name == "Envelope":
            return soap_content(data)
        # The outer element is dropped, unless it is all that tells of a failure.
        return {name: data} if name.lower() in _XML_FAILURES and reply.status < 400 else data
    return _plain_text(call, reply)


def _as_one_list(lines: bytes) -> bytes:
    return b"[" + b",".join(filter(None, (line.strip(b"\x1e\r\t ") for line in lines.split(b"\n")))) + b"]"


def _plain_text(call: Outgoing[HttpSpec], reply: HttpResponse) -> str:
    """Text proves little, so it passes only where nothing more was expected."""
    spec, kind = call.spec, reply.content_type
    if not kind.startswith("text/"):
        raise InputError(ErrorText("reply_type", kind=kind))
    text = _text(reply).strip()
    expects_data = spec.success or spec.result or call.contract.returns.fields
    if expects_data or (call.contract.writes and reply.status < 400 and not acknowledges(text)):
        raise InputError(ErrorText("reply_plain_text", text=shortened(text, 200)))
    return text


def _text(reply: HttpResponse, default: str = "utf-8") -> str:
    try:
        return reply.content.decode(widest_encoding(reply.charset or default)).removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        raise InputError(ErrorText("reply_charset")) from None


def failure_of(call: Outgoing[HttpSpec], reply: HttpResponse) -> AdapterError:
    """The error for a reply that is not 2xx."""
    status = reply.status
    try:
        data = _decoded(call, reply)
    except InputError:
        data = reply.content[:8192].decode(errors="replace") if reply.content_type == "text/plain" else None
    if isinstance(data, SoapFault):
        return _soap_error(call, data)
    if error := hop_error(data):
        return error
    try:
        own_code, said = code_in(data, call.spec), message_in(data, call.spec)
    except AdapterError:
        own_code, said = None, ""
    is_explained = own_code is not None and str(own_code) in call.contract.hints
    code = own_code if is_explained or (own_code and str(status) not in call.contract.hints) else status
    message = f"HTTP {status}: {said}" if said else ErrorText("http_status", status=status)
    wait_s = _retry_after(reply)
    # A proxy may answer 503 after the work was done; one that names a time to come back turned it away.
    if status in (408, 425, 429) or (status == 503 and wait_s is not None):
        return NotSent(message, code=code, retry_after_s=wait_s)
    if 300 <= status < 400:
        message = ErrorText("redirected", status=status)
    if status in _REFUSALS or 400 <= status < 500:
        kind = _REFUSALS.get(status, "business_error")
        is_business = is_explained and kind in ("invalid_argument", "conflict")
        return Refused("business_error" if is_business else kind, message, code=code)
    return OutcomeUnknown(message, code=code, retryable=status >= 500, retry_after_s=wait_s)


def _soap_error(call: Outgoing[HttpSpec], fault: SoapFault) -> AdapterError:
    family, _, detail = fault.code.partition(".")
    message, hints = shortened(fault.message) or ErrorText("soap_fault"), call.contract.hints
    code = detail if detail in hints else fault.code
    if code not in hints:
        if family in ("Server", "Receiver", ""):
            return OutcomeUnknown(message, code=code)
        if family in ("Client", "Sender"):
            return Refused("invalid_argument", message, code=code)
        if family in ("VersionMismatch", "MustUnderstand", "DataEncodingUnknown"):
            return Refused("misconfigured", message, code=code)
    return Refused("business_error", message, code=code)


def _retry_after(reply: HttpResponse) -> float | None:
    value = reply.headers.get("Retry-After", "").strip()
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", value):
        return float(value)
    try:
        date = parsedate_tz(value)
        return max(0.0, mktime_tz(date) - time.time()) if date else None
    except (ValueError, OverflowError):
        return None

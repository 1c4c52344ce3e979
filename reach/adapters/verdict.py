"""Judges what a reply's content says of the call, once its protocol has called it a success.

A read fails only on a plain report of failure, since what it gives may be a record of one.
A write succeeds only if nothing in its reply says otherwise.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal

from reach import lang
from reach.jsonio import as_text

MAX_DEPTH = 5
MAX_CHARS_READ = 300

# Field names, as `key_of` spells them.
_OK_FLAGS = frozenset({"success", "ok", "succeeded", "successful", "issuccess", "issuccessful", "isok"})
_ERROR_CODES = frozenset({"errcode", "errorcode", "errno", "errorno"})
_ERRORS = frozenset({
    "error", "errors", "err", "iserror", "haserror", "haserrors", "errorresponse", "errorcount", "usererrors",
    "validationerrors", "fault", "exception", "failed", "failure", "failures", "failurecode", "failurereason",
    "failuremessage", "declinecode", "declinereason",
})  # fmt: skip
_CODES = frozenset({"code", "ret", "retcode", "returncode", "resultcode", "statuscode", "responsecode"})
_STATUSES = frozenset({"status", "state", "result", "outcome", "ack"})
_MESSAGES = frozenset({
    "message", "msg", "errmsg", "errormsg", "errormessage", "errordescription", "retmsg", "returnmsg",
    "resultmsg", "statusmessage", "responsemessage", "detail",
})  # fmt: skip
_PAYLOADS = frozenset({"data", "result", "results", "response", "body", "payload"})
_HEADS = frozenset({"meta", "head", "header", "status", "outcome", "payment", "charge", "transaction"})
_WARNINGS = frozenset({"warning", "warnings"})
_METADATA = frozenset({
    "requestid", "reqid", "traceid", "logid", "timestamp", "time", "path", "details", "reason", "extensions",
})  # fmt: skip
_ENVELOPE = _OK_FLAGS | _ERROR_CODES | _ERRORS | _CODES | _STATUSES | _MESSAGES | _PAYLOADS | _METADATA
# These tell of a read's failure even among the fields of a record.
_READ_FLAGS = frozenset({"success", "ok", "errcode"})
_REFUSE = ("refusing", "refusal")
_WHOLE_NUMBER = re.compile(r"-?[1-9][0-9]{0,17}")
_GOOD_CODE = re.compile(r"0+|2\d\d")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[_./-]")


@dataclass(frozen=True, slots=True)
class Objection:
    """Something in a reply that speaks against a success, in the upstream's own words."""

    # `failed` is plain enough to say that nothing was done.
    kind: Literal["failed", "unclear"]
    words: str


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """A field's name without its case and separators, or an XML attribute's mark."""
    return re.sub(r"[_@ -]", "", name).lower()


def read_failed(reply: Any, returned: Collection[str] = ()) -> bool:
    """Whether a read's reply reports a failure. The fields in `returned` are data, whatever they hold."""
    if not isinstance(reply, dict):
        return False
    if _READ_FLAGS.isdisjoint(map(key_of, reply)) and not _ENVELOPE.issuperset(map(key_of, reply)):
        return False
    fields = _Fields(reply, ignored={key_of(name) for name in returned})
    if _is_false(fields.get("success")) or _is_false(fields.get("ok")) or _is_set(fields.get("errcode")):
        return True
    if not fields.is_envelope:
        return False
    code = fields.get("code")
    # Digits in quotes may be data, such as a postal code, unless a message comes with them.
    if type(code) in (int, float) or (fields.message and _WHOLE_NUMBER.fullmatch(str(code))):
        return not _is_good_code(code) and not acknowledges(fields.message)
    if fields.has_payload:
        return False
    # A job's status may be "failed", with its error beside it.
    if isinstance(status := fields.get("status") or fields.get("state"), str):
        return status.lower() == "error" and bool(fields.message)
    return _is_set(fields.get("error")) or _is_set(fields.get("errors"))


def read_is_partial(reply: Any) -> bool:
    """Whether it has errors beside its data, as GraphQL does when it leaves some of them out."""
    return isinstance(reply, dict) and "data" in reply and _is_set(reply.get("errors"))


def notice_in(reply: Any) -> str | None:
    """What a successful write's reply says besides: a warning, a message, or that it is under way."""
    if not isinstance(reply, dict):
        return None
    fields = _Fields(reply)
    found = [as_text(value) for key, value in fields.items() if key in _WARNINGS and value]
    if fields.is_envelope and fields.message and not acknowledges(fields.message):
        found.append(fields.message)
    for part in (fields, *(_Fields(v) for k, v in fields.items() if k in _PAYLOADS and isinstance(v, dict))):
        if isinstance(status := part.get("status"), str) and _says("pending", _spaced(status)):
            found.append(status)
    return "; ".join(found) or None


class WriteJudge:
    """Finds what speaks against a write's success. An echo of what the write asked for does not."""

    def __init__(
        self,
        names: Iterable[str],
        sent: Any,
        *,
        rule: str | None = None,
        returned: Collection[str] = (),
        patches: bool = False,
    ) -> None:
        """`names` say what the write does. The fields that a success `rule` names are left to it."""
        self._action = _spaced(" ".join(names))
        self._sent, self._patches, self._has_rule = sent, patches, rule is not None
        self._ruled = {key_of(name) for name in re.findall(r"\w+", rule or "")}
        self._returns_code = "code" in returned

    def objection(self, reply: Any) -> Objection | None:
        """The weightiest one."""
        if isinstance(reply, str):
            lines = reply.strip().splitlines()
            said = (line for line in (*lines[:1], *lines[-1:]) if not self._has_rule and self._fails(line))
            return next((Objection("unclear", line) for line in said), None)
        if reply is False:
            return None if self._has_rule or "false" in self._values else Objection("unclear", "false")
        if isinstance(reply, dict) and (found := list(self._in_fields(reply, is_top=True))):
            is_plain = not self._has_rule and any(objection.kind == "failed" for objection in found)
            return Objection("failed" if is_plain else "unclear", "; ".join(o.words for o in found))
        return next((Objection("unclear", found.words) for found in self._inside(reply, 0)), None)

    def _inside(self, value: Any, depth: int) -> Iterator[Objection]:
        if isinstance(value, dict):
            # What a record holds describes other things, such as the build of a commented change.
            is_record = _Fields(value).is_record
            parts = [part for name, part in value.items() if not is_record or self._is_outcome(name)]
        else:
            parts = value if isinstance(value, list) else []
        for part in parts if depth < MAX_DEPTH else ():
            if isinstance(part, dict):
                yield from self._in_fields(part, is_top=False)
            if isinstance(part, dict | list):
                yield from self._inside(part, depth + 1)

    def _is_outcome(self, name: str) -> bool:
        return key_of(name) in _PAYLOADS | _HEADS or key_of(name) in self._action.split()

    def _in_fields(self, node: dict[str, Any], *, is_top: bool) -> Iterator[Objection]:
        fields = _Fields(node, self._ruled)
        is_bare = fields.is_envelope and not fields.has_payload
        for key, value in fields.items():
            if weight := self._weight(key, value, fields, is_top):
                if (key, as_text(value).lower()) in self._pairs:
                    continue
                is_plain = weight == "plain" or (weight == "strong" and is_bare)
                yield Objection("failed" if is_plain else "unclear", f"{fields.names[key]}: {as_text(value)}")

    def _weight(
        self, key: str, value: Any, fields: "_Fields", is_top: bool
    ) -> Literal["plain", "strong", "weak"] | None:
        """`strong` is plain only in a reply that holds nothing else."""
        if key in _OK_FLAGS:
            return "plain" if _is_false(value) else None
        if key in _ERROR_CODES and _is_set(value) and not self._has_rule:
            return "plain" if key == "errcode" else "strong"
        if key in _ERRORS:
            return "strong" if _is_set(value) else None
        if key in _CODES:
            return self._of_code(value, fields, is_top)
        if key in _MESSAGES and isinstance(value, str):
            return "weak" if self._message_objects(key, value, fields, is_top) else None
        if key in _STATUSES or key.removesuffix("status") in ("payment", "transaction", "result", "trade"):
            return None if self._shows_the_change(fields) else self._of_status(key, value, fields)
        # `{"deleted": false}`, from a write that deletes.
        if value in (False, 0) and key.endswith("ed") and f" {key[:-2]}" in f" {self._action}":
            return "weak"
        return None

    def _of_code(
        self, code: Any, fields: "_Fields", is_top: bool
    ) -> Literal["plain", "strong", "weak"] | None:
        if self._has_rule or type(code) not in (int, float, str) or code == "" or _is_good_code(code):
            return None
        if acknowledges(fields.message) or fields.is_record or not (is_top or fields.message):
            return None
        if self._returns_code and not fields.message:
            return None
        if not isinstance(code, str) or (fields.message and _WHOLE_NUMBER.fullmatch(code)):
            return "plain" if fields.is_envelope else "weak" if fields.message else None
        if self._fails(_spaced(code)) or self._fails(fields.message):
            return "strong"
        # It may be the code of what was made, such as a coupon.
        is_unexplained = fields.is_envelope and fields.message and not _says("success", fields.message)
        return "weak" if is_unexplained else None

    def _of_status(self, key: str, status: Any, fields: "_Fields") -> Literal["strong", "weak"] | None:
        if isinstance(status, str) and not status.isdecimal():
            words = _spaced(status)
            if self._fails(words) or words == "false":
                return "strong" if len(words.split()) == 1 else "weak"
            return "weak" if _says("unfinished", words) else None
        if status is False:
            return "strong" if fields.is_envelope else None
        return "strong" if key == "status" and re.fullmatch(r"[45]\d\d", str(status)) else None

    def _message_objects(self, key: str, message: str, fields: "_Fields", is_top: bool) -> bool:
        if not message.strip() or acknowledges(message) or message.lower() in self._values:
            return False
        if key.startswith("err") and not _says("success", message):
            return not self._has_rule or self._fails(message)
        if fields.is_record:
            return False
        # With nothing else to go by, a message must itself tell of a success.
        stands_alone = is_top and not self._has_rule and fields.is_envelope and not fields.affirms
        is_expected = _says("success", message) or _says("pending", message) or _says("refusal", message)
        return self._fails(message) or (stands_alone and not is_expected)

    def _fails(self, text: str) -> bool:
        text = text[:MAX_CHARS_READ].lower()
        # A reply may quote a title or a note. One word is no quotation: `failed` may also be a reason.
        for value in self._values:
            if value != text and value in text and not (value.isascii() and " " not in value):
                text = text.replace(value, " ")
        text = lang.pattern("outcomes.no_failure").sub(" ", text)
        return _says("failure", text) or (_says("refusal", text) and not self._refuses)

    def _shows_the_change(self, fields: "_Fields") -> bool:
        """Whether a record came back with all of a partial update, so that its status is its own."""
        held = {(key, as_text(value).lower()) for key, value in fields.items()}
        changes = {(key, value) for key, value in self._pairs if key in fields}
        has_change = any(not key.endswith(("id", "no", "number")) for key, _ in changes)
        return self._patches and fields.is_record and has_change and changes <= held

    @cached_property
    def _refuses(self) -> bool:
        return (
            _says("refusing", self._action)
            or any(lang.pattern(f"outcomes.{name}").fullmatch(v) for v in self._values for name in _REFUSE)
            or any(key.startswith(("approve", "accept")) and v == "false" for key, v in self._pairs)
        )

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        return set(_pairs_in(self._sent))

    @cached_property
    def _values(self) -> set[str]:
        return {value for _, value in self._pairs}


class _Fields(dict[str, Any]):
    """An object's fields by `key_of` their names."""

    def __init__(self, node: dict[str, Any], ignored: Collection[str] = ()) -> None:
        self.names = {key_of(name): name for name in node}
        super().__init__((key, node[name]) for key, name in self.names.items() if key not in ignored)

    @property
    def is_envelope(self) -> bool:
        return self.names.keys() <= _ENVELOPE

    @property
    def is_record(self) -> bool:
        return "id" in self.names and "jsonrpc" not in self.names

    @property
    def has_payload(self) -> bool:
        return any(_has_content(self.get(key)) for key in _PAYLOADS)

    @property
    def message(self) -> str:
        return next((v for key, v in self.items() if key in _MESSAGES and isinstance(v, str) and v), "")

    @property
    def affirms(self) -> bool:
        """Whether something besides a message stands for an outcome."""
        outcomes = _OK_FLAGS | _ERROR_CODES | _CODES | _STATUSES
        return self.has_payload or any(self.get(key) is not None for key in outcomes) or "error" in self


def _pairs_in(value: Any, key: str = "") -> Iterator[tuple[str, str]]:
    if key and value is not None:
        yield key, as_text(value).lower()
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _pairs_in(inner, key_of(name))
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from _pairs_in(inner, key)


def _says(what: str, text: str) -> bool:
    return bool(lang.pattern(f"outcomes.{what}").search(text[:MAX_CHARS_READ].lower()))


def acknowledges(text: str) -> bool:
    """Whether a text only says that all went well, as "OK" does."""
    return bool(lang.pattern("outcomes.acknowledgement").fullmatch(text.strip(" .!\u3002\uff01").lower()))


def _spaced(name: str) -> str:
    return _WORD_BREAK.sub(" ", name[:MAX_CHARS_READ]).lower()


def _is_false(value: Any) -> bool:
    return type(value) in (bool, int, str) and str(value).strip().lower() in lang.words("outcomes.negative")


def _is_good_code(code: Any) -> bool:
    return bool(_GOOD_CODE.fullmatch(str(code).removesuffix(".0"))) or acknowledges(str(code))


def _is_set(error: Any) -> bool:
    """Whether an error's field holds an error. Some servers always send one, with code 0."""
    if isinstance(error, dict):
        return any(map(_is_set, error.values()))
    if isinstance(error, list):
        return bool(error)
    if not error or _is_false(error):
        return False
    return not (re.fullmatch("0+|200", str(error)) or acknowledges(str(error)))


def _has_content(payload: Any) -> bool:
    """GraphQL gives `{"refund": null}` for a mutation that failed."""
    if isinstance(payload, dict):
        return any(value is not None for value in payload.values())
    return payload not in (None, "", [], False) and not (
        isinstance(payload, str) and _says("failure", payload)
    )

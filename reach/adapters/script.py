"""Runs a program: no shell, a clean environment, bounded output, and no child left behind."""

import asyncio
import os
import re
import signal
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import dropwhile, takewhile
from pathlib import PurePath
from typing import Annotated, Any

from pydantic import BeforeValidator, Field
from typing_extensions import override

from reach.adapters.base import Adapter, AdapterError, NotSent, OutcomeUnknown, Outgoing, Refused, Result
from reach.adapters.credentials import check_set
from reach.adapters.messages import ErrorText
from reach.adapters.outcome import result_in, shortened, unreadable
from reach.adapters.payload import PayloadSpec, payload
from reach.adapters.templates import ABSENT, names_in, render, render_mapping
from reach.catalog import Catalog, Contract
from reach.catalog.validation import LocatedProblem
from reach.jsonio import as_text, dumps
from reach.limits import MAX_REPLY_BYTES
from reach.types.envelope import ErrorType

MAX_ERROR_BYTES = 64 * 1024
_INTERPRETER = re.compile(r"(ba|z|da|k|fi)?sh|python[\d.]*|perl|ruby|node|php")
_RUNS_CODE = re.compile(r"-[a-z]*[ce]|--eval")
# The codes of sysexits.h that say that nothing was done.
_REFUSALS: dict[int, ErrorType] = {
    64: "invalid_argument",
    65: "invalid_argument",
    77: "forbidden",
    78: "misconfigured",
}
_TRY_LATER = 75


def _is_a_list(value: Any) -> Any:
    if isinstance(value, str):
        raise ValueError('must be a list, such as [./report.sh, "{day}"], since no shell splits it')
    return value


class ScriptSpec(PayloadSpec):
    """The `adapter` block of a script capability."""

    command: Annotated[tuple[Any, ...], BeforeValidator(_is_a_list)] = Field(min_length=1)
    """The program and its arguments. An inner list is left out whole if it names an absent argument."""
    env: dict[str, str] = {}
    max_output_bytes: int = Field(1024 * 1024, ge=1, le=MAX_REPLY_BYTES)

    @cached_property
    def templates(self) -> dict[str, Any]:
        """Every key that may name arguments."""
        return {"body": self.body, "command": self.command, "env": self.env}

    def runs_a_command(self, catalog: Catalog) -> bool:
        """A script always does."""
        return True


class ScriptAdapter(Adapter[ScriptSpec]):
    """Runs a program, with no shell."""

    spec = ScriptSpec
    needs_upstream = False

    @override
    def check(self, contract: Contract, spec: ScriptSpec, catalog: Catalog) -> Iterator[LocatedProblem]:
        yield from spec.faults(contract, catalog)
        words = [as_text(word) for group in spec.command for word in _as_group(group)]
        if any(names_in(words[:1])):
            yield ["command"], "An argument would choose the program.", "Name the program itself."
        if any(names_in(_code_in(words))):
            yield ["command"], "An argument would be run as code.", "Pass it as an item after the code."

    @override
    def describe(self, call: Outgoing[ScriptSpec]) -> dict[str, Any]:
        return {"command": _argv(call), "stdin": payload(call)}

    @override
    async def send(self, call: Outgoing[ScriptSpec]) -> Result:
        argv, environment = _argv(call), _environment(call)
        # uvloop would cut the text short there, and say nothing.
        if any("\0" in text for text in (*argv, *environment.values())):
            raise Refused("invalid_argument", ErrorText("null_character"))
        run = _Run(call.spec.max_output_bytes, dumps(payload(call)) + b"\n")
        try:
            await asyncio.get_running_loop().subprocess_exec(
                lambda: run, *argv, cwd=call.root, env=environment, start_new_session=True
            )
            await run.ended.wait()
        except (FileNotFoundError, PermissionError, NotADirectoryError) as error:
            raise Refused("misconfigured", f"`{argv[0]}` cannot be run: {error.strerror}.") from None
        except OSError as error:
            raise NotSent(
                ErrorText("program_not_started", program=argv[0], cause=error.strerror), retryable=False
            ) from None
        finally:
            run.close()
        if len(run.output) > call.spec.max_output_bytes:
            raise unreadable(ErrorText("output_too_large", limit=call.spec.max_output_bytes))
        if run.code != 0:
            raise _failure(call, run)
        return await result_in(bytes(run.output), call)


class _Run(asyncio.SubprocessProtocol):
    def __init__(self, limit: int, stdin: bytes) -> None:
        self.limit, self.stdin = limit, stdin
        self.output, self.errors = bytearray(), bytearray()
        self.code: int | None = None
        self.ended = asyncio.Event()
        self._process: Any = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._process = transport
        pipe = self._process.get_pipe_transport(0)
        if pipe and not pipe.is_closing():
            pipe.write(self.stdin)
            pipe.close()

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        if fd == 2:
            self.errors += data
            del self.errors[:-MAX_ERROR_BYTES]
        elif len(self.output) <= self.limit:
            self.output += data
        if len(self.output) > self.limit:
            self.ended.set()

    def process_exited(self) -> None:
        # A child left running would hold the pipes open.
        self._end_group()
        self.code = self._process.get_returncode()

    def connection_lost(self, exc: Exception | None) -> None:
        self.ended.set()

    def close(self) -> None:
        if self._process:
            if self.code is None:
                self._end_group()
            self._process.close()

    def _end_group(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.get_pid(), signal.SIGKILL)


def _code_in(words: list[str]) -> list[str]:
    """What follows the `-c` of a shell, or the like of it."""
    rest = list(dropwhile(lambda word: not _INTERPRETER.fullmatch(PurePath(word).name), words))[1:]
    options = list(takewhile(lambda word: word.startswith("-"), rest))
    return rest[: len(options) + 1] if any(map(_RUNS_CODE.fullmatch, options)) else []


def _as_group(item: Any) -> list[Any]:
    return item if isinstance(item, list) else [item]


def _argv(call: Outgoing[ScriptSpec]) -> list[str]:
    argv: list[str] = []
    options_ended = False
    for group in map(_as_group, call.spec.command):
        values = [render(template, call.arguments) for template in group]
        if any(value is ABSENT or value is None for value in values):
            continue
        for template, value in zip(group, values, strict=True):
            for item in _as_group(value):
                is_option = (
                    isinstance(item, str) and item.startswith("-") and not str(template).startswith("-")
                )
                if is_option and not options_ended:
                    name = next(names_in(template))
                    raise Refused("invalid_argument", ErrorText("looks_like_option", name=name))
                argv.append(as_text(item))
            options_ended |= template == "--"
    return argv


def _environment(call: Outgoing[ScriptSpec]) -> dict[str, str]:
    environment = {"PATH": os.environ.get("PATH", os.defpath), "LANG": "C.UTF-8"}
    if call.credential is not None:
        environment["REACH_CREDENTIAL"] = call.credential
    elif call.upstream and call.upstream.per_user:
        raise Refused("forbidden", ErrorText("needs_own_credential"))
    elif call.upstream:
        check_set(call.upstream, call.upstream.env)
        environment |= call.upstream.env
    for name, value in call.headers.items():
        environment[f"REACH_{name.upper().removeprefix('X-').removeprefix('REACH-').replace('-', '_')}"] = (
            value
        )
    return environment | {
        name: as_text(value) for name, value in render_mapping(call.spec.env, call.arguments).items()
    }


def _failure(call: Outgoing[ScriptSpec], run: _Run) -> AdapterError:
    code = run.code or 0
    last_line = (run.errors or run.output).decode(errors="replace").strip().rpartition("\n")[2]
    message = ErrorText("program_failed", code=code, last_line=shortened(last_line))
    if str(code) in call.contract.hints:
        return Refused("business_error", message, code=code)
    if code in _REFUSALS:
        return Refused(_REFUSALS[code], message, code=code)
    if code == _TRY_LATER:
        return NotSent(message, code=code)
    return OutcomeUnknown(message, code=code, retryable=False)

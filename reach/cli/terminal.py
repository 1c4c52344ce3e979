"""Read what the user types, without stopping the event loop."""

import asyncio
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress

from reach import lang
from reach.errors import InputError

_LEAVE = lang.words("answers.leave_chat")


def is_interactive() -> bool:
    """Whether a person is at the terminal."""
    return sys.stdin.isatty() and sys.stdout.isatty()


async def next_line(prompt: str = "> ") -> str | None:
    """The next line that is not blank; None when the user leaves. Background work goes on meanwhile."""
    line: Future[str | None] = Future()

    def read() -> None:
        text = None
        try:
            with suppress(EOFError):
                while not text:
                    text = input(prompt if sys.stdin.isatty() else "").strip()
            line.set_result(text if text and text.lower() not in _LEAVE else None)
        except UnicodeError:
            line.set_exception(InputError("The input is not UTF-8 text."))

    line.set_running_or_notify_cancel()
    # A daemon, since nothing can interrupt `input`, and Ctrl-C must not wait for Enter.
    threading.Thread(target=read, daemon=True).start()
    return await asyncio.wrap_future(line)

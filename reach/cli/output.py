"""How the commands print. rich is imported only by those that draw, so plain output starts quickly."""

import json
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from reach import jsonio

if TYPE_CHECKING:
    from rich.console import Console

T = TypeVar("T")
# A terminal obeys control characters, and a result may hold any.
_CONTROLS = {code: "\ufffd" for code in (*range(32), *range(127, 160)) if chr(code) not in "\n\t"} | {13: ""}


def printable(text: str) -> str:
    """Replace the control characters that a terminal would obey."""
    return text.translate(_CONTROLS)


def print_json(value: Any) -> None:
    """Print a value as indented JSON."""
    print(json.dumps(jsonio.plain(value), ensure_ascii=False, indent=2))


def progress(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """`items`, with a bar on standard error if that is a terminal."""
    if not sys.stderr.isatty():
        return iter(items)
    from rich.progress import track

    return iter(track(items, description, total=total, console=console(stderr=True), transient=True))


@cache
def console(stderr: bool = False) -> "Console":
    """The rich console of one stream, with markup off."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def advise(text: str) -> None:
    """Print advice on standard error, so that standard output is the result alone."""
    sys.stdout.flush()
    print(text, file=sys.stderr)

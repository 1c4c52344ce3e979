"""Tables for the tuning commands. A cell is always text, never markup."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from reach.cli.output import console, printable


def heading(text: str) -> None:
    """Print a bold line after a blank one."""
    console().print(Text(f"\n{printable(text)}", "bold"))


def show_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a table under its title, unless it has no rows."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, header_style="dim")
    for name in header:
        table.add_column(name, overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable("" if cell is None else str(cell))) for cell in row))
    if table.rows:
        heading(title)
        console().print(table)


def percent(share: float | None) -> str:
    """Format a share; a dash for None."""
    return "-" if share is None else f"{share:.1%}"

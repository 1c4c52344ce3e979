"""The shop's database, and what its departments share."""

import sqlite3
from collections.abc import Callable
from datetime import date, datetime
from importlib.resources import files
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from pydantic import Field

from reach_shop.labels import LABELLED, LABELS

ZONE = ZoneInfo("Asia/Shanghai")
Row = dict[str, Any]
Handler = Callable[..., Any]
Warehouse = Literal["east", "north", "south"]
Quantity = Annotated[int, Field(ge=1, le=100_000)]


class Refusal(Exception):
    """A business error, with the shop's own code."""

    def __init__(self, code: int, message: str) -> None:
        super().__init__(message)
        self.code = code


class Shop:
    """The shop's tables, in memory, and its clock."""

    def __init__(self, clock: Callable[[], datetime]) -> None:
        self.now = clock
        self.db = sqlite3.connect(":memory:", check_same_thread=False)
        self.db.row_factory = sqlite3.Row
        self.db.executescript(files("reach_shop").joinpath("schema.sql").read_text("utf-8"))

    def rows(self, table: str, order: str = "1", **equal: Any) -> list[Row]:
        """The rows whose columns have these values; None matches any."""
        equal = {column: value for column, value in equal.items() if value is not None}
        where = " AND ".join(f"{column} = :{column}" for column in equal) or "true"
        return [
            _shown(row)
            for row in self.db.execute(f"SELECT * FROM {table} WHERE {where} ORDER BY {order}", equal)
        ]

    def one(self, table: str, **equal: Any) -> Row:
        """The row with these values. Another customer's is refused in the same words as a missing one."""
        if found := self.rows(table, **equal):
            return found[0]
        named = ", ".join(str(value) for column, value in equal.items() if value and column != "customer_id")
        raise Refusal(404, f"Nothing was found for {named or 'this customer'}.")

    def insert(self, table: str, **values: Any) -> None:
        """Add a row."""
        self.db.execute(
            f"INSERT INTO {table} ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})",
            [_stored(value) for value in values.values()],
        )

    def update(self, table: str, key: Row, **values: Any) -> None:
        """Change the rows that match `key`."""
        changes = ", ".join(f"{column} = ?" for column in values)
        where = " AND ".join(f"{column} = ?" for column in key)
        self.db.execute(
            f"UPDATE {table} SET {changes} WHERE {where}", [*map(_stored, values.values()), *key.values()]
        )

    def next_number(self, table: str, prefix: str) -> str:
        """A new number for a table's next row."""
        (count,) = self.db.execute(f"SELECT count(*) FROM {table}").fetchone()
        return f"{prefix}{30_000_001 + count}"


def _stored(value: Any) -> Any:
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    return value.isoformat() if isinstance(value, date) else value


def _shown(stored: sqlite3.Row) -> Row:
    """Beside each code go its words, and beside each moment its day, for replies to quote."""
    row = dict(stored)
    for column, value in list(row.items()):
        if value and column in LABELLED:
            english, chinese = LABELS[value]
            row[f"{column}_text"] = {"en": english, "zh": chinese}
        elif value and column.endswith("_at"):
            row[f"{column.removesuffix('_at')}_on"] = value[:10]
    return row

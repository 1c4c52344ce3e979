"""What a statement's text says: its parameters, and whether it only reads."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

# A parameter is a value, the list after IN, or the subject of IS NULL.
ParameterUse = Literal["value", "list", "presence"]

_STANDARD = r"""'(?:[^']|'')*'|"(?:[^"]|"")*"|`[^`]*`|--[^\n]*|/\*.*?\*/"""
_QUOTED = {
    "mysql": r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`|(?:--\s|\#)[^\n]*|/\*(?!M?!).*?\*/""",
    "postgresql": rf"""\be'(?:[^'\\]|\\.|'')*'|\$(?P<tag>\w*)\$.*?\$(?P=tag)\$|{_STANDARD}""",
}
_PARAMETER = (
    r"(?P<not>\bnot\s+)?\bin\s*(?P<open>\(\s*)?:(?P<list>\w+)(?(open)\s*\))"
    r"|(?<![:\w]):(?:(?P<presence>\w+)(?=\s+is\s+(?:not\s+)?null\b)|(?P<value>[^\W\d]\w*))"
)
_READS = re.compile(r"[\s(]*(select|with|values|table|show)\b", re.IGNORECASE)
_WRITES = re.compile(r"\b(into|delete\s+from|update\s+\S+\s+set)\b", re.IGNORECASE)
_CHANGES_ROWS = re.compile(r"\s*(insert|update|delete|replace|merge)\b", re.IGNORECASE)
_TRANSACTION = re.compile(r"\s*(begin|start|commit|rollback|end|abort)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Statement:
    """A contract's SQL, with its parameters found."""

    # In SQLAlchemy's spelling, where each use of an argument is the parameter `{name}__{use}`.
    text: str
    uses: tuple[tuple[str, ParameterUse], ...]
    # The text without what is quoted or commented.
    code: str

    @property
    def names(self) -> list[str]:
        """The arguments that it uses."""
        return [name for name, _ in self.uses]

    @property
    def is_several(self) -> bool:
        """Whether it holds more than one statement."""
        return ";" in self.code.rstrip("; \t\r\n")

    @property
    def only_reads(self) -> bool:
        """A first line of defence, with a clear message. The database's read-only mode is the second."""
        return bool(_READS.match(self.code)) and not _WRITES.search(self.code)

    @property
    def changes_rows(self) -> bool:
        """Whether it is an INSERT, UPDATE, DELETE or the like."""
        return bool(_CHANGES_ROWS.match(self.code))

    @property
    def controls_transaction(self) -> bool:
        """Whether it begins or ends a transaction."""
        return bool(_TRANSACTION.match(self.code))

    @property
    def has_template(self) -> bool:
        """Whether it has a `{name}`, which SQL does not take."""
        return bool(re.search(r"\{\w+\}", self.code))


@lru_cache(maxsize=4096)
def parse_statement(source: str, dialect: str | None) -> Statement:
    """Finds a statement's parameters, outside what is quoted or commented."""
    quoted = _QUOTED.get(dialect or "", _STANDARD)
    flags = re.IGNORECASE | re.DOTALL
    uses: dict[tuple[str, ParameterUse], None] = {}

    def rewrite(match: re.Match[str]) -> str:
        if name := match["list"]:
            uses[name, "list"] = None
            if dialect == "postgresql":
                # One array, since an empty IN list would have no type there.
                return f"{'<> ALL' if match['not'] else '= ANY'}(:{name}__list)"
            return f"{match['not'] or ''}IN :{name}__list "
        if name := match["presence"]:
            # PostgreSQL cannot tell the type of a parameter that is only tested for null.
            uses[name, "presence"] = None
            return f"CAST(:{name}__presence AS CHAR)"
        if name := match["value"]:
            uses[name, "value"] = None
            return f":{name}__value "
        return match[0].replace(":", r"\:")

    text = re.sub(f"{quoted}|{_PARAMETER}|:", rewrite, source, flags=flags)
    code = re.sub(quoted, lambda match: " " if match[0][0] in "-/#" else " _ ", source, flags=flags)
    return Statement(text, tuple(uses), code)

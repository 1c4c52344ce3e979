"""Run a contract's statements on one connection, and shape the result."""

from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, String, TextClause, TypeDecorator, bindparam, text

from reach.adapters.base import Outgoing, Refused, Result
from reach.adapters.messages import ErrorText
from reach.adapters.sql.spec import SqlSpec
from reach.adapters.sql.statements import ParameterUse, Statement, parse_statement
from reach.adapters.sql.values import as_json, checked_size, sql_moment
from reach.jsonio import as_text

SqlRows = list[dict[str, Any]]


class _ExactText(TypeDecorator[str]):
    """For a bound argument. MariaDB's usual collations take `ADA`, `adà` and `ada ` for the user `ada`."""

    impl = String
    cache_ok = True

    def __init__(self, exact: str) -> None:
        super().__init__()
        self.exact = exact

    def bind_expression(self, value: Any) -> Any:
        return value.collate(self.exact)


def run_statements(
    call: Outgoing[SqlSpec], arguments: dict[str, Any], dialect: str, connection: Connection
) -> Result:
    """Runs each statement, and gives the last rows or the number that changed."""
    spec, changed = call.spec, 0
    rows: SqlRows | None = None
    for source in spec.statement:
        statement = parse_statement(source, dialect)
        values = {
            f"{n}__{use}": _parameter(call, n, arguments.get(n), use, dialect) for n, use in statement.uses
        }
        found, count = _execute(call, connection, statement, values)
        rows = rows if found is None else found
        if statement.changes_rows and count == 0 and not spec.may_change_nothing:
            raise Refused("not_found", ErrorText("no_row_changed"))
        changed += max(count, 0) if statement.changes_rows else 0
    if rows is None:
        return Result({"rows_changed": changed})
    if not spec.one:
        return Result(checked_size(rows[: spec.max_rows]), complete=len(rows) <= spec.max_rows)
    if len(rows) > 1:
        raise Refused("misconfigured", "The contract says `one: true`, and the statement gave several rows.")
    if not rows and not spec.may_change_nothing:
        raise Refused("not_found", ErrorText("no_row"))
    return Result(checked_size(rows)[0] if rows else None)


def _execute(
    call: Outgoing[SqlSpec], connection: Connection, statement: Statement, values: dict[str, Any]
) -> tuple[SqlRows | None, int]:
    """The rows, if the statement gives any, and how many it changed."""
    # PostgreSQL sends every row unless asked through a cursor. SQLite steps, and MariaDB has a session limit.
    on_postgres = connection.dialect.name == "postgresql"
    options = {"stream_results": on_postgres and not call.contract.writes}
    clause = _clause(statement, on_postgres, _exact_parameters(call, connection, values))
    with connection.execute(clause, values, execution_options=options) as result:
        if not result.returns_rows:
            return None, result.rowcount
        names = list(result.keys())
        if repeated := [name for name in names if names.count(name) > 1]:
            raise Refused("misconfigured", f"Two columns are named `{repeated[0]}`. Rename one with AS.")
        fetched = result.fetchmany(call.spec.max_rows + 1)
    return [dict(zip(names, map(as_json, row), strict=True)) for row in fetched], len(fetched)


def _exact_parameters(
    call: Outgoing[SqlSpec], connection: Connection, values: dict[str, Any]
) -> tuple[tuple[str, str], ...]:
    """Those that hold a bound text, each with the collation that compares it as it is."""
    if connection.dialect.name != "mysql":
        return ()
    collation = (
        "utf8mb4_nopad_bin" if getattr(connection.dialect, "is_mariadb", False) else "utf8mb4_0900_bin"
    )
    bound = (f"{name}__{use}" for name in call.contract.bind for use in ("value", "list"))
    return tuple((name, collation) for name in bound if _is_text(values.get(name)))


def _is_text(value: Any) -> bool:
    return bool(value) and all(map(_is_text, value)) if isinstance(value, list) else isinstance(value, str)


@lru_cache(maxsize=4096)
def _clause(statement: Statement, has_arrays: bool, exact: tuple[tuple[str, str], ...]) -> TextClause:
    lists = {f"{name}__list" for name, use in statement.uses if use == "list" and not has_arrays}
    types = {name: _ExactText(collation) for name, collation in exact}
    return text(statement.text).bindparams(
        *(bindparam(name, type_=types.get(name), expanding=name in lists) for name in {*lists, *types})
    )


def _parameter(call: Outgoing[SqlSpec], name: str, value: Any, use: ParameterUse, dialect: str) -> Any:
    if use == "presence":
        return None if value is None else "y"
    if use == "list":
        items = value if isinstance(value, list) else [value]
        return [_parameter(call, name, item, "value", dialect) for item in items if item is not None]
    if isinstance(value, dict | list):
        return as_text(value)
    if dialect == "sqlite":
        return value
    if isinstance(value, float):
        return int(value) if value.is_integer() else Decimal(repr(value))
    schema = call.contract.params.get("properties", {}).get(name, {})
    if isinstance(value, str) and schema.get("format") == "date-time":
        try:
            return sql_moment(datetime.fromisoformat(value.upper()), ZoneInfo(call.timezone), dialect)
        except (ValueError, OverflowError):
            raise Refused("invalid_argument", ErrorText("database_time", name=name)) from None
    return value

"""The `sql` adapter. Arguments only ever travel as parameters, never as SQL."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from typing_extensions import override

from reach.adapters.base import MAX_ROWS, Adapter, Outgoing, Refused, Result
from reach.adapters.extras import require
from reach.adapters.outcome import check_write
from reach.adapters.sql.clients import dialect_of, url_of
from reach.adapters.sql.spec import SqlSpec
from reach.adapters.sql.statements import parse_statement
from reach.catalog import Catalog, Contract
from reach.catalog.validation import LocatedProblem, suggest

if TYPE_CHECKING:
    from reach.adapters.sql.databases import Databases

# A statement may name this beside the arguments. It is the same for every attempt at a call.
KEY_PARAMETER = "idempotency_key"


class SqlAdapter(Adapter[SqlSpec]):
    """Runs a contract's own statements."""

    spec = SqlSpec

    @override
    def check(self, contract: Contract, spec: SqlSpec, catalog: Catalog) -> Iterator[LocatedProblem]:
        upstream = catalog.settings.upstreams.get(spec.upstream or "")
        dialect = dialect_of(upstream.url or "") if upstream else None
        yield from _faults(contract, spec, dialect)
        used = {name for text in spec.statement for name in parse_statement(text, dialect).names}
        arguments = {*contract.params.get("properties", {}), *contract.bind}
        for name in sorted(used - arguments - {KEY_PARAMETER}):
            fix = suggest(name, arguments, "Declare it under `params.properties`.")
            yield ["statement"], f"There is no argument `{name}`.", fix
        # Ignoring a bound argument would hand every user's rows to each of them.
        for name in sorted(arguments - used):
            yield (
                ["statement"],
                f"The argument `{name}` is not used.",
                f"Put `:{name}` in it, or remove the argument.",
            )

    @override
    async def send(self, call: Outgoing[SqlSpec]) -> Result:
        dialect = self._dialect(call)
        if call.all_rows:
            call.spec = call.spec.model_copy(update={"max_rows": MAX_ROWS})
        databases = self._databases
        from reach.adapters.sql.running import run_statements

        result = await databases.run(call, partial(run_statements, call, self._arguments(call), dialect))
        # Changed rows are proof. A stored routine may tell of its failure in a row.
        statements = (parse_statement(text, dialect) for text in call.spec.statement)
        if call.contract.writes and not any(statement.changes_rows for statement in statements):
            result.notice = check_write(result.data, call)
        return result

    @override
    def describe(self, call: Outgoing[SqlSpec]) -> dict[str, Any]:
        dialect, arguments = self._dialect(call), self._arguments(call)
        names = [name for text in call.spec.statement for name in parse_statement(text, dialect).names]
        return {"statements": list(call.spec.statement), "parameters": {n: arguments.get(n) for n in names}}

    @override
    async def close(self) -> None:
        if "_databases" in vars(self):
            await self._databases.close()

    @cached_property
    def _databases(self) -> "Databases":
        require("sqlalchemy", "sql")
        from reach.adapters.sql.databases import Databases

        return Databases()

    def _arguments(self, call: Outgoing[SqlSpec]) -> dict[str, Any]:
        if KEY_PARAMETER in call.contract.params.get("properties", {}):
            return call.arguments
        return call.arguments | {KEY_PARAMETER: call.id}

    def _dialect(self, call: Outgoing[SqlSpec]) -> str:
        dialect = dialect_of(url_of(call))
        if dialect is None:
            schemes = "sqlite:///, postgresql://, mysql:// or mariadb://"
            raise Refused("misconfigured", f"The upstream's `url` must start with {schemes}.")
        # Quoting differs by dialect, which `check` cannot tell for an upstream of several instances.
        for _, message, fix in _faults(call.contract, call.spec, dialect):
            raise Refused("misconfigured", f"{message} {fix}")
        return dialect


def _faults(contract: Contract, spec: SqlSpec, dialect: str | None) -> Iterator[LocatedProblem]:
    if len(spec.statement) > 1 and not contract.writes:
        yield ["statement"], "A read has one statement.", "Join them, or make a capability of each."
    for index, text in enumerate(spec.statement):
        statement, at = parse_statement(text, dialect), ("statement", index)
        if statement.is_several:
            yield at, "This holds several statements.", "For a write, give them as a list."
        elif statement.controls_transaction:
            yield at, "The adapter begins and ends the transaction.", "Remove this statement."
        elif not contract.writes and not statement.only_reads:
            yield at, "A read's statement must be a SELECT that changes nothing.", "Set `auth.level: write`."
        if statement.has_template:
            yield at, "`{name}` is not filled in SQL.", "Write `:name`, with no quotes around it."

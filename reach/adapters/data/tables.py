"""A query over an SQL table. Its layout is read once, and again after any fault."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import sqlalchemy as sa

from reach.adapters.base import AdapterError, Outgoing
from reach.adapters.data.query import SourceQuery
from reach.adapters.data.selects import SelectBuilder
from reach.adapters.data.spec import DataSpec
from reach.adapters.sql.databases import Databases


class SqlSource:
    """The source for SQL tables."""

    def __init__(self) -> None:
        self._databases = Databases()
        self._tables: dict[tuple[object, ...], SelectBuilder] = {}

    async def fetch(self, call: Outgoing[DataSpec], query: SourceQuery) -> Sequence[Sequence[Any]]:
        """Runs the query as one statement."""
        key = call.root, call.url, call.spec.table, query.columns
        try:
            return await self._databases.run(call, partial(self._select, key, call.spec.table or "", query))
        except AdapterError:
            # The table may have been altered.
            self._tables.pop(key, None)
            raise

    def _select(
        self, key: tuple[object, ...], name: str, query: SourceQuery, connection: sa.Connection
    ) -> Sequence[Sequence[Any]]:
        selects = self._tables.get(key)
        if selects is None:
            selects = self._tables[key] = SelectBuilder(connection, name)
        rows = connection.execute(*selects.statement_for(query)).all()
        if connection.dialect.name != "mysql":
            return rows
        texts = [column.type == "string" for column in query.output]
        return [
            [v.decode() if text and v is not None else v for v, text in zip(row, texts, strict=True)]
            for row in rows
        ]

    async def close(self) -> None:
        """Closes its pools."""
        await self._databases.close()

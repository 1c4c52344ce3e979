"""Call an adapter as dispatch would, and put the same rows in each kind of source."""

import asyncio
import csv
import re
from contextlib import contextmanager
from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path

import openpyxl
import pymongo
import pytest
import sqlalchemy as sa
from bson import Decimal128
from opensearchpy import OpenSearch, helpers
from sqlalchemy.ext.asyncio import create_async_engine

from reach.adapters.base import Outgoing, Refused
from reach.adapters.registry import Adapters
from reach.catalog import Catalog, Contract, Settings
from reach.types.request import RequestContext

ZONE = "Asia/Shanghai"


class Bench:
    """Adapters on one event loop, driven from plain functions."""

    def __init__(self, runner, root, url=None, **upstream):
        self.run, self.root, self.url, self.adapters = runner.run, Path(root), url, Adapters()
        self.settings = Settings(upstreams={"db": {"url": url, **upstream}} if url else {})

    def contract(self, adapter, level="read", **keys):
        block = {"upstream": "db", **adapter} if self.url else adapter
        return Contract(id="test", description="A test.", auth={"level": level}, adapter=block, **keys)

    def check(self, contract):
        self.adapters.check(Catalog([contract], settings=self.settings, root=self.root))

    def outgoing(self, contract, arguments, **more):
        adapter, spec = self.adapters.bind(contract)
        where = {"upstream": self.settings.upstreams.get("db"), "url": self.url, "timezone": ZONE}
        return adapter, Outgoing(
            "call-1", contract, spec, arguments, RequestContext(), 60, self.root, **where, **more
        )

    def send(self, contract, arguments=None, **more):
        adapter, call = self.outgoing(contract, arguments or {}, **more)
        return self.run(adapter.send(call))


@contextmanager
def bench(root, url=None, **upstream):
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        made = Bench(runner, root, url, **upstream)
        try:
            yield made
        finally:
            runner.run(made.adapters.close())


def query(on, table, fields, form=None, **arguments):
    bind = dict.fromkeys(arguments, "user")
    contract = on.contract({"type": "data", "table": table, "fields": fields}, bind=bind)
    return on.send(contract, {"filter": form, **arguments}).data


def refused(kind, words, call, /, *args, **keys):
    with pytest.raises(Refused, match=words) as caught:
        call(*args, **keys)
    assert caught.value.kind == kind


def on_database(url, work):
    """Run `work(connection)` with the plain drivers, and commit."""
    if url.startswith("postgresql"):

        async def run():
            engine = create_async_engine(
                url.replace("postgresql", "postgresql+asyncpg"), poolclass=sa.NullPool
            )
            async with engine.begin() as connection:
                return await connection.run_sync(work)

        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            return runner.run(run())
    url, is_mysql = re.subn("^(mariadb|mysql)", r"\1+pymysql", url)
    # Left to offer TLS, PyMySQL reads every trusted certificate for each connection.
    options = {"ssl_disabled": True} if is_mysql else {}
    with sa.create_engine(url, poolclass=sa.NullPool, connect_args=options).begin() as connection:
        return work(connection)


def execute(url, *statements):
    """The last statement's rows."""

    def work(connection):
        result = [connection.exec_driver_sql(statement) for statement in statements][-1]
        return [tuple(row) for row in result] if result.returns_rows else None

    return on_database(url, work)


def fill_table(url, name, fields, rows):
    has_zones = url.startswith("postgresql")
    types = {
        "string": sa.String(100),
        "integer": sa.BigInteger,
        "number": sa.Numeric(18, 4),
        "boolean": sa.Boolean,
        "date": sa.Date,
        "datetime": sa.DateTime(timezone=has_zones),
    }
    table = sa.Table(name, sa.MetaData(), *(sa.Column(field, types[kind]) for field, kind in fields.items()))

    def work(connection):
        table.create(connection)
        connection.execute(
            table.insert(), [{k: v if has_zones else _local(v) for k, v in row.items()} for row in rows]
        )

    on_database(url, work)


def fill_collection(url, name, fields, rows):
    def stored(value):
        if isinstance(value, Decimal):
            # Both kinds of number occur in real collections.
            return Decimal128(value) if int(value) % 2 else float(value)
        return datetime.combine(value, time()) if type(value) is date else value

    with pymongo.MongoClient(url) as client:
        collection = client.get_default_database().create_collection(
            name, collation={"locale": "en", "strength": 1}
        )
        collection.insert_many({k: stored(v) for k, v in row.items() if v is not None} for row in rows)


def fill_index(url, name, fields, rows, **mapped):
    """With no `mapped`, the server's dynamic mapping: analysed text, and 32-bit floats."""
    with OpenSearch(url, timeout=120) as client:
        client.indices.create(index=name, body={"mappings": {"properties": mapped}})
        helpers.bulk(client, ({"_index": name, "_source": row} for row in rows), refresh=True)


def fill_csv(path, fields, rows):
    with open(path, "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(fields))
        writer.writeheader()
        writer.writerows(rows)


def fill_workbook(path, fields, rows):
    def cell(value):
        # Excel keeps 15 digits of a number, so people keep long ids as text.
        return str(value) if type(value) is int and value > 10**15 else _local(value)

    workbook = openpyxl.Workbook()
    for row in [list(fields), *([cell(row[field]) for field in fields] for row in rows)]:
        workbook.active.append(row)
    workbook.save(path)


def _local(value):
    return value.replace(tzinfo=None) if isinstance(value, datetime) else value

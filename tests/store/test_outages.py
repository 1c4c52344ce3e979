"""Stores that are locked, full, lost or failed over: real files, and real Redis servers."""

import asyncio
import os
import shutil
import signal
import sqlite3
from contextlib import ExitStack, closing, suppress

import pytest
import redis

from reach.cli.main import main
from reach.errors import StoreError
from reach.store import Append, Count, Get, Put, ReadLog, Remove, open_store
from tests.dispatch.helpers import until
from tests.support import free_port, listening, program, redis_server, write_catalog

FILE = "sqlite:///.reach/state.db"
QUICK_SYNC = ("--repl-diskless-sync-delay", "0")


@pytest.fixture
async def stores(tmp_path):
    opened = []
    yield lambda url=FILE: opened.append(open_store(url, tmp_path)) or opened[-1]
    for store in opened:
        await store.close()


async def write(store):
    return (await store.run(Count("n", 1, 60), durable=True))[0]


async def works(store):
    with suppress(StoreError):
        return await write(store)
    return None


def told(caplog):
    return [message[:17] for message in caplog.messages if message.startswith("The store is")]


async def test_a_locked_file_is_waited_for_once_and_never_by_a_read(stores, tmp_path, caplog, monkeypatch):
    monkeypatch.setattr("reach.store.sqlite.LOCK_WAIT_S", 0.3)
    monkeypatch.setattr("reach.store.sqlite.OPTIONAL_WAIT_S", 0)
    monkeypatch.setattr("reach.store.grouping.STALL_S", 0.1)
    await write(store := stores())
    with closing(sqlite3.connect(tmp_path / ".reach/state.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        patient = asyncio.create_task(works(store))
        with pytest.raises(StoreError, match="locked"):
            await store.run(Append("log", b"read", 60), optional=True)
        assert not patient.done() and await patient is None
        monkeypatch.setattr("reach.store.sqlite.LOCK_WAIT_S", 600)
        assert await works(store) is None and await store.one(Get("n")) == b"1"
    assert await until(lambda: works(store)) == 2
    assert told(caplog) == ["The store is down", "The store is back"]


async def test_a_full_file_is_one_outage_until_it_takes_a_write(stores, caplog):
    await write(store := stores())
    store._db.execute("PRAGMA max_page_count = 1")
    for _ in range(3):
        with pytest.raises(StoreError, match="full"):
            await store.one(Put("large", b"x" * 100_000, 60))
    store._db.execute("PRAGMA max_page_count = 1000")
    assert await write(store) == 2
    assert told(caplog) == ["The store is down", "The store is back"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: shutil.rmtree(file.parent),
        os.unlink,
        lambda file: os.truncate(file, 0),
        lambda file: os.truncate(file, 5000),
        lambda file: os.replace(shutil.copy(file, f"{file}.copy"), file),
        lambda file: os.unlink(f"{file}-wal"),
        None,
    ],
    ids=["folder", "deleted", "emptied", "cut", "replaced", "log", "flushed"],
)
async def test_a_loss_stops_writes_even_after_a_restart_until_it_is_accepted(
    stores, tmp_path, redis_url, damage, capsys
):
    url = FILE if damage else redis_url
    await write(store := stores(url))
    await store.close()
    await write(store)
    with redis.Redis.from_url(redis_url) as admin:
        damage(tmp_path / ".reach/state.db") if damage else admin.flushall()
    for running_or_restarted in (store, store, stores(url)):
        with pytest.raises(StoreError, match="reach store accept-loss"):
            await write(running_or_restarted)
    argv = ["store", "accept-loss", "--catalog", str(write_catalog(tmp_path, store=url))]
    assert [await asyncio.to_thread(main, argv) for _ in range(2)] == [0, 0]
    assert [line[:8] for line in capsys.readouterr().out.splitlines()] == ["The loss", "No loss "]
    assert await write(store) + 1 == await write(stores(url))


async def test_a_backup_that_is_put_back_is_kept(stores, tmp_path):
    await write(store := stores())
    await store.close()
    file = tmp_path / ".reach/state.db"
    backup = shutil.copy(file, tmp_path / "backup")
    await write(store)
    file.unlink()
    assert await works(store) is None
    shutil.copy(backup, file)
    assert await stores().accept_loss() and await write(store) == 2


async def test_a_vacuum_is_no_loss(stores, tmp_path):
    with closing(sqlite3.connect(tmp_path / "state.db", isolation_level=None)) as other:
        store = stores("sqlite:///state.db")
        for value in (b"x" * 500_000, b""):
            await store.one(Put("large", value, 60))
            other.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        other.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
    assert await write(store) == 1


async def test_a_full_redis_is_one_outage_and_can_still_be_emptied(stores, tmp_path, caplog):
    with redis_server(tmp_path) as url, redis.Redis.from_url(url) as admin:
        store = stores(url)
        await store.one(Append("log", b"x" * 3_000_000, 60))
        admin.config_set("maxmemory", 2_000_000)
        for _ in range(2):
            assert await works(store) is None
            ((cursor, _),) = await store.one(ReadLog("log"))
        assert told(caplog) == ["The store is down"] and "OOM" in caplog.text
        assert await store.one(Remove("log", {cursor: ()}))
        admin.config_set("maxmemory", 0)
        assert await write(store) == 1 and told(caplog)[1:] == ["The store is back"]


@pytest.fixture
async def pair(tmp_path):
    """A primary and its replica: each one's port and client."""
    with ExitStack() as stack:
        ports, admins = [free_port(), free_port()], []
        for port, options in zip(ports, [(), ("--replicaof", "127.0.0.1", ports[0])], strict=True):
            (folder := tmp_path / str(port)).mkdir()
            url = stack.enter_context(redis_server(folder, *QUICK_SYNC, *options, port=port))
            admins.append(stack.enter_context(redis.Redis.from_url(url)))
        await until(lambda: admins[0].set("synced", 1) and admins[0].wait(1, 100))
        yield ports, admins


async def test_a_fail_over_behind_one_address_is_followed(stores, pair):
    ports, (old, new) = pair
    target = ports[:1]

    async def pipe(reader, writer):
        with closing(writer), suppress(ConnectionError):
            while data := await reader.read(65536):
                writer.write(data)

    async def relay(reader, writer):
        upstream_reader, upstream = await asyncio.open_connection("127.0.0.1", target[0])
        await asyncio.gather(pipe(reader, upstream), pipe(upstream_reader, writer))

    async with await asyncio.start_server(relay, "127.0.0.1") as proxy:
        store = stores(f"redis://127.0.0.1:{proxy.sockets[0].getsockname()[1]}")
        assert await write(store) == 1
        new.replicaof("NO", "ONE")
        old.replicaof("127.0.0.1", free_port())
        target[0] = ports[1]
        assert await write(store) == 2
        await store.close()


async def test_a_durable_batch_needs_a_replica_to_hold_it(stores, pair, monkeypatch):
    ports, (_, replica) = pair
    store = stores(f"redis://127.0.0.1:{ports[0]}")
    assert await write(store) == 1 and replica.get("reach:key:n") == b"1"
    pid = replica.info("server")["process_id"]
    monkeypatch.setattr("reach.store.redis.REPLICA_WAIT_MS", 50)
    os.kill(pid, signal.SIGSTOP)
    try:
        with pytest.raises(StoreError, match="No replica"):
            await write(store)
    finally:
        os.kill(pid, signal.SIGCONT)
    assert await until(lambda: works(store))

    monkeypatch.setattr("reach.store.redis.CHECK_REPLICAS_S", 0)
    replica.replicaof("NO", "ONE")
    assert [await works(store) for _ in range(3)] == [None] * 3
    monkeypatch.setattr("reach.store.redis_primary.ALONE_AFTER_S", 0)
    assert await until(lambda: works(store))


async def test_sentinel_leads_to_the_new_primary(stores, pair, tmp_path):
    ports, (old, _) = pair
    port, config = free_port(), tmp_path / "sentinel.conf"
    config.write_text(
        f"port {port}\nbind 127.0.0.1\nrequirepass p@ss\ndir {tmp_path}\n"
        f"sentinel monitor main 127.0.0.1 {ports[0]} 1\nsentinel down-after-milliseconds main 300\n"
        "sentinel failover-timeout main 2000\n"
    )
    with (
        listening([program("redis-server"), config, "--sentinel"], port),
        redis.Redis("127.0.0.1", port, password="p@ss") as sentinel,
    ):
        await until(lambda: [r for r in sentinel.sentinel_slaves("main") if r["master-link-status"] == "ok"])
        store = stores(
            f"redis+sentinel://127.0.0.1:{free_port()},127.0.0.1:{port}/main/1?sentinel_password=p%40ss"
        )
        assert await write(store) == 1
        os.kill(old.info("server")["process_id"], signal.SIGKILL)
        assert await until(lambda: works(store), 60) == 2
        with pytest.raises(StoreError, match="`other`: it is not monitored"):
            await write(stores(f"redis+sentinel://127.0.0.1:{port}/other?sentinel_password=p%40ss"))

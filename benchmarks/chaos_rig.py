"""What the chaos and flaky-upstream benchmarks share: an upstream that counts, and processes to kill."""

import asyncio
import os
import random
import shutil
import signal
import subprocess
import tempfile
from collections import Counter
from contextlib import asynccontextmanager, suppress
from itertools import chain
from pathlib import Path

import asyncpg
import psutil
import redis
from aiohttp import web

from benchmarks.harness import REACH
from reach.jsonio import dumps, loads
from tests.support import free_port, program

WEB_KEY, LEAD_KEY = "chaos-web-key-0123456789", "chaos-lead-key-0123456789"
CALLERS = {
    "web": {"key": WEB_KEY, "scopes": ["*"]},
    "lead": {"key": LEAD_KEY, "scopes": ["*"], "roles": ["approver"]},
}
TIMEOUT_MS = 2000
DURABLE_REDIS = ("--bind", "127.0.0.1", "--appendonly", "yes", "--appendfsync", "always", "--save", "")


def contract(id, level, **more):
    method = "GET" if level == "read" else "POST"
    return {
        "id": id,
        "description": f"The {id} call of the benchmark.",
        "auth": {"level": level},
        "params": {"type": "object", "properties": {"order": {"type": "integer"}}, "required": ["order"]},
        "timeout_ms": TIMEOUT_MS,
        "adapter": {"type": "http", "upstream": "bank", "method": method, "path": f"/{id}/{{order}}"},
        **more,
    }


class Bank:
    """`faults` gives each fault its share of attempts. One that ends in "after" strikes after the commit."""

    def __init__(self, faults, seed):
        self._faults, self._random = faults, random.Random(seed)
        self.commits, self.struck = Counter(), Counter()
        # By Idempotency-Key: the order of every call that arrived, and the calls that took effect.
        self.arrived, self.committed = {}, set()
        self.attempts = 0

    @asynccontextmanager
    async def serving(self):
        runner = web.ServerRunner(web.Server(self._handle, access_log=None), shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        try:
            yield f"http://127.0.0.1:{runner.addresses[0][1]}"
        finally:
            await runner.cleanup()

    async def _handle(self, request):
        _, capability, number = request.path.split("/")
        order, key = int(number), request.headers.get("Idempotency-Key")
        weights = [*self._faults.values(), 1 - sum(self._faults.values())]
        (fault,) = self._random.choices([*self._faults, ""], weights)
        self.attempts += 1
        self.struck[fault] += 1
        if key:
            self.arrived[key] = order
        recognised = capability == "idempotent" and key in self.committed
        if (not fault or fault.endswith("after")) and not recognised:
            self.commits[order] += 1
            self.committed.add(key)
        how = fault.partition(" ")[0]
        if how == "hang":
            await asyncio.sleep(2 * TIMEOUT_MS / 1000)
        if how in ("hang", "reset") and request.transport:
            request.transport.abort()
        return web.json_response({"order": order}, status=int(how) if how.isdigit() else 200)


class Process:
    """One of the benchmark's own children, on a port of its own."""

    def __init__(self, *argv, port_flag="--port", **options):
        self.port = free_port()
        self._argv, self._options = [*map(str, argv), port_flag, str(self.port)], options
        self._child = None

    async def start(self):
        with tempfile.TemporaryFile() as log:
            self._child = subprocess.Popen(self._argv, stdout=log, stderr=log, **self._options)
            async with asyncio.timeout(120):
                while self._child.poll() is None:
                    with suppress(OSError):
                        (await asyncio.open_connection("127.0.0.1", self.port))[1].close()
                        return
                    await asyncio.sleep(0.05)
            log.seek(0)
            raise RuntimeError(f"{self._argv[0]} did not start: {log.read().decode()[-2000:]}")

    def kill(self):
        if self._child:
            self._child.kill()
            self._child.wait()


class Postgres(Process):
    """A real PostgreSQL with its default settings. `kill` is its immediate shutdown, so it must recover."""

    def __init__(self, folder):
        initdb = Path(program("initdb", *Path("/usr/lib/postgresql").glob("*/bin"))).resolve()
        options = {"cwd": folder}
        if os.geteuid() == 0:
            shutil.chown(folder, "nobody")
            options |= {"user": "nobody", "extra_groups": []}
        setup = [initdb, "-N", "-D", "db", "-U", "reach", "-A", "trust", "--locale=C.UTF-8"]
        subprocess.run(setup, check=True, capture_output=True, **options)
        super().__init__(
            initdb.with_name("postgres"), "-D", "db", "-h", "127.0.0.1", "-k", "", port_flag="-p", **options
        )
        self.url = f"postgresql://reach@127.0.0.1:{self.port}/postgres"

    def cpu_s(self):
        """Of the processes that serve its open connections."""
        return sum(sum(child.cpu_times()[:2]) for child in psutil.Process(self._child.pid).children())

    async def connect(self):
        async with asyncio.timeout(120):
            while True:
                with suppress(asyncpg.PostgresError, OSError):
                    return await asyncpg.connect(self.url)
                await asyncio.sleep(0.1)

    def kill(self):
        if self._child:
            self._child.send_signal(signal.SIGQUIT)
            self._child.wait()


class RedisGroup:
    """A primary, two replicas and three Sentinels. To `kill` and `start` it is one real fail-over."""

    def __init__(self, folder):
        self._folder, self.members, self.sentinels = folder, [], []
        for number in range(3):
            (home := folder / f"redis{number}").mkdir()
            self.members.append(
                Process(program("redis-server"), home / "redis.conf", *DURABLE_REDIS, "--dir", home)
            )
            self.sentinels.append(
                Process(program("redis-server"), home / "sentinel.conf", "--sentinel", "--dir", home)
            )
        self.url = f"redis+sentinel://{','.join(f'127.0.0.1:{one.port}' for one in self.sentinels)}/main"
        self._primary = self.members[0]

    async def launch(self):
        watch = (
            "monitor main 127.0.0.1 {} 2",
            "down-after-milliseconds main 3000",
            "failover-timeout main 10000",
        )
        for number in range(3):
            lines = "".join(f"sentinel {line.format(self._primary.port)}\n" for line in watch)
            (self._folder / f"redis{number}/sentinel.conf").write_text(f"bind 127.0.0.1\n{lines}")
        for member in self.members:
            await self._join(member)
        for sentinel in self.sentinels:
            await sentinel.start()
        await self._settled()

    def kill(self):
        self._primary = self.members[[member.port for member in self.members].index(self._named())]
        self._primary.kill()

    async def start(self):
        """The dead primary comes back, as a replica, only once Sentinel has replaced it."""
        dead = self._primary
        while (port := self._named()) == dead.port:
            await asyncio.sleep(0.1)
        self._primary = next(member for member in self.members if member.port == port)
        await self._join(dead)
        await self._settled()

    async def _join(self, member):
        role = "" if member is self._primary else f"replicaof 127.0.0.1 {self._primary.port}\n"
        (self._folder / f"redis{self.members.index(member)}/redis.conf").write_text(
            f"repl-diskless-sync-delay 0\n{role}"
        )
        await member.start()

    def _named(self):
        with redis.Redis("127.0.0.1", self.sentinels[0].port) as sentinel:
            return int(sentinel.sentinel_get_master_addr_by_name("main", return_responses=True)[1])

    async def _settled(self):
        with redis.Redis("127.0.0.1", self.sentinels[0].port) as sentinel:
            async with asyncio.timeout(120):
                while [one["master-link-status"] for one in sentinel.sentinel_slaves("main")] != ["ok", "ok"]:
                    await asyncio.sleep(0.2)


def server(catalog):
    return Process(REACH, "serve", "--catalog", catalog)


class Connection:
    """Just enough HTTP to leave the cores to the server: a real client costs as much as it does."""

    def __init__(self, port):
        self._port = port
        self._streams = None

    async def send(self, path, body, key, headers=()):
        """-> the status and the raw reply. Without a body it is a GET."""
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        method, raw = ("GET", b"") if body is None else ("POST", dumps(body))
        fields = {"host": "localhost", "authorization": f"Bearer {key}", **dict(headers)}
        fields |= {"content-type": "application/json", "content-length": len(raw)}
        lines = "".join(f"{name}: {value}\r\n" for name, value in fields.items())
        writer.write(f"{method} {path} HTTP/1.1\r\n{lines}\r\n".encode() + raw)
        head = await reader.readuntil(b"\r\n\r\n")
        length = int(head.partition(b"content-length: ")[2].partition(b"\r")[0])
        return int(head[9:12]), await reader.readexactly(length)

    def close(self):
        if self._streams:
            self._streams[1].close()


class Client:
    """Does what an impatient caller does: sends again, to any server, until one answers."""

    def __init__(self, servers):
        self._idle = {server.port: [] for server in servers}
        self.requests = 0

    async def ask(self, path, body=None, *, key=WEB_KEY, headers=()):
        while True:
            port = random.choice(list(self._idle))
            connection = self._idle[port].pop() if self._idle[port] else Connection(port)
            try:
                status, raw = await connection.send(path, body, key, headers)
            except (OSError, RuntimeError, asyncio.IncompleteReadError):
                connection.close()
            else:
                self._idle[port].append(connection)
                self.requests += 1
                if status == 500:
                    raise RuntimeError(f"{path} answered 500: {raw!r}")
                if status < 429 or b'"capability"' in raw:
                    return loads(raw)
            await asyncio.sleep(0.1)

    def close(self):
        for connection in chain(*self._idle.values()):
            connection.close()


async def each(items, job, concurrency):
    items = iter(items)

    async def worker():
        for item in items:
            await job(item)

    async with asyncio.TaskGroup() as workers:
        for _ in range(concurrency):
            workers.create_task(worker())

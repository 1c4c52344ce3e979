"""The server as a process: its socket, its workers, and how it stops."""

import ctypes
import errno
import gc
import logging
import multiprocessing
import os
import platform
import signal
import socket
import sys
import tempfile
import threading
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from reach.catalog import Settings, load_catalog
from reach.collector import collector_paused
from reach.errors import InputError, ReachError
from reach.observe.tracing import export_spans
from reach.serve.middleware import is_loopback
from reach.serve.protocol import HeadLimitProtocol

if TYPE_CHECKING:
    from reach.engine.reach import Reach

# Longer than the 60 s after which most load balancers drop an idle connection, so that they close first.
KEEP_ALIVE_S = 75
DRAIN_MARGIN_S = 5
LARGE_BUFFER_BYTES = 4 * 1024 * 1024
# From glibc's malloc.h.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def serve(folder: Path, host: str, port: int, workers: int = 1) -> None:
    """Runs until SIGTERM or Ctrl-C, then finishes the requests that are under way."""
    with _bound(host, port) as listener:
        if workers == 1:
            return _run(_load(folder), listener)
        settings = load_catalog(folder).settings
        if settings.store in ("memory://", "sqlite:///:memory:"):
            raise InputError("Workers cannot share a store in memory. Use SQLite or Redis, or one worker.")
        # Once, and in a process that then frees its memory: the workers find the encoder and vectors cached.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            if problem := pool.submit(_warm_up, folder).result():
                raise ReachError(problem)
        _announce(settings, listener)
        with tempfile.TemporaryDirectory(prefix="reach-metrics-") as shared:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = shared
            config = _config(partial(_worker_app, folder), settings, factory=True, workers=workers)
            supervisor = Multiprocess(config, [listener])
            supervisor.run()
        if any(process.exitcode == STARTUP_FAILURE for process in supervisor.processes):
            raise ReachError("The workers could not start.")
        return None


def _load(folder: Path) -> "Reach":
    from reach.engine.reach import Reach

    with collector_paused():
        reach = Reach.load(folder)
        # Before the collector is back, or it would walk the whole catalog once for each generation.
        gc.freeze()
    return reach


def _run(reach: "Reach", listener: socket.socket) -> None:
    config = _config(_app(reach), reach.catalog.settings)
    _announce(reach.catalog.settings, listener)
    # Once it has drained, uvicorn raises the signal again. A stop that was asked for is no failure.
    signal.signal(signal.SIGTERM, lambda *_: None)
    uvicorn.Server(config).run([listener])


def _app(reach: "Reach") -> ASGIApp:
    from reach.serve.app import create_app

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    export_spans(reach.catalog.name)
    app = create_app(reach, watch=True)
    # What start-up made lives for good, and what a request makes is freed by its count of references.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 5, 80)
    # A request takes the interpreter's lock many times, and each time waits this long for a busy thread.
    sys.setswitchinterval(0.0005)
    _give_back_large_buffers()
    return app


def _give_back_large_buffers() -> None:
    """Left alone, glibc keeps a freed buffer of up to 32 MB for each thread that has read a large reply."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, LARGE_BUFFER_BYTES)
        libc.mallopt(_M_TRIM_THRESHOLD, 4 * LARGE_BUFFER_BYTES)


def _warm_up(folder: Path) -> str | None:
    try:
        _load(folder)
    except ReachError as error:
        return str(error)
    return None


def _worker_app(folder: Path) -> ASGIApp:
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    try:
        return _app(_load(folder))
    except ReachError as error:
        print(f"reach: {error}", file=sys.stderr)
        sys.exit(STARTUP_FAILURE)


def _stop_with_parent() -> None:
    """An orphan would hold the port against the next server."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _config(app: Any, settings: Settings, **options: Any) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        lifespan="on",
        http=HeadLimitProtocol,
        ws="none",
        log_level="warning",
        # Paths hold confirmation tokens, and the event log has the rest.
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=KEEP_ALIVE_S,
        timeout_graceful_shutdown=settings.limits.deadline_ms // 1000 + DRAIN_MARGIN_S,
        timeout_worker_healthcheck=20,
        **options,
    )


def _bound(host: str, port: int) -> socket.socket:
    """Bound at once, so that a taken port is told of early; it listens only when the server is ready."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, proto=socket.IPPROTO_TCP)
    if os.name == "posix":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except (OSError, OverflowError) as error:
        listener.close()
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is taken. Stop what uses it, or choose another with --port."
            ) from None
        raise InputError(f"Cannot listen on {host}, port {port}: {error}.") from None
    return listener


def _announce(settings: Settings, listener: socket.socket) -> None:
    host, port = listener.getsockname()[:2]
    if not settings.callers and not is_loopback(host):
        raise InputError(
            f"With no `callers` in reach.yaml there are no keys, so the server will not listen on {host}. "
            "Add a caller, or leave out --host."
        )
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    print(f"Serving on {url} (console: {url}/console, API: {url}/docs)", file=sys.stderr, flush=True)

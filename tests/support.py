"""Helpers that tests of every layer share."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from itertools import cycle
from pathlib import Path
from random import SystemRandom
from textwrap import dedent

import pytest

from benchmarks.harness import DATA
from reach.catalog.yamlio import write_yaml
from tests.forking import REACH, Forked, can_fork

ROOT = Path(__file__).parent.parent
# Where .ci/run puts what it takes from conda-forge.
SERVICES = ROOT / ".services" / "conda" / "bin"
# Ports below the system's ephemeral ones, in blocks that hold one for each worker. Each run starts elsewhere.
_BLOCKS = cycle(SystemRandom().sample(range(10_000, 32_000, 16), 1000))
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")) % 16


def write_catalog(folder, *contracts, domains=(), intents=(), **settings):
    """Each item is a dict or YAML text. The encoder is `none` unless a test asks for one."""
    for subfolder, items in (("capabilities", contracts), ("domains", domains), ("intents", intents)):
        (folder / subfolder).mkdir(parents=True, exist_ok=True)
        for number, item in enumerate(items):
            name, text = (number, dedent(item)) if isinstance(item, str) else (item["id"], write_yaml(item))
            (folder / subfolder / f"{name}.yaml").write_text(text, "utf-8")
    (folder / "reach.yaml").write_text(write_yaml({"encoder": "none", **settings}), "utf-8")
    return folder


def free_port():
    """A port that stays free while a server starts: neither the system nor another worker hands it out."""
    while True:
        port = next(_BLOCKS) + _WORKER
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port


def unavailable(what):
    """On a developer's machine a missing server skips its tests; in CI it fails them."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed; .ci/run installs it")


def program(name, *folders):
    path = os.pathsep.join(map(str, [os.environ["PATH"], "/usr/sbin", *folders, SERVICES]))
    return shutil.which(name, path=path) or unavailable(name)


def chromium():
    """Its headless build, if installed, opens a page in a fraction of the time."""
    return shutil.which("chromium-headless-shell") or program("chromium")


def shared_data(name):
    """A file or folder of outside data. Nothing installs it, so its tests skip without it, in CI too."""
    path = DATA / name
    if not path.exists():
        pytest.skip(f"{name} is not part of the repository, and is not in REACH_DATA ({DATA})")
    return path


@contextmanager
def listening(argv, port, *, wait_s=120, terminal=None, **options):
    """Run a server until the block ends; yields its process once `port` accepts connections.

    What it prints goes to the file `terminal`, if one is named.
    """
    with open(terminal, "a+b") if terminal else tempfile.NamedTemporaryFile() as log:
        argv = list(map(str, argv))
        start = Forked if can_fork(argv, options) else subprocess.Popen
        process = start(argv, stdout=log, stderr=log, **options)
        try:
            deadline = time.monotonic() + wait_s
            while not _accepts(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise RuntimeError(f"{argv[0]} did not start: {log.read().decode()[-2000:]}")
                time.sleep(0.05)
            yield process
        finally:
            process.terminate()
            try:
                process.wait(20)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()


def _accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def serving(catalog, *options, port=None, **popen):
    """A real `reach serve`; yields its base URL."""
    port = port or free_port()
    with listening([REACH, "serve", "--catalog", catalog, "--port", port, *options], port, **popen):
        yield f"http://127.0.0.1:{port}"


@contextmanager
def redis_server(folder, *options, port=None):
    port = port or free_port()
    argv = [program("redis-server"), "--port", port, "--bind", "127.0.0.1", "--dir", folder, "--save", ""]
    with listening([*argv, *options], port):
        yield f"redis://127.0.0.1:{port}"

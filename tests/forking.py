"""Runs `reach` in a process of its own, forked from one that has already imported the program.

Importing it and the protocols' SDKs takes two seconds, which is most of what a test's server costs. A test of
how the program starts runs the installed command instead.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    ["reach.serve.process", "reach.serve.app", "reach.serve.mcp.http", "reach.serve.a2a.rpc", "aiohttp"]
)


class Forked:
    """A running `reach` command, with the methods of `subprocess.Popen` that tests use."""

    def __init__(self, argv, *, stdout, stderr, cwd=None, env=None):
        where = os.fspath(cwd or os.getcwd()), dict(os.environ if env is None else env)
        self._process = _FORKS.Process(target=_run, args=(argv, stdout.name, stderr.name, *where))
        self._process.start()
        self.args, self.pid = argv, self._process.pid
        self.terminate, self.kill = self._process.terminate, self._process.kill

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()


def run_reach(*argv, check=False, **where):
    """As `subprocess.run`, with the output captured as text."""
    with tempfile.NamedTemporaryFile("w+") as stdout, tempfile.NamedTemporaryFile("w+") as stderr:
        status = Forked(list(map(str, argv)), stdout=stdout, stderr=stderr, **where).wait()
        done = subprocess.CompletedProcess(argv, status, stdout.read(), stderr.read())
    assert not (check and status), done.stderr
    return done


def _run(argv, stdout, stderr, cwd, env):
    for number, path in ((1, stdout), (2, stderr)):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), number)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    from reach.cli.main import main

    sys.exit(main(argv))

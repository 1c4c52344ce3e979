"""Runs `reach`, or another Python program, forked from a process that has already imported the product.

Importing it and the protocols' SDKs takes two seconds, which is most of what a test's server costs. A test of
how the program starts uses `subprocess` instead.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

REACH = str(Path(sys.executable).with_name("reach"))
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.preload"])


def can_fork(argv, options):
    """Whether `Forked` can stand in for `subprocess.Popen`. Benchmarks and workers always start afresh."""
    is_python = argv[0] == REACH or (argv[0] == sys.executable and (argv[1] == "-m" or argv[1][0] != "-"))
    is_plain = "--workers" not in argv and options.keys() <= {"cwd", "env"}
    return is_python and is_plain and "PYTEST_CURRENT_TEST" in os.environ


class Forked:
    """A running program, with the methods of `subprocess.Popen` that tests use."""

    def __init__(self, argv, *, stdout, stderr, cwd=None, env=None):
        where = os.fspath(cwd or os.getcwd()), dict(os.environ if env is None else env)
        self._process = _FORKS.Process(target=_run, args=(argv, stdout.name, stderr.name, *where))
        self._process.start()
        self.args, self.pid = argv, self._process.pid
        self.terminate, self.kill = self._process.terminate, self._process.kill

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode


def run_reach(*argv, check=False, **where):
    """Run a command as `subprocess.run` does, with its output captured as text."""
    with tempfile.NamedTemporaryFile("w+") as stdout, tempfile.NamedTemporaryFile("w+") as stderr:
        status = Forked([REACH, *map(str, argv)], stdout=stdout, stderr=stderr, **where).wait()
        done = subprocess.CompletedProcess(argv, status, stdout.read(), stderr.read())
    assert not (check and status), done.stderr
    return done


def _run(argv, stdout, stderr, cwd, env):
    for number, path in ((1, stdout), (2, stderr)):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), number)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    tempfile.tempdir = None
    sys.argv = argv if argv[0] == REACH else argv[1:]
    if sys.argv[0] == "-m":
        sys.argv, sys.path[:0] = sys.argv[1:], [cwd]
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    else:
        sys.path.insert(0, os.path.dirname(os.path.abspath(sys.argv[0])))
        runpy.run_path(sys.argv[0], run_name="__main__")

"""Follows the quick start and the guide to importing as written, on free ports."""

import os
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from reach.cli.main import main
from tests.support import REACH, ROOT, free_port, listening


def run(command, where, monkeypatch, capfd):
    """`reach` runs in this process, which saves loading it for each step."""
    variable, words = re.fullmatch(r"(?:(\w+=\S+) )?(.*)", command).groups()
    if not words.startswith("reach "):
        done = subprocess.run(command, shell=True, capture_output=True, text=True, **where)
        return done.returncode, done.stdout + done.stderr
    with monkeypatch.context() as patch:
        patch.chdir(where["cwd"])
        if variable:
            patch.setenv(*variable.split("="))
        capfd.readouterr()
        return main(shlex.split(words)[1:]), capfd.readouterr().out


@pytest.mark.parametrize(
    ("name", "catalog"),
    [("tutorial.md", "hire"), ("guides/connect-an-api.md", "books"), ("guides/tune.md", "desk")],
)
def test_every_step_works(tmp_path, monkeypatch, capfd, name, catalog):
    page = (ROOT / "docs" / name).read_text("utf-8")
    for port in ("9100", "8000"):
        page = page.replace(port, str(free_port()))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    where = {"cwd": tmp_path, "env": os.environ | {"PATH": path}}
    commands = 0
    with ExitStack() as servers:
        for kind, block in re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL):
            if kind in ("python", "yaml"):
                file = block.splitlines()[0].removeprefix("# ")
                (tmp_path / (catalog if kind == "yaml" else "") / file).write_text(block, "utf-8")
            elif kind == "sh":
                program, *words = block.split()
                argv = [{"python": sys.executable, "reach": REACH}[program], *words]
                servers.enter_context(listening(argv, int(words[-1]), **where))
            for step in block.split("$ ")[1:] if kind == "console" else ():
                command, *expected = step.splitlines()
                code, output = run(command, where, monkeypatch, capfd)
                # 3 is the exit code of an ask that waits for an answer.
                assert code in (0, 3), output
                assert [line for line in expected if line not in output] == [], output
                commands += 1
    assert commands == page.count("\n$ ")

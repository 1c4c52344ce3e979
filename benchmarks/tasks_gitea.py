"""What an ask that links a name and runs a query costs on Gitea's 467 operations, beyond its calls."""

import asyncio
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median
from unittest.mock import patch

from benchmarks.harness import REACH, report
from benchmarks.imports import gitea
from reach import Reach, jsonio
from reach.dispatch import Dispatcher

QUESTIONS = (
    "how many open bugs are there in webapp?",
    "which issues in webapp are assigned to bob?",
    "how many open issues does dana/webapp have?",
)
TARGET_MS, ROUNDS = 20, 15
METHOD = (
    "Gitea is imported and not edited. Each question is asked once for real, and then 15 times with each "
    "call answered at once by what it gave then. The time is the median CPU of the process for one ask in a "
    "new session, with the router's cache of texts emptied."
)


async def measure(folder: str) -> list[list[object]]:
    """For each question, its number of calls and its CPU time."""
    made, calls, rows, really_call = {}, [], [], Dispatcher.call

    async def call(dispatcher, name, arguments, ctx, options):
        calls.append(key := jsonio.digest(name, arguments, options.all_rows))
        if key not in made:
            made[key] = await really_call(dispatcher, name, arguments, ctx, options)
        return made[key]

    async with Reach.load(folder) as reach:
        index = (await reach.start()).index
        for question in QUESTIONS:
            times = []
            for _ in range(1 + ROUNDS):
                index._cache.clear()
                calls.clear()
                with patch.object(Dispatcher, "call", call):
                    started = time.process_time()
                    answer = await reach.ask(question, user="dana")
                    times.append(time.process_time() - started)
                if answer.status != "succeeded":
                    raise SystemExit(answer.reply)
            rows.append([question, len(calls), round(median(times[1:]) * 1000), TARGET_MS])
    return rows


def main() -> None:
    with gitea() as (url, facts), tempfile.TemporaryDirectory() as folder:
        options = ["--catalog", folder, "--name", "gitea", "--url", url + facts["base"]]
        subprocess.check_output([REACH, "import", "openapi", url + facts["openapi"], *options])
        for name in re.findall(r"\$\{(\w+)\}", Path(folder, "reach.yaml").read_text()):
            os.environ.setdefault(name, "unused")
        rows = asyncio.run(measure(folder))
    report(
        "tasks_gitea",
        "An ask on Gitea, beyond its calls",
        METHOD,
        ["Question", "Calls", "CPU, ms", "Target"],
        rows,
    )


if __name__ == "__main__":
    main()

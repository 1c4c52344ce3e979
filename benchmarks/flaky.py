"""Reads through an upstream that fails 29% of its attempts: python -m benchmarks.flaky [READS]"""

import asyncio
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.chaos_rig import CALLERS, Bank, Client, contract, each, server
from benchmarks.harness import report
from tests.support import write_catalog

FAULTS = {"500": 0.1, "503": 0.07, "429": 0.04, "reset": 0.07, "hang": 0.01}
TARGET = 0.97


async def run(reads, folder):
    bank, reach, ends = Bank(FAULTS, seed=1), server(folder), Counter()

    async def read(order):
        body = {"capability": "look", "arguments": {"order": order}, "user": "ada", "session": f"s{order}"}
        reply = await client.ask("/v1/calls", body)
        true = reply["data"] == {"order": order} and order in bank.commits
        ends[("true" if true else "false") if reply["ok"] else "failed"] += 1
        ends["first try"] += reply["ok"] and reply["attempts"] == 1

    async with bank.serving() as url:
        write_catalog(folder, contract("look", "read"), callers=CALLERS, upstreams={"bank": {"url": url}})
        client = Client([reach])
        try:
            await reach.start()
            await each(range(reads), read, 48)
        finally:
            client.close()
            reach.kill()
    return ends, 1 - bank.struck[""] / bank.attempts, bank.attempts


def main(reads="10000"):
    reads = int(reads)
    with tempfile.TemporaryDirectory() as folder:
        ends, failing, attempts = asyncio.run(run(reads, Path(folder)))
    report(
        "flaky",
        "Reads through a flaky upstream",
        f"{reads:,} reads through `/v1/calls`, one session each, with the "
        "default retries and no cache. The upstream fails attempts at random, with 500, 503, 429, a reset "
        "or a hang. A success is false if its data is not the upstream's answer to that read.",
        ["", "Measured", "Target"],
        [
            ["Upstream attempts that failed", f"{failing:.1%}", "29%"],
            ["Reads that succeeded at the first try", f"{ends['first try'] / reads:.1%}", ""],
            ["Reads that succeeded", f"{ends['true'] / reads:.1%}", f"at least {TARGET:.0%}"],
            ["False successes", ends["false"], 0],
            ["Attempts a read", f"{attempts / reads:.2f}", ""],
        ],
    )
    return int(ends["false"] > 0 or ends["true"] / reads < TARGET)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

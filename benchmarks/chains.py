"""How often a slice holds every call that a request needs, on a real API whose calls feed each other."""

import asyncio
import json
import subprocess
import tempfile
from statistics import mean

from benchmarks.harness import DATA, REACH, report
from reach import Reach

SIZES = (6, 10, 15)
TARGET = 0.7
METHOD = (
    "RestBench's Spotify document is imported with `reach import openapi` and not edited, and each of its "
    "requests goes to `Reach.slice` with `k` and default settings. A request counts if the slice holds every "
    "call of its solution. The rules were written against the failures of the first half. Those of the "
    "second were read once, for an earlier version, and not for the later rules."
)


async def held(folder: str, cases: list[dict], k: int) -> list[bool]:
    """For each case, whether its slice holds its whole solution."""
    async with Reach.load(folder) as reach:
        adapters = {id: contract.adapter for id, contract in reach.catalog.capabilities.items()}
        calls = {id: f"{adapter.method} {adapter.path}" for id, adapter in adapters.items()}
        slices = [await reach.slice(case["query"], k=k) for case in cases]
    return [
        {call.strip() for call in case["solution"]} <= {calls[entry.id] for entry in found.capabilities}
        for case, found in zip(cases, slices, strict=True)
    ]


def main() -> None:
    cases = json.loads((DATA / "restbench" / "spotify.json").read_bytes())
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        document = DATA / "restbench" / "spotify_oas.json"
        subprocess.check_output([REACH, "import", "openapi", document, "--name", "api", "--catalog", folder])
        for k in SIZES:
            marks = asyncio.run(held(folder, cases, k))
            shares = [f"{mean(part):.3f}" for part in (marks[0::2], marks[1::2], marks)]
            rows.append([k, *shares, TARGET if k == 10 else ""])
    header = ["Tools", "First half", "Second half", f"All {len(cases)}", "Target"]
    report("chains", "Slices that hold a whole chain of calls", METHOD, header, rows)


if __name__ == "__main__":
    main()

"""The tuning commands as whole processes, and how soon an edit goes live under load."""

import asyncio
import tempfile
import time
from pathlib import Path
from statistics import median

import aiohttp

from benchmarks.harness import DATA, command_s, report
from tests.support import serving

RUNS = 3
EDITS = 5
CLIENTS = 4


def prepared(folder: Path, name: str) -> tuple[Path, Path]:
    """A data set as a warm catalog, and up to 1,000 of its cases."""
    catalog, cases = folder / name, folder / f"{name}.jsonl"
    command_s("import", "tools", DATA / name / "tools.jsonl", "--catalog", catalog)
    cases.write_bytes(b"".join((DATA / name / "dev.jsonl").read_bytes().splitlines(keepends=True)[:1000]))
    command_s("explain", "warm the cache", "--catalog", catalog)
    return catalog, cases


async def edit_under_load(url: str, catalog: Path) -> tuple[list[float], int, int]:
    """Seconds until each edit is seen, the requests sent meanwhile, and those that failed."""
    statuses: list[int] = []
    async with aiohttp.ClientSession(url) as http:

        async def best_for(text: str) -> str | None:
            async with http.post("/v1/slice", json={"text": text, "k": 1}) as reply:
                statuses.append(reply.status)
                found = (await reply.json()).get("capabilities")
                return found[0]["id"] if found else None

        async def load() -> None:
            while True:
                await best_for(f"convert {len(statuses)} dollars to euros")

        clients = [asyncio.create_task(load()) for _ in range(CLIENTS)]
        times = []
        for number in range(EDITS):
            await asyncio.sleep(1)
            # New words each run, so that no cached embedding helps.
            words = f"polish the zeppelin {time.time_ns()}"
            started = time.perf_counter()
            contract = f"id: zeppelin.{number}\ndescription: {words}\nauth: {{level: read}}\n"
            (catalog / "capabilities" / "edited.yaml").write_text(contract)
            async with asyncio.timeout(30):
                while await best_for(words) != f"zeppelin.{number}":
                    await asyncio.sleep(0.01)
            times.append(time.perf_counter() - started)
        for client in clients:
            client.cancel()
    return times, len(statuses), sum(status != 200 for status in statuses)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        small, large = (prepared(Path(folder), name) for name in ("clinc150", "seal_tools"))

        def timed(*argv: str, with_cases: bool = False) -> list[str]:
            runs = (
                [command_s(*argv, *[cases] * with_cases, "--catalog", c) for _ in range(RUNS)]
                for c, cases in (small, large)
            )
            return [f"{median(times):.2f} s" for times in runs]

        rows = [
            ["`reach explain`", *timed("explain", "convert ten dollars to euros"), ""],
            ["`reach lint`", *timed("lint"), ""],
            ["`reach eval`", *timed("eval", with_cases=True), "1,000 cases under 5 s"],
            ["`reach replay` of a file", *timed("replay", with_cases=True), ""],
        ]
        live = []
        for catalog, _ in (small, large):
            with serving(catalog) as url:
                live.append(asyncio.run(edit_under_load(url, catalog)))
        rows += [
            [
                "An edit is live after (median, worst)",
                *(f"{median(t):.2f} s, {max(t):.2f} s" for t, *_ in live),
                "Under 1 s",
            ],
            ["Requests that failed meanwhile", *(f"{failed} of {sent:,}" for _, sent, failed in live), "0"],
        ]
    method = (
        "Commands: the CPU time of the whole process on a warm cache, the median of "
        f"{RUNS}. The cases are 1,000 short ones of clinc150, and seal_tools' 700, which are paragraphs of "
        "several requests. An edit is timed from the file's write until a slice shows it, "
        f"{EDITS} times, while {CLIENTS} clients ask for slices without pause."
    )
    report(
        "tuning", "Tuning commands and live edits", method, ["", "150 tools", "4,076 tools", "Target"], rows
    )


if __name__ == "__main__":
    main()

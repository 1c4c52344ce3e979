"""What the benchmarks share: where the data and the peers are, timing, and how a result is kept."""

import json
import os
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

import psutil

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("REACH_DATA", ROOT.parent / "shared" / "data"))
# The scorer and the peers' drivers, which sit beside the data.
TOOLS = DATA.parent / "tools"
# A Python that has fastmcp and semantic-router; their pins clash with ours.
PEER_PYTHON = os.environ.get("REACH_PEER_PYTHON", str(ROOT / ".services" / "peers" / "bin" / "python"))
REACH = str(Path(sys.executable).with_name("reach"))
RESULTS = Path(__file__).parent / ".results"
# A machine is loaded if other programs kept more than this many of its cores busy.
LOADED_CORES = 0.25


def _cpu_s(who: int) -> float:
    usage = resource.getrusage(who)
    return usage.ru_utime + usage.ru_stime


def _others_cpu_s() -> float:
    """The CPU time of the whole machine, less that of this process and of its children that have ended."""
    machine = psutil.cpu_times()
    own = _cpu_s(resource.RUSAGE_SELF) + _cpu_s(resource.RUSAGE_CHILDREN)
    return machine.user + machine.nice + machine.system - own


_STARTED, _OTHERS_AT_START = time.monotonic(), _others_cpu_s()


async def medians_s(*ways: Callable[[], Awaitable[object]], rounds: int, warm_up: int) -> list[float]:
    """The ways take turns, so that they meet the same noise."""
    times: list[list[float]] = [[] for _ in ways]
    for _ in range(warm_up + rounds):
        for way, taken in zip(ways, times, strict=True):
            started = time.perf_counter()
            await way()
            taken.append(time.perf_counter() - started)
    return [statistics.median(taken[warm_up:]) for taken in times]


def command_s(*argv: object, env: dict[str, str] | None = None) -> float:
    """The CPU time of one whole `reach` process."""
    before = _cpu_s(resource.RUSAGE_CHILDREN)
    subprocess.run([REACH, *map(str, argv)], env=env, check=True, capture_output=True)
    return _cpu_s(resource.RUSAGE_CHILDREN) - before


def process_cpu_s(pid: int) -> float:
    """The CPU time that a running process has used so far."""
    times = psutil.Process(pid).cpu_times()
    return times.user + times.system


def stamp() -> str:
    """Say how this run was started, on which commit, and whether other work ran beside it."""
    spec = sys.modules["__main__"].__spec__
    module = spec.name.removesuffix(".__main__") if spec else f"benchmarks.{Path(sys.argv[0]).stem}"
    commit = subprocess.run(["git", "rev-parse", "--short", "HEAD"], cwd=ROOT, capture_output=True, text=True)
    taken = f"Taken with `{' '.join(['python -m', module, *sys.argv[1:]])}`"
    taken += f" at commit {commit.stdout.strip()}." if commit.returncode == 0 else "."
    is_loaded = _others_cpu_s() - _OTHERS_AT_START > LOADED_CORES * (time.monotonic() - _STARTED)
    return f"{taken} **Loaded machine** ({os.getloadavg()[0]:.0f})." if is_loaded else taken


def table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """Format rows as a Markdown table."""
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def report(
    name: str, title: str, method: str, header: Sequence[str], rows: Sequence[Sequence[object]]
) -> None:
    """Print one table, and keep it for `python -m benchmarks` to put in docs/benchmarks.md."""
    print(f"\n{title}\n\n{table(header, rows)}", flush=True)
    RESULTS.mkdir(exist_ok=True)
    result = {"title": title, "method": f"{method} {stamp()}", "header": header, "rows": rows}
    (RESULTS / f"{name}.json").write_text(json.dumps(result, ensure_ascii=False, indent=1), "utf-8")

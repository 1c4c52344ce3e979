"""Routing accuracy through the REST interface, beside both peers."""

import os
import re
import subprocess
import sys

from benchmarks.harness import DATA, PEER_PYTHON, REACH, RESULTS, TOOLS, report

TARGETS = {
    "clinc150": {"top1": 0.93, "acted": 0.85, "precision": 0.96, "oos": 0.92},
    "banking77": {"top1": 0.885, "acted": 0.70, "precision": 0.96},
    "sgd": {"top1": 0.84, "acted": 0.55, "precision": 0.96},
    "toole": {"top1": 0.62, "r5": 0.82, "precision": 0.95},
    "bfcl": {"top1": 0.74, "r5": 0.92, "precision": 0.95},
    "seal_tools": {"r5": 0.92},
    "mixsnips": {"exact": 0.91},
    "acebench_zh": {"top1": 0.84, "r5": 0.97},
    "xsid_zh": {"top1": 0.57},
    "crosswoz": {"top1": 0.98},
}
MAX_ECE = 0.06
FIGURES = ("top1", "r5", "exact", "acted", "precision", "oos", "ece")
METHOD = (
    "Each set's tools are imported with `reach import tools` and served with default settings (the "
    "multilingual encoder for the Chinese sets) and no language model. The first 1,000 in-scope requests of "
    "its development split go to `/v1/parse` and `/v1/slice`. top1 and r5: the slice's first capability is "
    "expected; the share of expected ones in its first five. exact: the parsed actions are the expected "
    "ones. acted: the share of in-scope requests acted on. precision: of those acted on, the share with no "
    "unexpected action. oos: the share of out-of-scope requests not acted on. ece: calibration error. The "
    "peers show top1 / r5, semantic-router with the best of four settings for each. **In-sample:** the "
    "shipped weights were fitted on these sets; the next table shows sets that a fit did not see."
)


def ours(name: str) -> dict[str, float]:
    argv = [sys.executable, TOOLS / "score_routing.py", DATA / name / "dev.jsonl"]
    words = subprocess.check_output(argv, env=os.environ | {"REACH": REACH}, text=True).split()[1:]
    return dict(zip(words[::2], map(float, words[1::2]), strict=True))


def peers(name: str) -> list[str]:
    """Their figures do not vary, and take minutes: delete the kept file to measure them again."""
    kept = RESULTS / f"peers-{name}.txt"
    if not kept.exists():
        output = subprocess.check_output([PEER_PYTHON, TOOLS / "peer_routing.py", DATA / name / "dev.jsonl"])
        RESULTS.mkdir(exist_ok=True)
        kept.write_bytes(output)
    fastmcp, *settings = re.findall(r"top1 (\S+) R@5 (\S+)", kept.read_text())
    return [" / ".join(fastmcp), " / ".join(map(max, zip(*settings, strict=True)))]


def main() -> None:
    rows = []
    for name, targets in TARGETS.items():
        figures = ours(name)
        missed = [key for key, target in targets.items() if figures[key] < target]
        missed += ["ece"] * (figures["ece"] > MAX_ECE)
        wanted = ", ".join([*(f"{key} {target}" for key, target in targets.items()), f"ece {MAX_ECE}"])
        shown = [f"{figures[key]:.3f}" if key in figures else "" for key in FIGURES]
        rows.append([name, *peers(name), *shown, wanted, ", ".join(missed)])
    header = ["Set", "FastMCP", "semantic-router", *FIGURES, "Target", "Missed"]
    report("routing", "Routing", METHOD, header, rows)


if __name__ == "__main__":
    main()

"""Rerun the benchmarks and redraw docs/benchmarks.md.

    python -m benchmarks              all of them
    python -m benchmarks routing load some of them
    python -m benchmarks --draw       only put the last results into the page

A benchmark owns the text between its two markers, `<!-- NAME -->` and `<!-- /NAME -->`, and nothing else.
So a note that is written by hand goes after the closing marker.
"""

import json
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.charts import CHARTS, chart
from benchmarks.harness import RESULTS, ROOT, table

PAGE = ROOT / "docs" / "benchmarks.md"
# Refitting changes the product, so it is run by hand.
NOT_BENCHMARKS = {"__init__", "__main__", "harness", "fit_routing", "fit_doubt", "fit_rereading"}


def benchmarks() -> list[str]:
    """The modules here that can be run."""
    here = Path(__file__).parent
    scripts = [file.stem for file in here.glob("*.py") if '__name__ == "__main__"' in file.read_text("utf-8")]
    return sorted({*scripts, *(file.parent.name for file in here.glob("*/__main__.py"))} - NOT_BENCHMARKS)


def redrawn(page: str, name: str, result: dict) -> str | None:
    """The page with a result between its markers; None if the page has no such section."""
    start, end = f"<!-- {name} -->", f"<!-- /{name} -->"
    before, _, rest = page.partition(start)
    _, found, after = rest.partition(end)
    if not found:
        return None
    parts = [f"### {result['title']}", table(result["header"], result["rows"]), result["method"]]
    if name in CHARTS:
        parts.append(f"![{result['title']}, beside the peers]({name}.svg)")
    return "\n".join([before + start, "\n\n".join(parts), end + after])


def draw(since: float) -> None:
    """Put the results that were kept after the Unix time `since` into the page."""
    for file in sorted(RESULTS.glob("*.json")):
        if file.stat().st_mtime < since:
            continue
        name, result = file.stem, json.loads(file.read_text("utf-8"))
        if (page := redrawn(PAGE.read_text("utf-8"), name, result)) is None:
            print(f"{PAGE.name} has no markers for `{name}`, so that table is left out.", file=sys.stderr)
            continue
        PAGE.write_text(page, "utf-8")
        if name in CHARTS:
            PAGE.with_name(f"{name}.svg").write_text(chart(name, result["rows"]), "utf-8")


def main(names: list[str]) -> int:
    """Run the named benchmarks, or all, and return how many failed."""
    started = time.time()
    chosen = [] if names == ["--draw"] else names or benchmarks()
    if unknown := set(chosen) - set(benchmarks()):
        sys.exit(f"There is no benchmark {min(unknown)}. There are: {', '.join(benchmarks())}.")
    failed = [
        name for name in chosen if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode
    ]
    draw(since=started if chosen else 0)
    if failed:
        print(f"Failed: {', '.join(failed)}", file=sys.stderr)
    return len(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

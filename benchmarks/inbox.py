"""What the inbox's first suggestions teach, against as many requests picked at random."""

import asyncio
import random
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, stdev

from benchmarks.harness import DATA, REACH, report
from reach import Reach
from reach.catalog.cases import Case
from reach.retrieve import Index
from reach.tuning.editing.draft import changes_for
from reach.tuning.editing.edits import LabelledRequest
from reach.tuning.editing.effect import index_after
from reach.tuning.evaluation import evaluate, read_cases
from reach.tuning.inbox import Inbox

SET = DATA / "banking77"
ADDED = 100
SEEDS = range(5)
FIGURES = ["First guess right", "Acted on rightly", "Acted on wrongly"]


async def scores(index: Index, cases: Sequence[Case]) -> list[float]:
    verdicts = await evaluate(index.catalog, index, cases)
    marks = [(v.guess == v.expected[0], v.exact, bool(v.acted) and not v.exact) for v in verdicts]
    return [100 * mean(column) for column in zip(*marks, strict=True)]


async def measure(folder: Path) -> tuple[list[list[str]], str]:
    async with Reach.load(folder) as reach:
        known = {example for route in reach.catalog.routes.values() for example in route.examples}
        cases, train = (read_cases(SET / f"{name}.jsonl", reach.catalog) for name in ("dev", "train"))
        known |= {case.text for case in cases}
        labels = {c.text: [call.tool for call in c.expect or ()] for c in train if c.text not in known}
        traffic = random.Random(0).sample(list(labels), len(labels))
        # The inbox shows the log's redacted wording, so its requests are traced back by their ids.
        answers = [await reach.ask(text) for text in traffic]
        text_of = {answer.id: text for answer, text in zip(answers, traffic, strict=True)}
        doubtful = [text_of[a.id] for a in answers if a.status in ("clarify", "out_of_scope")]

        inbox, seconds = Inbox(reach), []
        for limit in (20, 20, ADDED):
            started = time.perf_counter()
            listing = await inbox.read(limit)
            seconds.append(time.perf_counter() - started)
            # Until its requests are encoded, the inbox groups them by their words.
            if inbox.text_vectors.encoding:
                await inbox.text_vectors.encoding
        suggested = [text_of[group.requests[0].ask_id] for group in listing.groups]
        base = await scores(reach.index, cases)

        async def row(name: str, *samples: list[str]) -> list[str]:
            runs = []
            for texts in samples:
                lessons = [LabelledRequest(kind="example", text=text, expect=labels[text]) for text in texts]
                index = index_after(reach.index, changes_for(reach.catalog, lessons))
                runs.append(await scores(index, cases))
            return [name, *map(_cell, base, zip(*runs, strict=True))]

        rows = [
            ["None", *(f"{figure:.1f}%" for figure in base)],
            await row(f"{ADDED} at random", *(random.Random(s).sample(traffic, ADDED) for s in SEEDS)),
            await row(
                f"{ADDED} at random of those not acted on",
                *(random.Random(s).sample(doubtful, ADDED) for s in SEEDS),
            ),
            await row(f"The inbox's first {ADDED}", suggested),
        ]
    method = (
        f"banking77's tools are imported, and the {len(traffic):,} training "
        f"requests that are not yet examples are asked as traffic; {len(doubtful):,} are not acted on. The "
        "inbox orders them without labels. Each chosen request then becomes an example of its true intent, "
        f"as an editor would make it, and the {len(cases):,} development cases are scored. Brackets hold the "
        f"change in points, with the standard deviation over {len(SEEDS)} seeds; the inbox's order has no "
        "seed. That order was chosen among several on this training split. Its first page took "
        f"{seconds[0]:.1f} s, and {seconds[1]:.1f} s the second time."
    )
    return rows, method


def _cell(base: float, runs: Sequence[float]) -> str:
    spread = f" ± {stdev(runs):.1f}" if len(runs) > 1 else ""
    return f"{mean(runs):.1f}% ({mean(runs) - base:+.1f}{spread})"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [REACH, "import", "tools", SET / "tools.jsonl", "--catalog", folder]
        subprocess.run(command, check=True, capture_output=True)
        rows, method = asyncio.run(measure(Path(folder)))
    report("inbox", "What the inbox teaches", method, ["Examples added", *FIGURES], rows)


if __name__ == "__main__":
    main()

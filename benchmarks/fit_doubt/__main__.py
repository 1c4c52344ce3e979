"""Fit the risk of each sign of a misreading, and score the fit by leaving one world out.

    python -m benchmarks.fit_doubt                 only score
    python -m benchmarks.fit_doubt --add WORLD...  first play these worlds, and keep their samples
    python -m benchmarks.fit_doubt --write         put the risks into the product

Only a world that the reader has never been mended on shows how it errs. So each world's samples are taken
once, when it is new, and are kept in `samples.jsonl`.
"""

import argparse
import asyncio
import json
import tempfile
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.fit_doubt.playing import Played, play_world
from benchmarks.harness import report
from reach.engine.turn import task_parsing
from reach.parse.tasks import confidence

SAMPLES = Path(__file__).with_name("samples.jsonl")
# It keeps a sign that was seldom seen from getting a large risk.
RIDGE = 10
STEPS = 2000
BANDS = (0, 0.5, 0.75, 0.85, 0.95, 1)
METHOD = (
    "{jobs:,} jobs on {worlds} model-written worlds that ended right or wrong with no word unused. Each "
    "world was played once, when it was new to the reader, with the doubt turned off. A job's confidence is "
    "by risks that were fitted without its world."
)


def sample_of(world: str, played: Played) -> dict | None:
    """The signs of a job's readings, if it claimed success. Of a wrong one, only the last reading's."""
    is_wrong = played.outcome in ("wrong", "bad_write")
    if not (is_wrong or (played.outcome == "right" and "expect" not in played.job)):
        return None
    # The intents of a bulk write are copies of one, and an answer to a question repeats its request's.
    turns = [list({str(i.links): i for i in intents if i.links}.values()) for intents in played.intents]
    turns = [intents for intents in turns if intents and not any(intent.unused for intent in intents)]
    signs = [sign for intents in turns[-1 if is_wrong else 0 :] for one in intents for sign in one.signs]
    return {"world": world, "job": played.job["id"], "wrong": is_wrong, "signs": sorted(signs)}


async def _as_the_rules_have_it(whole, chosen, try_task):
    return chosen


async def add(world: Path) -> None:
    """Play a new world, and keep its samples."""
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(task_parsing, "reread", _as_the_rules_have_it),
        patch.object(confidence, "LEAST_CONFIDENCE", 0),
        patch.object(confidence, "risks", lambda: defaultdict(float)),
    ):
        samples = [sample_of(world.name, played) async for played in play_world(world, Path(folder))]
    with SAMPLES.open("a", encoding="utf-8") as file:
        file.writelines(f"{json.dumps(sample)}\n" for sample in samples if sample)


def fitted(counts: np.ndarray, wrong: np.ndarray) -> np.ndarray:
    """The likeliest risks, none negative. Each step scales a risk by its evidence for and against."""
    risks = np.full(counts.shape[1], 0.05)
    of_the_wrong, exposure = counts[wrong], counts[~wrong].sum(axis=0)
    for _ in range(STEPS):
        support = of_the_wrong.T @ (1 / np.expm1(of_the_wrong @ risks))
        risks *= np.sqrt(support / (exposure + RIDGE * risks + 1e-9))
    return risks


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--add", nargs="+", type=Path, default=[])
    parser.add_argument("--write", action="store_true")
    options = parser.parse_args()
    for world in options.add:
        asyncio.run(add(world.resolve()))
    samples = list(map(json.loads, SAMPLES.read_text("utf-8").splitlines()))
    shown = [Counter([confidence.BASE, *sample["signs"]]) for sample in samples]
    names = sorted({name for signs in shown for name in signs})
    counts = np.array([[signs[name] for name in names] for signs in shown], float)
    wrong, worlds = (np.array([sample[key] for sample in samples]) for key in ("wrong", "world"))
    left_out = np.zeros(len(samples))
    for out in (worlds == world for world in set(worlds)):
        left_out[out] = np.exp(-counts[out] @ fitted(counts[~out], wrong[~out]))
    rows = []
    for low, high in pairwise(BANDS):
        band = (low <= left_out) & (left_out < high)
        shares = [f"{share:.2f}" for share in (left_out[band].mean(), 1 - wrong[band].mean())]
        rows.append([f"{low} to {high}", int(band.sum()), int(wrong[band].sum()), *shares])
    header = ["Confidence", "Jobs", "Wrong", "Mean confidence", "Right"]
    method = METHOD.format(jobs=len(samples), worlds=len(set(worlds)))
    report(
        "fit_doubt",
        "A task's confidence by its signs, on worlds that the fit did not see",
        method,
        header,
        rows,
    )
    if options.write:
        risks = dict(zip(names, fitted(counts, wrong).round(3).tolist(), strict=True))
        ranked = dict(sorted(risks.items(), key=lambda each: -each[1]))
        confidence.FITTED.write_text(json.dumps(ranked, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()

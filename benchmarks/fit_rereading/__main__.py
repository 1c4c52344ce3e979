"""Fit the network that weighs a request's readings, and the weights that calibrate it. It needs torch.

    python -m benchmarks.fit_rereading             only score, leaving worlds out
    python -m benchmarks.fit_rereading --write     put the fit into the product

Every world is played once, which takes about half an hour of CPU. Its samples are kept in
`benchmarks/.results/samples`; delete them after a change to the reader or to the features. The calibration
uses only the `calibrating` worlds of `worlds.json`, so take one off that list once its failures are mended.
"""

import argparse
import json
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.fit_rereading import training
from benchmarks.fit_rereading.samples import WRONG, Sample, samples_of
from benchmarks.harness import RESULTS, ROOT, report
from reach.parse.rereading import calibration, network

WORLDS, KEPT = ROOT / "benchmarks" / "worlds", RESULTS / "samples"
# The rules were hardly mended on these, so they show how the reader errs. No fit sees the held-out ones.
CALIBRATING, HELD_OUT = map(
    json.loads(Path(__file__).with_name("worlds.json").read_bytes()).get, ("calibrating", "held_out")
)
FOLDS, RIDGE, NEWTON_STEPS = 4, 1, 20
BANDS = (0, 0.25, 0.5, 0.75, 0.85, 0.95, 1)
METHOD = (
    "The likeliest reading of each of {requests:,} requests, on {worlds} model-written worlds that the rules "
    "were hardly mended on. Each is scored by a network and a calibration that were fitted without it, "
    "in {folds} folds; the network also learns from {others} other worlds."
)


def keep_samples(world: Path) -> None:
    if not (file := KEPT / f"{world.name}.pickle").exists():
        file.write_bytes(pickle.dumps(samples_of(world)))


def _without(encoded: dict[str, list], features: int, left_out: list[str]) -> dict | training.Trainable:
    """The odds of each world that is left out; with none, the network itself."""
    fitted = training.trained(
        [e for world in encoded if world not in left_out for e in encoded[world]], features
    )
    return {world: training.predicted(fitted, encoded[world]) for world in left_out} or fitted


def _regression(evidence: np.ndarray, right: np.ndarray) -> np.ndarray:
    weights = np.zeros(evidence.shape[1])
    for _ in range(NEWTON_STEPS):
        likely = 1 / (1 + np.exp(-evidence @ weights))
        curvature = evidence.T * (likely * (1 - likely)) @ evidence + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, evidence.T @ (right - likely) - RIDGE * weights)
    return weights


def calibrated(samples: dict[str, list[Sample]], odds: dict[str, list[np.ndarray]]) -> dict[str, float]:
    """The weights from all the calibrating worlds. How they hold on one that is left out is reported."""
    requests = [
        (number % FOLDS, sample, own)
        for number, world in enumerate(CALIBRATING)
        for sample, own in zip(samples[world], odds[world], strict=True)
    ]
    finalists = [
        (request, fold, sample.labels[place] != WRONG, evidence)
        for request, (fold, sample, own) in enumerate(requests)
        for place, evidence in calibration.finalists(sample.summaries, own)
    ]
    request, fold, right = map(np.array, list(zip(*finalists, strict=True))[:3])
    names = sorted({name for *_, each in finalists for name in each})
    evidence = np.array([[each.get(name, 0) for name in names] for *_, each in finalists])
    likely = np.zeros(len(finalists))
    for out in (fold == number for number in range(FOLDS)):
        likely[out] = 1 / (1 + np.exp(-evidence[out] @ _regression(evidence[~out], right[~out])))
    best = list({request[place]: place for place in np.argsort(likely)}.values())
    rows = []
    for low, high in pairwise(BANDS):
        band = [place for place in best if low <= likely[place] < high]
        rows.append(
            [f"{low} to {high}", len(band), f"{likely[band].mean():.2f}", f"{right[band].mean():.2f}"]
        )
    others = len(samples) - len(CALIBRATING)
    method = METHOD.format(requests=len(best), worlds=len(CALIBRATING), folds=FOLDS, others=others)
    header = ["Confidence", "Requests", "Mean confidence", "Right"]
    report(
        "fit_rereading",
        "The second look's confidence, on worlds that the fit did not see",
        method,
        header,
        rows,
    )
    return dict(zip(names, _regression(evidence, right).round(3).tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--write", action="store_true")
    options = parser.parse_args()
    KEPT.mkdir(parents=True, exist_ok=True)
    worlds = [world for world in sorted(WORLDS.iterdir()) if world.name not in HELD_OUT]
    with ProcessPoolExecutor() as pool:
        list(pool.map(keep_samples, worlds))
    samples = {world.name: pickle.loads((KEPT / f"{world.name}.pickle").read_bytes()) for world in worlds}
    features = training.shared_features({world: [s.inputs for s in own] for world, own in samples.items()})
    encoded = {w: [training.encoded(s.inputs, s.labels, features) for s in own] for w, own in samples.items()}
    folds = [CALIBRATING[number::FOLDS] for number in range(FOLDS)]
    with ProcessPoolExecutor() as pool:
        *held_out, whole = pool.map(partial(_without, encoded, len(features)), [*folds, []])
    weights = calibrated(samples, {world: odds for fold in held_out for world, odds in fold.items()})
    if options.write:
        np.savez_compressed(network.FITTED, **training.stored_form(whole, features))
        calibration.FITTED.write_text(json.dumps(weights, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()

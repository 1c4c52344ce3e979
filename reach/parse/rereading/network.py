"""The network that weighs a request's readings against each other. `benchmarks/fit_rereading` fits it.

Each stretch of the request, with its use, goes through one layer. A reading is the sum and the maximum
of its stretches, which two more layers weigh together with its task.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reach.parse.rereading.candidates import Candidate
from reach.parse.rereading.task_features import of_a_task
from reach.parse.rereading.word_features import Features, Wording
from reach.parse.tasks.linking import Span

FITTED = Path(__file__).with_name("network.npz")
Floats = NDArray[np.float32]


class Inputs(NamedTuple):
    """The features of one request's candidates. What several share stands once, and is named by its place."""

    request: Features
    stretches: list[Features]
    # Each with the place of its stretch.
    uses: list[tuple[int, Features]]
    # Each with the places of its uses.
    readings: list[tuple[list[int], Features]]


def inputs_of(wording: Wording, candidates: Sequence[Candidate]) -> Inputs:
    """Describe each candidate."""
    spans: dict[Span, int] = {}
    uses: dict[tuple[int, Features], int] = {}
    readings = []
    for candidate in candidates:
        own = [
            (spans.setdefault((item.start, item.end), len(spans)), wording.of_a_use(candidate, item))
            for item in candidate.reading.frame.items
        ]
        readings.append(([uses.setdefault(use, len(uses)) for use in own], of_a_task(candidate)))
    return Inputs(wording.of_the_request(), list(map(wording.of_a_stretch, spans)), list(uses), readings)


@dataclass(frozen=True, slots=True)
class Network:
    """`layers` holds each layer's weights and bias, and a vector for each of the `features`."""

    features: dict[str, int]
    layers: dict[str, Floats]

    def __call__(self, inputs: Inputs) -> Floats:
        """The log-odds of each reading, against none of them being right."""
        stretches = self._embedded(inputs.stretches)[[place for place, _ in inputs.uses]]
        uses = self._layer("use", np.maximum(stretches + self._embedded(f for _, f in inputs.uses), 0))
        uses = np.maximum(uses, 0)
        sums = np.array([uses[places].sum(axis=0) for places, _ in inputs.readings])
        peaks = np.array([uses[places].max(axis=0, initial=0) for places, _ in inputs.readings])
        tasks = self._embedded(f for _, f in inputs.readings) + self._embedded([inputs.request])
        whole = np.maximum(self._layer("pooled", np.hstack([sums, peaks])) + tasks, 0)
        return self._layer("odds", np.hstack([np.maximum(self._layer("whole", whole), 0), sums]))[:, 0]

    def _embedded(self, sets: Iterable[Features]) -> Floats:
        vectors, known = self.layers["vectors.weight"], self.features
        return np.array([vectors[[known[f] for f in each if f in known]].sum(axis=0) for each in sets])

    def _layer(self, name: str, inputs: Floats) -> Floats:
        return inputs @ self.layers[f"{name}.weight"].T + self.layers[f"{name}.bias"]


@cache
def network() -> Network:
    """The fitted one."""
    with np.load(FITTED) as stored:
        features = {
            name: place for place, name in enumerate(stored["features"].tobytes().decode().split("\n"))
        }
        return Network(
            features, {name: stored[name].astype(np.float32) for name in stored if name != "features"}
        )

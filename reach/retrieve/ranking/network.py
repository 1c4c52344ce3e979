"""The small fitted functions that turn evidence into log-odds. `benchmarks/fit_routing` makes them."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from reach.errors import ModelError
from reach.models.encoder_base import BUILT_IN
from reach.retrieve.ranking.features import INPUTS
from reach.retrieve.ranking.postings import Floats

FITTED = Path(__file__).with_name("fitted.json")


@dataclass(frozen=True, slots=True)
class Network:
    """A linear function, plus one hidden layer."""

    direct: Floats
    bias: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats

    def __call__(self, inputs: Floats) -> Floats:
        """The outputs for each row of inputs."""
        bend = np.tanh(inputs @ self.hidden + self.hidden_bias) @ self.output
        return inputs @ self.direct + self.bias + bend


@dataclass(frozen=True, slots=True)
class Weights:
    """The three networks."""

    # A candidate's log-odds against "none of these": with an encoder that reads the request, and without.
    meaning: Network
    words: Network
    # The log-odds that a joint between two pieces of a request separates two intents.
    joint: Network


def provenance() -> dict[str, Any]:
    """What weights must have been fitted on: each network's inputs, and the built-in encoders' hashes."""
    return {
        "inputs": {name: list(inputs) for name, inputs in INPUTS.items()},
        "encoders": {name: model.files for name, model in BUILT_IN.items()},
    }


@cache
def load_weights(path: Path = FITTED) -> Weights:
    """Read the fitted weights. Raises ModelError if they were fitted on other inputs or encoders."""
    stored = json.loads(path.read_bytes())
    for key, expected in provenance().items():
        if differ := [name for name in expected if stored.get(key, {}).get(name) != expected[name]]:
            raise ModelError(
                f"The weights in {path} were fitted on other {key} ({', '.join(differ)}). "
                "Fit them again with `python -m benchmarks.fit_routing --write`."
            )
    networks = stored["networks"].items()
    return Weights(**{name: Network(**{k: np.array(v) for k, v in own.items()}) for name, own in networks})

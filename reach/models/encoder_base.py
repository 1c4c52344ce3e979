"""What every encoder is."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

Vectors = NDArray[np.float32]
MIDDLE_LAYER = "middle_layer"
WAYS_OUT = (
    "In reach.yaml, set `encoder: none` to match by words alone, "
    "or `encoder:` to a local folder that holds tokenizer.json and model.onnx."
)


@dataclass(frozen=True, slots=True)
class HubModel:
    """A model on Hugging Face, pinned to the files that the ranking was fitted with."""

    repository: str
    revision: str
    # The SHA-256 of each file.
    files: dict[str, str]


# Changing a pin takes a new fit, and a new version of `cache_folder`.
BUILT_IN = {
    "english": HubModel(
        "sentence-transformers/all-MiniLM-L6-v2",
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        {
            "config.json": "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
            "tokenizer.json": "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
            "model.safetensors": "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
        },
    ),
    "multilingual": HubModel(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        {
            "config.json": "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
            "tokenizer.json": "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
            "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
        },
    ),
}


@dataclass(frozen=True, slots=True)
class Encoding:
    """One text as vectors."""

    # What the text means: a row for each token, or one row for the whole of it.
    tokens: Vectors
    # How it is worded: the mean of a middle layer, or of `tokens` if the model shows no other.
    wording: Vectors


class Encoder(Protocol):
    """Turns texts into vectors."""

    # Changes whenever the vectors would, so that it can name their cache.
    name: str

    def encode(self, texts: Sequence[str]) -> list[Encoding]:
        """Encode each text. Raises ModelError."""
        ...


def cache_folder() -> Path:
    """The folder for graphs and embeddings. Its last part is the version of everything kept in it."""
    return user_cache_path("agent-reach") / "encoders-1"

"""A local encoder, on onnxruntime."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from reach.errors import ModelError
from reach.models.encoder_base import MIDDLE_LAYER, WAYS_OUT, Encoding
from reach.models.ranking_pool import parallel_map

MAX_TOKENS = 160
# More texts than this are a catalog's, which come on threads of their own.
MAX_SHARED = 12


class OnnxEncoder:
    """An ONNX graph and its tokenizer."""

    def __init__(self, name: str, graph: Path, tokenizer: Path) -> None:
        self.name = name
        # onnxruntime reports its use to Microsoft, unless told otherwise before it is imported.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        options = onnxruntime.SessionOptions()
        # A request is too short to gain from more threads, and they would spin while calls wait.
        options.intra_op_num_threads = 1
        try:
            self._tokenizer = Tokenizer.from_file(str(tokenizer))
            self._tokenizer.enable_truncation(MAX_TOKENS)
            self._tokenizer.no_padding()
            self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
            self._inputs = [item.name for item in self._session.get_inputs()]
            outputs = [item.name for item in self._session.get_outputs()]
            self._outputs = [name for name in outputs if name in (outputs[0], MIDDLE_LAYER)]
            self.encode(["ready"])
        # Both libraries raise bare exceptions for a file that they cannot use.
        except Exception as error:
            raise ModelError(f"The encoder {graph} could not be loaded: {error}. {WAYS_OUT}") from None

    def encode(self, texts: Sequence[str]) -> list[Encoding]:
        """Encode each text."""
        # One at a time: in a quantised batch, a text's vector would depend on its neighbours.
        # The clauses of one request share two threads, since onnxruntime lets go of the interpreter.
        return list((parallel_map if 1 < len(texts) <= MAX_SHARED else map)(self._encode, texts))

    def _encode(self, text: str) -> Encoding:
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        offered = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        layers = self._session.run(self._outputs, {name: offered[name] for name in self._inputs})
        tokens, middle = np.atleast_2d(layers[0][0]), np.atleast_2d(layers[-1][0])
        return Encoding(tokens, middle.mean(axis=0))

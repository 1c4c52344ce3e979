"""Agent-Reach: turns requests in plain words into safe calls to real systems."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from reach.adapters.base import Refused
    from reach.adapters.python import capability
    from reach.engine.reach import Reach
    from reach.errors import ReachError
    from reach.types.answer import Answer
    from reach.types.envelope import Envelope
    from reach.types.request import Identity

__all__ = ["Answer", "Envelope", "Identity", "Reach", "ReachError", "Refused", "capability"]

# Imported on first use, so that `reach --help` does not wait for the engine.
_MODULES = {
    "Answer": "reach.types.answer",
    "Envelope": "reach.types.envelope",
    "Identity": "reach.types.request",
    "Reach": "reach.engine.reach",
    "ReachError": "reach.errors",
    "Refused": "reach.adapters.base",
    "capability": "reach.adapters.python",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'reach' has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)

"""The shape of a guard whose state all servers share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from reach.dispatch.outcome import Refusal
from reach.dispatch.run import Run
from reach.store import Op


@dataclass(frozen=True, slots=True)
class SharedGuard:
    """Asking is apart from judging, so that several guards fit in one round trip."""

    # None if the guard does not apply to this call; a refusal if it need not ask the store.
    ask: Callable[[Run], Op | Refusal | None]
    judge: Callable[[Run, Any], Refusal | None]

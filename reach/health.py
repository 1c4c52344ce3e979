"""Tracks the health of what this process depends on: outages, logged once, and a circuit breaker."""

import logging
import time
from dataclasses import dataclass
from typing import Literal, Protocol
from weakref import WeakSet

Component = Literal["store", "events", "model"]
log = logging.getLogger("reach")


class OutageListener(Protocol):
    """Whatever exports outages as metrics."""

    def outage_changed(self, outage: "Outage") -> None:
        """Take note that an outage began or ended, or that a component answered for the first time."""


listeners: WeakSet[OutageListener] = WeakSet()


class Outage:
    """Logs a component's failure once, with its cause, and once more when it is back.

    Call `begin` on every failure and `end` on every success; only a change is logged and exported.
    """

    def __init__(self, component: Component, name: str = "") -> None:
        self.component, self.name = component, name
        # None while the component works.
        self.cause: str | None = None
        self._since = 0.0
        self._known = False

    def begin(self, cause: str) -> None:
        """Note a failure. `cause` goes to the log as it is, so it must hold no secret."""
        was_up, self.cause = self.cause is None, cause
        if was_up:
            self._since = time.monotonic()
            log.error("%s is down: %s", self._title, cause)
            self._publish()

    def end(self) -> None:
        """Note a success."""
        if self.cause is not None:
            log.warning("%s is back after %.1f s.", self._title, time.monotonic() - self._since)
        elif self._known:
            return
        self.cause = None
        self._publish()

    @property
    def _title(self) -> str:
        return f"The {'event log' if self.component == 'events' else self.component} {self.name}".strip()

    def _publish(self) -> None:
        self._known = True
        for listener in listeners:
            listener.outage_changed(self)


@dataclass(slots=True)
class CircuitBreaker:
    """Opens after `threshold` failures in a row, and then lets one trial through every `open_s`.

    It is the one rule for resting after failures: of models, instances, capabilities and cooldowns.
    """

    threshold: int
    open_s: float
    failures: int = 0
    # A Unix time, since servers may share it.
    trial_at: float = 0

    @property
    def is_open(self) -> bool:
        """Whether the failures in a row have reached the threshold."""
        return self.failures >= self.threshold

    @property
    def wait_s(self) -> float:
        """The time until the next try is allowed."""
        return max(0, self.trial_at - time.time()) if self.is_open else 0

    def allow(self) -> bool:
        """Say whether to try now. While the breaker is open, a yes uses up the trial."""
        if self.wait_s:
            return False
        if self.is_open:
            self.trial_at = time.time() + self.open_s
        return True

    def record_failure(self) -> None:
        """Count a failure, and put off the next trial."""
        self.failures += 1
        self.trial_at = time.time() + self.open_s

    def record_success(self) -> None:
        """Close the breaker."""
        self.failures = 0

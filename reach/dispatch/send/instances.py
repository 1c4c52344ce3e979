"""Chooses among an upstream's instances by weight and health."""

import asyncio
import random
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from reach.adapters.base import Adapter
from reach.catalog import Upstream
from reach.health import CircuitBreaker

EJECT_AFTER = 3
PROBE_EVERY_S = 5.0
PROBE_TIMEOUT_S = 3


@dataclass(slots=True)
class PooledInstance:
    """One address of an upstream. It is ejected while its breaker is open."""

    url: str
    weight: float
    breaker: CircuitBreaker = field(default_factory=lambda: CircuitBreaker(EJECT_AFTER, PROBE_EVERY_S))
    # The adapter whose call last failed on it, and which can probe it.
    adapter: Adapter[Any] | None = None


class InstancePool:
    """The instances of one upstream, as this process has found them."""

    def __init__(self, upstream: Upstream) -> None:
        self.upstream = upstream
        self.instances = [PooledInstance(instance.url, instance.weight) for instance in upstream.instances]

    @property
    def serving(self) -> list[PooledInstance]:
        """Those that are not ejected."""
        return [instance for instance in self.instances if not instance.breaker.is_open]

    def choose(self, tried: list[PooledInstance]) -> PooledInstance:
        """Pick an instance, and for a retry one not yet tried. Each failure in a row halves its share."""
        choices = [instance for instance in self.serving if instance not in tried] or self.serving
        return random.choices(choices, [choice.weight / 2**choice.breaker.failures for choice in choices])[0]

    def record_failure(self, instance: PooledInstance, adapter: Adapter[Any]) -> None:
        """Count a failure, unless that would eject the last instance."""
        if instance.breaker.failures + 1 < EJECT_AFTER or self.serving != [instance]:
            instance.breaker.record_failure()
            instance.adapter = adapter

    def due_for_probe(self) -> list[PooledInstance]:
        """Return the ejected instances whose next probe is due."""
        return [one for one in self.instances if one.breaker.is_open and one.breaker.allow()]

    async def probe(self, instance: PooledInstance) -> None:
        """Let an instance back in unless it fails the probe. One more failed call ejects it again."""
        assert instance.adapter is not None
        with suppress(TimeoutError):
            async with asyncio.timeout(PROBE_TIMEOUT_S):
                if await instance.adapter.probe(self.upstream, instance.url) is not False:
                    instance.breaker.failures = EJECT_AFTER - 1

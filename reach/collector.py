"""Keeps the garbage collector, which stops every thread while it looks, away from what is in use."""

import gc
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# Full collections wait this long after the latest large value, and no longer than that in all.
PUT_OFF_S, LONGEST_PUT_OFF_S = 5.0, 60.0
# A threshold that no count reaches.
_NEVER = 2**31 - 1


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause the garbage collector.

    Loading makes millions of objects and no cycles; looking for some takes a third of its time.
    """
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def freeze_late_import() -> None:
    """In a process that froze what its start-up made, as a server does, freeze a large import too."""
    if gc.get_freeze_count():
        gc.freeze()


class _FullCollections:
    """Changes only the oldest generation's threshold, and gives it back unless the program has set one."""

    def __init__(self) -> None:
        self._threshold, self._resume_at = _NEVER, 0.0
        if hasattr(os, "register_at_fork"):
            # A child has no thread to do so.
            os.register_at_fork(after_in_child=self._resume)

    def put_off(self) -> None:
        """Hold back full collections for a few seconds, while a large value is made, used and freed.

        Its growth would set off several, each walking it and the whole heap. Young ones go on, and are short.
        """
        self._resume_at = time.monotonic() + PUT_OFF_S
        young, middle, old = gc.get_threshold()
        # Where the collector is incremental, the last is 0.
        if gc.isenabled() and young and 0 < old < _NEVER:
            self._threshold = old
            gc.set_threshold(young, middle, _NEVER)
            try:
                threading.Thread(target=self._wait, name="reach-collector", daemon=True).start()
            except RuntimeError:
                self._resume()

    def _wait(self) -> None:
        at_latest = time.monotonic() + LONGEST_PUT_OFF_S
        while (left_s := min(self._resume_at, at_latest) - time.monotonic()) > 0:
            time.sleep(left_s)
        self._resume()
        if self._resume_at > at_latest and gc.isenabled():
            # Large values keep coming, and the next would put it off again.
            gc.collect()

    def _resume(self) -> None:
        young, middle, old = gc.get_threshold()
        if old == _NEVER:
            gc.set_threshold(young, middle, self._threshold)


put_off_full_collections = _FullCollections().put_off

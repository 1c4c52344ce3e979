"""Keeps the garbage collector, which stops every thread while it looks, away from what is here to stay."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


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

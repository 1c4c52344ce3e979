"""The one pool of threads on which requests are encoded and ranked."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
# With a second thread, a short request need not wait for the end of another caller's long one.
RANKING_POOL = ThreadPoolExecutor(2, thread_name_prefix="reach-rank")


def parallel_map(function: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """Apply `function` to each item on this thread, with help from the pool if it has a thread free.

    No item waits for a thread, so the pool's own jobs may call this.
    """
    jobs: list[tuple[T, Future[R]]] = [(item, Future()) for item in items]
    pending = deque(jobs)

    def run_next() -> bool:
        try:
            item, result = pending.popleft()
        except IndexError:
            return False
        try:
            result.set_result(function(item))
        except BaseException as error:
            result.set_exception(error)
        return True

    def help_out() -> None:
        # One item at a time, so that another caller's request waits for no more than one.
        if run_next() and pending:
            RANKING_POOL.submit(help_out)

    RANKING_POOL.submit(help_out)
    while run_next():
        pass
    return [result.result() for _, result in jobs]

"""A pool of threads whose results do not depend on its size."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from typing import Any, Protocol, TypeVar

from threadpoolctl import threadpool_limits

Item = TypeVar("Item")
Result = TypeVar("Result")


class Map(Protocol):
    """Calls a function on every item, perhaps on several threads, and returns the results in order."""

    def __call__(self, function: Callable[[Item], Result], items: Sequence[Item], /) -> list[Result]: ...


class PerThread(threading.local):
    """Each thread has its own `value`."""

    value: Any = None


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def thread_map(threads: int | None = None) -> Iterator[Map]:
    """Give a `Map` on `threads` threads, the caller's among them.

    BLAS is held to one thread meanwhile: its own threads would change the order of its sums.
    """
    helpers = (threads or usable_cores()) - 1
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(max(helpers, 1)) as pool:

        def run(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
            # One future a thread, all drawing on one list: a future an item costs more than a small tile.
            waiting = list(enumerate(items))[::-1]
            results: dict[int, Result] = {}

            def work() -> None:
                while True:
                    try:
                        number, item = waiting.pop()
                    except IndexError:
                        return
                    results[number] = function(item)

            futures = [pool.submit(copy_context().run, work) for _ in range(min(helpers, len(items) - 1))]
            try:
                work()
            finally:
                waiting.clear()
            for future in futures:
                future.result()
            return [results[number] for number in range(len(items))]

        yield run

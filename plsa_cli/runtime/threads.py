"""A pool of threads whose results do not depend on its size."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import copy_context
from pathlib import Path
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from plsa_cli.runtime.memory import control_groups

Item = TypeVar("Item")
Result = TypeVar("Result")


class Map:
    """Shares work between the caller's thread and the `helpers` of a pool."""

    def __init__(self, pool: Executor, helpers: int) -> None:
        self._pool, self._helpers = pool, helpers

    def __call__(self, function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        """Call a function on every item, and return the results in order."""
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

        futures = [self._pool.submit(copy_context().run, work) for _ in range(min(self._helpers, len(items) - 1))]
        try:
            work()
        finally:
            waiting.clear()
        for future in futures:
            if not future.cancel():  # a helper that was busy elsewhere is not waited for
                future.result()
        return [results[number] for number in range(len(items))]

    def ahead(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Like `map`, but a helper prepares the next result while the caller uses this one."""
        if not self._helpers:
            yield from map(function, items)
            return
        waiting: deque[tuple[Item, Future[Result]]] = deque()

        def oldest() -> Result:
            item, future = waiting.popleft()
            return function(item) if future.cancel() else future.result()

        for item in items:
            waiting.append((item, self._pool.submit(copy_context().run, function, item)))
            if len(waiting) > 1:
                yield oldest()
        if waiting:
            yield oldest()


class PerThread(threading.local):
    """Each thread has its own `value`."""

    value: Any = None


def usable_cores(root: Path = Path("/")) -> int:
    """Those that the process may run on, and no more than a container's quota of processor time keeps busy."""
    cores = [len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1]
    for folder in control_groups("cpu", root):
        for names in ["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]:
            with suppress(OSError, ValueError):  # "max" is no quota, and nor is -1
                quota, period = map(int, " ".join((folder / name).read_text() for name in names).split())
                cores += [-(-quota // period)] if quota > 0 else []
    return min(cores)


class _OneBlasThread:
    """The limit is the whole process's, so of calls that overlap, the first sets it and the last lifts it."""

    _lock, _users = threading.Lock(), 0
    _limit: Any = None

    def __enter__(self) -> None:
        with self._lock:
            self._limit = self._limit or threadpool_limits(1, "blas")
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._limit.restore_original_limits()
                self._limit = None


_one_blas_thread = _OneBlasThread()


@contextmanager
def thread_map(threads: int | None = None) -> Iterator[Map]:
    """Give a `Map` on `threads` threads, the caller's among them.

    BLAS is held to one thread meanwhile: its own threads would change the order of its sums.
    """
    helpers = (threads or usable_cores()) - 1
    with _one_blas_thread, ThreadPoolExecutor(max(helpers, 1)) as pool:
        yield Map(pool, helpers)

"""Blocks on Dask workers.

Each worker runs a `LocalBackend` over its share of the blocks, and only word weights and statistics
travel. Dask could not rebuild a lost worker's mixtures, so this side keeps every call in a log on
disk, and replays it on another worker.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any

from distributed import KilledWorker

from plsa_cli import __version__
from plsa_cli.data.counts import Counts
from plsa_cli.em.step import Request, Statistics
from plsa_cli.em.weights import Iterates
from plsa_cli.fitting.backends.worker import BackendCall, Resident
from plsa_cli.runtime.disk import Array, DiskDict
from plsa_cli.runtime.errors import PlsaError
from plsa_cli.runtime.notes import notify

WORKER_WAIT_SECONDS = 30
MAX_LOSSES = 5  # in one call


class _LostError(Exception):
    """The worker that held a shard has gone."""


@dataclass(eq=False)
class _Shard:
    log: list[int] = field(default_factory=list)  # keys in the log on disk
    n_loading_calls: int = 0
    worker: str = ""
    resident: Any = None
    n_calls: int = 0


class ClusterBackend:
    def __init__(self, client: Any) -> None:
        self._client = client
        self._shards: list[_Shard] = []
        self._n_blocks = self._n_logged = 0
        self._disk = DiskDict()

    def load(self, pieces: Iterable[Counts], n_topics: int, parts: int) -> None:
        self._disk, self._shards, self._n_blocks = DiskDict(), [], 0
        workers = self._workers()
        for number, piece in enumerate(pieces):
            if number < len(workers):
                self._shards.append(_Shard(worker=workers[number]))
                self._tell(self._shards[-1:], BackendCall("load", [], n_topics, parts))
            self._tell([self._shards[number % len(workers)]], BackendCall("add", number, piece))
            self._n_blocks += 1
        for shard in self._shards:
            shard.n_loading_calls = len(shard.log)

    def begin(self, seed: int | None) -> None:
        for shard in self._shards:
            del shard.log[shard.n_loading_calls :]
        self._tell(self._shards, BackendCall("begin", seed))

    def sweep(self, request: Request) -> Statistics:
        answers = self._ask_all(self._shards, BackendCall("sweep", request))
        # A replay needs only the mixtures.
        self._log(self._shards, BackendCall("sweep", replace(request, documents_only=True, learn_doc_prior=False)))
        return reduce(Statistics.add, answers, Statistics.zeros(request))

    def doc_topic(self, prior: Array | None) -> Iterator[Array]:
        return (
            self._ask(self._home(number), BackendCall("block_mixtures", number, prior))
            for number in range(self._n_blocks)
        )

    def all_iterates(self) -> Iterator[Iterates]:
        return (self._ask(self._home(number), BackendCall("iterates", number)) for number in range(self._n_blocks))

    def restore(self, all_iterates: Iterable[Iterates]) -> None:
        for number, iterates in enumerate(all_iterates):
            self._tell([self._home(number)], BackendCall("put_iterates", number, iterates))

    def n_workers(self) -> int:
        return len(self._workers())

    def _home(self, number: int) -> _Shard:
        return self._shards[number % len(self._shards)]

    def _tell(self, shards: list[_Shard], call: BackendCall) -> None:
        self._ask_all(shards, call)
        self._log(shards, call)

    def _log(self, shards: list[_Shard], call: BackendCall) -> None:
        self._n_logged += 1
        self._disk[self._n_logged] = call
        for shard in shards:
            shard.log.append(self._n_logged)

    def _ask_all(self, shards: list[_Shard], call: BackendCall) -> list[Any]:
        pool = ThreadPoolExecutor(len(shards))
        try:
            return list(pool.map(lambda shard: self._ask(shard, call), shards))
        finally:
            pool.shutdown(wait=False)

    def _ask(self, shard: _Shard, call: BackendCall) -> Any:
        for _ in range(MAX_LOSSES):
            try:
                if shard.resident is None:
                    shard.resident, shard.n_calls = self._submit(shard, Resident, __version__), 0
                    for place in shard.log:
                        self._answer(shard, self._disk[place])
                return self._answer(shard, call)
            except _LostError:
                notify(f"Lost the worker {shard.worker}. Its documents are being caught up on another.")
                shard.resident = None
                shard.worker = min(self._workers(), key=[other.worker for other in self._shards].count)
        raise PlsaError("workers keep dying on the same documents. Give them more memory, and see their logs.")

    def _submit(self, shard: _Shard, function: Callable[..., Any], *arguments: Any) -> Any:
        return self._client.submit(function, *arguments, workers=[shard.worker], pure=False)

    def _answer(self, shard: _Shard, call: BackendCall) -> Any:
        future = self._submit(shard, Resident.answer, shard.resident, shard.n_calls, call)
        shard.n_calls += 1
        while True:
            try:
                in_turn, result = future.result(timeout=0.5)
            except TimeoutError:
                if shard.worker not in self._threads_by_worker():
                    raise _LostError from None
            except (KilledWorker, CancelledError, OSError) as error:
                raise _LostError from error
            else:
                if not in_turn:
                    raise _LostError
                return result

    def _threads_by_worker(self) -> dict[str, int]:
        with suppress(OSError, RuntimeError, CancelledError):
            if self._client.status == "running":
                return dict(self._client.nthreads())
        raise PlsaError(
            "lost the connection to the Dask scheduler. With -o, --resume continues from the last checkpoint."
        )

    def _workers(self) -> list[str]:
        deadline = time.monotonic() + WORKER_WAIT_SECONDS
        while not (workers := sorted(self._threads_by_worker())):
            if time.monotonic() > deadline:
                raise PlsaError(
                    f"the cluster has had no workers for {WORKER_WAIT_SECONDS} s. Start some with `dask worker`."
                )
            time.sleep(0.2)
        return workers

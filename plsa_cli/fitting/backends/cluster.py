"""Blocks on Dask workers.

Each worker runs a `LocalBackend` over its share of the blocks, and only word weights and statistics
travel. Dask could not rebuild a lost worker's mixtures, so this side keeps every call in a log on
disk, and replays it on another worker.
"""

import copy
import logging
import signal
import tempfile
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any

from plsa_cli import __version__
from plsa_cli.data.counts import Counts
from plsa_cli.em.step import Request, Statistics
from plsa_cli.em.weights import Iterates
from plsa_cli.fitting.backends.local import LocalBackend
from plsa_cli.runtime.disk import Array, DiskDict
from plsa_cli.runtime.errors import PlsaError, missing_extra
from plsa_cli.runtime.notes import notify
from plsa_cli.runtime.threads import thread_map

CONNECT_SECONDS = 4
WORKER_WAIT_SECONDS = 30
MAX_LOSSES = 5  # in one call
WORKER_MEMORY_SHARE = 0.4


class Call:
    """A method of `LocalBackend`. Not a tuple or a dataclass, since Dask takes those apart to look for tasks."""

    def __init__(self, method: str, *arguments: Any) -> None:
        self.method, self.arguments = method, arguments


class _LostError(Exception):
    """The worker that held a shard has gone."""


class _Resident:
    """A shard on its worker. It lives as long as its future, so a client that dies leaves nothing behind."""

    def __init__(self, version: str) -> None:
        from distributed import get_worker

        if version != __version__:
            raise PlsaError(f"a worker has plsa {__version__}, and this is {version}. Install the same on all.")
        worker = get_worker()
        self._threads = worker.state.nthreads
        self._room = WORKER_MEMORY_SHARE * (worker.memory_manager.memory_limit or float("inf"))
        self._backend: LocalBackend | None = None
        self._calls = 0

    def __reduce__(self) -> Any:
        raise TypeError("a shard stays on its worker")

    def answer(self, number: int, call: Call) -> tuple[bool, Any]:
        """Refuse a call that is out of turn: Dask may run a task twice, or make this object anew."""
        if number != self._calls:
            return False, None
        self._calls += 1
        with thread_map(self._threads) as run:
            self._backend = self._backend or LocalBackend(run, self._room)
            self._backend.run = run
            # Arrays arrive unaligned, and `take` would then copy all the weights for every tile.
            return True, getattr(self._backend, call.method)(*copy.deepcopy(call.arguments))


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
                self._tell(self._shards[-1:], Call("load", [], n_topics, parts))
            self._tell([self._shards[number % len(workers)]], Call("add", number, piece))
            self._n_blocks += 1
        for shard in self._shards:
            shard.n_loading_calls = len(shard.log)

    def begin(self, seed: int | None) -> None:
        for shard in self._shards:
            del shard.log[shard.n_loading_calls :]
        self._tell(self._shards, Call("begin", seed))

    def sweep(self, request: Request) -> Statistics:
        answers = self._ask_all(self._shards, Call("sweep", request))
        if not request.measure_only:
            # A replay needs only the mixtures.
            self._log(self._shards, Call("sweep", replace(request, documents_only=True, learn_doc_prior=False)))
        return reduce(Statistics.add, answers, Statistics.zeros(request))

    def doc_topic(self, prior: Array | None) -> Iterator[Array]:
        return (
            self._ask(self._home(number), Call("block_mixtures", number, prior)) for number in range(self._n_blocks)
        )

    def all_iterates(self) -> Iterator[Iterates]:
        return (self._ask(self._home(number), Call("iterates", number)) for number in range(self._n_blocks))

    def restore(self, all_iterates: Iterable[Iterates]) -> None:
        for number, iterates in enumerate(all_iterates):
            self._tell([self._home(number)], Call("put_iterates", number, iterates))

    def n_workers(self) -> int:
        return len(self._workers())

    def only_block(self) -> None:
        return None

    def _home(self, number: int) -> _Shard:
        return self._shards[number % len(self._shards)]

    def _tell(self, shards: list[_Shard], call: Call) -> None:
        self._ask_all(shards, call)
        self._log(shards, call)

    def _log(self, shards: list[_Shard], call: Call) -> None:
        self._n_logged += 1
        self._disk[self._n_logged] = call
        for shard in shards:
            shard.log.append(self._n_logged)

    def _ask_all(self, shards: list[_Shard], call: Call) -> list[Any]:
        pool = ThreadPoolExecutor(len(shards))
        try:
            return list(pool.map(lambda shard: self._ask(shard, call), shards))
        finally:
            pool.shutdown(wait=False)

    def _ask(self, shard: _Shard, call: Call) -> Any:
        for _ in range(MAX_LOSSES):
            try:
                if shard.resident is None:
                    shard.resident, shard.n_calls = self._submit(shard, _Resident, __version__), 0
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

    def _answer(self, shard: _Shard, call: Call) -> Any:
        from distributed import KilledWorker

        future = self._submit(shard, _Resident.answer, shard.resident, shard.n_calls, call)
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


@contextmanager
def cluster_backend(address: str, n_local_workers: int) -> Iterator[ClusterBackend]:
    try:
        import dask.config
        import distributed
    except ImportError as error:
        raise missing_extra("--cluster", "dask", "dask[distributed]") from error
    with ExitStack() as stack:
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        # Word weights travel inside tasks by design, and plsa words its own errors.
        quiet = {"distributed.admin.large-graph-warning-threshold": "1TB", "logging.distributed": "critical"}
        stack.enter_context(dask.config.set(quiet | {"distributed.comm.timeouts.connect": f"{CONNECT_SECONDS}s"}))
        logging.disable(logging.CRITICAL)
        stack.callback(logging.disable, logging.NOTSET)
        target = _local_cluster(stack, n_local_workers) if address == "local" else address
        try:
            client = stack.enter_context(distributed.Client(target, timeout=CONNECT_SECONDS, set_as_default=False))
        except (OSError, ValueError, TypeError) as error:
            raise PlsaError(
                f"no Dask scheduler answers at {address}. Check the address, or pass --cluster local."
            ) from error
        yield ClusterBackend(client)


def _local_cluster(stack: ExitStack, n_workers: int) -> Any:
    from distributed import LocalCluster

    # Workers inherit this. Ctrl-C reaches the whole process group, and they must outlive it for the checkpoint.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        cluster = LocalCluster(
            n_workers=n_workers,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",  # its default is every interface
            worker_dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            local_directory=stack.enter_context(tempfile.TemporaryDirectory()),
            silence_logs=logging.CRITICAL,
        )
        return stack.enter_context(cluster)
    finally:
        signal.signal(signal.SIGINT, handler)

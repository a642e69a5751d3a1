"""What runs on a Dask worker."""

import copy
from typing import Any

from distributed import get_worker
from distributed.protocol import dask_deserialize, dask_serialize

from plsa_cli import __version__
from plsa_cli.fitting.backends.local import LocalBackend
from plsa_cli.runtime.errors import PlsaError
from plsa_cli.runtime.threads import thread_map

WORKER_MEMORY_SHARE = 0.4


class BackendCall:
    """A method of `LocalBackend`. Not a tuple or a dataclass, since Dask takes those apart to look for tasks."""

    def __init__(self, method: str, *arguments: Any) -> None:
        self.method, self.arguments = method, arguments


class Resident:
    """A shard on its worker. It lives as long as its future, so a client that dies leaves nothing behind."""

    def __init__(self, version: str) -> None:
        if version != __version__:
            raise PlsaError(f"a worker has plsa {__version__}, and this is {version}. Install the same on all.")
        worker = get_worker()
        self._threads = worker.state.nthreads
        self._room = WORKER_MEMORY_SHARE * (worker.memory_manager.memory_limit or float("inf"))
        self._backend: LocalBackend | None = None
        self._calls: int | None = 0

    def __reduce__(self) -> Any:
        raise TypeError("a shard stays in memory on its worker")

    def answer(self, number: int, call: BackendCall) -> tuple[bool, Any]:
        """Refuse a call that is out of turn: Dask may run a task twice, or make this object anew, or move it."""
        if number != self._calls:
            return False, None
        self._calls = number + 1
        with thread_map(self._threads) as run:
            self._backend = self._backend or LocalBackend(run, self._room)
            self._backend.run = run
            # Arrays arrive unaligned, and `take` would then copy all the weights for every tile.
            return True, getattr(self._backend, call.method)(*copy.deepcopy(call.arguments))


def _for_another_worker(resident: Resident, context: Any = None) -> tuple[dict[str, Any], list[bytes]]:
    """A worker retires only once Dask has copied its data. Only copies between workers come with a `context`."""
    if context is None:
        raise NotImplementedError
    return {}, []


def _arrived(header: dict[str, Any], frames: list[bytes]) -> Resident:
    """A stand-in that refuses every call, so that the client replays the shard."""
    stand_in = Resident.__new__(Resident)
    stand_in._calls = None
    return stand_in


dask_serialize.register(Resident, _for_another_worker)
dask_deserialize.register(Resident, _arrived)

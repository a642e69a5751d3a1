"""Connect to a Dask scheduler, or start a local one."""

import logging
import signal
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

from plsa_cli.runtime.errors import PlsaError, missing_extra

if TYPE_CHECKING:
    from plsa_cli.fitting.backends.cluster import ClusterBackend

CONNECT_SECONDS = 4


@contextmanager
def cluster_backend(address: str, n_local_workers: int) -> Iterator["ClusterBackend"]:
    try:
        import dask.config
        import distributed

        from plsa_cli.fitting.backends.cluster import ClusterBackend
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

"""Run fits with the threads, memory and cluster that the user chose."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import click

from plsa_cli.backends.local import LocalBackend
from plsa_cli.cli import inputs, notes
from plsa_cli.fitting.fit import fit_model
from plsa_cli.fitting.job import Job
from plsa_cli.fitting.journal import Journal, StoppedError
from plsa_cli.memory import Budget
from plsa_cli.model import Model
from plsa_cli.parallel import usable_cores
from plsa_cli.settings import Resources


class Fitter:
    """Connects to a cluster at once, so that a wrong address fails before any reading."""

    def __init__(self, resources: Resources, budget: Budget) -> None:
        self.run = inputs.workers(resources.threads)
        self._threads = resources.threads or usable_cores()
        self._budget = budget
        self._cluster = None
        if resources.cluster:
            from plsa_cli.backends.cluster import cluster_backend

            connection = cluster_backend(resources.cluster, self._threads, notes.note)
            self._cluster = click.get_current_context().with_resource(connection)

    def fit(self, job: Job, checkpoint: str | None = None, resume: bool = False, task: str = "Fitting") -> Model:
        budget = self._budget
        copies_in_transit = 4 * self._cluster.n_workers() if self._cluster else 0
        working = job.working_bytes(self._threads, copies_in_transit) + 2 * budget.room_for(job.mixture_bytes)
        budget.require(working, "this fit", "ask for fewer topics, or fewer words with --max-features")
        backend = self._cluster or LocalBackend(self.run, 0.8 * budget.left(working))
        journal = Journal(checkpoint, job, resume, notes.note) if checkpoint else None
        with _saving_on_signals(journal), notes.progress(task) as report:
            return fit_model(job, self.run, backend, report, journal, budget.room)


@contextmanager
def _saving_on_signals(journal: Journal | None) -> Iterator[None]:
    """The first Ctrl-C or SIGTERM lets the iteration end and be saved. A second Ctrl-C stops at once."""
    if journal is None or threading.current_thread() is not threading.main_thread():
        yield
        return
    received: list[int] = []

    def request_stop(number: int, _: object) -> None:
        if received and number == signal.SIGINT:
            raise KeyboardInterrupt
        received.append(number)
        journal.stop_requested = True

    handlers = {number: signal.signal(number, request_stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    except StoppedError:
        notes.note(f"Stopped, and saved {journal.path}. Repeat the command with --resume to continue.")
        sys.exit(128 + received[0])
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)

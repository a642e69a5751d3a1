"""Save a fit now and then, and when asked to stop."""

import os
import time
from functools import cached_property
from typing import Any

from plsa_cli.em.loop import State
from plsa_cli.em.step import Backend
from plsa_cli.errors import Notify, PlsaError
from plsa_cli.fitting.job import Job
from plsa_cli.store import checkpoints
from plsa_cli.store.archive import open_archive
from plsa_cli.store.atomic import write_files
from plsa_cli.store.checkpoints import Restarts

MIN_SECONDS = 3.0
COST_SHARE = 0.02
FIRST_GUESS_BYTES_PER_SECOND = 2e8


class StoppedError(Exception):
    """The fit was asked to stop, and has been saved."""


class Journal:
    def __init__(self, path: str, job: Job, resume: bool, notify: Notify) -> None:
        self.path, self._job, self._resume, self._notify = path, job, resume, notify
        self.stop_requested = False
        counts = job.corpus.counts
        size = 8 * job.settings.n_topics * sum(counts.shape) + 2 * int(counts.indptr[-1])
        self._schedule(size / FIRST_GUESS_BYTES_PER_SECOND)

    def saved(self, room: float) -> tuple[Restarts, State] | None:
        """The fit to resume, if any."""
        exists = os.path.exists(self.path)
        if exists != self._resume:
            self._notify(
                f"Starting afresh; --resume would continue from {self.path}."
                if exists
                else f"There is no {self.path} to resume, so the fit starts from the beginning."
            )
        if not (exists and self._resume):
            return None
        with open_archive(self.path) as archive:
            identity = checkpoints.read_identity(archive)
            for difference, value in self._identity.items():
                if identity.get(difference) != value:
                    raise PlsaError(
                        f"{self.path} is from a fit with {difference}. Repeat that command, or leave out --resume."
                    )
            saved = checkpoints.read_progress(
                archive, self._job.corpus.counts.n_words, self._job.settings.n_topics, room
            )
        self._notify(f"Resuming after iteration {saved[1].iteration}.")
        return saved

    def restore_trails(self, backend: Backend) -> None:
        with open_archive(self.path) as archive:
            backend.restore(checkpoints.read_trails(archive, self._job.settings.n_topics))

    def record(self, restarts: Restarts, state: State, backend: Backend) -> None:
        """Called between iterations, when the state and the back end agree."""
        started = time.monotonic()
        if started < self._due and not self.stop_requested:
            return
        try:
            write_files(
                {
                    self.path: lambda out: checkpoints.write_checkpoint(
                        out, self._identity, restarts, state, backend.trails()
                    )
                }
            )
        except PlsaError as error:
            if self.stop_requested:
                raise
            self._notify(f"{error} The fit goes on.")
        if self.stop_requested:
            raise StoppedError
        self._schedule(time.monotonic() - started)

    @cached_property
    def _identity(self) -> dict[str, Any]:
        return self._job.identity()

    def _schedule(self, seconds_to_save: float) -> None:
        self._due = time.monotonic() + max(MIN_SECONDS, seconds_to_save / COST_SHARE)

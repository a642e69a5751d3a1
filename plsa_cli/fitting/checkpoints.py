"""Save a fit now and then, and when asked to stop. Unlike a model, a checkpoint is read only by its own release."""

import os
import signal
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field
from functools import cached_property
from itertools import count, takewhile
from typing import Any, BinaryIO

from plsa_cli.data.model import Model
from plsa_cli.em.loop import Stage, State
from plsa_cli.em.step import Backend
from plsa_cli.em.weights import Iterates
from plsa_cli.fitting.job import OTHER_OPTIONS, Job
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.errors import PlsaError
from plsa_cli.runtime.notes import notify
from plsa_cli.store.archive import Archive, open_archive, record_array, write_members
from plsa_cli.store.atomic import write_files
from plsa_cli.store.models import model_members, read_model

MIN_SECONDS = 3.0
COST_SHARE = 0.02  # of the time, for saving
FIRST_GUESS_BYTES_PER_SECOND = 2e8

_PLAIN_FIELDS = "word_prior", "iteration", "blocks_done", "momentum_steps", "history", "converged", "chosen"


@dataclass(eq=False)
class Restarts:
    """The restarts that have ended."""

    topic_words: list[Array] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)  # higher is better
    best: Model | None = None


class StoppedError(Exception):
    """The fit was asked to stop, and has been saved."""


class Checkpointer:
    def __init__(self, path: str, job: Job, resume: bool) -> None:
        self.path, self._job, self._resume = path, job, resume
        self.stop_requested = False
        counts = job.corpus.counts
        size = 8 * job.settings.n_topics * sum(counts.shape) + 2 * int(counts.indptr[-1])
        self._schedule(size / FIRST_GUESS_BYTES_PER_SECOND)

    @contextmanager
    def saving_on_signals(self) -> Iterator[None]:
        """The first Ctrl-C or SIGTERM lets the iteration end and be saved, and then takes its usual course.

        A second Ctrl-C stops at once.
        """
        received: list[int] = []

        def request_stop(number: int, _: object) -> None:
            if received and number == signal.SIGINT:
                raise KeyboardInterrupt
            received.append(number)
            self.stop_requested = True

        numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
        try:
            with ExitStack() as handlers:
                for number in numbers:
                    handlers.callback(signal.signal, number, signal.signal(number, request_stop))
                yield
        except StoppedError:
            notify(f"Stopped, and saved {self.path}. To continue, repeat the fit with --resume.")
            signal.raise_signal(received[0])
            raise KeyboardInterrupt from None  # the signal was ignored, but the fit has stopped

    def saved(self) -> tuple[Restarts, State] | None:
        """The fit to resume, if any."""
        exists = os.path.exists(self.path)
        if exists != self._resume:
            notify(
                f"Starting afresh; --resume would continue from {self.path}."
                if exists
                else f"There is no {self.path} to resume, so the fit starts from the beginning."
            )
        if not (exists and self._resume):
            return None
        with open_archive(self.path) as archive:
            identity = archive.record("checkpoint")
            difference = next((name for name, value in self._identity.items() if identity.get(name) != value), None)
            # The very same documents under other options are a slip. Anything else is a later night of the same job.
            if difference == OTHER_OPTIONS:
                raise PlsaError(f"{self.path} is from a fit with {difference}. Repeat those, or leave out --resume.")
            if difference:
                notify(f"{self.path} is from a fit with {difference}, so this one starts from the beginning.")
                return None
            saved = _read_progress(archive, self._job.corpus.counts.n_words, self._job.settings.n_topics)
        notify(f"Resuming after {saved[1].place}.")
        return saved

    def restore_iterates(self, backend: Backend) -> None:
        with open_archive(self.path) as archive:
            backend.restore(_read_iterates(archive, self._job.settings.n_topics))

    def record(self, restarts: Restarts, state: State, backend: Backend) -> None:
        """Called between iterations, when the state and the back end agree."""
        started = time.monotonic()
        if started < self._due and not self.stop_requested:
            return
        try:
            write_files(
                {self.path: lambda out: _write_checkpoint(out, self._identity, restarts, state, backend.all_iterates())}
            )
        except PlsaError as error:
            if self.stop_requested:
                raise
            notify(f"{error.for_shell} The fit goes on.")
        if self.stop_requested:
            raise StoppedError
        self._schedule(time.monotonic() - started)

    @cached_property
    def _identity(self) -> dict[str, Any]:
        return self._job.identity()

    def _schedule(self, seconds_to_save: float) -> None:
        self._due = time.monotonic() + max(MIN_SECONDS, seconds_to_save / COST_SHARE)


def _write_checkpoint(
    stream: BinaryIO, identity: dict[str, Any], restarts: Restarts, state: State, all_iterates: Iterable[Iterates]
) -> None:
    def members() -> Iterator[tuple[str, Any]]:
        plain = {name: getattr(state, name) for name in _PLAIN_FIELDS}
        yield "checkpoint", record_array(identity)
        yield "state", record_array({"plain": plain, "stage": asdict(state.stage), "scores": restarts.scores})
        yield from {"topic_tokens": state.topic_tokens, "doc_prior": state.doc_prior, "balance": state.balance}.items()
        yield from zip(("words/counts", "words/previous"), state.words, strict=True)
        for number, iterates in enumerate(all_iterates):
            yield from zip((f"{number}/counts", f"{number}/previous"), iterates, strict=True)
        yield from ((f"restart/{number}", topic_word) for number, topic_word in enumerate(restarts.topic_words))
        if restarts.best is not None:
            yield from ((f"best/{name}", value) for name, value in model_members(restarts.best).items())

    write_members(stream, members())


def _read_progress(archive: Archive, n_words: int, n_topics: int) -> tuple[Restarts, State]:
    record = archive.record("state")
    state = State(
        _iterates(archive, "words", n_words, n_topics),
        archive.amounts("topic_tokens", (n_topics,)),
        Stage(**record["stage"]),
        archive.amounts("doc_prior", (n_topics,)) if "doc_prior" in archive else None,
        balance=archive.amounts("balance", (n_topics,)) if "balance" in archive else None,
        **record["plain"],
    )
    names = takewhile(archive.__contains__, (f"restart/{number}" for number in count()))
    topic_words = [archive.amounts(name, (n_topics, n_words)) for name in names]
    best = read_model(archive.within("best/"), training=True) if record["scores"] else None
    return Restarts(topic_words, record["scores"], best), state


def _read_iterates(archive: Archive, n_topics: int) -> Iterator[Iterates]:
    for number in takewhile(lambda number: f"{number}/counts" in archive, count()):
        yield _iterates(archive, str(number), None, n_topics)


def _iterates(archive: Archive, name: str, n_rows: int | None, n_topics: int) -> Iterates:
    return Iterates(*(archive.amounts(f"{name}/{half}", (n_rows, n_topics)) for half in Iterates._fields))

"""Standard error: notes, errors and progress."""

import os
import sys
import time
from contextlib import suppress
from typing import Any

from plsa_cli.api import Listener, printable

BAR_AFTER_SECONDS = 0.25
LOG_EVERY_SECONDS = 10


class StandardError(Listener):
    """Shows progress as a bar on a terminal, and as a rare line in a log."""

    def __init__(self) -> None:
        self.quiet = self.debug = False
        self._task, self._due = "", 0.0
        self._bar: Any = None

    def note(self, message: str) -> None:
        if not self.quiet:
            self.say(message)

    def say(self, message: str) -> None:
        """Write a line even under `--quiet`. A log that cannot be written must not cost the result."""
        self.end_progress()
        with suppress(OSError):
            print(printable(message), file=sys.stderr, flush=True)

    def wrote(self, *paths: str | None) -> None:
        if files := [path for path in paths if path and path != "-"]:
            self.note(f"Wrote {', '.join(files)}.")

    def progress(self, task: str, state: str) -> None:
        animated = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        if task != self._task:
            self.end_progress()
            self._task, self._due = task, time.monotonic() + (BAR_AFTER_SECONDS if animated else LOG_EVERY_SECONDS)
        if self.quiet or time.monotonic() < self._due:
            return
        if not animated:
            self.note(f"{task}: {state}")
            self._due = time.monotonic() + LOG_EVERY_SECONDS
            return
        if self._bar is None:
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

            columns = (
                TextColumn(task),
                BarColumn(20),
                TextColumn("{task.description}", markup=False),
                TimeElapsedColumn(),
            )
            self._bar = Progress(
                *columns, console=Console(stderr=True), transient=True, redirect_stdout=False, redirect_stderr=False
            )
            self._bar.add_task(state, total=None)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], description=state)

    def end_progress(self) -> None:
        if self._bar is not None:
            self._bar.stop()
            self._bar = None


stderr = StandardError()

"""Standard error: notes, errors and progress."""

import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

BAR_AFTER_SECONDS = 0.25
LOG_EVERY_SECONDS = 10

# Control characters, line separators, and the marks that reverse the direction of text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")

_flags: set[str] = set()


def reset() -> None:
    _flags.clear()


def set_flag(name: str) -> None:
    _flags.add(name)


def debugging() -> bool:
    return "debug" in _flags


def printable(text: str) -> str:
    """Users' text, with anything that a terminal would obey spelled out."""
    return _UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def note(message: str) -> None:
    if "quiet" not in _flags:
        say(message)


def error(message: str) -> None:
    say(f"Error: {message}")


def say(message: str) -> None:
    """Write a line even under `--quiet`."""
    print(printable(message), file=sys.stderr, flush=True)


@contextmanager
def progress(task: str) -> Iterator[Callable[[str], None]]:
    """Give a function that reports how far the task is: as a bar on a terminal, as a rare line in a log."""
    animated = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
    due = time.monotonic() + (BAR_AFTER_SECONDS if animated else LOG_EVERY_SECONDS)
    bar = None

    def report(state: str) -> None:
        nonlocal bar, due
        if "quiet" in _flags or time.monotonic() < due:
            return
        if not animated:
            note(f"{task}: {state}")
            due = time.monotonic() + LOG_EVERY_SECONDS
            return
        if bar is None:
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

            columns = (
                TextColumn(task),
                BarColumn(20),
                TextColumn("{task.description}", markup=False),
                TimeElapsedColumn(),
            )
            bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
            bar.add_task(state, total=None)
            bar.start()
        bar.update(bar.task_ids[0], description=state)

    try:
        yield report
    finally:
        if bar is not None:
            bar.stop()

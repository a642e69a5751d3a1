"""Parse a folder's PDFs, pages and the like in worker processes, once that has proved slow.

The workers only save time. A file that they do not deliver, for whatever reason, is read by the caller as if they were
not there, so every error and note comes from one place.
"""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from itertools import islice
from typing import Any

from plsa_cli.data.read_options import DOCUMENT_FORMATS, ReadOptions
from plsa_cli.runtime.errors import PlsaError
from plsa_cli.runtime.memory import budget, memory_limit
from plsa_cli.sources.files import File
from plsa_cli.sources.folders.documents import Parsed, document_bytes, read_document
from plsa_cli.sources.folders.walk import Entry
from plsa_cli.store.outputs import is_report

PATIENCE_SECONDS = 1.0  # a few times what the workers take to start
FILES_A_TASK = 16
WORKER_BYTES = 1 << 29  # a file that needs more is left to the caller


def parsed_ahead(entries: Iterator[Entry], options: ReadOptions, cores: int) -> Iterator[tuple[Entry, Parsed | None]]:
    """Under a budget that the user chose there are no workers, since it is for the one process."""
    n_workers, spent = 1 if budget().is_chosen else int(min(cores, budget().limit / WORKER_BYTES / 2)), 0.0
    for entry in entries:
        started = time.perf_counter()
        yield entry, None
        spent += time.perf_counter() - started if _slow_format(entry, options) else 0
        if n_workers > 1 and spent >= PATIENCE_SECONDS:
            yield from _from_workers(entries, options, n_workers)


def _from_workers(
    entries: Iterator[Entry], options: ReadOptions, n_workers: int
) -> Iterator[tuple[Entry, Parsed | None]]:
    # Unlike the standard library's workers, these do not run the caller's own script again.
    from loky import ProcessPoolExecutor

    waiting: deque[tuple[list[Entry], Any]] = deque()
    with ExitStack() as stack:
        pool = None
        while (task := list(islice(entries, FILES_A_TASK))) or waiting:
            if task:
                future = None
                with suppress(Exception):  # some hosts allow no child process
                    pool = pool or stack.enter_context(
                        ProcessPoolExecutor(n_workers, initializer=_end_with, initargs=(os.getpid(),))
                    )
                    future = pool.submit(_parsed, task, options)
                waiting.append((task, future))
            if not task or len(waiting) > 4 * n_workers:
                oldest, future = waiting.popleft()
                results = future.result() if future and not future.exception() else [None] * len(oldest)
                yield from zip(oldest, results, strict=True)


def _end_with(caller: int) -> None:
    """A worker must not outlive a caller that was killed, nor print a traceback on Ctrl-C."""

    def watch() -> None:
        while os.getppid() == caller or os.name != "posix":
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()


def _parsed(entries: list[Entry], options: ReadOptions) -> list[Parsed | None]:
    results: list[Parsed | None] = [None] * len(entries)
    with memory_limit(WORKER_BYTES):
        for number, entry in enumerate(entries):
            file, file_format = File(entry.path, entry.relative), _slow_format(entry, options)
            with suppress(PlsaError):
                if file_format and not is_report(data := document_bytes(file, file_format)):
                    results[number] = read_document(data, file, file_format, options.encoding)
    return results


def _slow_format(entry: Entry, options: ReadOptions) -> str | None:
    """Plain text is read sooner than it could be sent."""
    file_format = options.input_format or entry.file_format
    return file_format if file_format in DOCUMENT_FORMATS and file_format != "text" else None

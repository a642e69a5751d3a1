"""How a fit scales with threads, and how near its sweep comes to the machine's memory bandwidth."""

import timeit
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.measure import PLSA, header, iteration_seconds, measure, row
from benchmarks.scoring import load_split
from plsa_cli.runtime.threads import thread_map


def threads_and_bandwidth(cases: list[tuple[Path, int]], repeats: int) -> None:
    header("", "1 thread, s", "2 threads, s", "ratio", "an iteration, ms", "ratio", "gathers, GB/s", "of bandwidth")
    bandwidth = _read_bandwidth()
    for folder, n_topics in cases:
        fit = "fit", folder / "train.npz", "-k", n_topics, "-o", "m.npz", "--threads"
        # In turns, so that a slow spell of the machine falls on both.
        runs = [[measure(PLSA, *fit, threads).seconds for threads in (1, 2)] for _ in range(repeats)]
        one, two = map(median, zip(*runs, strict=True))
        slow, quick = (iteration_seconds(*fit, threads)[1] for threads in (1, 2))
        # Each entry fetches its word's weights, and then its document's.
        rate = load_split(folder)[0].nnz * 2 * 4 * n_topics / quick
        cells = one, two, one / two, round(1000 * quick), slow / quick, rate / 1e9, f"{rate / bandwidth:.0%}"
        row(f"{folder.name}, K={n_topics}", *cells)
    print(f"\nTwo threads read memory in order at {bandwidth / 1e9:.0f} GB/s.")


def _read_bandwidth() -> float:
    halves = [np.ones(1 << 27, np.float32) for _ in range(2)]
    with thread_map(2) as run:
        seconds = min(timeit.repeat(lambda: run(lambda half: np.dot(half, half), halves), number=1, repeat=9))
    return 2 * halves[0].nbytes / seconds

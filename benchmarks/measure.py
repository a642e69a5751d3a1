"""Time whole processes, and print tables."""

import json
import os
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import NamedTuple

PLSA = str(Path(sys.executable).with_name("plsa"))

# A child's peak memory starts from its parent's, so a small process stands in between.
_STOPWATCH = """
import json, resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(json.dumps([time.perf_counter() - start, peak]))
"""
# The real command, which also notes the time at which each iteration ends. Periodic checkpoints would blur those.
_TIMED_FIT = """
import json, time
from plsa_cli.__main__ import main
from plsa_cli.fitting.checkpoints import Checkpointer
ends = []
Checkpointer.record = lambda *_: ends.append(time.perf_counter())
try:
    main()
finally:
    json.dump(ends, open("ends.json", "w"))
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.{2 if self.seconds < 10 else 1}f} s, {self.megabytes:,.0f} MB"


def measure(*command: object, repeats: int = 1) -> Cost:
    """The median of `repeats` runs, with OpenBLAS left to choose its own kernel and Python to keep its bytecode."""
    unset = "OPENBLAS_", "PYTHONDONTWRITEBYTECODE"
    environment = {name: value for name, value in os.environ.items() if not name.startswith(unset)}
    costs = []
    for _ in range(repeats):
        result = subprocess.run(
            [sys.executable, "-c", _STOPWATCH, *map(str, command)], env=environment, capture_output=True, text=True
        )
        if result.returncode:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{result.stderr}")
        costs.append(Cost(*json.loads(result.stdout)))
    return sorted(costs)[repeats // 2]


def iteration_seconds(*arguments: object) -> tuple[Cost, float]:
    """Run a `plsa fit`; return its cost, and its median iteration."""
    cost = measure(sys.executable, "-c", _TIMED_FIT, *arguments)
    return cost, median(end - start for start, end in pairwise(json.loads(Path("ends.json").read_text())))


def summary(model: Path) -> dict:
    return json.loads(model.with_suffix(".summary.json").read_text("utf-8"))


def header(*names: str) -> None:
    print()
    row(*names)
    row(*["---"] * len(names))


def row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)

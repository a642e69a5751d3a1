"""Time whole processes, and print tables."""

import json
import os
import subprocess
import sys
from pathlib import Path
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


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measure(*command: object, repeats: int = 1) -> Cost:
    """The median of `repeats` runs, with OpenBLAS left to choose its own kernel."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("OPENBLAS_")}
    costs = []
    for _ in range(repeats):
        result = subprocess.run(
            [sys.executable, "-c", _STOPWATCH, *map(str, command)], env=environment, capture_output=True, text=True
        )
        if result.returncode:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{result.stderr}")
        costs.append(Cost(*json.loads(result.stdout)))
    return sorted(costs)[repeats // 2]


def summary(model: Path) -> dict:
    return json.loads(model.with_suffix(".summary.json").read_text("utf-8"))


def header(*names: str) -> None:
    print()
    row(*names)
    row(*["---"] * len(names))


def row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)

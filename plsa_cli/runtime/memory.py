"""How much memory a call may use.

The bound is on the whole process, so it is not passed around: the API sets it, and `budget` gives it.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

from plsa_cli.runtime.errors import PlsaError

MEGABYTE = 1 << 20
WORKING_BYTES = 60 * MEGABYTE  # what a command needs for the batch in hand
MACHINE_SHARE = 0.75


@dataclass(frozen=True)
class Budget:
    """A bound on the whole process's resident memory, in bytes."""

    limit: float = float("inf")
    is_chosen: bool = False  # by the user

    @property
    def room(self) -> float:
        """What one growing array may take before it moves to disk."""
        return self.limit / 32

    def room_for(self, size: float) -> float:
        """The memory that a growing array of this final size takes."""
        return min(size, self.room)

    def left(self, after: float = 0) -> float:
        return self.limit - resident_bytes() - after

    def require(self, more: float, task: str, remedy: str) -> None:
        """Refuse `task` if it needs `more` than is left."""
        needed = resident_bytes() + more
        if needed > self.limit:
            source = "--memory allows" if self.is_chosen else "this machine can spare"
            # Rounded up with a margin, so that passing the figure back as --memory works.
            raise PlsaError(
                f"{task} needs about {needed * 1.2 // MEGABYTE + 10:.0f} MB, and {source} "
                f"{self.limit // MEGABYTE:.0f} MB. Raise --memory, or {remedy}."
            )


_budget: ContextVar[Budget | None] = ContextVar("budget", default=None)


def budget() -> Budget:
    return _budget.get() or Budget()


@contextmanager
def memory_limit(limit: int | None) -> Iterator[None]:
    """Set the budget: `limit` bytes or, without one, most of what the machine has free."""
    previous = _budget.get()
    _budget.set(Budget(limit, is_chosen=True) if limit else Budget(MACHINE_SHARE * available_bytes()))
    try:
        yield
    finally:
        _budget.set(previous)  # not by token: a generator may end in another context


def available_bytes(root: Path = Path("/")) -> float:
    """The least of the machine's free memory and the limits on this process and its control groups."""
    limits = [float("inf")]
    with suppress(AttributeError, ValueError, OSError):
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    with suppress(OSError, IndexError):
        limits.append(1024 * int((root / "proc/meminfo").read_text().partition("MemAvailable:")[2].split()[0]))
    with suppress(OSError, IndexError, ValueError):  # "unlimited" is no limit
        limits.append(int((root / "proc/self/limits").read_text().partition("Max address space")[2].split()[0]))
    for folder in control_groups("memory", root):
        for name in "memory.max", "memory.limit_in_bytes":
            with suppress(OSError, ValueError):  # "max" is no limit
                limits.append(int((folder / name).read_text()))
    if sys.platform == "win32":
        import psutil

        limits.append(psutil.virtual_memory().available)
    return min(limits)


def control_groups(controller: str, root: Path) -> Iterator[Path]:
    """The folders of Linux's control groups that hold this process, of either version, from its own upward."""
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, group = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                top = root / "sys/fs/cgroup" / controllers
                yield from (top / folder.relative_to("/") for folder in (Path(group), *Path(group).parents))


def resident_bytes() -> int:
    with suppress(OSError), open("/proc/self/statm") as status:
        return int(status.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    if sys.platform == "darwin":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    if sys.platform == "win32":
        import psutil

        return int(psutil.Process().memory_info().rss)
    return 100 * MEGABYTE  # about what Python and NumPy take

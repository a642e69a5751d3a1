"""Write files whole or not at all."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import BinaryIO

from plsa_cli.runtime.errors import PlsaError

Writer = Callable[[BinaryIO], object]


def side_file(path: str, ending: str) -> str:
    """`out/m.npz` and `.summary.json` give `out/m.summary.json`."""
    stem, suffix = os.path.splitext(path)
    return (stem if suffix.lower() in (".npz", ".mtx") else path) + ending


def is_stream(path: str) -> bool:
    """Standard output, a device or a pipe: written in place, with no files beside it."""
    if path == "-" or path.startswith(("/dev/fd/", "/dev/stdout", "/proc/self/fd/")):
        return True
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def check_writable(path: str) -> None:
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise PlsaError(f"{path}: the file is read-only. Choose another output.")
    try:
        with _create_beside(os.path.realpath(path)) as probe:
            pass
        os.unlink(probe.name)
    except OSError as error:
        cause = "its folder does not exist" if isinstance(error, FileNotFoundError) else error.strerror
        raise PlsaError(f"{path}: cannot be written: {cause}.") from error


@contextmanager
def locked(path: str) -> Iterator[None]:
    """Wait until no other process is replacing the file at `path`, if there is one, and keep them waiting in turn."""
    while sys.platform != "win32" and os.path.isfile(path) and not is_stream(path):
        import fcntl

        # A network file system locks only a file that is open for writing.
        with open(path, "r+b") as file:
            with suppress(OSError):  # and some have no locks at all
                fcntl.flock(file, fcntl.LOCK_EX)
            # Whoever held the lock may have put a new file under this name.
            if os.path.samestat(os.fstat(file.fileno()), os.stat(path)):
                yield
                return
    yield


def write_files(writers: Mapping[str, Writer]) -> None:
    """Write every file under a hidden name, then rename them all; a failure leaves the old ones."""
    ready: dict[str, str] = {}
    try:
        for path, write in writers.items():
            if path == "-":
                write(sys.stdout.buffer)
                sys.stdout.buffer.flush()
            elif is_stream(path):
                with open(path, "ab") as device:
                    write(device)
            else:
                target = os.path.realpath(path)
                with _create_beside(target) as stream:
                    ready[stream.name] = target
                    with suppress(FileNotFoundError):
                        os.chmod(stream.name, os.stat(target).st_mode & 0o777)
                    write(stream)
                    stream.flush()
                    os.fsync(stream.fileno())
        for temporary, target in ready.items():
            os.replace(temporary, target)
            _remove_leftovers(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        name = "standard output" if path == "-" else path
        raise PlsaError(f"{name}: cannot be written: {error.strerror}. Any earlier file is as it was.") from error
    finally:
        for temporary in ready:
            with suppress(FileNotFoundError):
                os.unlink(temporary)


def remove_file(path: str) -> None:
    with suppress(FileNotFoundError):
        os.unlink(path)
    _remove_leftovers(os.path.realpath(path))


def _remove_leftovers(target: str) -> None:
    """Remove what killed processes left of earlier tries at this file."""
    folder, prefix = os.path.split(_hidden_prefix(target))
    with suppress(OSError):
        for name in os.listdir(folder):
            if (
                name.startswith(prefix)
                and name.endswith(".part")
                and not _is_running(name[len(prefix) :].partition("-")[0])
            ):
                os.unlink(os.path.join(folder, name))


def _is_running(process: str) -> bool:
    if os.name != "posix" or not process.isdecimal():
        return True
    try:
        os.kill(int(process), 0)
    except (ProcessLookupError, OverflowError):
        return False
    return True


def _hidden_prefix(target: str) -> str:
    folder, name = os.path.split(target)
    return os.path.join(folder, f".{name[:50]}.")


def _create_beside(target: str) -> BinaryIO:
    return open(f"{_hidden_prefix(target)}{os.getpid()}-{os.urandom(4).hex()}.part", "xb")


def is_same_file(path: str | None, other: str | None) -> bool:
    return bool(path and other and os.path.exists(path) and os.path.exists(other) and os.path.samefile(path, other))

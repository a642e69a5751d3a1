"""Arrays that grow in memory while they are small, and in a temporary file after that."""

import math
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

from plsa_cli.errors import PlsaError

Array = NDArray[Any]

CHUNK_BYTES = 1 << 22


class Scratch:
    """A temporary file. It has no name, so nothing is left behind even after `kill -9`."""

    def __init__(self) -> None:
        import tempfile
        import weakref

        self._folder = tempfile.gettempdir()
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._lock = threading.Lock()
        weakref.finalize(self, self._file.raw.close)

    def write(self, offset: int, data: Array | memoryview) -> None:
        try:
            with self._lock:
                self._file.seek(offset)
                self._file.write(np.ascontiguousarray(data).reshape(-1).view(np.uint8).data)
                self._file.flush()
        except OSError as error:
            message = f"{self._folder}: cannot hold temporary data: {error.strerror}. Set TMPDIR to a larger disk."
            raise PlsaError(message) from error

    def read(self, offset: int, size: int) -> Array:
        data = np.empty(size, np.uint8)
        with self._lock:
            self._file.seek(offset)
            self._file.readinto(data.data)
        return data


@dataclass(frozen=True, eq=False)
class DiskArray:
    """Stands in for an array wherever only some of its rows are needed at a time."""

    scratch: Scratch
    dtype: np.dtype[Any]
    shape: tuple[int, ...]

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, rows: slice | Array) -> Array:
        if not isinstance(rows, slice):
            return np.concatenate([self[row : row + 1] for row in rows.tolist()])
        first, stop, _ = rows.indices(len(self))
        row_bytes = self.dtype.itemsize * math.prod(self.shape[1:])
        data = self.scratch.read(first * row_bytes, max(stop - first, 0) * row_bytes)
        return data.view(self.dtype).reshape(-1, *self.shape[1:])

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        return np.asarray(self[:], dtype)


class Spool:
    """Collects rows. Past `room` bytes they go to disk. The dtype widens if later rows need it to."""

    def __init__(self, room: float, dtype: DTypeLike, row_shape: tuple[int, ...] = ()) -> None:
        self._room, self._dtype, self._row_shape = room, np.dtype(dtype), row_shape
        self._parts: list[Array] = []
        self._scratch: Scratch | None = None
        self._rows = self._written = 0

    def append(self, rows: Array) -> None:
        if (wider := np.result_type(self._dtype, rows.dtype)) != self._dtype:
            earlier = self.finish()
            Spool.__init__(self, self._room, wider, self._row_shape)
            for chunk in chunks(earlier):
                self.append(chunk)
        self._parts.append(rows)
        self._rows += len(rows)
        if self._rows * self._dtype.itemsize * math.prod(self._row_shape) > self._room:
            self._scratch = self._scratch or Scratch()
            for part in self._parts:
                self._scratch.write(self._written, part.astype(self._dtype, copy=False))
                self._written += part.size * self._dtype.itemsize
            self._parts = []

    def finish(self) -> Array:
        if self._scratch is not None:
            return cast(Array, DiskArray(self._scratch, self._dtype, (self._rows, *self._row_shape)))
        parts, self._parts = self._parts, []
        return np.concatenate([np.zeros((0, *self._row_shape), self._dtype), *parts])


def chunks(array: Array) -> Iterator[Array]:
    """A few MB of rows at a time, from memory or from disk."""
    step = max(1, CHUNK_BYTES // max(1, array.dtype.itemsize * math.prod(array.shape[1:])))
    for first in range(0, len(array), step):
        yield array[first : first + step]

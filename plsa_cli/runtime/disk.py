"""Arrays, lists and mappings that move to a temporary file when they outgrow the memory budget."""

import marshal
import math
import pickle
import threading
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

from plsa_cli.runtime.errors import PlsaError
from plsa_cli.runtime.memory import budget

Array = NDArray[Any]

TEXTS_TOGETHER = 64  # all are read to reach one
CHUNK_BYTES = 1 << 22
ALIGNMENT = 64

Item = TypeVar("Item")


class ScratchFile:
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

    scratch: ScratchFile
    dtype: np.dtype[Any]
    shape: tuple[int, ...]

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, rows: slice | Array) -> Array:
        if not isinstance(rows, slice):
            return np.concatenate([self[:0], *(self[row : row + 1] for row in rows.tolist())])
        first, stop, _ = rows.indices(len(self))
        row_bytes = self.dtype.itemsize * math.prod(self.shape[1:])
        data = self.scratch.read(first * row_bytes, max(stop - first, 0) * row_bytes)
        return data.view(self.dtype).reshape(-1, *self.shape[1:])


# `array[:]` brings either into memory. NumPy takes no `DiskArray`, so whole-array work on one is a type error.
StoredArray = Array | DiskArray


class ArrayBuilder:
    """Collects rows. Past `room` bytes, by default the budget's, they go to disk.

    The dtype widens if later rows need it to.
    """

    def __init__(self, dtype: DTypeLike, row_shape: tuple[int, ...] = (), room: float | None = None) -> None:
        self._dtype, self._row_shape = np.dtype(dtype), row_shape
        self._room = budget().room if room is None else room
        self._parts: list[Array] = []
        self._scratch: ScratchFile | None = None
        self._rows = self._written = 0

    def append(self, rows: Array) -> None:
        if (wider := np.result_type(self._dtype, rows.dtype)) != self._dtype:
            earlier = self.finish()
            ArrayBuilder.__init__(self, wider, self._row_shape, self._room)
            for chunk in chunks(earlier):
                self.append(chunk)
        self._parts.append(rows)
        self._rows += len(rows)
        if self._rows * self._dtype.itemsize * math.prod(self._row_shape) > self._room:
            self._scratch = self._scratch or ScratchFile()
            for part in self._parts:
                self._scratch.write(self._written, part.astype(self._dtype, copy=False))
                self._written += part.size * self._dtype.itemsize
            self._parts = []

    def finish(self) -> StoredArray:
        if self._scratch is not None:
            return DiskArray(self._scratch, self._dtype, (self._rows, *self._row_shape))
        parts, self._parts = self._parts, []
        return np.concatenate([np.zeros((0, *self._row_shape), self._dtype), *parts])


def chunks(array: StoredArray) -> Iterator[Array]:
    """A few MB of rows at a time, from memory or from disk."""
    step = max(1, CHUNK_BYTES // max(1, array.dtype.itemsize * math.prod(array.shape[1:])))
    for first in range(0, len(array), step):
        yield array[first : first + step]


class _Place(NamedTuple):
    outline: bytes  # the value without its arrays' contents
    offset: int
    spans: list[tuple[int, int]]
    size: int


class DiskDict:
    """A mapping whose values' arrays live in a temporary file.

    The rest of each value stays in this process's memory, so no pickle is ever read from a file.
    """

    def __init__(self) -> None:
        self._scratch = ScratchFile()
        self._places: dict[Hashable, _Place] = {}
        self._end = 0
        self._lock = threading.Lock()

    def __setitem__(self, key: Hashable, value: Any) -> None:
        buffers: list[pickle.PickleBuffer] = []
        outline = pickle.dumps(value, protocol=5, buffer_callback=buffers.append)
        spans, size = [], 0
        for buffer in buffers:
            spans.append((size, size + buffer.raw().nbytes))
            size = -(-spans[-1][1] // ALIGNMENT) * ALIGNMENT
        if key in self._places and self._places[key].size == size:
            offset = self._places[key].offset
        else:
            with self._lock:
                offset, self._end = self._end, self._end + size
        for buffer, (start, _) in zip(buffers, spans, strict=True):
            self._scratch.write(offset + start, buffer.raw())
        self._places[key] = _Place(outline, offset, spans, size)

    def __getitem__(self, key: Hashable) -> Any:
        place = self._places[key]
        data = self._scratch.read(place.offset, place.size)
        return pickle.loads(place.outline, buffers=[data[start:stop].data for start, stop in place.spans])


class SpillingList(Generic[Item]):
    """A list whose items go to disk once it has used its part of the budget."""

    def __init__(self, size_of: Callable[[Item], int]) -> None:
        self._room, self._size_of = 2 * budget().room, size_of
        self._memory: list[Item] = []
        self._disk: DiskDict | None = None
        self._length = 0

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Item]:
        return map(self.__getitem__, range(self._length))

    def __getitem__(self, place: int) -> Item:
        return self._memory[place] if self._disk is None or place < len(self._memory) else cast(Item, self._disk[place])

    def __setitem__(self, place: int, item: Item) -> None:
        if self._disk is None or place < len(self._memory):
            self._memory[place] = item
        else:
            self._disk[place] = item

    def append(self, item: Item) -> None:
        self._room -= self._size_of(item)
        if self._room >= 0:
            self._memory.append(item)
        else:
            self._disk = self._disk or DiskDict()
            self._disk[self._length] = item
        self._length += 1


class SpillingTexts(Sequence[str | None]):
    """Documents' texts, of which a few will be quoted."""

    def __init__(self) -> None:
        self._batches: SpillingList[Array] = SpillingList(len)
        self._starts = [0]

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, place: Any) -> Any:
        batch = bisect_right(self._starts, place) - 1
        if not 0 <= place < len(self):
            raise IndexError(place)
        return marshal.loads(self._batches[batch].data)[place - self._starts[batch]]

    def extend(self, texts: Sequence[str | None]) -> None:
        for first in range(0, len(texts), TEXTS_TOGETHER):
            part = list(texts[first : first + TEXTS_TOGETHER])
            self._batches.append(np.frombuffer(marshal.dumps(part), np.uint8))  # only arrays can go to disk
            self._starts.append(len(self) + len(part))

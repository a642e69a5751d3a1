"""A mapping and a list whose values' arrays live in a temporary file."""

import pickle
import threading
from collections.abc import Callable, Hashable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar, cast

from plsa_cli.spool import Scratch

ALIGNMENT = 64

Item = TypeVar("Item")


class _Place(NamedTuple):
    outline: bytes  # the value without its arrays' contents
    offset: int
    spans: list[tuple[int, int]]
    size: int


class Shelf:
    """The outlines stay in this process's memory, so no pickle is ever read from a file."""

    def __init__(self) -> None:
        self._scratch = Scratch()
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


class Pile(Generic[Item]):
    """A list whose items go to disk once it holds `room` bytes."""

    def __init__(self, room: float, size_of: Callable[[Item], int]) -> None:
        self._room, self._size_of = room, size_of
        self._memory: list[Item] = []
        self._shelf: Shelf | None = None
        self._length = 0

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Item]:
        return map(self.__getitem__, range(self._length))

    def __getitem__(self, place: int) -> Item:
        return (
            self._memory[place] if self._shelf is None or place < len(self._memory) else cast(Item, self._shelf[place])
        )

    def __setitem__(self, place: int, item: Item) -> None:
        if self._shelf is None or place < len(self._memory):
            self._memory[place] = item
        else:
            self._shelf[place] = item

    def append(self, item: Item) -> None:
        self._room -= self._size_of(item)
        if self._room >= 0:
            self._memory.append(item)
        else:
            self._shelf = self._shelf or Shelf()
            self._shelf[self._length] = item
        self._length += 1

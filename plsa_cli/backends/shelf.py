"""A mapping whose values' arrays live in a temporary file."""

import pickle
from collections.abc import Hashable
from typing import Any, NamedTuple

from plsa_cli.spool import Scratch

ALIGNMENT = 64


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
            offset, self._end = self._end, self._end + size
        for buffer, (start, _) in zip(buffers, spans, strict=True):
            self._scratch.write(offset + start, buffer.raw())
        self._places[key] = _Place(outline, offset, spans, size)

    def __getitem__(self, key: Hashable) -> Any:
        place = self._places[key]
        data = self._scratch.read(place.offset, place.size)
        return pickle.loads(place.outline, buffers=[data[start:stop].data for start, stop in place.spans])

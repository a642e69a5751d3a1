"""Blocks in this process: in memory while there is room, and on disk after that."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Any

from plsa_cli.data.counts import Counts
from plsa_cli.em.step import Request, Statistics, first_iterates, mixtures, step
from plsa_cli.em.tiles import block_bytes, tile_block
from plsa_cli.em.weights import Iterates, whole_documents
from plsa_cli.runtime.disk import Array, DiskDict
from plsa_cli.runtime.threads import Map


class LocalBackend:
    """Takes the blocks in turn, and the threads share the tiles of each. Blocks past `room` bytes go to disk."""

    def __init__(self, run: Map, room: float = float("inf")) -> None:
        self.run, self._room = run, room
        self.load([], 0, 1)

    def load(self, pieces: Iterable[Counts], n_topics: int, parts: int) -> None:
        self._n_topics, self._parts = n_topics, parts
        self._memory: dict[Hashable, Any] = {}
        self._disk: DiskDict | None = None
        self._homes: dict[int, dict[Hashable, Any] | DiskDict] = {}
        self._used = 0
        # The two iterates take turns in two places, so that a sweep writes only the new one.
        self._newer = 0
        for number, piece in enumerate(pieces):
            self.add(number, piece)

    def add(self, number: int, piece: Counts) -> None:
        self._used += block_bytes(piece, self._n_topics)
        if self._used <= self._room:
            self._homes[number] = self._memory
        else:
            self._homes[number] = self._disk = self._disk or DiskDict()
        self._homes[number][number] = tile_block(piece, self._n_topics, self._parts)

    def begin(self, seed: int | None) -> None:
        for number, home in self._homes.items():
            self.put_iterates(number, first_iterates(home[number].documents, self._n_topics, seed, number))

    def sweep(self, request: Request) -> Statistics:
        total = Statistics.zeros(request)
        for number, home in self._homes.items():
            home[number, 1 - self._newer] = step(home[number], self.iterates(number), request, total, self.run).counts
        self._newer = 1 - self._newer
        return total

    def doc_topic(self, prior: Array | None) -> Iterator[Array]:
        return (self.block_mixtures(number, prior) for number in self._homes)

    def all_iterates(self) -> Iterator[Iterates]:
        return map(self.iterates, self._homes)

    def restore(self, all_iterates: Iterable[Iterates]) -> None:
        for number, iterates in zip(self._homes, all_iterates, strict=True):
            self.put_iterates(number, iterates)

    def block_mixtures(self, number: int, prior: Array | None) -> Array:
        home = self._homes[number]
        return mixtures(whole_documents(home[number].documents.slots, home[number, self._newer]), prior)

    def iterates(self, number: int) -> Iterates:
        home = self._homes[number]
        return Iterates(home[number, self._newer], home[number, 1 - self._newer])

    def put_iterates(self, number: int, iterates: Iterates) -> None:
        self._homes[number][number, self._newer], self._homes[number][number, 1 - self._newer] = iterates

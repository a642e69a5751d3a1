"""A sparse documents x words matrix.

This is the CSR layout of `scipy.sparse`, whose import alone would add half to a small fit.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, ClassVar, Self

import numpy as np

from plsa_cli.runtime.disk import Array as Array
from plsa_cli.runtime.disk import ArrayBuilder, StoredArray

PIECE_ENTRIES = 1 << 18
FINGERPRINT_STEP = 1 << 18  # saved fingerprints depend on it


@dataclass(frozen=True, eq=False)
class StoredCounts:
    """Document d holds `data[i]` of word `indices[i]`, for i in `indptr[d]:indptr[d + 1]`.

    Within a document the words ascend and do not repeat. Every value is positive.
    `indices` and `data` may be on disk, so all work on them goes through `pieces`.
    """

    indptr: Array
    indices: StoredArray
    data: StoredArray
    n_words: int

    _room: ClassVar[float | None] = None  # the budget's

    @classmethod
    def stack(cls, parts: Iterable["StoredCounts"], n_words: int) -> Self:
        """One matrix under another."""
        lengths = [np.zeros(1, np.int32)]
        indices, data = (ArrayBuilder(np.int32, room=cls._room) for _ in range(2))
        for part in parts:
            for _, piece in part.pieces():
                lengths.append(piece.lengths.astype(np.int32))
                indices.append(piece.indices)
                data.append(piece.data)
        return cls(np.concatenate(lengths).cumsum(dtype=np.int64), indices.finish(), data.finish(), n_words)

    @property
    def n_documents(self) -> int:
        return len(self.indptr) - 1

    @property
    def shape(self) -> tuple[int, int]:
        return self.n_documents, self.n_words

    @property
    def lengths(self) -> Array:
        """Distinct words in each document."""
        return np.diff(self.indptr)

    @cached_property
    def doc_tokens(self) -> Array:
        tokens = np.zeros(self.n_documents)
        for first, piece in self.pieces():
            filled = np.flatnonzero(piece.lengths)
            tokens[first + filled] = np.add.reduceat(piece.data, piece.indptr[filled], dtype=np.float64)
        return tokens

    @cached_property
    def word_tokens(self) -> Array:
        tokens = np.zeros(self.n_words)
        for _, piece in self.pieces():
            tokens += np.bincount(piece.indices, piece.data, self.n_words)
        return tokens

    @cached_property
    def word_documents(self) -> Array:
        """How many documents hold each word."""
        documents = np.zeros(self.n_words, np.int64)
        for _, piece in self.pieces():
            documents += np.bincount(piece.indices, minlength=self.n_words)
        return documents

    def between(self, first: int, stop: int) -> "Counts":
        """A view of documents `first` up to `stop`."""
        span = slice(self.indptr[first], self.indptr[stop])
        return Counts(self.indptr[first : stop + 1] - span.start, self.indices[span], self.data[span], self.n_words)

    def joined(self, runs: Array) -> "Counts":
        """The documents of several runs, each a row of `runs` that holds its first and its stop."""
        spans = [slice(*span) for span in self.indptr[runs].tolist()]
        lengths = np.concatenate([[0], *(np.diff(self.indptr[first : stop + 1]) for first, stop in runs.tolist())])
        indices, data = (np.concatenate([stored[span] for span in spans]) for stored in (self.indices, self.data))
        return Counts(lengths.cumsum(dtype=np.int64), indices, data, self.n_words)

    def pieces(self, entries: int = PIECE_ENTRIES, row_weight: int = 16) -> Iterator[tuple[int, "Counts"]]:
        """Runs of whole documents, each with its first row."""
        for first, stop in even_runs(self.indptr, entries, row_weight):
            yield first, self.between(first, stop)

    @cached_property
    def fingerprint(self) -> str:
        """Equal for equal counts in equal order, however they are typed or were cut into batches."""
        import hashlib

        digest = hashlib.sha256(self.indptr.astype("<i8", copy=False).tobytes())
        for first in range(0, len(self.data), FINGERPRINT_STEP):
            digest.update(self.indices[first : first + FINGERPRINT_STEP].astype("<i4", copy=False).tobytes())
            digest.update(self.data[first : first + FINGERPRINT_STEP].astype("<f4").tobytes())
        return digest.hexdigest()

    def in_memory(self) -> "Counts":
        return self.between(0, self.n_documents)

    def take(self, docs: Array) -> Self:
        """The given documents, which ascend."""

        def parts() -> Iterator[Counts]:
            for first, piece in self.pieces():
                low, high = docs.searchsorted([first, first + piece.n_documents])
                yield piece.rows(docs[low:high] - first)

        return self.stack(parts(), self.n_words)

    def map_words(self, columns: Array, n_words: int) -> Self:
        """Move word w to `columns[w]`, or drop it where that is -1. Words sent to one column add up."""

        def moved(piece: Counts) -> Counts:
            words = columns.take(piece.indices)
            kept = np.flatnonzero(words >= 0)
            return Counts.from_entries(piece.docs[kept], words[kept], piece.data[kept], (piece.n_documents, n_words))

        return self.stack((moved(piece) for _, piece in self.pieces()), n_words)


@dataclass(frozen=True, eq=False)
class Counts(StoredCounts):
    """Counts that are wholly in memory."""

    indices: Array
    data: Array

    _room = np.inf

    @classmethod
    def from_entries(cls, docs: Array, words: Array, values: Array | None, shape: tuple[int, int]) -> Self:
        """Build from entries in any order. Repeats add up; without `values` each entry counts 1."""
        n_documents, n_words = shape
        shift = max(n_words - 1, 1).bit_length()
        # Narrow keys sort twice as fast.
        key_type: Any = np.int32 if (n_documents + 1) << shift < 2**31 else np.int64
        keys = docs.astype(key_type) << shift
        keys |= words.astype(key_type, copy=False)
        if values is None:
            keys.sort()
        elif np.any(keys[1:] < keys[:-1]):
            keys, values = _sorted_together(keys, values)
        is_first = np.ones(len(keys), bool)
        np.not_equal(keys[1:], keys[:-1], out=is_first[1:])
        if values is None or not is_first.all():
            firsts = np.flatnonzero(is_first)
            if values is None:
                values = np.empty(len(firsts), np.int32)
                values[:-1], values[-1:] = firsts[1:] - firsts[:-1], len(keys) - firsts[-1:]
            else:
                repeats = np.flatnonzero(~is_first)
                values, extra = values[firsts], values[repeats]
                np.add.at(values, repeats - np.arange(1, len(repeats) + 1), extra)
            keys = keys[firsts]
        if not values.all():
            keys, values = keys[values != 0], values[values != 0]
        indptr = keys.searchsorted(np.arange(n_documents + 1, dtype=key_type) << shift)
        indices = (keys & ((1 << shift) - 1)).astype(np.int32, copy=False)
        return cls(indptr, indices, _narrowed(values), n_words)

    @property
    def docs(self) -> Array:
        """The document of each entry."""
        return np.repeat(np.arange(self.n_documents, dtype=np.int32), self.lengths)

    def rows(self, docs: Array) -> "Counts":
        lengths = self.lengths[docs]
        indptr = np.concatenate([[0], lengths.cumsum()])
        entries = np.repeat(self.indptr[docs] - indptr[:-1], lengths) + np.arange(indptr[-1])
        return Counts(indptr, self.indices[entries], self.data[entries], self.n_words)

    def with_values(self, values: Array) -> "Counts":
        """The same entries with other values, less those that are now zero."""
        gone = np.flatnonzero(values == 0)
        indices, values = (np.delete(one, gone) if len(gone) else one for one in (self.indices, values))
        return Counts(self.indptr - gone.searchsorted(self.indptr), indices, _narrowed(values), self.n_words)


def even_runs(indptr: Array, entries: int = PIECE_ENTRIES, row_weight: int = 16) -> list[tuple[int, int]]:
    """Cut rows into runs of even size, up to about `entries`.

    A row costs something even when it is short, so each weighs as much as `row_weight` entries more.
    """
    weight = np.arange(0, row_weight * len(indptr), row_weight)
    weight += indptr
    cuts = weight.searchsorted(np.linspace(0, weight[-1], -(-int(weight[-1]) // entries) + 1).round().astype(np.int64))
    return [(first, stop) for first, stop in pairwise(cuts.tolist()) if stop > first]


def _sorted_together(keys: Array, values: Array) -> tuple[Array, Array]:
    if keys.dtype == values.dtype == np.int32:
        # Sorting both as one number is several times quicker than an argsort.
        both = keys.astype(np.int64) << 32 | values
        both.sort()
        return (both >> 32).astype(np.int32), both.astype(np.int32)
    order = keys.argsort()
    return keys[order], values[order]


def _narrowed(values: Array) -> Array:
    """Whole counts as int32, anything else as float64."""
    if values.dtype == np.int32:
        return values
    if values.max(initial=0) < 2**31:
        whole = values.astype(np.int32)
        if np.array_equal(whole, values):
            return whole
    return values.astype(np.float64, copy=False)

"""Lay a block of sparse counts out as dense tiles, so that NumPy can work on it in batches.

Rows of about one length are padded to the same width and stacked. A tile then needs one `take` of
the weights that it touches and batched `matmul`s, all of which release the GIL.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from plsa_cli.data.counts import Counts
from plsa_cli.runtime.disk import Array

# Floats that a tile gathers: few enough to stay in cache, enough that Python's share is small.
TILE_FLOATS = 1 << 20
WIDTH_BITS = 3  # eight widths to each doubling of length, which waste about 4%
BLOCK_ENTRIES = 1 << 21  # larger blocks gain little in speed, and each must fit the smallest memory budget


class Tile(NamedTuple):
    slots: slice  # its rows, as places in `Side.rows`
    cells: slice  # its part of any flat array laid out like the side
    columns: Array  # rows x width; padding points at column 0

    def of(self, flat: Array) -> Array:
        return flat[self.cells].reshape(self.columns.shape)


class Side(NamedTuple):
    """A matrix by documents, or by words."""

    rows: Array  # the rows that hold anything, widest first
    tiles: list[Tile]


@dataclass(frozen=True, eq=False)
class Documents:
    """Documents in tiles. Arrays with a row a document follow the order of `side.rows`."""

    side: Side
    counts: Array  # a value a cell, and one spare; zero in the padding
    tokens: Array
    n_rows: int  # with the empty ones
    parts: int = 1  # consecutive rows that make one document

    @cached_property
    def slots(self) -> Array:
        """Documents x parts: each row's place in `side.rows`, or -1 if it is empty."""
        slots = np.full(self.n_rows, -1, np.int32)
        slots[self.side.rows] = np.arange(len(self.side.rows))
        return slots.reshape(-1, self.parts)


@dataclass(frozen=True, eq=False)
class Block:
    """The same counts by document and by word."""

    documents: Documents
    words: Side
    source_cells: Array  # for each cell of `words`, the cell of `documents` that holds that entry
    n_words: int


def tile_documents(counts: Counts, n_topics: int, width_bits: int = WIDTH_BITS) -> Documents:
    return _by_document(counts, n_topics, width_bits)[0]


def tile_block(counts: Counts, n_topics: int, parts: int = 1) -> Block:
    documents, cells = _by_document(counts, n_topics, WIDTH_BITS)
    slot_of_cell = np.zeros(len(documents.counts), np.int32)
    for tile in documents.side.tiles:
        tile.of(slot_of_cell)[:] = np.arange(tile.slots.start, tile.slots.stop)[:, None]
    # Sorting word and cell as one number is several times quicker than an argsort.
    keys = counts.indices.astype(np.int64)
    keys <<= 32
    keys |= cells
    keys.sort()
    indptr = keys.searchsorted(np.arange(counts.n_words + 1, dtype=np.int64) << 32)
    cells = keys.astype(np.int32)
    del keys
    words, word_cells, size = _lay_out(indptr, slot_of_cell.take(cells), n_topics, WIDTH_BITS)
    source_cells = np.full(size, len(documents.counts) - 1, np.int32)
    source_cells[word_cells] = cells
    return Block(replace(documents, parts=parts), words, source_cells, counts.n_words)


def row_weight(n_topics: int) -> int:
    """The entries that take as much memory as a row's mixtures."""
    return max(16, n_topics // 2)


def block_bytes(counts: Counts, n_topics: int) -> int:
    """About what a block and its iterates take."""
    return int(18 * counts.indptr[-1] + (8 * n_topics + 12) * counts.n_documents + 8 * counts.n_words)


def row_chunks(matrix: Array) -> list[slice]:
    """Cut a dense matrix so that several passes over one chunk stay in cache."""
    step = max(1, TILE_FLOATS // 8 // max(1, matrix.shape[1]))
    return [slice(first, first + step) for first in range(0, len(matrix), step)]


def rows_and_widths(lengths: Array, width_bits: int = WIDTH_BITS) -> tuple[Array, Array]:
    """The rows that hold anything, in the order of their tiles, and the width of each."""
    # A width depends on the row's own length alone, so a document meets the very same arithmetic
    # in any company.
    step = 1 << np.maximum(np.frexp(lengths)[1] - 1 - width_bits, 0)
    widths = -(-lengths // step) * step
    rows = np.argsort(-widths, kind="stable")[: np.count_nonzero(lengths)]
    return rows, widths[rows]


def _by_document(counts: Counts, n_topics: int, width_bits: int) -> tuple[Documents, Array]:
    side, cells, size = _lay_out(counts.indptr, counts.indices, n_topics, width_bits)
    values = np.zeros(size + 1, np.float32)
    values[cells] = counts.data
    return Documents(side, values, counts.doc_tokens[side.rows].astype(np.float32), counts.n_documents), cells


def _lay_out(indptr: Array, indices: Array, n_topics: int, width_bits: int) -> tuple[Side, Array, int]:
    """Return the tiles, the cell of each entry, and the number of cells."""
    lengths = np.diff(indptr)
    rows, widths = rows_and_widths(lengths, width_bits)
    offsets = np.concatenate([[0], widths.cumsum()])
    shifts = np.zeros(len(lengths), np.int64)
    shifts[rows] = offsets[:-1] - indptr[rows]
    cells = np.repeat(shifts, lengths)
    cells += np.arange(len(cells))
    columns = np.zeros(offsets[-1], np.int32)
    columns[cells] = indices

    tiles = []
    for first, stop in pairwise([*np.flatnonzero(np.diff(widths, prepend=0)).tolist(), len(rows)]):
        width = int(widths[first])
        n_tiles = min(stop - first, -(-(stop - first) * width * n_topics // TILE_FLOATS))
        for top, bottom in pairwise(first + (stop - first) * i // n_tiles for i in range(n_tiles + 1)):
            span = slice(int(offsets[top]), int(offsets[bottom]))
            tiles.append(Tile(slice(top, bottom), span, columns[span].reshape(-1, width)))
    return Side(rows, tiles), cells, len(columns)

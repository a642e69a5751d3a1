"""Check the entries of a matrix from any file, and sort them into counts."""

from collections.abc import Iterator
from itertools import starmap
from typing import Any

import numpy as np

from plsa_cli.data.counts import Counts, StoredCounts, even_runs
from plsa_cli.data.limits import MAX_COUNT, MAX_WORDS
from plsa_cli.runtime.disk import Array, StoredArray
from plsa_cli.runtime.errors import PlsaError
from plsa_cli.runtime.memory import budget

CHUNK_ENTRIES = 1 << 18
SORTING_BYTES = 16  # of room for each entry that is sorted at once


def checked_counts(
    name: str,
    rows: StoredArray,
    columns: StoredArray,
    values: StoredArray,
    shape: tuple[int, int],
    transpose: bool = False,
    bases: tuple[int, int] = (0, 0),
) -> StoredCounts:
    """The arrays may be on disk and in any order. `bases` are the numbers of the first row and column."""
    n_documents, n_words = shape[::-1] if transpose else shape

    def chunk(first: int) -> tuple[Array, Array, Array]:
        span = slice(first, first + CHUNK_ENTRIES)
        places = rows[span].astype(np.int64) - bases[0], columns[span].astype(np.int64) - bases[1]
        return *(places[::-1] if transpose else places), checked_values(name, *places, values[span], shape)

    check_size(name, n_documents, n_words, len(values))
    lengths = np.zeros(n_documents, np.int64)
    reach = {}  # each chunk's lowest and highest document
    for first in range(0, len(values), CHUNK_ENTRIES):
        docs = chunk(first)[0]
        np.add.at(lengths, docs, 1)
        reach[first] = docs.min(), docs.max()

    def parts() -> Iterator[Counts]:
        ends, low = lengths.cumsum(), 0
        while low < n_documents:
            high = max(low + 1, int(ends.searchsorted(ends[low] + max(budget().room / SORTING_BYTES, CHUNK_ENTRIES))))
            found = [(np.zeros(0, np.int32),) * 3]
            for docs, words, counts in (
                chunk(at) for at, (least, most) in reach.items() if least < high and most >= low
            ):
                inside = (docs >= low) & (docs < high)
                found.append(((docs[inside] - low).astype(np.int32), words[inside].astype(np.int32), counts[inside]))
            docs, words, counts = map(np.concatenate, zip(*found, strict=True))
            yield summed(docs, words, counts, (high - low, n_words))
            low = high

    return StoredCounts.stack(parts(), n_words)


def checked_values(name: str, rows: Array, columns: Array, values: Array, shape: tuple[int, int]) -> Array:
    """`values`, once they are known to be counts that lie within `shape`."""
    if values.dtype.kind == "c":
        raise PlsaError(f"{name}: holds complex numbers, which are not counts.")
    if len(values):
        if rows.min() < 0 or columns.min() < 0 or rows.max() >= shape[0] or columns.max() >= shape[1]:
            raise PlsaError(f"{name}: an entry lies outside {shape[0]:,} x {shape[1]:,}. The size is missing or wrong.")
        if not 0 <= float(values.min()) <= float(values.max()) <= MAX_COUNT:
            bad = int(np.argmin((values >= 0) & (values.astype(np.float64) <= MAX_COUNT)))
            raise PlsaError(
                f"{name}: row {rows[bad] + 1}, column {columns[bad] + 1} holds {values[bad]:g}. "
                f"Counts must be finite, not negative, and at most {MAX_COUNT:g}."
            )
    return values


def check_size(name: str, n_documents: int, n_words: int, n_entries: int) -> None:
    if n_words > MAX_WORDS or n_documents > 1_000_000 + 100 * n_entries:
        raise PlsaError(
            f"{name}: claims {n_documents:,} documents and {n_words:,} words, with {n_entries:,} entries. "
            f"The limits are {MAX_WORDS:,} words, and a million documents plus 100 for each entry."
        )


def summed(docs: Array, words: Array, values: Array, shape: tuple[int, int]) -> Counts:
    """Counts from checked entries, in a type in which repeats can add up without overflow."""
    if values.dtype.kind != "i" or values.dtype.itemsize < 4 or values.sum(dtype=np.float64) >= 2**31:
        values = values.astype(np.float64)
        values[values < 1 / MAX_COUNT] = 0  # float32 arithmetic would lose them anyway
    return Counts.from_entries(docs, words, values, shape)


def matrix_counts(matrix: Any, name: str, transpose: bool = False) -> StoredCounts:
    """The counts of a SciPy or NumPy matrix."""
    from scipy import sparse

    if matrix.ndim != 2 or matrix.dtype.kind not in "biufc":
        raise PlsaError(f"{name}: expected numbers, in a row for each document and a column for each word.")
    # SciPy has no sparse matrices of half precision.
    matrix = sparse.csr_array(matrix.T if transpose else matrix, dtype=np.float64 if matrix.dtype == "f2" else None)
    check_size(name, matrix.shape[0], matrix.shape[1], matrix.nnz)

    def part(first: int, stop: int) -> Counts:
        rows = matrix[first:stop].tocoo()
        values = checked_values(name, rows.row + first, rows.col, rows.data, matrix.shape)
        return summed(rows.row, rows.col, values, rows.shape)

    return StoredCounts.stack(starmap(part, even_runs(matrix.indptr)), matrix.shape[1])

"""The corpus file, which is also a `scipy.sparse` file, and scipy's own."""

from dataclasses import asdict
from typing import BinaryIO

import numpy as np

from plsa_cli.corpus import Corpus, column_names, row_numbers
from plsa_cli.counts import Array, Counts
from plsa_cli.errors import PlsaError
from plsa_cli.settings import MAX_COUNT, MAX_WORDS
from plsa_cli.store.archive import Archive, record_array, string_array, write_archive


def write_corpus(stream: BinaryIO, corpus: Corpus) -> None:
    counts = corpus.counts
    members = {
        "format": b"csr",
        "shape": counts.shape,
        "indptr": counts.indptr.astype(np.int32) if counts.indptr[-1] < 2**31 else counts.indptr,
        "indices": counts.indices,
        "data": counts.data,
        "vocabulary": None if corpus.vocabulary is None else string_array(corpus.vocabulary, "word"),
        "ids": string_array(corpus.ids, "id"),
        "metadata": record_array(corpus.metadata),
        "analysis": corpus.analysis and record_array(asdict(corpus.analysis)),
    }
    write_archive(stream, members)


def write_matrix_market(stream: BinaryIO, counts: Counts) -> None:
    """`coordinate real general`, sorted by document: the one form that gensim reads."""
    from scipy.io import mmwrite
    from scipy.sparse import csr_array

    matrix = csr_array((counts.data.astype(np.float64), counts.indices, counts.indptr), counts.shape)
    mmwrite(stream, matrix, field="real", symmetry="general")


def write_vocabulary(stream: BinaryIO, corpus: Corpus) -> None:
    vocabulary = corpus.vocabulary or column_names(corpus.counts.n_words)
    stream.write("".join(" ".join(word.splitlines()) + "\n" for word in vocabulary).encode("utf-8", "replace"))


def read_corpus(archive: Archive, transpose: bool = False) -> Corpus:
    ours = archive.is_ours()
    if "topic_word" in archive:
        raise PlsaError(f"{archive.name}: this is a model, where documents or counts are needed.")
    if "format" not in archive:
        raise PlsaError(f"{archive.name}: not a sparse matrix. Save one with scipy.sparse.save_npz.")
    if ours and transpose:
        raise PlsaError(f"{archive.name}: a saved corpus is already documents x words. Leave out --transpose.")
    counts = _read_counts(archive, transpose)
    vocabulary = archive.strings("vocabulary", counts.n_words) if "vocabulary" in archive else None
    if not ours:
        return Corpus(counts, vocabulary, row_numbers(counts.n_documents))
    metadata = archive.record("metadata")
    for name, cells in metadata.items():
        if not isinstance(cells, list) or len(cells) != counts.n_documents or set(map(type, cells)) - {str}:
            raise archive.damaged(f"the metadata column {name} does not match the documents")
    return Corpus(counts, vocabulary, archive.strings("ids", counts.n_documents), metadata, archive.analysis())


def checked_counts(
    name: str, rows: Array, columns: Array, values: Array, shape: tuple[int, int], transpose: bool
) -> Counts:
    """Counts from the entries of any matrix file, once they are known to be counts and in range."""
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
    if transpose:
        rows, columns, shape = columns, rows, (shape[1], shape[0])
    if shape[1] > MAX_WORDS or shape[0] > 1_000_000 + 100 * len(values):
        raise PlsaError(
            f"{name}: claims {shape[0]:,} documents and {shape[1]:,} words, with {len(values):,} entries. "
            f"The limits are {MAX_WORDS:,} words, and a million documents plus 100 for each entry."
        )
    if values.dtype.kind != "i" or values.dtype.itemsize < 4 or values.sum(dtype=np.float64) >= 2**31:
        values = values.astype(np.float64)
        values[values < 1 / MAX_COUNT] = 0  # float32 arithmetic would lose them anyway
    return Counts.from_entries(rows, columns, values, shape)


def _read_counts(archive: Archive, transpose: bool) -> Counts:
    layout = archive.array("format", "SU", ()).item()
    layout = layout.decode("latin-1") if isinstance(layout, bytes) else layout
    if layout not in ("csr", "csc", "coo"):
        raise PlsaError(f"{archive.name}: the sparse layout {layout[:10]} is not read. Save the matrix's .tocsr().")
    n_rows, n_columns = archive.array("shape", "iu", (2,)).tolist()
    if min(n_rows, n_columns) < 0:
        raise archive.damaged("its shape is negative")
    values = archive.array("data", "biufc", (None,))
    if layout != "coo":
        indices = archive.array("indices", "iu", values.shape)
        indptr = archive.array("indptr", "iu", (1 + (n_rows if layout == "csr" else n_columns),)).astype(np.int64)
        if indptr[0] != 0 or indptr[-1] != len(values) or np.any(indptr[1:] < indptr[:-1]):
            raise archive.damaged("indptr does not rise from 0 to the number of entries")
        major = np.repeat(np.arange(len(indptr) - 1, dtype=np.int32), np.diff(indptr))
        rows, columns = (major, indices) if layout == "csr" else (indices, major)
    elif "coords" in archive:
        rows, columns = archive.array("coords", "iu", (2, len(values)))
    else:
        rows, columns = archive.array("row", "iu", values.shape), archive.array("col", "iu", values.shape)
    return checked_counts(archive.name, rows, columns, values, (n_rows, n_columns), transpose)

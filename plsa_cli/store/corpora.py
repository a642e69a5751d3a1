"""The corpus file, which is also a `scipy.sparse` file, and scipy's own."""

import io
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np

from plsa_cli.data.corpus import Corpus, RowNumbers, column_names
from plsa_cli.data.counts import StoredCounts, even_runs
from plsa_cli.runtime.disk import Array, ArrayBuilder, StoredArray
from plsa_cli.runtime.errors import PlsaError
from plsa_cli.runtime.memory import WORKING_BYTES, budget
from plsa_cli.store.archive import Archive, record_array, string_array, write_archive
from plsa_cli.store.entries import check_size, checked_counts, checked_values, summed
from plsa_cli.store.tokenisation import read_tokenisation, tokenisation_array


def write_corpus(stream: BinaryIO, corpus: Corpus) -> None:
    counts, id_column = corpus.counts, corpus.tokenisation and corpus.tokenisation.id_column
    members = {
        "format": b"csr",
        "shape": counts.shape,
        "indptr": counts.indptr.astype(np.int32) if counts.indptr[-1] < 2**31 else counts.indptr,
        "indices": counts.indices,
        "data": counts.data,
        "vocabulary": None if corpus.vocabulary is None else string_array(corpus.vocabulary, "word"),
        "ids": string_array(corpus.ids, "id"),
        "metadata": record_array({name: cells for name, cells in corpus.metadata.items() if name != id_column}),
        "analysis": tokenisation_array(corpus.tokenisation),
    }
    write_archive(stream, members)


def write_matrix_market(stream: BinaryIO, counts: StoredCounts) -> None:
    """`coordinate real general`, sorted by document: the one form that gensim reads."""
    from scipy.io import mmwrite
    from scipy.sparse import coo_array

    stream.write(
        b"%%%%MatrixMarket matrix coordinate real general\n%%\n%d %d %d\n" % (*counts.shape, counts.indptr[-1])
    )
    for first, piece in counts.pieces():
        text = io.BytesIO()
        matrix = coo_array((piece.data.astype(np.float64), (first + piece.docs, piece.indices)), counts.shape)
        mmwrite(text, matrix, field="real", symmetry="general")
        stream.write(text.getvalue().split(b"\n", 3)[3])  # less its own three lines of header


def write_vocabulary(stream: BinaryIO, corpus: Corpus) -> None:
    vocabulary = corpus.vocabulary or column_names(corpus.counts.n_words)
    stream.write("".join(" ".join(word.splitlines()) + "\n" for word in vocabulary).encode("utf-8", "replace"))


def read_corpus(archive: Archive, transpose: bool) -> Corpus:
    ours = archive.is_ours()
    if "topic_word" in archive:
        raise PlsaError(f"{archive.name}: this is a model, where documents or counts are needed.")
    if "format" not in archive:
        raise PlsaError(f"{archive.name}: not a sparse matrix. Save one with scipy.sparse.save_npz.")
    if ours and transpose:
        raise PlsaError(f"{archive.name}: a saved corpus is already documents x words. Leave out --transpose.")
    held_whole = (
        3 * archive.size_of("indptr", "vocabulary") + archive.size_of("coords") + 8 * archive.size_of("metadata")
    )
    budget().require(held_whole + WORKING_BYTES, f"reading {archive.name}", "split it")
    counts = _read_counts(archive, transpose)
    vocabulary = archive.strings("vocabulary", counts.n_words) if "vocabulary" in archive else None
    if not ours:
        return Corpus(counts, vocabulary, RowNumbers(counts.n_documents))
    metadata = archive.record("metadata")
    for name, cells in metadata.items():
        if not isinstance(cells, list) or len(cells) != counts.n_documents or set(map(type, cells)) - {str}:
            raise archive.damaged(f"the metadata column {name} does not match the documents")
    return Corpus(counts, vocabulary, archive.ids(counts.n_documents), metadata, read_tokenisation(archive))


def _read_counts(archive: Archive, transpose: bool) -> StoredCounts:
    layout = archive.array("format", "SU", ()).item()
    layout = layout.decode("latin-1") if isinstance(layout, bytes) else layout
    if layout not in ("csr", "csc", "coo"):
        raise PlsaError(f"{archive.name}: the sparse layout {layout[:10]} is not read. Save the matrix's .tocsr().")
    n_rows, n_columns = archive.array("shape", "iu", (2,)).tolist()
    if min(n_rows, n_columns) < 0:
        raise archive.damaged("its shape is negative")
    shape = n_rows, n_columns
    if layout == "coo":
        values = archive.numbers("data", "biufc", None)
        if "coords" in archive:
            rows: StoredArray
            columns: StoredArray
            rows, columns = archive.array("coords", "iu", (2, len(values)))
        else:
            rows, columns = (archive.numbers(member, "iu", len(values)) for member in ("row", "col"))
        return checked_counts(archive.name, rows, columns, values, shape, transpose)
    by_row = layout == "csr"
    runs = _compressed_runs(archive, shape, by_row, transpose)
    if by_row != transpose:
        n_words = n_columns if by_row else n_rows
        parts = (summed(major - span.start, minor, values, (len(span), n_words)) for span, major, minor, values in runs)
        return StoredCounts.stack(parts, n_words)
    builders = [ArrayBuilder(np.int32) for _ in range(3)]
    for _, *arrays in runs:
        for builder, array in zip(builders, arrays, strict=True):
            builder.append(array)
    major, minor, values = (builder.finish() for builder in builders)
    rows, columns = (major, minor) if by_row else (minor, major)
    return checked_counts(archive.name, rows, columns, values, shape, transpose)


def _compressed_runs(
    archive: Archive, shape: tuple[int, int], by_row: bool, transpose: bool
) -> Iterator[tuple[range, Array, Array, Array]]:
    """Runs of whole rows of a CSR matrix, or columns of a CSC one: their numbers, and their checked entries."""
    indptr = archive.array("indptr", "iu", (1 + shape[not by_row],)).astype(np.int64)
    with (
        archive.rows("data", "biufc", (None,)) as (n_entries, read_values),
        archive.rows("indices", "iu", (n_entries,)) as (_, read_indices),
    ):
        if indptr[0] != 0 or indptr[-1] != n_entries or np.any(indptr[1:] < indptr[:-1]):
            raise archive.damaged("indptr does not rise from 0 to the number of entries")
        check_size(archive.name, shape[transpose], shape[not transpose], n_entries)
        for first, stop in even_runs(indptr):
            major = np.repeat(np.arange(first, stop, dtype=np.int32), np.diff(indptr[first : stop + 1]))
            minor = read_indices(len(major))
            rows, columns = (major, minor) if by_row else (minor, major)
            yield (
                range(first, stop),
                major,
                minor,
                checked_values(archive.name, rows, columns, read_values(len(major)), shape),
            )

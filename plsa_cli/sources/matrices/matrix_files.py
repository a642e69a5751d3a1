"""Count matrices in the formats of other tools."""

import os
import re
import sys
import warnings
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Any

import numpy as np

from plsa_cli.data.corpus import Columns, Corpus, RowNumbers
from plsa_cli.data.counts import even_runs
from plsa_cli.data.read_options import ReadOptions
from plsa_cli.runtime.disk import ArrayBuilder, StoredArray, chunks
from plsa_cli.runtime.errors import PlsaError, plural
from plsa_cli.runtime.memory import budget
from plsa_cli.runtime.notes import notify
from plsa_cli.sources.files import File, open_bytes, open_text
from plsa_cli.sources.matrices.vocabulary_files import WordList, fitted_words, read_vocabulary
from plsa_cli.store.archive import Archive
from plsa_cli.store.corpora import read_corpus
from plsa_cli.store.entries import checked_counts, matrix_counts

_TRIPLE = np.dtype([("row", np.int64), ("column", np.int64), ("value", np.float64)])
_PAIR = np.dtype([("column", np.int64), ("value", np.float64)])


@dataclass(frozen=True)
class Entries:
    rows: StoredArray
    columns: StoredArray
    values: StoredArray
    shape: tuple[int, int]
    bases: tuple[int, int] = (0, 0)  # the numbers of the first row and column
    metadata: Columns = field(default_factory=dict)


def read_matrix(file: File, file_format: str, options: ReadOptions, n_words: int = 0) -> Corpus:
    """`n_words` is the width of a matrix that has no words and does not declare its unused last columns."""
    if file_format == "npz":
        with open_bytes(file) as stream:
            archive = Archive(stream, file.name)
            corpus = read_corpus(archive, options.transpose)
        if options.vocab is None and (corpus.vocabulary is not None or archive.is_ours()):
            return corpus
        found = read_vocabulary(file.path, options.vocab)
    else:
        found = read_vocabulary(file.path, options.vocab)
        if file_format == "mtx":
            entries = _matrix_market(file, options.encoding)
        elif file_format == "uci":
            entries = _uci(file, options.encoding)
        else:
            entries = _pairs(file, file_format, options, found)
        counts = checked_counts(
            file.name,
            entries.rows,
            entries.columns,
            entries.values,
            entries.shape,
            options.transpose,
            entries.bases,
        )
        corpus = Corpus(counts, None, RowNumbers(counts.n_documents), {} if options.transpose else entries.metadata)
    open_ended = file_format not in ("npz", "mtx") and not options.transpose
    words = found and fitted_words(found, file.name, corpus.counts.shape, open_ended, file_format != "uci")
    width = len(words) if words else max(corpus.counts.n_words, n_words if open_ended else 0)
    return replace(corpus, counts=replace(corpus.counts, n_words=width), vocabulary=words or None, tokenisation=None)


def matrix_corpus(matrix: Any, options: ReadOptions) -> Corpus:
    """A SciPy or NumPy matrix, with the words that `options` name."""
    counts, name = matrix_counts(matrix, "the matrix", options.transpose), "the matrix"
    found = None if options.vocab is None else read_vocabulary("", options.vocab)
    words = fitted_words(found, name, counts.shape, may_be_longer=False, by_document=False) if found else None
    return Corpus(counts, words, RowNumbers(counts.n_documents))


def _matrix_market(file: File, encoding: str | None) -> Entries:
    """Parsed with NumPy, which refuses a malformed number where `scipy.io.mmread` reads its first digits."""
    with open_text(file, encoding) as lines:
        banner = next(filter(str.strip, lines), "").lower().split()
        if len(banner) != 5 or banner[0].lstrip("%") != "matrixmarket" or banner[1] != "matrix":
            raise PlsaError(
                f"{file.name}, line 1: expected a line such as `%%MatrixMarket matrix coordinate real general`."
            )
        layout, kind, symmetry = banner[2:]
        if kind not in ("real", "double", "integer", "unsigned-integer", "pattern") or symmetry not in (
            "general",
            "symmetric",
        ):
            raise PlsaError(f"{file.name}: a {kind} {symmetry} matrix does not hold counts.")
        dense = layout == "array"
        size_line = next((line for line in lines if line.strip() and not line.lstrip().startswith("%")), "")
        sizes = _sizes(size_line.split(), 2 if dense else 3, file, "rows, columns" + ("" if dense else " and entries"))
        shape = sizes[0], sizes[1]
        if symmetry == "symmetric" and shape[0] != shape[1]:
            raise PlsaError(f"{file.name}: a symmetric matrix must be square.")
        if dense or symmetry == "symmetric" or kind == "pattern":
            # These rarer forms are filled out in memory. A size line may lie, but a value takes bytes of the file.
            claimed = shape[0] * shape[1] if dense else sizes[2]
            budget().require(
                60 * min(claimed, 10 * os.path.getsize(file.path)),
                f"reading {file.name}",
                "save it as coordinate real general",
            )
        rows: StoredArray
        columns: StoredArray
        if dense:
            (values,) = _numbers(lines, _TRIPLE[["value"]], file, "one number a line")
            _check_total(
                file, len(values), shape[0] * shape[1] if symmetry == "general" else shape[0] * (shape[0] + 1) // 2
            )
            full = symmetry == "general"
            columns, rows = np.divmod(np.arange(len(values)), max(shape[0], 1)) if full else np.triu_indices(shape[0])
        else:
            fields = _TRIPLE[["row", "column"]] if kind == "pattern" else _TRIPLE
            rows, columns, *rest = _numbers(lines, fields, file, "row, column, count")
            if len(rows) < sizes[2] and _runs_to_the_end(rows, columns, shape):
                notify(f"{file.name}: declares {sizes[2]:,} values and holds {len(rows):,}, but is not cut short.")
            else:
                _check_total(file, len(rows), sizes[2])
            values = rest[0] if rest else np.ones(len(rows))
    if symmetry == "symmetric":
        rows, columns, values = rows[:], columns[:], values[:]
        off = rows != columns
        rows, columns, values = np.r_[rows, columns[off]], np.r_[columns, rows[off]], np.r_[values, values[off]]
    return Entries(rows, columns, values, shape, (0, 0) if dense else (1, 1))


def _runs_to_the_end(rows: StoredArray, columns: StoredArray, shape: tuple[int, int]) -> bool:
    """Whether the entries are in order up to the last cell, so that none can have followed them."""
    if len(rows) < 2 or (rows[-1:][0], columns[-1:][0]) != shape:
        return False
    steps = np.diff(rows[:])
    return bool(np.all((steps > 0) | ((steps == 0) & (np.diff(columns[:]) > 0))))


def _uci(file: File, encoding: str | None) -> Entries:
    with open_text(file, encoding) as lines:
        header = [next(filter(str.strip, lines), "").strip() for _ in range(3)]
        n_documents, n_words, n_entries = _sizes(header, 3, file, "documents, words and entries, a line each")
        rows, columns, values = _numbers(lines, _TRIPLE, file, "document, word, count")
    _check_total(file, len(values), n_entries)
    return Entries(rows, columns, values, (n_documents, n_words), (1, 1))


def _pairs(file: File, file_format: str, options: ReadOptions, found: WordList | None) -> Entries:
    """LDA-C and SVMlight: a document a line, as a first field and then word:count pairs."""
    labels: list[str] = []
    lengths = array("q", [0])

    declared_base = None

    def pairs_by_line(lines: Iterable[str]) -> Iterator[list[str]]:
        nonlocal declared_base
        n_blank = 0
        for number, line in enumerate(lines, 1):
            line = re.sub(r"qid:\S*", "", line) if "qid:" in line else line
            if line.startswith("#") and (said := re.search(r"indices are (zero|one)-based", line)):
                declared_base, n_blank = int(said[1] == "one"), 0
            # In SVMlight a row with neither a label nor a word is blank. Empty lines at the end are only the editor's.
            if file_format == "svmlight" and line.isspace():
                n_blank += 1
            if n_blank and (
                line.partition("#")[0].strip() or (line.isspace() and line != "\n" and not any(labels[-1:]))
            ):
                labels.extend([""] * n_blank)
                lengths.extend([0] * n_blank)
                n_blank = 0
            if fields := line.partition("#")[0].split():
                first, pairs = ("", fields) if ":" in fields[0] else (fields[0], fields[1:])
                if file_format == "svmlight":
                    labels.append(sys.intern(first))
                elif first != str(len(pairs)):
                    raise PlsaError(
                        f"{file.name}, line {number}: promises {first[:20] or 'no'} words and holds {len(pairs)}. "
                        "The file is cut short, or needs another --input-format."
                    )
                lengths.append(len(pairs))
                yield pairs

    with open_text(file, options.encoding) as lines:
        columns, values = _numbers(chain.from_iterable(pairs_by_line(lines)), _PAIR, file, "word:count pairs", ":")
    indptr, rows = np.cumsum(lengths), ArrayBuilder(np.int32)
    _check_total(file, len(values), indptr[-1])
    for first, stop in even_runs(indptr):
        rows.append(np.repeat(np.arange(first, stop, dtype=np.int32), lengths[first + 1 : stop + 1]))
    ends = [int(end) for chunk in chunks(columns) for end in (chunk.min(), chunk.max())] or [0]
    base = declared_base if options.index_base is None else options.index_base
    if base is None:
        base = 0 if file_format == "ldac" else _index_base(min(ends), max(ends), found, file)
    shape = len(lengths) - 1, max(ends) + 1 - base
    return Entries(
        rows.finish(), columns, values, shape, (0, base), {"label": labels} if file_format == "svmlight" else {}
    )


def _index_base(lowest: int, highest: int, found: WordList | None, file: File) -> int:
    if lowest == 0:
        return 0
    if found is None or highest != len(found.words):
        notify(
            f"{file.name}: no word has the number 0, so they are counted from 1. Pass --index-base 0 if that is wrong."
        )
    return 1


def _sizes(fields: list[str], expected: int, file: File, meaning: str) -> list[int]:
    if len(fields) != expected or not all(size.isdecimal() and len(size) < 19 for size in fields):
        raise PlsaError(f"{file.name}: the size is missing or wrong: expected the number of {meaning}.")
    return list(map(int, fields))


def _check_total(file: File, found: int, declared: int) -> None:
    if found != declared:
        raise PlsaError(
            f"{file.name}: declares {plural(declared, 'value')} and holds {found:,}. "
            "It is cut short, or its size line is missing or wrong."
        )


def _numbers(
    lines: Iterable[str], dtype: np.dtype[np.void], file: File, meaning: str, delimiter: str | None = None
) -> list[StoredArray]:
    """An array for each field of `dtype`."""
    builders = {name: ArrayBuilder(dtype[name]) for name in dtype.names or ()}
    lines, n_read = iter(lines), 0
    try:
        while part := list(islice(lines, 1 << 17)):
            with warnings.catch_warnings(action="ignore", category=UserWarning):  # it warns of an empty matrix
                warnings.simplefilter("error", DeprecationWarning)  # or an older NumPy reads word 1.5 as word 1
                body = np.loadtxt(part, dtype, comments="%", delimiter=delimiter, ndmin=1)
            n_read += len(body)
            for name, builder in builders.items():
                builder.append(body[name].copy())
    except UnicodeError:
        raise
    except ValueError as error:
        row = re.search(r"at row (\d+)", str(error))
        place = f"{file.name}, near entry {max(n_read + int(row[1]), 1):,}" if row else file.name
        raise PlsaError(f"{place}: expected {meaning}. The file is damaged or cut short.") from error
    return [builder.finish() for builder in builders.values()]

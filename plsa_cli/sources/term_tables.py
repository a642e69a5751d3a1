"""A document-term matrix saved as a table, with the words as its header."""

from itertools import islice

import numpy as np

from plsa_cli.corpus import Corpus, row_numbers
from plsa_cli.errors import PlsaError
from plsa_cli.settings import ReadOptions
from plsa_cli.sources.columns import require_column
from plsa_cli.sources.records import Record
from plsa_cli.sources.tables import Table
from plsa_cli.store.corpora import checked_counts

_ID_NAMES = {"id", "doc", "doc_id", "docs", "document", "document_id", "unnamed: 0"}


def holds_counts(table: Table) -> bool:
    """Whether every column but the first is numbers, and the first is not prose."""
    first = [row.get(table.columns[0], "") for row in table.sample]
    return (
        len(table.columns) > 1
        and table.columns[0].lower() != "text"
        and sum(cell.count(" ") >= 3 or len(cell) > 100 for cell in first) * 2 < len(first)
        and (len(table.columns) > 2 or all(map(_is_number, first)))
        and all(_is_number(row.get(column, "")) for row in table.sample[:20] for column in table.columns[1:])
    )


def read_term_table(table: Table, options: ReadOptions) -> Corpus:
    id_column = require_column(options.id_column, table.columns, table.name) if options.id_column else _id_column(table)
    words = [column for column in table.columns if column != id_column]
    ids: list[str] = []
    rows, columns, values = [np.zeros(0, np.intp)], [np.zeros(0, np.intp)], [np.zeros(0)]
    while part := list(islice(table.rows, 256)):
        dense = np.array([_counts(row, words, table, number) for number, row in enumerate(part, len(ids) + 1)])
        row_places, column_places = dense.nonzero()
        rows.append(row_places + len(ids))
        columns.append(column_places)
        values.append(dense[row_places, column_places])
        ids += [row.get(id_column or "", "") for row in part]
    entries = np.concatenate(rows), np.concatenate(columns), np.concatenate(values)
    counts = checked_counts(table.name, *entries, (len(ids), len(words)), options.transpose)
    names = [ids if id_column else None, words if table.has_header else None]
    doc_names, word_names = names[::-1] if options.transpose else names
    return Corpus(counts, word_names, doc_names or row_numbers(counts.n_documents))


def _id_column(table: Table) -> str | None:
    """The first column, if it is unnamed, named as an id, or not numbers."""
    for first in table.columns[:1]:
        cells = [row.get(first, "") for row in table.sample]
        named = table.has_header and (first == "1" or first.lower() in _ID_NAMES) and len(set(cells)) == len(cells)
        if named or not all(map(_is_number, cells)):
            return first
    return None


def _counts(row: Record, words: list[str], table: Table, number: int) -> list[float]:
    try:
        return [0.0 if cell == "0" or not cell else float(cell) for cell in map(row.get, words)]
    except ValueError as error:
        word = next(word for word in words if not _is_number(row.get(word, "")))
        raise PlsaError(
            f"{table.name}, row {number}: the count of {word} is {row[word][:40]}, not a number."
        ) from error


def _is_number(cell: str) -> bool:
    try:
        float(cell or 0)
    except ValueError:
        return False
    return True

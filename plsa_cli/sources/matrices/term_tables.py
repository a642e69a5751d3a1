"""A document-term matrix saved as a table, with the words as its header."""

import math
import re
from array import array

import numpy as np

from plsa_cli.data.corpus import Columns, Corpus, RowNumbers
from plsa_cli.data.read_options import ReadOptions
from plsa_cli.runtime.errors import PlsaError
from plsa_cli.runtime.notes import notify
from plsa_cli.sources.matrices.vocabulary_files import fitted_words, read_vocabulary
from plsa_cli.sources.tables.columns import find_column, is_text_name, require_column
from plsa_cli.sources.tables.table import Table
from plsa_cli.store.entries import checked_counts

WIDE = 20  # columns of numbers

_ID_NAME = re.compile(r"(?:.*[_ .]|doc)?id|docs?|document|unnamed: 0", re.IGNORECASE)
_ZEROS = frozenset(("0", "", "0.0"))
_NUMBER = re.compile(r"[-+]?(?:[\d.,]+(?:e[-+]?\d+)?|nan?|inf(?:inity)?)", re.IGNORECASE)


def holds_counts(table: Table) -> bool:
    """Whether most columns are numbers, and the others are names rather than text."""
    labels = _label_columns(table)
    n_numeric = len(table.columns) - len(labels)
    if n_numeric <= max(len(labels), 1):
        return False
    for column in table.columns:
        if column not in labels and not is_text_name(column):
            continue
        cells = _cells(table, column)
        if column not in labels:
            if n_numeric < WIDE and not (cells and all(map(_NUMBER.fullmatch, cells))):
                return False
        elif is_text_name(column) and not _is_named_as_id(table, column):
            return False
        else:
            most_words = 3 if n_numeric >= WIDE or _is_named_as_id(table, column) else 1
            if 2 * sum(_n_words(cell) > most_words for cell in cells) >= len(cells):
                return False
    return True


def read_term_table(table: Table, options: ReadOptions) -> Corpus:
    """The first column of names gives the ids, and any others are metadata."""
    labels = _label_columns(table)
    if table.columns and _holds_ids(table, table.columns[0]):
        labels.insert(0, table.columns[0])
    if options.id_column and (find_column(options.id_column, table.columns) or not options.metadata):
        labels.insert(0, require_column(options.id_column, table.columns, table.name))
    names: Columns = {column: [] for column in labels}
    places = {word: place for place, word in enumerate(column for column in table.columns if column not in names)}
    lengths, columns, values = array("q"), array("q"), array("d")
    for number, row in enumerate(table.rows, 1):
        for column, cells in names.items():
            cells.append(row.get(column, ""))
        used = [word for word, cell in row.items() if cell not in _ZEROS and word not in names]
        lengths.append(len(used))
        for word in used:
            # JSON records need not all have the same keys.
            columns.append(places.setdefault(word, len(places)))
            try:
                values.append(float(row[word].strip() or 0))
            except ValueError as error:
                raise PlsaError(
                    f"{table.name}, row {number}: the count of {word} is {row[word][:40]}, not a plain number. "
                    "If the table holds text, name its --text-column."
                ) from error
    if labels and len(lengths) > 2 and "total" in names[labels[0]][-1].lower():
        last = len(values) - lengths[-1]
        if math.isclose(sum(values[:last]), sum(values[last:])):
            notify(f"{table.name}: skipped the last row, which holds the totals.")
            lengths, columns, values = lengths[:-1], columns[:last], values[:last]
            names = {column: cells[:-1] for column, cells in names.items()}
    entries = np.repeat(np.arange(len(lengths)), lengths), np.asarray(columns), np.asarray(values)
    counts = checked_counts(table.name, *entries, (len(lengths), len(places)), options.transpose)
    row_names = names.pop(labels[0]) if labels else None
    header = list(places) if table.has_header else None
    words, ids = (row_names, header) if options.transpose else (header, row_names)
    if options.vocab is not None:
        found = read_vocabulary("", options.vocab)
        words = fitted_words(found, table.name, counts.shape, may_be_longer=False, by_document=False) if found else None
    return Corpus(counts, words, ids or RowNumbers(counts.n_documents), {} if options.transpose else names)


def _label_columns(table: Table) -> list[str]:
    """The columns that are mostly not numbers. One bad cell among numbers is an error, not a label."""
    labels = []
    for column in table.columns:
        cells = _cells(table, column)
        if 2 * sum(cell == "0" or _NUMBER.fullmatch(cell) is not None for cell in cells) < len(cells):
            labels.append(column)
    return labels


def _cells(table: Table, column: str) -> list[str]:
    return [cell for row in table.sample if (cell := row.get(column, "").strip())]


def _holds_ids(table: Table, column: str) -> bool:
    """Ids that are numbers differ from counts by their name, or by rising from row to row."""
    cells = _cells(table, column)
    if len(set(cells)) < len(table.sample):
        return False
    numbered = len(cells) >= 10 and all(map(str.isdecimal, cells))
    return _is_named_as_id(table, column) or (numbered and cells == sorted(cells, key=float))


def _is_named_as_id(table: Table, column: str) -> bool:
    """A column without a name is called by its number."""
    return table.has_header and (column == "1" or _ID_NAME.fullmatch(column) is not None)


def _n_words(cell: str) -> float:
    # Scripts without spaces take three bytes to a character, and a few characters to a word.
    return max(sum(not word.isdigit() for word in cell.split()), (len(cell.encode("utf-8", "replace")) - len(cell)) / 8)

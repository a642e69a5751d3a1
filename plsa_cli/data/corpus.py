"""Documents as they are read, and as counts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from operator import eq
from typing import Any, NamedTuple

import numpy as np

from plsa_cli.data.counts import Counts, StoredCounts
from plsa_cli.data.text_options import Tokenisation
from plsa_cli.runtime.disk import Array

Columns = dict[str, list[str]]


class Document(NamedTuple):
    id: str
    text: str
    fields: Mapping[str, str]  # a table's whole row, a file's folder, joined metadata


class Layout(NamedTuple):
    """Where the reader found some documents' text and ids."""

    text_columns: tuple[str, ...] = ()
    id_column: str = ""
    are_lines: bool = False


@dataclass(frozen=True, eq=False)
class Corpus:
    counts: StoredCounts
    vocabulary: list[str] | None  # None for a bare matrix
    ids: Sequence[str]
    metadata: Columns = field(default_factory=dict)
    tokenisation: Tokenisation | None = None  # None unless it was made from text
    # A saved corpus has neither of these.
    texts: Sequence[str | None] | None = None  # on request; None for a document that came as counts
    column_order: Sequence[str] = ()  # as the source has them, with those of the text


@dataclass(frozen=True, eq=False)
class Batch:
    """Documents counted in the vocabulary of a model."""

    counts: Counts
    unknown_tokens: Array
    ids: list[str]
    fields: Sequence[Mapping[str, str]]
    texts: list[str] | None  # None if the source was counts
    layout: Layout = field(default_factory=Layout)
    chunks: tuple[Counts, Array] | None = None  # if the documents were rolled up: their chunks, and each one's row


class RowNumbers(Sequence[str]):
    """The ids "1", "2", …, which as strings would take more memory than anything else that grows."""

    def __init__(self, n_documents: int) -> None:
        self._numbers = range(1, n_documents + 1)

    def __len__(self) -> int:
        return len(self._numbers)

    def __iter__(self) -> Iterator[str]:
        return map(str, self._numbers)

    def __getitem__(self, place: Any) -> Any:
        return list(map(str, self._numbers[place])) if isinstance(place, slice) else str(self._numbers[place])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and len(self) == len(other) and all(map(eq, self, other))


def more_ids(ids: Sequence[str], more: Sequence[str]) -> Sequence[str]:
    """`ids`, which may be changed in place, and then `more`."""
    if isinstance(ids, RowNumbers):
        longer = RowNumbers(len(ids) + len(more))
        if longer[len(ids) :] == list(more):
            return longer
    extended = ids if isinstance(ids, list) else list(ids)
    extended.extend(more)
    return extended


def column_names(n_words: int) -> list[str]:
    """Stand-ins for words that a matrix does not name. They sort in column order, and read back as text."""
    digits = len(str(n_words - 1))
    return [f"w{column:0{digits}}" for column in range(n_words)]


def columns_of(words: Sequence[str], vocabulary: Sequence[str]) -> Array:
    """The place of each of `words` in `vocabulary`, or -1."""
    if words == vocabulary:
        return np.arange(len(words), dtype=np.int32)
    places = {word: place for place, word in reversed(list(enumerate(vocabulary)))}
    return np.array([places.get(word, -1) for word in words], np.int32)


def append_rows(columns: Columns, n_rows: int, rows: Sequence[Mapping[str, str]], without: Iterable[str] = ()) -> None:
    """Extend `columns`, which hold `n_rows` so far. A cell that a row lacks is empty."""
    names = dict.fromkeys(chain(columns, *rows))
    for name in without:
        names.pop(name, None)
    for name in names:
        if name not in columns:
            columns[name] = [""] * n_rows
        columns[name] += [row.get(name, "") for row in rows]


def rows_of(columns: Columns, first: int, stop: int) -> list[dict[str, str]]:
    return [{name: cells[row] for name, cells in columns.items()} for row in range(first, stop)]

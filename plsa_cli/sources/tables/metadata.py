"""Join a table to documents by id."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from plsa_cli.data.corpus import Columns, Corpus, Document, append_rows, rows_of
from plsa_cli.data.read_options import TABLE_FORMATS, ReadOptions
from plsa_cli.runtime.errors import PlsaError, examples, plural
from plsa_cli.runtime.notes import notify
from plsa_cli.sources.files import File
from plsa_cli.sources.formats import format_by_name
from plsa_cli.sources.tables.columns import find_column
from plsa_cli.sources.tables.records import Record
from plsa_cli.sources.tables.table import open_table

Fields = Sequence[Mapping[str, str]]


class Metadata:
    """The key is the `--id-column` or else the column that matches the first documents best.

    A key may give a file's path or only its name, with or without the extension. Documents that have
    the key column themselves are matched by it, since their row numbers could match other rows.
    """

    def __init__(self, path: str, id_column: str | None) -> None:
        file_format = format_by_name(path)
        known = file_format if file_format in TABLE_FORMATS else "csv"
        self._table = open_table(File(path, path), known, ReadOptions())
        self._all = list(self._table.rows)
        self._key = (id_column and find_column(id_column, self._table.columns)) or ""
        self._rows: dict[str, Record] | None = None
        self._users: dict[str, str] = {}  # the first document of each key
        self._missing: list[str] = []

    def join_corpus(self, corpus: Corpus) -> Corpus:
        columns: Columns = {}
        append_rows(columns, 0, self._joined(corpus.ids, rows_of(corpus.metadata, 0, len(corpus.ids))))
        return replace(corpus, metadata=columns)

    def join_documents(self, documents: list[Document]) -> list[Document]:
        ids, texts, fields = zip(*documents, strict=True)
        return list(map(Document, ids, texts, self._joined(ids, fields)))

    def report(self) -> None:
        name = self._table.name
        if self._missing:
            notify(f"{name}: no row for {plural(len(self._missing), 'document')} ({examples(self._missing)}).")
        if unused := [key for key in self._rows or () if key not in self._users]:
            notify(f"{name}: no document for {plural(len(unused), 'row')} ({examples(unused)}).")

    def _joined(self, ids: Sequence[str], fields: Fields) -> Fields:
        if self._rows is None:
            self._rows = self._index(ids, fields)
        blank = dict.fromkeys(self._table.columns, "")
        joined = []
        for document_id, own in zip(_ids_under(self._key, ids, fields), fields, strict=True):
            key = next((key for key in _spellings(document_id) if key in self._rows), None)
            if key is None:
                self._missing.append(document_id)
            elif os.path.dirname(self._users.setdefault(key, document_id)) != os.path.dirname(document_id):
                raise PlsaError(
                    f"{self._table.name}: the id {key} fits both {self._users[key]} and {document_id}. "
                    "Give the ids with their folders."
                )
            row = blank if key is None else self._rows[key]
            extra = {f"metadata.{name}" if name in own else name: row[name] for name in row if name != self._key}
            joined.append({**own, **extra})
        return joined

    def _index(self, ids: Sequence[str], fields: Fields) -> dict[str, Record]:
        if not self._key:
            fits = {column: self._fit(column, ids, fields) for column in self._table.columns}
            if not any(matches for *_, matches in fits.values()):
                raise PlsaError(
                    f"{self._table.name}: no column holds the documents' ids, such as {examples(list(ids))}. "
                    "Name it with --id-column."
                )
            self._key = max(fits, key=fits.__getitem__)
        keys = self._keys(self._key)
        rows = dict(zip(keys, self._all, strict=True))
        if clashes := Counter(key for key, row in zip(keys, self._all, strict=True) if key and row != rows[key]):
            raise PlsaError(f"{self._table.name}: rows that differ have the same id: {examples(list(clashes))}.")
        return rows

    def _fit(self, column: str, ids: Sequence[str], fields: Fields) -> tuple[bool, int]:
        """Whether the column is a key that both sides have, and how many of its values are ids."""
        keys = set(self._keys(column))
        matches = len(keys & {key for name in _ids_under(column, ids, fields) for key in _spellings(name)})
        return matches > 0 and column in fields[0] and len(keys) == len(self._all), matches

    def _keys(self, column: str) -> list[str]:
        keys = (row.get(column, "").strip().replace("\\", "/").removeprefix("./") for row in self._all)
        # pandas writes whole numbers with a point once a column has a gap.
        return [key[:-2] if key.endswith(".0") and key[:-2].isdecimal() else key for key in keys]


def _ids_under(column: str, ids: Sequence[str], fields: Fields) -> list[str]:
    return [own.get(column, document_id) for document_id, own in zip(ids, fields, strict=True)]


def _spellings(document_id: str) -> list[str]:
    names = [document_id.strip(), document_id.rpartition("/")[2]]
    return [*names, *(os.path.splitext(name)[0] for name in names)]

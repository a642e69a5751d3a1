"""Join a table to documents by id."""

import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from plsa_cli.data.corpus import Columns, Corpus, Document, Layout, RowNumbers, append_rows, rows_of
from plsa_cli.data.read_options import TABLE_FORMATS, ReadOptions
from plsa_cli.runtime.errors import PlsaError, examples, plural
from plsa_cli.runtime.notes import notify
from plsa_cli.sources.files import File
from plsa_cli.sources.formats import format_by_name
from plsa_cli.sources.tables.columns import find_column, is_id_name
from plsa_cli.sources.tables.opening import open_tables
from plsa_cli.sources.tables.records import Record

Fields = Sequence[Mapping[str, str]]

_POSITION_NAME = re.compile(r"(?:doc(?:ument)?|line|row)?[_ .]?(?:id|no|nr|n|number)?|\d+", re.IGNORECASE)


class Metadata:
    """The key is the `--id-column` or else the column that matches the first documents best.

    A key may give a file's path or only its name, with or without the extension. Documents that have
    the key column themselves are matched by it.
    """

    def __init__(self, path: str, options: ReadOptions, beside_a_table: bool) -> None:
        """The options for tables are the source's too if it is one, so they apply here only as far as they must."""
        own = ReadOptions(metadata=path, delimiter=options.delimiter, header=options.header or None)
        try:
            self._read(path, own if beside_a_table else replace(own, header=options.header, quote=options.quote))
        except PlsaError:
            self._read(path, replace(own, quote=options.quote, encoding=options.encoding))
        self._table.say_remarks()
        self._by_row_number = options.id_column == "none"
        self._key = (options.id_column and find_column(options.id_column, self._table.columns)) or ""
        self._rows: dict[str, Record] | None = None
        self._users: dict[str, str] = {}  # the first document of each key
        self._missing: list[str] = []

    def join_corpus(self, corpus: Corpus) -> Corpus:
        fields = rows_of(corpus.metadata, 0, len(corpus.ids))
        if self._rows is None:
            self._index(corpus.ids, fields, RowNumbers(len(corpus.ids)) == corpus.ids, is_table=False)
        columns: Columns = {}
        append_rows(columns, 0, self._joined(corpus.ids, fields))
        return replace(corpus, metadata=columns)

    def join_documents(self, documents: list[Document], layout: Layout) -> list[Document]:
        ids, texts, fields = zip(*documents, strict=True)
        if self._rows is None:
            is_table = bool(layout.text_columns)
            self._index(ids, fields, layout.are_lines or (is_table and not layout.id_column), is_table)
        return list(map(Document, ids, texts, self._joined(ids, fields)))

    def report(self) -> None:
        name = self._table.name
        if self._missing:
            notify(f"{name}: no row for {plural(len(self._missing), 'document')} ({examples(self._missing)}).")
        if unused := [key for key in self._rows or () if key not in self._users]:
            notify(f"{name}: no document for {plural(len(unused), 'row')} ({examples(unused)}).")

    def _read(self, path: str, options: ReadOptions) -> None:
        file_format = format_by_name(path)
        known = file_format if file_format in TABLE_FORMATS else "csv"
        (self._table,) = open_tables(File(path, path), known, options, for_text=False)
        self._all = list(self._table.rows)

    def _joined(self, ids: Sequence[str], fields: Fields) -> Fields:
        rows, blank = self._rows or {}, dict.fromkeys(self._table.columns, "")
        joined = []
        for document_id, own in zip(_ids_under(self._key, ids, fields), fields, strict=True):
            key = next((key for key in _spellings(document_id) if key in rows), None)
            if key is None:
                self._missing.append(document_id)
            elif os.path.dirname(self._users.setdefault(key, document_id)) != os.path.dirname(document_id):
                raise PlsaError(
                    f"{self._table.name}: the id {key} fits both {self._users[key]} and {document_id}. "
                    "Give the ids with their folders."
                )
            row = blank if key is None else rows[key]
            extra = {f"metadata.{name}" if name in own else name: row[name] for name in row if name != self._key}
            joined.append({**own, **extra})
        return joined

    def _index(self, ids: Sequence[str], fields: Fields, are_numbered: bool, is_table: bool) -> None:
        is_named = bool(self._key)
        if not is_named:
            fits = {column: self._fit(column, ids, fields) for column in self._table.columns}
            if not any(matches for _, matches, _ in fits.values()):
                raise PlsaError(
                    f"{self._table.name}: no column holds the documents' ids, such as {examples(list(ids))}. "
                    + ("Name the source's own with --id-column." if is_table else "Add one, or name its --delimiter.")
                )
            self._key = max(fits, key=fits.__getitem__)
        keys = self._keys(self._key)
        if are_numbered and self._key not in fields[0] and not self._by_row_number:
            self._check_row_numbers(keys, fields, is_named, is_table)
        self._rows = rows = dict(zip(keys, self._all, strict=True))
        if clashes := Counter(key for key, row in zip(keys, self._all, strict=True) if key and row != rows[key]):
            raise PlsaError(f"{self._table.name}: rows that differ have the same id: {examples(list(clashes))}.")

    def _check_row_numbers(self, keys: list[str], fields: Fields, is_named: bool, is_table: bool) -> None:
        """Any column of small numbers matches row numbers, so such a join must be asked for, or be the only one."""
        name, known = self._table.name, set(keys)
        if "0" in known:
            raise PlsaError(f"{name}: {self._key} counts from 0, and the documents from 1. Number its rows from 1.")
        own = {column: {row.get(column, "").strip() for row in fields} for column in fields[0]}
        rivals = [column for column, cells in own.items() if 2 * len(cells & known) > len(fields) > 1]
        if rivals or not (is_named or (not is_table and _POSITION_NAME.fullmatch(self._key))):
            remedy = (
                f"Pass --id-column {rivals[0]} to join by that column, or" if rivals else "Give them an id, or pass"
            )
            raise PlsaError(
                f"{name}: {self._key} would be matched with the documents' row numbers, which may be chance. "
                f"{remedy} --id-column none to join by row number."
            )

    def _fit(self, column: str, ids: Sequence[str], fields: Fields) -> tuple[bool, int, bool]:
        """Whether the column is a key that both sides have, how many of its values are ids, and if it is named so."""
        keys = set(self._keys(column))
        matches = len(keys & {key for name in _ids_under(column, ids, fields) for key in _spellings(name)})
        return matches > 0 and column in fields[0] and len(keys) == len(self._all), matches, is_id_name(column)

    def _keys(self, column: str) -> list[str]:
        return [_whole(row.get(column, "").strip().replace("\\", "/").removeprefix("./")) for row in self._all]


def _whole(key: str) -> str:
    """pandas writes whole numbers with a point once a column has a gap."""
    return key[:-2] if key.endswith(".0") and key[:-2].isdecimal() else key


def _ids_under(column: str, ids: Sequence[str], fields: Fields) -> list[str]:
    return [own.get(column, document_id) for document_id, own in zip(ids, fields, strict=True)]


def _spellings(document_id: str) -> list[str]:
    names = [document_id.strip(), _whole(document_id.strip()), document_id.rpartition("/")[2]]
    return [*names, *(os.path.splitext(name)[0] for name in names)]

"""Join a table to documents by id."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence

from plsa_cli.errors import Notify, PlsaError, examples, plural
from plsa_cli.settings import TABLE_FORMATS, ReadOptions
from plsa_cli.sources.columns import find_column
from plsa_cli.sources.files import File
from plsa_cli.sources.formats import format_by_name
from plsa_cli.sources.records import Record
from plsa_cli.sources.tables import open_table


class Metadata:
    """The key is the `--id-column` or else the column that matches the first documents best.

    A key may give a file's path or only its name, with or without the extension.
    """

    def __init__(self, path: str, id_column: str | None, notify: Notify) -> None:
        file_format = format_by_name(path)
        known = file_format if file_format in TABLE_FORMATS else "csv"
        self._table = open_table(File(path, path), known, ReadOptions(), notify)
        self._all = list(self._table.rows)
        self._key = find_column(id_column, self._table.columns) if id_column else None
        self._rows: dict[str, Record] | None = None
        self._used: set[str] = set()
        self._missing: list[str] = []

    def join(self, ids: Sequence[str], fields: Sequence[Mapping[str, str]]) -> list[Mapping[str, str]]:
        if self._rows is None:
            self._rows = self._index(ids)
        blank = dict.fromkeys(self._table.columns, "")
        joined: list[Mapping[str, str]] = []
        for document_id, own in zip(ids, fields, strict=True):
            key = next((key for key in _spellings(document_id) if key in self._rows), None)
            if key is None:
                self._missing.append(document_id)
            else:
                self._used.add(key)
            row = blank if key is None else self._rows[key]
            extra = {name: cell for name, cell in row.items() if name != self._key}
            joined.append(
                {**own, **{f"metadata.{name}" if name in own else name: cell for name, cell in extra.items()}}
            )
        return joined

    def report(self, notify: Notify) -> None:
        name = self._table.name
        if self._missing:
            notify(f"{name}: no row for {plural(len(self._missing), 'document')} ({examples(self._missing)}).")
        if unused := [key for key in self._rows or () if key not in self._used]:
            notify(f"{name}: no document for {plural(len(unused), 'row')} ({examples(unused)}).")

    def _index(self, ids: Sequence[str]) -> dict[str, Record]:
        if self._key is None:
            wanted = {key for document_id in ids for key in _spellings(document_id)}
            matches = {name: len(wanted.intersection(self._keys(name))) for name in self._table.columns}
            if not any(matches.values()):
                raise PlsaError(
                    f"{self._table.name}: no column holds the documents' ids, such as {examples(list(ids))}. "
                    "Name it with --id-column."
                )
            self._key = max(matches, key=matches.__getitem__)
        keys = self._keys(self._key)
        rows = dict(zip(keys, self._all, strict=True))
        if clashes := Counter(key for key, row in zip(keys, self._all, strict=True) if key and row != rows[key]):
            raise PlsaError(f"{self._table.name}: rows that differ have the same id: {examples(list(clashes))}.")
        return rows

    def _keys(self, column: str) -> list[str]:
        return [row.get(column, "").strip().replace("\\", "/").removeprefix("./") for row in self._all]


def _spellings(document_id: str) -> list[str]:
    names = [document_id.strip(), document_id.rpartition("/")[2]]
    return [*names, *(os.path.splitext(name)[0] for name in names)]

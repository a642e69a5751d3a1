"""Rows as a file, in the format that its suffix names."""

import codecs
import os
import re
import zipfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from typing import Any, BinaryIO

from plsa_cli.data.rows import Row
from plsa_cli.runtime.errors import PlsaError, UsageError, missing_extra
from plsa_cli.store.atomic import write_files
from plsa_cli.store.outputs import Kind, check_outputs
from plsa_cli.store.row_text import flat_rows, row_text

SHEET_ROWS, SHEET_COLUMNS, CELL_CHARACTERS = 1_048_576, 16_384, 32_767

_FORMATS = {
    "csv": "csv",
    "tsv": "tsv",
    "json": "json",
    "jsonl": "jsonl",
    "ndjson": "jsonl",
    "xlsx": "xlsx",
    "parquet": "parquet",
}
_MARK = "Written by plsa"
# Every table of results has one of these columns.
_OWN_COLUMN = re.compile(rb'(?:^|[\t,{] ?)"?(?:(?:plsa_)*topic|perplexity|word|setting|kind|methods)"?(?:[\t,:]|$)')


class RowFile:
    """Checked when it is made, which is before the work."""

    def __init__(
        self, path: str, is_input: Callable[[str], bool] | None = None, file_format: str | None = None
    ) -> None:
        by_name = _FORMATS.get(os.path.splitext(path)[1][1:].lower())
        if not (chosen := file_format or by_name) or chosen not in _FORMATS:
            raise UsageError(f"{path}: end the name in .csv, .tsv, .json, .jsonl, .xlsx or .parquet, for its format.")
        self.path, self.format = path, chosen
        suffixes = tuple(suffix for suffix, name in _FORMATS.items() if name == chosen)
        check_outputs([(path, Kind(f"a {chosen} table of results", suffixes, self._holds_results))], is_input)
        if chosen == "parquet":
            try:
                import pyarrow.parquet  # noqa: F401
            except ImportError as error:
                raise missing_extra(f"{path}: writing this", "parquet", "pyarrow") from error

    def check_size(self, n_rows: int, n_columns: int = 1) -> None:
        if self.format == "xlsx" and (n_rows >= SHEET_ROWS or n_columns > SHEET_COLUMNS):
            raise PlsaError(
                f"{self.path}: a worksheet holds {SHEET_ROWS - 1:,} rows and {SHEET_COLUMNS:,} columns, "
                f"and this table has {n_rows:,} and {n_columns:,} or more. Write .csv or .parquet."
            )

    def write(self, batches: Iterable[list[Row]]) -> None:
        writer = {"xlsx": self._write_workbook, "parquet": _write_parquet}.get(self.format, self._write_text)
        write_files({self.path: lambda stream: writer(stream, batches)})

    def _holds_results(self, path: str) -> bool:
        if self.format == "xlsx":
            with suppress(zipfile.BadZipFile, KeyError), zipfile.ZipFile(path) as book:
                return _MARK.encode() in book.read("docProps/core.xml")
            return False
        with open(path, "rb") as stream:
            if self.format == "parquet":
                stream.seek(max(0, os.path.getsize(path) - (1 << 22)))
                return _MARK.encode() in stream.read()
            first = stream.readline().removeprefix(codecs.BOM_UTF8).strip()
            return first == b"[]" or bool(_OWN_COLUMN.search(stream.readline() if first == b"[" else first))

    def _write_text(self, stream: BinaryIO, batches: Iterable[list[Row]]) -> None:
        # Without this mark Excel reads a CSV file in the machine's legacy encoding.
        stream.write(codecs.BOM_UTF8 if self.format == "csv" else b"")
        stream.writelines(text.encode("utf-8", "backslashreplace") for text in row_text(batches, self.format))

    def _write_workbook(self, stream: BinaryIO, batches: Iterable[list[Row]]) -> None:
        import xlsxwriter

        with xlsxwriter.Workbook(stream, {"constant_memory": True, "use_zip64": True}) as book:
            book.set_properties({"comments": _MARK})
            sheet, bold, number = book.add_worksheet(), book.add_format({"bold": True}), 0
            sheet.freeze_panes(1, 0)
            for header, lines in flat_rows(batches):
                self.check_size(max(number - 1, 0) + len(lines), len(header))
                for line in lines if number else [header, *lines]:
                    for place, cell in enumerate(line):
                        if type(cell) is float:  # most cells, and `write` is slow to find that out
                            sheet.write_number(number, place, cell)
                            continue
                        if isinstance(cell, str) and len(cell) > CELL_CHARACTERS:
                            raise PlsaError(
                                f"{self.path}: row {number:,} has {len(cell):,} characters in {header[place]}, "
                                f"and a worksheet's cell holds {CELL_CHARACTERS:,}. Write .csv or .parquet."
                            )
                        if isinstance(cell, str):  # `write` would take some text for a formula or a link
                            sheet.write_string(number, place, _valid(cell), None if number else bold)
                        elif cell is not None:
                            sheet.write(number, place, cell)
                    number += 1


def _write_parquet(stream: BinaryIO, batches: Iterable[list[Row]]) -> None:
    import pyarrow
    import pyarrow.parquet

    def column_type(name: str, cells: Sequence[Any]) -> Any:
        """The first batch decides for all. A later one may fill an empty column, or count tokens in fractions."""
        sample = next((cell for cell in cells if cell is not None), None)
        if sample is None:
            sample = (
                "" if name.endswith(("label", "excerpt", "source")) else 0 if name.endswith(("topic", "match")) else 0.0
            )
        return pyarrow.scalar(
            0.0
            if name.endswith("tokens") and not isinstance(sample, str)
            else ""
            if isinstance(sample, str)
            else sample
        ).type

    with ExitStack() as stack:
        writer = None
        for header, lines in flat_rows(batches):
            columns = [
                [_valid(cell) if isinstance(cell, str) else cell for cell in cells]
                for cells in zip(*lines, strict=True)
            ]
            if writer is None:
                schema = pyarrow.schema(zip(header, map(column_type, header, columns), strict=True), {"comment": _MARK})
                writer = stack.enter_context(pyarrow.parquet.ParquetWriter(stream, schema))
            writer.write_table(pyarrow.table(columns, schema=schema))
        if writer is None:
            pyarrow.parquet.write_table(pyarrow.schema([], {"comment": _MARK}).empty_table(), stream)


def _valid(text: str) -> str:
    """JSON can hold half of a surrogate pair, and these formats cannot."""
    return text if text.isascii() else text.encode("utf-8", "backslashreplace").decode()

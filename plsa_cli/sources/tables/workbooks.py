"""The sheets of a workbook, as rows of cells."""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from plsa_cli.runtime.errors import PlsaError, examples, near_names
from plsa_cli.sources.files import File, read_bytes
from plsa_cli.sources.tables.columns import find_column
from plsa_cli.sources.tables.delimited import GridRow
from plsa_cli.sources.tables.records import as_cell

WORKBOOK_GROWTH = 3

_NO_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError)


class Sheet(NamedTuple):
    name: str
    height: int
    rows: Iterator[GridRow]


def read_sheets(file: File, wanted: Sequence[str]) -> list[Sheet]:
    """Those that are `wanted`, by name or number, or else the visible ones that hold anything."""
    import python_calamine

    data, is_ods, styles = read_bytes(file, WORKBOOK_GROWTH), False, b""
    # An .xls is no archive, and a damaged one gets its message below.
    with suppress(*_NO_ARCHIVE), zipfile.ZipFile(io.BytesIO(data)) as package:
        file.check_room("an unpacked workbook", sum(part.file_size for part in package.infolist()), WORKBOOK_GROWTH)
        is_ods = "content.xml" in package.namelist()
        styles = package.read("xl/styles.xml")
    try:
        book = python_calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = [one.name for one in book.sheets_metadata if one.visible == python_calamine.SheetVisibleEnum.Visible]
        names = [_sheet_name(name, book.sheet_names, file) for name in wanted] or visible or book.sheet_names
        sheets = [book.get_sheet_by_name(name, load_merged_cells=not is_ods) for name in dict.fromkeys(names)]
    except python_calamine.CalamineError as error:
        raise PlsaError(f"{file.name}: not a spreadsheet, or it is damaged or needs a password.") from error
    all_timed = _has_only_timestamps(styles)
    return [
        Sheet(one.name, one.height, _rows(one, [] if is_ods else one.merged_cell_ranges or [], all_timed))
        for one in sheets
        if one.height
    ]


def _has_only_timestamps(styles: bytes) -> bool:
    """Whether each of a workbook's formats for dates shows the time too."""
    codes = re.findall(rb'formatCode="([^"]*(?:dd|yy)[^"]*)"', styles, re.IGNORECASE)
    codes += [b"h" if number == b"22" else b"d" for number in re.findall(rb'<xf [^>]*numFmtId="(1[4-7]|22)"', styles)]
    return bool(codes) and all(b"h" in code.lower() for code in codes)


def _sheet_name(wanted: str, names: list[str], file: File) -> str:
    name = find_column(wanted, names)
    if name is None:
        raise PlsaError(
            f"{file.name}: there is no sheet {wanted}.{near_names(wanted, names)} It has {examples(names, 20)}."
        )
    return name


def _rows(sheet: Any, merged: Sequence[Any], all_timed: bool) -> Iterator[GridRow]:
    """A cell that is merged down several rows is in each of them."""
    rows = sheet.to_python(skip_empty_area=False)
    for (top, column), (bottom, _) in merged:
        for row in rows[top + 1 : bottom + 1]:
            if column < len(row):
                row[column] = rows[top][column]
    # The library gives a timestamp at midnight as a date.
    timed = {place for row in rows for place, cell in enumerate(row) if isinstance(cell, datetime.datetime)}
    for number, row in enumerate(rows, 1):
        for place in range(len(row)) if all_timed else timed:
            if type(row[place]) is datetime.date:
                row[place] = datetime.datetime.combine(row[place], datetime.time())
        yield number, list(map(as_cell, row[sheet.start[1] :]))

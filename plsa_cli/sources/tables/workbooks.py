"""The sheets of a workbook, as rows of cells."""

import datetime
import io
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from plsa_cli.runtime.errors import PlsaError, examples, near_names
from plsa_cli.sources.files import File, read_bytes
from plsa_cli.sources.tables.columns import find_column
from plsa_cli.sources.tables.delimited import GridRow
from plsa_cli.sources.tables.records import as_cell

WORKBOOK_GROWTH = 3


class Sheet(NamedTuple):
    name: str
    height: int
    rows: Iterator[GridRow]


def read_sheets(file: File, wanted: Sequence[str]) -> list[Sheet]:
    """Those that are `wanted`, by name or number, or else the visible ones that hold anything."""
    import python_calamine

    data, is_ods = read_bytes(file, WORKBOOK_GROWTH), False
    # An .xls is no archive, and a damaged one gets its message below.
    with suppress(zipfile.BadZipFile, ValueError, NotImplementedError), zipfile.ZipFile(io.BytesIO(data)) as package:
        file.check_room("an unpacked workbook", sum(part.file_size for part in package.infolist()), WORKBOOK_GROWTH)
        is_ods = "content.xml" in package.namelist()
    try:
        book = python_calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = [one.name for one in book.sheets_metadata if one.visible == python_calamine.SheetVisibleEnum.Visible]
        names = [_sheet_name(name, book.sheet_names, file) for name in wanted] or visible or book.sheet_names
        sheets = [book.get_sheet_by_name(name, load_merged_cells=not is_ods) for name in dict.fromkeys(names)]
    except python_calamine.CalamineError as error:
        raise PlsaError(f"{file.name}: not a spreadsheet, or it is damaged or needs a password.") from error
    return [
        Sheet(one.name, one.height, _rows(one, [] if is_ods else one.merged_cell_ranges or []))
        for one in sheets
        if one.height
    ]


def _sheet_name(wanted: str, names: list[str], file: File) -> str:
    name = find_column(wanted, names)
    if name is None:
        raise PlsaError(
            f"{file.name}: there is no sheet {wanted}.{near_names(wanted, names)} It has {examples(names, 20)}."
        )
    return name


def _rows(sheet: Any, merged: Sequence[Any]) -> Iterator[GridRow]:
    """A cell that is merged down several rows is in each of them."""
    rows = sheet.to_python(skip_empty_area=False)
    for (top, column), (bottom, _) in merged:
        for row in rows[top + 1 : bottom + 1]:
            if column < len(row):
                row[column] = rows[top][column]
    # The library gives a timestamp at midnight as a date.
    timed = {place for row in rows for place, cell in enumerate(row) if isinstance(cell, datetime.datetime)}
    for number, row in enumerate(rows, 1):
        for place in timed:
            if type(row[place]) is datetime.date:
                row[place] = datetime.datetime.combine(row[place], datetime.time())
        yield number, list(map(as_cell, row[sheet.start[1] :]))

"""Open a file of any table format. A workbook may give several tables."""

import math
import re
from dataclasses import replace

from plsa_cli.data.read_options import ReadOptions
from plsa_cli.runtime.errors import PlsaError, examples
from plsa_cli.sources.files import File
from plsa_cli.sources.tables import records
from plsa_cli.sources.tables.columns import find_column, is_text_name, prose_sizes
from plsa_cli.sources.tables.delimited import delimited_rows
from plsa_cli.sources.tables.parquet import parquet_records
from plsa_cli.sources.tables.table import Table, table_of, table_of_grid
from plsa_cli.sources.tables.workbooks import Sheet, read_sheets

LABEL_BYTES = 15  # a cell of this length is more likely a name than a text
ENOUGH_ROWS = 50  # more say nothing more about whether a sheet holds the documents

_ASIDE = re.compile(r"look.?up|code.?book|read.?me|legend|instructions|dictionary|glossary", re.IGNORECASE)


def open_tables(file: File, file_format: str, options: ReadOptions, for_text: bool = True) -> list[Table]:
    """Of a workbook, the sheets that hold the text. A table that is not `for_text` is the longest sheet."""
    if file_format == "xlsx":
        return _sheet_tables(file, options, for_text)
    if file_format in ("csv", "tsv"):
        return [table_of_grid(delimited_rows(file, "," if file_format == "csv" else "\t", options), file.name, options)]
    if file_format == "parquet":
        return [table_of(parquet_records(file), file.name)]
    read = records.json_records if file_format == "json" else records.json_lines_records
    return [table_of(read(file, options.encoding), file.name)]


def _sheet_tables(file: File, options: ReadOptions, for_text: bool) -> list[Table]:
    sheets = read_sheets(file, options.sheet)
    if len(sheets) < 2:
        return [table_of_grid(sheets[0].rows if sheets else iter([]), file.name, options)]
    tables = {sheet.name: table_of_grid(sheet.rows, f"{file.name}, sheet {sheet.name}", options) for sheet in sheets}
    if options.sheet:
        chosen = list(tables)
    else:
        longest = max(sheets, key=lambda sheet: sheet.height).name
        chosen = (_with_text(sheets, tables, options) if for_text else []) or [longest]
    if others := [name for name in tables if name not in chosen]:
        read = f"sheet{'s' * (len(chosen) > 1)} {examples(chosen, 12)}"
        remark = f"{file.name}: reading the {read}, and not {examples(others)}."
        first = tables[chosen[0]]
        tables[chosen[0]] = replace(first, remarks=[remark + " --sheet chooses others." * for_text, *first.remarks])
    if len(chosen) > 1 and not for_text:
        raise PlsaError(f"{file.name}: a matrix is one sheet. Name one --sheet.")
    return [replace(tables[name], sheet=name if len(chosen) > 1 else "") for name in chosen]


def _with_text(sheets: list[Sheet], tables: dict[str, Table], options: ReadOptions) -> list[str]:
    """The sheets with the columns that are named, or else the one with the most telling text and those like it."""
    if named := [
        name
        for name, table in tables.items()
        if options.text_column and all(find_column(wanted, table.columns) for wanted in options.text_column)
    ]:
        return named
    weights = {}
    for sheet in sheets:
        table = tables[sheet.name]
        # A list of choices has many short cells, and a page of notes a few long ones.
        for column, size in prose_sizes(table.columns, table.sample).items():
            length = size / max(len(table.sample), 1)
            length = max(length - LABEL_BYTES, length / 100)
            by_name = (2 if is_text_name(column) else 1) / (20 if _ASIDE.search(sheet.name) else 1)
            weights[sheet.name, column] = length * math.log(min(sheet.height, ENOUGH_ROWS)) * by_name
    if not any(weights.values()):
        return []
    best, column = max(weights, key=weights.__getitem__)
    columns = {name.casefold() for name in tables[best].columns}

    def is_alike(name: str) -> bool:
        own = {other.casefold() for other in tables[name].columns}
        most = max((weight for (sheet, _), weight in weights.items() if sheet == name), default=0)
        if not tables[best].has_header:
            return own == columns and most > 0
        return column.casefold() in own or (2 * len(own & columns) >= len(columns) and 2 * most > weights[best, column])

    return list(filter(is_alike, tables))

"""Any table as named columns and a stream of rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from plsa_cli.data.read_options import ReadOptions
from plsa_cli.runtime.errors import PlsaError, examples, plural
from plsa_cli.runtime.notes import notify
from plsa_cli.sources.tables.columns import (
    extra_header_rows,
    has_header,
    is_figure,
    is_footer,
    lacks_corner,
    usual_names,
)
from plsa_cli.sources.tables.delimited import GridRow
from plsa_cli.sources.tables.records import Record

SAMPLE_ROWS = 300
# A table with a column a word is judged on fewer rows.
SAMPLE_CELLS = 30_000
FEWEST_SAMPLE_ROWS = 15
FOOTER_ROWS = 5

_CODE = re.compile(r"[\w.#/-]*\d[\w.#/-]*", re.ASCII)


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[str]
    sample: list[Record]  # the first rows
    rows: Iterator[Record]  # all of them
    has_header: bool = True
    remarks: Sequence[str] = ()  # on how it was read, which matter only if it is used
    sheet: str = ""  # if it is one of several that are read from a workbook

    def say_remarks(self) -> None:
        for remark in self.remarks:
            notify(remark)


def table_of(rows: Iterator[Record], name: str) -> Table:
    sample = list(islice(rows, SAMPLE_ROWS))
    return Table(name, list(dict.fromkeys(column for row in sample for column in row)), sample, chain(sample, rows))


def table_of_grid(grid: Iterator[GridRow], name: str, options: ReadOptions) -> Table:
    # In a table of one column, `""` is how an empty cell differs from an empty line.
    grid = (row for row in grid if row[1] and (row[1][0].strip() or row[1] == [""] or any(map(str.strip, row[1]))))
    head = list(islice(grid, FEWEST_SAMPLE_ROWS))
    width = max((len(cells) for _, cells in head), default=1)
    head += islice(grid, min(SAMPLE_ROWS - len(head), SAMPLE_CELLS // width))
    if width > 1:
        head = [row for row in head if row[1] != [""]]
    if not head:
        return table_of(iter([]), name)
    start, remarks = _header_row([cells for _, cells in head], options), []
    headers: list[list[str]] = []
    if start is None:
        if options.header is None:
            sure = has_header(head[0][1], [cells for _, cells in head[1:]]) is False
            remarks.append(
                f"{name}: {'there is no header' if sure else 'the first row may be data'}, so it is read as data "
                "and the columns are numbered. Pass --header if it names them."
            )
        names = [""] * max(len(cells) for _, cells in head)
    else:
        if start:
            remarks.append(f"{name}: skipped {plural(start, 'line')} above the header.")
        names, head = head[start][1], head[start + 1 :]
        if extra := extra_header_rows([cells for _, cells in head if cells != names]):
            remarks.append(f"{name}: skipped {plural(extra, 'row')} below the header, with more about the columns.")
        headers, head = [names, *(cells for _, cells in head[:extra])], head[extra:]
        if lacks_corner(names, [cells for _, cells in head]):
            names = ["", *names]
    if width > 1:
        has_codes = 3 * sum(is_figure(cells[0]) or bool(_CODE.fullmatch(cells[0])) for _, cells in head) >= 2 * len(
            head
        )
        grid = _data_rows(chain(head, grid), headers, has_codes, name)
        head = list(islice(grid, len(head)))
    columns = _distinct(names)
    # Spreadsheets pad a table with columns that have neither a name nor a value.
    unused = [column for column, typed in zip(columns, names, strict=True) if not typed.strip()]

    n_plain = -1 if unused else len(columns)

    def record(row: GridRow) -> Record:
        line, cells = row
        if len(cells) == n_plain:
            return dict(zip(columns, cells, strict=False))
        if len(cells) > len(columns) and any(map(str.strip, cells[len(columns) :])):
            raise PlsaError(
                f"{name}, line {line}: {len(cells)} cells in a table of {plural(len(columns), 'column')}. "
                "Put quotes around the cell that holds the separator, or name the right --delimiter."
            )
        if len(cells) < len(columns):
            cells += [""] * (len(columns) - len(cells))
        values = dict(zip(columns, cells, strict=False))
        for column in unused:
            if not values[column]:
                del values[column]
        return values

    sample = list(map(record, head))
    used = [column for column in columns if column not in unused or any(column in row for row in sample)]
    return Table(name, used, sample, chain(sample, map(record, grid)), start is not None, remarks)


def _header_row(rows: list[list[str]], options: ReadOptions) -> int | None:
    if options.header is False:
        return None
    filled = [sum(1 for cell in row if cell.strip()) for row in rows]
    # A title fills one cell, or a few of a wide table's.
    start = next((number for number, count in enumerate(filled[:12]) if 2 * count > max(filled)), 0)
    named = {name.strip().lower() for name in (*options.text_column, options.id_column or "0") if not name.isdecimal()}
    # A preamble may fill several cells a line, as in `Date,2024-03-01`. Two usual names mark the header below it.
    marked = [number for number, cells in enumerate(rows[:12]) if usual_names(cells) > 1]
    if filled[start] == max(filled) and has_header(rows[start], rows[start + 1 :]):
        marked = []
    for candidate in dict.fromkeys([*marked[:1], start, 0]):
        cells = rows[candidate]
        if 0 < candidate == len(rows) - 1:
            continue
        below = rows[candidate + 1 :]
        if named & {cell.strip().lower() for cell in cells} or has_header(cells, below[extra_header_rows(below) :]):
            return candidate
    return start if options.header else None


def _data_rows(grid: Iterator[GridRow], headers: list[list[str]], has_codes: bool, name: str) -> Iterator[GridRow]:
    """Files that were joined end to end hold the header again. A footer shows only in a first column of codes."""
    repeats = 0
    footers: list[GridRow] = []
    for row in grid:
        cells = row[1]
        if cells in headers:
            repeats += 1
        elif has_codes and ("" in cells or len(cells) == 1) and len(footers) < FOOTER_ROWS and is_footer(cells):
            footers.append(row)
        elif len(cells) > 1 or cells[0]:
            if footers:
                yield from footers
                footers = []
            yield row
    if repeats:
        notify(f"{name}: skipped {plural(repeats, 'repeat')} of the header.")
    if footers:
        notify(f"{name}: skipped a footer: {examples([cells[0] for _, cells in footers])}.")


def _distinct(names: list[str]) -> list[str]:
    columns: dict[str, None] = {}
    for number, name in enumerate(names, 1):
        column = name.strip() or str(number)
        while column in columns:
            column += f"_{number}"
        columns[column] = None
    return list(columns)

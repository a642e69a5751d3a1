"""Any table as named columns and a stream of rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from plsa_cli.data.read_options import ReadOptions
from plsa_cli.runtime.errors import PlsaError, plural
from plsa_cli.runtime.notes import notify
from plsa_cli.sources.files import File
from plsa_cli.sources.tables import records
from plsa_cli.sources.tables.columns import has_header, lacks_corner, usual_names
from plsa_cli.sources.tables.delimited import GridRow, delimited_rows
from plsa_cli.sources.tables.records import Record

SAMPLE_ROWS = 300
# A table with a column a word is judged on fewer rows.
SAMPLE_CELLS = 30_000
FEWEST_SAMPLE_ROWS = 15


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[str]
    sample: list[Record]  # the first rows
    rows: Iterator[Record]  # all of them
    has_header: bool = True


def open_table(file: File, file_format: str, options: ReadOptions) -> Table:
    if file_format == "xlsx":
        return _from_grid(records.spreadsheet_rows(file), file, options)
    if file_format in ("csv", "tsv"):
        return _from_grid(delimited_rows(file, "," if file_format == "csv" else "\t", options), file, options)
    if file_format == "parquet":
        return table_of(records.parquet_records(file), file.name)
    read = records.json_records if file_format == "json" else records.json_lines_records
    return table_of(read(file, options.encoding), file.name)


def table_of(rows: Iterator[Record], name: str) -> Table:
    sample = list(islice(rows, SAMPLE_ROWS))
    return Table(name, list(dict.fromkeys(column for row in sample for column in row)), sample, chain(sample, rows))


def _from_grid(grid: Iterator[GridRow], file: File, options: ReadOptions) -> Table:
    # In a table of one column, `""` is how an empty cell differs from an empty line.
    grid = (row for row in grid if row[1] == [""] or any(map(str.strip, row[1])))
    head = list(islice(grid, FEWEST_SAMPLE_ROWS))
    width = max((len(cells) for _, cells in head), default=1)
    head += islice(grid, min(SAMPLE_ROWS - len(head), SAMPLE_CELLS // width))
    if width > 1:
        head, grid = [row for row in head if row[1] != [""]], (row for row in grid if row[1] != [""])
    if not head:
        return table_of(iter([]), file.name)
    start = _header_row([cells for _, cells in head], file, options)
    if start is None:
        names = [""] * max(len(cells) for _, cells in head)
    else:
        if start:
            notify(f"{file.name}: skipped {plural(start, 'line')} above the header.")
        names, head = head[start][1], head[start + 1 :]
        if lacks_corner(names, [cells for _, cells in head]):
            names = ["", *names]
        if len(names) > 1:
            grid = _without_repeats(chain(head, grid), names, file)
            head = list(islice(grid, len(head)))
    columns = _distinct(names)
    # Spreadsheets pad a table with columns that have neither a name nor a value.
    unused = [column for column, name in zip(columns, names, strict=True) if not name.strip()]

    def record(row: GridRow) -> Record:
        line, cells = row
        if len(cells) > len(columns) and any(map(str.strip, cells[len(columns) :])):
            raise PlsaError(
                f"{file.name}, line {line}: {len(cells)} cells in a table of {plural(len(columns), 'column')}. "
                "Quote cells that hold the separator, or name the right --delimiter and --quote."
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
    return Table(file.name, used, sample, chain(sample, map(record, grid)), start is not None)


def _header_row(rows: list[list[str]], file: File, options: ReadOptions) -> int | None:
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
        if named & {cell.strip().lower() for cell in cells} or has_header(cells, rows[candidate + 1 :]):
            return candidate
    if options.header:
        return start
    sure = has_header(rows[0], rows[1:]) is False
    notify(
        f"{file.name}: {'there is no header' if sure else 'the first row may be data'}, so it is read as data "
        "and the columns are numbered. Pass --header if it names them."
    )
    return None


def _without_repeats(grid: Iterator[GridRow], header: list[str], file: File) -> Iterator[GridRow]:
    """Files that were joined end to end hold the header again."""
    repeats = 0
    for row in grid:
        if row[1] == header:
            repeats += 1
        else:
            yield row
    if repeats:
        notify(f"{file.name}: skipped {plural(repeats, 'repeat')} of the header.")


def _distinct(names: list[str]) -> list[str]:
    columns: dict[str, None] = {}
    for number, name in enumerate(names, 1):
        column = name.strip() or str(number)
        while column in columns:
            column += f"_{number}"
        columns[column] = None
    return list(columns)

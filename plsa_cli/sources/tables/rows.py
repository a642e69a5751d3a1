"""A table's rows as documents."""

from collections.abc import Iterable, Iterator

from plsa_cli.data.corpus import Document, Layout
from plsa_cli.data.read_options import ReadOptions
from plsa_cli.sources.tables.columns import find_column, require_column, text_column
from plsa_cli.sources.tables.records import Record
from plsa_cli.sources.tables.table import Table

# How R, pandas, databases and spreadsheets write a missing value.
_MISSING = frozenset(("NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "None", "NULL", "null", "\\N"))


def table_layout(table: Table, options: ReadOptions, earlier: Layout) -> Layout:
    """The text and id columns: those that the user named, or those of an `earlier` table, or the likeliest."""
    columns = table.columns
    if options.text_column:
        texts = tuple(require_column(wanted, columns, table.name) for wanted in options.text_column)
    elif earlier.text_columns and set(earlier.text_columns) <= set(columns):
        texts = earlier.text_columns
    else:
        texts = (text_column(columns, table.sample, table.name),)
    if options.id_column is None:
        id_column = earlier.id_column if earlier.id_column in columns else ""
    elif options.metadata:
        id_column = find_column(options.id_column, columns) or ""
    else:
        id_column = require_column(options.id_column, columns, table.name)
    return Layout(texts, id_column)


def row_documents(rows: Iterable[Record], layout: Layout, prefix: str, first: int = 1) -> Iterator[Document]:
    texts, id_column = layout.text_columns, layout.id_column
    for number, row in enumerate(rows, first):
        text = _text(row, texts[0]) if len(texts) == 1 else "\n\n".join(_text(row, column) for column in texts)
        yield Document(row.get(id_column, "") if id_column else f"{prefix}{number}", text, row)


def _text(row: Record, column: str) -> str:
    cell = row.get(column, "")
    return "" if len(cell) < 5 and cell in _MISSING else cell

"""A table's rows as documents."""

from collections.abc import Iterable, Iterator

from plsa_cli.data.corpus import Document, Layout
from plsa_cli.data.read_options import ReadOptions
from plsa_cli.sources.tables.columns import MISSING, find_column, obvious_id, require_column, text_column
from plsa_cli.sources.tables.records import Record
from plsa_cli.sources.tables.table import Table


def table_layout(table: Table, options: ReadOptions, earlier: Layout) -> Layout:
    """The text and id columns: those that the user named, or those of an `earlier` table, or the likeliest."""
    columns = table.columns
    if options.text_column:
        texts = tuple(require_column(wanted, columns, table.name) for wanted in options.text_column)
    elif earlier.text_columns and set(earlier.text_columns) <= set(columns):
        texts = earlier.text_columns
    else:
        texts = (text_column(columns, table.sample, table.name),)
    wanted = options.id_column
    if wanted == "none" and wanted not in columns:
        id_column = ""
    elif wanted is not None and (find_column(wanted, columns) or not options.metadata):
        id_column = require_column(wanted, columns, table.name)
    elif earlier.id_column in columns:
        id_column = earlier.id_column
    else:
        id_column = obvious_id([column for column in columns if column not in texts], table.sample)
    return Layout(texts, id_column)


def row_documents(rows: Iterable[Record], layout: Layout, prefix: str, first: int = 1) -> Iterator[Document]:
    """`prefix` goes before each id."""
    texts, id_column = layout.text_columns, layout.id_column
    for number, row in enumerate(rows, first):
        text = _text(row, texts[0]) if len(texts) == 1 else "\n\n".join(_text(row, column) for column in texts)
        yield Document(prefix + (row.get(id_column, "") if id_column else str(number)), text, row)


def _text(row: Record, column: str) -> str:
    cell = row.get(column, "")
    return "" if len(cell) < 5 and cell in MISSING else cell

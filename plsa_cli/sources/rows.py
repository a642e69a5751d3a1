"""A table's rows as documents."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from plsa_cli.corpus import Document
from plsa_cli.errors import Notify
from plsa_cli.settings import Analysis, ReadOptions
from plsa_cli.sources.columns import find_column, require_column, text_column
from plsa_cli.sources.files import File
from plsa_cli.sources.records import Record
from plsa_cli.sources.tables import Table, open_table

# How R, pandas, databases and spreadsheets write a missing value.
_MISSING = frozenset(("NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "None", "NULL", "null", "\\N"))


class RowReader:
    """Chooses each table's columns, and remembers them for the model."""

    def __init__(self, options: ReadOptions, earlier: Analysis, notify: Notify) -> None:
        self._options, self._earlier, self._notify = options, earlier, notify
        self.text_columns: dict[str, None] = {}  # in order of first use
        self.id_column = ""

    def open(self, file: File, file_format: str) -> Table:
        """A row that names the model's text columns is a header, as one that names the user's is."""
        named = self._options.text_columns or self._earlier.text_columns
        return open_table(file, file_format, replace(self._options, text_columns=named), self._notify)

    def documents(self, table: Table, prefix: str, fields: Mapping[str, str] | None = None) -> Iterator[Document]:
        if not table.sample:
            return iter(())
        rows = ({**fields, **row} for row in table.rows) if fields else table.rows
        return row_documents(rows, *self.choose_columns(table), prefix, 1)

    def choose_columns(self, table: Table) -> tuple[list[str], str]:
        """The text columns, and the id column or an empty string."""
        options, earlier, columns = self._options, self._earlier, table.columns
        if options.text_columns:
            texts = [require_column(wanted, columns, table.name) for wanted in options.text_columns]
        else:
            texts = list(earlier.text_columns)
            if not texts or not set(texts) <= set(columns):
                texts = [text_column(columns, table.sample, table.name)]
            if not set(texts) <= set(self.text_columns):
                place = f"column{'s' * (len(texts) > 1)} {' and '.join(texts)}"
                self._notify(f"{table.name}: the text is in {place}. --text-column chooses another.")
        if options.id_column is None:
            id_column = earlier.id_column if earlier.id_column in columns else ""
        elif options.metadata:
            id_column = find_column(options.id_column, columns) or ""
        else:
            id_column = require_column(options.id_column, columns, table.name)
        self.text_columns |= dict.fromkeys(texts)
        self.id_column = id_column
        return texts, id_column


def row_documents(
    rows: Iterable[Record], texts: list[str], id_column: str, prefix: str, first: int
) -> Iterator[Document]:
    for number, row in enumerate(rows, first):
        text = _text(row, texts[0]) if len(texts) == 1 else "\n\n".join(_text(row, column) for column in texts)
        yield Document(row.get(id_column, "") if id_column else f"{prefix}{number}", text, row)


def _text(row: Record, column: str) -> str:
    cell = row.get(column, "")
    return "" if len(cell) < 5 and cell in _MISSING else cell

"""Where a command's rows go: to a file, or to standard output as a table, TSV, CSV or JSON."""

import sys
from collections.abc import Callable, Iterable
from typing import Any

from plsa_cli import api
from plsa_cli.api import Row
from plsa_cli.cli.notes import stderr

ForTable = Callable[[Row], Row]


class Output:
    """Takes `--format` and `-o` out of a command's keywords. A file is checked at once, before the work."""

    def __init__(self, keywords: dict[str, Any]) -> None:
        path = keywords.pop("output", None)
        self.file = api.row_file(None if path == "-" else path, keywords)
        self.format = keywords.pop("output_format", None) or ("table" if sys.stdout.isatty() else "tsv")
        self.is_table = self.file is None and self.format == "table"

    def print(self, batches: Iterable[list[Row]], for_table: ForTable = dict) -> None:
        """Each batch as it comes. `for_table` picks and words the cells that a person reads."""
        if self.file is not None:
            self.file.write(batches)
            stderr.wrote(self.file.path)
            return
        if self.is_table:
            from plsa_cli.cli.table import table_text

            texts = table_text(list(map(for_table, batch)) for batch in batches)
        else:
            texts = api.row_text(batches, self.format, sys.stdout.isatty())
        for text in texts:
            stderr.end_progress()
            sys.stdout.write(text)
            sys.stdout.flush()

    def print_one(self, row: Row) -> None:
        """A result that is one row: a JSON object, or a table with a line for each key."""
        self.format = "jsonl" if self.format == "json" else self.format
        lines = [
            {"measure": key.replace("_", " "), "value": ", ".join(value) if isinstance(value, list) else value}
            for key, value in row.items()
        ]
        self.print([lines if self.is_table else [row]])

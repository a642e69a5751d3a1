"""Standard output: rows as TSV, CSV, JSON or a table."""

import csv
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from plsa_cli.api import PlsaError, Row, examples, printable
from plsa_cli.cli.notes import stderr

ForTable = Callable[[Row], Row]

_JSON = json.JSONEncoder(ensure_ascii=False, allow_nan=False)
_LEFT_RAW_BY_JSON = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?([eE][-+]?\d+)?")


def chosen_format(output_format: str | None) -> str:
    return output_format or ("table" if sys.stdout.isatty() else "tsv")


def print_rows(batches: Iterable[list[Row]], output_format: str | None, for_table: ForTable = dict) -> None:
    """Print each batch as it comes. `for_table` picks and words the cells that a person reads."""
    output_format = chosen_format(output_format)
    if output_format == "table":
        from plsa_cli.cli.table import table_text

        texts = table_text([for_table(row) for row in batch] for batch in batches)
    else:
        texts = {"json": _json_list, "jsonl": _json_lines, "tsv": _tsv, "csv": _csv}[output_format](batches)
    for text in texts:
        stderr.end_progress()
        sys.stdout.write(text)
        sys.stdout.flush()


def print_row(row: Row, output_format: str | None) -> None:
    """Print a result that is one row: a JSON object, or a table with a line for each key."""
    output_format = chosen_format(output_format)
    if output_format == "table":
        rows = [{"measure": key.replace("_", " "), "value": value} for key, value in row.items()]
        print_rows([rows], "table")
    else:
        print_rows([[row]], "jsonl" if output_format == "json" else output_format)


def _json(row: Row) -> str:
    text = _JSON.encode(row)
    return (
        text if text.isascii() and "\x7f" not in text else _LEFT_RAW_BY_JSON.sub(lambda m: f"\\u{ord(m[0]):04x}", text)
    )


def _json_lines(batches: Iterable[list[Row]]) -> Iterator[str]:
    for batch in batches:
        yield "".join([_json(row) + "\n" for row in batch])


def _json_list(batches: Iterable[list[Row]]) -> Iterator[str]:
    opening = "[\n"
    for batch in filter(None, batches):
        yield opening + ",\n".join(map(_json, batch))
        opening = ",\n"
    yield "[]\n" if opening == "[\n" else "\n]\n"


def _tsv(batches: Iterable[list[Row]]) -> Iterator[str]:
    def cell(text: str) -> str:
        text = printable(text.replace("\\", "\\\\"))
        # pandas and R take a bare quotation mark for the start of a cell that may run over many rows.
        return '"' + text.replace('"', '""') + '"' if '"' in text else text

    for rows in _flat(batches, cell):
        yield "".join(["\t".join(row) + "\n" for row in rows])


def _csv(batches: Iterable[list[Row]]) -> Iterator[str]:
    on_terminal = sys.stdout.isatty()

    def cell(text: str) -> str:
        if _FORMULA.match(text) and not _NUMBER.fullmatch(text):
            text = "'" + text
        return printable(text) if on_terminal else text

    class Line:
        write = staticmethod(str)  # so that `writerow` returns the line

    # With CRLF as its line end the writer quotes a lone carriage return too.
    writer = csv.writer(Line(), lineterminator="\r\n")
    for rows in _flat(batches, cell):
        yield "".join([writer.writerow(row)[:-2] + "\n" for row in rows])


def _flat(batches: Iterable[list[Row]], escape: Callable[[str], str]) -> Iterator[list[list[str]]]:
    """Rows as cells of text under a header. A mixture takes a column a topic, and any other list one cell."""
    keys: dict[str, None] = {}
    for batch in filter(None, batches):
        lines = []
        if not keys:
            keys = dict.fromkeys(batch[0])
            lines.append([escape(name) for key, value in batch[0].items() for name in _header(key, value)])
        for row in batch:
            if len(row) > len(keys):
                late = examples([key for key in row if key not in keys])
                raise PlsaError(
                    f"the column {late} first appears partway through the pipe. Use a file, or --format jsonl."
                )
            cells: list[str] = []
            for key in keys:
                value = row.get(key)
                if isinstance(value, str):
                    cells.append(escape(value))
                elif not isinstance(value, list):
                    cells.append("" if value is None else str(value).lower())
                elif _is_mixture(key):
                    cells += map(str, value)
                else:
                    cells.append(escape(", ".join(one["word"] if isinstance(one, dict) else str(one) for one in value)))
            lines.append(cells)
        yield lines


def _header(key: str, value: Any) -> list[str]:
    if _is_mixture(key) and isinstance(value, list):
        return [f"{key.removesuffix('mixture')}topic_{topic}" for topic in range(len(value))]
    return [key]


def _is_mixture(key: str) -> bool:
    """It has a prefix where its name would clash with one of the user's columns."""
    return key.endswith("mixture")

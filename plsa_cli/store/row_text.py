"""Rows as TSV, CSV, JSON or JSON Lines. Users' text stays text in each."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from plsa_cli.data.rows import Row
from plsa_cli.runtime.errors import PlsaError, examples, printable

_JSON = json.JSONEncoder(ensure_ascii=False, allow_nan=False)


_LEFT_RAW_BY_JSON = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")


_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?([eE][-+]?\d+)?")


def row_text(batches: Iterable[list[Row]], text_format: str, on_terminal: bool = False) -> Iterator[str]:
    """The text of each batch, as it comes."""
    if text_format == "csv":
        return _csv(batches, on_terminal)
    return {"json": _json_list, "jsonl": _json_lines, "tsv": _tsv}[text_format](batches)


def flat_rows(batches: Iterable[list[Row]]) -> Iterator[tuple[list[str], list[list[Any]]]]:
    """The header, with each batch's cells. A mixture takes a column a topic, and any other list one cell."""
    first: Row = {}
    for batch in filter(None, batches):
        first = first or batch[0]
        lines = []
        for row in batch:
            if len(row) > len(first):
                late = examples([key for key in row if key not in first])
                raise PlsaError(f"the column {late} first appears partway through the pipe. Use a file, or JSON Lines.")
            cells: list[Any] = []
            for key in first:
                value = row.get(key)
                if not isinstance(value, list):
                    cells.append(value)
                elif _is_mixture(key):
                    cells += value
                else:
                    cells.append(", ".join(one["word"] if isinstance(one, dict) else str(one) for one in value))
            lines.append(cells)
        yield [name for key, value in first.items() for name in _header(key, value)], lines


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


def _csv(batches: Iterable[list[Row]], on_terminal: bool) -> Iterator[str]:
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
    def text(cell: Any) -> str:
        if isinstance(cell, str):
            return escape(cell)
        if isinstance(cell, float):
            return f"{cell:.12g}"
        return "" if cell is None else str(cell).lower()

    for number, (header, lines) in enumerate(flat_rows(batches)):
        # Shares are computed in float32, which holds seven digits.
        cells = [
            [f"{cell:.7g}" if type(cell) is float and -1 < cell < 1 else text(cell) for cell in line] for line in lines
        ]
        yield cells if number else [list(map(escape, header)), *cells]


def _header(key: str, value: Any) -> list[str]:
    if _is_mixture(key) and isinstance(value, list):
        return [f"{key.removesuffix('mixture')}topic_{topic}" for topic in range(len(value))]
    return [key]


def _is_mixture(key: str) -> bool:
    """It has a prefix where its name would clash with one of the user's columns."""
    return key.endswith("mixture")

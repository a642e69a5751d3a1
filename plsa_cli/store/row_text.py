"""Rows as TSV, CSV, JSON or JSON Lines. Users' text stays text in each."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import orjson

from plsa_cli.data.rows import Row
from plsa_cli.runtime.errors import PlsaError, examples, printable

_JSON = json.JSONEncoder(ensure_ascii=False, allow_nan=False)
_LEFT_RAW_BY_JSON = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")
_CSV_SYNTAX = re.compile(r'[",\r\n]')
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?([eE][-+]?\d+)?")


def row_text(batches: Iterable[list[Row]], text_format: str, on_terminal: bool = False) -> Iterator[str]:
    """The text of each batch, as it comes."""
    if text_format == "csv":
        return _csv(batches, on_terminal)
    return {"json": _json_list, "jsonl": _json_lines, "tsv": _tsv}[text_format](batches)


def flat_rows(batches: Iterable[list[Row]], spread: bool = True) -> Iterator[tuple[list[str], list[list[Any]]]]:
    """The header, with each batch's cells. A mixture is `spread` over a cell a topic, and any other list takes one."""
    first: Row = {}
    for batch in filter(None, batches):
        first = first or batch[0]
        if len(widest := max(batch, key=len)) > len(first):
            late = examples([key for key in widest if key not in first])
            raise PlsaError(f"the column {late} first appears partway through the pipe. Use a file, or JSON Lines.")
        lines = [list(map(row.get, first)) for row in batch]
        for place, key in reversed(list(enumerate(first))):
            for cells in lines if list in {type(cells[place]) for cells in lines} else ():
                if not isinstance(value := cells[place], list):
                    continue
                if not _is_mixture(key):
                    cells[place] = ", ".join(one["word"] if isinstance(one, dict) else str(one) for one in value)
                elif spread:
                    cells[place : place + 1] = value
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
        return _quoted(text) if '"' in text else text

    return _delimited(batches, "\t", cell)


def _csv(batches: Iterable[list[Row]], on_terminal: bool) -> Iterator[str]:
    def cell(text: str) -> str:
        if _FORMULA.match(text) and not _NUMBER.fullmatch(text):
            text = "'" + text
        text = printable(text) if on_terminal else text
        return _quoted(text) if _CSV_SYNTAX.search(text) else text

    return _delimited(batches, ",", cell)


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _delimited(batches: Iterable[list[Row]], delimiter: str, escape: Callable[[str], str]) -> Iterator[str]:
    def text(cell: Any) -> str:
        if isinstance(cell, float):
            # Shares are computed in float32, which holds seven digits.
            return f"{cell:.7g}" if -1 < cell < 1 else f"{cell:.12g}"
        if isinstance(cell, str):
            return escape(cell)
        if isinstance(cell, list):  # a mixture, already rounded: one float at a time would outlast its inference
            return orjson.dumps(cell)[1:-1].decode().replace(",", delimiter)
        return "" if cell is None else str(cell).lower()

    for number, (header, lines) in enumerate(flat_rows(batches, spread=False)):
        yield "".join([delimiter.join(map(text, cells)) + "\n" for cells in (lines if number else [header, *lines])])


def _header(key: str, value: Any) -> list[str]:
    if _is_mixture(key) and isinstance(value, list):
        return [f"{key.removesuffix('mixture')}topic_{topic}" for topic in range(len(value))]
    return [key]


def _is_mixture(key: str) -> bool:
    """It has a prefix where its name would clash with one of the user's columns."""
    return key.endswith("mixture")

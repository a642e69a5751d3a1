"""Standard output: records as TSV, CSV, JSON or a table."""

import csv
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from plsa_cli.cli.notes import printable

Record = dict[str, Any]
Layout = Callable[[Record], Record]

_JSON = json.JSONEncoder(ensure_ascii=False, allow_nan=False)
_LEFT_RAW_BY_JSON = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?([eE][-+]?\d+)?")


def chosen_format(output_format: str | None) -> str:
    return output_format or ("table" if sys.stdout.isatty() else "tsv")


def print_records(batches: Iterable[list[Record]], output_format: str | None, for_table: Layout = dict) -> None:
    """Print each batch as it comes. `for_table` picks and words the cells that a person reads."""
    output_format = chosen_format(output_format)
    if output_format == "table":
        from plsa_cli.cli.table import table_text

        texts = table_text([for_table(record) for record in batch] for batch in batches)
    else:
        texts = {"json": _json_list, "jsonl": _json_lines, "tsv": _tsv, "csv": _csv}[output_format](batches)
    for text in texts:
        sys.stdout.write(text)
        sys.stdout.flush()


def print_record(record: Record, output_format: str | None) -> None:
    """Print a result that is one record: a JSON object, or a table with a line for each key."""
    output_format = chosen_format(output_format)
    if output_format == "table":
        rows = [{"measure": key.replace("_", " "), "value": value} for key, value in record.items()]
        print_records([rows], "table")
    else:
        print_records([[record]], "jsonl" if output_format == "json" else output_format)


def amount(value: float) -> float:
    """Counts print as whole numbers when they are."""
    return int(value) if value == int(value) else value


def _json(record: Record) -> str:
    text = _JSON.encode(record)
    return (
        text if text.isascii() and "\x7f" not in text else _LEFT_RAW_BY_JSON.sub(lambda m: f"\\u{ord(m[0]):04x}", text)
    )


def _json_lines(batches: Iterable[list[Record]]) -> Iterator[str]:
    for batch in batches:
        yield "".join([_json(record) + "\n" for record in batch])


def _json_list(batches: Iterable[list[Record]]) -> Iterator[str]:
    opening = "[\n"
    for batch in filter(None, batches):
        yield opening + ",\n".join(map(_json, batch))
        opening = ",\n"
    yield "[]\n" if opening == "[\n" else "\n]\n"


def _tsv(batches: Iterable[list[Record]]) -> Iterator[str]:
    for rows in _flat(batches, lambda text: printable(text.replace("\\", "\\\\"))):
        yield "".join(["\t".join(row) + "\n" for row in rows])


def _csv(batches: Iterable[list[Record]]) -> Iterator[str]:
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


def _flat(batches: Iterable[list[Record]], escape: Callable[[str], str]) -> Iterator[list[list[str]]]:
    """Records as rows of text under a header. A mixture takes a column a topic, and any other list one cell."""
    keys: list[str] = []
    for batch in filter(None, batches):
        rows = []
        if not keys:
            keys = list(batch[0])
            rows.append([escape(name) for key, value in batch[0].items() for name in _header(key, value)])
        for record in batch:
            row: list[str] = []
            for key in keys:
                value = record.get(key)
                if isinstance(value, str):
                    row.append(escape(value))
                elif not isinstance(value, list):
                    row.append("" if value is None else str(value).lower())
                elif _is_mixture(key):
                    row += map(str, value)
                else:
                    row.append(
                        escape(", ".join(item["word"] if isinstance(item, dict) else str(item) for item in value))
                    )
            rows.append(row)
        yield rows


def _header(key: str, value: Any) -> list[str]:
    if _is_mixture(key) and isinstance(value, list):
        return [f"{key.removesuffix('mixture')}topic_{topic}" for topic in range(len(value))]
    return [key]


def _is_mixture(key: str) -> bool:
    """It has a prefix where its name would clash with one of the user's columns."""
    return key.endswith("mixture")

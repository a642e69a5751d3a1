"""The rows of JSON and JSON Lines, with every value as text."""

import datetime
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from plsa_cli.runtime.errors import PlsaError
from plsa_cli.sources.files import File, decode, open_text, read_bytes
from plsa_cli.sources.tables.columns import is_text_name

Record = dict[str, str]

JSON_GROWTH = 6

# Numbers stay as they were typed, and NaN is a missing value.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)
_ARRAY_START = re.compile(r"\s*\[\s*(\{|$)")


def json_lines_records(file: File, encoding: str | None) -> Iterator[Record]:
    with open_text(file, encoding) as lines:
        head = list(islice(lines, 1))
        if _ARRAY_START.match("".join(head)):
            yield from json_records(file, encoding)
        else:
            yield from parse_json_lines(chain(head, lines), file.name)


def parse_json_lines(lines: Iterable[str], name: str, first_line: int = 1) -> Iterator[Record]:
    for number, line in enumerate(lines, first_line):
        if line and not line.isspace():
            try:
                yield as_record(_DECODER.decode(line))
            except (ValueError, RecursionError) as error:
                raise _not_json(name, number, error) from error


def json_records(file: File, encoding: str | None) -> Iterator[Record]:
    text = decode(read_bytes(file, JSON_GROWTH), file, encoding) or "[]"
    try:
        yield from map(as_record, _rows_in(_DECODER.decode(text), file))
    except (ValueError, RecursionError) as error:
        if getattr(error, "msg", "") != "Extra data":
            raise _not_json(file.name, getattr(error, "lineno", 1), error) from error
        yield from parse_json_lines(text.split("\n"), file.name)


def _rows_in(value: Any, file: File) -> list[Any]:
    """Find the list of records in the shapes that APIs and pandas write."""
    if isinstance(value, list):
        return value
    parts = value if isinstance(value, dict) else {}
    lists = [part for part in parts.values() if isinstance(part, list)]
    tables = [part for part in lists if part and isinstance(part[0], dict)]
    if isinstance(parts.get("columns"), list) and isinstance(parts.get("data"), list):
        return [
            dict(zip(map(as_cell, parts["columns"]), row, strict=True))
            for row in parts["data"]
            if isinstance(row, list)
        ]
    if len(tables) == 1:
        return tables[0]
    if parts and not tables and len(lists) == len(parts) and len(set(map(len, lists))) == 1:
        return [dict(zip(parts, row, strict=True)) for row in zip(*lists, strict=True)]
    if parts and all(isinstance(part, dict) for part in parts.values()):
        keys = dict.fromkeys(key for part in parts.values() for key in part)
        if all(key.isdigit() for key in keys):
            return [{name: column.get(key) for name, column in parts.items()} for key in keys]
        return [{"key": key, **part} for key, part in parts.items()]
    if not tables and any(map(is_text_name, parts)):
        return [parts]
    raise PlsaError(
        f"{file.name}: expected a JSON list with a record for each document, or an object that holds one list."
    )


def as_record(value: Any, prefix: str = "") -> Record:
    """Nested objects become columns such as `user.name`."""
    if isinstance(value, list):
        value = {str(number): item for number, item in enumerate(value, 1)}
    elif not isinstance(value, dict):
        value = {"text": value}
    record = {}
    for key, item in value.items():
        if isinstance(item, str):
            record[prefix + key.strip()] = item
        elif isinstance(item, dict):
            record.update(as_record(item, f"{prefix}{key}."))
        else:
            record[prefix + key.strip()] = as_cell(item)
    return record


def as_cell(value: Any) -> str:
    if isinstance(value, str):
        return value
    # NaN and NaT differ from themselves, and pandas's NA is not sure.
    if value is None or type(value).__name__ == "NAType" or value != value:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, bytes):
        return value.decode("utf-8", "replace")
    if isinstance(value, list):
        # Rich text is strings and typed objects by turns, where any other list is of separate things.
        is_rich = any(isinstance(item, dict) and "type" in item for item in value)
        return (" " if is_rich else ", ").join(filter(None, map(as_cell, value)))
    if isinstance(value, dict):
        # Beside what was written, an object has its type, links and positions.
        written = [item for key, item in value.items() if is_text_name(key) or key in ("value", "children", "insert")]
        return ", ".join(map(as_cell, written or (value.values() if "type" not in value else ())))
    return str(value)


def _not_json(name: str, line: int, error: Exception) -> PlsaError:
    cause = getattr(error, "msg", "it is nested too deeply or unevenly")
    return PlsaError(f"{name}, line {line}: not valid JSON: {cause.removesuffix(' at')}.")

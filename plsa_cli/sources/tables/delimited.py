"""The cells of a CSV or TSV file, whichever separator and quotes it uses."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple

from plsa_cli.data.read_options import ReadOptions
from plsa_cli.runtime.errors import PlsaError
from plsa_cli.runtime.memory import budget
from plsa_cli.sources.files import MAX_WHOLE_BYTES, TEXT_GROWTH, File, open_text
from plsa_cli.sources.tables.columns import has_header, is_figure, is_text_name

SAMPLE_LINES = 500

# A row's line number, and its cells.
GridRow = tuple[int, list[str]]


class Dialect(NamedTuple):
    delimiter: str
    quote: str
    is_padded: bool = False  # a space follows each separator, and is no part of the cell


class Guess(NamedTuple):
    dialect: Dialect
    width: int
    agreement: float  # the share of rows that have this width


def delimited_rows(file: File, usual_delimiter: str, options: ReadOptions) -> Iterator[GridRow]:
    with open_text(file, options.encoding) as stream:
        sample = list(islice(stream, SAMPLE_LINES))
        guess = guess_dialect(sample, usual_delimiter, options)
        if options.metadata and options.delimiter:
            # Of two tables, it may be meant for the other one.
            found = guess_dialect(sample, usual_delimiter, replace(options, delimiter=None))
            guess = max(guess, found, key=lambda one: (one.width > 1, one.agreement))
        lines = chain(sample, stream)
        if guess.width == 1 and options.delimiter is None:
            # A single column that was typed by hand has bare commas in its text.
            for line, cells in _parse(lines, guess.dialect, file):
                yield line, [guess.dialect.delimiter.join(cells)] if cells else []
        elif (
            guess.dialect.delimiter == "\t" and options.quote is None and _has_a_row_a_line(file, guess.width, options)
        ):
            # Programs write TSV without quoting, so a quotation mark that opens a cell may never close.
            for line, cells in _parse(lines, Dialect("\t", ""), file):
                yield line, list(map(_unquoted, cells))
        else:
            yield from _parse(lines, guess.dialect, file, guess.width)


def guess_dialect(lines: list[str], usual_delimiter: str, options: ReadOptions) -> Guess:
    """The dialect under which most rows have the same number of cells."""
    csv.field_size_limit(MAX_WHOLE_BYTES - 1)
    delimiters = [options.delimiter] if options.delimiter else dict.fromkeys([usual_delimiter, *",;\t|"])
    guesses = []
    for delimiter in delimiters:
        if not any(delimiter in line for line in lines):
            continue
        apostrophes = any(line.startswith("'") or delimiter + "'" in line for line in lines)
        usual_quotes = ['"', "'", ""] if apostrophes else ['"', ""]
        for quote in usual_quotes if options.quote is None else [options.quote]:
            guess = _try(Dialect(delimiter, quote, _is_padded(lines, delimiter, quote)), lines)
            # Ignoring the quotes of a damaged file would hide the damage, so that has to fit every row.
            if quote or guess.agreement == 1 or delimiter == "\t" or options.quote is not None:
                guesses.append(guess)
    plain = Dialect(options.delimiter or usual_delimiter, '"' if options.quote is None else options.quote)
    # Ties go to the earlier guess, but a tab is never punctuation.
    tables = [
        guess for guess in guesses if guess.width > 1 and (options.delimiter or not _is_punctuation(guess, lines))
    ]
    best = max(tables, key=lambda guess: (guess.agreement, guess.dialect.delimiter == "\t"), default=None)
    return best or Guess(plain, 1, 1.0)


def sample_rows(lines: list[str], dialect: Dialect) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(row for row in _reader(lines, dialect, strict=False) if any(row))
    return rows


def _is_padded(lines: list[str], delimiter: str, quote: str) -> bool:
    """Whether the first row has a space after every separator, or a later one has one before a quoted cell."""
    outside = "".join(lines).split(quote or "\0")[::2]
    first = next((line for line in "".join(outside).split("\n") if delimiter in line), "")
    return first.count(delimiter) == first.count(delimiter + " ") or (
        delimiter != "\t" and any(part.endswith(delimiter + " ") for part in outside[:-1])
    )


def _is_punctuation(guess: Guess, lines: list[str]) -> bool:
    """Whether the separator stands before a space, as in prose, and nothing else speaks for columns."""
    delimiter, text = guess.dialect.delimiter, "".join(lines)
    if delimiter not in ",;" or text.count(delimiter + " ") <= 0.9 * text.count(delimiter):
        return False
    first, *rest = sample_rows(lines, guess.dialect) or [[""]]
    if len(first) == 1 and rest:
        return is_text_name(first[0].strip()) and not has_header(rest[0], [])
    return guess.agreement < 0.9 and not (has_header(first, []) or is_figure(first[0]))


def _try(dialect: Dialect, lines: list[str]) -> Guess:
    reader = _reader(lines, dialect)
    widths: list[int] = []
    faults = 0
    while True:
        try:
            row = next(reader)
        except StopIteration:
            break
        except csv.Error:
            faults += 1
            continue
        if any(row):
            # Some programs end each row but the header with a separator.
            widths.append(len(row) - (not row[-1] and len(row) > 2 and widths[:1] == [len(row) - 1]))
    # Lines of one cell at the top are a title, unless the rows below them do not agree either.
    titles = next((number for number, width in enumerate(widths) if width > 1), len(widths))
    rest = widths[titles:]
    # So are a few at the bottom, such as the date of the export.
    while len(rest) > max(len(widths) - titles - 3, 3) and rest[-1] == 1 and rest[:3].count(rest[0]) == 3:
        rest.pop()
    if not rest or titles > 10:
        return Guess(dialect, 1, 0)
    width, agreeing = Counter(rest).most_common(1)[0]
    if titles and (agreeing < 0.9 * len(rest) or agreeing <= titles):
        return Guess(dialect, 1, 0)
    if width == 1 and len(rest) > 2 * rest.count(rest[0]) + 2:
        return Guess(dialect, 1, 0)
    return Guess(dialect, max(width, 2), agreeing / (len(rest) + faults + titles / 10))


def _reader(lines: Iterable[str], dialect: Dialect, strict: bool = True) -> Any:
    if not dialect.quote:
        return csv.reader(lines, delimiter=dialect.delimiter, quoting=csv.QUOTE_NONE, quotechar=None)
    return csv.reader(
        lines, delimiter=dialect.delimiter, quotechar=dialect.quote, skipinitialspace=dialect.is_padded, strict=strict
    )


def _parse(lines: Iterable[str], dialect: Dialect, file: File, width: int = 0) -> Iterator[GridRow]:
    taken: list[str] = []  # the lines of the row that is being read

    def source() -> Iterator[str]:
        for text in lines:
            taken.append(text)
            yield text

    rest, line = source(), 1
    reader = _reader(rest, dialect)
    # A quotation mark that is never closed would draw the rest of the file into one cell.
    csv.field_size_limit(int(min(MAX_WHOLE_BYTES - 1, budget().limit / TEXT_GROWTH)))
    while True:
        try:
            cells = next(reader, None)
        except csv.Error as error:
            cells = None if "limit" in str(error) else _irregular_row(taken, rest, dialect, width)
            if cells is None:
                raise PlsaError(
                    f"{file.name}, line {line}: a quoted cell is not closed properly, or is too long to hold. "
                    "Close it or, if no cell in this file is quoted, pass --quote none."
                ) from error
        if cells is None:
            return
        yield line, cells
        line += len(taken)
        taken.clear()


def _irregular_row(taken: list[str], rest: Iterator[str], dialect: Dialect, width: int) -> list[str] | None:
    """A row in which quotation marks inside a cell are not doubled, if it can be read to the table's width."""
    quote, edge = re.escape(dialect.quote), re.escape(dialect.delimiter)
    stray = re.compile(rf"(?<=[^{edge}\\])\\?{quote}(?![{edge}\n]|$)")
    mend = partial(stray.sub, 2 * dialect.quote)
    readers = [_reader(map(mend, chain(list(taken), rest)), dialect)]
    if len(taken) == 1:
        # Such as `"Ripe" pears`, where the cell was never meant to be quoted.
        readers[:0] = _reader([mend(taken[0])], dialect), _reader(taken[:1], dialect, strict=False)
    for reader in readers:
        with suppress(csv.Error):
            cells: list[str] = next(reader)
            # A line that starts as rows do is one, and the cell before it was left open.
            has_swallowed = any(re.match(rf"{quote}?[\w-]*\d{quote}?{edge}\S", text) for text in taken[1:])
            if len(cells) == width and not has_swallowed and not cells[-1].endswith("\n"):
                return cells
    return None


def _has_a_row_a_line(file: File, width: int, options: ReadOptions) -> bool:
    with open_text(file, options.encoding) as lines:
        return all(
            line.count("\t") - line.endswith("\t\n") <= width - 1 <= line.count("\t") or line.isspace()
            for line in lines
        )


def _unquoted(cell: str) -> str:
    inner = cell[1:-1]
    quoted = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in inner.replace('""', "")
    return inner.replace('""', '"') if quoted else cell

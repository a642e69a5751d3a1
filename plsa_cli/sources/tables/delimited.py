"""The cells of a CSV or TSV file, whichever separator and quotes it uses."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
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


class Guess(NamedTuple):
    dialect: Dialect
    width: int
    agreement: float  # the share of rows that have this width


def delimited_rows(file: File, usual_delimiter: str, options: ReadOptions) -> Iterator[GridRow]:
    with open_text(file, options.encoding) as stream:
        sample = list(islice(stream, SAMPLE_LINES))
        guess = guess_dialect(sample, usual_delimiter, options)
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
            yield from _parse(lines, guess.dialect, file)


def guess_dialect(lines: list[str], usual_delimiter: str, options: ReadOptions) -> Guess:
    """The dialect under which most rows have the same number of cells."""
    delimiters = [options.delimiter] if options.delimiter else dict.fromkeys([usual_delimiter, *",;\t|"])
    guesses = []
    for delimiter in delimiters:
        if not any(delimiter in line for line in lines):
            continue
        apostrophes = any(line.startswith("'") or delimiter + "'" in line for line in lines)
        usual_quotes = ['"', "'", ""] if apostrophes else ['"', ""]
        for quote in usual_quotes if options.quote is None else [options.quote]:
            guess = _try(Dialect(delimiter, quote), lines)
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
    with suppress(csv.Error):  # the sample may end inside a cell
        rows.extend(row for row in _reader(lines, dialect) if any(row))
    return rows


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
    widths = []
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
            widths.append(len(row))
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


def _reader(lines: Iterable[str], dialect: Dialect) -> Any:
    csv.field_size_limit(MAX_WHOLE_BYTES - 1)
    if not dialect.quote:
        return csv.reader(lines, delimiter=dialect.delimiter, quoting=csv.QUOTE_NONE, quotechar=None)
    return csv.reader(lines, delimiter=dialect.delimiter, quotechar=dialect.quote, skipinitialspace=True, strict=True)


def _parse(lines: Iterable[str], dialect: Dialect, file: File) -> Iterator[GridRow]:
    reader = _reader(lines, dialect)
    # A quotation mark that is never closed would draw the rest of the file into one cell.
    csv.field_size_limit(int(min(MAX_WHOLE_BYTES - 1, budget().limit / TEXT_GROWTH)))
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise PlsaError(
            f"{file.name}, line {line}: a quoted cell is not closed properly, or is too long to hold. "
            "If quotation marks are only text in this file, pass --quote none."
        ) from error


def _has_a_row_a_line(file: File, width: int, options: ReadOptions) -> bool:
    with open_text(file, options.encoding) as lines:
        return all(line.count("\t") == width - 1 or line.isspace() for line in lines)


def _unquoted(cell: str) -> str:
    inner = cell[1:-1]
    quoted = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in inner.replace('""', "")
    return inner.replace('""', '"') if quoted else cell

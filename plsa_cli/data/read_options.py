"""How sources become documents or counts."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from plsa_cli.data import values
from plsa_cli.data.options import Options, option, switch
from plsa_cli.runtime.errors import UsageError

TABLE_FORMATS = ("csv", "tsv", "json", "jsonl", "xlsx", "parquet")
DOCUMENT_FORMATS = ("text", "markdown", "html", "xml", "pdf", "docx", "epub", "subtitles", "eml")
MATRIX_FORMATS = ("npz", "mtx", "uci", "ldac", "svmlight", "dtm")
INPUT_FORMATS = ("lines", *DOCUMENT_FORMATS, "mbox", *TABLE_FORMATS, *MATRIX_FORMATS)


class Condition(NamedTuple):
    column: str
    operator: str
    value: str

    def __str__(self) -> str:
        return "".join(self)


def _condition(value: Any) -> Condition:
    match = re.fullmatch(r"\s*(.+?)\s*(!=|<=|>=|==?|<|>|~)\s*(.*?)\s*", str(value), re.DOTALL)
    if not match or match[1].endswith("!") or match[2] + match[3][:1] in ("<>", "=>", "=~"):
        raise ValueError("expected a column, one of = != < <= > >= ~, and a value, such as party=Lab")
    typed = re.sub(r"""\A(["'])(.*)\1\Z""", r"\2", match[3])
    return Condition(match[1], match[2].replace("==", "="), values.pattern(typed) if match[2] == "~" else typed)


def _quote(value: Any) -> str:
    """An empty string says that cells are never quoted."""
    return "" if value in ("none", "") else values.character(value)


@dataclass(frozen=True)
class ReadOptions(Options):
    """None leaves the choice to the reader."""

    lines: bool = switch("Each line is a document.")
    input_format: str | None = option(
        None, values.one_of(INPUT_FORMATS), "FORMAT", ", ".join(INPUT_FORMATS) + ".", choices=INPUT_FORMATS
    )
    encoding: str | None = option(None, values.encoding, "NAME", "Such as utf-8 or cp1252.  [default: detected]")
    text_column: tuple[str, ...] = option(
        (), values.several(values.text), "COLUMN", "A name or number; repeatable.", repeats=True
    )
    id_column: str | None = option(
        None, values.text, "COLUMN", "A name, a number or none.  [default: an obvious one, or row numbers]"
    )
    header: bool | None = switch("Whether a table's first row names its columns.", None)
    delimiter: str | None = option(None, values.character, "CHAR", "Between a table's cells.  [default: detected]")
    quote: str | None = option(None, _quote, "CHAR|none", "Around a table's cells.  [default: detected]")
    sheet: tuple[str, ...] = option(
        (),
        values.several(values.text),
        "NAME",
        "Of a workbook; repeatable.  [default: all with the text]",
        repeats=True,
    )
    split_on: str | None = option(None, values.pattern, "REGEX", "A line that matches ends a document.")
    line_pattern: str | None = option(
        None, values.pattern, "REGEX", "A line that matches starts a document; named groups are its text and columns."
    )
    metadata: str | None = option(None, values.path, "FILE", "A table to join to the documents by id.")
    where: tuple[Condition, ...] = option(
        (),
        values.several(_condition),
        "CONDITION",
        "Such as party=Lab; also != < <= > >= ~. All must hold.",
        repeats=True,
    )
    vocab: str | tuple[str, ...] | None = option(
        None, values.word_list, "FILE|none", "A matrix's words, one a line.  [default: found beside it]"
    )
    transpose: bool = switch("The matrix is words x documents.")
    index_base: int | None = option(None, values.whole(0, 1), "0|1", "The number of the first word in SVMlight.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.lines and self.input_format not in (None, "lines"):
            raise UsageError(f"--lines and --input-format {self.input_format} contradict each other.")
        by_line = self.lines or self.input_format == "lines"
        if self.split_on is not None and (self.line_pattern is not None or by_line):
            raise UsageError("--split-on, --line-pattern and --lines each say where a document ends. Choose one.")
        if by_line:
            # A pattern says more exactly which lines start documents.
            object.__setattr__(self, "input_format", "lines" if self.line_pattern is None else None)
            object.__setattr__(self, "lines", self.lines and self.line_pattern is None)
